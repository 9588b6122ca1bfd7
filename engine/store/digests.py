"""Each judgment's digest, kept apart from its text so that many can be read at once."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.law.digest import Digest
from engine.store.database import IN_LIST
from engine.store.tables import digests, judgments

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
    return {
        key: _decode(digest)
        for some in chunked(keys, IN_LIST)
        for key, digest in connection.execute(select.where(digests.c.key.in_(some))).all()
    }


def appeals_from(connection: Connection, numbers: Iterable[str]) -> list[int]:
    """The keys of the documents that review a case with one of these numbers."""
    select = sql.select(judgments.c.key)
    return [
        key
        for some in chunked(numbers, IN_LIST)
        for key in connection.scalars(select.where(judgments.c.appealed_from.in_(some)))
    ]


def ids_of(connection: Connection, keys: Iterable[int]) -> dict[int, str]:
    select = sql.select(*judgments.c["key", "id"])
    return {
        key: id
        for some in chunked(keys, IN_LIST)
        for key, id in connection.execute(select.where(judgments.c.key.in_(some)))
    }
