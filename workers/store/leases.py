"""Who may work on a chunk: a lease by the database's clock, with a fencing token."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.store.database import clock
from engine.store.tables import chunks, jobs
from workers.jobs import Stage, Ticket

_RESENT_A_SWEEP = 200
_LIVE = chunks.c.job_id.in_(sql.select(jobs.c.id).where(~jobs.c.cancelled, ~jobs.c.stopped))


@dataclass(frozen=True)
class Lease:
    """`attempt` counts from 1, and includes those whose worker died."""

    chunk_id: int
    token: int
    attempt: int
    job_id: int
    stage: Stage
    first: int
    last: int

    @property
    def held(self) -> sql.ColumnElement[bool]:
        return (chunks.c.id == self.chunk_id) & (chunks.c.token == self.token)


def _free(connection: Connection) -> sql.ColumnElement[bool]:
    return _LIVE & (chunks.c.leased_until.is_(None) | (chunks.c.leased_until <= clock(connection)))


def claim(connection: Connection, chunk_id: int, seconds: float) -> Lease | None:
    """None if the chunk is done or taken. The attempt is counted first, in case it kills us."""
    row = connection.execute(
        chunks.update()
        .where(chunks.c.id == chunk_id, _free(connection))
        .values(
            token=chunks.c.token + 1,
            attempts=chunks.c.attempts + 1,
            leased_until=clock(connection) + seconds,
        )
        .returning(*chunks.c["id", "token", "attempts", "job_id", "stage", "first", "last"])
    ).first()
    return Lease(*row) if row else None


def next_free(connection: Connection, job_id: int) -> int | None:
    select = sql.select(chunks.c.id).where(chunks.c.job_id == job_id, _free(connection))
    id: int | None = connection.scalar(select.order_by(chunks.c.first).limit(1))
    return id


def stage_of(connection: Connection, chunk_id: int) -> Stage | None:
    stage: Stage | None = connection.scalar(sql.select(chunks.c.stage).filter_by(id=chunk_id))
    return stage


def finish(connection: Connection, lease: Lease) -> bool:
    """Remove the chunk if the lease is still ours. Only then may its results be written."""
    return bool(connection.execute(chunks.delete().where(lease.held)).rowcount)


def release(connection: Connection, lease: Lease, *, refund: bool) -> None:
    """Let the lease lapse now, so that the next sweep hands the chunk out again."""
    connection.execute(
        chunks.update()
        .where(lease.held)
        .values(
            token=chunks.c.token + 1,
            attempts=chunks.c.attempts - int(refund),
            leased_until=clock(connection),
        )
    )


def renew(connection: Connection, lease: Lease, seconds: float) -> None:
    until = clock(connection) + seconds
    connection.execute(chunks.update().where(lease.held).values(leased_until=until))


def sweep(connection: Connection, idle_queues: Collection[str], patience: float) -> list[Ticket]:
    """Chunks to send again: those whose lease lapsed, and those that the broker seems to have lost.

    A chunk that nobody has claimed is only lost if its queue is empty; else it is just waiting.
    """
    now = clock(connection)
    lapsed = chunks.c.leased_until <= now
    lost = (
        chunks.c.leased_until.is_(None)
        & chunks.c.queue.in_(idle_queues)
        & (chunks.c.sent_at < now - patience)
    )
    due = (
        sql.select(chunks.c.id)
        .where(_LIVE, lapsed | lost)
        .order_by(chunks.c.id)
        .limit(_RESENT_A_SWEEP)
        .with_for_update(skip_locked=True)
    )
    update = chunks.update().where(chunks.c.id.in_(due)).values(leased_until=None, sent_at=now)
    return [
        Ticket(*row)
        for row in sorted(connection.execute(update.returning(*chunks.c["id", "queue", "stage"])))
    ]
