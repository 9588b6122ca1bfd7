"""What the parser read from a source, in the form that is stored, and reading it again."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.law.digest import digest_of
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment, Metadata
from engine.law.parse import parse
from engine.law.reference.case_numbers import case_key
from engine.law.text.identity import versioned_fingerprint
from engine.law.version import parser_version
from engine.serialising import dump, load
from engine.store import digests
from engine.store.packing import pack, unpack
from engine.store.tables import corpus, judgments


def reader_version(schemas: Schemas) -> str:
    return f"{parser_version()}/{schemas.version}"


def raw_text(compressed: bytes) -> str:
    return zlib.decompress(compressed).decode()


@dataclass(frozen=True)
class SourceReading:
    """A source's text and metadata, and what was read from them.

    It is packed where it is parsed, which may be another process, to spare the writer.
    """

    given: Metadata
    text: str
    causes: tuple[str, ...]
    fingerprint: str
    case_key: str | None
    reader: str
    columns: Mapping[str, Any]
    digest: bytes

    @classmethod
    def of(cls, raw: str, given: Metadata, schemas: Schemas) -> "SourceReading":
        judgment = parse(raw, given, schemas)
        content, reader = versioned_fingerprint(judgment.text), reader_version(schemas)
        number = judgment.case_number and case_key(judgment.case_number)
        packed = pack(judgment)
        columns = {
            "fingerprint": content,
            "reader": reader,
            "case_number": number,
            "appealed_from": judgment.appealed_from and case_key(judgment.appealed_from),
            "outcome": judgment.outcome,
            "date": judgment.date,
            "given": dump(given),
            "text": packed.pop("text"),
            "reading": packed,
            "raw": zlib.compress(raw.encode(), 3),
        }
        digest = digests.encoded(digest_of(judgment))
        return cls(given, judgment.text, judgment.causes, content, number, reader, columns, digest)

    @property
    def raw(self) -> str:
        return raw_text(self.columns["raw"])

    @property
    def judgment(self) -> Judgment:
        return unpack(self.columns["reading"] | {"text": self.text})


@dataclass(frozen=True)
class StoredSource:
    """What a stored judgment was read from, after `edits` corrections."""

    key: int
    edits: int
    raw: str
    given: Metadata


def _by_another(reader: str) -> sql.Select[Any]:
    return sql.select(judgments.c.key).where(judgments.c.reader != reader)


def any_by_another(connection: Connection, reader: str) -> bool:
    """This may scan every judgment; `settled_reader` does not."""
    return connection.scalar(_by_another(reader).limit(1)) is not None


def sources_to_reread(
    connection: Connection, keys: Iterable[int], reader: str
) -> list[StoredSource]:
    """Of a few `keys`, those that another parser or other schemas read."""
    select = _by_another(reader).add_columns(*judgments.c["edits", "raw", "given"])
    return [
        StoredSource(row.key, row.edits, raw_text(row.raw), load(Metadata, row.given))
        for row in connection.execute(select.where(judgments.c.key.in_(keys)))
    ]


def settled_reader(connection: Connection) -> str | None:
    """The version that read every judgment, or that a job was started to bring them to."""
    reader: str | None = connection.scalar(sql.select(corpus.c.reader))
    return reader


def settle(connection: Connection, reader: str) -> None:
    connection.execute(corpus.update().values(reader=reader))
