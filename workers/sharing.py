"""With no broker, the searches of a long batch are shared among processes on this host."""

from collections.abc import Callable, Sequence
from contextlib import chdir, closing
from pathlib import Path
from typing import TypeVar

from engine.backends import Backends
from engine.errors import LeianError
from engine.settings import Settings
from indexer.processes import in_processes
from workers.jobs import Job

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer searches than this are done before other processes could have started.
_SEARCHES_WORTH_SHARING = 20
# Each holds the models and caches of its own, and a chunk has no more searches than this.
_MOST_PROCESSES = 4

# In one of those processes: its copy of the caller's back ends, by their `token`.
_opened: dict[str, Backends] = {}


def is_worth_sharing(backends: Backends, job: Job) -> bool:
    """Not if each process would load torch, or take memory on a GPU."""
    from joblib import cpu_count  # slow to import

    settings = backends.settings
    return (
        job.total >= _SEARCHES_WORTH_SHARING
        and cpu_count() > 1
        and not (settings.workers.broker or settings.models.recall_encoder)
        and backends.indexes.vectors.device == "CPU"
        and not backends.reranker.needs_torch
    )


def shared(
    backends: Backends, work: Callable[[Backends, Item], Result], items: Sequence[Item]
) -> list[Result]:
    backends.indexes.catch_up()  # once, and here
    caller = backends.token, backends.settings, Path.cwd()
    calls = [(work, item, *caller) for item in items]
    results = []
    for result in list(in_processes(_work_there, calls, _MOST_PROCESSES)):
        if isinstance(result, LeianError):
            raise result
        results.append(result)
    return results


def _work_there(
    work: Callable[[Backends, Item], Result],
    item: Item,
    token: str,
    settings: Settings,
    folder: Path,
) -> Result | LeianError:
    """A failure is returned: if it were raised, the pool would end all its processes."""
    if token not in _opened:
        while _opened:
            _opened.popitem()[1].close()
        _opened[token] = Backends(settings)
    try:
        # The settings' paths may be relative. An idle process must keep no connection.
        with chdir(folder), closing(_opened[token].database):
            return work(_opened[token], item)
    except LeianError as error:
        return error
