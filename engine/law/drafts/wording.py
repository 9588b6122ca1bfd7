"""Whether a quotation is in a text, word for word.

Spacing, punctuation, the forms of a character and the way that a number is written do not count.
Everything else does, and so does a cut that changes the sense: 不|应当承担, 1|80000元.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice, pairwise
from typing import Literal

import cn2an
from rapidfuzz import fuzz

from engine.law.statutes.provisions import NUMBER
from engine.law.text.characters import simplified_character, without_radicals
from engine.law.text.negation import NEGATION, denies
from engine.law.text.width import fold

Fault = Literal["misquoted", "figure_cut", "negation_cut", "spliced"]
Bounds = tuple[int, int]

_SPELLINGS = str.maketrans("○◯〇帐做它惟x", "零零零账作他唯某")
# The mark between two digits counts: 1.5% is not 15%. `fold` has made thousands' commas narrow.
_COUNTED = re.compile(r"[^\W_]|[%‰]|(?<=\d)[^\w\s,](?=\d)")
_ELLIPSIS = r"[…⋯]+|\.{3,}|[。·]{3,}|（[中下前]?略）"
# What a writer adds: notes, footnote marks, and an article's number and caption.
_ADDED = (
    r"[（〔\[【](?:(?:[笔引译作]者)?[注按]：|即|[^（）]{0,12}[笔引]者)[^）〕\]】]{0,80}[）〕\]】]"
    rf"|\[\^?\d{{1,3}}\]|\[[^\[\]\d不未无非没]{{1,12}}\]|[①-⑳]"
    rf"|(?:^|(?<=[。\n“>]))第{NUMBER}条(?:之.)?(?:[【（][^】）]{{1,30}}[】）])?|^【[^】]{{1,30}}】"
)
_CUTS = (re.compile(_ELLIPSIS), re.compile(f"{_ELLIPSIS}|{_ADDED}"))
_NUMERALS = "0123456789.零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟"
_FIGURE = re.compile(f"(?:百分之|千分之)?[{_NUMERALS}]+[%‰]?")
_NEGATED = re.compile(
    rf"(?:{NEGATION}|难以|无法|无需|无须)(?:能|得|应当?|予以?|再|宜|曾|是|会|可|存在|属于?|构成|认定){{0,2}}\Z"
)
_SENTENCE_END = re.compile("[。！？\n]")
_OPENER = re.compile("(?:认为|查明|规定|如下|首先|其次|综上|因此)\\Z")
_MOST_PLACES = 2000
# Less than this, between two ellipses, could be found in almost any sentence.
_SHORTEST_ALONE = 6
_CONTEXT = 3


@dataclass(frozen=True)
class Letters:
    """The characters of a text that count."""

    source: str

    @cached_property
    def folded(self) -> str:
        return fold(self.source.translate({ord(one): _plain(one) for one in set(self.source)}))

    @cached_property
    def text(self) -> str:
        counted = "".join(_COUNTED.findall(self.folded)).translate(_SPELLINGS)
        return re.sub(r"[^\w%‰.]", "-", counted)

    @cached_property
    def positions(self) -> list[int]:
        return [match.start() for match in _COUNTED.finditer(self.folded)]

    def span(self, start: int, end: int) -> Bounds:
        return self.positions[start], self.positions[end - 1] + 1

    def words(self, start: int, end: int) -> str:
        start, end = max(start, 0), min(end, len(self.text))
        return self.source[slice(*self.span(start, end))] if start < end else ""


@dataclass(frozen=True)
class Difference:
    """Each side with a few characters around it. Of `figures`, both sides state one."""

    quoted: str
    original: str
    figures: bool = False


@dataclass(frozen=True)
class Match:
    """Where the parts of a quotation stand in a text. With no `fault`, it is true to the text."""

    parts: tuple[Bounds, ...]
    fault: Fault | None = None
    likeness: float = 1
    differences: tuple[Difference, ...] = ()
    omits_denial: bool = False
    joins_sentences: bool = False

    @property
    def start(self) -> int:
        return min(start for start, _ in self.parts)

    @property
    def end(self) -> int:
        return max(end for _, end in self.parts)


class Quoted:
    """A quotation, as the parts between its ellipses. A `denied` one may leave out a 不."""

    def __init__(self, words: str, denied: bool = False) -> None:
        self.denied = denied
        cut = (tuple(map(Letters, cuts.split(words))) for cuts in _CUTS)
        readings = (tuple(part for part in parts if part.text) for parts in cut)
        self._readings = [parts for parts in dict.fromkeys(readings) if parts]
        self.parts = self._readings[-1] if self._readings else ()

    def occurs_in(self, letters: Letters) -> bool:
        """A quick test, of the letters alone."""
        return any(all(one.text in letters.text for one in parts) for parts in self._readings)

    def likeness(self, letters: Letters) -> float:
        """From 0 to 1, and quicker than `matches`."""
        scores = (len(part.text) * _alignment(part, letters)[0] for part in self.parts)
        return sum(scores) / max(1, sum(len(part.text) for part in self.parts))

    def matches(self, letters: Letters) -> list[Match]:
        """Each place where it is true to the text; or else the nearest, if it has any letter."""
        if not self.parts or not letters.text:
            return []
        faulty = None
        for parts in self._readings:
            places = [list(islice(_places(part, letters), _MOST_PLACES)) for part in parts]
            found = self._chained(letters, places)
            if found and found[0].fault is None:
                return found
            faulty = faulty or found
        if faulty:
            return faulty
        nearest = [_nearest(part, letters) for part in self.parts]
        differences = tuple(one for _, some in nearest for one in some)
        if not differences:
            places = [
                list(islice(_places(part, letters), _MOST_PLACES)) or [place]
                for part, (place, _) in zip(self.parts, nearest, strict=True)
            ]
            if found := self._chained(letters, places):
                return found
        spans = tuple(letters.span(*place) for place, _ in nearest)
        fault: Fault = "misquoted" if differences else "spliced"
        return [Match(spans, fault, self.likeness(letters), differences)]

    def _chained(self, letters: Letters, places: Sequence[Sequence[Bounds]]) -> list[Match]:
        """The parts in their order, where possible by cuts that change nothing."""
        faults = [
            {place: _cut(letters, place, self.denied and not number) for place in some}
            for number, some in enumerate(places)
        ]
        clean = [[place for place in some if not some[place]] for some in faults]
        matches = []
        for chain in _chains(clean) or _chains(places)[:1]:
            cuts = (some[place] for some, place in zip(faults, chain, strict=True))
            spans = tuple(letters.span(*place) for place in chain)
            joins = _joins(letters.folded, spans)
            fault = next(filter(None, cuts), None)
            if not fault and joins and min(joins) < _SHORTEST_ALONE:
                fault = "spliced"
            gaps = (letters.folded[end:start] for (_, end), (start, _) in pairwise(spans))
            omits = any(denies(gap) and not _SENTENCE_END.search(gap) for gap in gaps)
            matches.append(Match(spans, fault, omits_denial=omits, joins_sentences=bool(joins)))
        return [one for one in matches if one.fault is None] or matches[:1]


def _plain(character: str) -> str:
    lower = simplified_character(without_radicals(character)).lower()
    return "零" if character in "○◯" else lower if len(lower) == 1 else character


def _places(part: Letters, letters: Letters) -> Iterator[Bounds]:
    at = letters.text.find(part.text)
    while at >= 0:
        yield at, at + len(part.text)
        at = letters.text.find(part.text, at + 1)


def _chains(places: Sequence[Sequence[Bounds]]) -> list[list[Bounds]]:
    """From each place of the first part, the next place of each other; the tightest first."""
    chains = []
    for first in places[0]:
        chain = [first]
        for some in places[1:]:
            chain += some[(at := bisect_left(some, (chain[-1][1], 0))) : at + 1]
        if len(chain) == len(places):
            chains.append(chain)
    return sorted(chains, key=lambda chain: chain[-1][1] - chain[0][0])


def _cut(letters: Letters, place: Bounds, denied: bool) -> Fault | None:
    text, (start, end) = letters.folded, letters.span(*place)
    before, after = text[max(0, start - 8) : start].rstrip(" "), text[end : end + 2].lstrip(" ")
    if _one_figure(before[-2:], text[start:end][:2]) or _one_figure(text[start:end][-2:], after):
        return "figure_cut"
    negation = None if denied else _NEGATED.search(before)
    # The 不 of 不动产 denies nothing.
    is_word = (
        negation and negation[0][0] != "难" and not denies(text[start - len(negation[0]) : end][:6])
    )
    return "negation_cut" if negation and not is_word else None


def _one_figure(left: str, right: str) -> bool:
    return bool(
        (re.search(r"\d\Z", left) and re.match(r"[.,]?\d|[万亿千百]", right))
        or (re.search(r"\d[.,]\Z", left) and re.match(r"\d{2}|\d[%‰元万]", right))
        or (re.search("[十百千万]\\Z", left) and re.match("[一二三四五六七八九万]", right))
        or (re.search("[一二两三四五六七八九]\\Z", left) and re.match("[十百千万]", right))
    )


def _joins(text: str, spans: Sequence[Bounds]) -> list[int]:
    """The shorter side's length, at each ellipsis that leads into the middle of a sentence."""
    return [
        min(end - first, last - start)
        for (first, end), (start, last) in pairwise(spans)
        if text[start - 1].isalnum()
        and _SENTENCE_END.search(text, end, start)
        and not _OPENER.search(text, first, end)
    ]


def _alignment(part: Letters, letters: Letters) -> tuple[float, Bounds]:
    if len(letters.text) <= len(part.text):
        return fuzz.ratio(part.text, letters.text) / 100, (0, len(letters.text))
    found = fuzz.partial_ratio_alignment(part.text, letters.text)
    return (found.score / 100, (found.dest_start, found.dest_end)) if found else (0, (0, 1))


def _nearest(part: Letters, letters: Letters) -> tuple[Bounds, list[Difference]]:
    """The stretch that is most like a part, and how the two differ."""
    start, end = _alignment(part, letters)[1]
    reach = len(part.text) // 2 + 10
    floor, ceiling = max(0, start - reach), end + reach
    matcher = SequenceMatcher(None, part.text, letters.text[floor:ceiling], autojunk=False)
    if blocks := [block for block in matcher.get_matching_blocks() if block.size > 1]:
        first, last = blocks[0], blocks[-1]
        start = max(0, floor + first.b - first.a)
        end = min(len(letters.text), floor + last.b + len(part.text) - last.a)
    # A number at either end is taken whole, since it may be written at another length.
    for figure in _FIGURE.finditer(letters.text, max(0, start - 20), end + 20):
        if figure.start() < start < figure.end() and _FIGURE.match(part.text):
            start = figure.start()
        if figure.start() < end < figure.end() and part.text[-1] in f"{_NUMERALS}%‰元":
            end = figure.end() + letters.text.startswith(part.text[-1], figure.end())
    ours, theirs = _tokens(part.text, 0), _tokens(letters.text[start:end], start)
    edits = SequenceMatcher(None, [t for t, _ in ours], [t for t, _ in theirs], autojunk=False)
    edges = [at for _, at in ours] + [len(part.text)], [at for _, at in theirs] + [end]
    differences = []
    for tag, a, b, c, d in edits.get_opcodes():
        # What the text has before or after the quotation is no difference.
        if tag != "equal" and not (tag == "insert" and a in (0, len(ours))):
            changed = (ours[a:b], theirs[c:d])
            differences.append(
                Difference(
                    part.words(edges[0][a] - _CONTEXT, edges[0][b] + _CONTEXT),
                    letters.words(edges[1][c] - _CONTEXT, edges[1][d] + _CONTEXT),
                    all(len(side) == 1 and isinstance(side[0][0], float) for side in changed),
                )
            )
    return (start, max(end, start + 1)), differences


def _tokens(text: str, offset: int) -> list[tuple[str | float, int]]:
    """Each character with its place, but a number as its value: 20万, 二十万 and 200000."""
    tokens: list[tuple[str | float, int]] = []
    for match in re.finditer(f"{_FIGURE.pattern}|.", text):
        value, at = _value(match[0]), offset + match.start()
        tokens += (
            [(value, at)] if value is not None else [(c, at + n) for n, c in enumerate(match[0])]
        )
    return tokens


def _value(written: str) -> float | None:
    # Longer runs are accounts and identity numbers, whose last digits a float would lose.
    if not _FIGURE.fullmatch(written) or len(written) > 14:
        return None
    # 一百四 may be 140 or 104, so it equals neither.
    if re.search("[百千万][一二三四五六七八九]$", written):
        return None
    per = 100 if re.search("^百分|%", written) else 1000 if re.search("^千分|‰", written) else 1
    try:
        return round(float(cn2an.cn2an(re.sub(".分之|[%‰]", "", written), "smart")) / per, 9)
    except (ValueError, KeyError):
        return None
