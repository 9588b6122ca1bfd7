"""A PDF's text layer, with its lines and pages joined back into paragraphs."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.limits import DOCUMENT_CHARACTERS
from indexer.readers import sources

if TYPE_CHECKING:
    from pypdfium2 import PdfPage, PdfTextPage

_OCR = "run OCR on it and save it with a text layer"
# 3, - 3 -, 3/12, 第3页 共12页, Page 3 of 12; matched without spaces.
_PAGE_NUMBER = re.compile(
    r"[-—–－·]*(?:\d{1,3}(?:/\d{1,3})?|(?:[第共]\d+页[,，/]?){1,2}|page\d+(?:of\d+)?)[-—–－·]*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[。：；！？][”）]?$")


@dataclass(frozen=True)
class _Line:
    """A printed line. `size` is the height of its type, in points like the rest."""

    text: str
    left: float
    right: float
    middle: float
    size: float

    @property
    def letters(self) -> str:
        return "".join(self.text.split())


def to_text(content: bytes) -> str:
    import pypdfium2

    with sources.opening("PDF"):
        try:
            document = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise InputError(sources.ENCRYPTED) from None
            raise
        pages = []
        characters = 0
        with document:
            for number, page in enumerate(document, 1):
                pages.append(_lines(page.get_textpage()))
                count = sum(len(line.letters) for line in pages[-1])
                # A scanner's stamp or a page number is not a text layer.
                if count < 30 and _is_picture(page):
                    raise InputError(f"page {number} of the PDF is a scan; {_OCR}")
                if (characters := characters + count) > DOCUMENT_CHARACTERS:
                    raise InputError(f"over {DOCUMENT_CHARACTERS:,} characters; split the PDF")
                page.close()
    if not characters:
        raise InputError(f"the PDF has no text layer, as in a scan; {_OCR}")
    return _paragraphs(_without_furniture(pages))


def _is_picture(page: "PdfPage") -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    boxes = [image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _lines(text: "PdfTextPage") -> list[_Line]:
    """The page's lines from the top, whatever the order in which they were drawn."""
    from pypdfium2.raw import FPDFText_GetCharAngle, FPDFText_GetUnicode

    letters = [chr(FPDFText_GetUnicode(text.raw, at)) for at in range(text.count_chars())]
    turns = {
        at: round(math.degrees(FPDFText_GetCharAngle(text.raw, at)) / 30) % 12
        for at, letter in enumerate(letters)
        if not letter.isspace()
    }
    if not turns:
        return []
    # A watermark runs across the page at a slant to the text.
    upright = Counter(turns.values()).most_common(1)[0][0]
    pieces = []
    for at, turn in turns.items():
        if turn == upright:
            left, bottom, right, top = text.get_charbox(at, loose=True)
            for _ in range(turn // 3):
                left, bottom, right, top = -top, left, -bottom, right
            spaced = letters[at] + " " * "".join(letters[at + 1 : at + 2]).isspace()
            pieces.append(_Line(spaced, left, right, (top + bottom) / 2, top - bottom))

    rows: list[list[int]] = []
    for at in sorted(range(len(pieces)), key=lambda at: -pieces[at].middle):
        if not rows or pieces[rows[-1][0]].middle - pieces[at].middle > pieces[at].size / 2:
            rows.append([])
        rows[-1].append(at)
    return [_merge([pieces[at] for at in sorted(row)]) for row in rows]


def _merge(pieces: list[_Line]) -> _Line:
    # A character outside the basic plane comes as two halves.
    text = "".join(piece.text for piece in pieces).encode("utf-16", "surrogatepass")
    return _Line(
        text.decode("utf-16", "replace").strip(),
        min(piece.left for piece in pieces),
        max(piece.right for piece in pieces),
        pieces[0].middle,
        median(piece.size for piece in pieces),
    )


def _without_furniture(pages: list[list[_Line]]) -> list[_Line]:
    """Leaves out page numbers, and lines that most pages repeat at their top or bottom."""

    def key(line: _Line) -> tuple[str, int]:
        return re.sub(r"(?<=第)\d+(?=页)|\d+(?=/\d+$)", "", line.letters), round(line.middle / 4)

    seen = Counter(found for page in pages for found in set(map(key, page[:2] + page[-2:])))

    def is_furniture(line: _Line) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line.letters)) or seen[key(line)] > max(
            len(pages) / 2, 1
        )

    for page in pages:
        for edge in (0, 0, -1, -1):
            if page and is_furniture(page[edge]):
                del page[edge]
    return [line for page in pages for line in page]


def _paragraphs(lines: list[_Line]) -> str:
    """A paragraph goes on where a line fills the measure and the next is not indented."""
    if not lines:
        return ""
    # Not the extremes, which a wide table or a note in the margin would set.
    outliers = len(lines) // 20
    left = sorted(line.left for line in lines)[outliers]
    right = sorted(line.right for line in lines)[-1 - outliers]
    parts = [lines[0].text]
    for line, following in pairwise(lines):
        # A number or a word that did not fit leaves a wider gap than a sentence's end would.
        slack = line.size * (1 if _SENTENCE_END.search(line.letters[-2:]) else 5)
        short = line.right < right - slack or line.left > left + line.size * 5
        if short or following.left > left + following.size:
            parts.append("\n")
        elif re.fullmatch("[A-Za-z]{2}", line.text[-1:] + following.text[:1]):
            parts.append(" ")
        parts.append(following.text)
    return "".join(parts)
