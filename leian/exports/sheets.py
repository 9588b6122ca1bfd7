"""Worksheets written a row at a time, in which text is only ever text."""

import datetime
import io
import math
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xlsxwriter
from rich.cells import cell_len

from engine.errors import InputError
from engine.serialising import storable


@dataclass(frozen=True)
class Link:
    """A web address, which a click opens."""

    url: str


Cell = str | int | float | datetime.date | Link | None
Style = Mapping[str, Any]

_BODY: Style = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#D0D5DD"}
_HEADER: Style = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F", "valign": "vcenter"}
PLAIN: Style = {}
SHADED: Style = {"bg_color": "#F2F5F9"}
ALERT: Style = {"bg_color": "#FDECEA", "font_color": "#9C1C10"}
YUAN = "#,##0.00"
_ALIGNMENTS = {"@": "left", "General": "left", YUAN: "right"}
_LONGEST_CELL = 32_767
_LONGEST_AS_TEXT = 255  # older Excel shows a longer cell of the Text format as ####
_LINE_POINTS = 14
_MOST_LINES = 14
_A4 = 9
_MOST_LINKS = 65_530  # Excel's, a sheet
_LINKED: Style = {"font_color": "#1F4E9E", "underline": 1, "text_wrap": False}


@dataclass(frozen=True)
class Column:
    """`width` is in Latin characters. An `optional` column is hidden if it stays empty."""

    title: str
    width: float
    number_format: str = "@"
    optional: bool = False


def _lines(cell: Cell, column: Column) -> int:
    """Not every spreadsheet program fits a row to its wrapped text, so the height is reckoned."""
    lines = cell.split("\n") if isinstance(cell, str) else [""]
    return sum(max(1, math.ceil(cell_len(line) / (column.width - 2))) for line in lines)


class Sheet:
    def __init__(self, book: Any, name: str, columns: Sequence[Column], frozen: int) -> None:
        self._book, self._columns = book, columns
        self._sheet = book.add_worksheet(name)
        self._formats: dict[str, Any] = {}
        self._filled: set[int] = set()
        self._rows = self._links = 0
        self.add([column.title for column in columns], {**_HEADER, "align": "center"})
        self._filled.clear()
        self._sheet.freeze_panes(1, frozen)
        self._sheet.set_landscape()
        self._sheet.set_paper(_A4)
        self._sheet.set_margins(0.4, 0.4, 0.5, 0.7)
        self._sheet.fit_to_pages(1, 0)
        self._sheet.repeat_rows(0)
        self._sheet.set_footer("&C&A  &P / &N")

    def add(self, cells: Sequence[Cell], style: Style = PLAIN) -> None:
        """A row, filled out with empty cells."""
        if self._rows == self._sheet.xls_rowmax:
            raise InputError("worksheet_full", limit=self._rows)
        lines = min(max(map(_lines, cells, self._columns)), _MOST_LINES)
        self._sheet.set_row(self._rows, lines * _LINE_POINTS + 6)
        for place, column in enumerate(self._columns):
            cell = cells[place] if place < len(cells) else None
            long = len(str(cell)) > _LONGEST_AS_TEXT
            figure = isinstance(cell, int | float) and column.number_format == "@"
            look = {**style, **_LINKED} if isinstance(cell, Link) else style
            self._write(
                place,
                cell,
                self._format(look, "General" if long or figure else column.number_format),
            )
        self._rows += 1

    @property
    def rows(self) -> int:
        return self._rows

    def _format(self, style: Style, number_format: str) -> Any:
        key = f"{style}{number_format}"
        if key not in self._formats:
            align = _ALIGNMENTS.get(number_format, "center")
            properties = {**_BODY, "num_format": number_format, "align": align, **style}
            self._formats[key] = self._book.add_format(properties)
        return self._formats[key]

    def _write(self, place: int, cell: Cell, format: Any) -> None:
        if cell is None or cell == "":
            self._sheet.write_blank(self._rows, place, None, format)
            return
        self._filled.add(place)
        if isinstance(cell, Link):
            cell, self._links = cell.url, self._links + 1
            if self._links <= _MOST_LINKS and cell.startswith(("http://", "https://")):
                with warnings.catch_warnings(action="ignore"):  # of an address too long to link
                    if not self._sheet.write_url(self._rows, place, cell, format):
                        return
        if not isinstance(cell, str):
            self._sheet.write(self._rows, place, cell, format)
            return
        text = storable(cell)[:_LONGEST_CELL]
        if text.startswith("<r>"):
            # XlsxWriter would take this for its own markup, and write it unescaped.
            self._sheet.write_rich_string(self._rows, place, "<", "r", text[2:], format)
        else:
            self._sheet.write_string(self._rows, place, text, format)

    def finish(self) -> None:
        for place, column in enumerate(self._columns):
            hidden = column.optional and place not in self._filled
            self._sheet.set_column(place, place, column.width, None, {"hidden": hidden})
        self._sheet.autofilter(0, 0, self._rows - 1, len(self._columns) - 1)


class Book:
    def __init__(self, book: Any) -> None:
        self.workbook = book
        self.sheets: list[Sheet] = []

    def sheet(self, name: str, columns: Sequence[Column], frozen: int = 1) -> Sheet:
        """The header and the first `frozen` columns stay in view."""
        self.sheets.append(Sheet(self.workbook, name, columns, frozen))
        return self.sheets[-1]


@contextmanager
def new_book(path: Path) -> Iterator[Book]:
    font = {"font_name": "宋体", "font_size": 10}
    options = {"constant_memory": True, "tmpdir": path.parent, "default_format_properties": font}
    # xlsxwriter leaves its zip open if a write fails, so it is given memory, where none does.
    zipped = io.BytesIO()
    workbook = xlsxwriter.Workbook(zipped, options)
    try:
        book = Book(workbook)
        yield book
        for sheet in book.sheets:
            sheet.finish()
        workbook.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        traceback.clear_frames(error.args[0].__traceback__)  # closes that zip while it still can
        raise error.args[0] from None
    finally:
        for worksheet in workbook.worksheets():
            with suppress(OSError):
                worksheet.row_data_fh.close()
    path.write_bytes(zipped.getbuffer())
