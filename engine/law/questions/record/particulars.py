"""A judgment's own number, court, date, cause, parties and bench.

It recites those of other decisions in the same words, so no model is asked for them.
"""

import re
from collections.abc import Callable
from functools import partial

from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.record.entry import Recorded
from engine.law.reference.case_numbers import case_key, find_case_numbers
from engine.law.reference.courts import court_key
from engine.law.text.sentences import Bounds, sentences_around
from engine.law.values.dates import SIGNED_DATE, dates_meant

_Finder = Callable[[Judgment], list[Bounds]]

_THIS = "(?:[本这该]份?(?:判决书?|裁定书?|文书)|判决书|案件)?"
_WHAT = "(?:为?(?:什么|多少|啥)|为何)?"
_WHICH_COURT = "(?:哪[个家一里]{1,2}|什么)(?:人民)?法院"
_WHEN = "(?:哪一?[天日]|什么时[候间]|何时)"
_WHO = "为?(?:有?谁|哪位|叫什么)?"
_DECIDES = "(?:审理|判决?|裁判|裁定|宣判|作出)"


def _number(judgment: Judgment) -> list[Bounds]:
    own = case_key(judgment.case_number or "")
    found = find_case_numbers(judgment.text, 0, len(judgment.text))
    return [match.span() for number, match in found if case_key(number) == own][:1]


def _court(judgment: Judgment) -> list[Bounds]:
    """Not in the title of one of its interpretations."""
    names = (judgment.court, court_key(judgment.court)) if judgment.court else ()
    found = (re.search(f"(?<!《){re.escape(name)}(?!《?关于)", judgment.text) for name in names)
    return [match.span() for match in found if match][:1]


def _date(judgment: Judgment) -> list[Bounds]:
    found = re.finditer(SIGNED_DATE, judgment.text)
    return [match.span() for match in found if dates_meant(match[0]) == (judgment.date,)][-1:]


def _causes(judgment: Judgment) -> list[Bounds]:
    places = [(judgment.text.find(cause), cause) for cause in judgment.causes]
    return [] if any(at < 0 for at, _ in places) else [(at, at + len(one)) for at, one in places]


def _presiding(judgment: Judgment) -> list[Bounds]:
    return [(one.start, one.end) for one in judgment.judges if one.role == "审判长"]


def _bench(judgment: Judgment) -> list[Bounds]:
    return [(one.start, one.end) for one in judgment.judges]


def _parties(role: str, judgment: Judgment) -> list[Bounds]:
    """By their role here; or, for 原告 and 被告, at first instance."""
    side = {"原告": "plaintiff", "被告": "defendant"}.get(role, role)
    parties = (one for one in judgment.parties if role == one.role or side == one.side)
    return [(one.start, one.end) for one in parties]


_PARTICULARS: tuple[tuple[str, _Finder], ...] = (
    (f"(?:案号|案件编号|文书编?号){_WHAT}", _number),
    (f"由?{_WHICH_COURT}{_DECIDES}?|{_DECIDES}法院为?(?:哪[个家一里]{{1,2}}|什么)?", _court),
    (f"{_DECIDES}(?:日期|时间)为?(?:{_WHEN}|什么)?|{_WHEN}{_DECIDES}(?:判决|裁定)?", _date),
    (f"案由{_WHAT}|什么案由", _causes),
    *(
        (f"{role}方?(?:为?有?谁|有?哪些人?|叫什么(?:名字)?)|谁{role}", partial(_parties, role))
        for role in ("原告", "被告", "被告人", "上诉人", "被上诉人")
    ),
    (f"审判长{_WHO}|谁(?:担任)?审判长", _presiding),
    (f"(?:法官|审判人员|合议庭(?:成员)?){_WHO}", _bench),
)


def _finder(judgment: Judgment, intent: Intent) -> _Finder | None:
    asked = intent.at_own_instance(judgment)
    return next(
        (find for words, find in _PARTICULARS if re.fullmatch(f"{_THIS}(?:{words})", asked)), None
    )


def asks_a_particular(judgment: Judgment, intent: Intent) -> bool:
    return _finder(judgment, intent) is not None


def on_particulars(judgment: Judgment, intent: Intent) -> Recorded | None:
    find = _finder(judgment, intent)
    if not (spans := tuple(find(judgment)) if find else ()):
        return None
    around = (sentences_around(judgment.text, *span, 60) for span in spans)
    return Recorded("span", spans, tuple(dict.fromkeys(around)))
