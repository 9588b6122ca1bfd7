"""Which cap on interest (利率保护上限) governs a private loan.

The rule follows the day on which the first-instance court accepted the case: four times the banks'
rate before 2015-09-01; then 24% and 36% (article 26 of the 2015 provisions); from 2020-08-20, four
times the one-year LPR. For an older loan, a judgment of 2020 followed article 32 of that August's
text (法释〔2020〕6号), and a later one follows article 31 of the text in force from 2021.
"""

import datetime
import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.law.elements.extraction import extract
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Element, Judgment
from engine.law.reference.case_numbers import year_of_case
from engine.law.statutes.dating import Days, decided
from engine.law.text.patterns import deferred
from engine.law.values.dates import WRITTEN_DATE, read_date

Rule = Literal["bank_rate", "fixed", "lpr", "exempt"]

FIXED_FROM = datetime.date(2015, 9, 1)
LPR_FROM = datetime.date(2020, 8, 20)
FIRST_LPR = datetime.date(2019, 8, 20)
REVISED_FROM = datetime.date(2021, 1, 1)
FIXED_CAP = 24.0
VOID_ABOVE = 36.0
LPR_MULTIPLE = 4
RULE_NAMES: dict[Rule, str] = {
    "bank_rate": "银行同类贷款利率四倍",
    "fixed": "年利率24%/36%",
    "lpr": "一年期LPR四倍",
    "exempt": "金融机构的规则",
}
# The LPR is published on the 20th of each month, and has never moved by more than this at once.
_PUBLISHED_ON = 20
_LARGEST_STEP = 0.25

# Article 1: the provisions leave out lending by licensed financial institutions.
_PRIVATE_LENDING = deferred("民间借贷|企业借贷")
# 法释〔2020〕27号 counts these seven among them from 2021.
_LOCAL_LENDER = (
    "(?:小额贷款|小贷|融资性?担保|股权交易中心|区域性股权市场|典当|融资租赁|保理|地方资产管理)"
)
_NAME = "(?:(?!被告|借款人|[向与和诉称从为给由经])[^，。；：]){0,30}"
_LENDS = deferred(
    rf"(?:原告|出借人|贷款人)[为系是：]?{_NAME}{_LOCAL_LENDER}"
    rf"|[向从]{_NAME}{_LOCAL_LENDER}[^，。；向]{{0,14}}?(?:借|贷款|申请贷|当款)"
    rf"|{_LOCAL_LENDER}[^，。；]{{0,8}}?(?:借给|出借给|向[^，。；]{{1,20}}?(?:出借|发放))"
)
_ACCEPTED = deferred(
    rf"(?:本院|我院)[^，。；]{{0,4}}?({WRITTEN_DATE})[^，。；]{{0,4}}?(?:立案|受理)"
    rf"|一案[，,]于?({WRITTEN_DATE})(?:立案|受理)"
)
_WHOLE_OR_PART_DATE = deferred(rf"({WRITTEN_DATE})|(\d{{4}})年(?:(\d{{1,2}})月)?")
# A date that ends a term or a period is not the day on which the loan was made.
_NOT_A_LOAN_DATE = deferred(
    r"[^，,。；]{0,3}(?:起|止|前|至|到期|出生|生[，,]|[归偿]还|还款|结婚|登记)"
)
_LOAN_DATE_REACH = 120


@dataclass(frozen=True)
class Regime:
    """The cap on a loan's interest, in percent a year. None means unknown.

    `earlier_cap` is set for a loan made before 2020-08-20 and sued on since: the lender may claim
    up to it through 2020-08-19, and `cap` governs only from then on. `lpr_assumed` says that the
    LPR needed is for a day past the end of the table, so that `cap` rests on the last one known,
    and `lpr_stale` that a later one could change `exceeds`. An `exempt` lender has no cap here.
    """

    rule: Rule
    accepted: Days
    contracted: Days | None = None
    rate: float | None = None
    cap: float | None = None
    earlier_cap: float | None = None
    lpr: float | None = None
    lpr_stale: bool = False
    lpr_known_through: datetime.date | None = None
    exceeds: bool | None = None
    lpr_assumed: bool = False

    @property
    def summary(self) -> str:
        """One line in Chinese."""
        if self.rule == "exempt":
            return (
                "利率保护上限：出借人似为地方金融组织，其金融业务不适用民间借贷的利率上限"
                "（法释〔2020〕27号），请核实其资质"
            )
        line = f"利率保护上限：{RULE_NAMES[self.rule]}"
        if self.rule == "lpr":
            basis = f"按{self.lpr_known_through}的LPR为" if self.lpr_assumed else "即"
            line += f"，{basis}{self.cap:g}%" if self.cap else "（日期不明，数值未定）"
        if self.earlier_cap:
            line += f"；2020年8月19日及以前的利息可按{self.earlier_cap:g}%主张"
        if self.exceeds is not None:
            line += f"；约定年利率{self.rate:g}%{'超过' if self.exceeds else '未超过'}上限"
        if self.rule == "fixed" and self.rate and self.rate > VOID_ABOVE:
            line += "，超过36%的部分无效"
        if self.lpr_stale:
            line += f"（LPR表只更新至{self.lpr_known_through}，此后的数值须核对）"
        return line


def regime(
    judgment: Judgment, schemas: Schemas | None = None, today: datetime.date | None = None
) -> Regime | None:
    """The rule for a private loan; None for another cause, or where the dates leave it open.

    Pass `today` for a pending case: if it bears no date or number, it counts as filed today.
    """
    if not any(_PRIVATE_LENDING.search(cause) for cause in judgment.causes):
        return None
    schemas = schemas or Schemas.load()
    elements = {
        element.name: element for element in judgment.elements or extract(judgment, schemas)
    }
    contracted = _contracted(judgment, elements.get("principal"))
    accepted = _accepted(judgment, contracted, today)
    rule = _rule(accepted.earliest)
    if rule != _rule(accepted.latest):
        return None
    rate = float(elements["annual_rate"].value) if "annual_rate" in elements else None
    found = Regime(rule, accepted, contracted, rate)
    if rule == "fixed":
        return replace(found, cap=FIXED_CAP, exceeds=_exceeds(rate, [FIXED_CAP]))
    if rule == "bank_rate":
        return found
    days = decided(judgment)
    # Whether the text in force from 2021 governs: one answer, or both if the date is unknown.
    revised = {max(day, accepted.earliest) >= REVISED_FROM for day in (days.earliest, days.latest)}
    if True in revised and _is_local_lender(judgment):
        return replace(found, rule="exempt") if revised == {True} else None
    return _under_lpr(found, revised, schemas, today or datetime.date.today())


def regime_note(
    query: Judgment, hit: Judgment, today: datetime.date, schemas: Schemas | None = None
) -> str | None:
    """A line of warning when the hit was decided under another cap than governs the query."""
    ours = regime(query, schemas, today)
    theirs = regime(hit, schemas) if ours else None
    if not ours or not theirs or ours.rule == theirs.rule:
        return None
    earlier = "（2020年8月19日及以前的利息仍可按24%主张）" if ours.earlier_cap else ""
    return (
        f"利率保护上限不同：该案适用{RULE_NAMES[theirs.rule]}，"
        f"本案适用{RULE_NAMES[ours.rule]}{earlier}。"
    )


def _rule(accepted: datetime.date) -> Rule:
    return "lpr" if accepted >= LPR_FROM else "fixed" if accepted >= FIXED_FROM else "bank_rate"


def _is_local_lender(judgment: Judgment) -> bool:
    if plaintiffs := [party.name for party in judgment.parties if party.side == "plaintiff"]:
        return any(re.search(_LOCAL_LENDER, name) for name in plaintiffs)
    return bool(_LENDS.search(judgment.facts))


def _under_lpr(found: Regime, revised: set[bool], schemas: Schemas, today: datetime.date) -> Regime:
    """Only the revised text lets an older loan keep 24% for its earlier period."""
    table, made = schemas.lpr, found.contracted or Days()
    periods = [_lpr_days(made, found.accepted, LPR_FROM if one else FIRST_LPR) for one in revised]
    rates = {
        rate
        for days in periods
        for since, rate in ((days.latest, table.on(days.earliest) or 0), *table.changes)
        if since == days.latest or days.earliest < since < days.latest
    }
    caps = [round(LPR_MULTIPLE * rate, 4) for rate in rates]
    exceeds = _exceeds(found.rate, caps)
    latest = max(today if days.latest == datetime.date.max else days.latest for days in periods)
    drift = LPR_MULTIPLE * _LARGEST_STEP * _publications(table.known_through, latest)
    return replace(
        found,
        cap=caps[0] if len(rates) == 1 else None,
        earlier_cap=FIXED_CAP if revised == {True} and made.latest < LPR_FROM else None,
        lpr=min(rates) if len(rates) == 1 else None,
        lpr_assumed=drift > 0,
        lpr_stale=exceeds != _exceeds(found.rate, [min(caps) - drift, max(caps) + drift]),
        lpr_known_through=table.known_through,
        exceeds=exceeds,
    )


def _lpr_days(made: Days, accepted: Days, new_from: datetime.date) -> Days:
    """A new loan takes the LPR of the day it was made, an older one that of the day of suit."""
    if made.earliest >= new_from:
        return made
    return accepted if made.latest < new_from else Days(new_from, accepted.latest)


def _publications(after: datetime.date, through: datetime.date) -> int:
    first, last = (12 * d.year + d.month + (d.day >= _PUBLISHED_ON) for d in (after, through))
    return max(0, last - first)


def _exceeds(rate: float | None, caps: list[float]) -> bool | None:
    """Known only when every cap that could apply gives the same answer."""
    answers = {rate > cap for cap in caps} if rate is not None else set()
    return answers.pop() if len(answers) == 1 else None


def _accepted(judgment: Judgment, contracted: Days | None, today: datetime.date | None) -> Days:
    """When the first-instance court took the case."""
    first = judgment.instance == "first" or (
        judgment.instance is None and not re.search("[终再申]", judgment.case_number or "")
    )
    stated = _ACCEPTED.search(judgment.text, 0, judgment.facts_span[0] + 300) if first else None
    if stated and (day := read_date(stated[1] or stated[2])):
        return Days(day, day)
    if today and not (judgment.date or judgment.case_number or judgment.section("ruling")):
        return Days(today, today)
    bounds = [Days(latest=judgment.date or datetime.date.max)]
    if contracted:
        bounds.append(Days(earliest=contracted.earliest))
    for number in (judgment.case_number, judgment.appealed_from):
        if (year := year_of_case(number or "")) and (days := _period(year)):
            at_first = first or (number == judgment.appealed_from and "初" in (number or ""))
            bounds.append(days if at_first else Days(latest=days.latest))
    earliest, latest = max(b.earliest for b in bounds), min(b.latest for b in bounds)
    return Days(earliest, latest) if earliest <= latest else Days()


def _contracted(judgment: Judgment, principal: Element | None) -> Days | None:
    """The date that the sentence of the loan gives it. Several loans give a range."""
    if principal is None:
        return None
    text = judgment.text
    lead = max(judgment.facts_span[0], principal.start - _LOAN_DATE_REACH)
    lead = max(lead, text.rfind("。", lead, principal.start) + 1)
    matches = list(_WHOLE_OR_PART_DATE.finditer(text, lead, principal.end))
    dated = [
        days
        for match in matches
        if not _NOT_A_LOAN_DATE.match(text, match.end()) and (days := _days(match))
    ]
    if not dated:
        return None
    return Days(min(days.earliest for days in dated), max(days.latest for days in dated))


def _days(match: re.Match[str]) -> Days | None:
    if match[1]:
        day = read_date(match[1])
        return Days(day, day) if day else None
    return _period(int(match[2]), int(match[3]) if match[3] else None)


def _period(year: int, month: int | None = None) -> Days | None:
    """A whole year, or a whole month of it."""
    if not 1949 <= year < 2100 or (month is not None and not 1 <= month <= 12):
        return None
    last = month or 12
    end = datetime.date(year + last // 12, last % 12 + 1, 1) - datetime.timedelta(days=1)
    return Days(datetime.date(year, month or 1, 1), end)
