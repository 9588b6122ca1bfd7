"""Undoing page layout: spaces between characters, and lines broken at the margin."""

import re

from engine.law.counting import ZEROS

_GAP = "[ \u3000\u2002\u2003]"
# Headings, offices and dates that courts set wide for looks: 民 事 判 决 书, 审　判　长.
_SET_WIDE = (
    "刑事附带民事判决书 刑事附带民事裁定书 行政赔偿判决书 行政赔偿裁定书 国家赔偿决定书 "
    "民事判决书 民事裁定书 民事调解书 刑事判决书 刑事裁定书 行政判决书 行政裁定书 执行裁定书 "
    "指定管辖决定书 再审决定书 驳回申诉通知书 判决书 裁定书 调解书 决定书 通知书 支付令 "
    "代理审判员 人民陪审员 审判长 审判员 代理书记员 代书记员 书记员 法官助理 本院认为 判决如下"
)
_HEADING = re.compile("|".join(f"{_GAP}{{0,3}}".join(word) for word in _SET_WIDE.split()))
_WIDE_DATE = re.compile(
    rf"二{_GAP}(?:[{ZEROS}一二三四五六七八九]{_GAP}){{3}}年{_GAP}(?:[一二三四五六七八九十月]{_GAP}){{3,7}}日"
)
_LETTER_SPACED = re.compile(r" (?:[一-鿿，。、：] ){12}")
_SET_SOLID = re.compile("[一-鿿]{2}")
_SPACE_IN_CHINESE = re.compile(r" (?<![A-Za-z]{2} )| (?![A-Za-z]{2})")

_SENTENCE_ENDS = tuple("。：；！？:;")
_WIDEST_PAGE = 130
_NARROWEST_PAGE = 36
_FEWEST_WRAPPED = 3


def mend_spacing(text: str) -> str:
    """`text`, whose lines are stripped, as it read before it was laid out."""
    lines = text.split("\n")
    if _LETTER_SPACED.search(text):
        lines = [_close_up(line) for line in lines]
    text = "\n".join(_unwrap(lines))
    for pattern in (_HEADING, _WIDE_DATE):
        text = pattern.sub(lambda match: "".join(match[0].split()), text)
    return text


def _close_up(line: str) -> str:
    return line if _SET_SOLID.search(line) else _SPACE_IN_CHINESE.sub("", line)


def _unwrap(lines: list[str]) -> list[str]:
    """Joins the lines that reach the margin in mid-sentence, if enough do to show a margin."""
    if any(len(line) > _WIDEST_PAGE for line in lines):
        return lines
    # GB18030 spends two bytes on a wide character and one on a narrow one.
    widths = [len(line.encode("gb18030")) for line in lines]
    margin = sorted(widths)[len(widths) * 9 // 10]
    wrapped = [
        0.85 * margin <= width and not line.endswith(_SENTENCE_ENDS)
        for line, width in zip(lines, widths, strict=True)
    ]
    enough = max(_FEWEST_WRAPPED, sum(map(bool, lines)) / 4)
    if not _NARROWEST_PAGE <= margin <= _WIDEST_PAGE or sum(wrapped[:-1]) < enough:
        return lines
    joined = "".join(
        line if wraps else line + "\n" for line, wraps in zip(lines, wrapped, strict=True)
    )
    return joined.split("\n")
