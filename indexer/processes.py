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


def has_spare_cores(backends: Backends) -> bool:
    """On a cluster, the other cores have workers of their own."""
    from engine.processes import cores

    return backends.settings.workers.broker is None and cores() > 1


def parse_each(
    backends: Backends, work: Callable[[Item, Schemas], Result], items: Sequence[Item]
) -> list[Result]:
    version = backends.stage_version("reader")
    if len(items) < _ROWS_WORTH_SHARING or not has_spare_cores(backends):
        return _parse(backends, work, items, version)
    shares = list(sliced(items, _ROWS_A_TASK))
    tasks = [backends.parsing_processes.submit(_parse, work, some, version) for some in shares]
    return [
        result
        for some, task in zip(shares, tasks, strict=True)
        for result in task.result() or _parse(backends, work, some, version)
    ]


def _parse(
    backends: Backends, work: Callable[[Item, Schemas], Result], items: Sequence[Item], version: str
) -> list[Result]:
    """Nothing, in a process that started after the schemas' files or the parser were changed."""
    is_same = backends.stage_version("reader") == version
    return [work(item, backends.schemas) for item in items] if is_same else []
