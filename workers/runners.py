"""Who runs a job's chunks: this process, or Celery workers. Both use the same rows."""

import time
from collections.abc import Sequence
from typing import Protocol

from engine.backends import Backends
from engine.progress import Progress
from indexer.indexing import index_changes, index_meanwhile
from workers.execution import execute
from workers.jobs import Job, Ticket
from workers.store import jobs, leases
from workers.waiting import POLL_SECONDS, is_done


class Runner(Protocol):
    def check(self) -> None:
        """Fail now if a job could not be handed over."""

    def send(self, tickets: Sequence[Ticket]) -> None:
        """Offer chunks to the workers, if there are any."""

    def keep_pace(self, job_id: int) -> None:
        """Do the job's staged work now, if it is this process's to do."""

    def work_on(self, job_id: int, seconds: float, progress: Progress) -> None:
        """Give about `seconds` to a job that changes the corpus, if nothing else would run it."""

    def wait(self, job_id: int, progress: Progress) -> Job:
        """The job once it is done. Raises if it stops or is cancelled."""


class InlineRunner:
    def __init__(self, backends: Backends) -> None:
        self.backends = backends

    def check(self) -> None:
        """This process is always there."""

    def send(self, tickets: Sequence[Ticket]) -> None:
        """The chunks stay in SQL until `keep_pace` or `wait` takes them."""

    def keep_pace(self, job_id: int) -> None:
        while self.step(job_id):
            index_meanwhile(self.backends)

    def work_on(self, job_id: int, seconds: float, progress: Progress) -> None:
        deadline = time.monotonic() + seconds
        while True:
            with self.backends.database.read() as connection:
                job = jobs.get(connection, job_id)
            if is_done(job, progress) or time.monotonic() > deadline or not self.step(job_id):
                break
        index_changes(self.backends, progress)

    def wait(self, job_id: int, progress: Progress) -> Job:
        while True:
            with self.backends.database.read() as connection:
                job = jobs.get(connection, job_id)
            if is_done(job, progress):
                return job
            if not self.step(job_id):  # another process has the rest, or had it and died
                time.sleep(POLL_SECONDS)

    def step(self, job_id: int) -> bool:
        """Do a chunk of the job; false if none is free."""
        with self.backends.database.read() as connection:
            chunk_id = leases.next_free(connection, job_id)
        if chunk_id:
            execute(self.backends, chunk_id)
        return bool(chunk_id)


def runner_for(backends: Backends) -> Runner:
    if backends.settings.workers.broker is None:
        return InlineRunner(backends)
    from workers.broker import CeleryRunner

    return CeleryRunner(backends)
