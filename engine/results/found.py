"""What a keyword query finds."""

import datetime
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Literal

from engine.law.held import Claim, Conviction, Winner, Yuan
from engine.law.judgment import Authority, Citation, CourtLevel, Instance, Outcome
from engine.results.answers import Span
from engine.results.tables import Table, Tabular, holdings

Sort = Literal["relevance", "date", "oldest", "court_level", "cited"]


@dataclass(frozen=True)
class MarkedExcerpt(Span):
    """A stretch of a judgment, with the matches in it. All offsets count the judgment's text."""

    marks: tuple[Span, ...] = ()

    def marked(self, opening: str = "【", closing: str = "】") -> str:
        pieces, done = [], 0
        for mark in self.marks:
            start, end = mark.start - self.start, mark.end - self.start
            pieces += [self.text[done:start], opening, self.text[start:end], closing]
            done = end
        return "".join(pieces) + self.text[done:]


@dataclass(frozen=True)
class FoundJudgment:
    """A match. `rank` counts from the first page, and only an order by relevance has a `score`.

    `snippet` is the text of the first of the `excerpts`. `cited_by` counts the other judgments
    that mention the number `cited_as`.
    """

    rank: int
    id: str
    score: float | None
    title: str | None
    case_number: str | None
    court: str | None
    court_level: CourtLevel | None
    instance: Instance | None
    date: datetime.date | None
    causes: tuple[str, ...]
    snippet: str
    excerpts: tuple[MarkedExcerpt, ...]
    revision: int
    authority: Authority | None
    outcome: Outcome | None
    reversed_by: str | None
    citations: tuple[Citation, ...]
    citable: bool
    winner: Winner | None
    claims: tuple[Claim, ...]
    convictions: tuple[Conviction, ...]
    quotations: tuple[Span, ...]
    amount: Yuan | None
    judges: tuple[str, ...]
    lawyers: tuple[str, ...]
    cited_as: str | None
    cited_by: int
    link: str | None
    outdated: bool


@dataclass(frozen=True)
class FacetCount:
    """How many matches have a value, written as a filter takes it."""

    value: str | int
    count: int


@dataclass(frozen=True)
class FindResult(Tabular):
    """One page of `k` matches, with counts over all `total` of them.

    `cited_by` is there if the query is one number, stored or not. `unread` judgments still have an
    earlier parser's reading. `search_id` is there if the matches were kept as a search.
    """

    query: str
    total: int
    page: int
    k: int
    sort: Sort
    hits: tuple[FoundJudgment, ...]
    facets: Mapping[str, tuple[FacetCount, ...]]
    cited_by: int | None = None
    unread: int = 0
    search_id: int | None = None

    def _tables(self) -> dict[str, Table]:
        hits = Table.of(
            self.hits,
            "rank id title case_number court court_level instance date causes authority outcome "
            "winner amount citable cited_by reversed_by snippet",
            shown="rank id title case_number court date winner reversed_by snippet",
        )
        counts = [(name, *astuple(one)) for name, some in self.facets.items() for one in some]
        facets = Table(("facet", "value", "count"), counts)
        return {"hits": hits, **holdings(self.hits), "facets": facets}

    def _shown(self) -> dict[str, str]:
        return {"hits": f"Page {self.page} of {self.total:,} matches"}
