"""A judgment's text as the reading of claims sees it. Every character keeps its place."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from engine.law.judgment import Judgment, Side
from engine.law.text.sentences import Bounds, trim
from engine.law.text.width import fold

# What stands for each character of a party's name, which may hold any word or end in a digit.
PLAINTIFF, DEFENDANT = "甲", "乙"
_PLACEHOLDERS: dict[Side | None, str] = {"plaintiff": PLAINTIFF, "defendant": DEFENDANT, None: "丙"}
LIST_NUMBER = (
    r"(?:\d{1,2}(?:、|\.(?!\d{1,2}(?![\d年]))|）)|[一二三四五六七八九十]{1,2}、"
    r"|（(?:\d{1,2}|[一二三四五六七八九十])）)"
)
_ITEM_BREAK = re.compile(
    r"（[^（）]{0,400}）|[\[［【][^\[［【\]］】]{0,400}[\]］】]"
    rf"|(?P<stop>[。；]|(?<=[，：、\s元）])(?={LIST_NUMBER})|，(?=驳回))"
)
# Between the digits of one sum, a typist's comma may stand anywhere: 4,4500.00元.
_STRAY_COMMA = re.compile(r"(?<![\d某])(\d{1,3})，(?=\d{4}(?:\.\d+)?元)")
_SHORT_NAME = re.compile("（(?:以下|下)?[简统]?称为?[：“]?([^“”（）]{2,20})”?）")
_MOST_PARTIES = 200


class Script:
    """The text in one width, with a placeholder for each side's names."""

    def __init__(self, judgment: Judgment) -> None:
        self.judgment = judgment

    @cached_property
    def text(self) -> str:
        text = _STRAY_COMMA.sub(r" \1", fold(self.judgment.text))
        sides = {fold(party.name): party.side for party in self.judgment.parties}
        if "plaintiff" not in sides.values():  # a slip in the list: every suit has one
            sides = dict.fromkeys(sides)
        for short in islice(_SHORT_NAME.finditer(text), _MOST_PARTIES):
            if name := next(
                (name for name in sides if text.endswith(name, 0, short.start())), None
            ):
                sides.setdefault(short[1], sides[name])
        for name in sorted(sides, key=len, reverse=True)[:_MOST_PARTIES]:
            if len(name) > 1:
                text = text.replace(name, _PLACEHOLDERS[sides[name]] * len(name))
        return text

    def items(self, start: int, end: int) -> Iterator[Bounds]:
        """The items of a prayer or a ruling. An aside in brackets stays with its item."""
        stops = [
            one.end()
            for one in _ITEM_BREAK.finditer(self.text, start, end)
            if one["stop"] is not None
        ]
        for first, last in zip([start, *stops], [*stops, end], strict=True):
            first, last = trim(self.text, first, last)
            if last - first > 1:
                yield first, last


def blanked(text: str, spans: Iterable[Bounds]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
