"""The heading of a judgment (首部): title, court, kind of document and case number."""

import datetime
import re
from dataclasses import dataclass

from engine.law.parsing.parties import ROLE
from engine.law.reference.case_numbers import HEADING_NUMBER, normalise_case_number
from engine.law.reference.causes import normalise_causes
from engine.law.reference.courts import COURT, normalise_court
from engine.law.text.patterns import deferred
from engine.law.values.dates import read_date

_REACH = 700

_KIND = (
    r"(?:(?:[刑民]事|行政|附带|公益诉讼|赔偿|国家|执行|指定管辖|指令|再审|"
    r"复议|强制医疗|驳回|申诉|申请|结案) ?){0,6}"
    r"(?:判决书?|裁定书?|调解书|决定书|通知书|支付令)"
)
_GAP = r"[\s、]{0,8}+"
# The three items in the usual order. Any may be missing, since exports lose or move them.
_HEADING = deferred(
    rf"(?:(?<![一-鿿])|(?<=书))(?=[一-鿿\d（(〔\[【［])(?:(?P<court>{COURT}){_GAP})?"
    rf"(?:(?P<kind>{_KIND})(?:[（(][一-鿿]{{1,8}}[）)])?{_GAP})?"
    rf"(?:(?:案号[：: ]{{0,3}})?(?P<number>{HEADING_NUMBER}){_GAP})?"
    r"(?(court)|(?(kind)|(?(number)|(?!))))"
)
# An arbitral award (裁决书) or an indictment (起诉书), which no court issues.
_OTHER_HEADING = deferred(
    r"(?<![一-鿿])(?:(?P<issuer>[一-鿿（）()]{2,40}?(?:仲裁委员会|仲裁院|仲裁中心|检察院(?:[一-鿿]{1,8}分院)?))"
    rf"[\s#]{{0,8}}+)?(?P<kind>(?:仲 ?裁 ?)?裁 ?决 ?书|起 ?诉 ?书|仲裁(?:调解|决定)书|不起诉决定书)"
    r"(?:[\s#]{0,8}+(?:案号[：: ]{0,3})?(?P<number>(?=[^\n号]{0,24}\d{4})[^\n，。：]{4,40}?号))?"
    rf"(?=\s|\Z|{ROLE})"
)
_FULL_HEADING = deferred(
    rf"(?<![一-鿿])(?:{COURT})[\s#]{{0,8}}+{_KIND}[\s#]{{0,8}}+(?P<number>{HEADING_NUMBER})"
    rf"(?=\s|{ROLE})"
)
_AFTER_HEADING = deferred(rf"(?<=[\s、])|\Z|{ROLE}")
_NOT_A_NAME = deferred("[原被]告|上诉|申请|请求|不服|起诉|纠纷|一案|本院|[一二原]审|[我他她已曾到]")
_SENTENCE_MARK = deferred("(?<=.)[。，,]")
_TITLE = deferred(
    r"[^\n。]{4,200}?(?:判决书|裁定书|调解书|决定书|通知书|一案|纠纷案|罪案)"
    rf"(?=\s|\Z|{COURT}{_GAP}{_KIND})"
)
_COURT_AND_KIND = deferred(rf"(?:^|法院(?:赔偿委员会)?{_GAP}){_KIND}\Z")
# With no heading below it, a first line is a title only in the usual form.
_WHOLE_TITLE = deferred(r"[^的了，,]*(?:[民刑]事|行政|执行|审).{0,6}书\s")
# Legal databases put a table of particulars between the title and the text.
_BODY_LABEL = deferred(r"(?:\n(?:文书正文|当事人信息|当事人|正文)[：:]?)+(?=\n)")
# Its rows may hold sentences, such as the penalty.
_PARTICULARS = deferred(
    r"(?:\n{1,2}(?:案由|案 ?号|审理法[院官]|[案文公][件书开]类型|(?:裁判|判决|审结)日期|审理程序|"
    r"(?:权责)?关键词|刑罚|判定罪名|指控罪名|代理律[师所][^\n：:]{0,4}|相关企业)[：:][^\n]{0,600}+){3,20}"
)
_LABELLED = deferred(
    r"\s{0,4}(案由|(?:审理)?法院|案 ?号|(?:裁判|判决|审结)日期|审理程序|[案文][件书]类型)"
    r"[：: ]{1,3}([^\n，。]{1,60})(?=\n)"
)


@dataclass(frozen=True)
class Header:
    end: int = 0
    title: str | None = None
    court: str | None = None
    kind: str | None = None
    case_number: str | None = None
    date: datetime.date | None = None
    causes: tuple[str, ...] = ()
    by_court: bool = True


def owns_the_site(court: str, text: str) -> bool:
    """A source may take a page's banner, such as 某某高级人民法院网, for the court that decided."""
    return bool(re.match(rf"{re.escape(court)}\s*网", text))


def read_header(text: str) -> Header:
    """The heading, which stands before the first sentence; an empty one for plain facts."""
    if other := _other_header(text):
        return other
    title = _TITLE.match(text)
    if title and _COURT_AND_KIND.search(title[0]):
        title = None
    if title and not title[0].endswith("书") and _SENTENCE_MARK.search(title[0]):
        title = None
    start = end = title.end() if title else 0
    particulars = _PARTICULARS.match(text, start)
    below = particulars.end() if particulars else start
    mark = _SENTENCE_MARK.search(text, below, below + _REACH)
    limit = mark.end() if mark else below + _REACH
    found: dict[str, str] = {}
    headed_below = particulars and _FULL_HEADING.search(text, below, limit)
    for match in _HEADING.finditer(text, below if headed_below else start, limit):
        if _stands_alone(text, match):
            items = {key: value for key, value in match.groupdict().items() if value}
            # A court named alone may be the owner of the website.
            found = found | items if match["court"] and match["kind"] else items | found
            end = match.end()
            if len(found) == len(match.groupdict()):
                break
    if title and not found and not _WHOLE_TITLE.fullmatch(text, 0, start + 1):
        return Header()
    if end and (label := _BODY_LABEL.search(text, end, limit)):
        end = label.end()
    labelled = {}
    for row in _LABELLED.finditer(text, start, limit):
        if row.start() <= end:
            labelled[row[1][-2:]] = row[2]
            end = max(end, row.end())
    return Header(
        end=end,
        title=title[0].lstrip("# ") if title else None,
        court=normalise_court(found.get("court", "")),
        kind=found.get("kind"),
        case_number=normalise_case_number(found.get("number", "")),
        date=read_date(labelled.get("日期", "")),
        causes=normalise_causes([labelled.get("案由", "")]),
    )


def full_headings(text: str) -> list[re.Match[str]]:
    """Each place that gives a court, a kind of document and a `number`, as a heading does."""
    if len(re.findall(rf"[书令][\s#]{{0,8}}+(?:{HEADING_NUMBER})", text)) < 2:
        return []
    return list(_FULL_HEADING.finditer(text))


def is_title(line: str) -> bool:
    title = _TITLE.match(line)
    return bool(title and title[0] == line.rstrip())


def _other_header(text: str) -> Header | None:
    mark = _SENTENCE_MARK.search(text, 0, _REACH)
    match = _OTHER_HEADING.search(text, 0, mark.end() if mark else _REACH)
    if match is None or _NOT_A_NAME.search(match["issuer"] or ""):
        return None
    above = text[: match.start()].strip("# \n")
    # A party's own 起诉书 has neither an issuer nor a number.
    if not (match["issuer"] or match["number"]) or "法院" in above:
        return None
    number = "".join((match["number"] or "").split())
    return Header(
        end=match.end(),
        title=above if above.endswith(("书", "案")) and "\n" not in above else None,
        kind="".join(match["kind"].split()),
        case_number=normalise_case_number(number) if number[:1] in "（(" else number,
        by_court=False,
    )


def _stands_alone(text: str, match: re.Match[str]) -> bool:
    """Tells a heading from a sentence that mentions a court or its judgment."""
    if match["court"] and _NOT_A_NAME.search(match["court"]):
        return False
    if match["kind"] and not (match["court"] or match["number"] or len(match["kind"]) > 2):
        return False
    whole = match["court"] and match["kind"] and match["number"]
    return bool(whole or _AFTER_HEADING.match(text, match.end()))
