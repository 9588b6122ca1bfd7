"""What the routes show that the Python API has no call for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.backends import Backends
from engine.law.parse import parse
from engine.results.searches import SearchResult
from engine.store import judgments
from workers import nightly, reports
from workers.nightly import NightlyReport
from workers.reports import JobRow, JobStatus
from workers.store import jobs

# A job from the command line knows its files by their paths on the server. This is the name alone,
# with the way to it inside a zip, or its sheet in a workbook of several.
_NAME = re.compile(
    r"(?<![^/\\])[^/\\]*(?:\.(?:zip|xl[st][xmb]?|ods|ett?|csv)/.*)?\Z", re.IGNORECASE | re.DOTALL
)


@dataclass(frozen=True)
class QueryText:
    """The query's text as it was read, which the query's offsets in every hit count."""

    text: str


@dataclass(frozen=True)
class JobView(JobStatus):
    """`file` is its input, if that is one file. `outcomes` counts the finished rows by fate."""

    file: str | None
    first_file: str | None
    questions: tuple[str, ...]
    outcomes: Mapping[str, int]


def case_of(backends: Backends, search: SearchResult) -> QueryText:
    if search.query.like is None:
        return QueryText(parse(search.query.text or "", schemas=backends.schemas).text)
    with backends.database.read() as connection:
        return QueryText(judgments.find(connection, search.query.like, backends.schemas).text)


def job(backends: Backends, job_id: int) -> JobView:
    status = reports.status(backends, job_id)
    with backends.database.read() as connection:
        questions = jobs.get(connection, job_id).options.get("questions", ())
        outcomes = jobs.outcomes(connection, job_id)
        ends = [
            row
            for n in (1, status.total)
            for row in jobs.rows_of(connection, job_id, first=n, last=n)
        ]
    files = list(dict.fromkeys(name.partition("/")[0] for r in ends if (name := _shown(r.file))))
    return JobView(
        **vars(status),
        file=files[0] if len(files) == 1 else None,
        first_file=files[0] if files else None,
        questions=tuple(questions),
        outcomes=outcomes,
    )


def without_path(row: JobRow) -> JobRow:
    return replace(row, file=_shown(row.file))


def _shown(file: str | None) -> str | None:
    found = _NAME.search(file or "")
    return found[0] if file and found else None


def last_night(backends: Backends) -> NightlyReport | None:
    with backends.database.read() as connection:
        found = jobs.latest(connection, 1, "nightly")
    return nightly.report(backends, found[0].id) if found else None
