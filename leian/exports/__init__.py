"""Write a job's results to a file. Every input row is in it, except in a TREC run."""

import functools
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

from leian.exports import plain, targets, workbook
from leian.exports.cells import answer_text
from leian.exports.inputs import Inputs
from leian.exports.statistics.sides import Quoting
from workers.reports import BatchRow, RowOutcome

__all__ = ["Quoting", "answer_text", "check_target", "write_batch", "write_outcomes"]

BATCH_FORMATS: dict[str, Callable[[Path, Iterable[BatchRow], Sequence[str], Inputs], None]] = {
    ".xlsx": workbook.write_batch,
    ".csv": plain.batch_csv,
    ".jsonl": plain.batch_jsonl,
    ".trec": plain.batch_trec,
}
OUTCOME_FORMATS: dict[str, Callable[[Path, Iterable[RowOutcome]], None]] = {
    ".xlsx": workbook.write_outcomes,
    ".csv": plain.outcomes_csv,
    ".jsonl": plain.outcomes_jsonl,
}


def check_target(path: Path) -> None:
    targets.check(path, BATCH_FORMATS)


def write_batch(
    path: Path,
    rows: Iterable[BatchRow],
    questions: Sequence[str],
    inputs: Iterable[RowOutcome] | None = None,
    quoting: Quoting | None = None,
) -> None:
    """`inputs` are the same rows less their searches, so that `rows` need not be held in memory.

    With `quoting`, a workbook also says how each row's close cases came out.
    """
    check_target(path)
    if inputs is None:
        inputs = rows = list(rows)
    known = Inputs.of(inputs)
    write = BATCH_FORMATS[path.suffix.lower()]
    if write is workbook.write_batch:
        write = functools.partial(workbook.write_batch, quoting=quoting)
    with targets.whole_or_not_at_all(path) as partial:
        write(partial, islice(rows, known.rows), questions, known)


def write_outcomes(path: Path, rows: Iterable[RowOutcome]) -> None:
    targets.check(path, OUTCOME_FORMATS)
    with targets.whole_or_not_at_all(path) as partial:
        OUTCOME_FORMATS[path.suffix.lower()](partial, rows)
