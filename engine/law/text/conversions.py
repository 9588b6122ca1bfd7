"""Undoing what exporters and converters write in place of the text's own characters."""

import re
from contextlib import suppress
from functools import lru_cache

from engine.law.text.patterns import deferred

_WIDE = "一-鿿\u3000-\u303f\uff00-\uffef“”"
# A workbook's XML writes a control character as _x000D_, and not every reader turns it back.
_XML_ESCAPE = deferred(r"(?:_x005[Ff])?_x(00[01][0-9A-Fa-f])_")
# Not the backslash of a path or a formula, which has Latin letters on one side and no Chinese.
_BACKSLASH = deferred(r"(?:\\{1,2}[rnt]){1,20}")
_WIDE_CHARACTER = deferred(f"[{_WIDE}]")
_CODE_POINT = deferred(r"\\u(00[aA]0|[2-9][0-9a-fA-F]{3}|[fF]{2}[0-9a-eA-E][0-9a-fA-F])")

# Tools that turn a PDF into Markdown set figures as LaTeX: $1.5\%$. Not $500-$600.
_FORMULA = deferred(
    r" ?(?:\${1,2}(?P<dollars>[^$\n]{1,120})\${1,2}(?!\d)|\\\((?P<brackets>[^\n]{1,120}?)\\\)) ?"
)
_MATHEMATICS = deferred(r"[\d\s.,+\-=*/(){}^%]+|.*\\[a-zA-Z%].*")
_TEXT_IN_FORMULA = deferred(r"\{[^{}]*\}")

_PAGE_MARK = (
    r"(?:[第共] ?\d{1,4} ?页[，,/ ]{0,3}){1,2}|[-—–－] ?\d{1,3} ?[-—–－]|[Pp]age \d{1,4} of \d{1,4}"
)
_PAGE_BREAK = deferred(rf"\n\s{{0,80}}+(?:{_PAGE_MARK})[ \t\u3000]{{0,80}}+(?:\n\s{{0,80}}+|\Z)")
_UNFINISHED = deferred(r"(?:[，,：:][^\n]{0,60}|[^\n]{18})(?<![。：；！？:;”书])\Z")


def unescaped(text: str) -> str:
    if "_x0" in text:
        text = _XML_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    if "\\" in text:
        text = _CODE_POINT.sub(lambda escape: chr(int(escape[1], 16)), text)
        text = _BACKSLASH.sub(_white_space, text)
    return text


def _white_space(escape: re.Match[str]) -> str:
    before = escape.string[max(0, escape.start() - 1) : escape.start()]
    after = escape.string[escape.end() : escape.end() + 1]
    begins_word = after.isascii() and after.islower()
    if begins_word or not _WIDE_CHARACTER.search(before + after):
        return escape[0]
    return "\n" if set(escape[0]) & {"r", "n"} else "\t"


def without_formulas(text: str) -> str:
    return _FORMULA.sub(_plain, text) if "$" in text or "\\(" in text else text


def _plain(formula: re.Match[str]) -> str:
    source = formula["dollars"] or formula["brackets"]
    if _WIDE_CHARACTER.search(_TEXT_IN_FORMULA.sub("", source)):
        return formula[0]
    return (_MATHEMATICS.fullmatch(source) and _typeset(source)) or formula[0]


@lru_cache(maxsize=1024)
def _typeset(source: str) -> str | None:
    from pylatexenc.latex2text import LatexNodes2Text

    # What it raises on a broken formula is of no one type.
    with suppress(Exception):
        # A converter's bare % is no comment.
        text = LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)%", r"\\%", source))
        return "".join(text.split())
    return None


def without_page_breaks(text: str) -> str:
    """A sentence, or a sum, goes on after the page number that interrupts it."""

    def joint(mark: re.Match[str]) -> str:
        before = text[max(0, mark.start() - 80) : mark.start()].rstrip(" ")
        in_figure = before[-1:].isdigit() and text[mark.end() : mark.end() + 1].isdigit()
        return "" if in_figure or _UNFINISHED.search(before) else mark[0]

    return _PAGE_BREAK.sub(joint, text)
