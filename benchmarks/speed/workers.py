"""What a second worker adds, on a synthetic corpus."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.speed.timing import report, seconds
from benchmarks.synthetic import Corpus
from leian import Leian
from services.servers import Redis

QUERIES = 100


@contextmanager
def _worker(data_dir: Path, broker: str, core: int) -> Iterator[None]:
    command = [sys.executable, "-m", "leian", "--data-dir", str(data_dir), "worker"]
    environment = os.environ | {"LEIAN_WORKERS__BROKER": broker, "OMP_NUM_THREADS": "1"}
    with psutil.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        process.cpu_affinity([core])
        try:
            yield
        finally:
            process.terminate()


def second_worker(leian: Leian, corpus: Corpus, work: Path) -> None:
    """Each worker first does a batch that is not timed, which loads its models."""
    redis, times = Redis(), []
    with ExitStack() as stack:
        stack.callback(redis.remove)
        redis.start()
        settings = leian.settings.model_dump() | {"workers": {"broker": redis.url}}
        client = stack.enter_context(Leian(leian.settings.model_validate(settings)))
        for core in sorted(os.sched_getaffinity(0))[:2]:
            stack.enter_context(_worker(leian.settings.data_dir, redis.url, core))
            client.batch(corpus.write(work / "first.jsonl", f"first{core}", 60))
            sheet = corpus.write(work / "timed.jsonl", f"timed{core}", QUERIES)
            times.append(seconds(lambda sheet=sheet: client.batch(sheet)))
    report(f"{QUERIES} searches on two workers", times[1], {"one worker": times[0]})
