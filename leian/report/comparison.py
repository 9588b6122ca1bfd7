"""Two cases' elements side by side, each in its own words.

A value that was read from a long judgment may be of another loan or another party. A quotation
lets the reader see that, and so no value and no verdict is given.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.law.elements.schema_files import Schemas
from engine.law.judgment import SUBMISSIONS, Judgment
from engine.law.text.sentences import Bounds
from engine.results.searches import ComparedElement, Stated
from engine.search.reasons import compared_elements
from leian import labels
from leian.report import excerpts
from leian.report.pages import Cell, label

_MOST_ROWS = 5
_LONGEST = 90
# A clause may end inside brackets.
_OPEN_ASIDE = re.compile(r"(?<=.)（[^（）\d]*\Z")
_OF_PARTIES = ("_kind", "_count", "_defendant")


def _span(judgment: Judgment, stated: Sequence[Stated]) -> Bounds:
    """The clauses of the first that the court found, or else of the first."""
    one = min(stated, key=lambda one: one.voice in SUBMISSIONS)
    clauses = judgment.clauses_in(one.start, one.end)
    whole = (clauses[0].start, clauses[-1].end) if clauses else (one.start, one.end)
    return (
        whole
        if whole[1] - whole[0] <= _LONGEST
        else (one.start, min(one.end, one.start + _LONGEST))
    )


def _quotation(text: str, span: Bounds) -> str:
    words = _OPEN_ASIDE.sub("", excerpts.joined(text, [span])).strip("，；。：、")
    return f"“{words if '”' in words else words.removeprefix('“')}”"


def _alike(element: ComparedElement) -> ComparedElement:
    """Where the cases share some of several values, each is quoted for the same one."""
    theirs = {one.value for one in element.hit}
    shared = next((one.value for one in element.query if one.value in theirs), None)
    if shared is None:
        return element
    query, hit = (
        tuple(one for one in side if one.value == shared) for side in (element.query, element.hit)
    )
    return replace(element, query=query, hit=hit)


def _theirs(judgment: Judgment, text: str, element: ComparedElement) -> str:
    span = _span(judgment, element.hit)
    clause = judgment.clause_at(span[0])
    voice = clause.voice if clause and clause.section != "reasoning" else None
    whose = f"（{labels.VOICES[voice]}）" if voice and voice in SUBMISSIONS else ""
    return _quotation(text, span) + whose


def comparison(
    ours: Judgment, theirs: Judgment, schemas: Schemas, hide: excerpts.Hide
) -> Iterator[list[Cell]]:
    """The weightiest elements that both state, and those of ours that were not found."""
    fields = schemas.for_causes(ours.causes).fields
    weights = {
        one.name: one.weight for one in fields if not (one.reader or "").endswith(_OF_PARTIES)
    }
    stated = [_alike(one) for one in compared_elements(ours, theirs, schemas) if one.query]
    stated = sorted((one for one in stated if one.name in weights), key=lambda e: -weights[e.name])
    our_text, their_text = hide(ours.text), hide(theirs.text)
    rows: dict[tuple[Bounds, Bounds], list[Cell]] = {}
    for one in filter(lambda one: one.hit, stated):
        span = _span(ours, one.query)
        cells = [Cell(_quotation(our_text, span)), Cell(_theirs(theirs, their_text, one), span=2)]
        rows.setdefault((span, _span(theirs, one.hit)), [Cell(one.label), *cells])
    if rows:
        yield [label("比对要素"), label("待决案件"), label("该案原文", 2)]
        yield from list(rows.values())[:_MOST_ROWS]
    # To list 违约金 as unread beside a ruling that awards it would only look wrong.
    if unread := [e.label for e in stated if not e.hit and e.label[-2:] not in theirs.text]:
        yield [label("该案未识别\n的要素"), Cell("、".join(unread), span=3)]
