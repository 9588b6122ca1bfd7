"""Store the plainly new judgments of a chunk together, before the change log's lock is taken.

Nobody sees them until the transaction commits, and every writer commits under that lock. So
looking again once it is held finds whatever another writer has stored or deleted meanwhile.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.law.text.identity import content_id
from engine.serialising import storable
from engine.store.changes import Log
from engine.store.intake import CONTENT, source_id
from engine.store.readings import SourceReading
from engine.store.tables import aliases, digests, judgments, tombstones


@dataclass(frozen=True)
class Ready:
    """`formerly` is its fingerprint under release 05f36e6, where that was another."""

    id: str | None
    source: str
    reading: SourceReading
    formerly: str | None = None

    @property
    def own_id(self) -> str:
        return content_id(self.reading.fingerprint)

    @property
    def names(self) -> set[str]:
        """The ids and fingerprints by which it could be the same as another."""
        names = self.id, self.own_id, self.reading.fingerprint, self.formerly
        return {storable(name) for name in names if name is not None}


def _known(connection: Connection, rows: Collection[Ready], but: Collection[int] = ()) -> set[str]:
    """Those of their names that a deleted judgment has, or a stored one with another key."""
    ids = [id for one in rows for id in (one.id, one.own_id) if id is not None]
    contents = [own for one in rows for own in (one.reading.fingerprint, one.formerly) if own]
    found = [
        sql.select(column, column.table.c.key).where(column.in_(names))
        for column, names in (
            (aliases.c.id, ids),
            (tombstones.c.id, ids),
            (judgments.c.fingerprint, contents),
            (tombstones.c.fingerprint, contents),
        )
    ]
    return {name for name, key in connection.execute(sql.union_all(*found)) if key not in but}


def insert(connection: Connection, rows: Mapping[int, Ready], job_id: int) -> dict[int, int]:
    """Of numbered rows, those that share no name with any before them. Returns their keys."""
    taken, new = _known(connection, rows.values()), {}
    for number, one in rows.items():
        if taken.isdisjoint(one.names):
            new[number] = one
        taken |= one.names
    if not new:
        return {}
    keys = _add(connection, list(new.values()), job_id)
    return dict(zip(new, keys, strict=True))


def _add(connection: Connection, new: Sequence[Ready], job_id: int) -> list[int]:
    added = connection.execute(
        judgments.insert().returning(*judgments.c["fingerprint", "key"]),
        [{**one.reading.columns, "id": one.id or one.own_id, "revision": 1} for one in new],
    )
    key_of = {row.fingerprint: row.key for row in added}
    keys = [key_of[one.reading.fingerprint] for one in new]
    names, counted = [], []
    for key, one in zip(keys, new, strict=True):
        alias = {"key": key, "fingerprint": one.reading.fingerprint}
        names.append(alias | {"id": one.own_id, "source": CONTENT, "job_id": None})
        if one.id is not None:
            names.append(alias | {"id": one.id, "source": source_id(one.source), "job_id": job_id})
        counted.append({"key": key, "reader": one.reading.reader, "digest": one.reading.digest})
    connection.execute(aliases.insert(), names)
    connection.execute(digests.insert(), counted)
    return keys


def confirm(
    connection: Connection, log: Log, rows: Mapping[int, Ready], keys: Mapping[int, int]
) -> dict[int, int]:
    """Inside `changing`: log those that are still new and return their keys. The rest go again."""
    taken = _known(connection, [rows[number] for number in keys], set(keys.values()))
    kept = {number: key for number, key in keys.items() if taken.isdisjoint(rows[number].names)}
    if late := set(keys.values()) - set(kept.values()):
        connection.execute(judgments.delete().where(judgments.c.key.in_(late)))
    for number, key in kept.items():
        log.record(key, None, rows[number].reading.causes)
        log.readers.add(rows[number].reading.reader)
    return kept
