"""Answers from the convictions: the term, the fine and the circumstances."""

import re

from engine.law.held import Conviction, Extent
from engine.law.holdings import circumstances
from engine.law.holdings.convictions import term_in
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.record.entry import Recorded, bounds_of, yes_or_no
from engine.law.questions.record.fit import LONGEST_RESIDUE, residue
from engine.law.questions.record.sums import stating
from engine.law.text.sentences import sentences_around

_OF_PLEADING = re.compile("具有|适用|提出|关于|上诉|辩[护解]人?|意见|[系算属]")


def on_convictions(judgment: Judgment, intent: Intent) -> Recorded | None:
    question = intent.wording
    named = [one for one in judgment.convictions if one.defendant and one.defendant in question]
    convictions = named or list(judgment.convictions)
    if len({one.defendant for one in convictions}) != 1 or intent.topic == "party":
        return None
    charged = [one for one in convictions if one.charge.removesuffix("罪") in question]
    if intent.form == "yes_no":
        return (
            _on_circumstances(convictions[0], intent)
            if len(convictions) == 1 or not charged
            else None
        )
    if intent.topic != "court":
        return None
    text, last = judgment.text, (charged or convictions)[-1]
    evidence = bounds_of(charged or convictions)
    if intent.form == "term" and "缓刑" not in question:
        if len(convictions) > 1 and not charged:
            start = text.find(last.combined or "\0", last.end)
            term = term_in(text, start, start + len(last.combined or "")) if start >= 0 else None
            evidence = (sentences_around(text, *term),) if term else ()
        else:
            term = term_in(text, last.start, last.end)
        return Recorded("span", (term,), evidence) if term else None
    if (
        intent.form == "sum"
        and "罚金" in question
        and last.fine
        and len(charged or convictions) == 1
    ):
        return stating(
            judgment, last.fine, [Extent(*sentences_around(text, last.start, last.end, 240))]
        )
    return None


def _on_circumstances(conviction: Conviction, intent: Intent) -> Recorded | None:
    if intent.negative:
        return None
    names = list(circumstances.named(intent.unnamed))
    if "缓刑" in intent.unnamed and not names and conviction.months:
        return (
            yes_or_no(bool(conviction.suspended), [conviction]) if not conviction.combined else None
        )
    if len(names) != 1 or residue(intent, [names[0][1:]], "", _OF_PLEADING) > 2 * LONGEST_RESIDUE:
        return None
    found = next((one for one in conviction.circumstances if one.name == names[0][0]), None)
    return yes_or_no(found.accepted, [Extent(found.start, found.end)]) if found else None
