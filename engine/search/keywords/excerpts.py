"""Where a judgment meets a keyword query, and the stretches of it that show that best."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, islice

from engine.law.judgment import Judgment
from engine.law.parts import part_spans
from engine.law.reference.case_names import mentions
from engine.law.text.sentences import Bounds, sentences_around, trim
from engine.law.text.width import caseless
from engine.results.answers import Span
from engine.results.found import MarkedExcerpt
from engine.search.keywords.expressions import Citing, Expression, Named, Together, Word, sought
from engine.search.keywords.nearness import places_together

_EXCERPTS = 3
# Matches within this many characters share an excerpt, which reaches a little further each way.
_WINDOW = 90
_REACH = 45
_OPENING = 140
_PLACES_A_TERM = 200

_caseless_character = cache(caseless)


def excerpts(expression: Expression, judgment: Judgment) -> tuple[MarkedExcerpt, ...]:
    """Each shows terms that those before it do not. With no match, the facts' opening stands."""
    text, finder = judgment.text, _Finder(judgment)
    places = sorted(
        {
            (start, end, number)
            for number, found in enumerate(finder.terms(expression))
            for start, end in islice(found, _PLACES_A_TERM)
        }
    )
    chosen: list[MarkedExcerpt] = []
    left, shown = places, set[int]()
    while len(chosen) < _EXCERPTS and (left := [one for one in left if one[2] not in shown]):
        start, end = sentences_around(text, *_fullest(left, judgment), _REACH)
        before = [one.end for one in chosen if one.start <= start < one.end]
        after = [one.start for one in chosen if start < one.start < end]
        start, end = trim(text, max([start, *before]), min([end, *after]))
        inside = [one for one in places if one[0] < end and start < one[1]]
        if not inside:
            break
        shown.update(number for _, _, number in inside)
        chosen.append(MarkedExcerpt(text[start:end], start, end, _marks(text, inside, start, end)))
    if not chosen:
        start, end = judgment.facts_span
        start, end = trim(text, start, min(end, start + _OPENING))
        chosen.append(MarkedExcerpt(text[start:end], start, end))
    return tuple(chosen)


def _fullest(places: Sequence[tuple[int, int, int]], judgment: Judgment) -> Bounds:
    """The window with most terms; of equals, one in the court's reasoning, and then the first."""
    reasoning = judgment.section("reasoning")

    def window(first: int) -> tuple[int, bool, int, int]:
        start = places[first][0]
        near = places[first : bisect_right(places, (start + _WINDOW,))]
        reasoned = bool(reasoning and reasoning.start <= start < reasoning.end)
        return len({one[2] for one in near}), reasoned, -start, max(one[1] for one in near)

    *_, back, end = max(map(window, range(len(places))))
    return -back, end


def _marks(
    text: str, places: Sequence[tuple[int, int, int]], floor: int, ceiling: int
) -> tuple[Span, ...]:
    joined: list[Bounds] = []
    for start, end, _ in places:
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], min(max(end, joined[-1][1]), ceiling)
        else:
            joined.append((max(start, floor), min(end, ceiling)))
    return tuple(Span(text[start:end], start, end) for start, end in joined)


class _Finder:
    def __init__(self, judgment: Judgment) -> None:
        self._judgment = judgment

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        """The text as it is matched, and where each of its own characters begins there."""
        pieces = list(map(_caseless_character, self._judgment.text))
        return "".join(pieces), list(accumulate(map(len, pieces), initial=0))

    def terms(
        self, expression: Expression, within: Sequence[Bounds] | None = None
    ) -> Iterator[Iterator[Bounds]]:
        """The places of each term that is sought."""
        for term in sought(expression):
            match term:
                case Together():
                    found = islice(places_together(term, self._judgment), _PLACES_A_TERM)
                    yield from self.terms(term.item, list(found))
                case Word():
                    yield self._word(term, within)
                case Citing(provisions):
                    wanted = {(one.law, one.article) for one in provisions}
                    yield (
                        (citation.start, citation.end)
                        for citation in self._judgment.citations
                        if {(citation.law, citation.article), (citation.law, None)} & wanted
                    )
                case Named():
                    yield self._named(term)

    def _word(self, word: Word, within: Sequence[Bounds] | None) -> Iterator[Bounds]:
        folded, starts = self._folded
        if within is None and word.part:
            within = [(a, b) for part, a, b in part_spans(self._judgment) if part == word.part]
        for start, end in [(0, len(starts) - 1)] if within is None else within:
            at = starts[start]
            while (at := folded.find(word.text, at, starts[end])) >= 0:
                first, at = at, at + len(word.text)
                yield bisect_right(starts, first) - 1, bisect_right(starts, at - 1)

    def _named(self, named: Named) -> Iterator[Bounds]:
        judgment = self._judgment
        if named.field == "cites":
            return ((a, b) for name, a, b in mentions(judgment.text) if name == named.value)
        if named.field in ("number", "in_number"):
            return iter(())
        people = judgment.judges if named.field == "judge" else judgment.lawyers
        return ((one.start, one.end) for one in people if caseless(one.name) == named.value)
