"""Answers that the parsed claims, convictions and elements already hold."""

from engine.law.elements.schema import Schema
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.record.appearance import on_appearance
from engine.law.questions.record.claims import on_claims
from engine.law.questions.record.convictions import on_convictions
from engine.law.questions.record.elements import on_elements
from engine.law.questions.record.entry import Recorded
from engine.law.questions.record.particulars import on_particulars
from engine.law.questions.record.parts import whole_part
from engine.law.questions.record.suit import on_the_suit


def from_record(judgment: Judgment, intent: Intent, schema: Schema) -> Recorded | None:
    """None unless the question asks for what an entry holds, and for no more."""
    for find in (on_particulars, whole_part, on_appearance):
        if found := find(judgment, intent):
            return found
    if (
        intent.fees
        or intent.form == "why"
        or intent.is_of_the_victims_act
        or (intent.below and judgment.outcome != "affirmed" and intent.topic == "court")
    ):
        return None
    return (
        on_convictions(judgment, intent)
        or on_the_suit(judgment, intent)
        or on_claims(judgment, intent)
        or on_elements(judgment, intent, schema)
    )
