"""Where the ranker believes that an answer stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.answering.ranker.candidates import Candidate
from engine.law.text.sentences import Bounds


@dataclass(frozen=True)
class Opinion:
    """For each candidate, the chance that it bears a yes or an open answer, and that it bears a no.

    What is left of 1 is the chance that the text does not say.
    """

    candidates: Sequence[Candidate]
    yes: Sequence[float]
    no: Sequence[float]

    @property
    def unknown(self) -> float:
        return max(0, 1 - sum(self.yes) - sum(self.no))

    def of_clauses(self, places: Sequence[Bounds]) -> float:
        """The chance that an answer which is no sum stands in the clauses at those places."""
        return sum(
            chance
            for one, chance in zip(self.candidates, self.yes, strict=True)
            if one.value is None
            and any(start < one.end and one.start < end for start, end in places)
        )

    @property
    def values(self) -> dict[float, float]:
        """The chance of each sum, wherever it is stated."""
        chances = defaultdict[float, float](float)
        for one, chance in zip(self.candidates, self.yes, strict=True):
            if one.value is not None:
                chances[one.value] += chance
        return chances

    def likeliest(self, *, no: bool = False, value: float | None = None) -> Candidate:
        """A clause, or the best place of a sum."""
        pairs = zip(self.candidates, self.no if no else self.yes, strict=True)
        return max((pair for pair in pairs if pair[0].value == value), key=lambda pair: pair[1])[0]
