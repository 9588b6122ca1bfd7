"""Whether a hit is close: alike, of a likely cause, and with what sets the query apart."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from statistics import fmean

from engine.index.terms import hashed, rarity, terms
from engine.law.judgment import Judgment
from engine.law.reference.causes import are_kin
from engine.law.reference.everyday import (
    Notion,
    distinctive_facts,
    everyday_notions,
    fullness,
    without_chatter,
)
from engine.law.text.negation import is_denied
from engine.law.text.width import caseless
from engine.ranking.cases import known_families
from engine.ranking.match import CLOSE

# A close hit may lack this share of the query's distinctive facts: none of two, one of three.
_MOST_LACKED = 0.34
# The closeness of a hit that cannot be close is multiplied by this.
_NOT_CLOSE = CLOSE - 0.05
# From this likeness on, a hit is a copy of the query, however short that is.
_COPY = 0.8

# A notion weighs as much as a rare pair of characters. A pair that the vocabulary lacks may be
# what sets the story apart, or may straddle two words.
_NOTION_WEIGHT = 5.5
_UNKNOWN_WEIGHT = 3.0
# BM25's k1 and b, and the usual length of facts and reasoning: a long text says all by chance.
_SATURATION = 0.5
_LENGTH_SHARE = 0.75
_USUAL_LENGTH = 2_000
# A cause has this share of the probability of its parent, children and siblings.
_KIN_SHARE = 0.5
# A sketch's closeness is multiplied by the probability of the hit's cause to this power.
_CAUSE_POWER = 0.3
_LEAST_CHANCE = 0.005
# A denial reaches a fact across these: 未取得被害人的谅解.
_WHOSE = "(?:(?:被害[人方]|对方)(?:[家亲]属)?的?)?"


class Criteria:
    """What a judgment must have to be close to `case`.

    `probabilities` are of the causes, where those were guessed. No judgment is close if the
    likeliest cause is `absent` from the corpus.
    """

    def __init__(
        self, case: Judgment, probabilities: Mapping[str, float] | None = None, absent: bool = False
    ) -> None:
        self.fullness = fullness(case.facts)
        self.case, self._absent = case, absent
        self._probabilities = probabilities or dict.fromkeys(known_families(case), 1.0)
        self._facts = distinctive_facts(case.facts)

    def closeness(self, likeness: float, hit: Judgment) -> float:
        """`likeness` is the reranker's, which needs a full account to go by."""
        if self.fullness < 1 and likeness < _COPY:
            of_sketch = self._coverage(hit) * self._chance_of_cause(hit) ** _CAUSE_POWER
            likeness = round(self.fullness * likeness + (1 - self.fullness) * of_sketch, 4)
        if self._absent or len(self.lacked([hit])) > _MOST_LACKED * len(self._facts):
            return round(likeness * _NOT_CLOSE, 4)
        return likeness

    def share_of_charges(self, hit: Judgment) -> float:
        """How much of a judgment of several charges is about what a sketch tells, up to 1."""
        if hit.case_type != "criminal":
            return 1.0
        chances = self._chances(hit)
        return float((fmean(chances) / max(chances)) ** (2 * (1 - self.fullness)))

    def lacked(self, judgments: Iterable[Judgment]) -> tuple[str, ...]:
        """Those of the query's distinctive facts that none of the judgments has, in any word."""
        lacking = self._facts
        for judgment in judgments:
            lacking = {word: one for word, one in lacking.items() if not _states(judgment, one)}
        return tuple(lacking)

    @cached_property
    def _points(self) -> dict[tuple[str, ...], float]:
        """What the query says, each as the words that would say it, with a weight."""
        text = caseless(self.case.facts)
        notions = everyday_notions(text)
        for word in (word for notion in notions for word in notion.everyday):
            text = text.replace(word, ",")
        pairs = list(dict.fromkeys(terms(without_chatter(text))))
        weights = rarity(hashed(pairs), _UNKNOWN_WEIGHT).tolist()
        return {notion.words: _NOTION_WEIGHT for notion in notions} | {
            (pair,): weight for pair, weight in zip(pairs, weights, strict=True)
        }

    def _coverage(self, hit: Judgment) -> float:
        """The share of the query's points that the hit makes, and more than in passing."""
        text = caseless(hit.facts + hit.words("reasoning"))
        half = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * len(text) / _USUAL_LENGTH)
        counts = ((sum(map(text.count, words)), weight) for words, weight in self._points.items())
        met = sum(weight * count / (count + half) for count, weight in counts)
        return met / (sum(self._points.values()) or 1)

    def _chance_of_cause(self, hit: Judgment) -> float:
        """Of a hit's charges the least likely counts: a murder with a theft is no case of theft."""
        chances = self._chances(hit)
        return min(chances) if hit.case_type == "criminal" else max(chances)

    def _chances(self, hit: Judgment) -> list[float]:
        chances = (
            sum(
                probability * (1 if cause == likely else _KIN_SHARE * are_kin(likely, cause))
                for likely, probability in self._probabilities.items()
            )
            for cause in sorted(known_families(hit) if self._probabilities else ())
        )
        return [min(max(chance, _LEAST_CHANCE), 1) for chance in chances] or [1.0]


def _states(judgment: Judgment, notion: Notion) -> bool:
    """A quoted statute does not count. Nor does a denial, unless it is the court's own holding."""
    text = judgment.text
    if not notion.is_in(text):
        return False
    for found in re.finditer(f"{_WHOSE}(?:{'|'.join(notion.words)})", text):
        clause = judgment.clause_at(found.start())
        if clause and clause.stance == "statute":
            continue
        if (clause and clause.section == "reasoning") or not is_denied(text, *found.span()):
            return True
    return False
