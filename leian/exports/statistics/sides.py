"""A batch's sheet of how each row's close cases came out, with the closest adverse case."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.backends import Backends
from engine.law.private_numbers import MaskedText, mask
from engine.results.answers import Span
from engine.results.searches import SearchResult
from engine.results.sides import SideCase
from engine.results.statistics import Stats
from engine.statistics.sides import CloseCases
from engine.statistics.survey import Focus, survey
from engine.store import judgments, pools, searches
from leian import holdings, labels
from leian import statistics_words as words
from leian.exports.sheets import Book, Cell, Column
from leian.exports.statistics.charts import Charts

CASE_COLUMNS = [("案件", 36), ("结果", 34), ("理由", 60), ("不同的要素", 34)]
_COLUMNS = [
    Column("编号", 18),
    Column("比对文书", 10, "0"),
    Column("相近案件", 10, "0"),
    Column("对原告（控方）有利", 13, "0"),
    Column("对被告（辩方）有利", 13, "0"),
    Column("各有胜负", 10, "0"),
    Column("结果未识别", 12, "0"),
    Column("说明", 24, optional=True),
    Column("判付或量刑", 56),
    *(
        Column(f"对{side}不利：{title}", width)
        for side in ("原告（控方）", "被告（辩方）")
        for title, width in CASE_COLUMNS
    ),
]
_ROWS_CHARTED = 30
NOTES = (
    (
        "正反类案",
        "每行是一项检索：相近且有实体裁判的案件怎样判，以及对每一方不利的最近一件。"
        f"{words.NOTES['civil']}{words.NOTES['criminal']}{words.NOTES['counting']}"
        f"{words.NOTES['caveat']}",
    ),
    ("图表", f"前 {_ROWS_CHARTED} 行的金额或刑期。各点是哪件案件，见“图表数据”。"),
)


@dataclass(frozen=True)
class Quoting:
    """Words from stored judgments, with private numbers hidden if they are to be `masked`."""

    backends: Backends
    masked: bool

    def plain(self, text: str) -> str:
        return mask(text) if self.masked else text

    def quoted(self, id: str, spans: Iterable[Span | None]) -> str:
        found = [span for span in spans if span]
        texts = [span.text for span in found]
        if self.masked and found:
            with self.backends.database.read() as connection:
                whole = MaskedText(judgments.find(connection, id, self.backends.schemas).text)
            texts = [whole.quote(span.text, span.start) for span in found]
        return "\n".join(map(words.one_line, texts))

    def case(self, case: SideCase) -> list[Cell]:
        lines = [
            not case.close and words.NOTES["not_close"],
            self.plain(case.title or "无标题的文书"),
            case.case_number or "案号不明",
            f"相近度 {case.closeness:.2f}",
        ]
        held = [*holdings.claims(case.claims), *map(holdings.conviction, case.convictions)]
        return [
            "\n".join(line for line in lines if line),
            self.plain("\n".join(held)) or self.quoted(case.id, [case.ruling]),
            self.quoted(case.id, [case.deciding]),
            "\n".join(map(words.difference, case.differences)),
        ]


class SidesSheet:
    """It reads only what the batch's searches saved, so it needs no model or index."""

    def __init__(self, book: Book, quoting: Quoting) -> None:
        self._book, self._backends, self._quoting = book, quoting.backends, quoting
        self._sheet = book.sheet("正反类案", _COLUMNS)
        self._charted: list[tuple[str, Stats]] = []

    def add(self, name: str, search: SearchResult) -> None:
        with self._backends.database.read() as connection:
            pool = pools.get(connection, search.search_id)
            # The given one may have had its query masked.
            asked = pool and searches.without_hits(connection, search.search_id)
        if not pool or not asked:
            self._sheet.add([name, *[None] * 7, "未统计：这项检索没有比对相近程度"])
            return
        close = CloseCases.of(self._backends, asked, pool)
        stats, _ = survey(self._backends, close.counted, close.focused(Focus()))
        cells: list[Cell] = [name, len(pool.compared), stats.total]
        cells += [one.count for one in stats.favoured]
        remarks = [
            search.outdated and f"相近程度{labels.OUTDATED}，请重新检索",
            (left_out := words.left_out(stats.left_out)) and f"未计入：{left_out}",
        ]
        cells += ["\n".join(remark for remark in remarks if remark), _awards(stats)]
        for column in (close.column("defendant", 1), close.column("plaintiff", 1)):
            none: list[Cell] = [words.NOTES["none_found"], None, None, None]
            cells += self._quoting.case(column.cases[0]) if column.cases else none
        self._sheet.add(cells)
        if stats.distributions and self._sheet.rows <= _ROWS_CHARTED + 1:
            self._charted.append((name, stats))

    def draw(self) -> None:
        if not self._charted:
            return
        charts = Charts(self._book)
        for name, stats in self._charted:
            charts.distribution(stats, stats.distributions[0], f"{name}：")
            for scatter in stats.scatters[:1]:
                charts.scatter(stats, scatter, {}, f"{name}：")


def _awards(stats: Stats) -> str:
    if stats.criminal:
        return "\n".join(f"{name}：{said}" for name, said in words.sentence_rows(stats.sentences))
    return "\n".join(
        f"{holdings.CLAIM_KINDS[one.kind]}{words.measure(measure, one.kind)}：{said}"
        for one in stats.claims
        if one.kind == stats.kind
        for measure in ("awarded", "share_awarded")
        if (said := words.spread(measure, getattr(one, measure)))
    )
