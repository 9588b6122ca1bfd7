"""The classes that `leian` exports."""

from engine.errors import InputError, LeianError, ModelError, NotFoundError, UnavailableError
from engine.law.judgment import Judgment
from engine.results.answers import Parsed, Span
from engine.results.articles import ArticleResult, CitedArticle
from engine.results.filters import Filters
from engine.results.found import FindResult, FoundJudgment
from engine.results.questions import AskResult, DocumentAnswer
from engine.results.searches import ComparedElement, Hit, Query, SearchResult
from engine.results.summary import Spread, Summary
from engine.search.compare import Comparison, Likeness
from engine.settings import Settings
from engine.store.watches import Watch
from indexer.maintenance import IndexCheck
from indexer.statutes import StatuteReport
from leian.api import Leian
from leian.backups import Backup
from leian.documents import Document
from leian.status import Status
from workers.nightly import NightlyReport
from workers.reports import BatchRow, IngestReport, JobStatus, RowOutcome
from workers.store.forgetting import Forgotten

__all__ = [
    "ArticleResult",
    "AskResult",
    "Backup",
    "BatchRow",
    "CitedArticle",
    "ComparedElement",
    "Comparison",
    "Document",
    "DocumentAnswer",
    "Filters",
    "FindResult",
    "Forgotten",
    "FoundJudgment",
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
