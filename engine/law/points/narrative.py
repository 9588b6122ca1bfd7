"""The sentences of a judgment that tell what happened, without its evidence and its formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.law.judgment import SUBMISSIONS, Clause, Judgment, Voice
from engine.law.text.sentences import ends_sentence, sentences, trim

_PROOFS = (
    "证言|证词|供述|笔录|书证|物证|视听资料|电子数据|辩解|鉴定(?:意见|结论)书|到案经过|抓获经过|户籍(?:证明|资料|信息)"
    "|被害人[^，。]{0,12}陈述"
)
# All that follows is a list of evidence, until the court finds something more.
_LIST_OPENS = re.compile(
    "(?:[上前]述|以上|该节)[^，。]{0,10}事实[^。]{0,120}(?:证据|证实|证明|为证|佐证|为凭)"
    "|(?:[如以]下|下列)[^，。]{0,20}证据|证据(?:如下|[：:])|证据有|(?:举证|质证|认证)(?:情况|意见)?如下"
)
_FINDS_AGAIN = re.compile(
    "查明|另查|经查|(?:认定|确认)[^，。]{0,8}事实|事实[^，。]{0,4}(?:认定|确认)|本院(?:认定|确认)如下"
)
_EVIDENCE = re.compile(
    f"证据|[举质]证|真实性|关联性|证明目的|在[案卷](?:佐证|证实|为凭)|(?:{_PROOFS})[^。]{{0,20}}(?:[、；;]|证[实明])"
    "|^.{0,3}证人|[原被]告(?:向本院)?提[交供]了|(?:予以|本院|不予)采信"
)
_FORMULA = re.compile(
    "事实[^。]{0,30}(?:一致|相同|属实|清楚|正确|无误|[无没]有?异议|予以确认)|到庭|出庭|传[票唤]|开庭|合议庭|审理终结"
    "|(?:诉至|起诉至|诉来)[本法]院[。，,]?$|(?:争议|归纳)[^。]{0,6}焦点"
)
# Argument, which some courts set among their findings.
_ARGUES = re.compile(
    "主张|[答抗]辩|辩[称护]|诉称|恳请|请求(?:法院|判令|驳回)|上诉(?:理由|称)|不予?(?:采纳|支持)|予以(?:采纳|支持)|^(?:.{0,3}关于|综上)"
    "|[原被]告[^，。]{0,8}认为|(?:刑法|法律)[^，。]{0,10}规定"
)
_PRAYS = re.compile("判令|诉讼请求|反诉请求")
_ITEM = re.compile(r"[（(]?[\d一二三四五六七八九]{1,2}[、．.）)]")
_WEIGHS = re.compile("(?:评[析判]|分析)如下|关于[^。]{0,40}是否")
# What an appeal retells after the orders of the court below, and before them.
_APPEAL = re.compile("上诉|抗诉|不服|宣判|判决?后")
_ORDERS = re.compile("(?:判决|裁定)(?:如下)?[：:]")
# Those words before the story, and the marks that a source leaves between paragraphs.
_LEAD = re.compile(
    r"[；;、\s]*(?:[^。：:]{0,80}?(?:查明|认定|确认|另查)[^。：:，,\d]{0,12}(?:[：:]|(?<=[明定下查实])[，,])\s*)?"
)
_SHORTEST = 8
_LONGEST = 220
_MOST_SENTENCES = 300
_TOLD_BY: tuple[tuple[Voice | None, ...], ...] = (("finding",), (None,), ("charge",), ("claim",))


@dataclass(frozen=True)
class Narrative:
    """`voice` is whose account it is: a party's only where the court gives none."""

    voice: Voice | None
    sentences: tuple[tuple[int, int], ...]


def narrative(judgment: Judgment) -> Narrative:
    clauses = judgment.clauses_in(*judgment.facts_span)
    if not judgment.section("facts"):
        return Narrative(None, ())
    # A reported case is all its editor's telling, in which a finding may be a last detail.
    for voices in (("finding", None),) * bool(judgment.holding) + _TOLD_BY:
        told = [one for one in clauses if one.voice in voices and one.stance != "statute"]
        arguing = () if voices[0] in SUBMISSIONS else (_ARGUES,)
        if found := tuple(_story(judgment.text, told, *arguing))[:_MOST_SENTENCES]:
            return Narrative(voices[0], found)
    return Narrative(None, ())


def _sentences(text: str, clauses: list[Clause]) -> Iterator[tuple[int, int]]:
    """A long one is cut between clauses."""
    start = None
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        start = clause.start if start is None else start
        if (
            following is None
            or ends_sentence(text, clause.end)
            or text[clause.end : following.start].strip()
            or following.end - start > _LONGEST
        ):
            yield start, min(clause.end, start + 2 * _LONGEST)
            start = None


def _story(
    text: str, clauses: list[Clause], *arguing: re.Pattern[str]
) -> Iterator[tuple[int, int]]:
    listing = praying = broken_off = False
    for start, end in _sentences(text, clauses):
        lead = _LEAD.match(text, start, end)
        opening, words = trim(text, lead.end() if lead else start, end)[0], text[start:end]
        if _LIST_OPENS.search(text, opening, end) or _LIST_OPENS.search(words[-12:]):
            listing = not _FINDS_AGAIN.search(words[-16:]) or "证据" in words[-6:]
            continue
        if _FINDS_AGAIN.search(words, 0, max(opening - start, 16)):
            listing = False
        words = text[opening:end]
        listing = listing or bool(_WEIGHS.search(words))
        unfit = any(pattern.search(words) for pattern in (_EVIDENCE, _FORMULA, *arguing))
        # The later items of a prayer, and the rest of a long sentence, are of what went before.
        praying = bool(arguing and (_PRAYS.search(words) or (praying and _ITEM.match(words))))
        unfit = unfit or praying or broken_off
        broken_off = unfit and not ends_sentence(text, end)
        if not (listing or unfit or len(words) < _SHORTEST):
            yield opening, end


def orders_below(judgment: Judgment) -> tuple[int, int] | None:
    """What the court below ordered, without its articles or the appeal that followed."""
    text = judgment.text
    below = [one for one in judgment.passages if one.voice == "ruling" and one.lower_court]
    if not below:
        return None
    start, end = below[-1].start, below[-1].end
    if lead := _ORDERS.search(text, start, end):
        start = lead.end()
    later = list(sentences(text, start, end))[1:]
    return start, next((one.start() for one in later if _APPEAL.search(one[0][:60])), end)
