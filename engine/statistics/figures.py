"""A figure is only ever made from a list of cases, which is kept under the figure's name."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from engine.results.statistics import Frequency, Number, Quartiles
from engine.statistics.members import Members

Name = TypeVar("Name")
_DIGITS = 4


def largest_first(groups: Mapping[Name, Members]) -> list[Name]:
    """The names of those that have members, less None."""
    names = [name for name, members in groups.items() if name is not None and members]
    return sorted(names, key=lambda name: (-len(groups[name]), str(name)))


class Ledger:
    """The `members` of each figure made so far."""

    def __init__(self) -> None:
        self.members: dict[str, Members] = {}

    def of(self, figure: str) -> Members:
        return self.members.get(figure) or Members.of()

    def count(self, figure: str, members: Members) -> int:
        self.members[figure] = members
        return len(members)

    def frequencies(
        self, figure: str, groups: Mapping[Any, Members], names: Iterable[Any]
    ) -> tuple[Frequency, ...]:
        return tuple(
            Frequency(name, self.count(f"{figure}/{name}", groups[name])) for name in names
        )

    def quartiles(self, figure: str, members: Members) -> Quartiles:
        """Interpolated as a spreadsheet's QUARTILE does."""
        if not self.count(figure, members) or members.values is None:
            return Quartiles()
        found = np.quantile(members.values, [0, 0.25, 0.5, 0.75, 1]).tolist()
        return Quartiles(len(members), *map(rounded, found))


def rounded(value: Number) -> Number:
    value = round(value, _DIGITS)
    return int(value) if value == int(value) else value
