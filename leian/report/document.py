"""The report's parts, which are those that article 8 of the 2020 guidance asks for."""

from dataclasses import dataclass
from pathlib import Path

from engine.law import private_numbers
from engine.law.statutes.provisions import format_article
from engine.search import reasons
from leian import labels
from leian.exports.remarks import conditions, day
from leian.holdings import UNREAD
from leian.report import excerpts, wording
from leian.report.analysis import NUMERALS, AnalysisWriter
from leian.report.comparison import comparison
from leian.report.corpus import Precedent
from leian.report.findings import Findings
from leian.report.pages import Cell, Pages, label
from leian.report.tier_search import Finding

_LONGEST_FACTS = 2_000
_LONGEST_QUERY = 300
_NOT_CITABLE = "未识别到案号或法院的裁判，不能引用。因检索人选定而列入。"
_SIDES = {
    False: {"plaintiff": "原告方（按一审诉讼地位）", "defendant": "被告方（按一审诉讼地位）"},
    True: {"plaintiff": "控方", "defendant": "辩方"},
}


@dataclass(frozen=True)
class _Writer:
    findings: Findings
    pages: Pages
    hide: excerpts.Hide

    def _closeness(self, case: Precedent) -> str:
        return wording.closeness(case, self.findings.searches[0].search.search_id)

    def overview(self) -> None:
        findings, pages = self.findings, self.pages
        (first, *more), made_at, side = findings.searches, findings.made_at, findings.request.side
        pages.heading("一、检索概况", 1)
        fields = [
            ("检索主体", findings.request.author or "【由检索人填写】"),
            *([("我方", _SIDES[findings.analysis.criminal][side])] if side else []),
            ("检索时间", f"{day(made_at)} {made_at:%H:%M}"),
            ("受理法院", findings.standing.court),
            ("上一级法院", wording.higher_court(findings.standing)),
            ("检索平台", wording.corpus(findings.coverage)),
            ("案由", wording.causes(first)),
            ("筛选条件", self.hide(conditions(first.search.query.filters) or "无")),
            *(
                (
                    f"合并的检索\n（第{one.search.search_id}号）",
                    f"{excerpts.opening(self.hide(one.facts), _LONGEST_QUERY)}\n"
                    f"案由：{wording.causes(one)}\n"
                    f"筛选条件：{self.hide(conditions(one.search.query.filters) or '无')}",
                )
                for one in more
            ),
            ("检索方法", wording.method(findings)),
            ("检索依据", wording.GUIDANCE),
        ]
        pages.table((1, 5), [[label(name), Cell(value)] for name, value in fields])

    def pending_case(self) -> None:
        pages, analysis = self.pages, self.findings.analysis
        pages.heading("二、待决案件", 1)
        pages.heading("（一）基本事实", 2)
        pages.text(excerpts.opening(self.hide(self.findings.searches[0].facts), _LONGEST_FACTS))
        pages.heading("（二）争议焦点", 2)
        points = [one.point.wording for one in analysis.issues]
        if analysis.proposed:
            pages.text("以下由系统根据案情和检索结果拟出：" if points else "【由检索人填写】")
        for number, point in enumerate(points, 1):
            pages.text(f"{number}．{self.hide(point)}")

    def results(self) -> None:
        pages, found, held = self.pages, self.findings.tiers, self.findings.coverage
        pages.heading("三、检索结果", 1)
        rows = [
            [Cell(f.tier.order), Cell(f.tier.name), Cell(wording.result(f, held))] for f in found
        ]
        pages.table((1, 2.6, 2.4), [[*map(label, ("顺位", "范围", "结果"))], *rows], header=True)
        for numeral, finding in zip(NUMERALS, found, strict=False):
            pages.heading(f"（{numeral}）{finding.tier.order}：{finding.tier.name}", 2)
            self._tier(finding)

    def _tier(self, finding: Finding) -> None:
        pages = self.pages
        if not finding.chosen:
            pages.text(wording.result(finding, self.findings.coverage))
        for case in finding.chosen:
            self._case(case)
        if finding.others:
            if finding.chosen:
                pages.heading("另附：其他相近案件", 3)
            header = [*map(label, ("案件名称", "法院、案号、日期", "相近度", "效力"))]
            pages.table(
                (4.4, 5.4, 2.4, 3.4), [header, *map(self._listed, finding.others)], header=True
            )

    def _listed(self, case: Precedent) -> list[Cell]:
        return [
            Cell(self.hide(wording.title(case))),
            Cell(wording.reference(case.judgment, "\n")),
            Cell(self._closeness(case)),
            Cell(wording.effect(case), "alert" if case.overturned else "text"),
        ]

    def _case(self, case: Precedent) -> None:
        findings, judgment = self.findings, case.judgment
        ours, schemas = findings.case, findings.schemas
        self.pages.heading(f"案例{findings.numbers[case.id]}：{self.hide(wording.title(case))}", 3)
        points = [one.point for one in findings.analysis.issues]
        notes = [
            *([] if case.citable or case.overturned else [_NOT_CITABLE]),
            *([labels.RECOGNISED] if judgment.recognised else []),
            *reasons.notes(ours, judgment, schemas),
        ]
        rows = [
            [
                label("审理法院"),
                Cell(judgment.court or UNREAD),
                label("案号"),
                Cell(judgment.case_number or UNREAD),
            ],
            [
                label("裁判日期"),
                Cell(wording.decided(case, self.findings.since)),
                label("案由"),
                Cell(labels.causes(judgment.causes) or UNREAD),
            ],
            [
                label("审级"),
                Cell(labels.INSTANCES.get(judgment.instance or "", UNREAD)),
                label("关联" if case.by_holding else "相近度"),
                Cell(self._closeness(case), "text" if case.close or case.by_holding else "alert"),
            ],
            [
                label("效力"),
                Cell(wording.effect(case), "alert" if case.overturned else "text", 3),
            ],
            *([label(name), Cell(words, span=3)] for name, words in wording.entry(judgment)),
            *([label("注意"), Cell(note, "strong", 3)] for note in notes),
            *(
                [label(name), Cell(words or UNREAD, span=3)]
                for name, words in excerpts.substance(judgment, ours, points, self.hide)
            ),
            *(() if case.outdated else comparison(ours, judgment, schemas, self.hide)),
            *([[label("原文链接"), Cell(case.link, span=3)]] if case.link else []),
        ]
        self.pages.table((2.6, 5.4, 2, 5.6), rows)

    def analysis(self) -> None:
        self.pages.heading("四、结果运用的分析说明", 1)
        AnalysisWriter(self.findings, self.pages, self.hide).write()

    def articles(self) -> None:
        """Each edition stands apart, with the cases that were decided under it."""
        numbers = self.findings.numbers
        rows = [
            [
                Cell(
                    f"{format_article(one.law, one.article)}\n{labels.edition(one)}的版本\n"
                    f"{labels.STANDINGS[one.standing]}\n"
                    f"案例{'、'.join(map(str, sorted({numbers[id] for id in one.cited_by})))}"
                ),
                Cell(one.text or ""),
            ]
            for one in self.findings.articles
        ]
        if rows:
            self.pages.heading("附：详列案例主要依据的法条", 3)
            header = [label("法条、版本和案例"), label("条文")]
            self.pages.table((4.8, 10.8), [header, *rows], header=True, together=0)

    def full_texts(self) -> None:
        """Of every case that is set out or quoted."""
        findings, analysis = self.findings, self.findings.analysis
        quoted = (one.case for each in analysis.issues for one in each.quoted)
        cases = {case.key: case for case in (*findings.set_out, *quoted)}
        for place, case in enumerate(cases.values(), 1):
            number = findings.numbers.get(case.id)
            title = f"{f'案例{number}　' if number else ''}{self.hide(wording.title(case))}"
            self.pages.heading(f"附件{place}：{title}", 1, new_page=True)
            self.pages.small_print(self.hide(case.judgment.text))

    def remarks(self) -> None:
        findings, masked = self.findings, self.findings.request.mask
        own = wording.numbers(one.search.search_id for one in findings.searches)
        ids = wording.numbers(id for finding in findings.tiers for id in finding.search_ids)
        remarks = [
            *wording.LIMITS,
            *(["身份证号、电话和账号已用“*”遮蔽。"] if masked else []),
            f"检索记录存于系统备查：原检索编号{own}{ids and f'，分顺位检索编号{ids}'}。",
        ]
        self.pages.heading("五、附注", 1)
        self.pages.text(
            "\n".join(f"{n}．{remark}" for n, remark in enumerate(remarks, 1)), leads=True
        )
        self.pages.closing(f"检索人（签名）：＿＿＿＿＿＿＿＿\n{day(findings.made_at)}")


def write(findings: Findings, path: Path) -> None:
    request = findings.request
    pages = Pages("类案检索报告", request.author or "")
    writer = _Writer(findings, pages, private_numbers.mask if request.mask else str)
    writer.overview()
    writer.pending_case()
    writer.results()
    writer.articles()
    writer.analysis()
    writer.remarks()
    if request.full_text:
        writer.full_texts()
    pages.save(path)
