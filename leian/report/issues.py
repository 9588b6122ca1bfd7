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
    passage: Bounds


@dataclass(frozen=True)
class Treated:
    """The counted cases that speak to a `point`, the weightiest first.

    `distant` went a way that none of those did. They are not close, and are not counted.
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
            yield Position(case, found.result, found.passage)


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
    """For a way that no close case went, one of the same causes that the issue's words find."""
    point = treated.point
    ways: Sequence[Result | None] = ("allowed", "refused") if point.has_ways else (None,)
    if not (lacking := [way for way in ways if not treated.ways[way]]):
        return
    scope, filters = searcher.scope, replace(searcher.search.query.filters, citable=True)
    found = searcher.backends.indexes.text.search(point.wording, scope.families, filters, _SOUGHT)
    keys = (one.key for one in found if one.key != scope.like_key)
    cases = corpus.each_case_once([*close, *corpus.precedents(searcher.backends, keys)])
    fit = (c for c in cases[len(close) :] if c.citable and is_criminal(c.judgment) == criminal)
    positions = list(_on(point, fit))
    for way in lacking:
        yield from [one for one in positions if one.way == way][:1]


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
