"""Vectors on disk: one SQLite file, for its atomic appends and its readers that never wait.

Rows lie in order of family and then of arrival, so a partition, or what is new in one, is read in
one sweep. The file shrinks as rows are removed. It also lists the blocks of each large family.
"""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np
from more_itertools import sliced

from engine.errors import SetupError, UnavailableError
from engine.index.vector.partitions import Halves, Keys, Vectors
from engine.results.changes import Changes

_TABLES = """
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
CREATE TABLE state (cursor INTEGER NOT NULL);
INSERT INTO state VALUES (0);
CREATE TABLE families (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
    added INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE vectors (
    family INTEGER, serial INTEGER, key INTEGER NOT NULL, position INTEGER NOT NULL,
    vector BLOB NOT NULL, PRIMARY KEY (family, serial)
) WITHOUT ROWID;
CREATE INDEX by_key ON vectors (key, position);
CREATE TRIGGER on_add AFTER INSERT ON vectors
    BEGIN UPDATE families SET added = added + 1 WHERE id = new.family; END;
CREATE TRIGGER on_remove AFTER DELETE ON vectors
    BEGIN UPDATE families SET removed = removed + 1 WHERE id = old.family; END;
"""
_BLOCK_TABLES = (
    "ALTER TABLE state ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE blocks (
        family INTEGER, start INTEGER, stop INTEGER NOT NULL, name TEXT NOT NULL,
        rows INTEGER NOT NULL, stale INTEGER NOT NULL, PRIMARY KEY (family, start)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER on_stale AFTER DELETE ON vectors BEGIN
        UPDATE blocks SET stale = stale + 1
        WHERE family = old.family AND start <= old.serial AND old.serial < stop;
    END""",
    "PRAGMA user_version = 1",
)
_HALF = np.dtype("<f2")
_ROWS_A_READ = 16_384
_ROWS_A_LOOK_UP = 4_096


@dataclass(frozen=True)
class Listed:
    """The block for a family's serials from `start` up to `stop`.

    Of its `rows`, those that were since removed or replaced are `stale`.
    """

    family: int
    start: int
    stop: int
    name: str
    rows: int
    stale: int = 0


@dataclass(frozen=True)
class Tally:
    """How many rows a family has ever gained and lost: what a loaded partition is checked by."""

    family: int
    added: int
    removed: int
    blocks: tuple[Listed, ...] = ()

    @property
    def compressed(self) -> int:
        """The first serial that is in no block."""
        return self.blocks[-1].stop if self.blocks else 0

    @property
    def loose(self) -> int:
        """How many rows are in no block."""
        return self.added - self.removed - sum(block.rows - block.stale for block in self.blocks)


class Rows(NamedTuple):
    serials: Keys
    keys: Keys
    vectors: Halves


def _checksum(key: int, vector: bytes) -> int:
    return zlib.crc32(vector, key & 0xFFFFFFFF)


def _checksum_holds(row: tuple[Any, ...]) -> bool:
    """A row that an earlier release wrote has none."""
    _, _, key, _, vector, *checksum = row
    if not isinstance(key, int) or not isinstance(vector, bytes):
        return False
    return checksum in ([], [None], [_checksum(key, vector)])


def _extend(connection: sqlite3.Connection) -> None:
    """Add what `_TABLES`, and so a file of an earlier release, lacks."""
    if len(connection.execute("SELECT * FROM state").description) == 1:
        connection.execute("ALTER TABLE state ADD COLUMN mark INTEGER NOT NULL DEFAULT 0")
        connection.execute("ALTER TABLE vectors ADD COLUMN checksum INTEGER")
    if not _lists_blocks(connection):
        for statement in _BLOCK_TABLES:
            connection.execute(statement)


def _begin_writing(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("BEGIN IMMEDIATE")
    _extend(connection)


def _lists_blocks(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA user_version").fetchone()[0])


def _checked(rows: list[tuple[Any, ...]]) -> Rows:
    if not all(map(_checksum_holds, rows)):
        raise sqlite3.DatabaseError("wrong checksum")
    _, serials, keys, _, blobs, *_ = zip(*rows, strict=True)
    vectors = np.frombuffer(b"".join(blobs), _HALF).reshape(len(rows), -1)
    return Rows(np.array(serials, np.int64), np.array(keys, np.int64), vectors)


class Snapshot:
    """The file as of one moment."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def tallies(self, names: Sequence[str] = ()) -> dict[str, Tally]:
        """Of these families, or of all."""
        among = f"WHERE name IN ({','.join('?' * len(names))})" if names else ""
        blocks = defaultdict[int, list[Listed]](list)
        if _lists_blocks(self._connection):
            query = f"SELECT * FROM blocks WHERE family IN (SELECT id FROM families {among})"
            for row in self._connection.execute(f"{query} ORDER BY family, start", names):
                blocks[row[0]].append(Listed(*row))
        query = f"SELECT name, id, added, removed FROM families {among}"
        rows = self._connection.execute(query, names).fetchall()
        if not all(isinstance(name, str) and added for name, _, added, _ in rows):
            raise sqlite3.DatabaseError("blank family")  # SQLite reads zeroed bytes as NULLs
        return {name: Tally(id, added, gone, tuple(blocks[id])) for name, id, added, gone in rows}

    def families_from(self, rows: int) -> list[str]:
        """Those that have ever had so many rows."""
        found = self._connection.execute("SELECT name FROM families WHERE added >= ?", (rows,))
        return [name for (name,) in found]

    def block_names(self) -> list[str]:
        if not _lists_blocks(self._connection):
            return []
        return [name for (name,) in self._connection.execute("SELECT name FROM blocks")]

    def erasing(self) -> bool:
        """Whether a block may still hold what is left of a deleted judgment."""
        query = "SELECT erasing FROM state"
        return _lists_blocks(self._connection) and self._connection.execute(query).fetchone() == (
            1,
        )

    def rows(self, family: int, since: int, most: int = -1) -> Iterator[Rows]:
        """A family's rows from the serial `since`, in order."""
        found = self._connection.execute(
            "SELECT * FROM vectors WHERE family = ? AND serial >= ? ORDER BY serial LIMIT ?",
            (family, since, most),
        )
        while rows := found.fetchmany(_ROWS_A_READ):
            yield _checked(rows)

    def latest(self, family: int, most: int) -> Rows:
        query = "SELECT * FROM vectors WHERE family = ? ORDER BY serial DESC LIMIT ?"
        return _checked(self._connection.execute(query, (family, most)).fetchall())

    def rows_at(self, family: int, serials: Keys) -> Iterator[Rows]:
        """Those of them that are still there."""
        for some in sliced(serials.tolist(), _ROWS_A_LOOK_UP):
            query = f"SELECT * FROM vectors WHERE family = ? AND serial IN ({'?,' * len(some)}-1)"
            if rows := self._connection.execute(query, (family, *some)).fetchall():
                yield _checked(rows)

    def serials_of(self, block: Listed) -> Keys:
        """Those of its rows that are not stale."""
        found = self._connection.execute(
            "SELECT serial FROM vectors WHERE family = ? AND serial >= ? AND serial < ?",
            (block.family, block.start, block.stop),
        )
        return np.fromiter((serial for (serial,) in found), np.int64)


class VectorFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "vectors.sqlite"
        self._damaged_file = folder / "damaged"  # left by the reader that met the damage

    def create(self) -> None:
        with self._connect("rwc") as connection:
            connection.executescript(_TABLES)

    def cursor(self) -> int:
        with self._connect() as connection:
            return int(connection.execute("SELECT cursor FROM state").fetchone()[0])

    def mark(self) -> int:
        with self._connect() as connection:
            _, *mark = connection.execute("SELECT * FROM state").fetchone()
        return int(mark[0]) if mark else 0

    def intact(self, thorough: bool) -> bool:
        """Rows are also checked as they are loaded, so only a `thorough` look reads them here."""
        if thorough:
            with self._connect() as connection:
                (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
                rows = connection.execute("SELECT * FROM vectors")
                if verdict != "ok" or not all(map(_checksum_holds, rows)):
                    raise sqlite3.DatabaseError(verdict)
        return not self._damaged_file.exists()

    def contents(self) -> list[tuple[int, int]]:
        with self._connect() as connection:
            query = "SELECT DISTINCT key, position FROM vectors ORDER BY key"
            return connection.execute(query).fetchall()

    def write(self, changes: Changes, vectors: Vectors) -> None:
        """Save the changes, with a vector for each entry, and their position: all or nothing."""
        keys = [*changes.removed, *(entry.key for entry in changes.put)]
        halves = [vector.tobytes() for vector in vectors.astype(_HALF)]
        rows = [
            (entry.key, entry.position, vector, _checksum(entry.key, vector), family)
            for entry, vector in zip(changes.put, halves, strict=True)
            for family in dict.fromkeys(entry.families or ("",))
        ]
        with self._connect() as connection:
            _begin_writing(connection)
            doomed = "DELETE FROM vectors WHERE key IN (SELECT value FROM json_each(?))"
            connection.execute(doomed, (json.dumps(keys),))
            connection.executemany(
                "INSERT OR IGNORE INTO families (name) VALUES (?)", {row[-1:] for row in rows}
            )
            # Without OR FAIL, the trigger has SQLite copy three pages for every row, to undo it.
            values = "SELECT id, added, ?, ?, ?, ? FROM families WHERE name = ?"
            connection.executemany(f"INSERT OR FAIL INTO vectors {values}", rows)
            state = (changes.position, changes.mark)
            connection.execute("UPDATE state SET cursor = ?, mark = max(mark, ?)", state)
            if changes.removed:
                connection.execute(
                    "UPDATE state SET erasing = 1 WHERE EXISTS (SELECT * FROM blocks)"
                )
            connection.commit()
            if changes.removed:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def relist(self, old: Listed | None, new: Listed | None) -> None:
        with self._connect() as connection:
            _begin_writing(connection)
            if old:
                query = "DELETE FROM blocks WHERE family = ? AND start = ?"
                connection.execute(query, (old.family, old.start))
            if new:
                connection.execute("INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?)", astuple(new))
            connection.commit()

    def erased(self) -> None:
        with self._connect() as connection:
            connection.execute("UPDATE state SET erasing = 0")

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        with self._connect() as connection:
            # Few pages are read twice, and each new page of cache is a fault.
            connection.execute("PRAGMA cache_size = 16")
            connection.execute("BEGIN")
            yield Snapshot(connection)

    @contextmanager
    def _connect(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        """A connection is not kept, so threads and forked processes share none."""
        address, folder = f"{self._path.as_uri()}?mode={mode}", self._path.parents[1]
        try:
            with closing(sqlite3.connect(address, 30, isolation_level=None, uri=True)) as opened:
                yield opened
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")):
                raise UnavailableError(
                    "vector_index_unavailable", folder=folder, reason=error
                ) from error
            self.condemn(error)

    def condemn(self, error: Exception) -> NoReturn:
        """Have the index built again."""
        with suppress(OSError):
            self._damaged_file.touch()
        folder = self._path.parents[1]
        raise SetupError("vector_index_damaged", folder=folder, reason=error) from error
