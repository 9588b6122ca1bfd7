"""A question about one judgment, and what is worked out for it, each thing when first needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.answering.ranker.candidates import choice_for
from engine.answering.ranker.opinion import Opinion
from engine.law.judgment import Clause, Judgment
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import Intent, read_intent
from engine.law.questions.payers import is_of_the_payer
from engine.law.questions.premises import Premises, lacking
from engine.law.questions.standing import clauses_that_count
from engine.law.text.sentences import Bounds
from engine.results.answers import Answer, Span

# Less is a stray character in common.
_LEAST_SHARE = 0.15
# The regressions were fitted on questions written for their judgments. Put to any judgment, a
# question often shares only some words with it: 共同犯罪 with 打击犯罪.
_ODDS_LACKING = {"nothing": 1, "a word": 0.4, "every word": 0.02}


@dataclass(frozen=True)
class Inquiry:
    question: str
    judgment: Judgment

    @cached_property
    def intent(self) -> Intent:
        return read_intent(self.question, self.judgment)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple(clauses_that_count(self.judgment, self.intent))

    @cached_property
    def premises(self) -> Premises:
        return Premises(self.judgment, self.intent)

    @cached_property
    def grounds(self) -> Grounds:
        return Grounds(self.judgment, self.intent, self.clauses)

    @cached_property
    def opinion(self) -> Opinion:
        from engine.answering.ranker.network import shipped  # the record needs no torch

        return shipped().opinion(choice_for(self.judgment, self.intent, self.grounds))

    @property
    def asks_a_reason(self) -> bool:
        return self.intent.form == "why" and self.intent.topic == "court"

    def is_of_the_party_asked(self, answer: Answer) -> bool:
        """What one party must pay says nothing of another."""
        if answer.kind == "unknown" or self.intent.form not in ("yes_no", "sum"):
            return True
        evidence = [(one.start, one.end) for one in answer.evidence or answer.spans]
        return is_of_the_payer(self.judgment, self.intent, evidence, refuses=answer.kind == "no")

    def discounted(self, answer: Answer) -> Answer:
        """Less sure, if its evidence lacks a word of the question."""
        lack = lacking(self.intent, "".join(one.text for one in answer.evidence))
        odds = answer.confidence * _ODDS_LACKING[lack]
        return replace(answer, confidence=round(odds / (odds + 1 - answer.confidence), 4))

    @property
    def nearest(self) -> tuple[Span, ...]:
        """The sentence that holds most of the subject, if one speaks of it."""
        best = self.grounds.best()
        return self.quoted([(best.start, best.end)] if best and best.share >= _LEAST_SHARE else [])

    def quoted(self, places: Sequence[Bounds]) -> tuple[Span, ...]:
        return tuple(Span(self.judgment.text[start:end], start, end) for start, end in places)
