"""What a query is about: its facts, and the causes within which to search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from engine.backends import Backends
from engine.errors import InputError
from engine.index.base import Scored
from engine.law.elements.extraction import read_as
from engine.law.judgment import Judgment
from engine.law.parse import parse_query
from engine.law.reference.causes import families, normalise_causes
from engine.results.searches import Query
from engine.search.closeness import Criteria
from engine.search.likely_causes import MOST_SEARCHED, LikelyCauses, likely_causes, weight_of
from engine.store import judgments
from engine.store.judgments import Stored

_SUGGESTIONS = 4
_LEAST_PROBABILITY = 0.01


@dataclass(frozen=True)
class Scope:
    """No `causes` means any cause. `like` is the query itself, which is no hit.

    Causes that were guessed have `weights`, and `probabilities` of which they are the best.
    `absent` is the likeliest cause, if the corpus has no judgment of it.
    """

    case: Judgment
    causes: tuple[str, ...]
    inferred: bool
    like: Stored | None
    weights: tuple[float, ...] = ()
    probabilities: Mapping[str, float] = field(default_factory=dict)
    absent: str | None = None

    @property
    def like_key(self) -> int | None:
        return self.like.key if self.like else None

    @property
    def candidates(self) -> dict[str, float]:
        """The probabilities that are worth naming."""
        likeliest = islice(self.probabilities.items(), MOST_SEARCHED)
        return {cause: round(own, 3) for cause, own in likeliest if own >= _LEAST_PROBABILITY}

    @cached_property
    def criteria(self) -> Criteria:
        return Criteria(self.case, self.candidates, bool(self.absent))

    @property
    def families(self) -> tuple[str, ...]:
        return families(self.causes) if self.causes else ()


def _cause_counts(backends: Backends) -> dict[str, int]:
    with backends.database.read() as connection:
        return judgments.cause_counts(connection)


def known_causes(backends: Backends) -> dict[str, int]:
    """The corpus's cause families, the largest first. An empty corpus is an error."""
    known = _cause_counts(backends)
    if not known:
        raise InputError("corpus_empty", database=backends.database.name)
    return known


def given_causes(names: tuple[str, ...], known: dict[str, int]) -> tuple[str, ...]:
    """The user's causes, normalised. The corpus must have at least one of them."""
    causes = normalise_causes(names)
    if causes and known.keys() & families(causes):
        return causes
    near = [n for name in causes for n in get_close_matches(name, known, _SUGGESTIONS, 0.45)]
    asked = "、".join(causes or names)
    offer = "、".join(list(dict.fromkeys(near or known))[:_SUGGESTIONS])
    if near:
        raise InputError("cause_absent_try", cause=asked, offer=offer)
    raise InputError("cause_absent", cause=asked, offer=offer)


def _guess(
    backends: Backends,
    case: Judgment,
    known: Mapping[str, int],
    nearest: Sequence[Scored] | None = None,
) -> LikelyCauses:
    def causes_of(keys: Sequence[int]) -> dict[int, tuple[str, ...]]:
        with backends.database.read() as connection:
            return judgments.families_of(connection, keys)

    likely = likely_causes(backends.indexes.text, case.facts, causes_of, known, nearest)
    if not (case.causes and likely.weights):
        return likely
    # The query names its cause, and the corpus lacks it: the others are only the nearest.
    named = families(case.causes)[0]
    others = [(c, weight) for c, weight in likely.weights.items() if c != named]
    return LikelyCauses({named: 1.0}, dict([(named, 1.0), *others][:MOST_SEARCHED]))


def probabilities_of(
    backends: Backends, case: Judgment, nearest: Sequence[Scored] | None = None
) -> Mapping[str, float]:
    """Of the causes, by the facts alone. `nearest` is as for `likely_causes`."""
    return _guess(
        backends, replace(case, causes=()), _cause_counts(backends), nearest
    ).probabilities


def scope_of(backends: Backends, query: Query, settled: tuple[str, ...] = ()) -> Scope:
    """A cause is given; or else the query names it, or the likely ones are searched.

    `settled` is what an earlier run of the query searched, and stands even if a cause is empty.
    """
    if query.like is None:
        case, like = parse_query(query.text or "", backends.schemas), None
    else:
        with backends.database.read() as connection:
            like = judgments.find(connection, query.like, backends.schemas)
        case = like.judgment

    def read_under(causes: tuple[str, ...]) -> Judgment:
        return replace(read_as(case, causes, backends.schemas), causes=causes)

    known = _cause_counts(backends) if settled else known_causes(backends)
    if query.causes:
        causes = settled or given_causes(query.causes, known)
        return Scope(read_under(causes), causes, False, like)
    if case.causes and (settled == case.causes or known.keys() & families(case.causes)):
        causes = settled or case.causes
        if query.any_cause:
            return Scope(read_under(causes), (), False, like)
        certain = {cause: 1.0 for cause in causes if not like}
        inferred = not (like and causes == case.causes)
        return Scope(read_under(causes), causes, inferred, like, probabilities=certain)

    likely = _guess(backends, case, known)
    causes = settled or tuple(likely.weights)
    if query.any_cause:
        return Scope(read_under(causes[:1]), (), False, like, probabilities=likely.probabilities)
    if not causes:
        raise InputError("cause_not_inferred")
    causes = families(causes)
    weights = tuple(likely.weights.get(cause, weight_of(0)) for cause in causes)
    absent = None if causes[0] in known else causes[0]
    return Scope(read_under(causes[:1]), causes, True, like, weights, likely.probabilities, absent)
