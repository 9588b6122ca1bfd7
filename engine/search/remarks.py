"""What a search says beside its hits: how sure the cause is, and what the hits leave out."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap

from engine.backends import Backends
from engine.law.judgment import UNKNOWN_CAUSE, Judgment
from engine.ranking.match import CLOSE
from engine.results.searches import CauseCandidate, Elsewhere, Query, Remarks
from engine.search.closeness import Criteria
from engine.search.likely_causes import VOTERS
from engine.search.obstacles import obstacles
from engine.search.scope import Scope, probabilities_of
from engine.store import judgments

# The cause is in doubt if the likeliest has less than this probability.
_SURE = 0.5
# Close cases under other causes are looked for among this many of the nearest by BM25.
_NEAREST_ANYWHERE = 20


def remarks(backends: Backends, query: Query, scope: Scope, hits: Sequence[Judgment]) -> Remarks:
    return Remarks(
        cause_candidates=tuple(starmap(CauseCandidate, scope.candidates.items())),
        cause_doubtful=bool(scope.weights) and max(scope.probabilities.values(), default=0) < _SURE,
        absent_cause=scope.absent,
        emptied_by=()
        if hits
        else obstacles(backends.indexes.text, scope.families, query.filters, but=scope.like_key),
        elsewhere=_elsewhere(backends, query, scope) if query.causes and query.rerank else (),
        missing_facts=scope.criteria.lacked(hits) if hits else (),
    )


def _elsewhere(backends: Backends, query: Query, scope: Scope) -> tuple[Elsewhere, ...]:
    case, searched = scope.case, {*scope.families}
    found = backends.indexes.text.search(case.facts, (), query.filters, VOTERS)
    nearest, voters = found[:_NEAREST_ANYWHERE], None if query.filters else found
    with backends.database.read() as connection:
        causes = judgments.families_of(connection, (hit.key for hit in nearest))
        keys = [key for key in causes if key != scope.like_key and searched.isdisjoint(causes[key])]
        others = judgments.fetch(connection, keys, backends.schemas).values()
    matches = backends.reranker.match_directly(case, [other.judgment for other in others])
    criteria = Criteria(case, probabilities_of(backends, case, voters) if others else None)
    counts = Counter(
        family
        for other, match in zip(others, matches, strict=True)
        if criteria.closeness(match.closeness, other.judgment) >= CLOSE
        for family in other.families
        if family != UNKNOWN_CAUSE
    )
    return tuple(Elsewhere(cause, count) for cause, count in counts.most_common())
