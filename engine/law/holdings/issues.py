"""The questions that a court sets itself (争议焦点), each with the passage that decides it."""

import re
from itertools import pairwise

from engine.law.held import Extent, Issue
from engine.law.holdings.formalities import without_lead_in
from engine.law.judgment import Judgment
from engine.law.text.bigrams import bigrams
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds, clause_spans, sentence_end, sentences, trim
from engine.law.values.counting import read_count

_ANNOUNCED = deferred(
    "(?:争[议执]的?(?:主要)?(?:焦点|问题)|焦点问题|(?:本案|审查|审理)的?(?:主要)?(?:焦点|重点))(?:问题)?"
    "(?:主要|可以?|应|即|集中|归纳|总结|概括){0,3}"
    "(?:(?:在于?|[是为有]|如下|包括)(?:[如以]下)?(?:[二两三四五几][个点]?(?:方面|问题)?)?[：:，,]?|[：:])\\s*"
)
_NUMBER = (
    r"[（(]?第?([一二三四五六七八九]|[1-9](?!\d))(?:[）)、.．]|(?<=[一二三四五六七八九])[是，,])"
)
_NUMBERED = deferred(rf"(?<![^；;。？?，,：:\s是为于]){_NUMBER}\s*")
_TAKEN_UP = deferred(
    r"(?:关于|针对|对于?|就)?(?:本案)?(?:争议)?(?:焦点(?:问题)?|问题)[（(]?([一二三四五六七八九1-9])"
    r"|(?:关于|针对|对于?|就)?第([一二三四五六七八九1-9])[个项点]?(?:争议|焦点|问题)"
)
_HEADED = deferred(
    rf"(?:{_NUMBER}\s*)?(?:(?:首先|其次|再次|最后)[，,])?(?:关于|对于|至于|针对)|{_NUMBER}"
)
# With no list of issues, a court heads each: 关于利息的问题。
_TOPIC = deferred(
    rf"(?:{_NUMBER}\s*)?(?P<topic>关于[^，,。；：:\n]{{2,60}}?(?:的?问题|一节))[。，,：:\n]"
)
_CONCLUSION = deferred(r"(?<![^。\s])综上")
_MOST_ISSUES = 9
_LONGEST_ISSUE = 200
# The share of an issue's wording that the heading of its passage repeats.
_REPEATED = 0.4


def read_issues(judgment: Judgment) -> tuple[Issue, ...]:
    """This court's own. Those of the court below, and a party's, are left out."""
    reasoning, text = judgment.section("reasoning"), judgment.text
    if reasoning is None:
        return ()
    end = reasoning.start + len(without_lead_in(judgment.words("reasoning")))
    for announced in _ANNOUNCED.finditer(text, judgment.facts_span[0], end):
        clause = judgment.clause_at(announced.start())
        if clause and not clause.lower_court and clause.voice in ("reasoning", "finding"):
            stated = _listed(text, announced.end(), end)
            if stated:
                return _decided(text, stated, max(stated[-1][1], reasoning.start), end)
    topics = [
        found
        for one in sentences(text, reasoning.start, end)
        if (found := _TOPIC.match(text, one.start(), end))
    ]
    starts = [topic.start() for topic in topics[:_MOST_ISSUES]]
    return tuple(
        Issue(*topic.span("topic"), _holding(text, topic.end(), until))
        for topic, until in zip(topics, [*starts[1:], end], strict=False)
    )


def _listed(text: str, start: int, end: int) -> list[Bounds]:
    """A numbered list runs on over sentences, for as long as the numbers do."""
    first = _NUMBERED.match(text, start, end)
    stop = sentence_end(text, start, end)
    if first is None:
        for opening, _ in clause_spans(text[start:stop]):
            if opening and text.startswith(("本院", "对此", "根据", "经查"), start + opening):
                stop = start + opening
                break
        if not 4 < stop - start <= _LONGEST_ISSUE:
            return []
        parts = re.compile("[^；;]{5,}").finditer(text, start, stop)
        return [_bare(text, *part.span()) for part in parts]
    stated: list[Bounds] = []
    item: re.Match[str] | None = first
    while item and len(stated) < _MOST_ISSUES:
        stop = sentence_end(text, item.end(), end)
        later = _NUMBERED.finditer(text, item.end(), min(end, stop + 8))
        following = next((one for one in later if read_count(one[1]) == len(stated) + 2), None)
        stated.append(_bare(text, item.end(), min(stop, following.start()) if following else stop))
        item = following
    return [(first, last) for first, last in stated if 2 < last - first <= _LONGEST_ISSUE]


def _bare(text: str, start: int, end: int) -> Bounds:
    return trim(text, start, start + len(text[start:end].rstrip("；;。，, \n")))


def _decided(text: str, stated: list[Bounds], start: int, end: int) -> tuple[Issue, ...]:
    if len(stated) == 1:
        return (Issue(*stated[0], _holding(text, start, end)),)
    openings: dict[int, int] = {}
    wordings = [bigrams(text[first:last]) for first, last in stated]
    for sentence in sentences(text, start, end):
        index = _taken_up(sentence[0].lstrip("、；本院认为，,：:"), wordings)
        if index is not None and index not in openings:
            openings[index] = sentence.start()
    bounds = dict(pairwise([*sorted(openings.values()), end]))
    return tuple(
        Issue(
            *span,
            _holding(text, openings[index], bounds[openings[index]]) if index in openings else None,
        )
        for index, span in enumerate(stated)
    )


def _taken_up(sentence: str, wordings: list[set[int]]) -> int | None:
    """The issue that a sentence turns to: by its number, or by repeating its words."""
    headed = _HEADED.match(sentence)
    if numbered := _TAKEN_UP.search(sentence, 0, 20):
        index = (read_count(numbered[1] or numbered[2]) or 0) - 1
        return index if index < len(wordings) else None
    if headed is None:
        return None
    heading = bigrams(sentence[:_LONGEST_ISSUE].partition("本院")[0])
    shares = [len(heading & wording) / max(len(wording), 1) for wording in wordings]
    return shares.index(max(shares)) if max(shares) >= _REPEATED else None


def _holding(text: str, start: int, end: int) -> Extent | None:
    """A closing 综上 that disposes of the whole appeal belongs to no one issue."""
    for conclusion in _CONCLUSION.finditer(text, start, end):
        if conclusion.start() > start + 20 and re.search(
            "依照|原判|一审判决|上诉请求", text[conclusion.start() : end]
        ):
            end = conclusion.start()
            break
    while start < end and text[start] in "。；;，,？? \n":
        start += 1
    whole = (one.end() for one in sentences(text, start, end) if "。" in one[0])
    start, end = trim(text, start, max(whole, default=end))
    return Extent(start, end) if end - start > 8 else None
