"""Jobs, their rows, and the chunks that their work is cut into."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from engine.errors import Failure
from indexer.records import OwnColumns

ListedKind = Literal["ingest", "batch", "nightly", "reparse"]
JobKind = Literal[ListedKind, "search", "ask"]
JobState = Literal["reading", "running", "waiting", "stopped", "cancelled", "done"]
RowFate = Literal["pending", "done", "failed", "added", "updated", "duplicate", "rejected"]
Stage = Literal["ingest", "reparse", "search", "refresh", "answer", "ask"]

# Someone is waiting for these: they have their own queue, and are dropped once read.
INTERACTIVE: tuple[JobKind, ...] = ("search", "ask")
# These change the corpus, and their rows have no searches.
WRITING: tuple[JobKind, ...] = ("ingest", "reparse")
QUEUES = ("interactive", "ingest", "rerank", "answer")

_QUEUE_OF = {
    "ingest": "ingest",
    "reparse": "ingest",
    "search": "rerank",
    "refresh": "rerank",
    "answer": "answer",
}


@dataclass(frozen=True)
class Job:
    """`reading` has rows still to stage; `waiting`, for a server; `stopped`, for a person."""

    id: int
    kind: JobKind
    state: JobState
    options: Mapping[str, Any]
    total: int
    finished: int
    sealed: bool
    failure: Failure | None
    error_kind: str | None
    created_at: datetime.datetime
    owner: str | None

    @property
    def failed_outcome(self) -> str:
        """The outcome of a row that could not be done."""
        return "rejected" if self.kind == "ingest" else "failed"

    def queue_of(self, stage: Stage) -> str:
        return "interactive" if self.kind in INTERACTIVE else _QUEUE_OF[stage]


@dataclass(frozen=True)
class StagedRow:
    """A row of a job's input, numbered from 1. It has an `outcome` once it is finished.

    `failure` is why it failed, or a notice about it. A search that is staged with a `search_id`
    repeats that one. `owner` is that of the saved search `watch_id`.
    """

    number: int
    id: str | None = None
    file: str | None = None
    line: int | None = None
    input: Any = None
    outcome: str | None = None
    failure: Failure | None = None
    search_id: int | None = None
    result: Any = None
    watch_id: int | None = None
    key: int | None = None
    owner: str | None = None
    own_columns: OwnColumns | None = None


@dataclass(frozen=True)
class Ticket:
    """All that a message says: which chunk to claim. Its stage decides how urgent it is."""

    chunk_id: int
    queue: str
    stage: Stage
