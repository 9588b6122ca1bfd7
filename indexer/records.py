"""What reading a user's files gives: a record or a rejection for every row."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import Failure
from engine.law.judgment import Metadata

# What a query sheet holds beside a row's id, facts and cause, such as its client, by column.
OwnColumns = Mapping[str, str | int | float]


@dataclass(frozen=True)
class Record:
    """A row of a table, or a whole document. `file` is `a.zip/b.csv` inside an archive.

    `formerly` is the fingerprint that release 05f36e6 gave it, where that read another text from
    the file. A judgment that was stored or deleted then is still known by it.
    """

    file: str
    row: int | None
    id: str | None
    text: str
    metadata: Metadata = field(default_factory=Metadata)
    formerly: str | None = None
    own_columns: OwnColumns = field(default_factory=dict)


@dataclass(frozen=True)
class Rejection:
    """A row, or without `row` a whole file, that could not be used, and what to do about it."""

    file: str
    row: int | None
    id: str | None
    reason: Failure
    own_columns: OwnColumns = field(default_factory=dict)
