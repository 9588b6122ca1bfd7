"""Tables within a text, which reach it as a line for each row and a tab between cells."""

import re

from engine.law.text.patterns import deferred

_CELL_END = deferred(r"(</t[dh]>)\s{0,200}(?=<t[dh][\s>])", re.IGNORECASE)
_LABEL = deferred(
    r"[一-鿿]{0,10}(?:[金数总余]额|本金|利息|利率|[借贷欠货价还]款|价[格值]|工资|租金|违约金|费用?)"
    r" ?(?:[（(](?:单位[：:])?(?:人民币)?[万亿]?[元%％][）)])?"
)
_FIGURE = deferred(
    r"(?:人民币|[¥￥])?[\d,，.一二两三四五六七八九十百千万亿零壹贰叁肆伍陆柒捌玖拾佰仟]{1,24}[元%％]?整?"
)
_UNIT = deferred(r" ?[（(][^（(]*?([万亿]?[元%％])[）)]")


def with_labelled_figures(text: str) -> str:
    """Puts a figure in a cell with the label to its left or above it, and with that one's unit."""
    if "</t" in text or "</T" in text:
        text = _CELL_END.sub("\\1\t", text)
    if "\t" not in text:
        return text
    lines = text.split("\n")
    headings: list[str] = []
    for number, line in enumerate(lines):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 2:
            headings = headings if not line else []
        elif not any(map(_FIGURE.fullmatch, cells)):
            headings = headings if len(cells) == len(headings) and _labels(headings) else cells
        elif (row := _labelled(cells, headings if len(headings) == len(cells) else [])) != cells:
            lines[number] = "\t".join(row)
    return "\n".join(lines)


def _labels(cells: list[str]) -> bool:
    return any(map(_LABEL.fullmatch, cells))


def _labelled(cells: list[str], headings: list[str]) -> list[str]:
    row: list[str] = []
    for at, cell in enumerate(cells):
        if _FIGURE.fullmatch(cell):
            if headings and _LABEL.fullmatch(headings[at]):
                cell = _with_label(headings[at], cell)
            elif row and _LABEL.fullmatch(row[-1]):
                cell = _with_label(row.pop(), cell)
        row.append(cell)
    return row


def _with_label(label: str, figure: str) -> str:
    unit = _UNIT.search(label)
    if unit and not figure.endswith(("元", "%", "％", "整", "万", "亿")):
        figure += unit[1]
    return f"{_UNIT.sub('', label)}：{figure}"
