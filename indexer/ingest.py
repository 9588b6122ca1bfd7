"""From a reader's records to stored judgments: parse outside a transaction, store inside one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os.path import normpath
from pathlib import Path

from sqlalchemy import Connection

from engine.law.cleaning import withheld_reason
from engine.law.elements import Schemas
from engine.serialising import storable
from engine.store.changes import changing
from engine.store.intake import Fate, Intake, Parsed
from indexer.records import Record, Rejection

_ID_CHARACTERS = 200
# Fewer rows than this are parsed before other processes could have started.
_ROWS_WORTH_SHARING = 100
_MOST_PROCESSES = 8


@dataclass(frozen=True)
class IngestOptions:
    """`causes` are for rows that give none. `source` names all the files as one source of ids.

    `base` is the folder that the files' paths are relative to.
    """

    causes: tuple[str, ...] = ()
    source: str | None = None
    restore: bool = False
    base: str = "."


@dataclass(frozen=True)
class Ready:
    id: str | None
    source: str
    parsed: Parsed


def prepare(record: Record, options: IngestOptions, schemas: Schemas) -> Ready | Rejection:
    def rejected(reason: str) -> Rejection:
        return Rejection(record.file, record.row, record.id, reason)

    if len(record.id or "") > _ID_CHARACTERS:
        return rejected(
            f"its id is over {_ID_CHARACTERS} characters: choose one with --column id=…"
        )
    given = replace(record.metadata, causes=record.metadata.causes or options.causes)
    parsed = Parsed.of(storable(record.text), given, schemas)
    if not any(map(str.isalnum, parsed.judgment.text)):
        return rejected("it has no text but markup or page furniture")
    if reason := withheld_reason(parsed.judgment.text):
        return rejected(f"the court withheld the judgment (不公开理由：{reason})")
    return Ready(record.id, options.source or _file_as_source(options.base, record.file), parsed)


def prepare_all(
    records: Sequence[Record], options: IngestOptions, schemas: Schemas, *, every_core: bool
) -> list[Ready | Rejection]:
    if not every_core or len(records) < _ROWS_WORTH_SHARING:
        return [prepare(record, options, schemas) for record in records]
    from joblib import Parallel, cpu_count, delayed

    processes = min(cpu_count(), _MOST_PROCESSES)
    pool = Parallel(processes, batch_size=len(records) // (4 * processes) + 1)
    return list(pool(delayed(prepare)(record, options, schemas) for record in records))


def _file_as_source(base: str, file: str) -> str:
    return storable(normpath(Path(base, file)))


def store(
    connection: Connection,
    prepared: Sequence[Ready | Rejection],
    options: IngestOptions,
    schemas: Schemas,
    job_id: int,
) -> list[tuple[Fate, str | None]]:
    """Each one's fate, with the reason for a rejection or a notice about its id."""
    with changing(connection) as log:
        intake = Intake(connection, log, schemas)
        return [
            ("rejected", one.reason)
            if isinstance(one, Rejection)
            else intake.put(one.parsed, one.id, one.source, job_id, options.restore)
            for one in prepared
        ]
