"""Other processes on this host, for the work that Python would do on one core."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Hashable, MutableMapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, suppress
from multiprocessing import Pipe
from typing import Any, Generic, TypeVar

import loky
from cachetools import TTLCache

State = TypeVar("State")
Item = TypeVar("Item")
Result = TypeVar("Result")

# Each process has a core, so the libraries' own threads would only spin.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# What was begun ahead of its turn is thrown away after this long: the corpus may have changed.
_SECONDS_AHEAD = 10
_MOST_AHEAD = 64
# At Python's usual 700, the collector keeps walking the modules and the cached judgments.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

# In one of those processes: what gives its state for the length of a task.
_opened: Callable[[], AbstractContextManager[Any]]


def cores() -> int:
    """Those that this process may use, which in a container are fewer than the host's."""
    return int(loky.cpu_count())


class Processes(Generic[State]):
    """They start with the first task, and end with this process, or once `idle_seconds` pass.

    Each calls `set_up` once. What that returns is entered for every task, and gives it its state.
    `set_up` must fit in a pipe's buffer, or loky waits for ever on a process that dies starting.
    """

    def __init__(
        self,
        set_up: Callable[[], Callable[[], AbstractContextManager[State]]],
        most: int,
        idle_seconds: float | None,
    ) -> None:
        self.count = min(cores(), most)
        self._set_up, self._idle_seconds = set_up, idle_seconds
        self._lifeline = Pipe(duplex=False)
        self._ahead: MutableMapping[Hashable, Future[Any]] = TTLCache(_MOST_AHEAD, _SECONDS_AHEAD)
        self._lock = threading.RLock()
        self._pool = self._new_pool()

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        """`work` is given the state, and then the arguments. A process that died is replaced."""
        with self._lock:
            with suppress(BrokenExecutor):
                return self._pool.submit(_run, work, *arguments)
            self._pool = self._new_pool()
            self._ahead.clear()
            return self._pool.submit(_run, work, *arguments)

    def each(
        self,
        work: Callable[[State, Item], Result],
        items: Sequence[Item],
        following: Sequence[Item],
        key: Callable[[Item], Hashable],
    ) -> list[Result]:
        """The results for `items`. Those `following` are begun, for a later call to find by `key`.

        So the processes go on working while the caller stores what they gave it.
        """
        with self._lock:
            begun = [self._ahead.pop(key(one), None) for one in items]
            futures = [own or self.submit(work, one) for own, one in zip(begun, items, strict=True)]
            for one in following:
                if key(one) not in self._ahead:
                    self._ahead[key(one)] = self.submit(work, one)
        return [future.result() for future in futures]

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)  # type: ignore[call-arg]  # loky's own
        for end in self._lifeline:
            end.close()

    def _new_pool(self) -> Executor:
        pool: Executor = loky.ProcessPoolExecutor(
            self.count,
            timeout=self._idle_seconds,
            initializer=_start,
            initargs=(self._set_up, self._lifeline[0]),
            env=_ONE_THREAD,
        )
        return pool


def _start(set_up: Callable[[], Any], lifeline: Any) -> None:
    global _opened
    for stop in (signal.SIGINT, signal.SIGTERM):  # they may be sent to the whole group
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _opened = set_up()


def _end_with_parent(lifeline: Any) -> None:
    """Nothing is ever sent. The other end closes when the parent does, even by SIGKILL."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _run(work: Callable[..., Result], *arguments: object) -> Result:
    with _opened() as state:
        return work(state, *arguments)
