"""The candidates that are worth reranking: those near a case by its words, or by its vector."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

from engine.index.base import Scored, TextIndex
from engine.index.vector.vectors import VectorIndex
from engine.law.judgment import Judgment
from engine.law.reference.everyday import fullness
from engine.results.filters import Filters

# The vector's share of a fused score. A few words say too little to place a case by.
_VECTOR_SHARE = 0.3
_VECTOR_SHARE_OF_SKETCH = 0.15


@dataclass(frozen=True)
class Candidate:
    """A score is None where that side did not find the judgment. `fused` is from 0 to 1."""

    key: int
    bm25: float | None
    vector: float | None
    fused: float
    # Of its cause, where that is one of several likely ones.
    weight: float = 1.0


def recall(
    text: TextIndex,
    vectors: VectorIndex,
    query: Judgment,
    families: Sequence[str],
    filters: Filters,
    depth: int,
    weights: Sequence[float] = (),
) -> list[Candidate]:
    """At most `depth` candidates of those `families` that pass `filters`, best first.

    With a weight for each, the families are searched apart, so that a big one crowds out none.
    """
    allowed = text.matching(families, filters) if filters else None
    groups = [[family] for family in families] if weights else [families]
    with ThreadPoolExecutor(1) as beside:
        words = beside.map(lambda group: text.search(query.facts, group, filters, depth), groups)
        by_vector = [found for (found,) in vectors.search_apart([query], groups, allowed, depth)]
    by_words, weight_of = list(words), dict[int, float]()
    for weight, *found in zip(weights or [1.0], by_words, by_vector, strict=True):
        for hit in chain(*found):
            weight_of[hit.key] = max(weight, weight_of.get(hit.key, 0))

    def merged(rankings: Sequence[Sequence[Scored]]) -> list[Scored]:
        hits = set(chain(*rankings))
        return sorted(hits, key=lambda hit: (-hit.score * weight_of[hit.key], hit.key))[:depth]

    return fuse(merged(by_words), merged(by_vector), fullness(query.facts), weight_of)[:depth]


def fuse(
    by_words: Sequence[Scored],
    by_vector: Sequence[Scored],
    query_fullness: float = 1.0,
    weight_of: Mapping[int, float] | None = None,
) -> list[Candidate]:
    """Mix two rankings by their scores, each scaled to its own range, since BM25 has no scale."""
    bm25 = {hit.key: hit.score for hit in by_words}
    vector = {hit.key: hit.score for hit in by_vector}
    weight_of = weight_of or {}
    mix = _VECTOR_SHARE_OF_SKETCH + (_VECTOR_SHARE - _VECTOR_SHARE_OF_SKETCH) * query_fullness
    fused = defaultdict[int, float](float)
    for plain, share in ((bm25, 1 - mix), (vector, mix)):
        scores = {key: score * weight_of.get(key, 1) for key, score in plain.items()}
        low, high = min(scores.values(), default=0), max(scores.values(), default=0)
        for key, score in scores.items():
            fused[key] += share * ((score - low) / (high - low) if high > low else 1)
    candidates = [
        Candidate(key, bm25.get(key), vector.get(key), round(score, 6), weight_of.get(key, 1))
        for key, score in fused.items()
    ]
    return sorted(candidates, key=lambda candidate: (-candidate.fused, candidate.key))
