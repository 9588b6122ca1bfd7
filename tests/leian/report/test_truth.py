"""Every case number, date, sum, quotation and "none found" of a report, against the corpus.

The audit reads only the Word file and the stored judgments, and shares no code with the report.
"""

import datetime
import re

import pytest

from engine.law.private_numbers import mask
from engine.law.reference.courts import court_key

NUMBER = re.compile(r"[（(]\d{4}[）)][^，。、：\s|（）“”]{1,24}?号")
DATE = re.compile(r"(\d{4})年(\d{1,2})月(\d{1,2})日")
SUM = re.compile(r"\d[\d,.]*[万亿]?元")
QUOTED_ROWS = ("基本事实", "裁判要", "原审裁判", "裁判结果")
# The report's own words of law and method, which are the same in every report.
FIXED_ROWS = ("检索依据", "检索方法", "检索时间")


def solid(text):
    return "".join(text.split()).replace("(", "（").replace(")", "）")


def day(date):
    return f"{date.year}年{date.month}月{date.day}日"


class Audit:
    """`faults` are the statements that the corpus does not bear out."""

    def __init__(self, report, judgments, facts):
        self.judgments, self.facts = judgments, solid(mask(facts))
        self.faults, self.checked = [], {"quotation": 0, "particular": 0, "absence": 0, "count": 0}
        lines = report.lines
        end = next(at for at, cells in enumerate(lines) if cells == ["五、附注"])
        self.cases, self.case, self.group, self.in_law = {}, None, None, False
        for at, cells in enumerate(lines[:end]):
            self.line(cells, lines[at + 1])

    def check(self, kind, holds, statement):
        self.checked[kind] += 1
        if not holds:
            self.faults.append((kind, statement))

    def named(self, name):
        """The judgments that a case number, a guiding case's or a library number names."""
        return [
            one
            for one in self.judgments
            if name
            in (
                f"指导性案例{one.guiding_number}号",
                f"入库编号{one.library_number}",
                one.case_number,
            )
        ]

    def quotation(self, words, texts):
        in_order = re.compile(".*?".join(map(re.escape, solid(words).split("……"))))
        self.check("quotation", any(map(in_order.search, texts)), words)

    def quotes(self, words, sources):
        if words != "未识别":
            self.quotation(words, [solid(mask(one.text)) for one in sources])

    def particulars(self, words, sources):
        """Courts, numbers, dates and sums must be those of the judgments that the line is about."""
        known = [
            f"{one.court}{one.case_number}{one.date and day(one.date)}"
            for source in sources
            for one in (source, *source.decisions)
        ]
        known = solid("".join([*known, *(mask(one.text) for one in sources)]))
        courts = re.findall(r"^\w+法院$", words, re.M)
        for found in (*NUMBER.finditer(words), *DATE.finditer(words), *SUM.finditer(words)):
            self.check("particular", solid(found[0]) in known, found[0])
        for court in courts:
            self.check("particular", court in [one.court for one in sources], court)

    def effect(self, words, sources):
        for stated in re.findall("文书载明“(.*?)”", words):
            self.quotes(stated, sources)
        numbers = {one.case_number for one in sources} - {None}
        later = [one for one in self.judgments if one.appealed_from in numbers]
        self.particulars(words, [*sources, *later])
        if "未见改判" in words:
            changed = [one for one in later if one.outcome in ("reversed", "remanded")]
            self.check("absence", not changed, words)

    def tier(self, scope, result):
        if "指导性案例" in scope or "案例库" in scope:
            kind = "guiding" if "指导性案例" in scope else "library"
            held, apart = [one for one in self.judgments if one.authority == kind], []
        elif court := re.search(r"(?:^|（)(\w+法院)(?:的案件|）|的其他)", scope):
            own = [j for j in self.judgments if court_key(j.court or "") == court_key(court[1])]
            apart = [one for one in own if one.authority in ("guiding", "library")]
            held = [one for one in own if one not in apart]
            if "库中没有" in result:
                self.check("absence", all(one.court for one in self.judgments), result)
        else:
            return
        if "库中没有" in result or "未识别到此范围的文书" in result:
            self.check("absence", not held, result)
        for pattern, count in (
            (r"此范围有文书(\d+)份", len(held)),
            (r"前列顺位的(\d+)份", len(apart)),
            (r"(\d+)份文书未识别出法院", sum(not one.court for one in self.judgments)),
        ):
            for stated in re.findall(pattern, result):
                self.check("count", int(stated) == count, result)

    def line(self, cells, following):
        first, whole = cells[0], "|".join(cells)
        if len(cells) == 1:
            return self.paragraph(first, following)
        if self.in_law or first in FIXED_ROWS:
            return None
        if first == "检索平台":
            dates = [o.date for o in self.judgments if o.date and o.date <= datetime.date.today()]
            stated = (
                f"{len(self.judgments):,}份，裁判日期自{day(min(dates))}起，截至{day(max(dates))}"
            )
            return self.check("count", stated in whole, whole)
        if len(cells) == 3 and re.search("顺位|应当检索", first):
            return self.tier(*cells[1:])
        if self.group is not None:
            return self.position(*cells)
        if self.case:
            return self.row(cells)
        if len(cells) == 4 and first != "案件名称":
            sources = [one for one in self.judgments if mask(one.title or "") == first]
            sources = [one for one in sources if (one.case_number or "") in cells[1]]
            self.check("particular", sources, first)
            self.particulars(cells[1], sources)
            return self.effect(cells[3], sources)
        return self.particulars(whole, [])

    def paragraph(self, words, following):
        if heading := re.fullmatch(r"案例(\d+)：(.*)", words):
            titled = [one for one in self.judgments if mask(one.title or "") == heading[2]]
            self.case = [one for one in titled if following[3] in (one.case_number, "未识别")]
            self.cases[heading[1]] = self.case
            self.check("particular", self.case, words)
        elif re.search(r"（\d+件）$|不计入件数）$", words):
            self.close_group()
            self.group = int(count[1]) if (count := re.search(r"（(\d+)件）$", words)) else 1
        else:
            self.close_group()
            self.case, self.in_law = None, words.startswith("附：")
            if said := re.search(r"顺位最前的是(.*?)(?:（案例\d+）)?，其\w+载明：“(.*)”$", words):
                for quoted in re.split(r"”其\w+载明：“", said[2]):
                    self.quotes(quoted, self.named(said[1]))
            elif solid(words) not in self.facts and not words.endswith("……"):
                self.particulars(words, [])

    def close_group(self):
        if self.group is not None:
            self.check("count", self.group == 0, f"{self.group} cases are unaccounted for")
        self.group = None

    def position(self, left, right):
        if rest := re.fullmatch(r"(?:其余|共)(\d+)件", left):
            self.group -= int(rest[1])
            names = re.sub(r"（案例\d+）|等$", "", right).replace("号、", "号\n")
            names = re.sub("、(?=[（指入])", "\n", names).split("\n")
            self.check("count", right.endswith("等") or len(names) == int(rest[1]), right)
            for name in names:
                self.check("particular", self.named(name), name)
            return
        self.group -= 1
        sources = [one for name in left.split("\n") for one in self.named(name)]
        for number in re.findall(r"^案例(\d+)", left):
            self.check("particular", any(one in sources for one in self.cases[number]), left)
        self.particulars(left, sources)
        for line in right.split("\n"):
            self.quotes(line.partition("：“")[2].removesuffix("”"), sources)

    def row(self, cells):
        name, sources = cells[0], self.case
        if name.startswith(QUOTED_ROWS):
            self.quotes(cells[1], sources)
        elif name == "效力":
            self.effect(cells[1], sources)
        elif name == "裁判日期" and cells[1] != "未识别":
            days = tuple(day(one.date) for one in sources if one.date)
            self.check("particular", cells[1].startswith(days), cells[1])
        elif len(cells) == 3 and name != "比对要素":
            self.quotation(cells[1][1:-1], [self.facts])
            self.quotes(cells[2][1:].rpartition("”")[0], sources)
        else:
            self.particulars("\n".join(cells[1:]), sources)


@pytest.fixture(scope="module")
def judgments(shenzhen):
    return list(shenzhen.judgments())


@pytest.mark.parametrize("name", ["loan", "defence"])
def test_all_that_a_report_states_is_in_the_corpus(reports, searches, judgments, name):
    audit = Audit(reports[name], judgments, searches[name].query.text)
    assert audit.faults == []
    assert min(audit.checked.values()) >= 3


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("粤03民初2号", "粤03民初7号"),
        ("2019年6月2日", "2019年6月3日"),
        ("180000元", "260000元"),
        ("本院不予支持", "本院予以支持"),
        ("详列3件。", "未检索到类案：库中没有此范围的文书。"),
        ("（1件）", "（2件）"),
    ],
)
def test_the_audit_finds_a_false_statement(reports, searches, judgments, true, false):
    report = reports["loan"]
    altered = type(report)(
        [[cell.replace(true, false) for cell in cells] for cells in report.lines]
    )
    assert Audit(altered, judgments, searches["loan"].query.text).faults
