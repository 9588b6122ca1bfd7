"""Set one case against one or two others, with the reasons that a search gives for a hit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.backends import Backends
from engine.law.elements.extraction import read_as
from engine.law.judgment import Judgment
from engine.ranking.match import CLOSE
from engine.results.searches import AlignedPassage, ComparedElement
from engine.search import reasons
from engine.search.closeness import Criteria


@dataclass(frozen=True)
class Likeness:
    """How one case compares with the first. `query` in an element or passage is the first."""

    id: str
    closeness: float
    close: bool
    elements: tuple[ComparedElement, ...]
    passages: tuple[AlignedPassage, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Comparison:
    """With two others, `closer` is the id of the one that is more like the first."""

    id: str
    causes: tuple[str, ...]
    others: tuple[Likeness, ...]
    closer: str | None = None
    probability: float | None = None


def compare(
    backends: Backends, cases: Sequence[tuple[str, Judgment]], causes: tuple[str, ...] = ()
) -> Comparison:
    """The elements are those of `causes`, or else of the first case that has a cause."""
    (first_id, first), *others = cases
    causes = causes or next((case.causes for _, case in cases if case.causes), ())
    schemas = backends.schemas
    first = replace(read_as(first, causes, schemas), causes=causes)
    matches = backends.reranker.match(first, [case for _, case in others])
    criteria = Criteria(first)
    likenesses = tuple(
        Likeness(
            id,
            near := criteria.closeness(match.closeness, case),
            near >= CLOSE,
            reasons.compared_elements(first, case, schemas),
            reasons.aligned_passages(first, case, match.alignments),
            reasons.notes(first, case, schemas),
        )
        for (id, case), match in zip(others, matches, strict=True)
    )
    if len(others) != 2:
        return Comparison(first_id, causes, likenesses)
    chance = backends.reranker.prefer(first, others[0][1], others[1][1])
    closer = others[chance < 0.5][0]
    return Comparison(first_id, causes, likenesses, closer, round(max(chance, 1 - chance), 4))
