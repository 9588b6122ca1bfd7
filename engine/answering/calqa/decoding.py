"""From the Responder's logits to an answer, cut from the document by offsets."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from engine.answering.calqa.likeness import f1
from engine.answering.calqa.network.batch import KeySegments
from engine.answering.calqa.network.responder import CLOSED_KINDS, Response
from engine.law.text.sentences import sentences_around
from engine.results.answers import Answer, Span

_CANDIDATES = 200
_RIVALS = 12
# The model never sees full stops, so it is told here that a span seldom runs over one.
_ACROSS_SENTENCES = 0.1


@dataclass(frozen=True)
class _Candidate:
    """A text that may be the answer, at its likeliest place, with the belief in all its places."""

    span: Span
    belief: float


def _candidates(logits: Tensor, excerpt: KeySegments, text: str) -> list[_Candidate]:
    offsets = excerpt.offsets
    # A span may not take in words that were left out.
    gaps = (text[end:start] for end, start in zip(offsets[:-1, 1], offsets[1:, 0], strict=True))
    runs = list(accumulate((any(map(str.isalnum, gap)) for gap in gaps), initial=0))
    beliefs, places = logits.flatten().softmax(0).topk(min(_CANDIDATES, logits.numel()))
    spans: dict[str, Span] = {}
    totals: dict[str, float] = defaultdict(float)
    for belief, place in zip(beliefs.tolist(), places.tolist(), strict=True):
        first, extra = divmod(place, logits.shape[1])
        if first + extra >= len(offsets) or runs[first] != runs[first + extra]:
            continue
        start, end = int(offsets[first, 0]), int(offsets[first + extra, 1])
        quoted = text[start:end]
        spans.setdefault(quoted, Span(quoted, start, end))
        totals[quoted] += belief * (_ACROSS_SENTENCES if "。" in quoted else 1)
    found = [_Candidate(spans[quoted], belief) for quoted, belief in totals.items()]
    return sorted(found, key=lambda candidate: -candidate.belief)


def _one_span(candidates: list[_Candidate]) -> tuple[list[Span], float]:
    """The span that agrees best with all the likely ones, and how well."""
    rivals = candidates[:_RIVALS]

    def agreement(candidate: _Candidate) -> float:
        return sum(rival.belief * f1([candidate.span.text], [rival.span.text]) for rival in rivals)

    best = max(rivals, key=agreement)
    return [best.span], agreement(best)


def _several_spans(candidates: list[_Candidate], count: int) -> tuple[list[Span], float]:
    chosen: list[Span] = []
    belief = 0.0
    for candidate in candidates:
        span = candidate.span
        if all(span.end <= other.start or other.end <= span.start for other in chosen):
            chosen.append(span)
            belief += candidate.belief
        if len(chosen) == count:
            break
    return sorted(chosen, key=lambda span: span.start), belief


def _evidence(text: str, places: list[tuple[int, int]]) -> tuple[Span, ...]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(sentences_around(text, *place) for place in places):
        if merged and start < merged[-1][1]:
            before, until = merged.pop()
            start, end = before, max(end, until)
        merged.append((start, end))
    return tuple(Span(text[start:end], start, end) for start, end in merged)


def decode(response: Response, row: int, excerpt: KeySegments, text: str) -> Answer:
    """The answer that can be expected to score best."""
    classes = response.kind[row].float().softmax(0).cpu()
    closed, counts = classes[: len(CLOSED_KINDS)], classes[len(CLOSED_KINDS) :]
    candidates = _candidates(response.span[row].float().cpu(), excerpt, text)
    if candidates:
        count = 1 if counts[0] >= counts[1:].sum() else 2 + int(counts[1:].argmax())
        spans, belief = _one_span(candidates) if count == 1 else _several_spans(candidates, count)
        if (worth := float(counts.sum()) * belief) > closed.max():
            evidence = _evidence(text, [(span.start, span.end) for span in spans])
            return Answer("span", tuple(spans), evidence, round(worth, 4))

    kind, confidence = CLOSED_KINDS[int(closed.argmax())], round(float(closed.max()), 4)
    if kind == "unknown":
        return Answer(kind, (), (), confidence)
    focus = response.focus[row, : len(excerpt.offsets)].float().softmax(0).cpu()
    clauses = torch.from_numpy(excerpt.clauses)
    inside = excerpt.offsets[excerpt.clauses == int(torch.bincount(clauses, focus).argmax())]
    return Answer(kind, (), _evidence(text, [(int(inside[0, 0]), int(inside[-1, 1]))]), confidence)
