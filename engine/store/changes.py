"""The change log, which the indexes follow, and the counts that move with it."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.law.judgment import Judgment
from engine.law.reference.causes import families
from engine.results.changes import Changes, Entry
from engine.store import tables
from engine.store.database import IN_LIST
from engine.store.packing import unpack

_RANDOM_BITS = 24  # of a mark; those above them are its position


class Log:
    """The changes of one transaction."""

    def __init__(self) -> None:
        self.keys: dict[int, None] = {}
        self.growth = 0
        self.causes: Counter[str] = Counter()
        self.readers: set[str] = set()

    def record(self, key: int, before: Sequence[str] | None, after: Sequence[str] | None) -> None:
        """A judgment's causes before and after; None where it is not stored."""
        self.keys[key] = None
        for causes, step in ((before, -1), (after, 1)):
            if causes is not None:
                self.growth += step
                self.causes.update(dict.fromkeys(families(tuple(causes)), step))

    def repeat(self, keys: Iterable[int]) -> None:
        """Have the indexes take these keys again, as they now are or are not."""
        self.keys.update(dict.fromkeys(keys))


@contextmanager
def changing(connection: Connection) -> Iterator[Log]:
    """Change judgments as their only writer until the transaction ends.

    Positions come from a locked row. With a sequence, 11 could commit before 10, and an index
    that had seen 11 would skip 10 for ever.
    """
    corpus, changes, causes = tables.corpus, tables.changes, tables.causes
    before = connection.execute(corpus.select().with_for_update()).one()
    start, log = before.position, Log()
    yield log
    if log.readers - {before.reader}:
        mixed = before.judgments or len(log.readers) > 1
        connection.execute(corpus.update().values(reader=None if mixed else min(log.readers)))
    if not log.keys:
        return
    end = start + len(log.keys)
    for keys in chunked(log.keys, IN_LIST):
        connection.execute(changes.delete().where(changes.c.key.in_(keys)))
    entries = [{"position": at, "key": key} for at, key in enumerate(log.keys, start + 1)]
    connection.execute(changes.insert(), entries)
    _mark(connection, end)
    connection.execute(
        corpus.update().values(position=end, judgments=corpus.c.judgments + log.growth)
    )
    grow = (
        causes.update()
        .where(causes.c.name == sql.bindparam("family"))
        .values(judgments=causes.c.judgments + sql.bindparam("growth"), position=end)
    )
    for name, growth in log.causes.items():
        if not connection.execute(grow, {"family": name, "growth": growth}).rowcount:
            connection.execute(causes.insert().values(name=name, judgments=growth, position=end))


def recount_causes(connection: Connection) -> None:
    """Count the judgments under today's families, which another parser named otherwise."""
    named = sql.select(tables.judgments.c.reading["causes"]).execution_options(yield_per=10_000)
    position = connection.execute(tables.corpus.select().with_for_update()).one().position
    lists = Counter(tuple(causes) for causes in connection.scalars(named))
    counts: Counter[str] = Counter()
    for causes, count in lists.items():
        counts.update(dict.fromkeys(families(causes), count))
    table = tables.causes
    before = {row.name: row.judgments for row in connection.execute(table.select())}
    for name in before.keys() | counts.keys():
        values = {"judgments": counts[name], "position": position}
        if name not in before:
            connection.execute(table.insert().values(name=name, **values))
        elif before[name] != counts[name]:
            connection.execute(table.update().filter_by(name=name).values(**values))


def _mark(connection: Connection, position: int) -> None:
    mark = position << _RANDOM_BITS | secrets.randbits(_RANDOM_BITS)
    connection.execute(tables.history.insert().values(mark=mark, position=position))


def begin_history(connection: Connection) -> None:
    """Disown every index that was made until now."""
    connection.execute(tables.history.delete())
    connection.execute(tables.history.insert().values(mark=0, position=0))
    if position := head(connection):
        _mark(connection, position)


def head(connection: Connection) -> int:
    return int(connection.execute(sql.select(tables.corpus.c.position)).scalar_one())


def in_history(connection: Connection, mark: int, cursor: int) -> bool:
    """Whether an index with this mark and cursor was made from this database's own past."""
    reached = connection.scalar(sql.select(tables.history.c.position).filter_by(mark=mark))
    return reached is not None and cursor <= reached


def changes_after(connection: Connection, cursor: int, limit: int) -> Changes | None:
    position = tables.changes.c.position
    rows = connection.execute(_logged().where(position > cursor).order_by(position).limit(limit))
    found = rows.all()
    return _changes(connection, found, found[-1].position) if found else None


def again(connection: Connection, keys: Sequence[int], cursor: int) -> Changes:
    """The latest changes of a few keys, for an index that is to stay at `cursor`."""
    rows = connection.execute(_logged().where(tables.changes.c.key.in_(keys)))
    found = _changes(connection, rows.all(), cursor)
    gone = set(keys) - {entry.key for entry in found.put}
    return replace(found, removed=dict.fromkeys(gone, cursor))


def _logged() -> sql.Select[Any]:
    changes, judgments = tables.changes, tables.judgments
    return sql.select(changes, judgments.c.text, judgments.c.reading).outerjoin_from(
        changes, judgments, changes.c.key == judgments.c.key
    )


def _without_clauses(row: Any) -> Judgment:
    """No index reads them, and they are most of the work of unpacking."""
    return unpack(row.reading | {"text": row.text, "clauses": None})


def _changes(connection: Connection, rows: Sequence[Any], position: int) -> Changes:
    """The mark is read after the rows, so that it is no older than any of them."""
    present = [(row, _without_clauses(row)) for row in rows if row.text is not None]
    put = [Entry(row.key, row.position, families(j.causes), j) for row, j in present]
    removed = {row.key: row.position for row in rows if row.text is None}
    mark = connection.execute(sql.select(sql.func.max(tables.history.c.mark))).scalar_one()
    return Changes(put, removed, position, mark)


def positions(connection: Connection) -> Iterator[tuple[int, int]]:
    """Every judgment's key and log position, in key order."""
    changes, judgments = tables.changes, tables.judgments
    rows = connection.execute(
        sql.select(changes.c.key, changes.c.position)
        .join_from(changes, judgments, changes.c.key == judgments.c.key)
        .order_by(changes.c.key)
        .execution_options(yield_per=10_000)
    )
    return ((row.key, row.position) for row in rows)


def places(connection: Connection, keys: Sequence[int]) -> set[tuple[int, int]]:
    """A few keys, each with the position of its last change."""
    rows = connection.execute(tables.changes.select().where(tables.changes.c.key.in_(keys)))
    return {(row.key, row.position) for row in rows}


def last_change(connection: Connection, names: Iterable[str]) -> int:
    """Where any of these cause families last changed; with none named, where any did."""
    causes, wanted = tables.causes, list(names)
    latest = sql.select(sql.func.max(causes.c.position))
    return connection.scalar(latest.where(causes.c.name.in_(wanted)) if wanted else latest) or 0
