"""Every row of every file comes out as a record or as a rejection."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engine.errors import InputError
from engine.limits import DOCUMENT_CHARACTERS, QUERY_CHARACTERS
from engine.progress import Progress, silent
from indexer.readers import decoding, sources
from indexer.readers.context import Context
from indexer.readers.formats import detection
from indexer.readers.options import ReadOptions
from indexer.readers.tables.columns import Chooser, has_column
from indexer.readers.tables.rows import to_query, to_record
from indexer.readers.tables.table import Table
from indexer.records import Record, Rejection

_NO_OPTIONS = ReadOptions()
# JSON records need not all have the same keys.
_DESCRIBED_ROWS = 100


@dataclass(frozen=True)
class ChosenColumns:
    """The columns of one table that were chosen for each field, and those left over."""

    file: str
    columns: Mapping[str, tuple[str, ...]]
    unused: tuple[str, ...]


def read(
    paths: Sequence[Path], options: ReadOptions = _NO_OPTIONS, progress: Progress = silent
) -> Iterator[Record | Rejection]:
    """The judgments in files, folders and zips, streamed, and always in the same order.

    `progress` hears of each page of a scan.
    """
    return _read(paths, options, progress, queries=False)


def read_queries(
    path: Path, options: ReadOptions = _NO_OPTIONS, progress: Progress = silent
) -> Iterator[Record | Rejection]:
    """The rows of a query sheet, or the documents of a folder."""
    return _read([path], options, progress, queries=True)


def read_document(
    path: Path, options: ReadOptions = _NO_OPTIONS, progress: Progress = silent
) -> Record:
    """The one judgment, or statement of facts, in a file."""
    match list(islice(read([path], options, progress), 2)):
        case [Record() as record]:
            return record
        case [Rejection() as rejection]:
            raise InputError("file_rejected", file=rejection.file, reason=rejection.reason)
        case []:
            raise InputError("no_document", file=path)
    raise InputError("several_documents", file=path)


def read_text(path: Path, encoding: str | None = None) -> str:
    """A whole file as text, with no byte-order mark and with `\\n` for every line end."""
    options = ReadOptions(encoding=encoding)
    sources.require(path)
    try:
        text = decoding.decode(path.read_bytes(), options.encoding)
    except (OSError, UnicodeError) as error:
        raise InputError("file_rejected", file=path, reason=detection.fault_of(error)) from None
    for number, line in enumerate(text.split("\n"), 1):
        if decoding.is_damaged(line):
            raise InputError("bad_bytes_in_line", file=path, line=number, reason=decoding.BAD_BYTES)
    return text


def describe(paths: Sequence[Path], options: ReadOptions = _NO_OPTIONS) -> Iterator[ChosenColumns]:
    """How `read` would take each table. Only the first rows are read."""
    context = Context(Chooser(options.columns), options.encoding, silent, tables_only=True)
    for table in _tables(paths, context):
        chosen: dict[str, dict[str, None]] = {}
        header: dict[str, None] = {}
        for row in islice(table.rows, _DESCRIBED_ROWS):
            if row.columns and (row.number or row.fault):
                names = [decoding.readable(name) for name in row.columns.header]
                header |= dict.fromkeys(filter(None, names))
                for field, run in row.columns.chosen.items():
                    chosen.setdefault(field, {}).update({names[at]: None for at in run})
        if header:
            unused = [name for name in header if not any(name in run for run in chosen.values())]
            yield ChosenColumns(
                table.file, {f: tuple(run) for f, run in chosen.items()}, tuple(unused)
            )


def _tables(paths: Sequence[Path], context: Context) -> Iterator[Table]:
    return (
        table
        for path in sources.walk(paths)
        for table in detection.tables(sources.on_disk(path), context)
    )


def _read(
    paths: Sequence[Path], options: ReadOptions, progress: Progress, queries: bool
) -> Iterator[Record | Rejection]:
    _check_columns(paths, options)
    limit = QUERY_CHARACTERS if queries else DOCUMENT_CHARACTERS
    tables = _tables(paths, Context(Chooser(options.columns, queries), options.encoding, progress))
    convert = to_query if queries else to_record
    return (convert(table.file, row, limit) for table in tables for row in table.rows)


def _check_columns(paths: Sequence[Path], options: ReadOptions) -> None:
    """A named column need not fit every table of a folder, but one that fits none is a mistake."""
    missing = dict(options.columns)
    layouts = describe(paths, options)
    first: tuple[str, ...] = ()
    while missing and (layout := next(layouts, None)):
        header = (*(name for run in layout.columns.values() for name in run), *layout.unused)
        first = first or header
        missing = {f: column for f, column in missing.items() if not has_column(header, column)}
    if missing and first:
        field, column = next(iter(missing.items()))
        raise InputError(
            "column_not_found", field=field, column=column, columns=decoding.listed(first)
        )
