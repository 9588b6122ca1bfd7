"""The report's analysis. It is made of counts and quotations, and of no opinion."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.law.points.claims import Result
from engine.law.points.point import Point
from leian import holdings
from leian.report import excerpts, wording
from leian.report.findings import Findings
from leian.report.issues import Position, Treated
from leian.report.pages import Cell, Pages, label

NUMERALS = "一二三四五六七八九十"
_NAMED = 12
_OPPOSED: tuple[Result, ...] = ("allowed", "refused")


def _name(point: Point, way: Result | None) -> str:
    """What was read from the judgment, and no more."""
    if way is None:
        return "论及而结果未识别"
    if point.proposition:
        return point.proposition.affirmed if way == "allowed" else point.proposition.denied
    if point.claim:
        claim = f"{holdings.CLAIM_KINDS[point.claim]}请求"
        if way == "partly":
            return f"至少部分支持{claim}"
        return f"{'支持' if way == 'allowed' else '不支持'}{claim}"
    if way == "partly":
        return "认定防卫过当"
    verb = "认定" if way == "allowed" else "未认定"
    return verb + holdings.CIRCUMSTANCES[point.circumstance or ""]


@dataclass(frozen=True)
class AnalysisWriter:
    findings: Findings
    pages: Pages
    hide: excerpts.Hide

    def _heading(self, point: Point, way: Result | None) -> str:
        side = self.findings.request.side
        if side is None or point.serves is None or way not in _OPPOSED:
            return self.hide(_name(point, way))
        helps = (point.serves == side) == (way == "allowed")
        return f"对我方{'有利' if helps else '不利'}：{self.hide(_name(point, way))}"

    def _called(self, position: Position) -> str:
        number = self.findings.numbers.get(position.case.id)
        name = self.hide(wording.short_name(position.case.judgment))
        return f"{name}（案例{number}）" if number else name

    def _quoted(self, position: Position) -> Iterator[tuple[str, str]]:
        judgment = position.case.judgment
        text = self.hide(judgment.text)
        for span in position.passages:
            yield excerpts.speaker(judgment, span), excerpts.passage(text, span)

    def _row(self, position: Position) -> list[Cell]:
        judgment = position.case.judgment
        number = self.findings.numbers.get(position.case.id)
        lines = [
            f"案例{number}" if number else None,
            self.hide(wording.short_name(judgment)) if judgment.holding else None,
            wording.reference(judgment, "\n"),
        ]
        quoted = (f"{speaker}：“{words}”" for speaker, words in self._quoted(position))
        return [
            Cell("\n".join(dict.fromkeys(filter(None, lines)))),
            Cell("\n".join(quoted)),
        ]

    def _rows(self, treated: Treated) -> Iterator[list[Cell]]:
        for way, going in treated.ways.items():
            if not going:
                continue
            yield [label(f"{self._heading(treated.point, way)}（{len(going)}件）", 2)]
            shown = treated.shown(way)
            yield from map(self._row, shown)
            if rest := going[len(shown) :]:
                names = "、".join(map(self._called, rest[:_NAMED]))
                count = f"{'其余' if shown else '共'}{len(rest)}件"
                yield [Cell(count), Cell(names + "等" * (len(rest) > _NAMED))]
        for one in treated.distant:
            yield [
                label(f"{self._heading(treated.point, one.way)}（未列入相近案件，不计入件数）", 2)
            ]
            yield self._row(one)

    def _first(self, treated: Treated, way: Result | None) -> str:
        first = treated.ways[way][0]
        quoted = (f"其{speaker}载明：“{words}”" for speaker, words in self._quoted(first))
        return (
            f"{self._heading(treated.point, way).replace('：', '、', 1)}的案件中，"
            f"顺位最前的是{self._called(first)}，{''.join(quoted)}"
        )

    def _conclusion(self, treated: Treated) -> str:
        point, ways, total = treated.point, treated.ways, self.findings.analysis.total
        if not treated.positions:
            return f"在计入的{total}件案件中，未识别到法院论及此问题，不能据此得出结论。"
        said = f"在计入的{total}件案件中，识别到{len(treated.positions)}件论及此问题"
        read = [way for way in ways if way and ways[way]]
        if not read:
            return f"{said}，其结果均未识别，请据引文判断。"
        counts = (f"{_name(point, way)}的{len(some)}件" for way, some in ways.items() if some)
        said += f"。其中，{'，'.join(counts)}。"
        if read == ["refused"] or "refused" not in read:
            lacking = _name(point, "allowed" if read == ["refused"] else "refused")
            said += f"相近案件中，未识别到结果为“{lacking}”的。"
        if point.claim and ways["partly"]:
            said += "“至少部分支持”包括未能识别是否足额支持的。"
        if not point.plain:
            said += "以上结果不等于法院对此问题的认定，认定以引文为准。"
        return "\n".join(
            [
                self.hide(said),
                *(self._first(treated, way) for way in dict.fromkeys([read[0], read[-1]])),
            ]
        )

    def write(self) -> None:
        pages, analysis = self.pages, self.findings.analysis
        if analysis.total:
            pages.text(
                f"下文计入{analysis.total}件可以引用的案件：案情相近的，以及按裁判要点检得的指导性案例和入库案例。"
                "同一案件的各审级只计一件。件数只反映本案例库，不代表胜诉概率。"
            )
        else:
            pages.text("未识别到与待决案件相近、可以引用且已作实体裁判的案件。")
        for number, treated in enumerate(analysis.issues, 1):
            point = self.hide(treated.point.wording)
            pages.heading(f"（{NUMERALS[number - 1]}）争议焦点{number}：{point}", 2)
            if rows := list(self._rows(treated)):
                pages.table((4.8, 10.8), rows, together=0)
            pages.text(f"初步结论：{self._conclusion(treated)}")
        pages.heading(f"（{NUMERALS[len(analysis.issues)]}）参照与参考", 2)
        pages.text(wording.use(self.findings))
