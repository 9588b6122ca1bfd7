"""With no broker, the searches of a long job are shared among processes on this host."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.backends import Backends
from indexer.processes import has_spare_cores
from workers.jobs import Job, StagedRow
from workers.store import jobs

Result = TypeVar("Result")

# Fewer rows than this are done before other processes could have started.
_ROWS_WORTH_SHARING = {"batch": 20, "nightly": 100}


def can_share(backends: Backends) -> bool:
    """Not if each process would load torch, or take memory on a GPU."""
    return (
        has_spare_cores(backends)
        and not backends.settings.models.recall_encoder
        and backends.indexes.vectors.device == "CPU"
        and not backends.reranker.needs_torch
    )


def each_row(
    backends: Backends,
    job: Job,
    rows: Sequence[StagedRow],
    work: Callable[[Backends, StagedRow], Result],
    *,
    reranks: bool,
) -> list[Result]:
    """What `work` makes of each row. It may be begun before the row's turn, or done twice."""
    least = _ROWS_WORTH_SHARING.get(job.kind)
    if not (reranks and least and job.total >= least and can_share(backends)):
        return [work(backends, row) for row in rows]
    backends.indexes.catch_up()  # once, and here
    processes, first = backends.searching_processes, rows[-1].number + 1
    with backends.database.read() as connection:
        last = first + 2 * processes.count - 1
        following = jobs.rows_of(connection, job.id, first=first, last=last, only="pending")
    unsearched = [row for row in following if not row.search_id]
    return processes.each(work, rows, unsearched, lambda row: (job.id, repr(row)))
