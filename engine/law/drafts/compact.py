"""A draft without its spacing and markup, in which each character knows where it came from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.law.text.characters import simplified_character, without_radicals
from engine.law.text.width import fold

# The stars of 民初12**号 mask digits. Others are Markdown's.
_DROPPED = re.compile(
    r"[^\S\n\t]|[\x00-\x08\x0e-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff`_\\]"
    r"|(?<![\d*])\*++|\*++(?!号)|(?<![^\n])\t++"
)
# A long line that ends in mid-sentence goes on in the next, unless that opens something.
_WRAP = re.compile(
    r"(?<=[^\n\t|]{15})(?<![。！？：；”」])\n"
    r"(?![一-鿿]{2,4}：)"
    r"(?![\n>#\-•]|[^\n\t|]*+[\t|]|\d{1,2}[.、）]|[一二三四五六七八九十]{1,3}、|（[一二三四五六七八九十\d]{1,2}）)"
)
_LINE_ENDS = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_TABS = re.compile(r"\t+")
_QUOTES = str.maketrans("「」『』＂〝〞", '“”‘’"“”')


@dataclass(frozen=True)
class Compact:
    """`text` is simplified and folded, with a line a paragraph and `|` between a row's cells."""

    draft: str
    text: str
    positions: Sequence[int]

    @classmethod
    def of(cls, draft: str) -> "Compact":
        plain = fold(draft.translate({ord(one): _plain(one) for one in set(draft)}))
        compact = cls(draft, plain.translate(_QUOTES), range(len(draft)))
        for pattern, put in ((_LINE_ENDS, "\n"), (_DROPPED, ""), (_WRAP, ""), (_TABS, "|")):
            compact = compact.rewritten(pattern, put)
        return compact

    def rewritten(
        self, pattern: re.Pattern[str], put: str | Callable[[re.Match[str]], str]
    ) -> "Compact":
        """What is put in stands where the match stood."""
        pieces, positions, done = [], list[int](), 0
        for match in pattern.finditer(self.text):
            new = put if isinstance(put, str) else put(match)
            old = self.positions[match.start() : match.end()]
            pieces += [self.text[done : match.start()], new]
            positions += self.positions[done : match.start()]
            if new:
                positions += [old[min(at, len(old) - 1)] for at in range(len(new) - 1)] + [old[-1]]
            done = match.end()
        text = "".join(pieces) + self.text[done:]
        return Compact(self.draft, text, [*positions, *self.positions[done:]])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The same stretch, in the draft."""
        return self.positions[start], self.positions[end - 1] + 1

    def on_one_line(self, start: int, end: int) -> bool:
        return len(self.draft[slice(*self.span(start, end))].splitlines()) == 1


def table_row(text: str, position: int) -> tuple[int, int] | None:
    """The line at a position of a compact text, if it is a row of a table."""
    start, end = text.rfind("\n", 0, position) + 1, text.find("\n", position)
    end = len(text) if end < 0 else end
    return (start, end) if "|" in text[start:end] else None


def _plain(character: str) -> str:
    return simplified_character(without_radicals(character))
