"""Where a judgment quotes the text of a law, which says nothing of this case."""

import re
from collections.abc import Iterator

from engine.law.judgment import Judgment
from engine.law.text.numerals import NUMERALS
from engine.law.text.patterns import deferred
from engine.law.text.sentences import FULL_STOPS, Bounds, clause_spans, sentence_end, sentence_start

_PARAGRAPH = rf"第?[（(]?[{NUMERALS}]{{1,3}}[）)]?[款项]"
_ARTICLE = rf"第[{NUMERALS}]{{1,9}}条(?:之[一二三四五])?(?:{_PARAGRAPH}){{0,2}}"
# 第二百零六条规定：…, 第二十六条“…”之规定, 法律规定，…
_LEAD = deferred(
    rf"(?:{_ARTICLE}|》|法律|司法解释)(?:[中的之也亦还均]|明确|相关|有关){{0,3}}规定(?:[：:，,]\s?|(?=“))"
    rf"|{_ARTICLE}(?:[：:]|[，,]?(?:关于|即)?(?=“))"
)
_PRIVATE_PAPER = deferred(
    r"(?:合同(?!法|纠纷|案件|司法|解释)|协议|条款|章程|保单|制度|手册|规约)[^《]{0,16}$"
)
# With no quotation marks, the law ends where the court turns to the case.
_APPLIED = deferred(
    r"[原被]告(?!人)|上诉人|申请人|本案|本院|[涉案]{2}|双方(?!当事人)|某|(?:判决|裁定)(?:如下|[：:])"
    r"|^(?:故(?!意)|因此|据此|综上|现|本条|该)|\d元|\d{4}年|^[\d一二三四五][、.]"
)
# A law cited by no title is known by how its rule ends.
_RULE = deferred("的[，,](?:人民法院(?:应当?予?|不予|可以)|处[一二三四五七十]{1,2}年以[上下])")
# After the ruling or the signatures: 附相关法律条文, or simply the title of a law.
_APPENDIX = deferred(
    r"附[^。，《\n]{0,16}?(?:法律|法条|条文|法规|司法解释)|(?:相关|适用的?|引用的?)(?:法律|法条)(?:条文|依据|规定)?[：:]"
)
_LAW_NAMED = deferred(rf"《|中华人民共和国|{_ARTICLE}")
_OTHER_APPENDIX = deferred(r"附[^。，《\n]{0,16}?(?:清单|明细|一览|目录|账[户号])")
_LONGEST_QUOTATION = 1500


def quoted_law(judgment: Judgment) -> list[Bounds]:
    """The spans in their order. None overlaps another."""
    appendix = _appendix(judgment)
    spans: list[Bounds] = []
    end = appendix[0] if appendix else len(judgment.text)
    for span in sorted([*_quotations(judgment, end), *_rules(judgment, end)]):
        if not spans or span[0] >= spans[-1][1]:
            spans.append(span)
    return [*spans, appendix] if appendix else spans


def _quotations(judgment: Judgment, end: int) -> Iterator[Bounds]:
    text, ruling = judgment.text, judgment.section("ruling")
    for lead in _LEAD.finditer(text, 0, end):
        start = lead.end()
        if ruling and ruling.start - 2 <= start < ruling.end:
            continue
        if _PRIVATE_PAPER.search(text, max(0, lead.start() - 30), lead.start() + 1):
            continue
        if text.startswith("“", start):
            closing = text.find("”", start, min(end, start + _LONGEST_QUOTATION))
            if closing > 0:
                yield start, closing + 1
                continue
        # 依照…之规定，驳回起诉 applies the law, and does not quote it.
        grounds = text[sentence_start(text, lead.start()) : start]
        if grounds.rstrip()[-1] in "，," and re.search("依照|[之的]规定", grounds):
            continue
        if (stop := _unquoted_end(judgment, start, sentence_end(text, start, end))) > start:
            yield start, stop


def _rules(judgment: Judgment, end: int) -> Iterator[Bounds]:
    text = judgment.text
    for rule in _RULE.finditer(text, 0, end):
        start = sentence_start(text, rule.start(), stops=FULL_STOPS + "：:“")
        if (
            stop := _unquoted_end(judgment, start, sentence_end(text, rule.end(), end))
        ) > rule.end():
            yield start, stop


def _unquoted_end(judgment: Judgment, start: int, limit: int) -> int:
    sentence = judgment.text[start:limit]
    for first, last in clause_spans(sentence):
        words = sentence[first:last]
        if _APPLIED.search(words) or any(party.name in words for party in judgment.parties):
            return start + first
    return limit


def _appendix(judgment: Judgment) -> Bounds | None:
    text, ruling = judgment.text, judgment.section("ruling")
    signature = judgment.section("signature")
    tail = signature or ruling
    if tail is None or judgment.holding:
        return None
    opening = _APPENDIX.search(text, (ruling or tail).start, tail.end)
    if signature and not opening:
        opening = _LAW_NAMED.search(text, signature.start)
    if opening is None:
        return None
    last = tail.end if opening.start() >= tail.start else tail.start
    other = _OTHER_APPENDIX.search(text, opening.end(), last)
    return opening.start(), other.start() if other else last
