"""Each instance's decision in a reported case: as the report tells it or its index lists it."""

import re
from dataclasses import dataclass

from engine.law.judgment import ReportedDecision
from engine.law.reference.case_numbers import CASE_NUMBER, find_case_numbers, normalise_case_number
from engine.law.reference.courts import COURT, SUPREME_COURT, normalise_court
from engine.law.text.patterns import deferred
from engine.law.text.sentences import clause_start, sentence_start
from engine.law.values.dates import WRITTEN_DATE, read_date

_LONGEST_HISTORY = 20_000
_MOST_ROWS = 30
_DECIDED_BY = deferred(rf"(?<![一-鿿])({COURT}(?:[一-鿿]{{2,12}}分院)?)")
_BY_A_COURT = deferred("[法中高]院")
_SET_ASIDE = deferred("(?:.、)?(?:撤销|维持|变更)")
_DATE = deferred(WRITTEN_DATE)
# Cases about children are reported without their numbers.
_DECISION = deferred(
    r"(?:(?<!重新)[作做]出了? ?|以(?=[（(〔\[]))(?!的)"
    r"(?:[（(〔\[]\d{4}[^，。：:]{3,36}?)?[一-鿿]{0,10}?(?:判决|裁定|决定|复函|通知书|调解书)"
)
# 一审：某法院（2022）某号民事判决（2022年6月10日）
_ROW = deferred(
    r"(?<![一-鿿])([一-鿿]{0,6}(?:审|程序|执行|异议|复议|监督|复核|赔偿|自赔|委赔)[一-鿿]{0,4})[：:]\s{0,3}"
    rf"({COURT}(?:[一-鿿]{{2,12}}分院)?)"
)
_ROW_REACH = 120
_RECORD_DATE = deferred(r"/ ?(\d{4}[.-]\d\d[.-]\d\d)")


@dataclass(frozen=True)
class Told:
    """某法院于某日作出某号判决：…. Its sentence opens at `start`, and its orders at `orders`."""

    decision: ReportedDecision
    start: int
    orders: int
    end: int
    kind: str


def told_decisions(text: str, start: int, end: int, *, criminal: bool) -> list[Told]:
    matches = [
        match
        for match in _DECISION.finditer(text, start, min(end, start + _LONGEST_HISTORY))
        if _BY_A_COURT.search(text, sentence_start(text, match.start(), start), match.start())
        and not _SET_ASIDE.match(text, clause_start(text, match.start(), start))
    ]
    if criminal:
        matches = [match for match in matches if "刑" in match[0]] or matches
    told = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        opening = sentence_start(text, match.start(), start)
        lead = text[opening : match.start()]
        courts = [re.sub("^.*(?:不服|向|报请|后)", "", one) for one in _DECIDED_BY.findall(lead)]
        dates = _DATE.findall(lead)
        decision = ReportedDecision(
            court=normalise_court(courts[-1]) if courts else None,
            case_number=_number(text, *match.span()),
            date=read_date(dates[-1]) if dates else None,
        )
        until = following.start() if following else end
        announced = text.find("宣判后", match.end(), until)
        until = until if announced < 0 else announced
        told.append(Told(decision, opening, match.end(), until, match[0]))
    return told


def listed_decisions(text: str, start: int, end: int) -> list[ReportedDecision]:
    """The rows that close 关联索引."""
    rows = list(_ROW.finditer(text, start, end))[:_MOST_ROWS]
    listed = []
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        until = min(following.start() if following else end, row.end() + _ROW_REACH)
        date = _DATE.search(text, row.end(), until)
        number = _any_number(text[row.end() : until])
        day = read_date(date[0]) if date else None
        listed.append(ReportedDecision(normalise_court(row[2]), number, day, row[1]))
    return listed


def recorded_decision(record: str) -> ReportedDecision | None:
    """A downloader's 案件信息: 入库编号 / date / case number / 入库日期."""
    date, number = _RECORD_DATE.search(record), _any_number(record)
    if not date and not number:
        return None
    court = SUPREME_COURT if "最高法" in (number or "") else None
    return ReportedDecision(court, number, read_date(date[1]) if date else None)


def _any_number(words: str) -> str | None:
    match = re.search(CASE_NUMBER, words[:_ROW_REACH])
    return normalise_case_number(match[0]) if match else None


def _number(text: str, start: int, end: int) -> str | None:
    return next((number for number, _ in find_case_numbers(text, start, end)), None)
