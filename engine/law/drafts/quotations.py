"""A draft's quotations, and whose words it says that each is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.law.drafts.articles import CitedProvision
from engine.law.drafts.cases import CitedCase
from engine.law.drafts.compact import Compact, table_row
from engine.law.statutes.provisions import NUMBER
from engine.law.text.negation import denies
from engine.law.text.sentences import clause_start, sentence_start

Reference = CitedCase | CitedProvision

# Fewer characters in quotation marks are a term or a name, unless somebody is said to say them.
SHORTEST = 8
SHORTEST_INTRODUCED = 4
_SHORTEST_RECITAL = 12
_LONGEST = 5000
_PARAGRAPHS_BACK = 3

_MARK = re.compile('[“”‘’"\n]')
_CLOSED_LATER = re.compile(r"(?P<again>(?:[\n>]++“[^“”\n]*+)*+)[^“”]*+”")
_BLOCK = re.compile(r"(?m)(?:^>.*(?:\n|\Z))+")
_BLOCK_SOURCE = re.compile(r"\n>*(?:——|—|--).*\n?\Z")
_SAYS = (
    "(?:认为|认定|指出|查明|写道|明确|强调|阐[明述]|表示|判[决令]|裁定|规定|载明|称"
    "|要[旨点]|理由|如下|原文)"
)
_INTRODUCED = re.compile(rf"(?:：|{_SAYS}，?)[\n>]*\Z")
_DEFINED = re.compile(r"(?:[简统下]称|又名|名为)为?：?\Z")
_ADVERBS = "[中亦也还则就即并且又曾已均更的之]|明确|明文|进一步|同时|同样|最终|经审理|对此"
_COURT = "法院|[本该高中]院|最高法|合议庭|法官|判决书?|裁定书?"
# From the source's name to the quotation, with no other subject between.
_DIRECT = re.compile(
    rf"[）〕\]】》]?(?:{_ADVERBS}|{_COURT}|[一二再]审|民事|刑事|行政|案件?|裁判)*{_SAYS}*[：，|\n>]*"
)
_PROVIDES = re.compile(r"(?:(?!合同|协议|章程|本案|条款)[^，。；〓]){0,14}规定[，：]?即?[，：>]*")
_GOES_ON = re.compile(rf"[，、；。]?(?:{_ADVERBS}|[及和与]|以及)*{_SAYS}?[：，\n>]*")
_BY_COURT = re.compile(
    rf"(?:{_COURT}|号[）〕\]】]?案?|该案)(?:{_ADVERBS})*(?:认为|认定|指出|查明|阐[明述]|强调|判[决令])[：，\n>]*\Z"
    r"|裁判(?:要[旨点]|理由|观点|结果)】?[：\n>]*\Z"
)
_THAT_CASE = re.compile("[该此](?:案|院|判决|裁定|文书|指导)|[上前]述(?:案|判决|裁定)")
_THAT_ARTICLE = re.compile(
    rf"(?:[该此同本][条款]|[上前]述(?:条|规定))(?:文|款|第{NUMBER}[款项])?(?:{_ADVERBS})*规定"
)
_OWN_CASE = re.compile(
    "(?<![与和同于])本案|我方|我司|我们|对方|本人|委托人|代理人|辩护人|[而但]是?(?:[原被]告|被?上诉人)"
)
# With no case named in its sentence, this is the decision that the draft appeals against.
_OWN_COURT = re.compile("原审|原判|[一二]审")
_TRAILING = re.compile(
    r"[。，]?(?:[（〔\[【](?:注：)?(?!另|类似|又|比较|对比|相反)|[\n>]*(?:——?|--)|这是|出自|引自|见于|详?见|参见)"
    r"[^。；“”\n]{0,60}"
)
_NOTE_MARK = re.compile(r"[。，；]?(\[\^?\d{1,3}\]|[①-⑳]|\d{1,2}(?![\d年月.、]))")
_SOME_COURT = re.compile("有的?法院|[另某]一?(?:法院|案|判决)|另有|其他法院")
_ENDS_THERE = re.compile(r"[一-鿿]{0,10}(?:[。\n|]|\Z)")
_LIST = re.compile(
    "[）〕】》]?(?:民事|刑事|行政|判决书?|裁定书?|案)*(?:[、，和及与至]|以及)?(?:[一-鿿]{0,20}法院)?"
)
_RECITAL = re.compile(
    r"(?:[的之]?(?:明确|明文)?(?:规定|指出|明确)[：，]?|：)(?P<words>[^“”\"。\n：，][^“”\"。\n]*)"
)


@dataclass(frozen=True)
class Quotation:
    """The words between the marks. They are of one of `sources` if it is `attributed`.

    Otherwise `sources` are only what was cited nearby. A `recital` follows 规定 with no marks,
    and need not be word for word. `denied` says that the draft's own words before it deny it.
    """

    start: int
    end: int
    sources: tuple[Reference, ...] = ()
    attributed: bool = False
    by_court: bool = False
    denied: bool = False
    recital: bool = False


def quotations(compact: Compact, references: Sequence[Reference]) -> list[Quotation]:
    """`references` are in the draft's order."""
    spans = _marked(compact.text)
    spans = sorted([*spans, *_blocks(compact.text, spans, references)])
    text = _masked(compact.text, spans)
    outside = [one for one in references if text[one.start] == compact.text[one.start]]
    found: list[Quotation] = []
    for start, end in spans:
        lead = text[max(0, start - 12) : start].removesuffix(text[start - 1].strip(">\n"))
        shortest = SHORTEST_INTRODUCED if _INTRODUCED.search(lead) else SHORTEST
        words = sum(map(str.isalnum, compact.text[start:end]))
        cited = _within(references, start, end)
        is_a_name = bool(cited) and cited[0].start <= start and end - cited[-1].end < SHORTEST
        if words >= shortest and not _DEFINED.search(lead) and not is_a_name:
            found.append(_attributed(text, start, end, outside, found[-1] if found else None))
    return found + list(_recitals(text, outside))


def _within(references: Sequence[Reference], start: int, end: int) -> list[Reference]:
    return [one for one in references if one.start < end and one.end > start]


def _marked(text: str) -> list[tuple[int, int]]:
    """The outermost quotations. One of several paragraphs opens each, and closes only the last."""
    spans, opened = [], list[int]()
    for mark in _MARK.finditer(text):
        at, sign = mark.start(), mark[0]
        inner = text[opened[-1]] if opened else ""
        if opened and at - opened[0] > _LONGEST:
            opened, inner = [], ""
        if sign == "\n":
            if opened and not _goes_on(text, at):
                # Never closed: it runs to the end of its paragraph, unless it was no quotation.
                spans += [(opened[0] + 1, at)] if text[opened[0]] == "“" else []
                opened = []
        elif opened and sign == "“" and text[at - 1] in "\n>":
            continue
        elif opened and _closes(text, at, inner):
            start = opened.pop()
            spans += [] if opened else [(start + 1, at)]
        elif sign in '“"' or (sign in "”‘" and not opened):
            opened.append(at)
    if opened and text[opened[0]] == "“":
        spans.append((opened[0] + 1, len(text)))
    return [(start, end) for start, end in spans if start < end]


def _goes_on(text: str, at: int) -> bool:
    """Whether the next mark after a line's end carries on or closes the open quotation."""
    mark = _CLOSED_LATER.match(text, at, at + _LONGEST)
    if mark is None:
        return False
    # A whole quotation on the next line follows one that has not ended in a full stop.
    return not mark["again"] or text[at - 1] in "。；："


def _closes(text: str, at: int, opening: str) -> bool:
    """Typists mix straight and curled marks, and turn a closing one the wrong way."""
    sign = text[at]
    if opening == "‘" or sign in "‘’":
        return opening + sign == "‘’"
    if sign == "”" or opening != "“":
        return sign != "“" or opening == "”"
    line = text[at + 1 : at + _LONGEST].partition("\n")[0]
    return line.count("”") <= line.count("“") and text[at - 1] not in "：，"


def _blocks(
    text: str, marked: Sequence[tuple[int, int]], references: Sequence[Reference]
) -> Iterator[tuple[int, int]]:
    """Markdown's quotations, where a colon leads to one or a source follows it."""
    for block in _BLOCK.finditer(text):
        source = _BLOCK_SOURCE.search(text, *block.span())
        start, end = (
            block.start() + 1,
            source.start() if source else len(block[0].rstrip()) + block.start(),
        )
        introduced = text[: block.start()].rstrip().endswith("：")
        overlaps = any(first < end and last > start for first, last in marked)
        names_itself = not introduced and _within(references, start, end)
        if (introduced or source) and start < end and not overlaps and not names_itself:
            yield start, end


def _masked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Quoted words end no sentence of the draft, and nor does a line break after a colon."""
    characters = list(re.sub(r"(?<=[：】])\n+", lambda gap: ">" * len(gap[0]), text))
    for start, end in spans:
        last = end - (text[end - 1] in "。！？")
        characters[start:last] = "〓" * (last - start)
    return "".join(characters)


def _attributed(
    text: str, start: int, end: int, references: Sequence[Reference], previous: Quotation | None
) -> Quotation:
    opening = start - (text[start - 1] != ">")
    sentence = sentence_start(text, opening)
    since = max(sentence, min(previous.end + 1, opening) if previous else 0)
    lead = text[since:opening]
    quotation = Quotation(
        start,
        end,
        by_court=bool(_BY_COURT.search(lead)),
        denied=denies(text[clause_start(text, opening, since) : opening][-4:]),
    )
    if (row := table_row(text, opening)) and not any(
        one.start >= since for one in _within(references, row[0], opening)
    ):
        in_row = tuple(_within(references, *row))
        return replace(quotation, sources=in_row, attributed=bool(in_row))
    earlier = [one for one in references if one.end <= opening]
    after = _trailing(text, end, references)
    spent = _trailing(text, previous.end, references) if previous else []
    before = [one for one in earlier if one.start >= since and one not in spent]
    sources, is_named = _leading(text, opening, before)
    if is_named or after:
        return replace(quotation, sources=(*(sources if is_named else ()), *after), attributed=True)
    if previous and _GOES_ON.fullmatch(text, min(previous.end + 1, opening), opening):
        by_court = previous.by_court or quotation.by_court
        return replace(previous, start=start, end=end, by_court=by_court, denied=False)
    earlier = [one for one in earlier if text.count("\n", one.end, opening) <= 2 * _PARAGRAPHS_BACK]
    cases = [one for one in earlier if isinstance(one, CitedCase)]
    articles = [one for one in earlier if isinstance(one, CitedProvision)]
    if articles and _THAT_ARTICLE.search(lead):
        return replace(quotation, sources=_last_listed(text, articles), attributed=True)
    if cases:
        gap = text[cases[-1].end : opening]
        # In a row of a table, or in a sentence of its own, it needs no verb.
        stands_alone = "\n" not in gap and (not lead or lead.endswith("|"))
        is_own = _is_of_own_case(gap) or ("\n" in gap and _OWN_COURT.search(lead))
        is_other = is_own or _SOME_COURT.search(lead) or _NOTE_MARK.match(text, end + 1)
        follows = (quotation.by_court or stands_alone) and not is_other
        if follows or (_THAT_CASE.search(lead) and not _is_of_own_case(lead)):
            return replace(quotation, sources=_last_listed(text, cases), attributed=True)
    return replace(quotation, sources=tuple(reversed(earlier)))


def _leading(
    text: str, opening: int, before: Sequence[Reference]
) -> tuple[tuple[Reference, ...], bool]:
    """Of what the same sentence has cited, what may be the source, and whether one must be."""
    if not before:
        return (), False
    last = before[-1]
    gap = text[last.end : opening]
    cases = [one for one in before if isinstance(one, CitedCase)]
    # After 某号判决依据第五条规定，either may be quoted.
    is_rule = not _BY_COURT.search(gap) and (not cases or "：" in gap)
    if _DIRECT.fullmatch(gap) and (isinstance(last, CitedCase) or is_rule):
        return _last_listed(text, before), True
    provides = _THAT_ARTICLE.search(gap) or (is_rule and _PROVIDES.fullmatch(gap))
    if isinstance(last, CitedProvision) and provides:
        return _last_listed(text, before), True
    since_case = text[cases[-1].end : opening] if cases else ""
    return tuple(reversed(before)), bool(cases) and not _is_of_own_case(since_case)


def _is_of_own_case(words: str) -> bool:
    """Whether they turn to the writer's own case, and do not turn back."""
    return bool(_OWN_CASE.search(_THAT_CASE.split(words)[-1]))


def _last_listed(text: str, references: Sequence[Reference]) -> tuple[Reference, ...]:
    """The last one, and those of its kind in one list with it."""
    listed = [references[-1]]
    for one in reversed(references[:-1]):
        gap = text[one.end : listed[0].start]
        if type(one) is not type(listed[0]) or not _LIST.fullmatch(gap):
            break
        listed.insert(0, one)
    return tuple(listed)


def _trailing(text: str, end: int, references: Sequence[Reference]) -> list[Reference]:
    """A source in brackets, in a footnote or after a dash."""
    closed = end + (text[end : end + 1] != "\n")
    following = [one for one in references if one.start >= closed]
    if mark := _NOTE_MARK.match(text, closed):
        # The note stands further down, and opens with the same mark.
        note = re.compile(rf"{re.escape(mark[1])}(?<![^\n。a-z].{{{len(mark[1])}}})(?!\d)[^。\n]*")
        found = note.search(text, mark.end())
        return _within(following, *found.span()) if found else []
    if not following:
        return []
    first = following[0]
    if text[closed : first.start] in ("", "。", "|"):
        is_source = _ENDS_THERE.match(text, first.end) is not None
    else:
        gap = text[closed : first.start]
        is_source = bool(_TRAILING.fullmatch(gap)) and not re.search(r"[）〕\]】](?![》])", gap)
    count = 1
    while count < len(following) and _LIST.fullmatch(
        text[following[count - 1].end : following[count].start]
    ):
        count += 1
    return following[:count] if is_source else []


def _recitals(text: str, references: Sequence[Reference]) -> Iterator[Quotation]:
    for count, one in enumerate(references, 1):
        recital = isinstance(one, CitedProvision) and _RECITAL.match(text, one.end)
        if recital and len(recital["words"]) >= _SHORTEST_RECITAL and "〓" not in recital[0]:
            sources = _last_listed(text, references[:count])
            yield Quotation(*recital.span("words"), sources, attributed=True, recital=True)
