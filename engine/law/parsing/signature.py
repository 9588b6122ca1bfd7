"""The close of a judgment (落款): the judges, the date and the clerk."""

import datetime
from dataclasses import dataclass

from engine.law.text.patterns import deferred
from engine.law.values.dates import SIGNED_DATE, dates_meant

_OFFICE = deferred("审判[长员]")
# Only in their own documents: a judgment may quote an award, or name who prosecuted.
_OTHER_OFFICE = deferred("仲 ?裁 ?员|检 ?察 ?[官员]|此 {0,4}致")
_BEFORE_OFFICE = deferred(r"(?:落款\n)?(?:代理|助理|代|独任|首席)?\Z")
# Names and offices only: 由审判员某某独任审判，… is a sentence.
_BENCH = deferred(rf"[^。，,；“”]{{0,200}}?(?P<date>{SIGNED_DATE})")
_UNDATED_BENCH = deferred(r"[^。，,；“”]{0,200}?(?:书记员|\Z)")
_NARRATIVE = deferred("独任审|适用|组成|担任|审理|开庭|参加|主审|回避")
_DATE = deferred(rf"(?<![^。\s、）)])(?P<date>{SIGNED_DATE})")
_CLOSES = deferred(r"[\s、]{0,6}(?:\Z|[（(]?院印|本件与|(?:代理?|见习)?书记员|法官助理|附)")
_DECIDED = deferred("本院|如下")
_TAIL = 300
_YEAR_FILED = deferred(r"(?<=[（(〔\[])(?:19|20)\d\d(?=[）)〕\]])")
_MOST_YEARS_PENDING = 5


@dataclass(frozen=True)
class Signature:
    start: int
    # Several where a figure of the year is lost.
    dates: tuple[datetime.date, ...] = ()


def read_signature(text: str, header_end: int, *, by_court: bool = True) -> Signature:
    """The signature; without one, an empty one at the end of the text."""
    undated = None
    offices = _OFFICE if by_court else _OTHER_OFFICE
    opinion = max(header_end, text.rfind("本院认为，"), -1 if by_court else text.rfind("裁决如下"))
    for office in offices.finditer(text, opinion):
        prefix = _BEFORE_OFFICE.search(text, max(header_end, office.start() - 5), office.start())
        start = prefix.start() if prefix else office.start()
        bench = _BENCH.match(text, office.end()) or _UNDATED_BENCH.match(text, office.end())
        if bench is None or _NARRATIVE.search(bench[0][:30]) or text[start - 1 : start] == "由":
            continue
        if bench.lastgroup:
            return Signature(undated or start, dates_meant(bench["date"]))
        if undated is None and start > header_end:
            undated = start
    # Decisions and notices bear a date and no judge, but so does an IOU in someone's facts.
    if header_end or undated or _DECIDED.search(text):
        for dated in _DATE.finditer(text, undated or max(header_end, len(text) - _TAIL)):
            if _CLOSES.match(text, dated.end()):
                return Signature(undated or dated.start(), dates_meant(dated["date"]))
    return Signature(undated or len(text))


def date_of_decision(
    stated: datetime.date | None, signature: Signature, case_number: str | None
) -> datetime.date | None:
    """The source's date or else the signature's, if it fits the year of the case number."""
    year = _YEAR_FILED.search(case_number or "")
    filed = int(year[0]) if year else 0
    signed = signature.dates
    if len(signed) > 1:
        signed = tuple(date for date in signed if 0 <= date.year - filed <= _MOST_YEARS_PENDING)
    # Courts open the next year's register in December.
    fitting = (
        date
        for date in (stated, signed[0] if len(signed) == 1 else None)
        if date and date.year >= filed - 1
    )
    return next(fitting, None)
