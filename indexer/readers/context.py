"""What every reader of a format may need."""

from dataclasses import dataclass

from engine.progress import Progress
from indexer.readers.tables.columns import Chooser


@dataclass(frozen=True)
class Context:
    """With `tables_only`, PDFs and pictures, which are slow and have no columns, are not read.

    A `draft` keeps its footnotes, where its citations often are, and its text file is no table.
    """

    chooser: Chooser
    encoding: str | None
    progress: Progress
    tables_only: bool = False
    draft: bool = False
