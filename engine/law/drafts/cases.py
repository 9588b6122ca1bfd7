"""The cases that a draft cites, and what it says of each right beside its number."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.law.drafts.compact import Compact, table_row
from engine.law.judgment import UNKNOWN_CAUSE, DocumentType, Judgment
from engine.law.reference import causes
from engine.law.reference.case_names import mentions
from engine.law.reference.case_numbers import type_code
from engine.law.reference.courts import court_level, courts_named
from engine.law.values.dates import WRITTEN_DATE, read_date

_REACH = 80
# A number of the new form is known even with no brackets round its year, or no 号.
_LOOSE_NUMBER = re.compile(
    r"(?:[（〔\[【](?P<year>20\d\d)[）〕\]】]|(?<![\d（〔\[【])(?P<bare>20\d\d)年?)"
    r"(?P<rest>(?:最高法|[一-鿿]\d{0,4}+)[一-鿿]{1,4}?\d{1,8}+)(?P<end>号|(?![-－—、x*]\d*[号\d]))"
)
# 民初1、2号 and 民初1号、2号 are two cases.
_SERIALS = re.compile(r"(?P<stem>.*?\D)(?P<serials>\d+(?:、\d+)*)号")
_MORE_SERIALS = re.compile(r"(?:[、和及]第?\d{1,8}号(?![楼房室门证]))+")

_COURT = r"[一-鿿]{2,30}?(?:法院|中院|高院)|最高[法院]"
_OPENING = r"[（〔\[【]?(?:案号为?：?)?"
_BEFORE = re.compile(
    rf"(?:(?P<court>{_COURT})(?:在|的)?)?(?:于?(?P<date>{WRITTEN_DATE})(?=(?:依法)?作出))?"
    rf"(?:(?:依法)?(?:作出|审理|审结)了?的?)?{_OPENING}\Z"
)
_KIND = re.compile(
    r"[）〕\]】]?《?(?:[一二再终]审)?(?P<field>(?:刑事附带)?民事|刑事|行政|执行)?"
    r"(?P<kind>判决|裁定|调解)(?P<paper>书)?》?"
)
_KINDS: dict[str, DocumentType] = {"判决": "judgment", "裁定": "ruling", "调解": "mediation"}
_AFTER = re.compile(
    rf"(?:[，（](?:审理法院：)?(?P<court>{_COURT})(?=[）；。\n|]|，\d|\Z))?"
    rf"(?:[，（|]?(?:裁判日期：(?P<dated>{WRITTEN_DATE})"
    rf"|(?P<date>{WRITTEN_DATE})(?:作出|判决|裁判)(?=[）；。\n|]|\Z)))?"
)
_CAUSE_BEFORE = re.compile(rf"(?P<name>[一-鿿、]{{2,40}}?)一?案[》”]?中?{_OPENING}\Z")
_CAUSE_AFTER = re.compile(
    r"[）〕\]】]?(?![与和及、同相不类])(?P<name>(?:(?![本该此案判裁认])[一-鿿、]){2,50}?)一?案"
)
_FIELD = re.compile(
    r"(?m)^[-•]?(?:审理|裁判)?(?P<label>案号|法院|日期|案由)：(?P<value>.{2,60}?)。?$"
)
_LINES_APART = 4
_NAMED_COURT = re.compile(
    r"(?P<place>[一-鿿]{2})[省市区县旗州盟](?:第(?P<number>[一二三四五]))?"
    r"(?:[中高]级(?:人民)?法院|[中高]院|人民法院)\Z"
)
_NO_PLACE = re.compile("[该本某x个各地辖的]")


@dataclass(frozen=True)
class CitedCase:
    """`name` is as `name_of` writes it. `joined` is the number of several cases that it is in.

    `court` and `cause` end in the name, and may begin with other words. A `kind` that is not
    `stated` may be only a verb: 判决驳回.
    """

    name: str
    start: int
    end: int
    joined: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    cause: str | None = None
    kind: DocumentType | None = None
    stated: bool = False

    @property
    def has_many_rulings(self) -> bool:
        """Enforcement and bankruptcy give ruling after ruling under one number."""
        return "执" in self.name or "破" in self.name


def with_numbers_completed(compact: Compact) -> Compact:
    def complete(match: re.Match[str]) -> str:
        number = f"（{match['year'] or match['bare']}）{match['rest']}号"
        is_whole = match["year"] and match["end"]
        # 2023年某民初 is as likely prose, so a bare year needs the court's code.
        is_vague = match["bare"] and not re.match(r".\d|最高法", match["rest"])
        return match[0] if is_whole or is_vague or not type_code(number) else number

    return compact.rewritten(_LOOSE_NUMBER, complete)


def cited_cases(compact: Compact) -> Iterator[CitedCase]:
    text, previous, records = compact.text, 0, _records(compact.text)
    for name, start, end in sorted(mentions(text), key=lambda mention: mention[1]):
        serials = _SERIALS.fullmatch(name) if name.startswith("（") else None
        names = [name]
        if serials:
            more = _MORE_SERIALS.match(text, end)
            end = more.end() if more else end
            listed = re.findall(r"\d+", serials["serials"] + (more[0] if more else ""))
            names = [f"{serials['stem']}{serial.lstrip('0') or 0}号" for serial in listed]
        for one in names:
            cited = CitedCase(one, start, end, name if "、" in name else None)
            yield _labelled(_described(compact, cited, previous), records.get(start, {}))
        previous = end


def _described(compact: Compact, cited: CitedCase, previous: int) -> CitedCase:
    text, start, end = compact.text, cited.start, cited.end
    floor = max(min(previous, start), start - _REACH)
    before = _BEFORE.search(text, floor, start)
    # Between two numbers, or at the end of the line above, a court may belong to the other.
    if before and (
        before.start() == previous > 0 or not compact.on_one_line(before.start(), start + 1)
    ):
        before = None
    kind = _KIND.match(text, end)
    after = _AFTER.match(text, kind.end() if kind else end)
    if after and not compact.on_one_line(end - 1, after.end()):
        after = None
    cause = _CAUSE_BEFORE.search(text, floor, start) or _CAUSE_AFTER.match(text, end)
    if cause and not compact.on_one_line(min(start, cause.start()), max(end, cause.end())):
        cause = None
    date = (before and before["date"]) or (after and (after["date"] or after["dated"]))
    return CitedCase(
        cited.name,
        start,
        end,
        cited.joined,
        court=(before and before["court"]) or (after and after["court"]) or _in_row(text, start),
        date=read_date(date) if date else None,
        cause=cause["name"] if cause else None,
        kind=_KINDS[kind["kind"]] if kind else None,
        stated=bool(kind and (kind["field"] or kind["paper"])),
    )


def _records(text: str) -> dict[int, dict[str, str]]:
    """Cases set out as labelled lines, by where the number begins. A label repeats in the next."""
    records: list[dict[str, re.Match[str]]] = []
    end = 0
    for line in _FIELD.finditer(text):
        is_far = text.count("\n", end, line.start()) > _LINES_APART
        if not records or is_far or line["label"] in records[-1]:
            records.append({})
        records[-1][line["label"]], end = line, line.end()
    return {
        lines["案号"].start("value"): {label: line["value"] for label, line in lines.items()}
        for lines in records
        if "案号" in lines
    }


def _labelled(cited: CitedCase, record: dict[str, str]) -> CitedCase:
    court = record.get("法院", "")
    return replace(
        cited,
        court=cited.court or (court if re.fullmatch(_COURT, court) else None),
        date=cited.date or read_date(record.get("日期", "")),
        cause=cited.cause or record.get("案由"),
    )


def _in_row(text: str, position: int) -> str | None:
    """The court in a cell of its own, in a row with one court and one number."""
    row = text[slice(*(table_row(text, position) or (0, 0)))]
    courts = [cell for cell in row.split("|") if re.fullmatch(_COURT, cell)]
    return courts[0] if len(courts) == 1 == len(list(mentions(row))) else None


def names_another_court(words: str, court: str) -> bool:
    """Whether `words` end in the name of a court that is surely not `court`."""
    endings = (courts_named(words[at:]) for at in range(len(words)))
    meant, actual = next(filter(None, endings), ()), courts_named(court)
    if len(meant) == 1 and actual:
        return meant[0] not in actual
    named = _NAMED_COURT.search(meant[0] if len(meant) == 1 else words)
    if len(meant) == 1 and court_level(meant[0]) != court_level(court):
        return True
    if not named or _NO_PLACE.search(named["place"]):
        return False
    level = court_level(named[0].removeprefix(named["place"]))
    # 某市人民法院 is loosely any court of the city, and a place may have one character.
    other_level = level != "basic" and level != court_level(court)
    place = named["place"][1] if named["place"][0] in "省市" else named["place"]
    one_character = re.search(f"(?:^|[省市州区]){named[0][1:3]}", court)
    other_place = place not in court and not one_character
    other_number = named["number"] and f"第{named['number']}" not in court
    return bool(other_level or other_place or other_number)


def another_cause(words: str, judgment: Judgment) -> str | None:
    """The cause that `words` end in, if it has nothing to do with the judgment."""
    endings = (causes.complete(words[at:]) for at in range(len(words) - 1))
    named, actual = next(filter(None, endings), None), causes.families(judgment.causes)
    if named is None or UNKNOWN_CAUSE in actual:
        return None
    family = causes.families([named])[0]
    related = {*actual, *(above for one in actual for above in causes.ancestors(one))}
    if family in related or set(actual).intersection(causes.ancestors(family)):
        return None
    stem = re.sub("(?:合同|责任)?纠纷$|罪$", "", named) or named
    return None if stem in f"{judgment.title}{judgment.text}" else named
