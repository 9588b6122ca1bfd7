"""Whether a defendant came to the hearing, which judgments state in set words."""

import re

from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.record.entry import Recorded
from engine.law.text.sentences import Bounds, sentences_around
from engine.law.text.width import fold

_ASKS = re.compile(
    "(?:本案|请问)?被告方?(?:开庭时?|庭审时?)?(?:是否|有没有|是不是|有无)?(?:派人|有人)?来?"
    "(?:(?P<absent>缺席)|[出到开]庭|应诉|来|参加了?(?:庭审|诉讼))(?:应诉|参加诉讼|审理)?了?(?:吗|没有?)?？?"
)
_STATES = re.compile(
    "(?P<absent>(?:未能?|没有|不)(?:按时)?[出到]庭)|[出到]庭(?:参[加与]了?(?:本案)?(?:诉讼|庭审)|应诉)"
)
_ANYONE = re.compile("原告|被告|第三人|证人|鉴定人")


def on_appearance(judgment: Judgment, intent: Intent) -> Recorded | None:
    """Only of a sole defendant, who came to every hearing or to none."""
    asked = _ASKS.fullmatch(intent.unnamed)
    defendants = [one for one in judgment.parties if one.side == "defendant"]
    if not asked or len(defendants) != 1 or judgment.instance != "first":
        return None
    text, after = fold(judgment.text), 0
    found: dict[bool, Bounds] = {}
    for stated in _STATES.finditer(text):
        sentence = sentences_around(judgment.text, *stated.span())
        named = _ANYONE.findall(text, max(after, sentence[0]), stated.start())
        clause, is_absent = judgment.clause_at(stated.start()), bool(stated["absent"])
        # Those who came are listed together, and one who did not is named last.
        is_defendant = named[-1:] == ["被告"] if is_absent else "被告" in named
        if is_defendant and clause and clause.stance != "statute":
            found.setdefault(is_absent, sentence)
        after = stated.end()
    if len(found) != 1:
        return None
    ((is_absent, sentence),) = found.items()
    return Recorded("yes" if is_absent == bool(asked["absent"]) else "no", (), (sentence,))
