"""The classes that `leian` exports."""

from engine.calqa.answer import Parsed, Span
from engine.calqa.summary import Spread, Summary
from engine.compare import Comparison, Likeness
from engine.errors import InputError, LeianError, ModelError, NotFoundError, UnavailableError
from engine.index.base import Filters
from engine.law.judgment import Judgment
from engine.results import (
    AskResult,
    CitedArticle,
    ComparedElement,
    DocumentAnswer,
    Hit,
    Query,
    SearchResult,
)
from engine.settings import Settings
from engine.store.watches import Watch
from indexer.maintenance import IndexCheck
from indexer.statutes import StatuteReport
from leian.api import Leian
from leian.documents import Document
from leian.status import Status
from workers.nightly import NightlyReport
from workers.reports import BatchRow, IngestReport, JobStatus, RowOutcome

__all__ = [
    "AskResult",
    "BatchRow",
    "CitedArticle",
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
    "Parsed",
    "Query",
    "RowOutcome",
    "SearchResult",
    "Settings",
    "Span",
    "Spread",
    "Status",
    "StatuteReport",
    "Summary",
    "UnavailableError",
    "Watch",
]
