"""Jobs and their rows, in SQL. A job's work is cut into chunks, which `leases` hands out."""

import datetime
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.errors import LeianError
from engine.store.database import clock, row_with_id
from engine.store.tables import chunks, job_rows, jobs

JobKind = Literal["ingest", "batch", "nightly", "search", "ask"]
JobState = Literal["reading", "running", "waiting", "stopped", "cancelled", "done"]
Stage = Literal["ingest", "search", "refresh", "answer", "ask"]

# Someone is waiting for these: they have their own queue, and are dropped once read.
INTERACTIVE: tuple[JobKind, ...] = ("search", "ask")
QUEUES = ("interactive", "ingest", "rerank", "answer")

_QUEUE_OF = {"ingest": "ingest", "search": "rerank", "refresh": "rerank", "answer": "answer"}


@dataclass(frozen=True)
class Job:
    """`reading` has rows still to stage; `waiting`, for a server; `stopped`, for a person."""

    id: int
    kind: JobKind
    state: JobState
    options: Mapping[str, Any]
    total: int
    finished: int
    sealed: bool
    error: str | None
    error_kind: str | None
    calqa: str | None
    created_at: datetime.datetime

    @property
    def failure(self) -> str:
        """The outcome of a row that could not be done."""
        return "rejected" if self.kind == "ingest" else "failed"


@dataclass(frozen=True)
class Row:
    """A row of a job's input, numbered from 1. It has an `outcome` once it is finished."""

    number: int
    id: str | None = None
    file: str | None = None
    line: int | None = None
    input: Any = None
    outcome: str | None = None
    message: str | None = None
    search_id: int | None = None
    result: Any = None


@dataclass(frozen=True)
class Ticket:
    """All that a message says: which chunk to claim."""

    chunk_id: int
    queue: str


def create(
    connection: Connection,
    kind: JobKind,
    options: Mapping[str, Any],
    signature: str | None = None,
    name: str | None = None,
) -> Job:
    values = {"kind": kind, "options": options, "signature": signature, "name": name}
    return get(
        connection, connection.execute(jobs.insert().returning(jobs.c.id), values).scalar_one()
    )


def get(connection: Connection, id: int) -> Job:
    row = row_with_id(connection, jobs, id, "job")
    state: JobState
    if row.sealed and row.finished == row.total:
        state = "done"
    elif row.cancelled or row.stopped:
        state = "cancelled" if row.cancelled else "stopped"
    else:
        state = "waiting" if row.error else "running" if row.sealed else "reading"
    fields = {name: getattr(row, name) for name in Job.__annotations__ if name != "state"}
    return Job(state=state, **fields)


def unfinished(connection: Connection, **columns: str) -> list[int]:
    """The jobs with these column values that are neither done nor cancelled, oldest first."""
    open_ended = ~jobs.c.cancelled & (~jobs.c.sealed | (jobs.c.finished < jobs.c.total))
    select = sql.select(jobs.c.id).filter_by(**columns).where(open_ended)
    return list(connection.scalars(select.order_by(jobs.c.id)))


def named(connection: Connection, name: str) -> int | None:
    id: int | None = connection.scalar(sql.select(jobs.c.id).filter_by(name=name))
    return id


def latest(connection: Connection, limit: int, kind: JobKind | None = None) -> list[Job]:
    wanted = jobs.c.kind == kind if kind else jobs.c.kind.not_in(INTERACTIVE)
    select = sql.select(jobs.c.id).where(wanted).order_by(jobs.c.id.desc()).limit(limit)
    return [get(connection, id) for id in connection.scalars(select).all()]


def add_chunk(connection: Connection, job: Job, stage: Stage, first: int, last: int) -> Ticket:
    queue = "interactive" if job.kind in INTERACTIVE else _QUEUE_OF[stage]
    insert = chunks.insert().values(
        job_id=job.id, stage=stage, queue=queue, first=first, last=last, sent_at=clock(connection)
    )
    return Ticket(connection.execute(insert.returning(chunks.c.id)).scalar_one(), queue)


def stage_rows(connection: Connection, job: Job, stage: Stage, rows: Sequence[Row]) -> list[Ticket]:
    """Add the next rows as one chunk, unless another process reading the same input has."""
    first, last = rows[0].number, rows[-1].number
    finished = sum(row.outcome is not None for row in rows)
    grow = jobs.update().values(total=last, finished=jobs.c.finished + finished)
    if not connection.execute(grow.filter_by(id=job.id, total=first - 1)).rowcount:
        return []
    packed = [
        vars(row) | {"job_id": job.id, "input": zlib.compress(json.dumps(row.input).encode(), 1)}
        for row in rows
    ]
    connection.execute(job_rows.insert(), packed)
    return [add_chunk(connection, job, stage, first, last)] if finished < len(rows) else []


def record(connection: Connection, job_id: int, rows: Sequence[Row]) -> None:
    """Save what became of rows. Their input is no longer needed."""
    update = job_rows.update().filter_by(job_id=job_id, number=sql.bindparam("at"))
    columns = ("outcome", "message", "search_id", "result")
    if values := [
        {name: getattr(row, name) for name in columns} | {"at": row.number, "input": None}
        for row in rows
    ]:
        connection.execute(update, values)
    finished = jobs.c.finished + sum(row.outcome is not None for row in rows)
    waited_for = sql.case((jobs.c.stopped, jobs.c.error))
    connection.execute(
        jobs.update().filter_by(id=job_id).values(finished=finished, error=waited_for)
    )


def rows_of(
    connection: Connection,
    job_id: int,
    *conditions: sql.ColumnElement[bool],
    limit: int | None = None,
) -> list[Row]:
    select = job_rows.select().filter_by(job_id=job_id).where(*conditions)
    found = []
    for row in connection.execute(select.order_by(job_rows.c.number).limit(limit)).mappings():
        fields = {name: row[name] for name in Row.__annotations__}
        fields["input"] = row["input"] and json.loads(zlib.decompress(row["input"]))
        found.append(Row(**fields))
    return found


def outcomes(connection: Connection, job_id: int) -> dict[str, int]:
    select = sql.select(job_rows.c.outcome, sql.func.count()).filter_by(job_id=job_id)
    counts = connection.execute(select.group_by(job_rows.c.outcome))
    return {outcome: count for outcome, count in counts if outcome}


def seal(connection: Connection, job_id: int) -> None:
    connection.execute(jobs.update().filter_by(id=job_id).values(sealed=True))


def cancel(connection: Connection, job_id: int) -> None:
    """Chunks that are running still finish. The rest stay, so that the job can be resumed."""
    connection.execute(jobs.update().filter_by(id=job_id).values(cancelled=True))


def hold_up(connection: Connection, job_id: int, error: LeianError, stop: bool) -> None:
    values = {"error": str(error), "error_kind": type(error).__name__, "stopped": stop}
    connection.execute(jobs.update().filter_by(id=job_id, stopped=False).values(values))


def reopen(connection: Connection, job_id: int) -> list[Ticket]:
    """Let a stopped or cancelled job go on; returns its chunks."""
    values = {"cancelled": False, "stopped": False, "error": None}
    connection.execute(jobs.update().filter_by(id=job_id).values(values))
    select = sql.select(chunks.c.id, chunks.c.queue).filter_by(job_id=job_id)
    return [Ticket(*row) for row in connection.execute(select.order_by(chunks.c.first))]


def pin(connection: Connection, job_id: int, model: str, version: str) -> str:
    """The version of `model` that the job began with: this one, if it is the first."""
    first = sql.func.coalesce(jobs.c[model], version)
    update = jobs.update().filter_by(id=job_id).values({model: first})
    return str(connection.execute(update.returning(jobs.c[model])).scalar() or version)


def drop(connection: Connection, job_id: int) -> None:
    connection.execute(chunks.delete().filter_by(job_id=job_id))
    connection.execute(jobs.delete().filter_by(id=job_id))
