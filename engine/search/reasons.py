"""Why a judgment is a hit: elements side by side, aligned passages, and serial suits."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from engine.law.elements.agreement import compare, describe
from engine.law.elements.extraction import read_as
from engine.law.elements.interest import regime_note
from engine.law.elements.schema import Schema
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Element, Judgment
from engine.law.reference.everyday import gist
from engine.law.text.bigrams import bigrams, numbered_bigrams
from engine.law.text.sentences import sentences
from engine.ranking.lfesm.alignment import Alignment
from engine.results.answers import Span
from engine.results.searches import AlignedPassage, ComparedElement, Stated

_SNIPPET = 140
_SENTENCES_TRIED = 200
_SERIAL_OVERLAP = 0.6
_SERIAL_CHARACTERS = 3_000


def _stated(schema: Schema, judgment: Judgment, elements: Iterable[Element]) -> tuple[Stated, ...]:
    return tuple(
        Stated(e.value, describe(field, e), judgment.text[e.start : e.end], e.start, e.end, e.voice)
        for e in elements
        if (field := schema.field(e.name))
    )


def compared_elements(
    query: Judgment, hit: Judgment, schemas: Schemas
) -> tuple[ComparedElement, ...]:
    """Every element of the query's cause that either case states."""
    schema = schemas.for_causes(query.causes)
    hit = read_as(hit, query.causes, schemas)
    return tuple(
        ComparedElement(
            a.name, a.label, a.verdict, _stated(schema, query, a.a), _stated(schema, hit, a.b)
        )
        for a in compare(schema, query.elements, hit.elements)
        if a.a or a.b
    )


def aligned_passages(
    query: Judgment, hit: Judgment, alignments: Iterable[Alignment]
) -> tuple[AlignedPassage, ...]:
    return tuple(
        AlignedPassage(
            Span(query.text[a.query_start : a.query_end], a.query_start, a.query_end),
            Span(hit.text[a.start : a.end], a.start, a.end),
            round(a.weight, 4),
        )
        for a in alignments
    )


def notes(query: Judgment, hit: Judgment, schemas: Schemas) -> tuple[str, ...]:
    """What a lawyer must know before relying on the hit."""
    retired = "该指导性案例已不再参照" if hit.retired else None
    return tuple(filter(None, [retired, regime_note(query, hit, datetime.date.today(), schemas)]))


def snippets(query: Judgment, hits: Iterable[Judgment]) -> list[str]:
    """For each hit, the stretch of its facts that shares most wording with the query's.

    A defence echoes the claim's words and tells little of what happened, so it counts for half.
    """
    wanted = numbered_bigrams(gist(query.facts))[0]
    return [_snippet(hit, wanted) for hit in hits]


def _snippet(hit: Judgment, wanted: NDArray[np.uint32]) -> str:
    facts, (offset, end) = hit.facts, hit.facts_span
    tried = islice(sentences(facts, 0, len(facts)), _SENTENCES_TRIED)
    starts = [sentence.start() for sentence in tried] or [0]
    pairs, places = numbered_bigrams(facts[: starts[-1] + _SNIPPET])
    is_shared = np.isin(pairs, wanted)
    shared, places = pairs[is_shared].tolist(), places[is_shared].tolist()

    def worth(at: int) -> float:
        inside = shared[bisect_left(places, at) : bisect_left(places, at + _SNIPPET - 1)]
        first, last = offset + at, min(end, offset + at + _SNIPPET)
        defended = sum(
            min(last, clause.end) - clause.start
            for clause in hit.clauses_in(first, last)
            if clause.voice == "defence"
        )
        return len(set(inside)) / (1 + defended / _SNIPPET)

    start = max(starts, key=worth)
    return facts[start : start + _SNIPPET].strip()


def serial_groups(hits: Sequence[Judgment]) -> list[int | None]:
    """For each hit in a series (系列案), the place of the series' first hit, counted from 1.

    A series is one party's suits in one court, told in nearly the same words.
    """
    leaders: dict[object, list[tuple[int, set[int]]]] = defaultdict(list)
    groups: list[int | None] = [None] * len(hits)
    for place, hit in enumerate(hits):
        if not hit.parties or hit.case_type == "criminal":
            continue
        words = bigrams(hit.facts[:_SERIAL_CHARACTERS])
        rivals = leaders[hit.parties[0].name, hit.court]
        for first, theirs in rivals:
            if len(words & theirs) > _SERIAL_OVERLAP * len(words | theirs):
                groups[place] = groups[first] = first + 1
                break
        else:
            rivals.append((place, words))
    return groups
