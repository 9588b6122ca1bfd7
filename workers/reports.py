"""What jobs have done, as their users see it."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.backends import Backends
from engine.errors import Failure, InputError, failure
from engine.results.questions import AskResult
from engine.results.searches import SearchResult
from engine.statistics.answers import answers_of
from engine.store import captions, searches
from engine.store.captions import Caption
from indexer.records import OwnColumns
from workers.jobs import WRITING, Job, JobKind, JobState, StagedRow
from workers.store import jobs

_ROWS_A_READ = 500


@dataclass(frozen=True)
class JobStatus:
    """`done`, `failed` and `pending` sum to `total`.

    `failure` is why it waits or stopped, and `error` the same in English.
    """

    job_id: int
    kind: JobKind
    state: JobState
    total: int
    done: int
    failed: int
    pending: int
    error: str | None
    created_at: datetime.datetime
    failure: Failure | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class RowOutcome:
    """What became of a row of input. `row` is its number in `file`, as its editor shows it.

    `failure` is why it failed, or a notice about it, and `message` the same in English.
    """

    number: int
    id: str | None
    file: str | None
    row: int | None
    outcome: str
    message: str | None
    failure: Failure | None = field(default=None, kw_only=True)
    own_columns: OwnColumns = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class JobRow(RowOutcome):
    """A row with what it led to: a batch's search, or the judgment that an ingest stored.

    A duplicate's `judgment` is the one that it repeats. There is none once that is `deleted`.
    """

    search_id: int | None
    judgment: Caption | None
    deleted: bool


@dataclass(frozen=True)
class IngestReport:
    """`added`, `updated`, `duplicate` and `rejected` sum to `read` once the job is done.

    `remarks` are the first rejections and notices about ids; the job keeps all of them.
    """

    job_id: int
    read: int
    added: int
    updated: int
    duplicate: int
    rejected: int
    remarks: tuple[RowOutcome, ...]


@dataclass(frozen=True)
class BatchRow(RowOutcome):
    """A row of a batch, with its search and answers as far as they got."""

    search: SearchResult | None
    questions: tuple[AskResult, ...]


def partly_read(job: Job) -> Failure:
    return failure("job_partly_read", id=job.id, rows=job.total, command=job.kind)


def status(backends: Backends, job_id: int) -> JobStatus:
    with backends.database.read() as connection:
        job = jobs.get(connection, job_id)
        counts = jobs.outcomes(connection, job_id)
        if job.state == "reading" and not jobs.is_being_read(connection, job_id):
            job = jobs.get(connection, job_id)  # its reader may have just finished
            if not job.sealed:
                job = replace(job, state="stopped", failure=partly_read(job))
    finished, failed = sum(counts.values()), counts.get(job.failed_outcome, 0)
    progress = (job.total, finished - failed, failed, job.total - finished)
    error = str(job.failure) if job.failure else None
    return JobStatus(
        job.id, job.kind, job.state, *progress, error, job.created_at, failure=job.failure
    )


def outcome_of(row: StagedRow) -> RowOutcome:
    outcome, message = row.outcome or "pending", str(row.failure) if row.failure else None
    place, own = (row.number, row.id, row.file, row.line), row.own_columns or {}
    return RowOutcome(*place, outcome, message, failure=row.failure, own_columns=own)


def _rows(
    backends: Backends, job_id: int, only: Literal["remarked"] | None = None
) -> Iterator[StagedRow]:
    first = 1
    while True:
        with backends.database.read() as connection:
            rows = jobs.rows_of(connection, job_id, first=first, only=only, limit=_ROWS_A_READ)
        if not rows:
            return
        yield from rows
        first = rows[-1].number + 1


def outcomes(backends: Backends, job_id: int, remarks_only: bool = False) -> Iterator[RowOutcome]:
    return map(outcome_of, _rows(backends, job_id, "remarked" if remarks_only else None))


def page_of_rows(
    backends: Backends, job_id: int, after: int, limit: int, outcome: str | None, remarks_only: bool
) -> list[JobRow]:
    only: Literal["remarked"] | None = "remarked" if remarks_only else None
    with backends.database.read() as connection:
        jobs.get(connection, job_id)
        rows = jobs.rows_of(
            connection, job_id, first=after + 1, only=only, outcome=outcome, limit=limit
        )
        stored = captions.of_keys(connection, (row.key for row in rows if row.key))
    return [
        JobRow(
            **vars(outcome_of(row)),
            search_id=row.search_id,
            judgment=stored.get(row.key or 0),
            deleted=row.key is not None and row.key not in stored,
        )
        for row in rows
    ]


def ingest_report(backends: Backends, job_id: int, remarks: int = 20) -> IngestReport:
    with backends.database.read() as connection:
        job = jobs.get(connection, job_id)
        counts = jobs.outcomes(connection, job_id)
        rows = jobs.rows_of(connection, job_id, only="remarked", limit=remarks)
    added, updated, duplicate, rejected = (
        counts.get(fate, 0) for fate in ("added", "updated", "duplicate", "rejected")
    )
    first = tuple(map(outcome_of, rows))
    return IngestReport(job.id, job.total, added, updated, duplicate, rejected, first)


def batch_rows(backends: Backends, job_id: int) -> Iterator[BatchRow]:
    with backends.database.read() as connection:
        job = jobs.get(connection, job_id)
    if job.kind in WRITING:
        raise InputError("job_has_no_searches", id=job_id)
    for row in _rows(backends, job_id):
        search, asked = None, []
        with backends.database.read() as connection:
            if row.search_id and searches.exists(connection, row.search_id):
                search = searches.get(connection, row.search_id, backends)
        if search:
            asked = answers_of(backends, search.search_id)
        yield BatchRow(**vars(outcome_of(row)), search=search, questions=tuple(asked))
