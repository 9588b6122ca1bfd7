"""Each model serves one thread at a time: people first, then jobs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count

from engine.errors import UnavailableError


class Priority(IntEnum):
    PERSON = 0
    JOB = 1


class PriorityLock:
    """A lock that goes to the most urgent of those waiting, and among equals to the first."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._arrivals = count()
        self._waiting: list[tuple[Priority, int]] = []
        self._holder: int | None = None

    @contextmanager
    def take(self, priority: Priority, patience: float | None = None) -> Iterator[None]:
        self._acquire(priority, patience)
        try:
            yield
        finally:
            self._release()

    def give_way(self) -> None:
        """Between two steps of a person's long work, let the people who wait go first."""
        if self._holder == threading.get_ident():
            self._acquire(Priority.PERSON, None)

    def _acquire(self, priority: Priority, patience: float | None) -> None:
        with self._changed:
            place = (priority, next(self._arrivals))
            self._waiting.append(place)
            self._release()
            had = self._changed.wait_for(
                lambda: self._holder is None and place == min(self._waiting), patience
            )
            self._waiting.remove(place)
            if not had:
                raise UnavailableError("models_busy", seconds=patience)
            self._holder = threading.get_ident()

    def _release(self) -> None:
        with self._changed:
            if self._holder == threading.get_ident():
                self._holder = None
                self._changed.notify_all()


@dataclass(frozen=True)
class ModelLocks:
    """One for the reranker and the indexes, and one for CALQA, so that no search waits for it."""

    searching: PriorityLock = field(default_factory=PriorityLock)
    answering: PriorityLock = field(default_factory=PriorityLock)
