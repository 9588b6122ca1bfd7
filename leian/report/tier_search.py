"""Search one tier on its own, and count what it holds, so that "none" is said only of none."""

import datetime
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from engine import limits
from engine.backends import Backends
from engine.law.judgment import Judgment
from engine.law.points.point import Point
from engine.law.reference.courts import courts_named
from engine.results.filters import Filters
from engine.results.searches import Query, SearchResult
from engine.search.scope import Scope
from leian.report import corpus, reported
from leian.report.corpus import Precedent
from leian.report.tiers import Tier, tier_of

CASES_A_TIER = 3
_JUDGMENTS_LOOKED_UP = 20


@dataclass(frozen=True)
class Census:
    """Of a tier's documents, `matching` have the causes and pass the filters.

    Of those, `citable` have a number and a ruling, and `compared` were set against the facts.
    `held` is None for the last tier, which is all the rest. It leaves out those `elsewhere`, in an
    earlier tier, and the `pending` case itself. `naming` mention a court that no table knows.
    """

    held: int | None
    elsewhere: int
    matching: int
    citable: int
    compared: int
    naming: int = 0
    pending: bool = False


@dataclass(frozen=True)
class Finding:
    """What a tier gave. `chosen` are set out in full, and `others` are close but only listed.

    `overturned` counts the close cases that were left out because they no longer stand, and
    `beside_the_point` those that are alike in their facts and decide something else.
    """

    tier: Tier
    chosen: tuple[Precedent, ...] = ()
    others: tuple[Precedent, ...] = ()
    census: Census | None = None
    overturned: int = 0
    search_ids: tuple[int, ...] = ()
    beside_the_point: int = 0


@dataclass(frozen=True)
class Searcher:
    """One of the report's searches. `scope` is what it means in today's corpus."""

    backends: Backends
    run: Callable[[Query, int], SearchResult]
    search: SearchResult
    scope: Scope

    def _run(self, query: Query) -> tuple[int, list[Precedent]]:
        result = self.run(query, self.search.search_id)
        return result.search_id, corpus.hits(self.backends, result, self.search.search_id)

    def _ranked(self, filters: Filters, k: int) -> tuple[int, list[Precedent]]:
        return self._run(replace(self.search.query, k=k, rerank=True, filters=filters))

    def look_up(self, filters: Filters) -> list[Judgment]:
        keys = sorted(corpus.keys(self.backends, filters))[-_JUDGMENTS_LOOKED_UP:]
        return [case.judgment for case in corpus.precedents(self.backends, keys)]

    def ticked(self, ids: Collection[str]) -> list[Precedent]:
        """Those that are hits of this search. An outdated one is sought again."""
        search = self.search
        cases = [
            one for one in corpus.hits(self.backends, search, search.search_id) if one.id in ids
        ]
        if not any(case.outdated for case in cases):
            return cases
        k = min(max(search.query.k, self.backends.settings.search.rerank_depth), limits.HITS)
        by_id = {case.id: case for case in self._ranked(search.query.filters, k)[1]}
        return [by_id.get(case.id, case) if case.outdated else case for case in cases]

    def keys(self, filters: Filters) -> set[int]:
        return corpus.keys(self.backends, filters, self.scope.families)

    def members(
        self, filters: Filters, tier: Tier, order: Sequence[Tier]
    ) -> tuple[int, list[Precedent]]:
        """No filter leaves out the earlier tiers, so look deeper while they fill every place."""
        k = min(self.backends.settings.search.rerank_depth, limits.HITS)
        while True:
            search_id, cases = self._ranked(filters, k)
            members = [case for case in cases if tier_of(case.judgment, order) is tier]
            if members or len(cases) < k or k == limits.HITS:
                return search_id, members
            k = min(k * 4, limits.HITS)


@dataclass(frozen=True)
class TierSearch:
    """`decisive` are those of the `points` that the author named, or that are a defence."""

    searchers: Sequence[Searcher]
    order: Sequence[Tier]
    since: datetime.date
    points: Sequence[Point]
    decisive: Sequence[Point]

    @property
    def _backends(self) -> Backends:
        return self.searchers[0].backends

    def _earlier(self, tier: Tier) -> set[int]:
        """The keys that are not this tier's to find."""
        before = (one.filters for one in self.order[: self.order.index(tier)] if one.filters)
        own = self.searchers[0].scope.like_key
        return set[int]().union(
            *(corpus.keys(self._backends, filters) for filters in before), [own] if own else []
        )

    def _periods(self, tier: Tier, filters: Filters) -> list[Filters]:
        """The last three years are searched first, so that older cases cannot crowd them out."""
        first, last = filters.date_from or datetime.date.min, filters.date_to or datetime.date.max
        if tier.selected or not first < self.since <= last:
            return [filters]
        return [replace(filters, date_from=self.since), filters]

    def finding(self, tier: Tier) -> Finding:
        """All its cases are `others` as yet, the searches' in turn."""
        if tier.filters is None:
            return Finding(tier)
        within = [(one, tier.within(one.search.query.filters)) for one in self.searchers]
        allowed = [(one, filters) for one, filters in within if filters is not None]
        if not allowed:
            return Finding(replace(tier, remark="未检索：本次检索的筛选条件排除了这一范围。"))
        earlier, search_ids = self._earlier(tier), []
        matching, citable, compared = set[int](), set[int](), set[int]()
        placed: list[tuple[int, Precedent]] = []
        for searcher, filters in allowed:
            found: list[Precedent] = []
            matching |= searcher.keys(filters) - earlier
            if tier.selected:
                scope = searcher.scope
                found, read = reported.by_holding(
                    self._backends, scope.case, scope.causes, self.points, self.decisive, filters
                )
                found = [case for case in found if case.key not in earlier]
                compared |= read - earlier
            for period in self._periods(tier, replace(filters, citable=not tier.selected)):
                if keys := searcher.keys(period) - earlier:
                    search_id, members = searcher.members(period, tier, self.order)
                    search_ids.append(search_id)
                    citable |= keys
                    compared.update(case.key for case in members)
                    found = _merged(found, [case for case in members if case.close])
                if sum(case.citable for case in found) >= CASES_A_TIER:
                    break
            placed += enumerate(found)
        cases = [case for _, case in sorted(placed, key=lambda pair: pair[0])]
        pending = self.searchers[0].scope.like_key
        standing = corpus.each_case_once(c for c in cases if c.citable and c.key != pending)
        census = self._census(tier, earlier, len(matching), len(citable), len(compared))
        overturned = len({case.key for case in cases if case.overturned})
        return Finding(tier, (), tuple(standing), census, overturned, tuple(search_ids))

    def _census(self, tier: Tier, earlier: set[int], *counts: int) -> Census:
        matching, citable, compared = counts
        if not tier.filters:
            return Census(None, 0, matching, citable, compared)
        held = corpus.keys(self._backends, tier.filters)
        unlisted = tuple(name for name in tier.filters.court if not courts_named(name))
        naming = corpus.keys(self._backends, Filters(must=unlisted)) if unlisted else ()
        pending = self.searchers[0].scope.like_key in held
        own, elsewhere = len(held - earlier), len(held & earlier) - pending
        return Census(own, elsewhere, matching, citable, compared, len(naming), pending)


def _merged(earlier: Sequence[Precedent], close: Sequence[Precedent]) -> list[Precedent]:
    """`close` are of one search, which numbers their series. A series counts once."""
    firsts: dict[object, Precedent] = {}
    for case in sorted(close, key=lambda case: not case.citable):
        firsts.setdefault(case.series if case.series and case.citable else case.id, case)
    merged = {case.key: case for case in earlier}
    for case in firsts.values():
        known = merged.get(case.key, case)
        merged[case.key] = replace(case, by_holding=known.by_holding, terms=known.terms)
    return list(merged.values())
