"""Answers from the convictions: the term, the fine and the circumstances."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from engine.law.held import Conviction, Extent
from engine.law.holdings import circumstances
from engine.law.holdings.convictions import probation_in, term_in
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.premises import is_spoken_of
from engine.law.questions.record.entry import Recorded, bounds_of, yes_or_no
from engine.law.questions.record.fit import LONGEST_RESIDUE, residue
from engine.law.questions.record.sums import stating
from engine.law.questions.record.verdicts import on_the_verdict
from engine.law.text.sentences import Bounds, sentences_around

_OF_PLEADING = re.compile("具有|适用|提出|关于|上诉|辩[护解]人?|意见|[系算属]")
# A further penalty, after an aside on how the term is counted or after a stop.
_GOES_ON = re.compile(
    r"[。；;，,]?\s?(?:[（(][^（）()]{0,200}[）)])?[。；;，,]?\s?"
    "(?:并?处?罚金|并?处?没收(?:个人)?(?:全部)?财产|(?:附加)?剥夺|(?:宣告)?缓[刑期]|与[前原]|连同|[数两二]罪|总和|决定|合并|撤销)"
)
_NAME_REACH = 50
_THE_FINE = re.compile(
    "(?:被告人?){0,2}(?:罚金(?:[数金]额)?[为有]?多少[钱元]?|并?处罚?金?多少罚金)"
)
_THE_PROBATION = re.compile(
    "(?:被告人?){0,2}(?:被?判处?|宣告)?缓刑(?:考验)?(?:期限?)?[为有]?(?:几年|多久|多长(?:时间)?|多少年?)"
)
_LONGEST_PENALTIES = 600


def on_convictions(judgment: Judgment, intent: Intent) -> Recorded | None:
    question = intent.wording
    named = [one for one in judgment.convictions if one.defendant and one.defendant in question]
    convictions = named or list(judgment.convictions)
    if intent.asks_the_penalty:
        is_another = not named and intent.unnamed != intent.wording
        return None if is_another else _penalties(judgment.text, convictions)
    if len({one.defendant for one in convictions}) != 1 or intent.topic == "party":
        return None
    charged = [one for one in convictions if one.charge.removesuffix("罪") in question]
    if intent.form == "yes_no":
        if verdict := on_the_verdict(judgment, convictions, intent):
            return verdict
        return (
            _on_circumstances(judgment.text, convictions[0], intent)
            if len(convictions) == 1 or not charged
            else None
        )
    if intent.topic != "court" and not _THE_FINE.fullmatch(intent.bare):
        return None
    text, last = judgment.text, (charged or convictions)[-1]
    evidence = bounds_of(charged or convictions)
    if _THE_PROBATION.fullmatch(intent.bare) and len(convictions) == 1 and not last.combined:
        period = probation_in(text, last.start, last.end)
        return Recorded("span", (period,), evidence) if period else None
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


def _penalties(text: str, convictions: Sequence[Conviction]) -> Recorded | None:
    """Each defendant's, in words that name the defendant."""
    spans = [_penalty(text, list(own)) for _, own in groupby(convictions, attrgetter("defendant"))]
    whole = tuple(filter(None, spans))
    if not whole or len(whole) < len(spans) or sum(b - a for a, b in whole) > _LONGEST_PENALTIES:
        return None
    return Recorded("span", whole, whole)


def _penalty(text: str, own: Sequence[Conviction]) -> Bounds | None:
    """None if the words would leave out a part of it."""
    first, last = own[0], own[-1]
    name, reach = first.defendant or "\0", max(first.start - _NAME_REACH, 0)
    start = (
        first.start
        if name in text[first.start : first.end]
        else text.rfind(name, reach, first.start)
    )
    at = text.find(last.combined, last.end) if last.combined else last.end
    end = at + len(last.combined or "")
    if min(start, at) < 0 or _GOES_ON.match(text, end):
        return None
    words = text[start:end]
    return None if last.fine and "罚金" not in words[last.start - start :] else (start, end)


def _on_circumstances(text: str, conviction: Conviction, intent: Intent) -> Recorded | None:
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
    if not found or not is_spoken_of(intent, text[found.start : found.end]):
        return None
    return yes_or_no(found.accepted, [Extent(found.start, found.end)])
