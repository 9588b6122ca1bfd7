"""Where sentences, clauses and quotations end. Every look around is bounded, to stay linear."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

Bounds = tuple[int, int]

FULL_STOPS = "。！？!?\n"
_PAUSES = "；;，,：:"
_REACH = 1000
_CLOSERS = "”’）)"
_BETWEEN_SENTENCES = _CLOSERS + "；、 \n\u3000"
# The comma of 30，000 and the colon of 21:30 end nothing. That of 张某1，2018年 does.
_BREAK = re.compile(
    rf"[{FULL_STOPS}{_PAUSES}](?:(?<=[{FULL_STOPS}])(?P<sentence>[{FULL_STOPS}]*+[{_CLOSERS}]*+)"
    r"|(?<=[；;])|(?<!\d.)|(?<=[：:])(?!\d)|(?<=[，,])(?!\d{3}(?!\d)|\d{4}(?![\d年])))"
)
_SENTENCE = re.compile(rf"[^{FULL_STOPS}\s][^{FULL_STOPS}]*+[。！？!?]?[{_CLOSERS}]?")
_PARAGRAPH = re.compile(r"\S.*")


def breaks(text: str) -> Iterator[tuple[int, bool]]:
    """Where each clause ends, and whether its sentence ends there too."""
    return ((mark.end(), mark["sentence"] is not None) for mark in _BREAK.finditer(text))


def clause_ends(text: str) -> list[int]:
    return [mark.end() for mark in _BREAK.finditer(text)]


def clause_spans(text: str, cuts: Iterable[int] = ()) -> Iterator[Bounds]:
    """Each clause with its closing mark, less white space. A clause also ends at each of `cuts`."""
    for start, end in pairwise(sorted({0, *clause_ends(text), *cuts, len(text)})):
        start, end = trim(text, start, end)
        if start < end:
            yield start, end


def ends_sentence(text: str, end: int, *, or_semicolon: bool = False) -> bool:
    """Whether the clause that ends at `end` is the last of its sentence."""
    last = text[max(0, end - 4) : end].rstrip(_CLOSERS)[-1:]
    if last in FULL_STOPS or (or_semicolon and last in "；;"):
        return True
    return last not in "，,：:" and text[end : end + 1] in "\n"


def sentences(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return _SENTENCE.finditer(text, start, end)


def paragraphs(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    return _PARAGRAPH.finditer(text, start, end)


def sentence_start(text: str, position: int, floor: int = 0, stops: str = FULL_STOPS) -> int:
    """Where the sentence at `position` begins, no earlier than `floor`."""
    floor = max(floor, position - _REACH)
    start = max(floor, *(text.rfind(stop, floor, position) + 1 for stop in stops))
    while start < position and text[start] in _BETWEEN_SENTENCES:
        start += 1
    return start


def sentence_end(text: str, position: int, ceiling: int) -> int:
    """Where the sentence at `position` ends, no later than `ceiling`."""
    sentence = _SENTENCE.search(text, position, min(ceiling, position + _REACH))
    return sentence.end() if sentence else position


def clause_start(text: str, position: int, floor: int = 0) -> int:
    return sentence_start(text, position, floor, FULL_STOPS + _PAUSES)


def sentences_around(text: str, start: int, end: int, reach: int = 120) -> Bounds:
    """Widen a span to its sentence, or to whole clauses where that is over `reach` away."""
    floor, ceiling = max(0, start - reach), min(len(text), end + reach)
    before = list(_BREAK.finditer(text, floor, start))
    after = list(_BREAK.finditer(text, max(start, end - 1), ceiling))
    left = [mark.end() for mark in before if mark["sentence"] is not None][-1:]
    right = [mark.end() for mark in after if mark["sentence"] is not None][:1]
    if not left:
        left = [before[0].end() if floor and before else floor]
    if not right:
        right = [after[-1].end() if ceiling < len(text) and after else ceiling]
    return left[0], right[0]


def quotation_start(text: str, position: int) -> int | None:
    """Where the quotation around `position` opens; None if there is none, or it never closes."""
    opening = text.rfind("“", max(0, position - _REACH), position)
    if opening < 0 or text.find("”", opening, position) >= 0:
        return None
    closing = text.find("”", position, position + _REACH)
    return opening if closing >= 0 and text.find("“", position, closing) < 0 else None


def trim(text: str, start: int, end: int) -> Bounds:
    """The span without the white space at its ends."""
    stretch = text[start:end]
    stripped = stretch.lstrip()
    start += len(stretch) - len(stripped)
    return start, start + len(stripped.rstrip())
