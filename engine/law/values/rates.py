"""Interest rates (利率) in a text, as yearly percentages."""

import re
from dataclasses import dataclass

from engine.law.text.patterns import deferred
from engine.law.text.width import fold
from engine.law.values.figures import DIGIT, read_number, whole

PERIODS_A_YEAR = {"年": 1, "季": 4, "月": 12, "周": 52, "日": 365, "天": 365}
# Percent meant by one 分. 年息一分 is 10% a year, 月息一分 1% a month, 日息一分 0.1% a day.
_FEN = {"年": 10, "月": 1, "日": 0.1, "天": 0.1}
_PERCENT = {"%": 1, "个点": 1, "‰": 0.1, "%0": 0.1, "‱": 0.01, "百": 1, "千": 0.1, "万": 0.01}

_N = (
    rf"(?:\d{{1,3}}(?:\.\d{{1,6}})?"
    rf"|(?:{DIGIT}?[十拾]{DIGIT}?|{DIGIT}|零)(?:点(?:{DIGIT}|零){{1,4}})?)"
)
# 一分五, 1分5厘, 二分半.
_TENTHS = rf"(?P<tenths>半|\d|{DIGIT})(?![\d年月日个万千百十.、直次])[分厘毫]?"
_FIGURE = deferred(
    rf"(?P<of>[百千万])分之(?P<parts>{_N})"
    rf"|(?<!\d)(?<!\d\.)(?P<number>{_N}) ?(?:(?P<sign>%0(?!\d)|[%‰‱]|个点)"
    rf"|(?P<unit>[毛角分厘])(?<!十分(?![利计的，。；]))(?![之钟别期未没不也都高]|钱?(?:利息)?[未没也都])(?:{_TENTHS})?)"
    r"|(?P<decimal>0\.\d{1,5})(?![\d万%‰])"
)
_PERIOD = "(?P<period>[年季月周日天])"
_LINK = (
    r"(?:[为是按照以依：约均即的计（“ ]|利率|利息|息|标准|约定|高达|不低于"
    r"|已经?|达到?|核算|至少|最高|在"
    r"|[调变]整?更?[为至]|[提降][高低]?[为至到]"
    r"|支付|给付|计算|收取|[借贷欠]款(?:本金|总额|金额|额)?|本金|总额|人民币|百分比)"
)
# 月利率为2%, 年化收益率12%, 每月按借款金额的2%, 日万分之五. The 月 of 3月 or 三个月 is no period.
_PERIOD_BEFORE = deferred(
    rf"(?:{_PERIOD}度?(?:化?(?:利率|利息|息率?|利|收益率?|回报率?|费率)|化率?)"
    r"|(?:每个?|按照?|利?[率息]为?|(?<=[为以])|一个?(?=[年月天]))(?P<each>[年季月周日天])度?"
    r"|(?<![\d一二三四五六七八九十个之当同次])(?P<bare>[年月日]))"
    rf"{_LINK}{{0,6}}$"
)
# 2%/月, 2%的月利率, 二分月息, 2%按月计息.
_PERIOD_AFTER = deferred(
    r"[ ）]?(?:/|每个?|[的（]?(?=.(?:利|息|化))|按(?=.计))"
    r"(?P<period>[年季月周日天])化?(?:利率|利息|息)?"
)
# 利息二分 and 三分利 name no period: by custom they are monthly.
_INTEREST_BEFORE = deferred(rf"(?:利息|利率|息){_LINK}{{0,4}}$")
_INTEREST_AFTER = deferred("钱?的?(?:利息|利率|利|息|计息)")


@dataclass(frozen=True)
class Rate:
    """An interest rate (利率), in percent a year without compounding."""

    value: int | float
    start: int
    end: int


def find_rates(text: str, start: int = 0, end: int | None = None) -> tuple[Rate, ...]:
    """Every rate within `text[start:end]`. A percentage that names no period is left out."""
    folded = fold(text[start:end])
    rates = []
    for figure in _FIGURE.finditer(folded):
        if (found := _period(figure)) and (percent := _percent(figure, found[0])) is not None:
            period, first, last = found
            rates.append(Rate(whole(percent * PERIODS_A_YEAR[period]), start + first, start + last))
    return tuple(rates)


def is_exact_rate(written: str) -> bool:
    """基准利率的四倍 and 2%左右 are not."""
    return not re.search("倍|上浮|下浮|加收|左右|以[上下内]", written)


def _period(figure: re.Match[str]) -> tuple[str, int, int] | None:
    """The period that the figure is for, and the span of both."""
    text, (start, end) = figure.string, figure.span()
    lead = max(0, start - 20)
    before = _PERIOD_BEFORE.search(text, lead, start)
    # A bare 0.02 or 二分 is a rate only beside a word for interest; 6月30分 is a time of day.
    loose = figure["decimal"] or figure["unit"]
    if before and (not loose or re.search("[利息]", text[max(0, before.start() - 3) : end + 4])):
        return before["period"] or before["each"] or before["bare"], before.start(), end
    if not figure["decimal"] and (after := _PERIOD_AFTER.match(text, end)):
        return after["period"], start, after.end()
    if figure["unit"] and (named := _INTEREST_BEFORE.search(text, lead, start)):
        return "月", named.start(), end
    if figure["unit"] and text[start - 1 : start] not in tuple("元角"):
        return ("月", start, named.end()) if (named := _INTEREST_AFTER.match(text, end)) else None
    return None


def _percent(figure: re.Match[str], period: str) -> float | None:
    """Percent for one period."""
    if figure["decimal"]:
        return float(figure["decimal"]) * 100
    number = read_number(figure["parts"] or figure["number"])
    if number is None:
        return None
    if not figure["unit"]:
        return number * _PERCENT[figure["of"] or figure["sign"]]
    if period not in _FEN:
        return None
    number += (5 if figure["tenths"] == "半" else read_number(figure["tenths"] or "0") or 0) / 10
    if figure["unit"] == "分" and period == "年" and number >= 10:
        return number  # 年息24分 is twelve months of 月息2分
    return number * _FEN[period] * {"分": 1, "厘": 0.1}.get(figure["unit"], 10)
