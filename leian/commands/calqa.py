"""`train calqa`, `eval qa`, `predict qa` and `models fetch`."""

from dataclasses import astuple, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.errors import InputError
from leian.commands import common
from leian.commands.common import Encoding, Json

if TYPE_CHECKING:
    from engine.answering.calqa.answerer import CalqaAnswerer
    from engine.answering.calqa.training.data import Example

Questions = Annotated[
    Path, typer.Argument(help="A CAIL2019, 2020 or 2021 file, or a .jsonl about stored judgments.")
]


def _examples(ctx: typer.Context, file: Path, encoding: str | None = None) -> list["Example"]:
    from engine.answering.calqa.training.data import parse_examples
    from engine.answering.calqa.training.located import parse_located
    from indexer.readers import read_text

    text = read_text(file, encoding)
    if file.suffix.lower() == ".jsonl":
        return parse_located(text, str(file), common.open_leian(ctx).show)
    return parse_examples(text, str(file))


def _answerer(ctx: typer.Context) -> "CalqaAnswerer":
    from engine.backends import Backends

    return Backends(common.settings(ctx)).answerer


def _ruling_examples(
    ctx: typer.Context, count: int, exclude: Path | None, seed: int
) -> list["Example"]:
    """Another copy of an excluded judgment may differ in text, so its case number is out too."""
    from engine.answering.calqa.training.synthetic_rulings import ruling_questions

    texts = {example.passage for example in _examples(ctx, exclude)} if exclude else set()
    leian = common.open_leian(ctx)
    numbers = {j.case_number for j in leian.judgments() if j.text in texts} - {None}
    usable = (j for j in leian.judgments() if j.text not in texts and j.case_number not in numbers)
    if not (made := list(ruling_questions(usable, count, seed))):
        raise InputError("rulings_need_corpus")
    return made


def train_calqa(
    ctx: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(help="CAIL2019, 2020 or 2021 files, or .jsonl about stored judgments."),
    ],
    out: Annotated[Path, typer.Option(help="The checkpoint's folder.")],
    preset: Literal["compact", "paper"] = "compact",
    without: Annotated[
        Literal["sifter", "reader", "responder"] | None, typer.Option(help="A part to switch off.")
    ] = None,
    rulings: Annotated[
        int, typer.Option(min=0, help="Also make questions on this many stored rulings.")
    ] = 0,
    exclude: Annotated[
        Path | None, typer.Option(help="Make none from the judgments that this file asks about.")
    ] = None,
    start: Annotated[
        Path | None, typer.Option(help="Go on from this checkpoint's weights.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Default: the preset's.")] = None,
    seed: int = 0,
    cache: Annotated[
        Path | None, typer.Option(help="Where to keep encoded text, if not under --out.")
    ] = None,
    credit: Annotated[str, typer.Option(help="Whose data this is, for the model card.")] = "",
) -> None:
    """Train the question-answering model. The same command resumes a stopped run."""
    from engine.answering.calqa.network.config import PRESETS
    from engine.answering.calqa.training.trainer import RECIPES, continued, train
    from engine.nn import checkpoint

    models = common.settings(ctx).models
    config, recipe = PRESETS[preset], RECIPES[preset]
    config = replace(
        config, encoder=models.encoder or config.encoder, without=(without,) if without else ()
    )
    if start:
        start, recipe = checkpoint.folder_of("calqa", start), continued(recipe)
    recipe = replace(recipe, seed=seed, epochs=epochs or recipe.epochs)
    examples = [example for file in files for example in _examples(ctx, file)]
    examples += _ruling_examples(ctx, rulings, exclude, seed) if rulings else []
    flags: dict[str, object] = {"preset": preset, "without": without, "rulings": rulings}
    flags |= {"exclude": exclude and exclude.name, "start": start and start.name}
    flags |= {"epochs": recipe.epochs, "seed": seed}
    command = ["leian train calqa", *(file.name for file in files), "--out", out.name]
    command += [f"--{flag} {value}" for flag, value in flags.items() if value is not None]
    with common.progress() as progress:
        card = train(
            examples,
            out,
            config,
            recipe,
            card={"command": " ".join(command), "credit": credit},
            start=start,
            cache=cache,
            device=models.device,
            progress=progress,
        )
    common.print_json(card)


def eval_qa(
    ctx: typer.Context, file: Questions, encoding: Encoding = None, json: Json = False
) -> None:
    """Score answers to labelled questions: the contest's F1, exact match and numeric agreement."""
    examples = _examples(ctx, file, encoding)
    if not examples or not all(example.references for example in examples):
        raise InputError("no_reference_answers", file=file)
    from engine.answering.calqa.training.evaluation import predict
    from engine.answering.calqa.training.scoring import score

    with common.progress() as progress:
        scores = score(examples, predict(_answerer(ctx), examples, progress))
    if json:
        common.print_json(scores)
        return
    common.print_table(
        ["", "questions", "F1", "exact", "numbers agree", "right", "over 0.9", "right of those"],
        (
            [name, s.questions, f"{s.f1} ± {s.margin}", *astuple(s)[3:]]
            for name, s in scores.items()
        ),
    )


def predict_qa(ctx: typer.Context, file: Questions, encoding: Encoding = None) -> None:
    """Answer a contest file's questions, in the contest's format."""
    examples = _examples(ctx, file, encoding)
    from engine.answering.calqa.training.evaluation import predict

    with common.progress() as progress:
        answers = predict(_answerer(ctx), examples, progress)
    pairs = zip(examples, answers, strict=True)
    common.print_json([{"id": example.id, "answer": answer.strings} for example, answer in pairs])


def fetch_models(
    ctx: typer.Context, folder: Annotated[Path, typer.Argument(help="Where to put the encoder.")]
) -> None:
    """Download the encoder that answering needs into a folder, for a host with no internet."""
    from engine.answering.calqa.answerer import read_config
    from engine.answering.calqa.network.encoder import Encoder
    from engine.nn import checkpoint
    from engine.nn.device import choose_device

    models = common.settings(ctx).models
    config = read_config(checkpoint.folder_of("calqa", models.calqa))
    if config.tuned:
        raise InputError("checkpoint_has_encoder", folder=models.calqa)
    source = models.encoder or config.encoder
    Encoder(source, config.layers, choose_device("cpu"), exact=True).save(folder)
    common.say(f"Copy {folder} to the other host, and set LEIAN_MODELS__ENCODER to it there.")
