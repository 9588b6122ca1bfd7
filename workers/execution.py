"""Run one chunk under a lease, and decide what a failure costs."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from engine.backends import Backends
from engine.errors import (
    InputError,
    LeianError,
    NotFoundError,
    SetupError,
    UnavailableError,
    failure,
)
from engine.index.base import DAMAGE
from engine.store.owners import viewing_as
from workers.heartbeat import renewing
from workers.jobs import INTERACTIVE, Job, Stage, StagedRow, Ticket
from workers.stages import STAGES, Writing
from workers.store import jobs, leases
from workers.store.leases import Lease

log = logging.getLogger(__name__)


@viewing_as(None)
def execute(backends: Backends, chunk_id: int, patience: float = 0) -> list[Ticket]:
    """Do a chunk unless it is done or taken, and return the chunks that follow from it.

    A failure that is no row's fault is noted on the job and raised. It costs no attempt, if the
    database answers within `patience` seconds.
    """
    seconds = backends.settings.workers.lease_seconds
    with backends.database.write() as connection:
        if not (lease := leases.claim(connection, chunk_id, seconds)):
            return []
        job = jobs.get(connection, lease.job_id)
        rows = jobs.rows_of(connection, job.id, first=lease.first, last=lease.last, only="pending")
    attempt = _Attempt(backends, lease, job, rows)
    renew = partial(leases.renew, lease=lease, seconds=seconds)
    try:
        with renewing(backends.database, renew, seconds):
            return attempt.run()
    except (LeianError, KeyboardInterrupt) as error:
        attempt.hand_back(error, patience)
        raise


@dataclass(frozen=True)
class _Attempt:
    backends: Backends
    lease: Lease
    job: Job
    rows: Sequence[StagedRow]

    def run(self) -> list[Ticket]:
        attempt, allowed = self.lease.attempt, self.backends.settings.workers.attempts
        if attempt > (allowed if len(self.rows) == 1 else 1):
            return self._fail(LeianError("row_killed_workers", times=allowed))
        try:
            return self._commit(self._compute())
        except SetupError:
            raise
        except (InputError, NotFoundError) as error:
            return self._fail(error)
        except LeianError:
            raise
        except OSError as error:  # a full disk is no row's fault
            raise UnavailableError("job_system_error", reason=str(error)) from error
        except Exception as error:
            if len(self.rows) == 1:
                if attempt < allowed:
                    with self.backends.database.write() as connection:
                        leases.release(connection, self.lease, refund=False)
                    return []
                failed = failure("row_failed_in_job", row=self.rows[0].number, id=self.job.id)
                log.exception("%s", failed)
            return self._fail(LeianError("row_fault", kind=type(error).__name__, reason=str(error)))

    def _compute(self) -> Writing:
        """An index that turns out to be damaged is built again by the second try."""
        stage = partial(STAGES[self.lease.stage], self.backends, self.job, self.rows)
        try:
            return stage()
        except SetupError as error:
            if error.code not in DAMAGE:
                raise
        return stage()

    def _commit(self, write: Writing) -> list[Ticket]:
        """Results and "done" are one transaction, which only the lease's holder can make."""
        with self.backends.database.write() as connection:
            if not leases.finish(connection, self.lease):
                return []
            rows = write(connection)
            jobs.record(connection, self.job.id, rows)
            return self._one_by_one(connection, "answer", [r for r in rows if r.outcome is None])

    def _fail(self, error: LeianError) -> list[Ticket]:
        """A row fails alone: a chunk of several is split, to find out which is at fault."""
        if len(self.rows) == 1:
            kind = {"error_kind": type(error).__name__}
            row = self.rows[0]
            failed = replace(
                row,
                outcome=self.job.failed_outcome,
                failure=error.failure,
                result=(row.result or {}) | kind,
            )
            return self._commit(lambda _: [failed])
        with self.backends.database.write() as connection:
            ours = leases.finish(connection, self.lease)
            return self._one_by_one(connection, self.lease.stage, self.rows if ours else [])

    def _one_by_one(
        self, connection: Connection, stage: Stage, rows: Sequence[StagedRow]
    ) -> list[Ticket]:
        return [one for r in rows for one in jobs.add_chunks(connection, self.job, stage, [r])]

    def hand_back(self, error: BaseException, patience: float) -> None:
        """A job waits out an outage, unless a person is waiting; anything else stops it."""
        passing = isinstance(error, UnavailableError) and self.job.kind not in INTERACTIVE
        attempts = Retrying(
            retry=retry_if_exception_type(UnavailableError),
            stop=stop_after_delay(patience),
            wait=wait_fixed(1),
            reraise=True,
        )
        with suppress(UnavailableError):
            attempts(self._release, error, stop=not passing)

    def _release(self, error: BaseException, *, stop: bool) -> None:
        with self.backends.database.write() as connection:
            leases.release(connection, self.lease, refund=True)
            if isinstance(error, LeianError):
                jobs.hold_up(connection, self.job.id, error, stop)
