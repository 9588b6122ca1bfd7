"""A figure is only ever made from a list of cases, which is kept under the figure's name."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.results.statistics import Frequency, Number, Quartiles

Item = TypeVar("Item")
Name = TypeVar("Name")
_DIGITS = 4


class Member(Struct, Generic[Item], frozen=True, gc=False):
    """A case, or one of its claims or sentences, and the value that it has in a spread."""

    key: int
    item: Item
    value: Number = 0


Members = Sequence[Member[Any]]


def grouped(
    members: Iterable[Member[Item]], name_of: Callable[[Item], Name]
) -> defaultdict[Name, list[Member[Item]]]:
    groups = defaultdict[Name, list[Member[Item]]](list)
    for member in members:
        groups[name_of(member.item)].append(member)
    return groups


def measured(
    members: Iterable[Member[Item]], measure: Callable[[Item], Number | None]
) -> list[Member[Item]]:
    """Those that have a value, with it."""
    return [
        Member(member.key, member.item, value)
        for member in members
        if (value := measure(member.item)) is not None
    ]


def largest_first(groups: Mapping[Name, Members]) -> list[Name]:
    """The names of those that have members, less None."""
    names = [name for name, members in groups.items() if name is not None and members]
    return sorted(names, key=lambda name: (-len(groups[name]), str(name)))


class Ledger:
    """The `members` of each figure made so far. Those that are `valued` are of a spread."""

    def __init__(self) -> None:
        self.members: dict[str, Members] = {}
        self.valued: set[str] = set()

    def count(self, figure: str, members: Members, valued: bool = False) -> int:
        self.members[figure] = members
        if valued:
            self.valued.add(figure)
        return len(members)

    def frequencies(
        self, figure: str, groups: Mapping[Any, Members], names: Iterable[Any]
    ) -> tuple[Frequency, ...]:
        return tuple(
            Frequency(name, self.count(f"{figure}/{name}", groups.get(name, ()))) for name in names
        )

    def quartiles(self, figure: str, members: Members) -> Quartiles:
        """Interpolated as a spreadsheet's QUARTILE does."""
        if not self.count(figure, members, valued=True):
            return Quartiles()
        values = sorted([member.value for member in members])
        inner = statistics.quantiles(values, method="inclusive") if values[1:] else values * 3
        return Quartiles(len(values), *map(rounded, (values[0], *inner, values[-1])))


def rounded(value: Number) -> Number:
    value = round(value, _DIGITS)
    return int(value) if value == int(value) else value
