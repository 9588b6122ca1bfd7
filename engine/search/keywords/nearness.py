"""Words in one sentence or paragraph. An index holds no such bounds, so the text is read."""

from collections.abc import Iterator, Sequence

from engine.law.judgment import Judgment
from engine.law.parts import part_spans
from engine.law.text.sentences import Bounds, paragraphs, sentences
from engine.law.text.width import caseless
from engine.search.keywords.expressions import And, Expression, Not, Or, Together, Word


def holds_together(wanted: Together, judgment: Judgment) -> bool:
    if wanted.part == "title":
        return _holds(wanted, judgment.title or "", "")
    return any(places_together(wanted, judgment))


def places_together(wanted: Together, judgment: Judgment) -> Iterator[Bounds]:
    """Each sentence or paragraph that meets it, as far as that lies in its part."""
    if wanted.part is None:
        return _places(wanted, judgment.text, [(0, len(judgment.text))])
    spans = [(start, end) for part, start, end in part_spans(judgment) if part == wanted.part]
    return _places(wanted, judgment.text, spans)


def _places(wanted: Together, text: str, spans: Sequence[Bounds]) -> Iterator[Bounds]:
    units = sentences if wanted.unit == "sentence" else paragraphs
    for start, end in spans:
        for unit in units(text, start, end):
            if _holds(wanted.item, unit[0], caseless(unit[0])):
                yield unit.span()


def _holds(expression: Expression, text: str, folded: str) -> bool:
    match expression:
        case Word(run):
            return run in folded
        case And(items):
            return all(_holds(item, text, folded) for item in items)
        case Or(items):
            return any(_holds(item, text, folded) for item in items)
        case Not(item):
            return not _holds(item, text, folded)
        case Together():
            return any(_places(expression, text, [(0, len(text))]))
    return False
