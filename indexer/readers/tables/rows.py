"""A row becomes a record, or a rejection that says why not."""

import re
from dataclasses import replace
from itertools import islice

from engine.errors import Failure, failure
from engine.law.judgment import Metadata
from engine.law.text.identity import former_fingerprint
from engine.law.text.stubs import stub_reason
from indexer.readers.decoding import BAD_BYTES, is_damaged, readable
from indexer.readers.tables import cells, names, openlaw
from indexer.readers.tables.columns import Columns, Run
from indexer.readers.tables.table import Row
from indexer.records import OwnColumns, Record, Rejection

_LABELS = ("title", "case_number", "court", "case_type", "instance", "document_type", "province")
_MOST_OWN_COLUMNS = 50


def to_record(file: str, row: Row, limit: int) -> Record | Rejection:
    if row.columns is None:
        return Rejection(file, row.number, None, row.fault or failure("no_records"))
    details = {field: _cell(row, at) for field, at in row.columns.details.items()}
    id = cells.identifier(details.get("id"), details.get("link"))
    text, former = _texts(row, row.columns)
    labels = {field: cells.label(details.get(field)) for field in _LABELS}
    causes = cells.causes(details.get("cause"))

    fault = row.fault or _fault(text, limit, row.number is None)
    if not fault and any(is_damaged(value) for value in (id, *labels.values(), *causes) if value):
        fault = BAD_BYTES
    if fault:
        return Rejection(file, row.number, id and readable(id), fault)
    date = cells.date(details.get("date"))
    link = cells.link(details.get("link"))
    metadata = Metadata(date=date, causes=causes, recognised=row.recognised, link=link, **labels)
    formerly = former_fingerprint(former) if former and former != text else row.formerly
    return Record(file, row.number, id, text, metadata, formerly)


def to_query(file: str, row: Row, limit: int) -> Record | Rejection:
    """A row of a query sheet keeps the user's own columns, whether or not it can be searched."""
    own = _own_columns(row, row.columns) if row.columns and row.number else {}
    return replace(to_record(file, row, limit), own_columns=own)


def _own_columns(row: Row, columns: Columns) -> OwnColumns:
    used = {at for field in ("id", "text", "cause") for at in columns.chosen.get(field, ())}
    named = ((at, name) for at, name in enumerate(columns.header) if name and at not in used)
    own: dict[str, str | int | float] = {}
    for at, name in islice(named, _MOST_OWN_COLUMNS):
        title, value = readable(name), cells.as_typed(_cell(row, at))
        own[f"{title}（第{at + 1}列）" if title in own else title] = (
            readable(value) if isinstance(value, str) else value
        )
    return own


def _cell(row: Row, at: int) -> object:
    return row.cells[at] if at < len(row.cells) else None


def _joined(row: Row, run: Run) -> str:
    """A cell spills over at a count of characters, so nothing goes between the parts."""
    parts = (cells.as_text(_cell(row, at)) for at in run)
    return "".join(part for part in parts if not cells.is_missing(part)).replace("\0", "").strip()


def _texts(row: Row, columns: Columns) -> tuple[str, str]:
    """The row's text, and the same without its further columns."""
    for run in columns.texts:
        if text := _joined(row, run):
            return text, text
    main = {name: text for name, run in columns.sections.items() if (text := _joined(row, run))}
    whole = dict(main)
    for name, run in columns.further:
        text = _joined(row, run)
        if text and not any(text in other for other in whole.values()):
            whole[name] = f"{whole[name]}\n{text}" if name in whole else text
    if whole == main:
        return (text := _in_order(main, columns)), text
    order = names.DIGEST_PARTS if columns.headed else names.SECTIONS
    whole = {name: whole[name] for name in order if name in whole}
    return _in_order(whole, columns), _in_order(main, columns)


def _in_order(sections: dict[str, str], columns: Columns) -> str:
    if sections.keys() <= {"parties"}:
        return ""
    if columns.headed:
        sections = {name: f"【{name}】\n{text}" for name, text in sections.items()}
    elif openlaw.is_export(columns.header):
        sections = {name: openlaw.restore_lines(name, text) for name, text in sections.items()}
    return "\n".join(sections.values())


def _fault(text: str, limit: int, whole_file: bool) -> Failure | None:
    if not text:
        return failure("document_without_text") if whole_file else failure("row_without_text")
    if len(text) > limit:
        return failure("text_over_limit", length=len(text), limit=limit)
    if is_damaged(text):
        return BAD_BYTES
    # A licence or a log among the judgments, or a PDF whose fonts do not say what they show.
    if whole_file and not re.search(r"[\u4e00-\u9fff]", text):
        return failure("no_chinese_text")
    if reason := stub_reason(text):
        return failure("text_withheld", reason=reason)
    return None
