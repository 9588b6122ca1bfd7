"""Why a search has no hits."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Condition:
    """`name` is `causes`, or a field of `Filters`. Each phrase or element test is one."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Obstacle:
    """Conditions that emptied a search, and how many judgments pass without them."""

    conditions: tuple[Condition, ...]
    count: int
