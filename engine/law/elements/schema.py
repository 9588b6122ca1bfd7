"""What an element schema is: the facts that matter in one family of causes, and their wording."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from engine.law.judgment import ElementValue, Side

Kind = Literal["flag", "choice", "multi", "number"]
Unit = Literal["yuan", "rate", "number", "months"]
# What patterns cannot read is read by code, which a field names as its `reader`.
READER_KINDS: dict[str, Kind] = {
    "agreed_rate": "number",
    "claimed_rate": "number",
    "interest_agreed": "flag",
    "crime_sum": "number",
    "plaintiff_kind": "multi",
    "defendant_kind": "multi",
    "plaintiff_count": "number",
    "defendant_count": "number",
    "company_defendant": "flag",
}
_DENIED = "not:"


def denial_of(option: str) -> str:
    """The value that says an option is not so: `not:receipt` for 未出具借条."""
    return _DENIED + option


def denied_option(value: ElementValue) -> str | None:
    return value[len(_DENIED) :] if isinstance(value, str) and value.startswith(_DENIED) else None


def is_denial(value: ElementValue) -> bool:
    return value is False or denied_option(value) is not None


@dataclass(frozen=True)
class Option:
    """One value of a choice or multi field, and the wording that states it."""

    name: str
    label: str
    patterns: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    as_found: tuple[str, ...] = ()
    of_plaintiff: tuple[str, ...] = ()
    of_defendant: tuple[str, ...] = ()
    unless_before: tuple[str, ...] = ()
    reader: Literal["interest_agreed"] | None = None
    personal: bool = False


@dataclass(frozen=True)
class Field:
    """One element (要素) that a schema looks for. docs/elements.md explains each key."""

    name: str
    label: str
    kind: Kind
    weight: float = 1.0
    options: tuple[Option, ...] = ()
    bands: tuple[float, ...] = ()
    thresholds: tuple[float, ...] = ()
    upper_inclusive: bool = False
    unit: Unit = "number"
    suffix: str = ""
    patterns: tuple[str, ...] = ()
    denials: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    unless_before: tuple[str, ...] = ()
    reader: str | None = None
    voice: Literal["best", "not_defence", "found", "any", "claim", "defence"] = "best"
    unless_false: str | None = None
    unless_of: Side | None = None
    personal: bool = False
    at_least_awarded: str | None = None
    negatable: bool = True
    cumulative: bool = False
    deniable: bool = False
    even_if: tuple[Literal["supposed", "rejected"], ...] = ()
    in_parties: bool = False
    in_reasoning: bool = False
    in_ruling: bool = False
    pick: Literal["largest", "smallest", "first", "total"] = "largest"

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """Every class that a value can fall in: true and false, the options, or the bands."""
        if self.kind == "flag":
            return ("true", "false")
        if self.kind == "number":
            edges = [f"{edge:.10g}" for edge in (0, *self.bands)]
            return (*(f"{low}-{high}" for low, high in pairwise(edges)), f"{edges[-1]}+")
        return tuple(option.name for option in self.options)

    def level(self, value: ElementValue) -> str | None:
        """The class of a value; None for one stored under a schema that has since changed."""
        if self.kind != "number":
            name = str(value).lower() if isinstance(value, bool) else str(value)
            return name if name in self.levels else None
        if isinstance(value, str | bool):
            return None
        return self.levels[self.place(value, self.bands)]

    def place(self, value: float, edges: tuple[float, ...]) -> int:
        """How many of the edges lie below a number."""
        return (bisect_left if self.upper_inclusive else bisect_right)(sorted(edges), value)


@dataclass(frozen=True)
class Schema:
    """The elements of one family of causes. `causes` are patterns for the causes' names."""

    name: str
    label: str
    causes: tuple[str, ...]
    fields: tuple[Field, ...]

    @cached_property
    def features(self) -> tuple[str, ...]:
        """Every name that a profile can hold, in a fixed order."""
        return tuple(f"{field.name}={level}" for field in self.fields for level in field.levels)

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)
