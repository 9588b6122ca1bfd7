"""The values in cells, as spreadsheets, databases and data frames write them."""

import ast
import datetime
import re
from contextlib import suppress

from engine.law.values.dates import read_date

# What databases, pandas and Excel write for a missing value.
_MISSING = {"", "null", "none", "nan", "n/a", "#n/a", "\\n", "-", "--", "—", "/", "[]"}
# A number that has been through a spreadsheet or a data frame: 12.0, 1.20E+01.
_RESPELLED = re.compile(r"[1-9]\d*\.0|\d(\.\d+)?E\+\d\d")
# From here Excel rounds what it writes, as in 1.23457E+17, which many rows then share.
_ROUNDED_FROM = 1e11
# Seconds or milliseconds since 1970, from 1985 to 2033.
_TIMESTAMP = re.compile(r"(1\d{9}|[5-9]\d{8})(?:\d{3})?")
_IN_UTC = re.compile(r"(?:19|20)\d\d-\d\d-\d\dT16:00:00(?:\.0+)?(?:Z|\+00:?00)")
_CHINA = datetime.timezone(datetime.timedelta(hours=8))
_LINK = re.compile(r"https?://[^\s\x00-\x1f\ud800-\udfff\ufffd]{1,2000}", re.IGNORECASE)
# A spreadsheet keeps 15 digits of a number.
_EXACT_BELOW = 1e15
_LINKED_ID = re.compile(r"docid=([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\b", re.IGNORECASE)


def as_text(cell: object) -> str:
    """A cell as its spreadsheet shows it. A JSON list of paragraphs becomes lines."""
    match cell:
        case str():
            return cell
        case None | dict():
            return ""
        case float() if cell.is_integer():
            return str(int(cell))
        case list():
            return "\n".join(map(as_text, cell))
    return str(cell)


def as_typed(cell: object) -> str | int | float:
    """A number stays one, so that it can still be summed. Anything else is text."""
    if isinstance(cell, int | float) and not isinstance(cell, bool) and abs(cell) < _EXACT_BELOW:
        return int(cell) if cell == int(cell) else cell
    return as_text(cell).strip()


def link(cell: object) -> str | None:
    """A web address. Any other kind could open a file or a program on the reader's machine."""
    text = label(cell) or ""
    return text if _LINK.fullmatch(text) else None


def is_missing(text: str) -> bool:
    text = text.strip()
    return len(text) < 5 and text.lower() in _MISSING


def label(cell: object) -> str | None:
    text = as_text(cell).strip()
    # ="007" is how exports keep Excel from dropping zeros.
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return None if is_missing(text) else text.replace("\0", "")


def identifier(cell: object, link: object) -> str | None:
    text = label(cell)
    if text and _RESPELLED.fullmatch(text):
        if "E" not in text:
            return text.removesuffix(".0")
        text = as_text(float(text)) if float(text) < _ROUNDED_FROM else None
    if text:
        return text
    linked = _LINKED_ID.search(as_text(link))
    return linked[1] if linked else None


def causes(cell: object) -> tuple[str, ...]:
    """One cause, or those of a list, which a CSV holds in its written form: ['盗窃', '诈骗']."""
    if isinstance(cell, str) and re.fullmatch(r"""\s*\[\s*['"][^\[\]]{,2000}\]\s*""", cell):
        try:
            cell = ast.literal_eval(cell.strip())
        except (SyntaxError, ValueError, TypeError):
            return (cell.strip(),)
    return tuple(filter(None, map(label, cell if isinstance(cell, list) else [cell])))


def date(cell: object) -> datetime.date | None:
    text = label(cell) or ""
    if stamp := _TIMESTAMP.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(stamp[1]), _CHINA).date()
    if _IN_UTC.fullmatch(text):
        # A database keeps midnight in China as 16:00 of the day before.
        with suppress(ValueError):
            return datetime.datetime.fromisoformat(text).astimezone(_CHINA).date()
    return read_date(text)
