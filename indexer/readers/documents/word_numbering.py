"""Word's styles and automatic numbers, such as 第三条 or （二）, which are not in its text."""

import re
from collections.abc import Iterator
from typing import Any

_LEVELS = 9
_STYLE_DEPTH = 10
_LARGEST = 9999
_OFF = ("0", "false", "off")
# Word 2003 gives each format a number.
_FORMATS = {
    "1": "upperRoman",
    "2": "lowerRoman",
    "3": "upperLetter",
    "4": "lowerLetter",
    "18": "decimalEnclosedCircle",
    "23": "bullet",
    "28": "decimalEnclosedCircle",
    "30": "ideographTraditional",
    "38": "chineseLegalSimplified",
    "255": "none",
} | dict.fromkeys(("10", "11", "33", "35", "37", "39"), "chineseCounting")
_SERIES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperRoman": ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"),
    "lowerRoman": ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"),
}


def tag(node: Any) -> str:
    """Without its namespace, which differs between versions of Word."""
    return str(node.tag).rpartition("}")[2]


def attribute(node: Any, *names: str) -> str | None:
    values = {} if node is None else node.attrib
    return next((value for key, value in values.items() if key.rpartition("}")[2] in names), None)


def child(node: Any, *path: str) -> Any:
    for name in path:
        node = None if node is None else next(node.iterchildren(f"{{*}}{name}"), None)
    return node


def _value(node: Any, *path: str) -> str | None:
    return attribute(child(node, *path), "val")


def _by_id(roots: list[Any], names: tuple[str, ...], keys: tuple[str, ...]) -> dict[Any, Any]:
    tags = [f"{{*}}{name}" for name in names]
    return {attribute(node, *keys): node for root in roots for node in root.iterchildren(*tags)}


class Styles:
    def __init__(self, roots: list[Any]) -> None:
        self.styles = _by_id(roots, ("style",), ("styleId",))

    def lineage(self, id: str | None) -> Iterator[Any]:
        """A style, then those that it is based on."""
        for _ in range(_STYLE_DEPTH):
            if id is None or (style := self.styles.get(id)) is None:
                return
            yield style
            id = _value(style, "basedOn")

    def hides(self, run: Any) -> bool:
        paragraph = next(run.iterancestors("{*}p"), None)
        own, shared = _value(run, "rPr", "rStyle"), _value(paragraph, "pPr", "pStyle")
        for holder in (run, *self.lineage(own), *self.lineage(shared)):
            if (vanish := child(holder, "rPr", "vanish")) is not None:
                return attribute(vanish, "val") not in _OFF
        return False


class Numbering:
    """Counts the paragraphs of each list, which must be given in order."""

    def __init__(self, roots: list[Any], styles: Styles) -> None:
        self.styles = styles
        self.definitions = _by_id(roots, ("abstractNum", "listDef"), ("abstractNumId", "listDefId"))
        self.lists = _by_id(roots, ("num", "list"), ("numId", "ilfo"))
        # Lists with one definition share its count, until one of them restarts it.
        self.counts: dict[str | None, dict[int, int]] = {}
        self.restarted: set[tuple[str, int]] = set()

    def label(self, paragraph: Any) -> str:
        id, depth = self._place(paragraph)
        if id not in self.lists or id is None or not 0 <= depth < _LEVELS:
            return ""
        marks = child(paragraph, "pPr", "rPr")
        if any(child(marks, name) is not None for name in ("del", "moveFrom", "vanish")):
            return ""
        counts = self.counts.setdefault(self._definition_id(id), {})
        restart = _value(self._override(id, depth), "startOverride")
        if restart and (id, depth) not in self.restarted:
            self.restarted.add((id, depth))
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else self._start(id, depth)
        for deeper in range(depth + 1, _LEVELS):
            # Articles run on through a law's chapters.
            if _value(self._level(id, deeper), "lvlRestart") != "0":
                counts.pop(deeper, None)

        def figure(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            form = "decimal" if child(level, "isLgl") is not None else _format(self._level(id, at))
            return _written(counts.get(at, self._start(id, at)), form)

        level = self._level(id, depth)
        if _format(level) == "bullet":
            return ""
        label = re.sub("%([1-9])", figure, (_value(level, "lvlText") or "")[:100])
        touching = (_value(level, "suff") or "").lower() == "nothing" or label.endswith(
            ("、", "）")
        )
        return label if not label or (touching and not label.endswith(".")) else f"{label} "

    def _place(self, paragraph: Any) -> tuple[str | None, int]:
        """The paragraph's list and level, its own or its style's."""
        id = depth = None
        style = _value(paragraph, "pPr", "pStyle")
        for holder in (paragraph, *self.styles.lineage(style)):
            id = id or _value(holder, "pPr", "numPr", "numId")
            id = id or _value(holder, "pPr", "listPr", "ilfo")
            depth = depth or _value(holder, "pPr", "numPr", "ilvl")
            depth = depth or _value(holder, "pPr", "listPr", "ilvl")
        return id, int(depth or 0)

    def _definition_id(self, id: str) -> str | None:
        own = _value(self.lists[id], "abstractNumId") or _value(self.lists[id], "ilst")
        style = self.styles.styles.get(_value(self.definitions.get(own), "numStyleLink") or "")
        linked = _value(style, "pPr", "numPr", "numId")
        return (
            _value(self.lists[linked], "abstractNumId") if linked and linked in self.lists else own
        )

    def _override(self, id: str, depth: int) -> Any:
        return _at_level(self.lists[id], "lvlOverride", depth)

    def _level(self, id: str, depth: int) -> Any:
        if (own := child(self._override(id, depth), "lvl")) is not None:
            return own
        return _at_level(self.definitions.get(self._definition_id(id)), "lvl", depth)

    def _start(self, id: str, depth: int) -> int:
        return int(_value(self._level(id, depth), "start") or 1)


def _at_level(holder: Any, name: str, depth: int) -> Any:
    nodes = () if holder is None else holder.findall(f"{{*}}{name}")[:_LEVELS]
    return next((node for node in nodes if attribute(node, "ilvl") == str(depth)), None)


def _format(level: Any) -> str:
    return _value(level, "numFmt") or _FORMATS.get(_value(level, "nfc") or "", "decimal")


def _written(number: int, form: str) -> str:
    if form == "none":
        return ""
    series = _SERIES.get(form.removesuffix("Chinese"), "")
    if 0 < number <= len(series):
        return series[number - 1]
    if 0 < number <= _LARGEST and re.match("chinese|japanese|taiwanese|ideograph", form):
        import cn2an  # slow to import

        return str(cn2an.an2cn(number, "up" if "Legal" in form else "low"))
    return str(number)
