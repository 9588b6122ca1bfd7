"""Many clients at once, against a version's server on this machine."""

import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import requests
from more_itertools import distribute

from benchmarks.speed.sample import Row
from benchmarks.speed.versions import Version

CLIENTS = 20
_WARM_UP = 3
_REFUSALS = (429, 503)


@contextmanager
def _serving(version: Version, data_dir: Path) -> Iterator[str]:
    arguments = "-m", "leian", "--data-dir", data_dir, "serve", "--port", 0
    with version.start(*arguments, stderr=subprocess.PIPE) as server:
        try:
            addresses = (re.search(r"http://\S+/", line) for line in server.stderr)
            yield next(filter(None, addresses))[0]
        finally:
            server.terminate()
            server.communicate()


def _refusals(address: str, rows: Sequence[Row]) -> int:
    """Search for each row in turn, and try again a second after a refusal."""
    refused = 0
    with requests.Session() as session:
        session.trust_env = False
        for row in rows:
            body = {"text": row["text"], "causes": [row["cause"]]}
            while True:
                response = session.post(f"{address}api/v1/searches", json=body, timeout=600)
                if response.status_code not in _REFUSALS:
                    break
                refused += 1
                time.sleep(1)
            response.raise_for_status()
    return refused


def at_once(version: Version, data_dir: Path, rows: Sequence[Row]) -> tuple[float, int]:
    """A search's share of the time until all are served, and how many requests were refused."""
    with _serving(version, data_dir) as address, ThreadPoolExecutor(CLIENTS) as clients:
        _refusals(address, rows[:_WARM_UP])
        shares, start = distribute(CLIENTS, rows[_WARM_UP:]), time.perf_counter()
        refused = sum(clients.map(lambda own: _refusals(address, own), map(list, shares)))
        return (time.perf_counter() - start) / len(rows[_WARM_UP:]), refused
