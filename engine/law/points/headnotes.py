"""The legal terms that a reported case's editors gave it, and that a pending case shares."""

import re
from collections.abc import Sequence

from engine.law.holdings import circumstances
from engine.law.judgment import Judgment
from engine.law.parsing.reported.layout import read_layout
from engine.law.points.claims import claims_named
from engine.law.points.point import DEFENCES, NAMED_IN_PASSING, Point
from engine.law.reference.causes import complete
from engine.law.reference.everyday import legal_words
from engine.law.reference.kinds import CASE_TYPES, classify
from engine.law.text.width import fold

# The share of a point's subject that a term must make up.
_MOST_OF = 0.6


def keywords(judgment: Judgment) -> list[str]:
    """Its 关键词, less the branch of law and the cause."""
    layout = read_layout(judgment.text)
    words = re.split(r"[\s/／;；、，,]+", layout.words("keywords")) if layout else []
    if words and classify(CASE_TYPES, words[0]):
        del words[0]
    causes = "，".join(judgment.causes)
    return [word for word in words if len(word) > 1 and word not in causes and not complete(word)]


def terms_of(point: Point) -> tuple[str, ...]:
    """What a holding on the point would call it."""
    if point.circumstance:
        names = DEFENCES if point.circumstance in DEFENCES else (point.circumstance,)
        return tuple(circumstances.LABELS[name] for name in names)
    return point.words


def shared_terms(facts: str, points: Sequence[Point], judgment: Judgment) -> list[str]:
    """Its keywords that the pending case uses, and the points' terms that its holding uses."""
    ours = fold("，".join([facts, *legal_words(facts), *(point.wording for point in points)]))
    own = keywords(judgment)
    theirs = fold("，".join([judgment.holding or "", *own]))
    shared = [word for word in own if fold(word) in ours]
    shared += [term for point in points for term in terms_of(point) if term in theirs]
    return [word for word in dict.fromkeys(shared) if not any(word in o != word for o in shared)]


def turns_on(point: Point, terms: Sequence[str]) -> bool:
    """Whether one of the terms is what the point is about, and not a word in passing."""
    subject = point.subject.replace(" ", "")
    return any(
        term in terms_of(point) or (term in subject and len(term) >= _MOST_OF * len(subject))
        for term in terms
    )


def names_a_claim(points: Sequence[Point], terms: Sequence[str]) -> bool:
    """Whether one of the terms is a claim in dispute, other than the suit's main sum."""
    named = {kind for term in terms for kind, _, _ in claims_named(term, 0, len(term))}
    return any(point.claim in named - NAMED_IN_PASSING for point in points)
