"""The classes that `leian` exports."""

from engine.calqa.answer import Span
from engine.compare import Comparison, Likeness
from engine.errors import InputError, LeianError, ModelError, NotFoundError, UnavailableError
from engine.index.base import Filters
from engine.law.judgment import Judgment
from engine.results import AskResult, ComparedElement, DocumentAnswer, Hit, Query, SearchResult
from engine.settings import Settings
from engine.store.watches import Watch
from indexer.maintenance import IndexCheck
from leian.api import Leian
from leian.documents import Document
from leian.status import Status
from workers.nightly import NightlyReport
from workers.reports import BatchRow, IngestReport, JobStatus, RowOutcome

__all__ = [
    "AskResult",
    "BatchRow",
    "ComparedElement",
    "Comparison",
    "Document",
    "DocumentAnswer",
    "Filters",
    "Hit",
    "IndexCheck",
    "IngestReport",
    "InputError",
    "JobStatus",
    "Judgment",
    "Leian",
    "LeianError",
    "Likeness",
    "ModelError",
    "NightlyReport",
    "NotFoundError",
    "Query",
    "RowOutcome",
    "SearchResult",
    "Settings",
    "Span",
    "Status",
    "UnavailableError",
    "Watch",
]
