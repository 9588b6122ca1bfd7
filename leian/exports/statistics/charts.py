"""A sheet of native charts, which are drawn from the cells of a second sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.results.statistics import Distribution, Number, Scatter, Stats
from leian import statistics_words as words
from leian.exports.sheets import Book, Cell, Column

_DATA = "图表数据"
_COLUMNS = [
    Column("图表", 44),
    Column("项目", 34),
    Column("件数或横轴", 16, "#,##0.##"),
    Column("纵轴", 16, "#,##0.##"),
    Column("文书ID", 24),
]
_LABEL, _X, _Y = 1, 2, 3
_THEIRS, _SUSPENDED, _OURS = "#5B7BA6", "#2F9E68", "#9B2226"
_SIZE = {"width": 560, "height": 320}
_ROWS_A_CHART, _COLUMNS_A_CHART = 17, 9


class Charts:
    def __init__(self, book: Book) -> None:
        self._book = book.workbook
        self._canvas = self._book.add_worksheet("图表")
        self._canvas.write_string(0, 0, words.NOTES["caveat"])
        self._canvas.hide_gridlines(2)
        self._canvas.set_landscape()
        self._canvas.fit_to_pages(1, 0)
        self._data = book.sheet(_DATA, _COLUMNS)
        self._drawn = 0

    def distribution(self, stats: Stats, found: Distribution, about: str = "") -> None:
        ours = words.our_bin(stats, found)
        title = words.chart_title(stats, found.measure, sum(one.count for one in found.bins))
        rows: list[list[Cell]] = [
            [words.band(found.measure, one) + ("（本案）" if one is ours else ""), one.count]
            for one in found.bins
        ]
        chart = self._book.add_chart({"type": "column"})
        colours = [{"fill": {"color": _OURS if one is ours else _THEIRS}} for one in found.bins]
        series = self._series(about + title, rows, _LABEL, _X)
        chart.add_series(series | {"points": colours, "gap": 30, "data_labels": {"value": True}})
        chart.set_legend({"none": True})
        chart.set_y_axis({"visible": False, "major_gridlines": {"visible": False}})
        self._place(chart, about + title)

    def scatter(
        self, stats: Stats, found: Scatter, names: Mapping[str, str], about: str = ""
    ) -> None:
        """`names` are those of the points' judgments, by id."""
        across, up = words.axes(stats, found)
        title = f"{about}{across}与{up}（{found.count} {words.unit(found.measure)}）"
        chart = self._book.add_chart({"type": "scatter"})
        own = "实刑" if found.measure == "months" else "类案"
        for name, colour, suspended in ((own, _THEIRS, False), ("缓刑", _SUSPENDED, True)):
            points = [one for one in found.points if one.suspended == suspended]
            rows: list[list[Cell]] = [[names.get(one.id), one.x, one.y, one.id] for one in points]
            if rows:
                marker = {"type": "circle", "fill": {"color": colour}, "border": {"none": True}}
                chart.add_series(
                    self._series(title, rows, _X, _Y) | {"name": name, "marker": marker}
                )
        if stats.ours:
            heights: list[Number] = [0, max(one.y for one in found.points)]
            line = {"line": {"color": _OURS, "dash_type": "dash"}, "marker": {"type": "none"}}
            ends: list[list[Cell]] = [["本案", stats.ours, height] for height in heights]
            chart.add_series(self._series(title, ends, _X, _Y) | {"name": "本案"} | line)
        sums = [one.x for one in found.points] + ([stats.ours] if stats.ours else [])
        floor = 10 ** (len(str(int(min(sums)))) - 1)
        chart.set_x_axis({"name": across, "log_base": 10, "min": floor, "num_format": "#,##0"})
        chart.set_y_axis({"name": up, "num_format": "General", "crossing": "min", "min": 0})
        chart.set_legend({"position": "bottom"})
        self._place(chart, title)

    def _series(
        self, title: str, rows: Sequence[Sequence[Cell]], across: int, up: int
    ) -> dict[str, Any]:
        """The values go into the chart too, for viewers that do not read the cells."""
        first = self._data.rows
        for row in rows:
            self._data.add([title, *row])
        last = self._data.rows - 1
        return {
            "categories": [_DATA, first, across, last, across],
            "values": [_DATA, first, up, last, up],
            "categories_data": [row[across - 1] for row in rows],
            "values_data": [row[up - 1] for row in rows],
        }

    def _place(self, chart: Any, title: str) -> None:
        # XlsxWriter would take a name with ! in it for a reference to a cell.
        chart.set_title(
            {"name": words.one_line(title).replace("!", "！"), "name_font": {"size": 11}}
        )
        chart.set_size(_SIZE)
        row, column = divmod(self._drawn, 2)
        self._canvas.insert_chart(1 + row * _ROWS_A_CHART, column * _COLUMNS_A_CHART, chart)
        self._drawn += 1
