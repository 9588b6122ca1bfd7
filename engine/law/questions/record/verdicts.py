"""Whether an accused was convicted, of a given charge, or given a kind of penalty."""

import re
from collections.abc import Sequence

from engine.law.held import Conviction
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.premises import charges_named
from engine.law.questions.record.entry import Recorded, yes_or_no
from engine.law.reference.causes import families

# `Intent.bare` has lost the 是 of 是否.
_ASKS = re.compile(
    "(?:法院)?(?:否|有没有|有无)?(?:对|认定|判处?)?(?:被告人?|上诉人){0,2}(?:行为)?(?:否|有没有|有无)?"
    "被?(?:法院)?(?:判处?|并处|处以?|宣告|认定为?|附加|构成|构不构成|犯|定为?)?(?P<what>.+?)(?:吗|没有?)?"
)
_PENALTIES = {
    "死刑": "死刑",
    "无期": "无期徒刑",
    "无期徒刑": "无期徒刑",
    "有期徒刑": "有期徒刑",
    "拘役": "拘役",
    "管制": "管制",
    "罚金": "罚金",
    "剥夺政治权利": "剥夺政治权利",
    "免予刑事处罚": "免[予于除]",
}


def on_the_verdict(
    judgment: Judgment, convictions: Sequence[Conviction], intent: Intent
) -> Recorded | None:
    """`convictions` are one defendant's. A no needs every ruling to be silent on it."""
    if not (asked := _ASKS.fullmatch(intent.bare)):
        return None
    what = asked["what"]
    ruled = "".join(
        judgment.text[one.start : one.end] for one in judgment.clauses if one.voice == "ruling"
    )
    if what in ("有罪", "犯罪", "罪", "无罪"):
        return None if "无罪" in ruled else yes_or_no(what != "无罪", convictions)
    if what in charges_named(what):
        found = [one for one in convictions if families([one.charge]) == families([what])]
        words = re.escape(what[:-1])
    elif words := _PENALTIES.get(what, ""):
        found = [one for one in convictions if re.search(words, one.sentence)]
    else:
        return None
    if found:
        return yes_or_no(True, found)
    return None if re.search(words, ruled) else yes_or_no(False, convictions)
