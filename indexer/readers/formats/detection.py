"""Telling what a file is, by its content before its name, and handing it to its reader."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.errors import Failure, InputError, failure
from engine.faults import system_fault
from indexer.readers import decoding
from indexer.readers.context import Context
from indexer.readers.documents import markdown, ocr, older_word, plain_text, web_pages, word
from indexer.readers.formats import delimited, json_rows, workbooks
from indexer.readers.limits import ARCHIVE_DEPTH, DOCUMENT_BYTES
from indexer.readers.sources import Source, members, opening
from indexer.readers.tables.columns import Chooser
from indexer.readers.tables.table import Row, Table, grid_rows

_TABLES = {".csv", ".tsv", ".tab"}
_JSON = {".json", ".jsonl", ".ndjson"}
_SHEETS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".et", ".ods"}
_PAGES = {".html", ".htm", ".xhtml", ".shtml", ".mht", ".mhtml"}
_TEXTS = {".txt", ".text", ".md", ".markdown", ".doc", ".wps", ".rtf", ""}
_BINARY = {".docx", ".pdf", ".xlsx", ".zip"}

# Known by their first bytes, whatever they are named.
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b")
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0{4}", re.DOTALL
)
_HEIC = re.compile(rb"....ftyp(?:hei[cx]|mif1)", re.DOTALL)
_RTF = b"{\\rtf"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# The container of Office 97 files, and of newer ones that have a password.
_OLE = b"\xd0\xcf\x11\xe0"

_FAILURES = (InputError, OSError, EOFError, UnicodeError, zipfile.BadZipFile, zlib.error)


def tables(source: Source, context: Context) -> Iterator[Table]:
    """The tables of a file. A failure to read it comes out as a row, and never as an exception."""
    try:
        for table in _tables(source, context):
            yield Table(table.file, _guarded(table.rows))
    except _FAILURES as error:
        yield _single(source, Row(None, fault=fault_of(error)))


def fault_of(error: Exception) -> Failure:
    match error:
        case InputError():
            return error.failure
        case OSError(strerror=str()):
            return failure("file_unreadable", reason=system_fault(error))
        case UnicodeError():
            return failure("wrong_encoding")
    return failure("zip_damaged")


def _guarded(rows: Iterator[Row]) -> Iterator[Row]:
    row = None
    try:
        for row in rows:
            yield row
    except _FAILURES as error:
        fault = fault_of(error)
        if row and row.number:
            fault = failure("unreadable_after_row", row=row.number, reason=fault)
        yield Row(None, fault=fault)
    else:
        if row is None:
            yield Row(None, fault=failure("no_records"))


def _single(source: Source, row: Row) -> Table:
    return Table(source.name, iter([row]))


def _tables(source: Source, context: Context) -> Iterator[Table]:
    with source.open() as stream:
        head = stream.read(decoding.SAMPLE_BYTES)
    if head.startswith(_OTHER_ARCHIVES):
        raise InputError("archive_not_zip")
    if _HEIC.match(head):
        raise InputError("picture_is_heic")
    if head.startswith(_ZIP):
        yield from _zipped(source, context)
    elif head.startswith(_OLE):
        yield from _office_97(source, context)
    elif head.lstrip().startswith(_RTF):
        text = older_word.from_rtf(source.read(DOCUMENT_BYTES), context.draft)
        yield _document(source, plain_text.read(text), context)
    elif head.lstrip().startswith(b"%PDF-") or _PICTURE.match(head):
        if not context.tables_only:
            yield _document(source, _printed(source, context), context)
    else:
        yield from _text(source, head, context)


def _document(source: Source, row: Row, context: Context) -> Table:
    """A query stays whole, whatever judgments it quotes."""
    whole = context.chooser.queries or context.tables_only
    return Table(source.name, iter([row]) if whole else plain_text.judgments(row))


def _printed(source: Source, context: Context) -> Row:
    def progress(task: str, done: int, total: int | None = None, note: str = "") -> None:
        context.progress(task, done, total, source.name.rpartition("/")[2])

    content = source.read(DOCUMENT_BYTES)
    if _PICTURE.match(content):
        text, recognised = ocr.picture_to_text(content, progress), True
    else:
        # Slow to import, and most runs meet no PDF.
        from indexer.readers.documents import pdf

        text, recognised = pdf.to_text(content, progress)
    return replace(plain_text.document(text), recognised=recognised)


def _embedded(depth: int, content: bytes) -> str:
    """The text of a file that stands whole in a Word document."""
    if content.startswith(_ZIP):
        if depth >= ARCHIVE_DEPTH:
            raise InputError("zip_too_deep", limit=ARCHIVE_DEPTH)
        stream = io.BytesIO(content)
        return word.from_package(
            stream, zipfile.ZipFile(stream), partial(_embedded, depth + 1)
        ).shown
    if content.lstrip().startswith(_RTF):
        return older_word.from_rtf(content)
    text = decoding.decode(content)
    if web_pages.is_archive(text):
        return web_pages.archive_to_text(content)
    if word.is_single_file(text):
        return word.from_single_file(content)
    return web_pages.to_text(text) if text.lstrip().startswith("<") else text


def _zipped(source: Source, context: Context) -> Iterator[Table]:
    with source.seekable() as stream:
        with opening(
            failure("zip_damaged") if source.suffix == ".zip" else failure("file_damaged")
        ):
            archive = zipfile.ZipFile(stream)
        names = archive.namelist()
        if any(name.startswith("word/document") for name in names):
            text = word.from_package(stream, archive, partial(_embedded, 1), context.draft)
            yield _document(source, plain_text.reread(text.shown, text.literal), context)
        elif source.suffix == ".ods" or any(name.startswith("xl/workbook") for name in names):
            yield from workbooks.tables(source.name, stream, context.chooser, archive)
        elif {"[Content_Types].xml", "OFD.xml", "mimetype"}.intersection(names):
            raise InputError("unknown_package")
        else:
            member = None
            for member in members(source, archive):
                yield from tables(member, context)
            if member is None:
                raise InputError("zip_empty")


def _office_97(source: Source, context: Context) -> Iterator[Table]:
    content = source.read(DOCUMENT_BYTES)
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError("file_encrypted")
    # Either may hold the other as an embedded object.
    is_sheet = source.suffix in _SHEETS | _TABLES
    has_text, has_cells = (
        name.encode("utf-16-le") in content for name in ("WordDocument", "Workbook")
    )
    if is_sheet if has_text == has_cells else has_cells:
        yield from workbooks.tables(source.name, io.BytesIO(content), context.chooser)
    else:
        yield _document(source, plain_text.read(older_word.from_binary(content)), context)


def _text(source: Source, head: bytes, context: Context) -> Iterator[Table]:
    chooser, encoding = context.chooser, context.encoding or decoding.detect(head)
    sample = decoding.decode(head, encoding)
    if word.is_single_file(sample):
        row = plain_text.read(word.from_single_file(source.read(DOCUMENT_BYTES), context.draft))
        yield _document(source, row, context)
        return
    # A dot in 2019.3.5判决书 starts no extension.
    suffix = source.suffix if re.fullmatch(r"\.[a-z][a-z0-9]*", source.suffix) else ""
    if suffix not in _TABLES | _JSON | _SHEETS | _PAGES | _TEXTS | _BINARY:
        raise InputError("unknown_format", suffix=suffix)
    if not sample.strip() and len(head) < decoding.SAMPLE_BYTES:
        raise InputError("file_empty")
    if suffix in _BINARY and not web_pages.is_page(sample):
        raise InputError("file_misnamed")
    # Exports pad text with NUL, but only UTF-16 has one beside the first line break.
    if re.match(r"\0{16}|[^\n]*(\0\n\0|\0\n\n\0)", sample):
        raise InputError("file_not_text")

    may_be_table = not context.draft or suffix in _TABLES | _SHEETS
    with source.open() as stream:
        text = decoding.open_text(stream, encoding)
        found: Row | Iterator[Row]
        if web_pages.is_archive(sample):
            found = plain_text.read(web_pages.archive_to_text(source.read(DOCUMENT_BYTES)))
        elif suffix in _PAGES or web_pages.is_page(sample):
            if suffix in _SHEETS:
                found = grid_rows(web_pages.to_grid(decoding.whole(text)), chooser)
            elif suffix in _TABLES | _JSON:
                raise InputError("page_in_place_of_data")
            else:
                found = plain_text.read(web_pages.to_text(decoding.whole(text)))
        elif suffix in _JSON or json_rows.looks_like_json(sample):
            found = json_rows.rows(text, sample, suffix, chooser)
        elif sample.lstrip().startswith("<?xml"):
            raise InputError("file_misnamed")
        elif may_be_table and (heading := _heading(sample, suffix, chooser, encoding)):
            found = delimited.rows(text, heading)
        elif suffix in (".md", ".markdown"):
            written = decoding.whole(text)
            found = plain_text.reread(markdown.to_text(written), written)
        else:
            found = plain_text.read(decoding.whole(text))
        yield (
            _document(source, found, context)
            if isinstance(found, Row)
            else Table(source.name, found)
        )


def _heading(sample: str, suffix: str, chooser: Chooser, encoding: str) -> delimited.Heading | None:
    if suffix in _TABLES | _SHEETS:
        if heading := delimited.find_heading(sample, chooser):
            return heading
        raise InputError("only_empty_rows")
    # Excel saves "Unicode text" as a .txt in UTF-16, but a document too may have a line 基本案情.
    heading = delimited.find_heading(sample, chooser, "\t,")
    if heading is None or not heading.columns.chosen:
        return None
    names = [name for name in heading.columns.header if name]
    if chooser.queries and encoding == "utf_16" and heading.lines == 1:
        return heading
    is_header = len(names) > 1 and all(len(name) <= 40 and "。" not in name for name in names)
    return heading if is_header and heading.columns.has_text else None
