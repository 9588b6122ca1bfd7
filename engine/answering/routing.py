"""Whose words count, then the record, else the models; and an answer that is in doubt is unsure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from engine.answering import closed, confidence, open_ended, signs
from engine.answering.inquiry import Inquiry
from engine.answering.provenance import detailed
from engine.law.elements.schema import Schema
from engine.law.judgment import Clause, Judgment
from engine.law.questions.premises import is_spoken_of
from engine.law.questions.record import from_record
from engine.law.questions.record.particulars import asks_a_particular
from engine.law.questions.record.suit import first_order, is_about_the_suit
from engine.results.answers import Answer

Read = Callable[[Sequence[str], Judgment, Mapping[str, Sequence[Clause]]], list[Answer]]

# The share of the parser's dispositions and sums that are right, where it gives one.
_RECORD_CONFIDENCE = 0.93
_SILENT = Answer("unknown", (), (), _RECORD_CONFIDENCE, source="record")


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
        answers[inquiry.question] = weighed(inquiry, guess, threshold)
    found = [detailed(answers[question], judgment) for question in questions]
    return [_unless_in_doubt(answer, threshold) for answer in found]


def recorded(inquiry: Inquiry, schema: Schema) -> Answer | None:
    """None where it takes the model."""
    judgment = inquiry.judgment
    if inquiry.premises.are_of_a_later_instance:
        return _SILENT
    if entry := from_record(judgment, inquiry.intent, schema):
        spans, evidence = inquiry.quoted(entry.spans), inquiry.quoted(entry.evidence)
        answer = Answer(entry.kind, spans, evidence, _RECORD_CONFIDENCE, source="record")
        if inquiry.is_of_the_party_asked(answer):
            return answer
    if asks_a_particular(judgment, inquiry.intent):
        return Answer("unknown", (), (), 0, source="record")
    if not inquiry.clauses or inquiry.premises.are_never_mentioned:
        return _SILENT
    if is_about_the_suit(inquiry.intent):
        return Answer("unknown", (), inquiry.quoted(first_order(judgment)), 0, source="record")
    if inquiry.asks_a_reason and (reason := inquiry.grounds.reason()):
        chance = confidence.chance("reason", signs.of_reason(inquiry.grounds, reason))
        passage = inquiry.quoted([(reason.start, reason.end)])
        is_about_it = inquiry.grounds.holds_subject(reason.share) and is_spoken_of(
            inquiry.intent, passage[0].text
        )
        return Answer("span", passage, passage, round(chance * is_about_it, 4), source="record")
    return None


def guesses(inquiries: Sequence[Inquiry], judgment: Judgment, read: Read) -> list[Answer]:
    """The model reads only the clauses that count."""
    clauses = {one.question: one.clauses for one in inquiries}
    found = read([one.question for one in inquiries], judgment, clauses) if inquiries else []
    return [detailed(guess, judgment) for guess in found]


def weighed(inquiry: Inquiry, guess: Answer, threshold: float) -> Answer:
    if inquiry.intent.form == "yes_no":
        answer = closed.weighed(inquiry, guess)
    else:
        answer = open_ended.weighed(inquiry, guess, threshold)
    return answer if inquiry.is_of_the_party_asked(answer) else replace(answer, confidence=0)


def _unless_in_doubt(answer: Answer, threshold: float) -> Answer:
    """An unsure answer keeps its best passage. One that is sure that nothing is said has none."""
    if answer.confidence < threshold:
        return replace(answer, kind="unknown", spans=(), parsed=(), unsure=True)
    if answer.kind == "unknown":
        return Answer("unknown", (), (), answer.confidence, source=answer.source)
    return answer
