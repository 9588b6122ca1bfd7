"""Users' files in, records out. docs/files.md lists the formats and the column names.

The readers load on first use, since a search needs none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from indexer.readers.options import ReadOptions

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

if TYPE_CHECKING:
    from indexer.readers.drafts import read_draft
    from indexer.readers.reading import (
        ChosenColumns,
        describe,
        read,
        read_document,
        read_queries,
        read_text,
    )
    from indexer.readers.sources import list_files
else:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'indexer.readers' has no attribute {name!r}")
        module = {"read_draft": "drafts", "list_files": "sources"}.get(name, "reading")
        return getattr(import_module(f"{__name__}.{module}"), name)
