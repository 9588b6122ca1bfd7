"""What the report asks of the database and the text index."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from engine.backends import Backends
from engine.law.judgment import CourtLevel, Judgment
from engine.law.reference.case_numbers import case_key
from engine.results.articles import CitedArticle
from engine.results.filters import Filters, is_citable
from engine.results.searches import SearchResult
from engine.store import history, judgments, searches, statutes

_NO_PRECEDENT = ("mediation", "indictment", "notice")
_ARTICLES = 6


@dataclass(frozen=True)
class Coverage:
    """How many judgments there are, how many of no known court, and the range of their dates."""

    judgments: int
    courtless: int
    first: datetime.date | None
    last: datetime.date | None


@dataclass(frozen=True)
class Precedent:
    """A judgment, the corpus's judgments on appeal from it, and how it was found.

    `closeness` is to the facts of the search `search_id`, and `series` numbers a run of suits in
    it. A reported case that was found `by_holding` shares `terms` with the pending case.
    `mentions` counts other documents that cite its number.
    """

    key: int
    id: str
    judgment: Judgment
    link: str | None
    reviews: tuple[Judgment, ...]
    search_id: int | None = None
    closeness: float | None = None
    close: bool | None = None
    series: int | None = None
    outdated: bool = False
    by_holding: bool = False
    terms: tuple[str, ...] = ()
    mentions: int = 0

    @property
    def citable(self) -> bool:
        """A court can find it, it decided something, and it stands as far as is known."""
        judgment = self.judgment
        settled = judgment.outcome == "withdrawn" or judgment.document_type in _NO_PRECEDENT
        reported = bool(judgment.holding) and judgment.authority in ("guiding", "library")
        return (reported or (is_citable(judgment) and not settled)) and not self.overturned

    @property
    def overturned(self) -> bool:
        set_aside = any(review.outcome in ("reversed", "remanded") for review in self.reviews)
        return set_aside or self.judgment.retired


def coverage(backends: Backends, today: datetime.date) -> Coverage:
    """A date in the future is a source's misprint, and is left out."""
    placed = len(backends.indexes.text.matching((), Filters(court_level=get_args(CourtLevel))))
    with backends.database.read() as connection:
        total = judgments.count(connection)
        return Coverage(total, max(total - placed, 0), *judgments.date_range(connection, today))


def precedents(backends: Backends, keys: Iterable[int]) -> list[Precedent]:
    """Those that are still stored, in the same order."""
    schemas, keys = backends.schemas, list(keys)
    with backends.database.read() as connection:
        stored = judgments.fetch(connection, keys, schemas)
        return [
            Precedent(
                one.key,
                one.id,
                one.judgment,
                one.link,
                tuple(r.judgment for r in history.reviews(connection, one.judgment, schemas)),
            )
            for one in filter(None, map(stored.get, keys))
        ]


def hits(backends: Backends, search: SearchResult, search_id: int) -> list[Precedent]:
    """Those of a search, which is `search_id` or repeats it. An outdated one has no closeness."""
    with backends.database.read() as connection:
        keys = searches.ranking(connection, search.search_id)
    by_id = {case.id: replace(case, search_id=search_id) for case in precedents(backends, keys)}
    return [
        replace(case, outdated=True)
        if hit.outdated
        else replace(case, closeness=hit.closeness, close=hit.close, series=hit.group)
        for hit in search.hits
        if (case := by_id.get(hit.id))
    ]


def each_case_once(cases: Iterable[Precedent]) -> list[Precedent]:
    """The first of a case's copies and instances."""
    seen, kept = set[object](), []
    for case in cases:
        numbers = filter(None, [case.judgment.case_number, case.judgment.appealed_from])
        names = {case.key, *map(case_key, numbers)}
        names |= {f"指导{number}" for number in [case.judgment.guiding_number] if number}
        if seen.isdisjoint(names):
            kept.append(case)
        seen |= names
    return kept


def keys(backends: Backends, filters: Filters, families: Sequence[str] = ()) -> set[int]:
    """Of every judgment that passes, however unlike the pending case it is."""
    return set(backends.indexes.text.matching(families, filters))


def with_mentions(backends: Backends, case: Precedent) -> Precedent:
    """An appeal whose heading was not read is linked to nothing, but still names the number."""
    if case.reviews or case.judgment.holding or not (number := case.judgment.case_number):
        return case
    naming = precedents(backends, keys(backends, Filters(must=(number,))) - {case.key})
    numbers = {case_key(number), case_key(case.judgment.appealed_from or number)}
    others = [one for one in naming if case_key(one.judgment.case_number or "") not in numbers]
    return replace(case, mentions=len(others))


def articles(backends: Backends, cases: Mapping[str, Judgment]) -> list[CitedArticle]:
    """Those that the rulings most often rest on, each in the edition that stood then."""
    resting = {
        id: replace(one, citations=tuple(cited for cited in one.citations if cited.basis))
        for id, one in cases.items()
    }
    with backends.database.read() as connection:
        found = [one for one in statutes.most_cited(connection, resting) if one.text]
    named = list(dict.fromkeys((one.law, one.article) for one in found))[:_ARTICLES]
    return [one for name in named for one in found if (one.law, one.article) == name]
