"""The cases, claims or sentences in a figure, as places in arrays, which count quickly."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]
# What is read of an item: an attribute by its name, or a function.
Reading = str | Callable[[Any], Any]


class Member(NamedTuple):
    """A case, or one of its claims or sentences, and the value that it has in a spread."""

    key: int
    item: Any
    value: float


@dataclass(frozen=True)
class _Table:
    """Each reading of the `items` is made once. Claims and sentences have `cases`, by `owners`."""

    keys: NDArray[np.int64]
    items: list[Any]
    cases: "_Table | None" = None
    owners: Places | None = None
    _numbers: dict[Reading, NDArray[np.float64]] = field(default_factory=dict)
    _codes: dict[Reading, tuple[list[Any], Places]] = field(default_factory=dict)

    def read(self, reading: Reading) -> Iterator[Any]:
        return map(attrgetter(reading) if isinstance(reading, str) else reading, self.items)

    def numbers(self, reading: Reading) -> NDArray[np.float64]:
        """NaN stands for None."""
        if reading not in self._numbers:
            self._numbers[reading] = np.array(list(self.read(reading)), float)
        return self._numbers[reading]

    def codes(self, reading: Reading) -> tuple[list[Any], Places]:
        """The distinct values, and the place of each item's among them."""
        if reading not in self._codes:
            places = defaultdict[Any, int](count().__next__)
            found = map(places.__getitem__, self.read(reading))
            codes = np.fromiter(found, np.intp, len(self.items))
            self._codes[reading] = list(places), codes
        return self._codes[reading]


@dataclass(frozen=True)
class Members:
    """Some rows of a table, in order. Those of a spread have `values`."""

    _table: _Table
    _rows: Places
    values: NDArray[np.float64] | None = None

    @classmethod
    def of(cls, keys: Iterable[int] = (), items: Iterable[Any] | None = None) -> "Members":
        found = np.fromiter(keys, np.int64)
        listed = [None] * len(found) if items is None else list(items)
        return cls(_Table(found, listed), np.arange(len(found)))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Member]:
        values = [0.0] * len(self) if self.values is None else self.values.tolist()
        items = (self._table.items[row] for row in self._rows)
        return map(Member, self._table.keys[self._rows].tolist(), items, values)

    def __getitem__(self, some: slice | NDArray[Any]) -> "Members":
        values = None if self.values is None else self.values[some]
        return Members(self._table, self._rows[some], values)

    def parts(self, name: str) -> "Members":
        """The `claims` or the `sentences` of every case in the table."""
        own = list(self._table.read(name))
        owners = np.repeat(np.arange(len(own)), np.fromiter(map(len, own), np.intp, len(own)))
        items = list(chain.from_iterable(own))
        table = _Table(self._table.keys[owners], items, self._table, owners)
        return Members(table, np.arange(len(items)))

    def where(self, reading: Reading, test: Callable[[Any], object] = bool) -> "Members":
        """`test` is asked once for each distinct value."""
        values, codes = self._table.codes(reading)
        passes = np.array([bool(test(value)) for value in values], bool)
        return self[passes[codes[self._rows]]]

    def measured(self, reading: Reading) -> "Members":
        """Those that have a value, with it."""
        values = self._table.numbers(reading)[self._rows]
        return replace(self, values=values)[~np.isnan(values)]

    def lowest_first(self) -> "Members":
        return self if self.values is None else self[np.argsort(self.values, kind="stable")]

    def grouped(self, reading: Reading) -> "defaultdict[Any, Members]":
        """A value that none has gives an empty group."""
        values, codes = self._table.codes(reading)
        return self.split(values, codes[self._rows])

    def grouped_by_case(self, reading: Reading) -> "defaultdict[Any, Members]":
        """Claims or sentences, by what is read of their cases."""
        cases, owners = self._table.cases, self._table.owners
        if cases is None or owners is None:
            return self.grouped(reading)
        values, codes = cases.codes(reading)
        return self.split(values, codes[owners[self._rows]])

    def split(self, names: list[Any], codes: Places) -> "defaultdict[Any, Members]":
        """`codes` has the place of each member's name."""
        # NumPy sorts narrow integers by radix, several times as fast.
        order = np.argsort(codes.astype(np.min_scalar_type(len(names))), kind="stable")
        counts = np.bincount(codes)
        ends = np.cumsum(counts)
        groups = {
            names[code]: self[order[ends[code] - counts[code] : ends[code]]]
            for code in np.flatnonzero(counts)
        }
        return defaultdict(lambda: self[:0], groups)
