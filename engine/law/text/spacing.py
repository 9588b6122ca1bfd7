"""Undoing page layout: spaces between characters, and lines broken at the margin."""

import re

from engine.law.text.numerals import ZEROS
from engine.law.text.patterns import deferred

_GAP = "[ \u3000\u2002\u2003]"
# Courts set some words wide for looks: the heading (民 事 判 决 书), the offices and the date.
_HEADING_REACH = 400
_WIDE_HEADING = deferred(
    rf"[一-鿿](?<![院书号]){_GAP}{{1,3}}(?:[一-鿿]{_GAP}{{1,3}}){{1,30}}[院书令]"
)
_OFFICES = (
    "代理审判员 人民陪审员 审判长 审判员 代理书记员 代书记员 书记员 法官助理 本院认为 判决如下"
)
_WIDE_OFFICE = deferred("|".join(f"{_GAP}{{1,3}}".join(word) for word in _OFFICES.split()))
_WIDE_DATE = deferred(
    rf"二{_GAP}(?:[{ZEROS}一二三四五六七八九]{_GAP}){{3}}年{_GAP}(?:[一二三四五六七八九十月]{_GAP}){{3,7}}日"
)
_LETTER_SPACED = deferred(r" (?:[一-鿿，。、：] ){8}")
_SET_SOLID = deferred("[一-鿿]{2}")
_SPACE_IN_CHINESE = deferred(r" (?<![A-Za-z]{2} )| (?![A-Za-z]{2})")

_LINE_ENDS = (*"。：；！？:;", "判决书", "裁定书")
_WIDEST_PAGE = 130
_NARROWEST_PAGE = 36
_FEWEST_WRAPPED = 3


def mend_spacing(text: str) -> str:
    """`text`, whose lines are stripped, as it read before it was laid out."""
    lines = text.split("\n")
    if _LETTER_SPACED.search(text):
        lines = [_close_up(line) for line in lines]
    text = "\n".join(_unwrap(lines))
    text = _WIDE_HEADING.sub(_solid, text[:_HEADING_REACH]) + text[_HEADING_REACH:]
    return _WIDE_DATE.sub(_solid, _WIDE_OFFICE.sub(_solid, text))


def _solid(match: re.Match[str]) -> str:
    return "".join(match[0].split())


def _close_up(line: str) -> str:
    return line if _SET_SOLID.search(line) else _SPACE_IN_CHINESE.sub("", line)


def _unwrap(lines: list[str]) -> list[str]:
    """Joins the lines that reach the margin in mid-sentence, if enough do to show a margin."""
    if any(len(line) > _WIDEST_PAGE for line in lines):
        return lines
    # Type is set by width, and GB18030 spends two bytes on a wide character and one on a narrow
    # one. Programs wrap by the count of characters.
    by_width = _reach_margin([len(line.encode("gb18030")) for line in lines])
    by_count = _reach_margin([2 * len(line) for line in lines])
    wrapped = [
        (wide or long) and not line.endswith(_LINE_ENDS)
        for line, wide, long in zip(lines, by_width, by_count, strict=True)
    ]
    if sum(wrapped[:-1]) < max(_FEWEST_WRAPPED, sum(map(bool, lines)) / 6):
        return lines
    ends = ("" if wraps else "\n" for wraps in wrapped)
    return "".join(line + end for line, end in zip(lines, ends, strict=True)).split("\n")


def _reach_margin(widths: list[int]) -> list[bool]:
    margin = sorted(widths)[len(widths) * 9 // 10]
    plausible = _NARROWEST_PAGE <= margin <= _WIDEST_PAGE
    return [plausible and 0.88 * margin <= width <= 1.12 * margin for width in widths]
