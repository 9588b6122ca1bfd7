"""What a search is asked, and what it gives. These are stored as JSON: new fields need defaults."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from engine import limits
from engine.errors import InputError
from engine.law.elements.agreement import Verdict
from engine.law.held import Claim, Conviction, Winner
from engine.law.judgment import Authority, Citation, ElementValue, Outcome, Voice
from engine.results.answers import Span
from engine.results.articles import CitedArticle
from engine.results.emptiness import Obstacle
from engine.results.filters import Filters
from engine.results.tables import Table, Tabular, holdings


@dataclass(frozen=True)
class Query:
    """The facts of a case as `text`, or the id of a stored judgment as `like`."""

    text: str | None = None
    like: str | None = None
    causes: tuple[str, ...] = ()
    any_cause: bool = False
    k: int = 10
    rerank: bool = True
    filters: Filters = field(default_factory=Filters)
    # `text` is a keyword query, and may be empty. The hits are its latest matches.
    keywords: bool = False

    def check(self) -> None:
        """Refuse, before any work, what cannot be searched."""
        if self.like is not None and self.text is not None:
            raise InputError("query_text_and_like")
        if self.like is None and not self.keywords and not any(map(str.isalnum, self.text or "")):
            raise InputError("query_empty")
        if len(self.text or "") > limits.QUERY_CHARACTERS:
            raise InputError(
                "query_too_long", length=len(self.text or ""), limit=limits.QUERY_CHARACTERS
            )
        self.check_options()

    def check_options(self) -> None:
        if self.causes and self.any_cause:
            raise InputError("cause_and_any_cause")
        if not 1 <= self.k <= limits.HITS:
            raise InputError("hits_out_of_range", k=self.k, limit=limits.HITS)


@dataclass(frozen=True)
class Stated:
    """An element's value in one case, how it reads in Chinese, and the words it was read from."""

    value: ElementValue
    display: str
    text: str
    start: int
    end: int
    voice: Voice | None = None


@dataclass(frozen=True)
class ComparedElement:
    """One element in the query and in a hit. It is `unstated` if either is silent on it."""

    name: str
    label: str
    verdict: Verdict
    query: tuple[Stated, ...]
    hit: tuple[Stated, ...]


@dataclass(frozen=True)
class AlignedPassage:
    """Two clauses that LFESM's attention set against each other."""

    query: Span
    hit: Span
    weight: float


@dataclass(frozen=True)
class StageScores:
    """None where a stage did not find the judgment, or did not run."""

    bm25: float | None
    vector: float | None
    fused: float
    lfesm: float | None


@dataclass(frozen=True)
class Hit:
    """A similar case. Its offsets count characters of the judgment's text at `revision`.

    `score` orders the hits of one search; `closeness`, from 0 to 1, compares across searches.
    Hits that share a `group` are one party's near-identical suits; it is the rank of the first.
    An `outdated` hit is as it was found, before the judgment was corrected or a version moved on.
    """

    rank: int
    id: str
    score: float
    title: str | None
    case_number: str | None
    court: str | None
    date: datetime.date | None
    causes: tuple[str, ...]
    snippet: str
    elements: tuple[ComparedElement, ...]
    revision: int
    scores: StageScores
    closeness: float | None = None
    close: bool | None = None
    passages: tuple[AlignedPassage, ...] = ()
    authority: Authority | None = None
    outcome: Outcome | None = None
    reversed_by: str | None = None
    group: int | None = None
    notes: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()
    citable: bool | None = None
    winner: Winner | None = None
    claims: tuple[Claim, ...] = ()
    convictions: tuple[Conviction, ...] = ()
    # The words that `claims` and `convictions` point to, each cut off after a few hundred.
    quotations: tuple[Span, ...] = ()
    # The stretch of the reasoning that best meets the query.
    holding: Span | None = None
    # Where the judgment was published, if its source says.
    link: str | None = None
    outdated: bool = False


@dataclass(frozen=True)
class Versions:
    """All that decides a ranking, beside the corpus.

    `lfesm` is the checkpoint, or None without a rerank. `search` is of the ranking code.
    """

    reader: str
    vectoriser: str
    lfesm: str | None
    search: str = ""


@dataclass(frozen=True)
class CauseCandidate:
    cause: str
    probability: float


@dataclass(frozen=True)
class Elsewhere:
    """A cause that was not searched, and how many close cases it holds."""

    cause: str
    count: int


@dataclass(frozen=True)
class LookedUp:
    """What a query was taken for, if not for facts. The hits are the latest of `total`."""

    kind: Literal["number", "article", "keywords"]
    name: str
    total: int


@dataclass(frozen=True, kw_only=True)
class Remarks:
    """What a search says beside its hits.

    `absent_cause` is the likeliest cause, if the corpus has no judgment of it. `missing_facts` are
    the query's distinctive facts that no hit mentions.
    """

    cause_candidates: tuple[CauseCandidate, ...] = ()
    cause_doubtful: bool = False
    absent_cause: str | None = None
    elsewhere: tuple[Elsewhere, ...] = ()
    missing_facts: tuple[str, ...] = ()
    looked_up: LookedUp | None = None
    emptied_by: tuple[Obstacle, ...] = ()


@dataclass(frozen=True)
class SearchResult(Remarks, Tabular):
    """A stored search. No `causes` means that any cause was searched.

    `articles` are those that the hits cite most, by the statutes that are stored now.
    It is `outdated` if its query or its versions have moved on, or any hit has.
    """

    search_id: int
    causes: tuple[str, ...]
    cause_inferred: bool
    hits: tuple[Hit, ...]
    query: Query
    versions: Versions
    log_position: int
    created_at: datetime.datetime
    articles: tuple[CitedArticle, ...] = ()
    outdated: bool = False

    def _tables(self) -> dict[str, Table]:
        hits = Table.of(
            self.hits,
            "rank id title case_number court date causes authority outcome winner citable score "
            "closeness close reversed_by outdated snippet",
            shown="rank id title case_number court date winner closeness reversed_by outdated",
        )
        held = (hit.holding and hit.holding.text for hit in self.hits)
        return {"hits": hits.with_column("holding", held), **holdings(self.hits)}

    def _shown(self) -> dict[str, str]:
        causes = "、".join(self.causes) or "any cause"
        return {"hits": f"Search {self.search_id}: {causes}{' (inferred)' * self.cause_inferred}"}
