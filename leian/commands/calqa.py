"""`train calqa`, `eval qa`, `predict qa` and `models fetch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.errors import InputError
from leian.commands import common
from leian.commands.common import Encoding, Json

if TYPE_CHECKING:
    from engine.calqa.answering import Answerer
    from engine.calqa.data import Example

Questions = Annotated[Path, typer.Argument(help="A CAIL2019, 2020 or 2021 file.")]


def _examples(file: Path, encoding: str | None = None) -> list["Example"]:
    from engine.calqa.data import parse_examples
    from indexer.readers import read_text

    return parse_examples(read_text(file, encoding), str(file))


def _answerer(ctx: typer.Context) -> "Answerer":
    from engine.calqa.answering import Answerer

    models = common.settings(ctx).models
    return Answerer.load(models.calqa, models.encoder, models.device)


def train_calqa(
    ctx: typer.Context,
    files: Annotated[list[Path], typer.Argument(help="Labelled CAIL2019, 2020 or 2021 files.")],
    out: Annotated[Path, typer.Option(help="The checkpoint's folder.")],
    epochs: Annotated[int, typer.Option(min=1)] = 6,
    seed: int = 0,
    cache: Annotated[
        Path | None, typer.Option(help="Where to keep encoded text, if not under --out.")
    ] = None,
    credit: Annotated[str, typer.Option(help="Whose data this is, for the model card.")] = "",
) -> None:
    """Train the question-answering model. The same command resumes a stopped run."""
    from engine.calqa.config import CalqaConfig
    from engine.calqa.training import Recipe, train

    models = common.settings(ctx).models
    examples = [example for file in files for example in _examples(file)]
    names = " ".join(file.name for file in files)
    command = f"leian train calqa {names} --out {out.name} --epochs {epochs} --seed {seed}"
    with common.progress() as progress:
        card = train(
            examples,
            out,
            CalqaConfig(encoder=models.encoder or CalqaConfig.encoder),
            Recipe(seed=seed, epochs=epochs),
            card={"command": command, "credit": credit},
            cache=cache,
            device=models.device,
            progress=progress,
        )
    common.print_json(card)


def eval_qa(
    ctx: typer.Context, file: Questions, encoding: Encoding = None, json: Json = False
) -> None:
    """Score answers to labelled questions: the contest's F1, exact match and numeric agreement."""
    examples = _examples(file, encoding)
    if not examples or not all(example.references for example in examples):
        raise InputError(f"{file} lacks answers to score against: use `leian predict qa`")
    from engine.calqa.evaluation import evaluate

    with common.progress() as progress:
        scores = evaluate(_answerer(ctx), examples, progress)
    if json:
        common.print_json(scores)
        return
    common.print_table(
        ["answer", "questions", "F1", "exact", "numbers agree"],
        (
            [kind, s.questions, f"{s.f1} ± {s.margin}", s.exact, s.numbers_agree]
            for kind, s in scores.items()
        ),
    )


def predict_qa(ctx: typer.Context, file: Questions, encoding: Encoding = None) -> None:
    """Answer a contest file's questions, in the contest's format."""
    examples = _examples(file, encoding)
    from engine.calqa.evaluation import predict

    with common.progress() as progress:
        answers = predict(_answerer(ctx), examples, progress)
    common.print_json([{"id": e.id, "answer": a} for e, a in zip(examples, answers, strict=True)])


def fetch_models(
    ctx: typer.Context, folder: Annotated[Path, typer.Argument(help="Where to put the encoder.")]
) -> None:
    """Download the encoder that answering needs into a folder, for a host with no internet."""
    encoder = _answerer(ctx).encoder
    encoder.bert.save_pretrained(folder)
    encoder.tokenizer.save_pretrained(folder)
    common.say(f"Copy {folder} to the other host, and set LEIAN_MODELS__ENCODER to it there.")
