"""The report's parts, which are those that article 8 of the 2020 guidance asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from engine.law import private_numbers
from engine.results.searches import ComparedElement
from leian import labels
from leian.exports.remarks import conditions, day
from leian.report import excerpts, wording
from leian.report.corpus import Precedent
from leian.report.findings import Finding, Findings
from leian.report.pages import Cell, Pages
from leian.report.wording import UNSTATED

_LONGEST_FACTS = 2_000
_NUMERALS = "一二三四五六七"


def _label(text: str) -> Cell:
    return Cell(text, "label")


def _closeness(case: Precedent) -> str:
    if case.hit.outdated:
        return f"{labels.OUTDATED}：未能按现有文书重新评估，请人工比对"
    return wording.closeness(case)


def _comparison(elements: Sequence[ComparedElement]) -> Iterator[list[Cell]]:
    """A row for each element whose values differ; then, briefly, all the others."""
    both = [e for e in elements if e.verdict != "unstated"]
    same = [e for e in both if labels.verdict(e) == labels.VERDICTS["agree"]]
    if unequal := [e for e in both if e not in same]:
        yield [*map(_label, ("比对要素", "待决案件", "异同", "该案"))]
    for e in sorted(unequal, key=lambda e: e.verdict == "agree"):
        verdict = Cell(labels.verdict(e), "strong" if e.verdict == "differ" else "text")
        yield [Cell(e.label), Cell(labels.values(e.query)), verdict, Cell(labels.values(e.hit))]
    if not both:
        yield [_label("比对要素"), Cell("未读取到两案均载明的要素，请人工比对。", span=3)]
    for name, stated in (
        ("相同要素", [(e.label, e.hit) for e in same]),
        ("仅待决案件\n载明", [(e.label, e.query) for e in elements if not e.hit]),
        ("仅该案载明", [(e.label, e.hit) for e in elements if not e.query]),
    ):
        if stated:
            listed = "；".join(f"{label}：{labels.values(values)}" for label, values in stated)
            yield [_label(name), Cell(listed, span=3)]


@dataclass(frozen=True)
class _Writer:
    findings: Findings
    pages: Pages
    hide: excerpts.Hide
    numbers: Iterator[int]

    def overview(self, author: str) -> None:
        findings, pages = self.findings, self.pages
        search, made_at = findings.search, findings.made_at
        pages.heading("一、检索概况", 1)
        fields = {
            "检索主体": author,
            "检索时间": f"{day(made_at)} {made_at:%H:%M}",
            "受理法院": findings.standing.court,
            "上一级法院": wording.higher_court(findings.standing),
            "检索平台": wording.corpus(findings.coverage),
            "案由": wording.causes(findings),
            "筛选条件": self.hide(conditions(search.query.filters) or "无"),
            "检索方法": wording.method(findings),
            "检索依据": wording.GUIDANCE,
        }
        pages.table((1, 5), [[_label(name), Cell(value)] for name, value in fields.items()])

    def pending_case(self) -> None:
        pages = self.pages
        pages.heading("二、待决案件", 1)
        pages.heading("（一）基本事实", 2)
        pages.text(excerpts.opening(self.hide(self.findings.facts), _LONGEST_FACTS))
        pages.heading("（二）争议焦点", 2)
        pages.text("【由检索人填写】")

    def results(self) -> None:
        pages, found = self.pages, self.findings.tiers
        pages.heading("三、检索结果", 1)
        rows = [[Cell(f.tier.order), Cell(f.tier.name), Cell(wording.result(f))] for f in found]
        pages.table((1, 2.6, 2.4), [[*map(_label, ("顺位", "范围", "结果"))], *rows], header=True)
        for numeral, finding in zip(_NUMERALS, found, strict=True):
            pages.heading(f"（{numeral}）{finding.tier.order}：{finding.tier.name}", 2)
            self._tier(finding)

    def _tier(self, finding: Finding) -> None:
        pages = self.pages
        if not finding.chosen:
            pages.text(wording.result(finding))
        if nearest := finding.nearest:
            pages.text(
                f"排序最前的是{self.hide(wording.title(nearest))}"
                f"（{wording.reference(nearest.judgment)}），相近度{_closeness(nearest)}。"
            )
        for case in finding.chosen:
            self._case(case)
        if finding.others:
            if finding.chosen:
                pages.heading("另附：其他相近案件", 3)
            header = [*map(_label, ("案件名称", "法院、案号、日期", "相近度", "效力"))]
            pages.table(
                (4.6, 5.8, 1.6, 3.6), [header, *map(self._listed, finding.others)], header=True
            )

    def _listed(self, case: Precedent) -> list[Cell]:
        return [
            Cell(self.hide(wording.title(case))),
            Cell(wording.reference(case.judgment, "\n")),
            Cell(_closeness(case)),
            Cell(wording.effect(case), "alert" if case.overturned else "text"),
        ]

    def _case(self, case: Precedent) -> None:
        judgment, hit = case.judgment, case.hit
        self.pages.heading(f"案例{next(self.numbers)}：{self.hide(wording.title(case))}", 3)
        stage = [
            labels.INSTANCES.get(judgment.instance or ""),
            labels.OUTCOMES.get(judgment.outcome or ""),
        ]
        rows = [
            [
                _label("审理法院"),
                Cell(judgment.court or UNSTATED),
                _label("案号"),
                Cell(judgment.case_number or UNSTATED),
            ],
            [
                _label("裁判日期"),
                Cell(wording.decided(case, self.findings.since)),
                _label("案由"),
                Cell(labels.causes(judgment.causes) or UNSTATED),
            ],
            [
                _label("审级与结果"),
                Cell("，".join(filter(None, stage)) or UNSTATED),
                _label("相近度"),
                Cell(_closeness(case), "text" if hit.close else "alert"),
            ],
            [
                _label("效力"),
                Cell(wording.effect(case), "alert" if case.overturned else "text", 3),
            ],
            *([_label(name), Cell(words, span=3)] for name, words in wording.entry(judgment)),
            *([_label("注意"), Cell(note, "strong", 3)] for note in hit.notes),
            *(
                [_label(name), Cell(words or UNSTATED, span=3)]
                for name, words in excerpts.substance(judgment, self.hide)
            ),
            *(() if hit.outdated else _comparison(hit.elements)),
        ]
        self.pages.table((2.6, 5.4, 2, 5.6), rows)

    def analysis(self) -> None:
        self.pages.heading("四、结果运用的分析说明", 1)
        self.pages.text(
            "【由检索人填写：各案例与待决案件在基本事实、争议焦点、法律适用问题上是否相似；"
            "对指导性案例是否参照，对入库案例和其他类案是否参考，以及理由。】"
        )

    def remarks(self, masked: bool) -> None:
        findings = self.findings
        ids = wording.numbers(id for finding in findings.tiers for id in finding.search_ids)
        remarks = [
            *wording.LIMITS,
            *(["身份证号、电话和账号已用“*”遮蔽。"] if masked else []),
            f"检索记录存于系统备查：原检索编号{findings.search.search_id}，分顺位检索编号{ids}。",
        ]
        self.pages.heading("五、附注", 1)
        self.pages.text(
            "\n".join(f"{n}．{remark}" for n, remark in enumerate(remarks, 1)), leads=True
        )
        self.pages.closing(f"检索人（签名）：＿＿＿＿＿＿＿＿\n{day(findings.made_at)}")


def write(findings: Findings, path: Path, author: str | None, mask: bool) -> None:
    pages = Pages("类案检索报告", author or "")
    writer = _Writer(findings, pages, private_numbers.mask if mask else str, count(1))
    writer.overview(author or "【由检索人填写】")
    writer.pending_case()
    writer.results()
    writer.analysis()
    writer.remarks(mask)
    pages.save(path)
