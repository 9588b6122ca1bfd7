"""The order of the candidates: by likeness, and where that is near, by what can be cited."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from engine.law.judgment import Judgment
from engine.ranking.match import CLOSE, Match
from engine.results.filters import is_citable
from engine.search.closeness import Criteria
from engine.search.recall import Candidate
from engine.store.judgments import Stored
from engine.store.searches import Pairs

# The network reads this many candidates, or as many as there are to be hits.
_READ_BY_NETWORK = 10
# A score's odds are multiplied by these: for a text with no ruling, and for one with no number.
_FRAGMENT_ODDS = 0.4
_UNNUMBERED_ODDS = 0.85
_LAST_DIGIT = 1e-6


class Reranker(Protocol):
    @property
    def has_direct_signals(self) -> bool:
        """Whether candidates can be ordered without the network."""

    def match_directly(self, query: Judgment, candidates: Sequence[Judgment]) -> list[Match]:
        """Compare each candidate with the query, without the network."""

    def match(self, query: Judgment, candidates: Sequence[Judgment]) -> list[Match]:
        """The same, with it."""

    def rank(self, matches: Sequence[Match], recall_scores: Sequence[float]) -> list[float]:
        """A score for each of one query's matches."""


@dataclass(frozen=True)
class Ranked:
    """`win_rate` is the reranker's own score."""

    stored: Stored
    candidate: Candidate
    score: float
    match: Match | None = None
    win_rate: float | None = None
    closeness: float | None = None

    @property
    def place(self) -> tuple[int, int]:
        return self.stored.key, self.stored.position

    @property
    def order(self) -> tuple[float, str]:
        return -self.score, self.stored.id


def rerank(
    reranker: Reranker, criteria: Criteria, recalled: Sequence[Ranked], pairs: Pairs, k: int
) -> list[Ranked]:
    """Best first. The direct signals order all, and the network then reorders the best few.

    `pairs` are the matches of an earlier run, which are not made again.
    """
    kept = {e.stored.key: Match.from_bytes(pairs[e.place]) for e in recalled if e.place in pairs}

    def match(
        entries: Sequence[Ranked], how: Callable[[Judgment, Sequence[Judgment]], list[Match]]
    ) -> None:
        fresh = how(criteria.case, [entry.stored.judgment for entry in entries])
        kept.update(zip((entry.stored.key for entry in entries), fresh, strict=True))

    def scored(read: set[int]) -> list[Ranked]:
        matches = [kept[entry.stored.key] for entry in recalled]
        counted = [
            own if entry.stored.key in read or not own.vector else replace(own, vector=b"")
            for entry, own in zip(recalled, matches, strict=True)
        ]
        rates = reranker.rank(counted, [entry.candidate.fused for entry in recalled])
        ranked = (
            Ranked(entry.stored, entry.candidate, _with_odds(rate, factor), own, rate, near)
            for entry, own, rate, near, factor in zip(
                recalled, matches, rates, nears, factors, strict=True
            )
        )
        return sorted(ranked, key=lambda entry: (entry.stored.key not in read, entry.order))

    match([entry for entry in recalled if entry.stored.key not in kept], reranker.match_directly)
    nears = [criteria.closeness(kept[e.stored.key].closeness, e.stored.judgment) for e in recalled]
    # The signals count for little on a sketch, so its closeness takes their place.
    factors = [
        _standing(entry.stored.judgment)
        * (max(near, _LAST_DIGIT) / CLOSE) ** (1 - criteria.fullness)
        for entry, near in zip(recalled, nears, strict=True)
    ]
    few = scored(set())[: max(k, _READ_BY_NETWORK)] if reranker.has_direct_signals else recalled
    match([entry for entry in few if not kept[entry.stored.key].vector], reranker.match)
    return scored({entry.stored.key for entry in few})


def _standing(judgment: Judgment) -> float:
    if is_citable(judgment):
        return 1.0
    return _UNNUMBERED_ODDS if judgment.section("ruling") else _FRAGMENT_ODDS


def _with_odds(win_rate: float, factor: float) -> float:
    return round(win_rate * factor / (win_rate * factor + 1 - win_rate), 6)


def replacements_first(ranked: Sequence[Ranked], reversals: Mapping[str, str]) -> list[Ranked]:
    """A judgment that replaced a better-placed one takes its place, and that one follows it.

    `reversals` gives the id of the replacement by the id of what it replaced.
    """
    ranked = list(ranked)
    for _ in range(2):  # an appeal, and then a retrial
        for old, new in reversals.items():
            places = {entry.stored.id: place for place, entry in enumerate(ranked)}
            if (first := places[old]) < places.get(new, -1):
                score, replacement = ranked[first].score, ranked.pop(places[new])
                below = replace(ranked[first], score=round(max(score - _LAST_DIGIT, 0), 6))
                ranked[first : first + 1] = replace(replacement, score=score), below
    return ranked
