"""Guiding and library cases, matched by their holdings whatever their cause.

A holding is abstract and its facts are often unlike ours, so closeness of facts misses it.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.backends import Backends
from engine.index.terms import hashed, query_terms, rarity, terms
from engine.law.judgment import Judgment
from engine.law.points.headnotes import keywords, names_a_claim, shared_terms, turns_on
from engine.law.points.point import Point
from engine.law.reference.causes import case_type_of, families
from engine.results.filters import Filters
from leian.report import corpus
from leian.report.corpus import Precedent

_NEAREST = 40
_NEAREST_WITH_A_TERM = 15
# The least likeness of a holding's wording, by whether the case shares a term and our cause.
_LEAST_LIKENESS = {
    (True, True): 0.05,
    (True, False): 0.1,
    (False, True): 0.09,
    (False, False): math.inf,
}


def _weights(words: Iterable[str]) -> dict[str, float]:
    distinct = sorted(set(words))
    return dict(zip(distinct, rarity(hashed(distinct)).tolist(), strict=True))


def _likeness(ours: dict[str, float], judgment: Judgment) -> float:
    """The cosine of the two texts' terms, each weighted by its rarity."""
    theirs = _weights(terms("，".join([judgment.holding or "", *keywords(judgment)])))
    shared = sum(weight**2 for term, weight in theirs.items() if term in ours)
    return shared and shared / math.hypot(*ours.values()) / math.hypot(*theirs.values())


def by_holding(
    backends: Backends,
    case: Judgment,
    causes: Sequence[str],
    points: Sequence[Point],
    decisive: Sequence[Point],
    filters: Filters,
) -> tuple[list[Precedent], set[int]]:
    """Those that bear on the case, best first, and the keys of all that were compared.

    A case that is filed under the very term of a `decisive` point needs no other likeness.
    Nor does one of our cause that is filed under a claim of ours.
    """
    asked, text = "。".join([case.facts, *(one.wording for one in decisive)]), backends.indexes.text
    found = text.search(asked, (), filters, _NEAREST)
    for point in decisive:
        found += text.search(point.wording, (), filters, _NEAREST_WITH_A_TERM)
    nearest = list(dict.fromkeys(one.key for one in found))
    ours, searched = _weights(query_terms(asked)), set(families(causes) if causes else ())
    kind = case_type_of(case.causes[0]) if case.causes else None
    matched = []
    for place, one in enumerate(corpus.precedents(backends, nearest)):
        judgment = one.judgment
        if kind and judgment.case_type not in (kind, None):
            continue
        shared = shared_terms(case.facts, points, judgment)
        likeness = _likeness(ours, judgment)
        is_decisive = any(turns_on(point, shared) for point in decisive)
        same_cause = not searched.isdisjoint(families(judgment.causes))
        same_claim = same_cause and names_a_claim(points, shared)
        if is_decisive or same_claim or likeness >= _LEAST_LIKENESS[bool(shared), same_cause]:
            order = (0, place) if is_decisive else (1, -likeness)
            matched.append((order, replace(one, by_holding=True, terms=tuple(shared))))
    return [one for _, one in sorted(matched, key=lambda pair: pair[0])], set(nearest)
