"""Jobs and their rows. A job's work is cut into chunks, which `leases` hands out."""

import json
import zlib
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.errors import LeianError, failure
from engine.store import owners
from engine.store.database import clock, row_with_id
from engine.store.tables import aliases, chunks, job_rows, jobs, judgments
from workers.jobs import INTERACTIVE, Job, JobKind, JobState, Stage, StagedRow, Ticket
from workers.store import routing

# A job that puts a question to a search that was made before it.
ONLY_ASKS = (jobs.c.kind == "batch") & jobs.c.signature.is_(None)

_SECONDS_TO_BEGIN_READING = 20


def create(
    connection: Connection,
    kind: JobKind,
    options: Mapping[str, Any],
    signature: str | None = None,
    name: str | None = None,
) -> Job:
    values = {"kind": kind, "options": options, "signature": signature, "name": name}
    reading_until = clock(connection) + _SECONDS_TO_BEGIN_READING
    insert = jobs.insert().values(owner=owners.maker(), reading_until=reading_until)
    return get(connection, connection.execute(insert.returning(jobs.c.id), values).scalar_one())


def get(connection: Connection, id: int) -> Job:
    row = row_with_id(connection, jobs, id, failure("job_not_found", id=id))
    state: JobState
    if row.sealed and row.finished == row.total:
        state = "done"
    elif row.cancelled or row.stopped:
        state = "cancelled" if row.cancelled else "stopped"
    else:
        state = "waiting" if row.failure else "running" if row.sealed else "reading"
    fields = {name: getattr(row, name) for name in Job.__annotations__ if name != "state"}
    return Job(state=state, **fields)


def unfinished(connection: Connection, **columns: str) -> list[int]:
    """The jobs with these column values that are neither done nor cancelled, oldest first."""
    open_ended = ~jobs.c.cancelled & (~jobs.c.sealed | (jobs.c.finished < jobs.c.total))
    select = sql.select(jobs.c.id).filter_by(**columns).where(open_ended, owners.visible(jobs))
    return list(connection.scalars(select.order_by(jobs.c.id)))


def named(connection: Connection, name: str) -> int | None:
    id: int | None = connection.scalar(sql.select(jobs.c.id).filter_by(name=name))
    return id


def latest(
    connection: Connection,
    limit: int,
    kinds: JobKind | Collection[JobKind] = (),
    before: int | None = None,
) -> list[Job]:
    """The job of a question to many hits counts as no batch here."""
    wanted: sql.ColumnElement[bool]
    if kinds:
        wanted = jobs.c.kind.in_([kinds] if isinstance(kinds, str) else kinds) & ~ONLY_ASKS
    else:
        wanted = jobs.c.kind.not_in(INTERACTIVE)
    select = sql.select(jobs.c.id).where(wanted, owners.visible(jobs))
    if before is not None:
        select = select.where(jobs.c.id < before)
    select = select.order_by(jobs.c.id.desc()).limit(limit)
    return [get(connection, id) for id in connection.scalars(select).all()]


def add_chunks(
    connection: Connection, job: Job, stage: Stage, rows: Sequence[StagedRow]
) -> list[Ticket]:
    """One for each run of these consecutive rows that goes to the same queue."""
    queues, tickets = routing.routes(connection, job.queue_of(stage), stage, rows), []
    insert = chunks.insert().values(job_id=job.id, stage=stage, sent_at=clock(connection))
    for queue, run in groupby(zip(queues, rows, strict=True), itemgetter(0)):
        numbers = [row.number for _, row in run]
        chunk = insert.values(queue=queue, first=numbers[0], last=numbers[-1])
        id = connection.execute(chunk.returning(chunks.c.id)).scalar_one()
        tickets.append(Ticket(id, queue, stage))
    return tickets


def stage_rows(
    connection: Connection, job: Job, stage: Stage, rows: Sequence[StagedRow]
) -> list[Ticket]:
    """Add the next rows and their chunks, unless another process reading the same input has."""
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
    return add_chunks(connection, job, stage, rows) if finished < len(rows) else []


def stage_every_judgment(connection: Connection, job: Job, stage: Stage, rows_a_chunk: int) -> None:
    """Give a new job a row for each judgment, in the order of their keys."""
    # Every judgment has an alias, and their index is far smaller than the table of judgments.
    keys = sql.select(aliases.c.key).distinct().subquery()
    number = sql.func.row_number().over(order_by=keys.c.key)
    numbered = sql.select(sql.literal(job.id), number, keys.c.key)
    insert = job_rows.insert().from_select(["job_id", "number", "key"], numbered)
    total = connection.execute(insert.execution_options(preserve_rowcount=True)).rowcount
    connection.execute(jobs.update().filter_by(id=job.id).values(total=total))
    if bounds := [
        {"first": numbers[0], "last": numbers[-1]}
        for numbers in chunked(range(1, total + 1), rows_a_chunk)
    ]:
        shared = {"job_id": job.id, "stage": stage, "queue": job.queue_of(stage)}
        connection.execute(chunks.insert().values(**shared, sent_at=clock(connection)), bounds)


def record(connection: Connection, job_id: int, rows: Sequence[StagedRow]) -> None:
    """Save what became of rows. Their input is no longer needed."""
    update = job_rows.update().filter_by(job_id=job_id, number=sql.bindparam("at"))
    columns = ("outcome", "failure", "search_id", "result", "key")
    if values := [
        {name: getattr(row, name) for name in columns} | {"at": row.number, "input": None}
        for row in rows
    ]:
        connection.execute(update, values)
    finished = jobs.c.finished + sum(row.outcome is not None for row in rows)
    waited_for = sql.case((jobs.c.stopped, jobs.c.failure))
    connection.execute(
        jobs.update().filter_by(id=job_id).values(finished=finished, failure=waited_for)
    )


def rows_of(
    connection: Connection,
    job_id: int,
    *,
    first: int = 1,
    last: int | None = None,
    only: Literal["pending", "remarked"] | None = None,
    outcome: str | None = None,
    limit: int | None = None,
) -> list[StagedRow]:
    """In order. A `remarked` row has a reason or a notice."""
    read_again = (judgments.c.key == job_rows.c.key) & job_rows.c.file.is_(None)
    shown = sql.select(judgments.c.id).where(read_again).scalar_subquery()
    select = job_rows.select().filter_by(job_id=job_id).where(job_rows.c.number >= first)
    select = select.add_columns(shown.label("judgment_id")).where(owners.visible(job_rows))
    if last is not None:
        select = select.where(job_rows.c.number <= last)
    if only == "pending" or outcome == "pending":
        select = select.where(job_rows.c.outcome.is_(None))
    elif outcome:
        select = select.where(job_rows.c.outcome == outcome)
    if only == "remarked":
        select = select.where(job_rows.c.failure.is_not(None))
    rows = connection.execute(select.order_by(job_rows.c.number).limit(limit)).mappings()
    return [_staged({**row, "id": row["id"] or row["judgment_id"]}) for row in rows]


def _staged(row: Mapping[Any, Any]) -> StagedRow:
    fields = {name: row[name] for name in StagedRow.__annotations__}
    fields["input"] = row["input"] and json.loads(zlib.decompress(row["input"]))
    return StagedRow(**fields)


def rows_of_watch(connection: Connection, watch_id: int) -> list[tuple[int, StagedRow]]:
    """Its row in each nightly run, under that job's id, the latest first."""
    nights = sql.select(jobs.c.id).filter_by(kind="nightly")
    select = job_rows.select().filter_by(watch_id=watch_id).where(job_rows.c.job_id.in_(nights))
    rows = connection.execute(select.order_by(job_rows.c.job_id.desc())).mappings()
    return [(row["job_id"], _staged(row)) for row in rows]


def outcomes(connection: Connection, job_id: int) -> dict[str, int]:
    select = sql.select(job_rows.c.outcome, sql.func.count()).filter_by(job_id=job_id)
    counts = connection.execute(select.group_by(job_rows.c.outcome))
    return {outcome: count for outcome, count in counts if outcome}


def read_for(connection: Connection, job_id: int, seconds: float) -> None:
    """Say that a process is reading the job's input, and will say so again within `seconds`."""
    until = clock(connection) + seconds
    connection.execute(jobs.update().filter_by(id=job_id).values(reading_until=until))


def is_being_read(connection: Connection, job_id: int) -> bool:
    select = sql.select(jobs.c.id).filter_by(id=job_id)
    return bool(connection.scalar(select.where(jobs.c.reading_until > clock(connection))))


def seal(connection: Connection, job_id: int) -> None:
    connection.execute(jobs.update().filter_by(id=job_id).values(sealed=True))


def cancel(connection: Connection, job_id: int) -> None:
    """Chunks that are running still finish. The rest stay, so that the job can be resumed."""
    connection.execute(jobs.update().filter_by(id=job_id).values(cancelled=True))


def hold_up(connection: Connection, job_id: int, error: LeianError, stop: bool) -> None:
    values = {"failure": error.failure, "error_kind": type(error).__name__, "stopped": stop}
    connection.execute(jobs.update().filter_by(id=job_id, stopped=False).values(values))


def reopen(connection: Connection, job_id: int) -> list[Ticket]:
    """Let a stopped or cancelled job go on; returns its chunks."""
    values = {"cancelled": False, "stopped": False, "failure": None}
    connection.execute(jobs.update().filter_by(id=job_id).values(values))
    select = sql.select(*chunks.c["id", "queue", "stage"]).filter_by(job_id=job_id)
    return [Ticket(*row) for row in connection.execute(select.order_by(chunks.c.first))]


def pin(connection: Connection, job_id: int, model: str, version: str) -> str:
    """The version of `model` that the job began with: this one, if it is the first."""
    first = sql.func.coalesce(jobs.c[model], version)
    update = jobs.update().filter_by(id=job_id).values({model: first})
    return str(connection.execute(update.returning(jobs.c[model])).scalar() or version)


def drop(connection: Connection, job_id: int) -> None:
    connection.execute(chunks.delete().filter_by(job_id=job_id))
    connection.execute(jobs.delete().filter_by(id=job_id))
