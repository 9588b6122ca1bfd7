"""A draft whose citations are to be checked: every word of it, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from engine.errors import InputError
from engine.limits import QUERY_CHARACTERS
from engine.progress import Progress, silent
from indexer.readers import decoding, sources
from indexer.readers.context import Context
from indexer.readers.formats import detection
from indexer.readers.options import ReadOptions
from indexer.readers.tables.cells import as_text
from indexer.readers.tables.columns import Chooser, Columns
from indexer.readers.tables.table import Row


class _AnyColumns(Chooser):
    """No column of a draft need have a known name, and its first row is read like the rest."""

    def _choose(self, header: tuple[str, ...]) -> Columns:
        return replace(super()._choose(header), texts=((0,),))

    def find_header(self, rows: Iterable[Sequence[str]]) -> tuple[int, Columns] | None:
        top = list(rows)
        width = max(map(len, top), default=0)
        return super().find_header([[*row, *[""] * (width - len(row))] for row in top[:1]])


def read_draft(path: Path, options: ReadOptions, progress: Progress = silent) -> str:
    """A sheet is a line a row, and a folder or a zip is its files in turn. No part is left out."""
    context = Context(_AnyColumns({}, queries=True), options.encoding, progress, draft=True)
    lines, length = [], 0
    for file in sources.walk([path]):
        for table in detection.tables(sources.on_disk(file), context):
            for number, row in enumerate(table.rows):
                lines.append(_line(table.file, row, is_first=number == 0))
                if (length := length + len(lines[-1])) > QUERY_CHARACTERS:
                    raise InputError("draft_too_long", limit=QUERY_CHARACTERS)
    return "\n".join(lines)


def _line(file: str, row: Row, is_first: bool) -> str:
    if row.fault and row.fault.code not in ("header_only", "too_many_cells"):
        raise InputError("file_rejected", file=file, reason=row.fault)
    is_table = row.number is not None or row.fault is not None
    if is_table:
        header = [row.columns.header] if row.columns and is_first else []
        rows = ([" ".join(as_text(cell).split()) for cell in one] for one in (*header, row.cells))
        text = "\n".join("\t".join(cells) for cells in rows)
    else:
        text = "\n".join(map(as_text, row.cells))
    if decoding.is_damaged(text):
        raise InputError("file_rejected", file=file, reason=decoding.BAD_BYTES)
    return text
