"""How the close cases went on each issue of the pending case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.law.holdings.favour import is_criminal, is_decided
from engine.law.points.claims import Result
from engine.law.points.point import DEFENCES, VAGUE_CLAIMS, Point, of_circumstance, of_claim
from engine.law.points.treatment import treatment
from engine.law.text.sentences import Bounds
from engine.statistics.counting import counted
from engine.statistics.pool import case_of, close_keys, pool_of
from leian.report import corpus
from leian.report.corpus import Precedent
from leian.report.tier_search import Searcher
from leian.report.tiers import Tier, tier_of

_WAYS: tuple[Result | None, ...] = ("allowed", "partly", "refused", None)
_QUOTED_A_WAY = 2
_QUOTED_AT_LEAST = 3
_PROPOSED = 3
_SOUGHT = 30


@dataclass(frozen=True)
class Position:
    """Which way a case went, or None if that was not read, and the court's words."""

    case: Precedent
    way: Result | None
    passages: tuple[Bounds, ...]


@dataclass(frozen=True)
class Treated:
    """The counted cases that speak to a `point`, the weightiest first.

    `distant` went a way that few or none of those did. They are not close, and are not counted.
    """

    point: Point
    positions: tuple[Position, ...]
    distant: tuple[Position, ...] = ()

    @property
    def ways(self) -> Mapping[Result | None, list[Position]]:
        return {way: [one for one in self.positions if one.way == way] for way in _WAYS}

    def shown(self, way: Result | None) -> list[Position]:
        """Those with no result are quoted only where too few have one."""
        if way is not None:
            return self.ways[way][:_QUOTED_A_WAY]
        read = sum(len(self.shown(other)) for other in _WAYS if other)
        return self.ways[None][: max(_QUOTED_AT_LEAST - read, 0)]

    @property
    def quoted(self) -> list[Position]:
        return [*(one for way in _WAYS for one in self.shown(way)), *self.distant]


@dataclass(frozen=True)
class Analysis:
    """Of `total` cases. The `issues` were `proposed` if the author gave none."""

    criminal: bool
    total: int
    issues: tuple[Treated, ...]
    proposed: bool


def _on(point: Point, cases: Iterable[Precedent]) -> Iterator[Position]:
    for case in cases:
        if found := treatment(case.judgment, point):
            yield Position(case, found.result, tuple(filter(None, [found.passage, found.order])))


def _counted(
    searchers: Sequence[Searcher], shown: Sequence[Precedent], order: Sequence[Tier], criminal: bool
) -> list[Precedent]:
    """By tier; within one, those that the report shows, and then the closest."""
    backends = searchers[0].backends
    known = {case.key: case for case in shown if case.close or case.by_holding}
    pools = (pool_of(backends, one.search, case_of(backends, one.search)) for one in searchers)
    near = dict.fromkeys([*known, *(key for pool in pools for key in close_keys(pool))])
    near.pop(searchers[0].scope.like_key or 0, None)
    # A case that is shown stands for its other instances.
    kept = counted(backends, list(near))
    keys = [key for key in near if key in kept.cases or (key in known and key in kept.same_case)]
    cases = (known.get(case.key, case) for case in corpus.precedents(backends, keys))
    fit = (
        case
        for case in cases
        if case.citable
        and (case.key in known or is_decided(case.judgment))
        and is_criminal(case.judgment) == criminal
    )
    return sorted(corpus.each_case_once(fit), key=lambda c: order.index(tier_of(c.judgment, order)))


def _common(cases: Sequence[Precedent], criminal: bool) -> list[Point]:
    """What at least a third of the cases ruled on."""
    counts = Counter[str]()
    for judgment in (case.judgment for case in cases):
        found = (one.name for each in judgment.convictions for one in each.circumstances)
        claimed = (one.kind for one in judgment.claims if not (one.counterclaim or one.part_of))
        counts.update(dict.fromkeys(found if criminal else claimed, 1))
    names = [
        n for n, count in counts.most_common() if 3 * count >= len(cases) and n not in VAGUE_CLAIMS
    ]
    return list(map(of_circumstance if criminal else of_claim, names))


def _proposed(raised: Sequence[Point], cases: Sequence[Precedent], criminal: bool) -> list[Point]:
    """What the facts raise and the cases speak to; or failing that, what the cases rule on."""
    points = [
        point for point in raised if point.circumstance in DEFENCES or next(_on(point, cases), None)
    ]
    return (points or _common(cases, criminal))[:_PROPOSED]


def _distant(
    searcher: Searcher, treated: Treated, close: Sequence[Precedent], criminal: bool
) -> Iterator[Position]:
    """For the rarer way, the author's hits; for one that no case went, any case of the causes."""
    point, ways, backends, search = treated.point, treated.ways, searcher.backends, searcher.search

    def positions(found: Iterable[Precedent]) -> list[Position]:
        others = corpus.each_case_once([*close, *found])[len(close) :]
        fit = (c for c in others if c.citable and is_criminal(c.judgment) == criminal)
        return list(_on(point, (case for case in fit if case.key != searcher.scope.like_key)))

    wanted: Sequence[Result | None] = ("allowed", "refused") if point.has_ways else (None,)
    most = max(len(ways[way]) for way in wanted)
    hits = corpus.hits(backends, search, search.search_id)
    own = positions(case for case in hits if not case.close)
    for way in wanted:
        going = [one for one in own if one.way == way]
        if not (going or ways[way]):
            filters = replace(search.query.filters, citable=True)
            found = backends.indexes.text.search(
                point.wording, searcher.scope.families, filters, _SOUGHT
            )
            sought = positions(corpus.precedents(backends, (one.key for one in found)))
            going = [one for one in sought if one.way == way][:1]
        if len(ways[way]) < max(most, 1):
            yield from going[:_QUOTED_A_WAY]


def analyse(
    searchers: Sequence[Searcher],
    shown: Sequence[Precedent],
    order: Sequence[Tier],
    given: Sequence[Point],
    raised: Sequence[Point],
    *,
    criminal: bool,
) -> Analysis:
    cases = _counted(searchers, shown, order, criminal)
    points = given or _proposed(raised, cases, criminal)
    close = (Treated(point, tuple(_on(point, cases))) for point in points)
    treated = (
        replace(one, distant=tuple(_distant(searchers[0], one, cases, criminal))) for one in close
    )
    return Analysis(criminal, len(cases), tuple(treated), not given)
