"""Parsing on every core."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from more_itertools import sliced

from engine.backends import Backends
from engine.law.elements.schema_files import Schemas

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer rows than this are done before other processes could have started.
_ROWS_WORTH_SHARING = 100
_ROWS_A_TASK = 5


def can_share(backends: Backends) -> bool:
    """On a cluster, the other cores have workers of their own."""
    from engine.processes import cores

    return backends.settings.workers.broker is None and cores() > 1


def parse_each(
    backends: Backends, work: Callable[[Item, Schemas], Result], items: Sequence[Item]
) -> list[Result]:
    if len(items) < _ROWS_WORTH_SHARING or not can_share(backends):
        return _parse(backends, work, items)
    processes = backends.parsing_processes
    tasks = [processes.submit(_parse, work, some) for some in sliced(items, _ROWS_A_TASK)]
    return [result for task in tasks for result in task.result()]


def _parse(
    backends: Backends, work: Callable[[Item, Schemas], Result], items: Sequence[Item]
) -> list[Result]:
    return [work(item, backends.schemas) for item in items]
