"""The clauses, and for a question about a sum the sums, among which the ranker chooses."""

import heapq
from dataclasses import dataclass

from engine.law.judgment import Judgment
from engine.law.questions.features.clauses import ClauseFeatures
from engine.law.questions.features.question import Features, of_question
from engine.law.questions.features.sums import SumFeatures
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import Intent

_MOST_CLAUSES = 40
_MOST_SUMS = 40


@dataclass(frozen=True)
class Candidate:
    """A clause, or a sum with its `value`."""

    start: int
    end: int
    features: Features
    value: float | None = None


@dataclass(frozen=True)
class Choice:
    features: Features
    candidates: list[Candidate]


def choice_for(judgment: Judgment, intent: Intent, grounds: Grounds) -> Choice:
    """Some clause must count."""
    described = ClauseFeatures(judgment, intent, grounds)
    clauses = described.clauses
    promise = [described.promise(number) for number in range(len(clauses))]
    candidates = [
        Candidate(clauses[number].start, clauses[number].end, described.of(number))
        for number in sorted(
            heapq.nlargest(_MOST_CLAUSES, range(len(clauses)), promise.__getitem__)
        )
    ]
    if intent.form == "sum":
        sums = SumFeatures(judgment, grounds, described.kinds)
        numbers = {clause: number for number, clause in enumerate(clauses)}
        placed = [
            (numbers[clause], amount)
            for amount in sums.amounts
            if (clause := judgment.clause_at(amount.start)) and clause in numbers
        ]
        for number, amount in heapq.nlargest(_MOST_SUMS, placed, lambda one: promise[one[0]]):
            features = described.of(number) | sums.of(amount, clauses[number])
            candidates.append(Candidate(amount.start, amount.end, features, amount.value))
    return Choice(of_question(judgment, intent, grounds), candidates)
