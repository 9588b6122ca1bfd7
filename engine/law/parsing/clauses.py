"""The one reading of a judgment's clauses, which everything else takes as given."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from engine.law.judgment import Clause, Judgment, Passage, Section
from engine.law.parsing.quoted_law import quoted_law
from engine.law.parsing.reported_speech import with_reported_speech
from engine.law.parsing.speakers import read_voices
from engine.law.parsing.stance import with_stances
from engine.law.text.sentences import clause_spans

_Part = TypeVar("_Part", Section, Passage)
_end = attrgetter("end")


def _covering(parts: Sequence[_Part], position: int) -> _Part | None:
    index = bisect_right(parts, position, key=_end)
    return parts[index] if index < len(parts) and parts[index].start <= position else None


def with_clauses(judgment: Judgment) -> Judgment:
    """`judgment` with its clauses read, if they are not yet. A bare text is read as facts."""
    if judgment.clauses:
        return judgment
    text = judgment.text
    if not (judgment.sections or judgment.passages):
        bare = read_voices(text, 0, len(text), reviewing=True)
        judgment = replace(judgment, passages=tuple(bare))
    laws = [edge for span in quoted_law(judgment) for edge in span]
    parts: list[Section | Passage] = [*judgment.sections, *judgment.passages]
    edges = [edge for part in parts for edge in (part.start, part.end)]
    passages = sorted(judgment.passages, key=attrgetter("start"))
    clauses = []
    for start, end in clause_spans(text, edges + laws):
        section, passage = _covering(judgment.sections, start), _covering(passages, start)
        clauses.append(
            Clause(
                start,
                end,
                section.name if section else None,
                passage.voice if passage else None,
                bool(passage and passage.lower_court),
                "statute" if bisect_right(laws, start) % 2 else "asserted",
            )
        )
    spoken = list(with_reported_speech(judgment, clauses))
    return replace(judgment, clauses=tuple(with_stances(judgment, spoken)))
