"""With no broker, a server's searches run side by side, in processes that keep their models."""

import threading
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from typing import Any

from engine.backends import Backends
from engine.errors import ModelError, UnavailableError
from engine.processes import Processes
from engine.results.searches import SearchResult
from engine.search import cause_model
from engine.store import judgments, owners
from leian.api import Leian
from leian.http.background import BackgroundRunner
from workers.sharing import can_share
from workers.submitting import Submitter

# Each process takes a few hundred megabytes, which trying Leian out on a small corpus is not worth.
_JUDGMENTS_WORTH_SHARING = 1_000


class SearchProcesses:
    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._processes: Processes[Backends] | None = None
        self._starting = threading.Lock()
        self._places = threading.Semaphore(0)

    def started(self) -> Processes[Backends] | None:
        """None for as long as searches are better run in this process."""
        with self._starting:
            if not self._processes and self._are_wanted():
                self._processes = self._backends.lasting_processes(_load)
                self._processes.submit(_load)  # they start with their first task
                self._places.release(2 * self._processes.count)  # one runs, and one is at hand
        return self._processes

    def search(self, processes: Processes[Backends], arguments: Mapping[str, Any]) -> SearchResult:
        patience = self._backends.settings.server.wait_seconds
        if not self._places.acquire(timeout=patience):
            raise UnavailableError("models_busy", seconds=patience)
        try:
            return processes.submit(_search, owners.viewer(), arguments).result()
        except BrokenExecutor:
            raise UnavailableError("search_process_died") from None
        finally:
            self._places.release()

    def close(self) -> None:
        if self._processes:
            self._processes.close()

    def _are_wanted(self) -> bool:
        with self._backends.database.read() as connection:
            is_large = judgments.count(connection) >= _JUDGMENTS_WORTH_SHARING
        with suppress(ModelError):  # the search itself reports it, if it needs the model
            return is_large and can_share(self._backends)
        return False


def _load(backends: Backends) -> None:
    _ = backends.indexes, backends.reranker.runtime, cause_model.shipped(), _api(backends)


@cache
def _api(backends: Backends) -> Leian:
    return Leian(backends.settings, submitter=Submitter(backends, BackgroundRunner(backends)))


def _search(
    backends: Backends, viewer: owners.Viewer | None, arguments: Mapping[str, Any]
) -> SearchResult:
    with owners.viewing_as(viewer):
        return _api(backends).search(**arguments)
