"""Which workers are alive, what they serve, and on what device."""

from dataclasses import asdict, dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.store.database import clock
from engine.store.tables import chunks, workers

_SILENT_SECONDS = 30


@dataclass(frozen=True)
class Worker:
    """`device` is where the models run and `faiss` where vectors are searched, if they do."""

    name: str
    queues: tuple[str, ...]
    device: str | None
    faiss: str | None


def enrol(connection: Connection, worker: Worker) -> None:
    leave(connection, worker.name)
    connection.execute(workers.insert().values(**asdict(worker), seen_at=clock(connection)))


def check_in(connection: Connection, name: str) -> None:
    connection.execute(workers.update().filter_by(name=name).values(seen_at=clock(connection)))


def leave(connection: Connection, name: str) -> None:
    connection.execute(workers.delete().filter_by(name=name))


def alive(connection: Connection) -> list[Worker]:
    select = workers.select().where(workers.c.seen_at > clock(connection) - _SILENT_SECONDS)
    rows = connection.execute(select.order_by(workers.c.name))
    return [Worker(row.name, tuple(row.queues), row.device, row.faiss) for row in rows]


def served(connection: Connection) -> set[str]:
    return {queue for worker in alive(connection) for queue in worker.queues}


def unserved(connection: Connection, job_id: int) -> set[str]:
    """The queues on which a job has work and no worker."""
    needed = connection.scalars(sql.select(chunks.c.queue).filter_by(job_id=job_id).distinct())
    return set(needed) - served(connection)
