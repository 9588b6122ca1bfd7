"""From a keyword query and filters to the one condition that the text index answers exactly."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache
from more_itertools import chunked

from engine.backends import Backends
from engine.errors import InputError
from engine.index.base import TextIndex
from engine.index.conditions import Condition, Joined, OneOf
from engine.index.text import fields
from engine.index.text.filtering import passing
from engine.law.judgment import Judgment
from engine.law.reference.causes import families, normalise_causes
from engine.progress import Progress, silent
from engine.results.filters import Filters
from engine.search.filter_values import GivenFilters, read_filters
from engine.search.keywords.expressions import (
    And,
    Citing,
    Expression,
    Named,
    Not,
    Or,
    Together,
    Word,
    sought,
)
from engine.search.keywords.nearness import holds_together
from engine.search.scope import given_causes, known_causes
from engine.search.typed_filters import check_filters
from engine.store import judgments

# The most texts that are read for one 同句 or 同段.
MOST_READ = 200_000
_TEXTS_A_READ = 500
_NOTHING = OneOf("key", ())

# What was read is kept for the next page.
_read_before = LRUCache[str, list[int]](8)
_read_lock = threading.Lock()


@dataclass(frozen=True)
class Matching:
    """A query as it was understood, and as the index at a log `position` is asked it."""

    expression: Expression
    condition: Condition
    position: int


def matching_keys(
    backends: Backends,
    query: str | None = None,
    filters: GivenFilters = None,
    causes: Iterable[str] = (),
    progress: Progress = silent,
) -> list[int]:
    """The keys of every judgment that matches, in order. It checks all that a user gave."""
    read, causes = read_filters(filters, backends.schemas), tuple(causes)
    check_scope(backends, read, causes)
    found = matching(backends, query or "", read, causes, progress)
    return sorted(backends.indexes.text.column(found.condition, "key")[0])


def check_scope(backends: Backends, filters: Filters, causes: tuple[str, ...]) -> None:
    """Refuse a filter or a cause that is mistyped, which would only match nothing."""
    check_filters(backends, filters)
    if causes:
        given_causes(causes, known_causes(backends))


def matching(
    backends: Backends,
    query: str,
    filters: Filters,
    causes: Sequence[str] = (),
    progress: Progress = silent,
) -> Matching:
    from engine.search.keywords.syntax import read_keywords  # slow to import

    expression = read_keywords(query)
    scope = passing(families(causes) if normalise_causes(causes) else (), filters)
    position = backends.indexes.catch_up(progress=progress)
    expression = _settled(backends.indexes.text, expression)
    possible = replace(scope, required=[_condition(expression, {})])
    read = {
        one: _read(backends, one, Joined([possible, _condition(one, {})]), position, progress)
        for one in _togethers(expression)
    }
    return Matching(expression, condition_of(expression, scope, read), position)


def condition_of(
    expression: Expression, scope: Joined, read: dict[Together, list[int]]
) -> Condition:
    """A word counts for more where the court reasons about it."""
    words = (one for one in sought(expression) if isinstance(one, Word) and one.part is None)
    preferred = [fields.run(word.text, "reasoning") for word in words if len(word.text) > 1]
    return replace(scope, required=[_condition(expression, read)], preferred=preferred)


def _settled(index: TextIndex, expression: Expression) -> Expression:
    match expression:
        case And(items) | Or(items):
            return replace(expression, items=tuple(_settled(index, item) for item in items))
        case Not(item):
            return Not(_settled(index, item))
        case Named(otherwise=Word() as word) | Citing(otherwise=Word() as word):
            found = index.find(_condition(expression, {}), "date", 0, 0, 0)
            return expression if found.total else word
    return expression


def _togethers(expression: Expression) -> Iterator[Together]:
    match expression:
        case And(items) | Or(items):
            for item in items:
                yield from _togethers(item)
        case Not(item):
            yield from _togethers(item)
        case Together():
            yield expression


def _condition(
    expression: Expression, read: dict[Together, list[int]], wanted: bool = True
) -> Condition:
    """Exact if every `Together` has been `read`. Until then, it lets in all that may match."""
    match expression:
        case Word(text, part):
            return fields.run(text, part)
        case Named("cites", name):
            return fields.citing(name)
        case Named("in_number", piece):
            return Joined(filters=[fields.run(piece, "number")])
        case Named(field, value):
            return fields.tagged(field, [value])
        case Citing(provisions):
            return fields.citing_any(provisions)
        case And(items):
            required = [_condition(one, read, wanted) for one in items if not isinstance(one, Not)]
            excluded = [
                _condition(one.item, read, not wanted) for one in items if isinstance(one, Not)
            ]
            return Joined(required, excluded=excluded)
        case Or(items):
            return Joined(either=[_condition(item, read, wanted) for item in items])
        case Not(item):
            return Joined(excluded=[_condition(item, read, not wanted)])
        case Together() if expression in read:
            return Joined([_needed(expression)], filters=[OneOf("key", read[expression])])
    return _needed(expression) if wanted else _NOTHING


def _needed(expression: Expression) -> Condition:
    """What a judgment must hold somewhere, if a sentence of it is to meet the expression."""
    match expression:
        case Word(text, part):
            return fields.run(text, part)
        case And(items):
            return Joined(list(map(_needed, items)))
        case Or(items):
            return Joined(either=list(map(_needed, items)))
        case Together(_, item):
            return _needed(item)
    return Joined()


def _read(
    backends: Backends, wanted: Together, possible: Condition, position: int, progress: Progress
) -> list[int]:
    """The keys of those that meet it, of all that may."""
    index = backends.indexes.text
    asked = repr((backends.database.id, index.mark(), position, wanted, possible))
    with _read_lock:
        if asked in _read_before:
            return _read_before[asked]
    if (count := index.find(possible, "date", 0, 0, 0).total) > MOST_READ:
        raise InputError("too_many_to_read", count=count, limit=MOST_READ)
    keys: list[int] = []
    for number, some in enumerate(chunked(sorted(index.column(possible, "key")[0]), _TEXTS_A_READ)):
        progress("reading sentences", number * _TEXTS_A_READ, count)
        with backends.database.read() as connection:
            if wanted.part:
                texts = judgments.as_indexed(connection, some)
            else:
                texts = {
                    key: Judgment(text) for key, text in judgments.texts(connection, some).items()
                }
        keys += [key for key, judgment in texts.items() if holds_together(wanted, judgment)]
    with _read_lock:
        _read_before[asked] = keys
    return keys
