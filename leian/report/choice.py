"""Which of a tier's close cases are set out in full."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.law.holdings.favour import is_criminal, is_decided
from engine.law.points.point import DEFENCES, Point
from engine.law.points.treatment import treatment
from engine.law.reference.causes import families
from leian.report import corpus
from leian.report.corpus import Precedent
from leian.report.tier_search import CASES_A_TIER, Finding, Searcher


def is_recent(case: Precedent, since: datetime.date) -> bool:
    return case.judgment.date is not None and case.judgment.date >= since


def _sure_causes(searcher: Searcher) -> Sequence[str]:
    """Of causes that were guessed with confidence, only the likeliest."""
    scope = searcher.scope
    is_sure = scope.inferred and not (searcher.search.cause_doubtful or scope.absent)
    return families(scope.causes[:1]) if is_sure else scope.families


@dataclass(frozen=True)
class Choice:
    """A case that is set out has one of `causes`, if there are any.

    `criminal` is None where the author chose the causes, and so the kind of case.
    """

    since: datetime.date
    decisive: Sequence[Point]
    criminal: bool | None
    causes: frozenset[str]
    on_the_merits: bool

    @classmethod
    def for_case(
        cls,
        searchers: Sequence[Searcher],
        since: datetime.date,
        decisive: Sequence[Point],
        *,
        criminal: bool,
    ) -> "Choice":
        """A question of procedure is known by its hits, most of which decide no merits."""
        first, each = searchers[0], list(map(_sure_causes, searchers))
        hits = corpus.hits(first.backends, first.search, first.search.search_id)
        decided = [is_decided(case.judgment) for case in hits if case.citable]
        causes = frozenset(cause for some in each for cause in some if all(each))
        kind = criminal if first.scope.inferred else None
        return cls(since, decisive, kind, causes, 2 * sum(decided) > len(decided))

    def _speaks_to(self, case: Precedent, points: Sequence[Point]) -> bool:
        return case.by_holding or not points or any(treatment(case.judgment, p) for p in points)

    def _is_relevant(self, case: Precedent) -> bool:
        """A ruling on jurisdiction retells a sale, and a killing may raise no defence at all."""
        judgment = case.judgment
        defences = [point for point in self.decisive if point.circumstance in DEFENCES]
        return case.by_holding or (
            self.criminal in (None, is_criminal(judgment))
            and (is_decided(judgment) or not self.on_the_merits)
            and self._speaks_to(case, defences)
        )

    def _has_cause(self, case: Precedent) -> bool:
        shares = not self.causes.isdisjoint(families(case.judgment.causes))
        return shares or case.by_holding or not self.causes

    def of(self, finding: Finding, ticked: Sequence[Precedent] | None) -> Finding:
        def in_order(cases: Iterable[Precedent]) -> list[Precedent]:
            return sorted(
                cases,
                key=lambda case: (
                    not case.citable,
                    not self._speaks_to(case, self.decisive),
                    not (finding.tier.selected or is_recent(case, self.since)),
                ),
            )

        close = in_order(filter(self._is_relevant, finding.others))
        if ticked is None:
            chosen = list(filter(self._has_cause, close))[:CASES_A_TIER]
        else:
            held = {case.key: case for case in close if case.by_holding}
            chosen = in_order(held.get(case.key, case) for case in ticked)
        keys = {case.key for case in chosen}
        others = [case for case in close if case.key not in keys][:CASES_A_TIER]
        beside = len(finding.others) - len(close)
        return replace(finding, chosen=tuple(chosen), others=tuple(others), beside_the_point=beside)
