"""What a keyword query means, once it is read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.law.parts import Part
from engine.law.statutes.provisions import Provision


@dataclass(frozen=True)
class Word:
    """An exact run of characters, in their `caseless` form, anywhere or in one part."""

    text: str
    part: Part | None = None


@dataclass(frozen=True)
class Named:
    """A value of one of the judgment's fields, or for `in_number` a piece of its case number.

    A bare word that only may be a number is one if a judgment has it, and `otherwise` a word.
    """

    field: Literal["number", "in_number", "cites", "judge", "lawyer"]
    value: str
    otherwise: Word | None = None


@dataclass(frozen=True)
class Citing:
    """It cites any of these. A bare word with an unlisted law may `otherwise` be a word."""

    provisions: tuple[Provision, ...]
    otherwise: Word | None = None


@dataclass(frozen=True)
class And:
    """With no `items`, it holds of every judgment."""

    items: tuple["Expression", ...] = ()


@dataclass(frozen=True)
class Or:
    items: tuple["Expression", ...]


@dataclass(frozen=True)
class Not:
    item: "Expression"


@dataclass(frozen=True)
class Together:
    """`item` holds of one sentence or paragraph, read alone. Its words have the same `part`."""

    unit: Literal["sentence", "paragraph"]
    item: "Expression"
    part: Part | None = None


Expression = Word | Named | Citing | And | Or | Not | Together


def sought(
    expression: Expression, wanted: bool = True
) -> Iterator[Word | Named | Citing | Together]:
    """The terms whose presence makes a match, not those whose absence does."""
    match expression:
        case And(items) | Or(items):
            for item in items:
                yield from sought(item, wanted)
        case Not(item):
            yield from sought(item, not wanted)
        case _ if wanted:
            yield expression
