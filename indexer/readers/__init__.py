"""Users' files in, records out. docs/files.md lists the formats and the column names."""

from indexer.readers.drafts import read_draft
from indexer.readers.options import ReadOptions
from indexer.readers.reading import (
    ChosenColumns,
    describe,
    read,
    read_document,
    read_queries,
    read_text,
)
from indexer.readers.sources import list_files

__all__ = [
    "ChosenColumns",
    "ReadOptions",
    "describe",
    "list_files",
    "read",
    "read_document",
    "read_draft",
    "read_queries",
    "read_text",
]
