"""Train the ranker on labelled questions about whole judgments, in under a minute."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from engine.answering.calqa.training.data import Example, kind_of
from engine.answering.ranker.candidates import Choice, choice_for
from engine.answering.ranker.network import MASKED, Ranker, RankerConfig
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import read_intent
from engine.law.questions.standing import clauses_that_count
from engine.law.values.amounts import find_amounts

_CLASSES = {"unknown": 0, "yes": 1, "span": 1, "no": 2}
_QUESTIONS_A_STEP = 64
_LEARNING_RATE = 1.5e-2
_WEIGHT_DECAY = 0.05
_SHORTEST_REPEAT = 4  # a shorter answer turns up elsewhere by chance


@dataclass(frozen=True)
class Sample:
    choice: Choice
    kind: int
    supports: list[bool]  # for each candidate


def samples_of(examples: Iterable[Example]) -> Iterator[Sample]:
    """A question whose form is misread is left out, as is a span that no candidate holds."""
    for example in examples:
        judgment, kind = example.document, kind_of(example.references[0])
        intent = read_intent(example.question, judgment)
        clauses = clauses_that_count(judgment, intent)
        if clauses and (kind == "unknown" or (kind == "span") != (intent.form == "yes_no")):
            grounds = Grounds(judgment, intent, clauses)
            choice = choice_for(judgment, intent, grounds)
            supports = _supports(example, choice, grounds)
            if kind != "span" or any(supports):
                yield Sample(choice, _CLASSES[kind], supports)


def _supports(example: Example, choice: Choice, grounds: Grounds) -> list[bool]:
    """Any clause of the labelled sentence bears a yes or a no, and any mention bears a span."""

    def is_labelled(start: int, end: int) -> bool:
        return any(start < last and first < end for first, last in example.support)

    candidates, text, reference = choice.candidates, example.passage, example.references[0]
    if kind_of(reference) != "span":
        sentences = [one for one in grounds.sentences if is_labelled(one.start, one.end)]
        return [any(s.start <= one.start < s.end for s in sentences) for one in candidates]
    values = {one.value for one in find_amounts(text) if is_labelled(one.start, one.end)}
    if values and choice.features["form_sum"]:
        return [one.value in values for one in candidates]
    repeated = [span for span in reference if len(span) >= _SHORTEST_REPEAT]
    return [
        one.value is None
        and (
            is_labelled(one.start, one.end)
            or any(span in text[one.start : one.end] for span in repeated)
        )
        for one in candidates
    ]


def _loss(ranker: Ranker, pairs: Sequence[tuple[Tensor, Tensor]], step: Sequence[Sample]) -> Tensor:
    logits = ranker(pairs)
    supports = pad_sequence([torch.tensor(sample.supports) for sample in step], True)
    scores = logits.candidates.logsumexp(2)
    missed = scores.logsumexp(1) - scores.masked_fill(~supports, MASKED).logsumexp(1)
    kinds = torch.tensor([sample.kind for sample in step])
    loss: Tensor = cross_entropy(logits.kinds, kinds) + (missed * supports.any(1)).mean() / 2
    return loss


def train(samples: Sequence[Sample], epochs: int = 12, seed: int = 0) -> Ranker:
    torch.manual_seed(seed)
    names = {name for sample in samples for name in sample.choice.candidates[-1].features}
    ranker = Ranker(RankerConfig(sorted(samples[0].choice.features), sorted(names)))
    pairs = [ranker.tensors(sample.choice) for sample in samples]
    optimiser = torch.optim.AdamW(ranker.parameters(), weight_decay=_WEIGHT_DECAY)
    for epoch in range(epochs):
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * (1 - epoch / epochs)
        for step in torch.randperm(len(samples)).split(_QUESTIONS_A_STEP):
            optimiser.zero_grad()
            loss = _loss(ranker, [pairs[i] for i in step], [samples[i] for i in step])
            loss.backward()
            optimiser.step()
    return ranker.eval()
