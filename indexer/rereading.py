"""Read stored judgments again with this parser: parse outside a transaction, store inside one."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from engine.backends import Backends
from engine.errors import Failure, LeianError, failure
from engine.law.elements.schema_files import Schemas
from engine.store import readings
from engine.store.changes import changing
from engine.store.intake import Intake
from engine.store.readings import SourceReading, StoredSource
from indexer.processes import parse_each

Reread = Sequence[tuple[StoredSource, SourceReading | Failure]]


def _read(source: StoredSource, schemas: Schemas) -> SourceReading | Failure:
    """The parser is a pure function, so a judgment that trips it is not tried twice."""
    try:
        return SourceReading.of(source.raw, source.given, schemas)
    except LeianError as error:
        return error.failure
    except Exception as error:
        return failure("row_fault", kind=type(error).__name__, reason=str(error))


def read_again(backends: Backends, keys: Sequence[int]) -> Reread:
    """Those of `keys` that another parser or other schemas read."""
    with backends.database.read() as connection:
        sources = readings.sources_to_reread(connection, keys, backends.stage_version("reader"))
    found = parse_each(backends, _read, sources)
    return list(zip(sources, found, strict=True))


def store(connection: Connection, reread: Reread, schemas: Schemas) -> Mapping[int, Failure]:
    """Returns, by key, why a judgment keeps its old reading."""
    with changing(connection) as log:
        intake = Intake(connection, log, schemas)
        for source, reading in reread:
            if isinstance(reading, SourceReading):
                intake.reread(source, reading)
    return {source.key: found for source, found in reread if isinstance(found, Failure)}
