"""Answers that are a whole part of a judgment: its prayer, defence, issues or ruling."""

import re
from collections.abc import Callable

from engine.law.holdings.formalities import between_formalities
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.questions.record.entry import Recorded
from engine.law.text.sentences import Bounds, sentences_around, trim

_WHAT = "(?:有?哪[些几一]?[个项]?|有?什么|为何|如何|怎[么样]样?|何在|啥)"
_HOW = "(?:如何|怎[么样]样?)"
_COURT = "(?:法院|法官)?"
_PRAYER = "(?:诉讼请求|诉请|诉求|请求)"
_PLEA = "(?:答辩|抗辩|辩解|辩称)"
_FEE = re.compile("[^。；;\\n]{0,16}(?:受理费|诉讼费)[^。]{0,200}?[承负]担[^。]{0,200}")
_LEAD_IN = re.compile("[依根][照据]((?:(?![依根][照据])[^。])*)$")
_LONGEST_TITLE = 100
_LONGEST_PART = 600
_LONGEST_ISSUE = 100
_REST_OF_PRAYER = re.compile("(?:(?<!。)(?!事实[和与及]理由)[^\\n]){0,200}")
_REVIEWS = {"维持": "affirmed", "改判": "reversed", "发回": "remanded"}
_REVIEW = re.compile(
    "(?:二审|再审)?(?:法院)?(?:否|有没有)?(维持|改判|发回)(?:原判决?|一审判决|重审)?(?:吗|没有?)?"
)


def _issues(judgment: Judgment) -> list[Bounds]:
    """A long one has run on into the argument, for want of punctuation."""
    issues = [(one.start, one.end) for one in judgment.issues]
    return issues if all(end - start <= _LONGEST_ISSUE for start, end in issues) else []


def _prayer(judgment: Judgment) -> list[Bounds]:
    """A claim that only the ruling tells of was not read from the prayer."""
    claims = [one for one in judgment.claims if not (one.counterclaim or one.part_of)]
    spoken = (judgment.clause_at(one.start) for one in claims)
    if not claims or not all(clause and clause.voice == "claim" for clause in spoken):
        return []
    last = max(one.end for one in claims)
    rest = _REST_OF_PRAYER.match(judgment.text, last)
    return [(min(one.start for one in claims), rest.end() if rest else last)]


def _defence(judgment: Judgment) -> list[Bounds]:
    """On appeal, 被告 may be the party who answers or the one who appeals."""
    passages = judgment.passages if judgment.instance == "first" else ()
    return [(one.start, one.end) for one in passages if one.voice == "defence"]


def _ruling(judgment: Judgment) -> list[Bounds]:
    if not (ruling := judgment.section("ruling")):
        return []
    stretches = between_formalities(judgment.text, ruling.start, ruling.end)
    kept = (trim(judgment.text, *span) for span in stretches)
    return [(start, end) for start, end in kept if start < end]


def _fees(judgment: Judgment) -> list[Bounds]:
    """They are often shared, so no one name is the answer."""
    ruling = judgment.section("ruling")
    found = _FEE.finditer(judgment.text, ruling.start, ruling.end) if ruling else ()
    return [trim(judgment.text, *fee.span()) for fee in found]


def _basis(judgment: Judgment) -> list[Bounds]:
    cited = [one for one in judgment.citations if one.basis]
    first = min((one.start for one in cited), default=0)
    lead = _LEAD_IN.search(judgment.text, max(first - _LONGEST_TITLE, 0), first)
    return [(lead.start(1), max(one.end for one in cited))] if lead else []


def _charges(judgment: Judgment) -> list[Bounds]:
    if len({one.defendant for one in judgment.convictions}) != 1:
        return []
    places = [
        (judgment.text.find(one.charge, one.start, one.end), one.charge)
        for one in judgment.convictions
    ]
    return [] if any(at < 0 for at, _ in places) else [(at, at + len(name)) for at, name in places]


_PARTS: tuple[tuple[str, Callable[[Judgment], list[Bounds]]], ...] = (
    (f"{_COURT}(?:归纳|认定|双方)?(?:争议焦点|焦点问题|焦点|争点){_WHAT}?", _issues),
    (f"原告(?:起诉|提出)?(?:{_PRAYER}{_WHAT}?|提?出?{_WHAT}{_PRAYER}|[要请]求{_WHAT})", _prayer),
    (f"被告人?(?:{_HOW}{_PLEA}|{_PLEA}(?:意见|理由|内容)?{_WHAT})", _defence),
    (
        f"{_COURT}(?:(?:判决|裁判|裁定|判处|处理|审理|案件)?结果{_WHAT}?|(?:判决|裁判|裁定)(?:主文|内容){_WHAT}?"
        f"|{_HOW}(?:判决?|裁判)|判决?什么|(?:谁|哪一?方)(?:赢|胜诉|输|败诉))",
        _ruling,
    ),
    (
        f"{_COURT}(?:判决|裁判)?(?:(?:适用|依据|引用){_WHAT}条?(?:法[律条]|条文)(?:规定|条[文款])?|法律依据{_WHAT}?)",
        _basis,
    ),
    (f"(?:案件)?(?:受理|诉讼)费用?(?:由?(?:谁|哪一?方)来?|{_HOW})(?:[承负分]担|出|支付)", _fees),
    (
        f"{_COURT}(?:认定|判决?)?(?:被告人?)?(?:(?:犯|构成|被判处?|定)(?:{_WHAT}|何)罪名?|罪名{_WHAT}?)",
        _charges,
    ),
)


def whole_part(judgment: Judgment, intent: Intent) -> Recorded | None:
    """Only a question that says nothing more is matched, since more would narrow it."""
    if intent.form == "yes_no":
        return _reviewed(judgment, intent.bare)
    asked = intent.at_own_instance(judgment)
    for wording, find in _PARTS:
        is_meant = re.fullmatch(wording, asked) and (
            intent.unnamed == intent.wording or find is _charges
        )
        spans = tuple(find(judgment)) if is_meant else ()
        if spans and sum(end - start for start, end in spans) <= _LONGEST_PART:
            around = (sentences_around(judgment.text, *span) for span in spans)
            return Recorded("span", spans, tuple(around) if find is _charges else spans)
    return None


def _reviewed(judgment: Judgment, asked: str) -> Recorded | None:
    """A judgment that is changed in part is upheld in part too, so that is left to its words."""
    verb, ruling = _REVIEW.fullmatch(asked), _ruling(judgment)
    if not (verb and ruling and judgment.outcome in _REVIEWS.values()):
        return None
    if judgment.instance != "second" and "二审" in asked:
        return None
    if verb[1] == "维持" and judgment.outcome != "affirmed" and "维持" in judgment.words("ruling"):
        return None
    return Recorded("yes" if _REVIEWS[verb[1]] == judgment.outcome else "no", (), (ruling[0],))
