"""Send a cause's searches to the workers that hold it, and leave none where nobody listens.

A worker that holds causes has a queue for each, such as `rerank:盗窃罪`, in place of `rerank`.
"""

import zlib
from collections.abc import Collection, Sequence

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.law.reference.causes import families
from engine.store.database import clock
from engine.store.tables import chunks, searches, watches
from workers.jobs import Stage, StagedRow
from workers.store import roster

_SEARCHING = ("interactive", "rerank")


def subscriptions(queues: Sequence[str], held: Sequence[str]) -> tuple[str, ...]:
    """The queues of a worker that holds these cause families."""
    plain = [queue for queue in queues if not held or queue not in _SEARCHING]
    return (*plain, *(f"{q}:{family}" for q in queues if q not in plain for family in held))


def plain(queue: str) -> str:
    return queue.partition(":")[0]


def route(queue: str, family: str, served: Collection[str]) -> str:
    """To the family's holders; or to the workers that hold none; or to some other's holders."""
    if (own := f"{queue}:{family}") in served:
        return own
    others = sorted(name for name in served if plain(name) == queue)
    if queue in served or not others:
        return queue
    return others[zlib.crc32(family.encode()) % len(others)]


def routes(
    connection: Connection, queue: str, stage: Stage, rows: Sequence[StagedRow]
) -> list[str]:
    """The queue for each row."""
    served = roster.served(connection) if queue in _SEARCHING else set()
    if all(name == plain(name) for name in served):
        return [queue] * len(rows)
    return [route(queue, _family(connection, stage, row), served) for row in rows]


def _family(connection: Connection, stage: Stage, row: StagedRow) -> str:
    """The first that a search is given, or that a saved one searched; empty if it has none."""
    causes = None
    if stage == "search" and row.input:
        causes = row.input["causes"]
    elif stage == "refresh":
        last = sql.select(searches.c.causes).join_from(watches, searches)
        causes = connection.scalar(last.where(watches.c.id == row.watch_id))
    return families(causes)[0] if causes else ""


def rescue(connection: Connection) -> None:
    """Move the chunks that wait in a queue with no worker, and have the sweep send them again."""
    served = roster.served(connection)
    waiting = chunks.c.leased_until.is_(None) & chunks.c.queue.not_in(served)
    for old in connection.scalars(sql.select(chunks.c.queue).where(waiting).distinct()).all():
        queue, _, family = old.partition(":")
        if (new := route(queue, family, served)) != old:
            ids = sql.select(chunks.c.id).where(waiting, chunks.c.queue == old)
            moved = chunks.update().where(chunks.c.id.in_(ids.with_for_update(skip_locked=True)))
            connection.execute(moved.values(queue=new, leased_until=clock(connection)))
