"""Whether a court affirmed a proposition or denied it. Words that could go either way say nothing.

A court says so itself (不属于正当防卫), or answers a party who did (…的意见，不予采纳).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.law.judgment import SUBMISSIONS
from engine.law.points.propositions import Proposition
from engine.law.points.reasoning import Reasoning
from engine.law.text.negation import NEGATION, denies
from engine.law.text.sentences import Bounds, clause_start

# A question, a condition or a rule, and no finding.
_UNDECIDED = re.compile(
    "是否|[能可应]否|与否|有没有|不管|还是|虽|只要|有无|焦点|是指|所谓|只有|才[能可构属是]|如果?[^下实数期约]|若|即[使便]|[无不]论|除非|必须|可能|排除|规定|的，"
)
_OF_A_RULE = re.compile(r"的，(?:可以?|应当?|属于?|构成|视为|是).?\Z")
_PLEADS = re.compile(
    "(?:主张|要求|请求)(?!的)|辩[称解]|抗辩|提出|所提|(?<![本法]院)(?<!经查)认为|诉[称请]|(?<![名简下])称"
    "|[关对至]于|(?:[拟欲]|(?<![足难可])以)证[明实]|表示"
)
_PRAYS = ("主张", "要求", "请求", "诉请", "关于", "对于", "至于")
_OF_A_CLAIM = re.compile("(?:主张|要求|请求)的")
_OWN_VIEW = re.compile(
    "[本法]院(?:经[^，。；]{0,4})?(?:认为|认定)|裁判认为|经查|经审[查理]|故|因此|综上|据此"
)
_AS_A_PLEA = re.compile(
    "[^，。；]{0,30}?[的之等](?:[^，。；]{0,4})(?:意见|理由|主张|辩解|抗辩|请求|说法|观点)"
)
_AS_A_GROUND = re.compile("[^。；]{0,40}为由")
_ANSWERS = re.compile(
    "(?P<refused>(?:不|难以|无法|未能|难)(?:能|应)?(?:予以?)?(?:支持|采[纳信]|成立)|驳回"
    "|(?:没有|缺乏|无)(?:事实|法律)[^，。]{0,6}[依根]据|[依证]据不足|于法无据)"
    "|(?<![不难法能])(?:予以?|应予?|应当|可以?|本院)(?:支持|采[纳信])|(?:意见|理由|主张|抗辩|辩解)成立"
)
_AFFIRMS = re.compile(
    r"(?:属于?|[系是为]|构成|认定|[具享]有|具备|存在|适用|宣告|按照?|作为)[^，。；的]{0,3}\Z"
)
_ENDS = re.compile(r"(?:情节|行为|处理|期[间限]|的?情形)?[，。；]")
_FAILS = re.compile("的?(?:情节|事实)?(?:依法)?(?:不能?成立|不存在|不予认定|不能认定)")
_TO_PROVE = re.compile("举证|[应须需][^，]{0,12}证[明实]")
_NEGATION = re.compile(f"{NEGATION}|难以")
# What may stand between a negation and the words that it denies.
_REACHES = re.compile(
    "(?:能|应当?|宜|予以?|足以|必然|完全|彻底|明显|对[^已]{1,10}?|受到)*"
    "(?:(?:构成|属于?|存在|具有|是|系|适用|宣告|成立|符合(?:适用|宣告)?)[^已]{0,2})?|.{0,10}(?:证[明实]|认定)[^已]{0,16}"
)
_LONGEST_WAIT = 70


@dataclass(frozen=True)
class Stance:
    affirmed: bool
    passage: Bounds


def stance(reasoning: Reasoning, proposition: Proposition) -> Stance | None:
    """None unless the court answers, and every time in the same way."""
    found = [
        (answer[0] != opposite, answer[1], word.start())
        for word, sentence, opposite in mentions(reasoning, proposition)
        if (answer := _answer(reasoning, word, sentence, proposition.is_predicate))
    ]
    if len({affirmed for affirmed, _, _ in found}) != 1:
        return None
    affirmed, _, position = max(found)
    passage = reasoning.at(position)
    return Stance(affirmed, passage) if passage else None


def is_pleaded(reasoning: Reasoning, span: Bounds) -> bool:
    """The words retell a party's."""
    return any(pattern.search(reasoning.text, *span) for pattern in (_PLEADS, _AS_A_PLEA))


def mentions(
    reasoning: Reasoning, proposition: Proposition
) -> Iterator[tuple[re.Match[str], Bounds, bool]]:
    """Each with its sentence, and whether it is of the opposite."""
    text, spans = reasoning.text, reasoning.sentences
    if not spans or any(
        word not in text[spans[0][0] : spans[-1][1]] for word in proposition.setting
    ):
        return
    pattern = re.compile(f"(?P<opposite>{proposition.opposite or '(?!)'})|{proposition.core}")
    for sentence in spans:
        for word in pattern.finditer(text, *sentence):
            start = max(sentence[0], text.rfind("；", sentence[0], word.start()))
            if all(topic in text[start : word.end()] for topic in proposition.topic):
                yield word, sentence, bool(word["opposite"])


def _answer(
    reasoning: Reasoning, word: re.Match[str], sentence: Bounds, is_predicate: bool
) -> tuple[bool, bool] | None:
    """Whether the words are affirmed, and whether the court says so itself."""
    text, (start, end) = reasoning.text, word.span()
    clause = reasoning.judgment.clause_at(start)
    if clause is None or clause.stance == "supposed" or reasoning.is_borrowed(start):
        return None
    opening = clause_start(text, start, sentence[0])
    lead = text[opening:start]
    stated = _is_stated(lead)
    if stated is None or _UNDECIDED.search(text, opening, max(clause.end, end)):
        return None
    if _AS_A_GROUND.match(text, end):
        return None  # A ground may be true though the plea fails.
    first = max(sentence[0], text.rfind("；", sentence[0], start) + 1)
    first = max([first, *(own.end() for own in _OWN_VIEW.finditer(text, first, start))])
    pleads = list(_PLEADS.finditer(text, first, start))
    is_near = bool(pleads) and pleads[-1].end() >= opening - 1
    # 原告主张按日计算违约金过高 is the court's view of a plea, and no plea.
    is_near = is_near and not (is_predicate and pleads[-1][0] in _PRAYS)
    accepted = _accepted(text, end, sentence[1])
    if not (is_predicate or not stated or _AFFIRMS.search(lead) or text.startswith("的", end)):
        accepted = None  # The words are in the plea, but are not what it asserts.
    if is_near or _AS_A_PLEA.match(text, end):
        # To reject a denial is not yet to affirm.
        return (
            None if accepted is None or not (stated or accepted) else (stated and accepted, False)
        )
    is_retold = (clause.voice in SUBMISSIONS or clause.reported) and not _OF_A_CLAIM.search(lead)
    if pleads or is_retold:
        return (stated, False) if accepted and not is_predicate else None
    if _FAILS.match(text, end):
        return (False, True) if stated else None
    if not _ENDS.match(text, end) or _OF_A_RULE.search(text, first, opening + 2):
        return None
    return (stated, True) if not stated or is_predicate or _AFFIRMS.search(lead) else None


def _is_stated(lead: str) -> bool | None:
    """False if the words before it in its clause deny it. None if they deny twice, or from afar."""
    negations = list(_NEGATION.finditer(lead)) if denies(lead) or "难以" in lead else []
    if len(negations) > 1 or (negations and not _REACHES.fullmatch(lead, negations[0].end())):
        return None
    # 应举证证明不存在… is what has to be proved, and not what was.
    return (
        None
        if _TO_PROVE.search(lead, 0, negations[0].start() if negations else len(lead))
        else not negations
    )


def _accepted(text: str, start: int, end: int) -> bool | None:
    """The court's answer to the plea that ends at `start`."""
    end = min(end, text.find("；", start, end) % (end + 1))
    answers = list(_ANSWERS.finditer(text, start, end))
    if not answers or answers[0].start() - start > _LONGEST_WAIT:
        return None
    refusals = {bool(answer["refused"]) for answer in answers}
    return not refusals.pop() if len(refusals) == 1 else None
