"""The nightly run: one job a date, with a row for each saved search."""

import datetime
from dataclasses import dataclass, field

from sqlalchemy import Connection

from engine.backends import Backends
from engine.errors import Failure
from engine.serialising import load
from engine.store import watches
from engine.store.watches import Move, StoredMove
from workers.jobs import Job, JobState, StagedRow, Ticket
from workers.store import jobs


@dataclass(frozen=True)
class WatchReport:
    """What a night did to one saved search. `reranked` is false if its last run still stands."""

    watch_id: int
    name: str | None
    search_id: int | None
    reranked: bool
    entered: tuple[Move, ...]
    left: tuple[Move, ...]
    moved: tuple[Move, ...]
    error: str | None
    failure: Failure | None = None


@dataclass(frozen=True)
class WatchNight(WatchReport):
    """An entry in the history of one saved search."""

    date: datetime.date = field(kw_only=True)


@dataclass(frozen=True)
class NightlyReport:
    job_id: int
    date: datetime.date
    state: JobState
    searches: tuple[WatchReport, ...]


def start(backends: Backends, date: datetime.date | None = None) -> tuple[int, list[Ticket]]:
    """The job of a date, by default today's, and its chunks still to do.

    However many schedulers call this, the job is made once. A night that was left unfinished is
    cancelled, since this one does all that it would have.
    """
    date = date or datetime.datetime.now(backends.settings.nightly.timezone).date()
    name = f"nightly {date}"
    with backends.database.lock("nightly"), backends.database.write() as connection:
        if job_id := jobs.named(connection, name):
            return job_id, jobs.reopen(connection, job_id)
        for earlier in jobs.unfinished(connection, kind="nightly"):
            jobs.cancel(connection, earlier)
        job = jobs.create(connection, "nightly", {"date": date.isoformat()}, name=name)
        tickets, owners = [], watches.owners_of(connection)
        for number, watch in enumerate(watches.every(connection), 1):
            row = StagedRow(number, watch.name, watch_id=watch.id, owner=owners.get(watch.id))
            tickets += jobs.stage_rows(connection, job, "refresh", [row])
        jobs.seal(connection, job.id)
    return job.id, tickets


def _watch_report(connection: Connection, row: StagedRow) -> WatchReport:
    result = row.result or {}
    moves = watches.named(connection, [load(StoredMove, move) for move in result.get("moves", ())])
    return WatchReport(
        watch_id=row.watch_id or 0,
        name=row.id,
        search_id=row.search_id,
        reranked="moves" in result,
        entered=tuple(move for move in moves if not move.before),
        left=tuple(move for move in moves if not move.after),
        moved=tuple(move for move in moves if move.before and move.after),
        error=str(row.failure) if row.failure else None,
        failure=row.failure,
    )


def report(backends: Backends, job_id: int) -> NightlyReport:
    with backends.database.read() as connection:
        job = jobs.get(connection, job_id)
        kept = [row for row in jobs.rows_of(connection, job_id) if row.watch_id]  # not erased
        searches = tuple(_watch_report(connection, row) for row in kept)
    return NightlyReport(job.id, _date_of(job), job.state, searches)


def _date_of(job: Job) -> datetime.date:
    return datetime.date.fromisoformat(job.options["date"])


def history(backends: Backends, watch_id: int) -> list[WatchNight]:
    """The nights that changed a saved search's hits, or failed it, the latest first."""
    with backends.database.read() as connection:
        watches.get(connection, watch_id)
        return [
            WatchNight(
                **vars(_watch_report(connection, row)), date=_date_of(jobs.get(connection, job_id))
            )
            for job_id, row in jobs.rows_of_watch(connection, watch_id)
            if row.failure or (row.result or {}).get("moves")
        ]
