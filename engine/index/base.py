"""What every index, and every text back end, must do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from engine.index.conditions import Condition, Matches, Order
from engine.results.changes import Changes
from engine.results.filters import Filters

# The codes that a read raises when it meets damage. Catching up then builds the index again.
DAMAGE = ("text_index_damaged", "vector_index_damaged")


@dataclass(frozen=True)
class Scored:
    key: int
    score: float


def best(scores: Iterable[tuple[int, float]], limit: int) -> list[Scored]:
    """The best keys first, ties by key. Digits that depend on the order of a sum are dropped."""
    ranked = sorted((-float(f"{score:.5g}"), key) for key, score in scores)
    return [Scored(key, -score) for score, key in ranked[:limit]]


class Follower(Protocol):
    """An index that follows the change log. Its caller sees to it that it has one writer."""

    def cursor(self) -> int:
        """The log position that the saved data reflects; 0 for a new index."""

    def apply(self, changes: Changes) -> None:
        """Save their mark, the changes and then their position. Applying them twice is harmless.

        Changes whose position is behind the cursor come from a stale writer, and are ignored.
        """

    def contents(self) -> Iterator[tuple[int, int]]:
        """Every key held, with the position of its entry, in key order."""


class Index(Follower, Protocol):
    """A follower that can tell whether it is to be trusted, and be built anew if not."""

    def mark(self) -> int:
        """That of the last changes that it began to apply; 0 for a new index."""

    def intact(self, thorough: bool = False) -> bool:
        """Whether it is undamaged and of today's layout. Unless `thorough`, reads only changes."""

    def remnants(self) -> list[int] | None:
        """The keys to put again, so that no file holds a removed text; None if none does.

        An empty list calls for `apply` with no changes.
        """

    def rebuild(self) -> AbstractContextManager[Follower]:
        """An empty index that replaces this one when the block ends without an error."""

    def close(self) -> None: ...


class TextIndex(Index, Protocol):
    """The filter, BM25 and keywords. No `families` means any cause."""

    def search(
        self, facts: str, families: Sequence[str], filters: Filters, limit: int
    ) -> list[Scored]:
        """The best matches of a text, best first."""

    def matching(self, families: Sequence[str], filters: Filters) -> list[int]:
        """The keys of all that pass, however many."""

    def column(self, condition: Condition, *names: str) -> list[list[int]]:
        """For each of these integer fields, its value in every match, all in one order."""

    def find(
        self, condition: Condition, order: Order, start: int, limit: int, facet_values: int
    ) -> Matches:
        """`limit` matches from place `start`, and the commonest `facet_values` of each facet."""

    def times_cited(self, names: Sequence[str] | None = None) -> dict[str, int]:
        """How many judgments mention each of these cases, or each of all, if any does."""
