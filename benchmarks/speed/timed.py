"""What is timed inside one version's process. It uses only what both versions have.

Usage: python timed.py FUNCTION DATA_DIR ARGUMENT ...
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from leian import Leian


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _rows(file: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in Path(file).read_bytes().splitlines()]


def _batch(leian: Leian, sheet: str, **options: bool) -> None:
    if failed := leian.batch(sheet, **options).failed:
        sys.exit(f"{failed} searches of {sheet} failed")


def ingest(leian: Leian, file: str) -> float:
    return _seconds(lambda: leian.ingest(file))


def batches(leian: Leian, first: str, *sheets: str) -> list[float]:
    """A search's share of each sheet. The `first` is not timed, and loads the models."""
    _batch(leian, first)
    return [_seconds(lambda own=own: _batch(leian, own)) / len(_rows(own)) for own in sheets]


def answers(leian: Leian, file: str, loading: str, *questions: str) -> float:
    """The first judgment is asked the question `loading`, which is not timed."""
    first, *unread = (row["id"] for row in _rows(file))
    leian.ingest(file)
    leian.ask(loading, doc=first)
    return _seconds(lambda: [leian.ask(one, doc=id) for id in unread for one in questions])


def save(leian: Leian, sheet: str, new: str) -> None:
    _batch(leian, sheet, watch=True)
    leian.ingest(new)


def nightly(leian: Leian, loading: str, sheet: str | None = None) -> float:
    """The night's run, or else a `sheet` afresh. The search for `loading` is not timed."""
    leian.search(loading)
    return _seconds(lambda: _batch(leian, sheet) if sheet else leian.nightly())


if __name__ == "__main__":
    name, data_dir, *arguments = sys.argv[1:]
    with Leian.open(data_dir) as opened:
        print(json.dumps(globals()[name](opened, *arguments)))
