"""Each judgment's digest, kept apart from its text so that many can be read at once."""

from collections.abc import Iterable
from typing import Any

import msgspec
import sqlalchemy as sql
from sqlalchemy import Connection

from engine.law.digest import Digest
from engine.store.tables import digests, judgments

_ROWS_A_READ = 500
_decode = msgspec.msgpack.Decoder(Digest).decode
_ADD = digests.insert()


def encoded(digest: Digest) -> bytes:
    return msgspec.msgpack.encode(digest)


def add(connection: Connection, key: int, reader: str, digest: bytes) -> None:
    connection.execute(_ADD, {"key": key, "reader": reader, "digest": digest})


def remove(connection: Connection, key: int) -> None:
    connection.execute(digests.delete().filter_by(key=key))


def fetch(connection: Connection, keys: Iterable[int], reader: str) -> dict[int, Digest]:
    """Those that `reader` made. Another's may have other fields."""
    select = sql.select(*digests.c["key", "digest"]).filter_by(reader=reader)
    rows = _among(connection, select, digests.c.key, keys)
    return {key: _decode(digest) for some in rows.partitions(_ROWS_A_READ) for key, digest in some}


def appeals_from(connection: Connection, numbers: Iterable[str]) -> list[int]:
    """The keys of the documents that review a case with one of these numbers."""
    select = sql.select(judgments.c.key)
    return list(_among(connection, select, judgments.c.appealed_from, numbers).scalars().all())


def ids_of(connection: Connection, keys: Iterable[int]) -> dict[int, str]:
    select = sql.select(*judgments.c["key", "id"])
    rows = _among(connection, select, judgments.c.key, keys)
    return {row.key: row.id for row in rows}


def _among(
    connection: Connection,
    select: sql.Select[*tuple[Any, ...]],
    column: sql.Column[Any],
    values: Iterable[int] | Iterable[str],
) -> sql.Result[*tuple[Any, ...]]:
    """The values go as one parameter, since binding each takes longer than finding it."""
    listed = sql.literal(msgspec.json.encode(list(values)).decode())
    if connection.dialect.name == "sqlite":
        each = sql.func.json_each(listed).table_valued("value")
        return connection.execute(select.join(each, column == each.c.value))
    each = sql.func.json_array_elements_text(sql.cast(listed, sql.JSON)).table_valued("value")
    return connection.execute(select.join(each, column == sql.cast(each.c.value, column.type)))
