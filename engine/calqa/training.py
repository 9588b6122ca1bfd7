"""Train CALQA's `compact` preset: the Sifter, then Reader and Responder, on a frozen encoder."""

import hashlib
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from engine import checkpoint
from engine.calqa.answering import Answerer
from engine.calqa.batch import Batch
from engine.calqa.config import CalqaConfig
from engine.calqa.data import Example
from engine.calqa.encoder import FrozenEncoder
from engine.calqa.evaluation import evaluate
from engine.calqa.lessons import Haystack, Lesson, Passage, haystacks, passages_of, reader_steps
from engine.calqa.model import Calqa
from engine.calqa.responder import multi_label_loss, response_loss
from engine.calqa.states import encode_to_disk
from engine.device import choose_device
from engine.errors import InputError
from engine.progress import Progress, silent
from engine.training import TrainingState

Step = TypeVar("Step")

_HAYSTACKS_A_STEP = 8
# Other passages set around the true one: few in training, about 6,000 characters in validation.
_TRAINING_STRAW, _VALIDATION_STRAW = 3, 10


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    epochs: int = 6
    sifter_epochs: int = 1
    learning_rate: float = 2e-3
    validation_share: float = 0.07


def split(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Training and validation questions that share no passage, whichever files they came from."""
    parts: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        opening = "".join(filter(str.isalpha, example.passage))[:60]
        draw = int.from_bytes(hashlib.sha256(opening.encode()).digest()[:2]) / 2**16
        parts[draw < share].append(example)
    return parts


def _sifter_loss(model: Calqa, haystack: Haystack, rng: random.Random) -> Tensor:
    """Find the key segments; and given some of the passage, what is left of them or of it."""
    glance = model.sifter.glance(haystack.question, haystack.segments)
    losses = []
    for given in (0, rng.randrange(len(haystack.own))):
        some = rng.sample(haystack.own, given)
        chosen = torch.zeros(len(haystack.segments), dtype=torch.bool, device=glance.holds.device)
        chosen[some] = True
        wanted = [key for key in haystack.keys if not set(key) & set(some)]
        rest = [i for i in haystack.own if i not in some]
        losses.append(multi_label_loss(model.sifter(glance, chosen), wanted or [rest]))
    return torch.stack(losses).mean()


@torch.inference_mode()
def _answers_kept(model: Calqa, stacks: Iterable[Haystack]) -> float | None:
    """The percentage of span answers that the Sifter hands on whole."""
    kept = []
    for stack in stacks:
        if stack.keys:
            chosen = model.sifter.select(stack.question, stack.segments, model.config.reader_tokens)
            kept.append(all(set(key) & set(chosen) for key in stack.keys))
    return round(100 * fmean(kept), 1) if kept else None


@dataclass(frozen=True)
class _Run:
    model: Calqa
    recipe: Recipe
    folder: Path
    identity: Mapping[str, Any]
    progress: Progress

    def fit(
        self,
        stage: str,
        epochs: int,
        steps_of: Callable[[random.Random], Sequence[Step]],
        loss_of: Callable[[Step, random.Random], Tensor],
        validate: Callable[[], Any],
    ) -> list[Any]:
        """Warm up, then decay to zero. Saves after each epoch; returns each one's validation."""
        model, recipe = self.model, self.recipe
        optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
        path = self.folder / f"{stage}.pt"
        state = TrainingState(path, self.identity, model=model, optimiser=optimiser)
        history: list[Any] = state.resume().get("history", [])
        for epoch in range(len(history), epochs):
            rng = random.Random(f"{recipe.seed} {stage} {epoch}")
            steps = steps_of(rng)
            model.train()
            total = 0.0
            for done, step in enumerate(steps, 1):
                share = (epoch + (done - 0.5) / len(steps)) / epochs
                rate = recipe.learning_rate * min(share / 0.03, 1, (1 - share) / 0.7)
                optimiser.param_groups[0]["lr"] = rate
                optimiser.zero_grad()
                loss = loss_of(step, rng)
                loss.backward()
                nn.utils.clip_grad_norm_(model.parameters(), 2.0)
                optimiser.step()
                total += loss.item()
                task = f"{stage}, epoch {epoch + 1} of {epochs}"
                self.progress(task, done, len(steps), f"loss {total / done:.3f}")
            model.eval()
            history.append(validate())
            state.save(history=history)
        return history


def train(
    examples: Sequence[Example],
    out: Path,
    config: CalqaConfig,
    recipe: Recipe,
    *,
    card: Mapping[str, Any],
    cache: Path | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write a checkpoint to `out` and return its card. The same call resumes a stopped run."""
    examples = [example for example in examples if example.references]
    learn, held_out = split(examples, recipe.validation_share)
    if not learn:
        raise InputError("there are no labelled questions to train on")
    encoder = FrozenEncoder(config.encoder, config.layers, choose_device(device))
    config = replace(
        config,
        encoder_fingerprint=encoder.fingerprint,
        encoder_width=encoder.bert.config.hidden_size,
        vocabulary=len(encoder.tokenizer),
    )
    texts = dict.fromkeys(example.passage for example in examples)
    segments = {text: encoder.segments(text, config.segment_characters) for text in texts}
    questions = {t.text: t for t in encoder.tokenize([example.question for example in examples])}
    everything = [*questions.values(), *(t for pieces in segments.values() for _, t in pieces)]
    states = encode_to_disk(cache or out / "training" / "states", encoder, everything, progress)
    passages: Sequence[Passage] = passages_of(learn, segments, questions, states)
    unseen = passages_of(held_out, segments, questions, states)

    torch.manual_seed(recipe.seed)
    model = Calqa(config).to(encoder.device)
    data = hashlib.sha256(repr(examples).encode()).hexdigest()
    identity = {"data": data, **asdict(config), **asdict(recipe)}
    run = _Run(model, recipe, out / "training", identity, progress)

    def sifter_steps(rng: random.Random) -> list[list[Haystack]]:
        stacks = list(haystacks(passages, config, _TRAINING_STRAW, rng))
        return [stacks[i : i + _HAYSTACKS_A_STEP] for i in range(0, len(stacks), _HAYSTACKS_A_STEP)]

    def reader_loss(step: list[Lesson], _rng: random.Random) -> Tensor:
        batch = Batch.of([(question, excerpt) for question, excerpt, _ in step])
        return response_loss(model(batch.to(encoder.device)), [target for *_, target in step])

    def reader_scores() -> dict[str, Any]:
        scores = evaluate(Answerer(model, encoder, states), held_out)
        return {kind: asdict(figures) for kind, figures in scores.items()}

    kept = run.fit(
        "sifter",
        recipe.sifter_epochs,
        sifter_steps,
        lambda step, rng: torch.stack([_sifter_loss(model, s, rng) for s in step]).mean(),
        lambda: _answers_kept(
            model, haystacks(unseen, config, _VALIDATION_STRAW, random.Random(0))
        ),
    )
    scores = run.fit(
        "reader",
        recipe.epochs,
        lambda rng: reader_steps(passages, config, rng),
        reader_loss,
        reader_scores,
    )
    card = {
        **card,
        **asdict(recipe),
        "questions": {"training": len(learn), "validation": len(held_out)},
        "validation": {"answers_kept_by_sifter": kept[-1], "scores": scores[-1]},
    }
    checkpoint.save(out, "calqa", model, asdict(config), card)
    return card
