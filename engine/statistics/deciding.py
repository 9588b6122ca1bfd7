"""The passage in which a court says why a case went as it did."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.law.holdings.favour import main_claims
from engine.law.judgment import SUBMISSIONS, Judgment, Side
from engine.law.points.conclusions import decisiveness, unwrapped_sentences
from engine.law.text.sentences import Bounds, trim
from engine.results.answers import Span

_LONGEST = 320
_SENTENCES_TRIED = 200


def ruling(judgment: Judgment) -> Span | None:
    """The order on the main claim, or the first sentence passed."""
    if judgment.convictions:
        first = judgment.convictions[0]
        return quoted(judgment, first.start, first.end)
    for claim in main_claims(judgment):
        if claim.evidence:
            return quoted(judgment, claim.evidence[0].start, claim.evidence[0].end)
    section = judgment.section("ruling")
    return quoted(judgment, section.start, section.end) if section else None


def deciding_passage(judgment: Judgment, favoured: Side | None) -> Span | None:
    """The sentence of the reasoning that concludes for that side, with the reasons before it."""
    spans = list(islice(_own_sentences(judgment), _SENTENCES_TRIED))
    if not spans:
        return None
    worth = [decisiveness(judgment, span, favoured) for span in spans]
    best = max(range(len(spans)), key=worth.__getitem__)
    return quoted(judgment, *_with_reasons(judgment, spans, best)) if worth[best] > 0 else None


def _own_sentences(judgment: Judgment) -> Iterator[Bounds]:
    """Those of this court's reasoning that are more than a quoted law or a party's words."""
    if section := judgment.section("reasoning"):
        for span in unwrapped_sentences(judgment.text, section.start, section.end):
            clauses = judgment.clauses_in(*span)
            if any(
                clause.stance != "statute"
                and clause.voice not in SUBMISSIONS
                and not clause.lower_court
                for clause in clauses
            ):
                yield trim(judgment.text, *span)


def _with_reasons(judgment: Judgment, spans: Sequence[Bounds], last: int) -> Bounds:
    """A conclusion ends a passage, so one that is too long loses its first clauses."""
    start, end = spans[last]
    for before_start, before_end in reversed(spans[:last]):
        before = judgment.text[before_start:before_end]
        is_cut = before.count("”") > before.count("“")
        if is_cut or start - before_end > 1 or end - before_start > _LONGEST:
            break
        start = before_start
    starts = (clause.start for clause in judgment.clauses_in(start, end))
    return next((at for at in starts if start <= at >= end - _LONGEST), start), end


def quoted(judgment: Judgment, start: int, end: int) -> Span:
    start, end = trim(judgment.text, start, min(end, start + _LONGEST))
    return Span(judgment.text[start:end], start, end)
