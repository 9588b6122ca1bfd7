"""The classes that `leian` exports."""

from engine.errors import InputError, LeianError, ModelError, NotFoundError, UnavailableError
from engine.law.judgment import Judgment
from engine.results.answers import Parsed, Span
from engine.results.articles import ArticleResult, CitedArticle
from engine.results.filters import Filters
from engine.results.found import FindResult, FoundJudgment
from engine.results.questions import AskResult, DocumentAnswer
from engine.results.searches import ComparedElement, Hit, Query, SearchResult
from engine.results.sides import Sides
from engine.results.statistics import FigureCases, Stats
from engine.results.summary import Spread, Summary
from engine.results.verification import Checked, Verification
from engine.search.compare import Comparison, Likeness
from engine.settings import Settings
from engine.store.captions import Caption
from engine.store.watches import Dependents, Move, Watch
from indexer.maintenance import IndexCheck
from indexer.statutes import StatuteReport
from leian.api import Leian
from leian.backups import Backup
from leian.documents import Document
from leian.status import Status
from workers.nightly import NightlyReport, WatchNight
from workers.reports import BatchRow, IngestReport, JobRow, JobStatus, RowOutcome
from workers.store.forgetting import Forgotten

__all__ = [
    "ArticleResult",
    "AskResult",
    "Backup",
    "BatchRow",
    "Caption",
    "Checked",
    "CitedArticle",
    "ComparedElement",
    "Comparison",
    "Dependents",
    "Document",
    "DocumentAnswer",
    "FigureCases",
    "Filters",
    "FindResult",
    "Forgotten",
    "FoundJudgment",
    "Hit",
    "IndexCheck",
    "IngestReport",
    "InputError",
    "JobRow",
    "JobStatus",
    "Judgment",
    "Leian",
    "LeianError",
    "Likeness",
    "ModelError",
    "Move",
    "NightlyReport",
    "NotFoundError",
    "Parsed",
    "Query",
    "RowOutcome",
    "SearchResult",
    "Settings",
    "Sides",
    "Span",
    "Spread",
    "Stats",
    "Status",
    "StatuteReport",
    "Summary",
    "UnavailableError",
    "Verification",
    "Watch",
    "WatchNight",
]
