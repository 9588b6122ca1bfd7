"""Read stored judgments."""

import datetime
import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

import sqlalchemy as sql
from cachetools import LRUCache, cached
from more_itertools import chunked
from pydantic_core import from_json
from sqlalchemy import Connection

from engine.errors import InputError, NotFoundError, failure
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment, Metadata
from engine.law.parse import parse
from engine.law.reference.causes import families
from engine.serialising import load, storable
from engine.store.database import IN_LIST
from engine.store.packing import unpack
from engine.store.readings import raw_text, reader_version
from engine.store.tables import aliases, causes, changes, corpus, judgments, tombstones

log = logging.getLogger(__name__)

_AMBIGUOUS_SHOWN = 5
_CHARACTERS_CACHED = 3_000_000
_STORED = sql.select(
    *judgments.c["key", "id", "revision", "edits", "reader", "given", "text"],
    sql.cast(judgments.c.reading, sql.Text).label("reading"),
    sql.case((judgments.c.reader != sql.bindparam("reader"), judgments.c.raw)).label("raw"),
    changes.c.position,
).join_from(judgments, changes, judgments.c.key == changes.c.key)


@dataclass(frozen=True)
class Stored:
    """A judgment under its key, which never changes, and the id that users see.

    One that another parser or other schemas read is read again in memory, when it is first wanted.
    If that fails, the old reading stands in, and `outdated` says so.
    """

    key: int
    id: str
    edits: int
    position: int
    _row: Any = field(repr=False)
    _schemas: Schemas = field(repr=False)

    @cached_property
    def _reread(self) -> Judgment | None:
        if self._row.raw is None:
            return None
        try:
            return parse(raw_text(self._row.raw), load(Metadata, self._row.given), self._schemas)
        except Exception as error:  # one judgment that trips the parser must not fail a search
            log.warning("%s", failure("reading_outdated", id=self.id, kind=type(error).__name__))
            return None

    @cached_property
    def judgment(self) -> Judgment:
        return self._reread or _lately_read(self._row.text, self._row.reading)

    @property
    def families(self) -> tuple[str, ...]:
        return families(self.judgment.causes)

    @property
    def link(self) -> str | None:
        """Where its source says that it was published."""
        link: str | None = self._row.given.get("link")
        return link

    @property
    def text(self) -> str:
        return self._reread.text if self._reread else str(self._row.text)

    @property
    def revision(self) -> int:
        """Of `text`: the number that it has, or will have once the new reading is stored."""
        return int(self._row.revision + (self.text != self._row.text))

    @property
    def reader(self) -> str:
        return reader_version(self._schemas) if self._reread else str(self._row.reader)

    @property
    def outdated(self) -> bool:
        return self.reader != reader_version(self._schemas)


def judgment_of(row: Any) -> Judgment:
    """As it is stored, whichever parser read it."""
    return unpack(row.reading | {"text": row.text})


@cached(LRUCache(_CHARACTERS_CACHED, lambda judgment: len(judgment.text)), lock=threading.Lock())
def _lately_read(text: str, reading: str) -> Judgment:
    """The searches of a batch meet the same judgments again and again. `reading` is JSON."""
    return unpack(from_json(reading) | {"text": text})


def matching(
    connection: Connection, schemas: Schemas, wanted: sql.ColumnElement[bool]
) -> list[Stored]:
    found = connection.execute(_STORED.where(wanted), {"reader": reader_version(schemas)}).all()
    rows = sorted(found, key=attrgetter("key"))
    return [Stored(row.key, row.id, row.edits, row.position, row, schemas) for row in rows]


def fetch(connection: Connection, keys: Iterable[int], schemas: Schemas) -> dict[int, Stored]:
    """Those of `keys` that exist."""
    return {
        stored.key: stored
        for some in chunked(keys, IN_LIST)
        for stored in matching(connection, schemas, judgments.c.key.in_(some))
    }


def texts(connection: Connection, keys: Iterable[int]) -> dict[int, str]:
    """Of a few keys, as they are stored and indexed."""
    select = sql.select(*judgments.c["key", "text"]).where(judgments.c.key.in_(keys))
    return {row.key: row.text for row in connection.execute(select)}


def as_indexed(connection: Connection, keys: Iterable[int]) -> dict[int, Judgment]:
    """Of a few keys, whichever parser read them."""
    select = sql.select(*judgments.c["key", "text", "reading"]).where(judgments.c.key.in_(keys))
    return {row.key: judgment_of(row) for row in connection.execute(select)}


def still_present(connection: Connection, keys: Iterable[int]) -> set[int]:
    """Those of `keys` that exist. None of them can be deleted until the transaction ends."""
    select = sql.select(judgments.c.key).with_for_update(read=True, key_share=True)
    return {
        key
        for some in chunked(keys, IN_LIST)
        for key in connection.scalars(select.where(judgments.c.key.in_(some)))
    }


def keys_after(connection: Connection, key: int, limit: int) -> list[int]:
    select = sql.select(judgments.c.key).where(judgments.c.key > key)
    return list(connection.scalars(select.order_by(judgments.c.key).limit(limit)))


def find(connection: Connection, id: str, schemas: Schemas) -> Stored:
    """The one judgment that goes by `id`."""
    keys = connection.scalars(sql.select(aliases.c.key).where(aliases.c.id == id).distinct()).all()
    found = list(fetch(connection, sorted(keys)[:_AMBIGUOUS_SHOWN], schemas).values())
    if len(found) > 1:
        choices = [f"{s.id} ({s.judgment.title or s.judgment.text[:20]})" for s in found]
        raise InputError("judgment_id_ambiguous", count=len(keys), id=id, choices=choices)
    if not found:
        if connection.scalar(sql.select(tombstones.c.id).where(tombstones.c.id == id)):
            raise NotFoundError("judgment_deleted", id=id)
        raise NotFoundError("judgment_not_found", id=id)
    return found[0]


def with_case_key(connection: Connection, case_key: str) -> list[int]:
    select = sql.select(judgments.c.key).where(judgments.c.case_number == storable(case_key))
    return sorted(connection.scalars(select))


def aliases_of(connection: Connection, key: int) -> tuple[str, ...]:
    return tuple(sorted(set(connection.scalars(sql.select(aliases.c.id).filter_by(key=key)))))


def families_of(connection: Connection, keys: Iterable[int]) -> dict[int, tuple[str, ...]]:
    select = sql.select(judgments.c.key, judgments.c.reading["causes"])
    return {
        key: families(names)
        for some in chunked(keys, IN_LIST)
        for key, names in connection.execute(select.where(judgments.c.key.in_(some)))
    }


def count(connection: Connection) -> int:
    return int(connection.execute(sql.select(corpus.c.judgments)).scalar_one())


def date_range(
    connection: Connection, until: datetime.date
) -> tuple[datetime.date | None, datetime.date | None]:
    """The first and the last date of judgment, up to `until`."""
    first, last = (
        connection.scalar(sql.select(end(judgments.c.date)).where(judgments.c.date <= until))
        for end in (sql.func.min, sql.func.max)
    )
    return first, last


def cause_counts(connection: Connection) -> dict[str, int]:
    """How many judgments each cause family has, the largest first."""
    rows = connection.execute(sql.select(causes).where(causes.c.judgments > 0))
    return {row.name: row.judgments for row in sorted(rows, key=lambda r: (-r.judgments, r.name))}
