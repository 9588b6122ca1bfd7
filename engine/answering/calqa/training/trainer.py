"""Train CALQA: the Sifter, then Reader and Responder, with the encoder frozen or tuned."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from more_itertools import chunked
from torch import Tensor, nn

from engine.answering.calqa import calibration
from engine.answering.calqa.answerer import TUNED_ENCODER, CalqaAnswerer, read_config
from engine.answering.calqa.network.batch import Batch, KeySegments
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.encoder import Encoder
from engine.answering.calqa.network.model import Calqa
from engine.answering.calqa.network.responder import multi_label_loss, response_loss
from engine.answering.calqa.network.sifter import Sifter
from engine.answering.calqa.network.states import encode_to_disk
from engine.answering.calqa.training.data import Example
from engine.answering.calqa.training.evaluation import predict
from engine.answering.calqa.training.sampling import (
    Haystack,
    ReaderSample,
    TrainingPassage,
    haystacks,
    paired_questions,
    passages_of,
    reader_steps,
)
from engine.answering.calqa.training.scoring import is_right, score
from engine.answering.calqa.training.synthetic_yes_no import absent_questions, yes_no_questions
from engine.answering.calqa.training.whole_judgments import cut_to_what_counts, sifted
from engine.errors import InputError
from engine.nn import checkpoint
from engine.nn.device import choose_device, full_precision, training_precision
from engine.nn.training import Objective, Optimisation, fit
from engine.progress import Progress, silent

_HAYSTACKS_PER_STEP = 8
# How many other passages are set around the true one.
_TRAINING_DISTRACTORS = 3
_VALIDATION_DISTRACTORS = 10  # about 6,000 characters
_WARM_UP_SHARE = 0.03
_DECAY_SHARE = 0.7

# A haystack, and those of its own segments that count as already chosen.
SifterSample = tuple[Haystack, list[int]]


@dataclass(frozen=True)
class CalqaRecipe:
    seed: int = 0
    epochs: int = 5
    sifter_epochs: int = 2
    questions_a_step: int = 16
    learning_rate: float = 2e-3
    encoder_learning_rate: float = 2e-5
    # Synthetic questions that are added, as shares of the labelled ones.
    paired_share: float = 0.1  # two questions asked as one
    denial_share: float = 0.14  # yes-or-no questions on single clauses
    absent_share: float = 0.04  # and on what a passage never speaks of
    validation_share: float = 0.07


RECIPES = {
    "compact": CalqaRecipe(),
    "paper": CalqaRecipe(epochs=3, questions_a_step=8, learning_rate=5e-4),
}


def continued(recipe: CalqaRecipe) -> CalqaRecipe:
    """For weights that are trained already."""
    return replace(recipe, epochs=3, sifter_epochs=1, learning_rate=recipe.learning_rate / 2)


def split(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Training and validation questions that share no passage, whichever files they came from."""
    parts: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        opening = "".join(filter(str.isalpha, example.passage))[:60]
        draw = int.from_bytes(hashlib.sha256(opening.encode()).digest()[:2]) / 2**16
        parts[draw < share].append(example)
    return parts


def _sifter_loss(sifter: Sifter, haystack: Haystack, given: list[int]) -> Tensor:
    """Find the key segments; and given some of the passage, what is left of them or of it."""
    glance = sifter.glance(haystack.question, haystack.segments)
    losses = []
    for some in ([], given):
        chosen = torch.zeros(len(haystack.segments), dtype=torch.bool, device=glance.holds.device)
        chosen[some] = True
        wanted = [key for key in haystack.keys if not set(key) & set(some)]
        rest = [i for i in haystack.own if i not in some]
        losses.append(multi_label_loss(sifter(glance, chosen), wanted or [rest]))
    return torch.stack(losses).mean()


@torch.inference_mode()
def _answers_kept(model: Calqa, stacks: Iterable[Haystack]) -> float | None:
    """The percentage of answers that the Sifter hands on whole."""
    kept = []
    for stack in stacks:
        if stack.keys:
            chosen = model.sift(stack.question, stack.segments)
            kept.append(all(set(key) & set(chosen) for key in stack.keys))
    return round(100 * fmean(kept), 1) if kept else None


def _encoded_afresh(encoder: Encoder, step: Sequence[ReaderSample]) -> list[ReaderSample]:
    """The same samples, with states through which the encoder learns."""
    pieces = {id(p): p for question, excerpt, _ in step for p in (question, *excerpt.pieces)}
    states = encoder.encode([piece.tokens for piece in pieces.values()])
    fresh = {key: replace(pieces[key], states=s) for key, s in zip(pieces, states, strict=True)}
    return [
        (fresh[id(question)], KeySegments([fresh[id(piece)] for piece in excerpt.pieces]), target)
        for question, excerpt, target in step
    ]


def _rate(step: int, steps: int) -> float:
    """A linear warm-up, a plateau, and a linear decay to zero."""
    share = (step + 0.5) / steps
    return min(share / _WARM_UP_SHARE, 1, (1 - share) / _DECAY_SHARE)


_READER_OPTIMISATION = Optimisation(
    _rate, training_precision, weight_decay=0.02, max_gradient_norm=2.0, fused=True
)
_SIFTER_OPTIMISATION = replace(_READER_OPTIMISATION, precision=full_precision)


def _sifter_objective(
    model: Calqa,
    sifter: Sifter,
    passages: Sequence[TrainingPassage],
    unseen: Sequence[TrainingPassage],
    recipe: CalqaRecipe,
) -> Objective[list[SifterSample]]:
    def steps(epoch: int) -> list[list[SifterSample]]:
        rng = random.Random(f"{recipe.seed} sifter {epoch}")
        stacks = list(haystacks(passages, model.config, _TRAINING_DISTRACTORS, rng))
        samples = [(s, rng.sample(s.own, rng.randrange(len(s.own)))) for s in stacks]
        return list(chunked(samples, _HAYSTACKS_PER_STEP))

    def loss(step: list[SifterSample]) -> Tensor:
        return torch.stack([_sifter_loss(sifter, *sample) for sample in step]).mean()

    def validate() -> float | None:
        stacks = haystacks(unseen, model.config, _VALIDATION_DISTRACTORS, random.Random(0))
        return _answers_kept(model, stacks)

    return Objective("sifter", recipe.sifter_epochs, steps, loss, validate)


def _reader_objective(
    answerer: CalqaAnswerer,
    passages: Sequence[TrainingPassage],
    held_out: Sequence[Example],
    recipe: CalqaRecipe,
) -> Objective[list[ReaderSample]]:
    model, encoder = answerer.model, answerer.encoder

    def steps(epoch: int) -> list[list[ReaderSample]]:
        rng = random.Random(f"{recipe.seed} reader {epoch}")
        return reader_steps(passages, model.config, recipe.questions_a_step, rng)

    def loss(step: list[ReaderSample]) -> Tensor:
        if model.config.tuned:
            step = _encoded_afresh(encoder, step)
        # The states are fp16, which cannot be joined under a CPU's bf16 autocast.
        with full_precision(encoder.device):
            batch = Batch.of([(question, excerpt) for question, excerpt, _ in step])
        response = model(batch.to(encoder.device))
        with full_precision(encoder.device):
            return response_loss(response, [target for *_, target in step])

    def validate() -> dict[str, Any]:
        """Synthetic questions are too easy to score or to calibrate on."""
        if model.config.tuned:
            answerer.cache.clear()  # it holds the states of the last epoch's encoder
        labelled = [example for example in held_out if not example.ruling]
        answers = predict(answerer, labelled)
        rights = [is_right(a.strings, e) for a, e in zip(answers, labelled, strict=True)]
        return {
            "scores": {kind: asdict(s) for kind, s in score(labelled, answers).items()},
            "calibration": calibration.fit(zip(answers, rights, strict=True)),
        }

    return Objective("reader", recipe.epochs, steps, loss, validate)


def _start_from(model: Calqa, folder: Path) -> None:
    """The checkpoint must have the model's shape and encoder, but may lack the clause marks."""
    config = read_config(folder)
    if (
        replace(
            config,
            clause_marks=model.config.clause_marks,
            calibration={},
            encoder=model.config.encoder,
        )
        != model.config
    ):
        raise InputError("start_of_other_shape", folder=folder)
    trained = Calqa(config)
    checkpoint.load_weights(trained, folder)
    model.load_state_dict(trained.state_dict(), strict=False)


def train(
    examples: Sequence[Example],
    out: Path,
    config: CalqaConfig,
    recipe: CalqaRecipe,
    *,
    card: Mapping[str, Any],
    start: Path | None = None,
    cache: Path | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write a checkpoint to `out` and return its card. The same call resumes a stopped run.

    With `start`, training goes on from that checkpoint's weights.
    """
    examples = [example for example in examples if example.references]
    learn, held_out = split(examples, recipe.validation_share)
    if not learn:
        raise InputError("no_labelled_questions")
    labelled = sum(example.is_on_facts for example in learn)
    learn += [
        *paired_questions(learn, int(recipe.paired_share * labelled), recipe.seed),
        *yes_no_questions(learn, int(recipe.denial_share * labelled), recipe.seed),
        *absent_questions(learn, int(recipe.absent_share * labelled), recipe.seed),
    ]
    encoder = Encoder(config.encoder, config.layers, choose_device(device), exact=config.tuned)
    config = replace(
        config,
        encoder_fingerprint=encoder.fingerprint,
        encoder_width=encoder.bert.config.hidden_size,
        vocabulary=len(encoder.tokenizer),
    )
    documents = {example.passage: example.document for example in examples}
    segments = {p: encoder.segments(d, config.segment_characters) for p, d in documents.items()}
    questions = {t.text: t for t in encoder.tokenize([e.question for e in learn + held_out])}
    everything = [*questions.values(), *(t for pieces in segments.values() for _, t in pieces)]
    if config.tuned:
        states = {tokens.text: torch.empty(len(tokens.ids), 0) for tokens in everything}
    else:
        states = encode_to_disk(cache or out / "training" / "states", encoder, everything, progress)
    passages, unseen = (
        list(
            cut_to_what_counts(passages_of(some, segments, questions, states), config, recipe.seed)
        )
        for some in (learn, held_out)
    )

    torch.manual_seed(recipe.seed)
    model = Calqa(config).to(encoder.device)
    if start:
        _start_from(model, start)
    data = hashlib.sha256(repr(examples).encode()).hexdigest()
    identity = {
        "data": data,
        "start": start and checkpoint.version(start),
        **asdict(config),
        **asdict(recipe),
    }
    run = partial(fit, identity=identity, progress=progress)
    validation = {}
    if (sifter := model.sifter) is not None:
        log = run(
            {sifter: recipe.learning_rate},
            _sifter_objective(model, sifter, passages, unseen, recipe),
            _SIFTER_OPTIMISATION,
            state_file=out / "training" / "sifter.pt",
        )
        validation["answers_kept_by_sifter"] = log.validations[-1]

    rates: dict[nn.Module, float] = dict.fromkeys(
        [model.reader, model.responder], recipe.learning_rate
    )
    if config.tuned:
        rates[encoder.bert] = recipe.encoder_learning_rate
    answerer = CalqaAnswerer(model, encoder, None if config.tuned else states)
    last = run(
        rates,
        _reader_objective(answerer, list(sifted(passages, model.eval())), held_out, recipe),
        _READER_OPTIMISATION,
        state_file=out / "training" / "reader.pt",
    ).validations[-1]
    if config.tuned:
        encoder.save(out / TUNED_ENCODER)
    config = replace(
        config, calibration=last["calibration"], encoder_fingerprint=encoder.fingerprint
    )
    card = {
        **card,
        **asdict(recipe),
        "questions": {"training": len(learn), "validation": len(held_out)},
        "validation": validation | {"scores": last["scores"]},
    }
    checkpoint.save(out, "calqa", checkpoint.arrays_of(model), asdict(config), card)
    return card
