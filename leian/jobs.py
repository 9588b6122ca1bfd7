"""The jobs of a corpus: `Leian.jobs`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from engine.backends import Backends
from engine.errors import InputError
from engine.progress import Progress, silent
from indexer.indexing import index_changes
from workers import reports
from workers.jobs import WRITING, Job, JobKind, RowFate
from workers.reports import BatchRow, JobRow, JobStatus, RowOutcome
from workers.runners import Runner
from workers.store import jobs


@dataclass(frozen=True)
class Jobs:
    _backends: Backends
    _runner: Runner

    def latest(
        self, limit: int = 20, *, kinds: JobKind | Sequence[JobKind] = (), before: int | None = None
    ) -> list[JobStatus]:
        """Ingests, batches, nightly runs and reparses, the newest first; from below a job's id."""
        with self._backends.database.read() as connection:
            found = jobs.latest(connection, limit, kinds, before)
        return [self.status(job.id) for job in found]

    def status(self, job_id: int) -> JobStatus:
        return reports.status(self._backends, job_id)

    def resume(self, job_id: int, *, wait: bool = True, progress: Progress = silent) -> JobStatus:
        """Carry on a job that was detached, interrupted, stopped or cancelled."""
        self._runner.check()
        with self._backends.database.write() as connection:
            job = jobs.get(connection, job_id)
            tickets = jobs.reopen(connection, job_id)
        self._runner.send(tickets)
        if not job.sealed:
            raise InputError.of(reports.partly_read(job))
        if wait:
            self._runner.wait(job_id, progress)
            if job.kind in WRITING:
                index_changes(self._backends, progress)
        return self.status(job_id)

    def cancel(self, job_id: int) -> JobStatus:
        """Start no more of a job's work. What is done stays, and it can be resumed."""
        with self._backends.database.write() as connection:
            jobs.cancel(connection, jobs.get(connection, job_id).id)
        return self.status(job_id)

    def outcomes(self, job_id: int, *, remarks_only: bool = False) -> Iterator[RowOutcome]:
        """What became of each row of input, or only of those with a reason or a notice."""
        return reports.outcomes(self._backends, self.status(job_id).job_id, remarks_only)

    def rows(
        self,
        job_id: int,
        *,
        outcome: RowFate | None = None,
        remarks_only: bool = False,
        after: int = 0,
        limit: int = 100,
    ) -> list[JobRow]:
        """The rows numbered above `after`, each with the judgment or the search that it led to."""
        return reports.page_of_rows(self._backends, job_id, after, limit, outcome, remarks_only)

    def results(self, job_id: int) -> Iterator[BatchRow]:
        """Each row of a batch or a nightly run, with its hits and answers."""
        return reports.batch_rows(self._backends, job_id)

    def export(self, job_id: int, out: str | PathLike[str], mask: bool = True) -> None:
        """Write a batch's results, or an ingest's outcomes, in the format that `out` ends in.

        `mask` hides ID, phone and account numbers.
        """
        from leian import exports
        from leian.exports import masked

        with self._backends.database.read() as connection:
            job = jobs.get(connection, job_id)
        if job.kind in WRITING:
            outcomes = self.outcomes(job_id)
            exports.write_outcomes(Path(out), map(masked.outcome, outcomes) if mask else outcomes)
            return
        rows, questions = self.results(job_id), self._questions(job)
        if mask:
            rows, questions = masked.batch(self._backends, rows, questions)
        exports.write_batch(
            Path(out), rows, questions, self.outcomes(job_id), exports.Quoting(self._backends, mask)
        )

    def _questions(self, job: Job) -> Sequence[str]:
        if job.kind == "batch":
            return list(job.options["questions"])
        return list({q.question: None for row in self.results(job.id) for q in row.questions})
