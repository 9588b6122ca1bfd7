"""What the indexes are given, and what every text back end must do."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from engine.law.judgment import CaseType, CourtLevel, DocumentType, Instance, Judgment


@dataclass(frozen=True)
class Filters:
    """Which judgments may be hits. Every field that is set must hold.

    A judgment needs one of a field's values; but all of `must`, and none of `must_not`.
    An article is written `刑法第二百六十四条` or `刑法:264`, and a law alone means any article.
    """

    court: tuple[str, ...] = ()
    court_level: tuple[CourtLevel, ...] = ()
    province: tuple[str, ...] = ()
    date_from: datetime.date | None = None
    date_to: datetime.date | None = None
    case_type: tuple[CaseType, ...] = ()
    instance: tuple[Instance, ...] = ()
    document_type: tuple[DocumentType, ...] = ()
    article: tuple[str, ...] = ()
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Entry:
    """A judgment as of a log position, under the cause families that it is indexed by."""

    key: int
    position: int
    families: tuple[str, ...]
    judgment: Judgment


@dataclass(frozen=True)
class Changes:
    """The log up to `position`: what to put, and the keys to remove with their positions.

    A key occurs once at most, with its latest state.
    """

    put: Sequence[Entry]
    removed: Mapping[int, int]
    position: int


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
        """Save the changes and then their position. Applying them twice is harmless.

        Changes whose position is behind the cursor come from a stale writer, and are ignored.
        """

    def contents(self) -> Iterator[tuple[int, int]]:
        """Every key held, with the position of its entry, in key order."""


class TextIndex(Follower, Protocol):
    """The filter and BM25. No `families` means any cause."""

    def search(
        self, facts: str, families: Sequence[str], filters: Filters, limit: int
    ) -> list[Scored]:
        """The best matches of a text, best first."""

    def matching(self, families: Sequence[str], filters: Filters) -> list[int]:
        """The keys of all that pass, however many."""

    def rebuild(self) -> AbstractContextManager[Follower]:
        """An empty index that replaces this one when the block ends without an error."""

    def close(self) -> None: ...
