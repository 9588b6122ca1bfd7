"""The CAIL contests' F1 and exact match, and whether the numbers in an answer agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from engine.calqa.data import Example, kind_of


def _characters(answer: Sequence[str]) -> str:
    return re.sub(r"[^0-9a-z\u4e00-\u9fa5]", "", "".join(answer).lower())


def f1(answer: Sequence[str], reference: Sequence[str]) -> float:
    """The overlap of two answers as bags of characters."""
    a, b = _characters(answer), _characters(reference)
    return 2 * (Counter(a) & Counter(b)).total() / (len(a) + len(b)) if a or b else 1.0


def exact(answer: Sequence[str], reference: Sequence[str]) -> float:
    return float(_characters(answer) == _characters(reference))


def _numbers(answer: Sequence[str]) -> list[str]:
    """F1 cannot tell 1.5万 from 15万; these can."""
    return sorted(re.findall(r"\d+(?:\.\d+)?", re.sub("(?<=\\d)[,，]", "", " ".join(answer))))


def against_references(
    metric: Callable[[Sequence[str], Sequence[str]], float],
    answer: Sequence[str],
    references: Sequence[Sequence[str]],
) -> float:
    """Leave each reference out in turn, take the best of the rest, and average."""
    values = [metric(answer, reference) for reference in references]
    return fmean(max(values[:i] + values[i + 1 :] or values) for i in range(len(values)))


@dataclass(frozen=True)
class Scores:
    """Percentages. `margin` is half the 95% interval of F1."""

    questions: int
    f1: float
    margin: float
    exact: float
    numbers_agree: float | None


def _scores(pairs: Sequence[tuple[Example, Sequence[str]]]) -> Scores:
    f1s = [against_references(f1, answer, example.references) for example, answer in pairs]
    matches = [against_references(exact, answer, example.references) for example, answer in pairs]
    agree = [
        _numbers(answer) in map(_numbers, example.references)
        for example, answer in pairs
        if _numbers(example.references[0])
    ]
    return Scores(
        len(pairs),
        round(100 * fmean(f1s), 1),
        round(196 * pstdev(f1s) / len(pairs) ** 0.5, 1),
        round(100 * fmean(matches), 1),
        round(100 * fmean(agree), 1) if agree else None,
    )


def score(examples: Sequence[Example], answers: Sequence[Sequence[str]]) -> dict[str, Scores]:
    """Scores over `all` questions, and apart for each kind of first reference."""
    groups = defaultdict(list)
    for example, answer in zip(examples, answers, strict=True):
        first = example.references[0]
        for name in ("all", "spans" if len(first) > 1 else kind_of(first)):
            groups[name].append((example, answer))
    return {name: _scores(groups[name]) for name in sorted(groups)}
