"""An answer that the parsed judgment holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.law.held import Claim, Conviction, Extent
from engine.law.judgment import Element, Judgment
from engine.law.text.sentences import Bounds


@dataclass(frozen=True)
class Recorded:
    """`spans` are the answer's own words, and `evidence` those that it rests on."""

    kind: Literal["span", "yes", "no"]
    spans: tuple[Bounds, ...]
    evidence: tuple[Bounds, ...]


Place = Extent | Claim | Conviction | Element


def words_at(judgment: Judgment, places: Sequence[Place]) -> str:
    return "。".join(judgment.text[one.start : one.end] for one in places)


def bounds_of(places: Sequence[Place]) -> tuple[Bounds, ...]:
    return tuple(dict.fromkeys((one.start, one.end) for one in places))


def yes_or_no(is_so: bool, evidence: Sequence[Place]) -> Recorded:
    return Recorded("yes" if is_so else "no", (), bounds_of(evidence))
