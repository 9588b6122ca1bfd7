"""All that a report says: the tiers' cases, and how the close cases went on each issue."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from engine.backends import Backends
from engine.errors import InputError
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.law.points.point import DEFENCES, raised_in, read_point
from engine.law.reference.causes import case_type_of
from engine.law.text.cleaning import clean
from engine.progress import Progress
from engine.results.articles import CitedArticle
from engine.results.searches import Query, SearchResult
from engine.search.scope import Scope, scope_of
from leian.report import corpus, issues
from leian.report.choice import Choice
from leian.report.corpus import Coverage, Precedent
from leian.report.hierarchy import CourtPosition, checked_court, standing
from leian.report.issues import Analysis
from leian.report.request import ReportRequest
from leian.report.tier_search import Finding, Searcher, TierSearch
from leian.report.tiers import tier_of, tiers

RECENT_YEARS = 3


@dataclass(frozen=True)
class Searched:
    """One of the author's searches, and the facts that it was made with."""

    search: SearchResult
    scope: Scope
    facts: str


@dataclass(frozen=True)
class Findings:
    """The first of `searches` has the pending case. The last three years begin on `since`."""

    request: ReportRequest
    searches: tuple[Searched, ...]
    standing: CourtPosition
    coverage: Coverage
    made_at: datetime.datetime
    since: datetime.date
    tiers: tuple[Finding, ...]
    analysis: Analysis
    articles: tuple[CitedArticle, ...]
    schemas: Schemas

    @property
    def case(self) -> Judgment:
        return self.searches[0].scope.case

    @property
    def set_out(self) -> list[Precedent]:
        return [case for finding in self.tiers for case in finding.chosen]

    @property
    def numbers(self) -> Mapping[str, int]:
        """By id, of the cases that are set out."""
        return {case.id: number for number, case in enumerate(self.set_out, 1)}


def years_before(day: datetime.date, years: int) -> datetime.date:
    return day.replace(day.year - years, day=28 if (day.month, day.day) == (2, 29) else day.day)


def _ticked(searchers: Sequence[Searcher], ids: Sequence[str]) -> list[Precedent]:
    found: dict[str, Precedent] = {}
    for searcher in searchers:
        found |= {case.id: case for case in searcher.ticked(set(ids) - found.keys())}
    if missing := sorted(set(ids) - found.keys()):
        numbers = [one.search.search_id for one in searchers]
        raise InputError("report_not_a_hit", id=missing[0], search_id=numbers)
    return list(found.values())


def _searched(searcher: Searcher) -> Searched:
    like, query = searcher.scope.like, searcher.search.query
    facts = like.judgment.facts if like else clean(query.text or "")
    return Searched(searcher.search, searcher.scope, facts)


def gather(
    backends: Backends,
    run: Callable[[Query, int], SearchResult],
    searches: Sequence[SearchResult],
    request: ReportRequest,
    progress: Progress,
) -> Findings:
    checked_court(request.court)
    for search in searches:
        if search.looked_up or search.query.keywords:
            raise InputError("report_needs_facts", id=search.search_id)
    now = datetime.datetime.now(backends.settings.nightly.timezone)
    since = years_before(now.date(), RECENT_YEARS)
    backends.indexes.catch_up_one(backends.indexes.guarded_text, None, progress)
    searchers = [Searcher(backends, run, one, scope_of(backends, one.query)) for one in searches]
    ticked = None if request.hits is None else _ticked(searchers, request.hits)
    place = standing(request.court, request.higher_court, cache(searchers[0].look_up))

    case = searchers[0].scope.case
    criminal = bool(case.causes) and case_type_of(case.causes[0]) == "criminal"
    given = [read_point(wording, case, criminal=criminal) for wording in request.issues]
    raised = raised_in(case.facts, criminal=criminal)
    decisive = given or [point for point in raised if point.circumstance in DEFENCES]
    order = tiers(place)
    search_of = TierSearch(searchers, order, since, [*given, *raised], decisive)
    choice = Choice.for_case(searchers, since, decisive, criminal=criminal)
    found = []
    for number, tier in enumerate(order):
        progress("searching the tiers", number, len(order))
        own = ticked and [one for one in ticked if tier_of(one.judgment, order) is tier]
        finding = choice.of(search_of.finding(tier), own)
        chosen, others = (
            tuple(corpus.with_mentions(backends, one) for one in cases)
            for cases in (finding.chosen, finding.others)
        )
        found.append(replace(finding, chosen=chosen, others=others))

    set_out = [one for finding in found for one in finding.chosen]
    shown = [*set_out, *(one for finding in found for one in finding.others)]
    return Findings(
        request=request,
        searches=tuple(map(_searched, searchers)),
        standing=place,
        coverage=corpus.coverage(backends, now.date()),
        made_at=now,
        since=since,
        tiers=tuple(found),
        analysis=issues.analyse(searchers, shown, order, given, raised, criminal=criminal),
        articles=tuple(corpus.articles(backends, {one.id: one.judgment for one in set_out})),
        schemas=backends.schemas,
    )
