"""Parsing and indexing on every core."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from engine.law.elements.schema_files import Schemas

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer rows than this are done before other processes could have started.
_ROWS_WORTH_SHARING = 100
_MOST_PROCESSES = 8


def parse_each(
    work: Callable[[Item, Schemas], Result],
    items: Sequence[Item],
    schemas: Schemas,
    *,
    every_core: bool,
) -> list[Result]:
    if not every_core or len(items) < _ROWS_WORTH_SHARING:
        return [work(item, schemas) for item in items]
    packed = pickle.dumps(schemas)
    return list(in_processes(_work_there, [(work, item, packed) for item in items]))


def _work_there(work: Callable[[Item, Schemas], Result], item: Item, packed: bytes) -> Result:
    return work(item, _unpacked(packed))


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Schemas:
    """Once a process: the pool would copy the schemas, object by object, for every few rows."""
    schemas: Schemas = pickle.loads(packed)
    return schemas


def in_processes(
    work: Callable[..., Result], calls: Sequence[tuple[Any, ...]], most: int = _MOST_PROCESSES
) -> Iterator[Result]:
    """The calls start at once, and their results come in order."""
    from joblib import Parallel, cpu_count, delayed

    processes = min(cpu_count(), most)
    pool = Parallel(processes, batch_size=len(calls) // (4 * processes) + 1, return_as="generator")
    results: Iterator[Result] = pool(delayed(work)(*arguments) for arguments in calls)
    return results
