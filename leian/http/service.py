"""A `Leian` that many requests share."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Annotated, Any, Self

from fastapi import Depends, Request

from engine.backends import Backends
from engine.errors import UnavailableError, failure
from engine.progress import Progress
from engine.results.answers import checked_question
from engine.results.searches import SearchResult
from engine.serialising import dump
from engine.settings import Settings
from engine.store import data_folder
from leian.api import Leian
from leian.http.background import Background, BackgroundRunner
from leian.http.priority_lock import ModelLocks, Priority, PriorityLock
from leian.http.problems import Refusal
from leian.http.search_processes import SearchProcesses
from leian.http.uploads import UploadSubmitter
from workers.jobs import StagedRow
from workers.stages import SearchOptions

# Uploads and downloads take memory, so the rest of them wait.
_RUNNING_AT_ONCE = 16


class Service:
    """Reads of SQL are free. Other work queues: to be `admitted`, or for its `turn` at a model."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.embedded = settings.workers.broker is None
        self.backends = Backends(settings)
        runner = BackgroundRunner(self.backends) if self.embedded else None
        self._submitter = UploadSubmitter(self.backends, runner)
        self.leian = Leian(settings, submitter=self._submitter)
        self.locks = ModelLocks()
        self._others = SearchProcesses(self.backends)
        self._places = threading.BoundedSemaphore(settings.server.max_requests)
        self._running = threading.BoundedSemaphore(_RUNNING_AT_ONCE)
        # Opened now, so that two first requests do not each open them.
        _ = self.backends.indexes, self.backends.schemas, self.leian.jobs
        data_folder.sweep(settings.data_dir)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._others.close()
        self.leian.close()

    def working(self) -> AbstractContextManager[None]:
        """Jobs run while this is entered, unless there are workers for them."""
        if not self.embedded:
            return nullcontext()
        self._others.started()
        return Background(self.backends, self.locks).running()

    def search(self, **arguments: Any) -> SearchResult:
        if self.embedded and (processes := self._others.started()):
            with self._queued():
                return self._others.search(processes, arguments)
        with self.modelling(self.locks.searching):
            return self.leian.search(**arguments)

    def ask_later(self, question: str, search_id: int) -> int:
        """Start a job that puts a question to the hits of a search; returns its id."""
        options = SearchOptions((checked_question(question),))
        row = StagedRow(1, search_id=search_id)
        return self._submitter.one_row("batch", "answer", row, dump(options))

    def probe(self) -> None:
        """Raise if the database, the broker or the search server is down."""
        self.leian.causes()
        self._submitter.runner.check()
        if self.settings.elasticsearch.url:
            self.backends.indexes.text.cursor()

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """For work that needs no model of this process."""
        patience = self.settings.server.wait_seconds
        with self._queued():
            if not self._running.acquire(timeout=patience):
                raise UnavailableError("models_busy", seconds=patience)
            try:
                yield
            finally:
                self._running.release()

    @contextmanager
    def turn(self, lock: PriorityLock) -> Iterator[None]:
        """For work on one of this process's own models."""
        with self._queued(), lock.take(Priority.PERSON, self.settings.server.wait_seconds):
            yield

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Searches go on while this waits for a question to end."""
        patience = self.settings.server.wait_seconds
        with self.turn(self.locks.answering), self.locks.searching.take(Priority.PERSON, patience):
            yield

    @contextmanager
    def modelling(self, lock: PriorityLock) -> Iterator[Progress]:
        """For work that a cluster's workers would do. Between its steps, others go first."""
        with self.turn(lock) if self.embedded else self.admitted():
            yield lambda task, done, total=None, note="": lock.give_way()

    @contextmanager
    def _queued(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            most = self.settings.server.max_requests
            raise Refusal(429, failure("too_many_requests", limit=most))
        try:
            yield
        finally:
            self._places.release()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
