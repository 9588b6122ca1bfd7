"""Copy a whole database into another of either kind, as of one moment."""

from contextlib import closing
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.errors import InputError
from engine.progress import Progress
from engine.settings import Settings
from engine.store import changes, tables
from engine.store.database import FILE, Database

_ROWS_A_BATCH = 500
# The corpus keeps its own id, so that a copy shares no index or queue with its original.
_COPIED = [t for t in tables.metadata.sorted_tables if t not in (tables.corpus, tables.workers)]
_COUNTED = [table for table in _COPIED if table.kwargs.get("sqlite_autoincrement")]
_CONTENT = (tables.judgments, tables.tombstones, tables.articles, tables.searches, tables.jobs)


def open_folder(folder: Path) -> Database:
    """The SQLite file in a scratch folder, made or migrated as any other would be."""
    return Database(Settings(data_dir=folder))


def is_empty(connection: Connection) -> bool:
    return not any(connection.scalar(sql.select(sql.exists(table.select()))) for table in _CONTENT)


def to_folder(source: Database, folder: Path, progress: Progress) -> None:
    """Write a new SQLite file. Others go on reading and writing meanwhile."""
    if source.file:
        source.vacuum_into(folder / FILE)
        return
    with closing(open_folder(folder)) as target:
        replace_contents(target, source, progress)


def replace_contents(
    target: Database, source: Database, progress: Progress, overwrite: bool = False
) -> None:
    """In one transaction, so that a failure or a kill leaves `target` as it was."""
    with source.snapshot() as reading, target.write() as writing:
        writing.execute(tables.corpus.select().with_for_update())
        if not overwrite and not is_empty(writing):
            raise InputError("restore_would_overwrite", database=target.name)
        for table in reversed(_COPIED):
            writing.execute(table.delete())
        corpus = reading.execute(tables.corpus.select()).one()._asdict()
        del corpus["id"]
        writing.execute(tables.corpus.update().values(corpus))
        for table in _COPIED:
            rows = reading.execute(table.select().execution_options(yield_per=_ROWS_A_BATCH))
            for count, batch in enumerate(rows.mappings().partitions()):
                writing.execute(table.insert(), [dict(row) for row in batch])
                if table is tables.judgments:
                    progress("copying", count * _ROWS_A_BATCH + len(batch), corpus["judgments"])
        for table in _COUNTED:
            _count_from(writing, table, max(_last_id(reading, table), _last_id(writing, table)))
        changes.begin_history(writing)


def _sequence(table: sql.Table) -> sql.ColumnElement[str]:
    from sqlalchemy.dialects.postgresql import REGCLASS  # slow to import

    (column,) = table.primary_key
    return sql.cast(sql.func.pg_get_serial_sequence(table.name, column.name), REGCLASS)


def _last_id(connection: Connection, table: sql.Table) -> int:
    """The highest id ever given, which a deleted row may have had. None is given twice."""
    if connection.dialect.name == "sqlite":
        select = sql.text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        return connection.scalar(select, {"name": table.name}) or 0
    last = sql.func.pg_sequence_last_value(_sequence(table))
    return connection.scalar(sql.select(last)) or 0


def _count_from(connection: Connection, table: sql.Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        values = {"name": table.name, "last": last}
        connection.execute(sql.text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(sql.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(sql.select(sql.func.setval(_sequence(table), last)))
