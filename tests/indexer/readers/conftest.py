import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from indexer.readers import ReadOptions, read
from indexer.records import Record


@pytest.fixture
def write():
    """Writes a file under the test's own folder, which is the working directory."""

    def write(name, content, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def results(write):
    def results(name, content, **options):
        return list(read([write(name, content)], ReadOptions(**options)))

    return results


@pytest.fixture
def outline(results):
    """A record as (row, id, text), and a rejection as (row, id, None)."""

    def outline(name, content, **options):
        found = results(name, content, **options)
        return [(r.row, r.id, r.text if isinstance(r, Record) else None) for r in found]

    return outline


@pytest.fixture
def zipped():
    def zipped(members):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, member in members.items():
                archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    return zipped


@pytest.fixture
def workbook():
    def workbook(merge=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            for cells in merge:
                sheet.merge_cells(cells)
        content = io.BytesIO()
        book.save(content)
        return content.getvalue()

    return workbook
