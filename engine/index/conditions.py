"""What a text back end is asked: a tree of conditions over terms, which each only translates.

A term is always a value, so nothing that a user types is read as a back end's query syntax.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Order = Literal["relevance", "date", "oldest", "court_level"]


@dataclass(frozen=True)
class OneOf:
    """The field holds one of these values."""

    field: str
    values: Sequence[str] | Sequence[int]


@dataclass(frozen=True)
class Consecutive:
    """The field holds these terms in a row. Only this adds to a score."""

    field: str
    terms: Sequence[str]


@dataclass(frozen=True)
class Between:
    """The field holds a value from `low` to `high`, inclusive."""

    field: str
    low: int
    high: int


@dataclass(frozen=True)
class Joined:
    """All of `required` and `filters`, one of `either` if it has any, and none of `excluded`.

    `filters` add nothing to a score, and `preferred` do nothing else. An empty one always holds.
    """

    required: Sequence["Condition"] = ()
    filters: Sequence["Condition"] = ()
    either: Sequence["Condition"] = ()
    excluded: Sequence["Condition"] = ()
    preferred: Sequence["Condition"] = ()


Condition = OneOf | Consecutive | Between | Joined


@dataclass(frozen=True)
class Matches:
    """A page of keys, with their scores if that is their order, and exact counts of all."""

    total: int
    page: Mapping[int, float | None]
    facets: Mapping[str, Mapping[str, int]]
