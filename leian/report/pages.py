"""A Word document set as Chinese courts set their papers: A4, 黑体 headings, 仿宋 text."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import docx
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from engine.law.text.cleaning import clean_line

_TEXT_WIDTH = 15.6
_SHORT_ROW = 120
_ROWS_TOGETHER = 6  # a table does not break before this many rows
# A style's Chinese font, its size, line pitch and the space before and after it, in points.
_STYLES = {
    "Normal": ("仿宋", 12, 20, 0, 0),
    "Body Text": ("仿宋", 12, 20, 3, 3),
    "Title": ("宋体", 22, 32, 0, 14),
    "Heading 1": ("黑体", 14, 22, 14, 6),
    "Heading 2": ("楷体", 13, 21, 12, 4),
    "Heading 3": ("宋体", 11, 18, 12, 4),
    "Body Text 2": ("宋体", 10, 15, 2, 2),
    "Footer": ("宋体", 10, 14, 0, 0),
}
_BOLD = ("Title", "Heading 2", "Heading 3")


@dataclass(frozen=True)
class Cell:
    """A cell that takes up `span` columns."""

    text: str
    kind: Literal["text", "label", "alert", "strong"] = "text"
    span: int = 1


def label(text: str, span: int = 1) -> Cell:
    return Cell(text, "label", span)


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    element = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element


def _lines(text: str) -> list[str]:
    """Without the control characters that XML cannot hold."""
    return [clean_line(line) for line in re.split(r"\n+", text.strip())]


class Pages:
    def __init__(self, title: str, author: str) -> None:
        self._document = document = docx.Document()
        properties = document.core_properties
        properties.title, properties.comments = title, ""
        properties.created = properties.modified = datetime.datetime.now(datetime.UTC)
        properties.author = properties.last_modified_by = clean_line(author)[:255]
        section = document.sections[0]
        section.page_width, section.page_height = Cm(21), Cm(29.7)
        section.left_margin = section.right_margin = Cm((21 - _TEXT_WIDTH) / 2)
        section.top_margin = section.bottom_margin = Cm(2.5)
        for name, setting in _STYLES.items():
            self._restyle(name, *setting)
        document.styles["Body Text"].paragraph_format.first_line_indent = Pt(24)
        document.styles["Body Text"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer.add_run("— ")
        _child(_child(_child(footer._p, "w:fldSimple", instr="PAGE"), "w:r"), "w:t").text = "1"
        footer.add_run(" —")
        document.add_paragraph(title, "Title").alignment = WD_ALIGN_PARAGRAPH.CENTER

    def _restyle(
        self, name: str, font: str, size: int, pitch: int, before: int, after: int
    ) -> None:
        style = self._document.styles[name]
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.bold = (
            "Times New Roman",
            Pt(size),
            name in _BOLD,
        )
        style.element.rPr.rFonts.set(qn("w:eastAsia"), font)
        style.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
        _child(style.element.rPr, "w:lang", eastAsia="zh-CN")
        spacing = style.paragraph_format
        spacing.line_spacing, spacing.space_before = Pt(pitch), Pt(before)
        spacing.space_after = Pt(after)

    def heading(self, text: str, level: int, *, new_page: bool = False) -> None:
        heading = self._document.add_heading(clean_line(text), level)
        heading.paragraph_format.page_break_before = new_page or None

    def small_print(self, text: str) -> None:
        for line in _lines(text):
            paragraph = self._document.add_paragraph(line)
            paragraph._p.style = "BodyText2"
            paragraph.paragraph_format.first_line_indent = Pt(20)

    def text(self, text: str, *, leads: bool = False) -> None:
        """A paragraph for each line. One that `leads` stays on the page of what follows."""
        for line in _lines(text):
            self._document.add_paragraph(line, "Body Text").paragraph_format.keep_with_next = leads

    def closing(self, text: str) -> None:
        for line in text.split("\n"):
            paragraph = self._document.add_paragraph(line)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            paragraph.paragraph_format.space_before = Pt(12)

    def table(
        self,
        shares: Sequence[float],
        rows: Sequence[Sequence[Cell]],
        *,
        header: bool = False,
        together: int = _ROWS_TOGETHER,
    ) -> None:
        """Columns divide the page by `shares`. A `header` is repeated on each page."""
        table = self._document.add_table(0, len(shares), "Table Grid")
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Cm(_TEXT_WIDTH * share / sum(shares))
        for number, cells in enumerate(rows):
            row = table.add_row()
            if short := all(len(cell.text) < _SHORT_ROW for cell in cells):
                _child(row._tr.get_or_add_trPr(), "w:cantSplit")
            if header and not number:
                _child(row._tr.get_or_add_trPr(), "w:tblHeader")
            opening = number < together or all(cell.kind == "label" for cell in cells)
            heads = short and opening and number < len(rows) - 1
            places, at = row.cells, 0
            for cell in cells:
                self._fill(places[at].merge(places[at + cell.span - 1]), cell, heads)
                at += cell.span

    def _fill(self, place: Any, cell: Cell, keep_with_next: bool) -> None:
        if cell.kind == "label":
            _child(place._tc.get_or_add_tcPr(), "w:shd", val="clear", color="auto", fill="F0F0F0")
        place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
        for number, line in enumerate(_lines(cell.text)):
            paragraph = place.add_paragraph() if number else place.paragraphs[0]
            paragraph._p.style = "BodyText2"
            paragraph.paragraph_format.keep_with_next = keep_with_next or None
            run = paragraph.add_run(line)
            run.bold = cell.kind != "text" or None
            if cell.kind == "label":
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            if cell.kind == "alert":
                run.font.color.rgb = RGBColor(0xB0, 0x1E, 0x12)

    def save(self, path: Path) -> None:
        self._document.save(str(path))
