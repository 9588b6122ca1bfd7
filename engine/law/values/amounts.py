"""Sums of money (金额) in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.law.text.patterns import deferred
from engine.law.text.width import fold
from engine.law.values.figures import DIGIT, NUMBER, read_number, whole
from engine.law.values.masked_names import MaskedNames

# What follows a number that is not a sum in yuan: measures, dates and other currencies.
_NOT_YUAN = (
    r"[多余]?(?:[元圆年月日号个天次笔股吨斤亩米件只株份张条台支粒人名户克度倍某%‰万千百十亿分厘]"
    r"|平方|立方|公[里斤顷]|[美港欧澳韩加台][元币金圆]|英镑|[.,]\d)"
)
# 元 also opens 元月 and 元旦; 块 is money only in 块钱 or after a round number.
_YUAN = r"[多余]?\s?(?:[元圆](?![月旦])|块钱|(?<=[0百千万多])块)"
_SMALL_CHANGE = (
    rf"(?:零?(?P<jiao>\d|{DIGIT})[角毛])?(?:零?(?P<fen>\d|{DIGIT})分(?![别两三期利息]))?"
)
_AMOUNT = deferred(
    rf"(?P<number>{NUMBER}(?: 万)?)(?:(?P<yuan>{_YUAN}){_SMALL_CHANGE}|(?!{_NOT_YUAN}))"
)
# With no 元, a number is money when it is in 万 or 亿, or large and straight after one of these.
_MONEY_BEFORE = deferred(
    r"(?:人民币|¥|RMB|借款|本金|借了?|借给[他她我]|欠款|现金|工资|月薪)[：为 ]?$"
)
_CURRENCY = (
    "(?:[美港欧日澳韩加][元币圆]|美金|英镑|新?台币|新加坡[元币]|澳门[元币]|泰铢|卢布|法郎|越南盾|缅币"
    "|USD|HKD|EUR|JPY|GBP)"
)
_FOREIGN_BEFORE = deferred(rf"(?:{_CURRENCY}|[$€£])(?:现[金钞])?[）：\s]{{0,2}}$")
_FOREIGN_AFTER = deferred(rf"整?\s?(?:（(?:币种[为：]?)?{_CURRENCY}）|的?{_CURRENCY}(?!\d))")
# A form or a table gives the unit once: 金额（万元）：5, or 单位：万元 above its rows.
_UNIT_IN_HEADING = r"（(?:单位：?)?(?:人民币)?[万亿]?元）[：为\s]{0,2}"
_HEADING_BEFORE = deferred(
    rf"{_UNIT_IN_HEADING}$|单位：(?:人民币)?[万亿]?元[^。]{{0,120}}(?:金额|本金|价款|[合共]计)[：\s]{{0,2}}$"
)
_SCALE = deferred("[万亿]?元")
_HEADING_REACH = 140
# 1.50000元 opens a list: no sum in yuan has so many decimals. 1.5万元 does if an item 2 follows.
_LIST_NUMBER = deferred(r"(?<![^：；。\s])(?P<item>\d\d?)\.(?=[1-9])(?P<long>(?=[\d,]{3,16}元))?")
_LIST_REACH = 200
# One document is asked for many stretches.
_names_of = lru_cache(maxsize=2)(MaskedNames)

_LOOSE = deferred("[余多近每各/至到]|(?<![违合签])约(?!定)|左右|以[上下内]")

_LARGE = r"(?:(?<=[万萬亿])|(?<=[万萬亿].)|(?<=[\d.]\d\d))"

# For element patterns: looser than `find_amounts`, which then reads the match.
AMOUNT = (
    rf"(?:(?:人民币|¥)?：?(?:(?<=[款金币为计])\n)?{NUMBER}(?:{_YUAN}(?:零?(?:\d|{DIGIT})(?:[角毛]|分(?![别两三期利息]))){{0,2}}"
    rf"|{_LARGE}(?!{_NOT_YUAN}))"
    rf"|(?:{_UNIT_IN_HEADING}|(?<=金额|本金)：){NUMBER}(?!{_NOT_YUAN}))"
)
# A sum that says 元, and nothing before it.
YUAN = rf"(?<!某){NUMBER}{_YUAN}(?:零?(?:\d|{DIGIT})[角分]){{0,2}}"


@dataclass(frozen=True)
class Amount:
    """A sum of money (金额) in yuan."""

    value: int | float
    start: int
    end: int


def find_amounts(
    text: str, start: int = 0, end: int | None = None, names: MaskedNames | None = None
) -> tuple[Amount, ...]:
    """Every sum in yuan within `text[start:end]`. 十余万元 counts as its stated floor.

    Pass the whole document as `text`, or else its `names`: they tell 何某1 and 20万元 from
    何某 and 120万元. Where they do not, there is no sum.
    """
    end = len(text) if end is None else min(end, len(text))
    offset = max(0, start - _HEADING_REACH)
    folded = fold(text[offset : end + _LIST_REACH])
    names = names or _names_of(text)
    first, last = start - offset, end - offset
    amounts = []
    # A stretch may open after the digit of a name or a list, so the whole figure is read.
    for match in _AMOUNT.finditer(folded, max(0, first - 3), last):
        begins = _figure_start(match, names)
        if begins is None or begins < first:
            continue
        ends = match.end()
        figure: re.Match[str] | None = match
        if begins > match.start():
            figure = _AMOUNT.match(folded[begins : ends + 12], 0, ends - begins)
        if figure and (value := _yuan(figure)) is not None:
            amounts.append(Amount(value, offset + begins, offset + ends))
    return tuple(amounts)


def _figure_start(match: re.Match[str], names: MaskedNames) -> int | None:
    folded, start = match.string, match.start()
    if listed := _LIST_NUMBER.match(folded, start):
        item = int(listed["item"])
        near = folded[max(0, start - _LIST_REACH) : start + _LIST_REACH]
        if listed["long"] is not None or re.search(
            rf"[：；。\s](?:{item - 1}|{item + 1})\.\D", near
        ):
            return listed.end()
    return names.figure_start(folded, start)


def _yuan(match: re.Match[str]) -> int | float | None:
    text, start = match.string, match.start()
    if _FOREIGN_BEFORE.search(text, max(0, start - 8), start) or _FOREIGN_AFTER.match(
        text, match.end()
    ):
        return None
    if not (match["yuan"] or any(unit in match["number"] for unit in "万萬亿")):
        return _bare(match)
    value = read_number(match["number"])
    if value is None:
        return None
    jiao, fen = (read_number(match[part] or "0") or 0 for part in ("jiao", "fen"))
    return whole(value + jiao / 10 + fen / 100)


def _bare(match: re.Match[str]) -> int | float | None:
    """A figure with no unit of its own."""
    text, start = match.string, match.start()
    heading = _HEADING_BEFORE.search(text, max(0, start - _HEADING_REACH), start)
    if heading and (unit := _SCALE.search(heading[0])):
        value = read_number(match["number"] + unit[0][:-1])
        return None if value is None else whole(value)
    if _MONEY_BEFORE.search(text, max(0, start - 5), start):
        value = read_number(match["number"])
        return whole(value) if value and value >= 100 else None
    return None


def is_exact_sum(written: str) -> bool:
    """十余万元 and 每月500元 are not one exact sum."""
    return not _LOOSE.search(written)
