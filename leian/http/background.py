"""With no broker, the server is its own worker: it runs the jobs, and starts each night's."""

import datetime
import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress

from engine.backends import Backends
from engine.errors import LeianError, failure
from engine.progress import Progress
from engine.settings import NightlySettings
from engine.store import watches
from leian.http.priority_lock import ModelLocks, Priority, PriorityLock
from workers import nightly, reparse
from workers.execution import execute
from workers.jobs import INTERACTIVE, WRITING, Job, Stage
from workers.runners import InlineRunner
from workers.store import jobs, leases

log = logging.getLogger(__name__)

_IDLE_SECONDS = 0.5
_RETRY_SECONDS = 5


class BackgroundRunner(InlineRunner):
    def __init__(self, backends: Backends) -> None:
        super().__init__(backends)
        self._threads = {kind: ThreadPoolExecutor(1, kind) for kind in INTERACTIVE}

    def step(self, job_id: int) -> bool:
        """On one thread a model: each that runs one keeps tens of megabytes once they are freed."""
        with self.backends.database.read() as connection:
            thread = self._threads.get(jobs.get(connection, job_id).kind)
        return thread.submit(super().step, job_id).result() if thread else super().step(job_id)

    def keep_pace(self, job_id: int) -> None:
        """The request that stages a job leaves its work to `Background`."""

    def work_on(self, job_id: int, seconds: float, progress: Progress) -> None:
        """`Background` does."""


def next_night(settings: NightlySettings, now: datetime.datetime) -> datetime.datetime:
    here = now.astimezone(settings.timezone)
    due = datetime.datetime.combine(here, datetime.time.fromisoformat(settings.at), here.tzinfo)
    return due if due > here else due + datetime.timedelta(days=1)


class Background:
    """All that it knows of jobs is in SQL, so after a restart it carries on where it was."""

    def __init__(self, backends: Backends, locks: ModelLocks) -> None:
        self._backends = backends
        self._locks = locks
        # An ingest and a reparse use no model, and may last hours: nobody waits for their chunks.
        self._lock_of: dict[Stage | None, PriorityLock] = {
            "search": locks.searching,
            "refresh": locks.searching,
            "answer": locks.answering,
        }
        self._stop = threading.Event()
        self._night = next_night(backends.settings.nightly, datetime.datetime.now(datetime.UTC))

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="jobs", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            thread.join()

    def _run(self) -> None:
        # So that the first search does not wait for the model. That search reports any fault.
        with self._locks.searching.take(Priority.JOB), suppress(Exception):
            _ = self._backends.reranker.runtime
        pause, first_round = 0.0, True
        while not self._stop.wait(pause):
            try:
                if first_round:
                    reparse.start(self._backends)
                    first_round = False
                self.start_night(datetime.datetime.now(datetime.UTC))
                pause = 0 if self._round() else _IDLE_SECONDS
            except Exception as error:
                unforeseen = not isinstance(error, LeianError)
                log.warning("%s", failure("jobs_wait", reason=error), exc_info=unforeseen)
                pause = _RETRY_SECONDS

    def start_night(self, now: datetime.datetime) -> None:
        if now < self._night:
            return
        with self._backends.database.read() as connection:
            any_saved = watches.count(connection)
        if any_saved:
            nightly.start(self._backends, now.astimezone(self._night.tzinfo).date())
        self._night = next_night(self._backends.settings.nightly, now)

    def _round(self) -> bool:
        """Do a chunk of each job, so that a small one is not held up by a large one."""
        with self._backends.database.read() as connection:
            unfinished = [jobs.get(connection, id) for id in jobs.unfinished(connection)]
        stepped = [self._step(job) for job in unfinished if job.kind not in INTERACTIVE]
        return any(stepped)

    def _step(self, job: Job) -> bool:
        with self._backends.database.read() as connection:
            chunk_id = leases.next_free(connection, job.id)
            if not chunk_id or self._stop.is_set():
                return False
            lock = self._lock_of.get(leases.stage_of(connection, chunk_id))
        with lock.take(Priority.JOB) if lock else nullcontext():
            try:
                execute(self._backends, chunk_id)
            except LeianError:  # it is noted on the job, and the other jobs go on
                return False
        if job.kind in WRITING:
            with self._locks.searching.take(Priority.JOB):
                self._backends.indexes.catch_up()
        return True
