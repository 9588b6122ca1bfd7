"""Which documents count: each case once, none that was reversed, and one suit for a series."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from sqlalchemy import Connection

from engine.backends import Backends
from engine.law.digest import Digest, digest_of
from engine.law.holdings.history import can_review
from engine.results.sides import LeftOut
from engine.store import digests, judgments

# While a corpus waits for a new parser, this many judgments are read again in memory.
_MOST_READ_NOW = 300
_SHORTEST_SERIES = 3
_MOST_INSTANCES = 6
_SET_ASIDE = ("reversed", "remanded")


@dataclass(frozen=True)
class Counted:
    """`cases` keep the order that they were given in. The lists are of keys that do not count.

    `stands_for` has the length of each series, by the key of its suit that counts.
    """

    cases: Mapping[int, Digest]
    stands_for: Mapping[int, int]
    reversed: Sequence[int]
    same_case: Sequence[int]
    series: Sequence[int]
    awaiting: int

    @property
    def left_out(self) -> LeftOut:
        return LeftOut(len(self.reversed), len(self.same_case), len(self.series), self.awaiting)


def counted(backends: Backends, keys: Sequence[int], *, every_suit: bool = False) -> Counted:
    """Where one of several documents must stand for the rest, an earlier key is preferred."""
    with backends.database.read() as connection:
        known, awaiting = _digests(backends, connection, keys)
        wanted = {key: known[key] for key in keys if key in known}
        reviews = _reviews(backends, connection, known)
    reversed_ = [key for key in reviews if key in wanted and _is_set_aside(key, reviews, known)]
    _drop(wanted, reversed_)
    same_case = _repeats(wanted, reviews, known)
    _drop(wanted, same_case)
    runs = [] if every_suit else _series(wanted)
    series = [key for run in runs for key in run[1:]]
    _drop(wanted, series)
    stands_for = {run[0]: len(run) for run in runs}
    return Counted(wanted, stands_for, reversed_, same_case, series, awaiting)


def _drop(cases: dict[int, Digest], keys: Iterable[int]) -> None:
    for key in keys:
        del cases[key]


def _digests(
    backends: Backends, connection: Connection, keys: Sequence[int]
) -> tuple[dict[int, Digest], int]:
    """With the number of judgments that have none yet."""
    found = digests.fetch(connection, keys, backends.stage_version("reader"))
    if len(found) == len(keys):
        return found, 0
    stale = digests.ids_of(connection, (key for key in keys if key not in found))
    some = judgments.fetch(connection, list(stale)[:_MOST_READ_NOW], backends.schemas)
    read = {key: digest_of(one.judgment) for key, one in some.items() if not one.outdated}
    return found | read, len(stale) - len(read)


def _reviews(
    backends: Backends, connection: Connection, known: dict[int, Digest]
) -> dict[int, list[int]]:
    """The later instances of each document that has any, whether they match or not.

    Their digests are added to `known`.
    """
    reviews = defaultdict[int, list[int]](list)
    below = known.copy()
    for _ in range(_MOST_INSTANCES):
        numbers = {digest.number for digest in below.values() if digest.number}
        above = digests.appeals_from(connection, numbers)
        new, _ = _digests(backends, connection, [key for key in above if key not in known])
        known |= new
        appeals = defaultdict[str | None, list[tuple[int, str]]](list)
        for key in above:
            if key in known and (appeal := known[key].appeal):
                appeals[appeal.number].append((key, appeal.courts))
        for key, digest in below.items():
            for review, courts in appeals.get(digest.number, ()):
                if review != key and digest.numbered_by in courts:
                    reviews[key].append(review)
        if not (below := new):
            break
    return reviews


def _is_set_aside(
    key: int, reviews: Mapping[int, Sequence[int]], known: Mapping[int, Digest], depth: int = 0
) -> bool:
    """By an appeal against it, or by a retrial of the appeal that let it stand."""
    own = known[key]
    for review in reviews.get(key, ()) if depth < _MOST_INSTANCES else ():
        above = known[review]
        appealed = above.appeal.document_type if above.appeal else None
        if can_review(above.date, appealed, own.date, own.document_type) and (
            above.outcome in _SET_ASIDE or _is_set_aside(review, reviews, known, depth + 1)
        ):
            return True
    return False


def _repeats(
    cases: Mapping[int, Digest], reviews: Mapping[int, Sequence[int]], known: Mapping[int, Digest]
) -> list[int]:
    """All the documents of a case but the one that says most of how it ended."""
    first: dict[object, int] = {}
    repeats = []
    for key, digest in cases.items():
        last = known[_last_instance(key, reviews)] if key in reviews else digest
        case = last.numbered_by + last.number if last.number else _last_instance(key, reviews)
        if (rival := first.setdefault(case, key)) != key:
            if _fullness(digest) > _fullness(cases[rival]):
                first[case], key = key, rival
            repeats.append(key)
    return repeats


def _last_instance(key: int, reviews: Mapping[int, Sequence[int]]) -> int:
    for _ in range(_MOST_INSTANCES):
        if key not in reviews:
            break
        key = max(reviews[key])
    return key


def _fullness(digest: Digest) -> tuple[bool, bool, bool]:
    """An appeal that affirms only retells the result, so the first instance is preferred."""
    return digest.decided, digest.is_read, digest.appeal is None


def _series(cases: Mapping[int, Digest]) -> list[list[int]]:
    """A series counts once for each way that it came out, so that its one loss is not hidden."""
    lengths = Counter(map(attrgetter("series"), cases.values()))
    long = {series for series, length in lengths.items() if series and length >= _SHORTEST_SERIES}
    runs = defaultdict[object, list[int]](list)
    for key, digest in cases.items():
        if digest.series in long:
            runs[digest.series, digest.decided, digest.favoured].append(key)
    return list(runs.values())
