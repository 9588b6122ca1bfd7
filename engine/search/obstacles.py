"""Which conditions left a search with no hits."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import Any

from engine.index.base import TextIndex
from engine.results.emptiness import Condition, Obstacle
from engine.results.filters import Filters

_CAUSES = "causes"
# Each value of these must hold, and so is a condition of its own.
_ALL_OF = ("must", "must_not", "element")


def obstacles(
    index: TextIndex,
    families: Sequence[str],
    filters: Filters,
    *,
    among: Collection[int] | None = None,
    but: int | None = None,
) -> tuple[Obstacle, ...]:
    """Each condition whose removal alone lets judgments pass; or else one set that must all go.

    Only the keys `among` count, if they are given, and never the key `but`.
    """
    conditions = _conditions(families, filters)

    @cache
    def passing(*kept: Condition) -> int:
        within = families if any(one.name == _CAUSES for one in kept) else ()
        keys = set(index.matching(within, _only(filters, kept))) - {but}
        return len(keys if among is None else keys.intersection(among))

    if not conditions or passing(*conditions):
        return ()
    singly = [
        Obstacle((condition,), count)
        for condition in conditions
        if (count := passing(*(other for other in conditions if other != condition)))
    ]
    if singly:
        # Whoever filters by a court would rather lose the court than search another cause.
        return tuple(sorted(singly, key=lambda one: one.conditions[0].name == _CAUSES))
    kept: list[Condition] = []
    for condition in conditions:
        if passing(*kept, condition):
            kept.append(condition)
    dropped = tuple(condition for condition in conditions if condition not in kept)
    return (Obstacle(dropped, count),) if (count := passing(*kept)) else ()


def _conditions(families: Sequence[str], filters: Filters) -> list[Condition]:
    found = [Condition(_CAUSES, tuple(families))] if families else []
    for name, value in vars(filters).items():
        if name in _ALL_OF:
            found += [Condition(name, (one,)) for one in dict.fromkeys(value)]
        elif isinstance(value, tuple) and value:
            found.append(Condition(name, tuple(map(str, value))))
        elif value is True:
            found.append(Condition(name, ()))
        elif value is not False and value not in (None, ()):
            found.append(Condition(name, (str(value).removesuffix(".0"),)))
    return found


def _only(filters: Filters, kept: Sequence[Condition]) -> Filters:
    names = {condition.name for condition in kept}
    changes: dict[str, Any] = {f.name: f.default for f in fields(Filters) if f.name not in names}
    changes |= {name: tuple(c.values[0] for c in kept if c.name == name) for name in _ALL_OF}
    return replace(filters, **changes)
