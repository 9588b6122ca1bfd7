"""From a reader's records to stored judgments: parse outside a transaction, store inside one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from os.path import normpath
from pathlib import Path

from sqlalchemy import Connection

from engine.backends import Backends
from engine.errors import Failure, failure
from engine.law.elements.schema_files import Schemas
from engine.law.parsing.legal_text import is_legal
from engine.law.text.cleaning import withheld_reason
from engine.law.text.identity import former_fingerprint
from engine.serialising import storable
from engine.store import newcomers
from engine.store.changes import changing
from engine.store.intake import Fate, Intake
from engine.store.newcomers import Ready
from engine.store.readings import SourceReading
from indexer.processes import parse_each
from indexer.records import Record, Rejection

_ID_CHARACTERS = 200


@dataclass(frozen=True)
class IngestOptions:
    """`causes` are for rows that give none. `source` names all the files as one source of ids.

    `base` is the folder that the files' paths are relative to.
    """

    causes: tuple[str, ...] = ()
    source: str | None = None
    restore: bool = False
    base: str = "."


def prepare(record: Record, options: IngestOptions, schemas: Schemas) -> Ready | Rejection:
    def rejected(reason: Failure) -> Rejection:
        return Rejection(record.file, record.row, record.id, reason)

    if len(record.id or "") > _ID_CHARACTERS:
        return rejected(failure("row_id_too_long", limit=_ID_CHARACTERS))
    given = replace(record.metadata, causes=record.metadata.causes or options.causes)
    reading = SourceReading.of(storable(record.text), given, schemas)
    if not any(map(str.isalnum, reading.text)):
        return rejected(failure("row_only_markup"))
    if reason := withheld_reason(reading.text):
        return rejected(failure("row_withheld", reason=reason))
    # A table's row that is given a cause or a number is said to be a case.
    vouched = record.row is not None and bool(given.causes or given.case_number)
    if not is_legal(reading.judgment, vouched=vouched):
        return rejected(failure("not_a_legal_document"))
    source = options.source or _file_as_source(options.base, record.file)
    formerly = record.formerly or former_fingerprint(reading.raw)
    return Ready(record.id, source, reading, None if formerly == reading.fingerprint else formerly)


def prepare_all(
    backends: Backends, records: Sequence[Record], options: IngestOptions
) -> list[Ready | Rejection]:
    return parse_each(backends, partial(_prepare_with, options), records)


def _prepare_with(options: IngestOptions, record: Record, schemas: Schemas) -> Ready | Rejection:
    return prepare(record, options, schemas)


def _file_as_source(base: str, file: str) -> str:
    return storable(normpath(Path(base, file)))


def store(
    connection: Connection,
    prepared: Sequence[Ready | Rejection],
    options: IngestOptions,
    schemas: Schemas,
    job_id: int,
) -> list[tuple[Fate, Failure | None, int | None]]:
    """Each one's fate, the reason for a rejection or a notice about its id, and its key."""
    ready = {number: one for number, one in enumerate(prepared) if isinstance(one, Ready)}
    new = newcomers.insert(connection, ready, job_id)
    with changing(connection) as log:
        new = newcomers.confirm(connection, log, ready, new)
        intake, named = Intake(connection, log, schemas), bool(options.source)

        def fate(number: int, one: Ready | Rejection) -> tuple[Fate, Failure | None, int | None]:
            if isinstance(one, Rejection):
                return "rejected", one.reason, None
            if number in new:
                return "added", None, new[number]
            reading = intake.identified(one.reading, one.formerly)
            return intake.put(reading, one.id, one.source, job_id, options.restore, named)

        return [fate(number, one) for number, one in enumerate(prepared)]
