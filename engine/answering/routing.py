"""Whose words count, then the record, else CALQA; and an answer that is in doubt is unsure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from engine.answering import confidence, signs
from engine.answering.provenance import detailed
from engine.law.elements.schema import Schema
from engine.law.judgment import Clause, Judgment
from engine.law.questions.grounds import Ground, Grounds
from engine.law.questions.intent import Intent, read_intent
from engine.law.questions.record import from_record
from engine.law.questions.standing import clauses_that_count
from engine.law.text.sentences import Bounds
from engine.results.answers import Answer, Kind, Span

Read = Callable[[Sequence[str], Judgment, Mapping[str, Sequence[Clause]]], list[Answer]]

# The share of the parser's dispositions and sums that are right, where it gives one.
_RECORD_CONFIDENCE = 0.93
# A yes or a no needs a sentence that holds this much of the question's subject.
_LEAST_GROUNDS = 0.2
# Less is a stray character in common.
_LEAST_PASSAGE = 0.15
_SILENT = Answer("unknown", (), (), _RECORD_CONFIDENCE, source="record")


@dataclass(frozen=True)
class Inquiry:
    """A question, with the clauses that may answer it. The record needs only its intent."""

    question: str
    judgment: Judgment

    @cached_property
    def intent(self) -> Intent:
        return read_intent(self.question, self.judgment)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple(clauses_that_count(self.judgment, self.intent))

    @cached_property
    def grounds(self) -> Grounds:
        return Grounds(self.judgment, self.intent, self.clauses)

    @property
    def asks_a_reason(self) -> bool:
        return self.intent.form == "why" and self.intent.topic == "court"


def answer_questions(
    questions: Sequence[str], judgment: Judgment, schema: Schema, read: Read, threshold: float
) -> list[Answer]:
    """`read` is the model, which is not called if the record answers everything."""
    if not judgment.clauses:  # an article of law has no speakers and no record
        found = [detailed(guess, judgment) for guess in read(questions, judgment, {})]
        return [_unless_in_doubt(answer, threshold) for answer in found]
    inquiries = [Inquiry(question, judgment) for question in questions]
    answers = {one.question: answer for one in inquiries if (answer := recorded(one, schema))}
    left = [one for one in inquiries if one.question not in answers]
    for inquiry, guess in zip(left, guesses(left, judgment, read), strict=True):
        answers[inquiry.question] = _weighed(inquiry, guess)
    found = [detailed(answers[question], judgment) for question in questions]
    return [_unless_in_doubt(answer, threshold) for answer in found]


def _quoted(judgment: Judgment, places: Sequence[Bounds]) -> tuple[Span, ...]:
    return tuple(Span(judgment.text[start:end], start, end) for start, end in places)


def _passage(judgment: Judgment, ground: Ground | None) -> tuple[Span, ...]:
    return (
        _quoted(judgment, [(ground.start, ground.end)])
        if ground and ground.share >= _LEAST_PASSAGE
        else ()
    )


def recorded(inquiry: Inquiry, schema: Schema) -> Answer | None:
    """None where it takes the model."""
    judgment = inquiry.judgment
    if entry := from_record(judgment, inquiry.intent, schema):
        spans, evidence = _quoted(judgment, entry.spans), _quoted(judgment, entry.evidence)
        return Answer(entry.kind, spans, evidence, _RECORD_CONFIDENCE, source="record")
    if not inquiry.clauses:
        return _SILENT
    if inquiry.asks_a_reason and (reason := inquiry.grounds.reason()):
        chance = confidence.chance("reason", signs.of_reason(inquiry.grounds, reason))
        passage = _quoted(judgment, [(reason.start, reason.end)])
        is_about_it = inquiry.grounds.holds_subject(reason.share, _LEAST_GROUNDS)
        return Answer("span", passage, passage, round(chance * is_about_it, 4), source="record")
    return None


def guesses(inquiries: Sequence[Inquiry], judgment: Judgment, read: Read) -> list[Answer]:
    """The model reads only the clauses that count."""
    clauses = {one.question: one.clauses for one in inquiries}
    found = read([one.question for one in inquiries], judgment, clauses) if inquiries else []
    return [detailed(guess, judgment) for guess in found]


def _weighed(inquiry: Inquiry, guess: Answer) -> Answer:
    intent, grounds = inquiry.intent, inquiry.grounds
    nearest = _passage(inquiry.judgment, grounds.best())
    if intent.form == "yes_no":
        return _closed(inquiry, guess, nearest)
    if guess.kind == "span":
        chance = confidence.chance("span", signs.of_span(intent, grounds, guess))
        return replace(guess, confidence=round(chance, 4))
    if guess.kind == "unknown" and not grounds.holds_subject(grounds.anywhere, _LEAST_GROUNDS):
        return guess
    # The model finds nothing though the text speaks of it, or says yes or no to an open question.
    return Answer("unknown", (), nearest, 0.0)


def _closed(inquiry: Inquiry, guess: Answer, nearest: tuple[Span, ...]) -> Answer:
    grounds = inquiry.grounds
    chances = confidence.chances_of_closed(signs.of_closed(inquiry.intent, grounds, guess))
    kind = cast(Kind, max(chances, key=chances.__getitem__))
    own, other = signs.evidence_share(grounds, guess), grounds.best_share
    is_models = guess.kind == kind and own >= other - _LEAST_GROUNDS
    share, evidence = (own, guess.evidence) if is_models else (other, nearest)
    is_grounded = grounds.holds_subject(share, _LEAST_GROUNDS) and any(
        grounds.settles(one.start, one.end) for one in evidence
    )
    if kind != "unknown" and not is_grounded:
        return Answer("unknown", (), evidence, 0.0)
    return Answer(kind, (), evidence, round(chances[kind], 4))


def _unless_in_doubt(answer: Answer, threshold: float) -> Answer:
    """An unsure answer keeps its best passage. One that is sure that nothing is said has none."""
    if answer.confidence < threshold:
        return replace(answer, kind="unknown", spans=(), parsed=(), unsure=True)
    if answer.kind == "unknown":
        return Answer("unknown", (), (), answer.confidence, source=answer.source)
    return answer
