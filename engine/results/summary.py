"""One question's answers across documents, in a line."""

import datetime
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.results.answers import Answer, ValueKind


@dataclass(frozen=True)
class Spread:
    """The `count` answers that are each one exact value of this kind."""

    kind: ValueKind
    count: int
    median: int | float | datetime.date
    lowest: int | float | datetime.date
    highest: int | float | datetime.date


@dataclass(frozen=True)
class Summary:
    """How many of the `total` answers are of each kind. The last three counts are not in it."""

    total: int
    span: int
    yes: int
    no: int
    unknown: int
    spread: Spread | None
    outdated: int = 0
    unsure: int = 0
    superseded: int = 0


def summarise(answers: Sequence[Answer]) -> Summary:
    sure = [answer for answer in answers if not answer.unsure]
    kinds = Counter(answer.kind for answer in sure)
    counts = kinds["span"], kinds["yes"], kinds["no"], kinds["unknown"]
    return Summary(len(sure), *counts, _spread(sure), unsure=len(answers) - len(sure))


def _spread(answers: Sequence[Answer]) -> Spread | None:
    """None unless most quoted answers are values of one kind."""
    single = [value for answer in answers if (value := answer.single_value)]
    for kind, count in Counter(value.kind for value in single).most_common(1):
        if count > 1 and 2 * count >= sum(answer.kind == "span" for answer in answers):
            values: list[Any] = [one.value for one in single if one.kind == kind]
            middle = statistics.median_low if kind == "date" else statistics.median
            return Spread(kind, count, middle(values), min(values), max(values))
    return None
