"""The workbook of statistics: the figures, their charts, and the cases that the charts draw."""

from collections.abc import Iterator
from pathlib import Path

from engine import limits
from engine.backends import Backends
from engine.law.judgment import Side
from engine.results.statistics import CaseBehind, Stats
from engine.statistics.figures import Ledger
from engine.statistics.listing import cases_behind
from engine.statistics.sides import CloseCases
from leian import holdings
from leian import statistics_words as words
from leian.exports import targets
from leian.exports.sheets import YUAN, Book, Cell, Column, new_book
from leian.exports.statistics.charts import Charts
from leian.exports.statistics.sides import CASE_COLUMNS, Quoting

_CASES_EACH_WAY = 10
_QUARTILES = ("最低", "下四分位", "中位数", "上四分位", "最高")
_UNITS = {"share_awarded": "（1 为全额）", "rate": "（%）", "months": "（月）"}


def check_target(path: Path) -> None:
    targets.check(path, [".xlsx"])


def write(
    path: Path,
    backends: Backends,
    stats: Stats,
    ledger: Ledger,
    close: CloseCases | None,
    masked: bool,
) -> None:
    quoting = Quoting(backends, masked)
    with targets.whole_or_not_at_all(path) as partial, new_book(partial) as book:
        overview = book.sheet("概况", [Column("项目", 34), Column("内容", 96)])
        for row in _overview(stats):
            overview.add(row)
        _claims(book, stats)
        _spreads(book, stats)
        _circumstances(book, stats)
        _groups(book, stats)
        if close:
            _sides(book, close, quoting)
            _separators(book, close)
        listed = _cases(book, stats, ledger, quoting)
        if stats.distributions:
            charts = Charts(book)
            names = {one.id: one.case_number or "" for one in listed}
            for distribution in stats.distributions:
                charts.distribution(stats, distribution)
            for scatter in stats.scatters:
                charts.scatter(stats, scatter, names)


def _overview(stats: Stats) -> Iterator[tuple[str, Cell]]:
    yield "符合条件的文书", stats.matched
    yield "未计入", words.not_counted(stats) or "无"
    yield "计入的案件", stats.total
    yield "其中没有实体裁判", stats.undecided
    yield from ((holdings.WINNERS[one.value], one.count) for one in stats.winners)
    yield "胜负未识别", stats.unread
    yield from ((words.way(one.value, stats.criminal), one.count) for one in stats.favoured)
    if sentences := words.sentence_rows(stats.sentences):
        yield "量刑的条件", words.terms(stats.sentences.terms) or "全部罪名"
        yield from sentences
    notes = ("caveat", "counting", "reading", "civil", "losses", "sentences")
    yield from (("说明", words.NOTES[note]) for note in notes)


def _claims(book: Book, stats: Stats) -> None:
    if stats.claims:
        counts = {"count": "件数", **words.FATES, "sum_unread": "获支持而金额未识别"}
        counts["benchmark"] = "按基准利率或 LPR 计"
        columns = (Column(title, 13, "0") for title in counts.values())
        sheet = book.sheet("诉请", [Column("诉请", 22), *columns])
        for one in stats.claims:
            sheet.add([holdings.CLAIM_KINDS[one.kind], *(getattr(one, name) for name in counts)])


def _circumstances(book: Book, stats: Stats) -> None:
    if stats.sentences.by_circumstance:
        counts = (Column(title, 13, "0") for title in ("人数", "缓刑", "有刑期的人数"))
        months = (Column(f"{title}（月）", 16, "0.0") for title in _QUARTILES)
        sheet = book.sheet("量刑情节", [Column("情节", 16), *counts, *months])
        for one in stats.sentences.by_circumstance:
            name = words.circumstance(one.value)
            sheet.add([name, one.count, one.suspended, *vars(one.months).values()])


def _spreads(book: Book, stats: Stats) -> None:
    columns = [Column("项目", 22), Column("数值", 30), Column("件数", 9, "0")]
    sheet = book.sheet("金额与刑期", [*columns, *(Column(one, 17, YUAN) for one in _QUARTILES)])
    rows = [
        (holdings.CLAIM_KINDS[one.kind], measure, one.kind, getattr(one, measure))
        for one in stats.claims
        for measure in ("claimed", "awarded", "share_awarded", "monthly", "rate")
    ]
    rows += [("量刑", name, "", getattr(stats.sentences, name)) for name in ("months", "fine")]
    for subject, measure, kind, spread in rows:
        if spread.count:
            name = words.measure(measure, kind) + _UNITS.get(measure, "（元）")
            sheet.add([subject, name, *vars(spread).values()])


def _groups(book: Book, stats: Stats) -> None:
    columns = [
        *(Column("分组", 8), Column("名称", 34), Column("件数", 9, "0")),
        *(Column(name, 14, "0", optional=True) for name in holdings.WINNERS.values()),
        Column(f"{holdings.CLAIM_KINDS.get(stats.kind or '', '')}中位数（元）", 24, YUAN, True),
        Column("有金额的件数", 14, "0", optional=True),
        Column("刑期中位数（月）", 18, "0.0", optional=True),
        Column("有刑期的人数", 14, "0", optional=True),
    ]
    sheet = book.sheet("分组", columns, frozen=2)
    for title, found in words.breakdowns(stats).items():
        for one in found.groups:
            winners = {winner.value: winner.count for winner in one.winners}
            spreads = (c for s in (one.awarded, one.months) for c in (s.median, s.count or None))
            sheet.add([title, one.value, one.count, *map(winners.get, holdings.WINNERS), *spreads])
        for name, count in (("其他", found.others), ("未识别", found.unread)):
            if count:
                sheet.add([title, name, count])


def _sides(book: Book, close: CloseCases, quoting: Quoting) -> None:
    sheet = book.sheet("正反类案", [Column("有利于", 10), *(Column(*one) for one in CASE_COLUMNS)])
    sides: tuple[Side, ...] = ("plaintiff", "defendant")
    for side in sides:
        name, column = words.side(side, close.criminal), close.column(side, _CASES_EACH_WAY)
        for cells in list(map(quoting.case, column.cases)) or [[words.NOTES["none_found"]]]:
            sheet.add([name, *cells])


def _separators(book: Book, close: CloseCases) -> None:
    if found := close.separators("plaintiff"):
        side = words.side("plaintiff", close.criminal)
        titles = (f"{one}：{what}" for one in "有无" for what in ("件数", f"对{side}有利"))
        sheet = book.sheet("胜负要素", [Column("要素", 34), *(Column(t, 16, "0") for t in titles)])
        for one in found:
            records = (one.present, one.absent)
            sheet.add([one.label, *(n for record in records for n in (record.count, record.won))])
        sheet.add([words.NOTES["separators"]])


def _cases(book: Book, stats: Stats, ledger: Ledger, quoting: Quoting) -> list[CaseBehind]:
    """The sentences, or the claims of the kind that is drawn, with the court's words."""
    figure = "sentences/count" if stats.criminal else f"claims/{stats.kind}/count"
    if not ledger.members.get(figure):
        return []
    found = cases_behind(quoting.backends, ledger, stats.sentences.terms, figure, 1, limits.HITS)
    columns = [Column("案件名称", 32), Column("案号", 27), Column("法院", 22)]
    columns += [Column("裁判日期", 12, "yyyy-mm-dd"), Column("被告人", 12, optional=True)]
    sheet = book.sheet("案件", [*columns, Column("原文", 100), Column("文书ID", 24)])
    for one in found.cases:
        title, defendant = (name and quoting.plain(name) for name in (one.title, one.defendant))
        said = quoting.quoted(one.id, one.quotations)
        sheet.add([title, one.case_number, one.court, one.date, defendant, said, one.id])
    if found.total > len(found.cases):
        sheet.add([f"共 {found.total} 项，只列出前 {len(found.cases)} 项"])
    return list(found.cases)
