"""The causes that a query is likely to be of, by the cause model and by its nearest judgments."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from engine.index.base import Scored, TextIndex
from engine.law.judgment import UNKNOWN_CAUSE, CaseType
from engine.law.reference.causes import are_kin, case_type_of
from engine.law.reference.everyday import fullness
from engine.law.reference.relations import truer_cause
from engine.results.filters import Filters
from engine.search import cause_model

MOST_SEARCHED = 6
VOTERS = 30
# A voter's weight is its share of the best score to this power.
_SHARPNESS = 3
# Each further voter for a cause counts for this much of the one before.
_DECAY = 0.8

# Weights in log-odds: of a cause's votes, and of the number of its judgments up to `_COMMON`.
_VOTE_WEIGHT = 0.8
_COUNT_WEIGHT = 0.4
_COMMON = 8
# How much of a cause's probability goes to another that the facts show to be the truer.
_MOVED_SHARE = 0.75

# A cause is searched by its share of the likeliest one's probability, and never under this.
_LEAST_SHARE = 0.01
# Added to that share for holding the nearest judgment, and for being the likeliest one's kin.
_NEAREST_SHARE = 0.1
_NEAREST_SHARE_OF_SKETCH = 0.3
_KIN_SHARE = 0.03
# As the likeliest cause passes this probability, the nearest judgments count for less and less.
_CERTAIN = 0.9
# Causes of another case type are searched only if together they have this probability.
_LEAST_OTHER_TYPE = 0.2
# The likeliest cause stands first even if the corpus lacks it, unless it is less likely than this.
_LEAST_ABSENT = 0.3
# A cause's weight in recall is its share to this power: a tenth as likely weighs 0.8.
_FLATNESS = 0.1
# The same for the shortest story of a crime. Courts file one dispute under several causes, but
# another charge is other conduct, and a few words cannot tell the two apart in recall.
_FLATNESS_OF_CRIME = 0.4


@dataclass(frozen=True)
class LikelyCauses:
    """The probability of every cause, and the weight of each to search, the likeliest first."""

    probabilities: Mapping[str, float]
    weights: Mapping[str, float]


def likely_causes(
    text: TextIndex,
    facts: str,
    causes_of: Callable[[Sequence[int]], Mapping[int, tuple[str, ...]]],
    counts: Mapping[str, int],
    nearest: Sequence[Scored] | None = None,
) -> LikelyCauses:
    """None are likely if no judgment shares a term with `facts`.

    `causes_of` gives the families of those keys that still exist, and `counts` are the corpus's.
    `nearest` are the best `VOTERS` of the whole index, if the caller has them.
    """
    voters = _voters(nearest or text.search(facts, (), Filters(), VOTERS), causes_of)
    if not voters:
        return LikelyCauses({}, {})
    # The decay bounds what numbers alone can win, so a big cause cannot swamp a better match.
    votes = {
        cause: sum(weight * _DECAY**place for place, weight in enumerate(weights))
        for cause, weights in voters.items()
        if cause != UNKNOWN_CAUSE
    }
    probabilities = _probabilities(facts, votes, counts)
    first = _first(probabilities, counts) if votes else UNKNOWN_CAUSE
    brevity = 1 - fullness(facts)
    shares = {first: 1.0} | _other_shares(first, probabilities, voters, counts, brevity)
    searched = list(shares.items())[:MOST_SEARCHED]
    flatness = _FLATNESS
    if case_type_of(first) == "criminal":
        flatness += (_FLATNESS_OF_CRIME - _FLATNESS) * brevity
    weights = {cause: weight_of(share, flatness) for cause, share in searched}
    return LikelyCauses(probabilities, weights)


def weight_of(share: float, flatness: float = _FLATNESS) -> float:
    """In recall, of a cause that has this share of the likeliest one's probability."""
    return float(round(max(share, _LEAST_SHARE) ** flatness, 3))


def _first(probabilities: Mapping[str, float], counts: Mapping[str, int]) -> str:
    """The likeliest cause. If that is absent and in doubt, the next one here of its case type."""
    likeliest = next(iter(probabilities))
    here = next((cause for cause in probabilities if cause in counts), likeliest)
    in_doubt = probabilities[likeliest] < _LEAST_ABSENT
    return here if in_doubt and case_type_of(here) in (None, case_type_of(likeliest)) else likeliest


def _voters(
    nearest: Sequence[Scored],
    causes_of: Callable[[Sequence[int]], Mapping[int, tuple[str, ...]]],
) -> dict[str, list[float]]:
    """By cause, the weights of the nearest judgments, the greatest first."""
    families = causes_of([hit.key for hit in nearest]) if nearest else {}
    present = [hit for hit in nearest if hit.key in families]
    voters = defaultdict[str, list[float]](list)
    for hit in present:
        for family in families[hit.key]:
            voters[family].append((hit.score / present[0].score) ** _SHARPNESS)
    return dict(voters)


def _probabilities(
    facts: str, votes: Mapping[str, float], counts: Mapping[str, int]
) -> dict[str, float]:
    modelled = cause_model.shipped().log_odds(facts)
    best, all_votes = max(modelled.values()), sum(votes.values())
    # The model has nothing to say of a cause that only this corpus has, so the votes stand in.
    voted = {cause: best * math.sqrt(vote / all_votes) for cause, vote in votes.items()}
    odds = {
        cause: math.exp(
            log_odds
            + _VOTE_WEIGHT * math.sqrt(votes.get(cause, 0))
            + _COUNT_WEIGHT * math.log1p(min(counts.get(cause, 0), _COMMON))
        )
        for cause, log_odds in (voted | modelled).items()
    }
    likeliest = max(odds, key=odds.__getitem__)
    if truer := truer_cause(likeliest, facts):
        moved = odds[likeliest] * _MOVED_SHARE
        odds |= {likeliest: odds[likeliest] - moved, truer: odds.get(truer, 0) + moved}
    total = sum(odds.values())
    return _likeliest_first({cause: own / total for cause, own in odds.items()})


def _other_shares(
    first: str,
    probabilities: Mapping[str, float],
    voters: Mapping[str, Sequence[float]],
    counts: Mapping[str, int],
    brevity: float,
) -> dict[str, float]:
    """The causes worth searching beside the first, each with its share of that one's chance."""
    by_type = defaultdict[CaseType | None, float](float)
    for cause, probability in probabilities.items():
        by_type[case_type_of(cause)] += probability
    types = {None, case_type_of(first), *(t for t, p in by_type.items() if p >= _LEAST_OTHER_TYPE)}
    doubt = min((1 - max(probabilities.values())) / (1 - _CERTAIN), 1)
    # If the likeliest cause is absent, the next that is here takes its place.
    highest = max(probabilities.get(cause, 0) for cause in counts) or 1
    near = {cause for cause in voters if case_type_of(cause) in (None, case_type_of(first))}
    nearest_share = _NEAREST_SHARE + (_NEAREST_SHARE_OF_SKETCH - _NEAREST_SHARE) * brevity
    shares = {
        cause: probabilities.get(cause, 0) / highest
        + nearest_share * doubt * (max(voters[cause]) ** 2 if cause in near else 0)
        + _KIN_SHARE * are_kin(first, cause)
        for cause in counts
        if cause != first and case_type_of(cause) in types
    }
    return _likeliest_first({c: min(s, 1) for c, s in shares.items() if s >= _LEAST_SHARE})


def _likeliest_first(values: Mapping[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda item: (-item[1], item[0])))
