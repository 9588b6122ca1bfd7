"""The cases near a stored search, which are kept so that its figures come quickly and stay put."""

from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.serialising import dump, load
from engine.store.tables import pools, searches


@dataclass(frozen=True)
class CasePool:
    """Keys with their closeness, the closest first. `state` is all that they depend on.

    `compared` are the nearest decided cases. `sought` were looked for by their result, and so
    cannot be counted.
    """

    compared: tuple[tuple[int, float], ...]
    sought: tuple[tuple[int, float], ...] = ()
    state: str = ""


def get(connection: Connection, search_id: int) -> CasePool | None:
    found = connection.scalar(sql.select(pools.c.pool).filter_by(search_id=search_id))
    return None if found is None else load(CasePool, found)


def save(connection: Connection, search_id: int, pool: CasePool) -> None:
    """Nothing is saved for a search that was erased meanwhile."""
    if connection.scalar(sql.select(searches.c.id).filter_by(id=search_id).with_for_update()):
        connection.execute(pools.delete().filter_by(search_id=search_id))
        connection.execute(pools.insert(), {"search_id": search_id, "pool": dump(pool)})
