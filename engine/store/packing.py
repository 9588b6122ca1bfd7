"""A `Judgment` as JSON values, for the database and for other processes.

Its clauses are many and of few kinds, so they are packed: each kind is spelled out once, and a
clause is three numbers: the gap before it, its length, and its kind.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import accumulate
from operator import add, attrgetter, sub
from typing import Any

from more_itertools import consume

from engine.law.judgment import Clause, Judgment
from engine.serialising import dump, load

_KIND_FIELDS = [field.name for field in fields(Clause) if field.name not in ("start", "end")]
_PLAIN = Clause(0, 0)
_kind_of = attrgetter(*_KIND_FIELDS)


def pack(judgment: Judgment) -> dict[str, Any]:
    packed: dict[str, Any] = dump(replace(judgment, clauses=()))
    return packed | {"clauses": _pack_clauses(judgment.clauses)}


def unpack(packed: Mapping[str, Any]) -> Judgment:
    judgment = load(Judgment, {**packed, "clauses": ()})
    if clauses := packed.get("clauses"):
        return replace(judgment, clauses=tuple(_unpack_clauses(clauses)))
    return judgment


def _pack_clauses(clauses: Sequence[Clause]) -> dict[str, Any]:
    kinds: dict[tuple[Any, ...], int] = {}
    numbers, end = [], 0
    for clause in clauses:
        kind = kinds.setdefault(_kind_of(clause), len(kinds))
        numbers += [clause.start - end, clause.end - clause.start, kind]
        end = clause.end
    return {"fields": _KIND_FIELDS, "kinds": list(map(list, kinds)), "numbers": numbers}


def _unpack_clauses(packed: Mapping[str, Any]) -> list[Clause]:
    """Another version of the parser may have packed other fields.

    The slots are filled a field at a time, which is several times as fast as `Clause(...)`.
    """
    numbers = packed["numbers"]
    gaps, lengths, kinds = numbers[::3], numbers[1::3], numbers[2::3]
    ends = list(accumulate(map(add, gaps, lengths)))
    columns: dict[str, Iterable[Any]] = {"start": map(sub, ends, lengths), "end": ends}
    spelled = [dict(zip(packed["fields"], kind, strict=True)) for kind in packed["kinds"]]
    for name in _KIND_FIELDS:
        values = [kind.get(name, getattr(_PLAIN, name)) for kind in spelled]
        columns[name] = map(values.__getitem__, kinds)
    clauses = list(map(object.__new__, [Clause] * len(ends)))
    for name, column in columns.items():
        consume(map(vars(Clause)[name].__set__, clauses, column))
    return clauses
