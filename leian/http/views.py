"""What the routes show that the Python API has no call for."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sql

from engine.backends import Backends
from engine.law.parse import parse
from engine.results import Query, SearchResult
from engine.serialising import load
from engine.store import judgments, tables
from leian.http.uploads import file_name
from workers import jobs, nightly, reports
from workers.nightly import NightlyReport
from workers.reports import JobStatus, RowOutcome

_OPENING_CHARACTERS = 80


@dataclass(frozen=True)
class SearchSummary:
    """`opening` is the start of the query's facts; a search `like` a judgment has none."""

    search_id: int
    opening: str | None
    like: str | None
    causes: tuple[str, ...]
    created_at: datetime.datetime


@dataclass(frozen=True)
class Case:
    """The query's text as it was read, which the query's offsets in every hit count."""

    text: str


@dataclass(frozen=True)
class Job(JobStatus):
    """`outcomes` counts the finished rows by what became of them."""

    file: str | None
    questions: tuple[str, ...]
    outcomes: Mapping[str, int]


@dataclass(frozen=True)
class JobRow(RowOutcome):
    search_id: int | None


def latest_searches(backends: Backends, limit: int) -> list[SearchSummary]:
    """Those that people made one by one: a job's are listed with its rows."""
    searches, rows = tables.searches, tables.job_rows
    searching = sql.select(tables.jobs.c.id).where(tables.jobs.c.kind.in_(["batch", "nightly"]))
    of_jobs = sql.select(rows.c.search_id).where(
        rows.c.job_id.in_(searching),
        rows.c.search_id.is_not(None),
        # A job that only questions a search, or finds it unchanged, did not make it.
        rows.c.file.is_not(None) | rows.c.result["moves"].as_string().is_not(None),
    )
    own = searches.select().where(searches.c.id.not_in(of_jobs))
    with backends.database.read() as connection:
        found = connection.execute(own.order_by(searches.c.id.desc()).limit(limit)).all()
    summaries = []
    for row in found:
        query = load(Query, row.query)
        opening = query.text and query.text.strip()[:_OPENING_CHARACTERS]
        summaries.append(
            SearchSummary(row.id, opening, query.like, tuple(row.causes), row.created_at)
        )
    return summaries


def case_of(backends: Backends, search: SearchResult) -> Case:
    if search.query.like is None:
        return Case(parse(search.query.text or "", schemas=backends.schemas).text)
    with backends.database.read() as connection:
        return Case(judgments.find(connection, search.query.like).judgment.text)


def job(backends: Backends, job_id: int) -> Job:
    status = reports.status(backends, job_id)
    with backends.database.read() as connection:
        questions = jobs.get(connection, job_id).options.get("questions", ())
        outcomes = jobs.outcomes(connection, job_id)
        first = jobs.rows_of(connection, job_id, limit=1)
    file = next((_shown(row.file) for row in first), None)
    return Job(**vars(status), file=file, questions=tuple(questions), outcomes=outcomes)


def job_rows(
    backends: Backends, job_id: int, after: int, limit: int, remarks_only: bool
) -> list[JobRow]:
    columns = tables.job_rows.c
    wanted = columns.message.is_not(None) if remarks_only else sql.true()
    with backends.database.read() as connection:
        jobs.get(connection, job_id)
        rows = jobs.rows_of(connection, job_id, columns.number > after, wanted, limit=limit)
    return [
        JobRow(
            r.number, r.id, _shown(r.file), r.line, r.outcome or "pending", r.message, r.search_id
        )
        for r in rows
    ]


def _shown(file: str | None) -> str | None:
    """A job from the command line knows its files by their paths on the server."""
    return file and file_name(file)


def last_night(backends: Backends) -> NightlyReport | None:
    with backends.database.read() as connection:
        found = jobs.latest(connection, 1, "nightly")
    return nightly.report(backends, found[0].id) if found else None
