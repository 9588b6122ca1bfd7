"""Spreadsheets: xlsx, xls and ods, every sheet."""

import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from engine.errors import InputError, failure
from indexer.readers import sources
from indexer.readers.limits import SHEET_ROWS, WORKBOOK_BYTES
from indexer.readers.tables.cells import as_text
from indexer.readers.tables.columns import Chooser
from indexer.readers.tables.table import HEADER_ROWS, Row, Table, grid_rows, is_empty

_NOTE_CHARACTERS = 200
_DAMAGED = failure("workbook_damaged")

_Grid = Iterator[Sequence[object]]
_Sheets = Mapping[str, Callable[[], _Grid]]


def tables(
    file: str, stream: IO[bytes], chooser: Chooser, archive: zipfile.ZipFile | None = None
) -> Iterator[Table]:
    """A sheet of notes is passed over, unless the workbook has nothing else."""
    sheets = _sheets(stream, archive)
    notes: list[Table] = []
    found = False
    for name, load in sheets.items():
        label = f"{file}/{name}" if len(sheets) > 1 else file
        try:
            grid = load()
            top = list(islice(grid, HEADER_ROWS))
            rows = grid_rows(chain(top, grid), chooser)
            first = next(rows, None)
        except InputError as error:
            found = True
            yield Table(label, iter([Row(None, fault=error.failure)]))
            continue
        if first and _is_notes(first, top):
            notes.append(Table(label, iter([first])))
        elif first:
            found = True
            yield Table(label, chain([first], rows))
    if not found and not notes:
        raise InputError("workbook_empty")
    if not found:
        yield from notes


def _sheets(stream: IO[bytes], archive: zipfile.ZipFile | None) -> _Sheets:
    with sources.opening(_DAMAGED):
        if archive:
            # Slow to import, and most runs meet no workbook.
            from indexer.readers.formats.sheet_survey import survey

            sources.check_package(archive, WORKBOOK_BYTES)
            if (found := survey(archive)).is_wasteful:
                return _streamed_sheets(stream, found.merges)
        stream.seek(0)
        try:
            book = CalamineWorkbook.from_filelike(stream)
        except PasswordError:
            raise InputError("file_encrypted") from None
    is_ods = bool(archive and "content.xml" in archive.namelist())
    return {name: partial(_loaded, book, name, merged=not is_ods) for name in book.sheet_names}


def _loaded(book: CalamineWorkbook, name: str, *, merged: bool) -> _Grid:
    """calamine cannot tell which cells of an ods are `merged`."""
    with sources.opening(failure("sheet_damaged")):
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=merged)
        except CalamineError as error:
            if "limit" in str(error):
                raise InputError("sheet_too_large") from None
            raise
    if sheet.start is None:
        return iter(())
    merges = (
        (top, bottom, column - sheet.start[1])
        for (top, column), (bottom, _) in (merged and sheet.merged_cell_ranges) or ()
    )
    return _filled(sheet.iter_rows(), merges)


def _streamed_sheets(stream: IO[bytes], merges: Mapping[str, list[str]]) -> _Sheets:
    """openpyxl is ten times slower than calamine, but holds one row and one copy of each string."""
    import openpyxl

    stream.seek(0)
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    return {
        sheet.title: partial(_streamed, sheet, merges.get(sheet._worksheet_path, []))
        for sheet in book.worksheets
    }


def _streamed(sheet: Any, merges: list[str]) -> _Grid:
    from openpyxl.utils.cell import range_boundaries

    # Or every row would be padded to the width of the widest.
    sheet.reset_dimensions()
    with sources.opening(failure("sheet_damaged")):
        ranges = [range_boundaries(merge) for merge in merges]
        rows = sheet.iter_rows(values_only=True)
        places = ((top - 1, bottom - 1, left - 1) for left, top, _, bottom in ranges)
        yield from _filled(islice(rows, SHEET_ROWS), places)
        if next(rows, None) is not None:
            raise InputError("sheet_too_large")


def _is_notes(first: Row, top: list[Sequence[object]]) -> bool:
    """It names no known column, and has no cell long enough to tell a case."""
    if first.columns is None or first.columns.chosen:
        return False
    return all(len(as_text(cell)) < _NOTE_CHARACTERS for cell in chain.from_iterable(top))


def _filled(rows: Iterable[Sequence[object]], merges: Iterable[tuple[int, int, int]]) -> _Grid:
    """A cell merged from a top row to a bottom one, such as a shared cause, fills each row."""
    ends: dict[int, list[tuple[int, int]]] = {}
    for top, bottom, column in merges:
        ends.setdefault(top, []).append((column, bottom))
    merged: dict[int, tuple[object, int]] = {}
    for at, row in enumerate(rows):
        cells = list(row)
        if cells and not is_empty(cells):
            for column, (value, bottom) in merged.items():
                if at <= bottom:
                    cells += [None] * (column + 1 - len(cells))
                    cells[column] = value
        for column, bottom in ends.get(at, ()):
            if 0 <= column < len(cells):
                merged[column] = cells[column], bottom
        yield cells
