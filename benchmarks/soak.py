"""Kill Leian at random moments, and account for every row afterwards.

Usage: python -m benchmarks.soak embedded|cluster KILLS [SEED]

Each round starts an ingest, a delete, a batch, a backup or a nightly run, and sends SIGKILL to it,
or on the cluster perhaps to the worker, at a seeded share of the time that such a command takes.
The command is then run again, as a user would. A round that finishes first counts no kill.

Processes are forked from this one, which has imported everything, so that a kill costs little. For
the same reason searches are not reranked and ask no questions. The judgments are fictional.
"""

import datetime
import gc
import json
import multiprocessing
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from importlib.resources import files
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from leian import Leian, NotFoundError, Settings
from leian.commands.demo import FACTS
from services.servers import OpenSearch, PostgreSQL, Redis
from workers.worker import serve

Command = Callable[[Leian], object]

KINDS = ("ingest", "delete", "batch", "backup", "nightly")
_WORKERS_KINDS = ("ingest", "batch", "nightly")
_INGEST_SIZES = (5,) * 10 + (10,) * 6 + (20, 20, 30, 210)  # the last spans two chunks
_CHARACTERS = 400
_BATCH_ROWS = 6
_SAVED_SEARCHES = 3
_ROUNDS_AN_AUDIT = 50
_PATIENCE = 600
_MARKER = "存根"
_FORK = multiprocessing.get_context("fork")
_IMPORTED = (
    "engine.index.text.elasticsearch",
    "psycopg",
    "celery.apps.worker",
)


def start(work: Callable[[], object]) -> BaseProcess:
    """In a process group of its own, so that its children die with it."""

    def run() -> None:
        os.setpgid(0, 0)
        work()
        os._exit(0)  # an orderly exit would wait for idle child processes

    process = _FORK.Process(target=run)
    process.start()
    assert process.pid
    with suppress(OSError):
        os.setpgid(process.pid, process.pid)
    return process


def kill(process: BaseProcess) -> None:
    assert process.pid
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.join()


def finish(process: BaseProcess) -> None:
    process.join(_PATIENCE)
    kill(process)
    assert process.exitcode == 0, "a command failed or hung"


class Soak:
    def __init__(self, folder: Path, settings: Settings, seed: int) -> None:
        self.folder, self.settings, self.random = folder, settings, random.Random(seed)
        lines = (files("leian") / "demo_judgments.jsonl").read_text("utf-8").splitlines()
        self.texts = [json.loads(line)["text"][:_CHARACTERS] for line in lines]
        self.present: set[str] = set()
        self.deleted: set[str] = set()
        self.seconds = dict.fromkeys(KINDS, 1.0)
        self.kills = Counter[str]()
        self.round = 0
        self.worker = self._start_worker() if settings.workers.broker else None

    def _start_worker(self) -> BaseProcess:
        def work() -> None:
            with (self.folder / "worker.log").open("a") as log:
                os.dup2(log.fileno(), sys.stderr.fileno())
            serve(self.settings)

        return start(work)

    def _start(self, command: Command) -> BaseProcess:
        def work() -> None:
            with Leian(self.settings) as leian:
                command(leian)

        return start(work)

    def _write(self, rows: dict[str, str]) -> Path:
        path = self.folder / f"{self.round}-{len(rows)}.jsonl"
        path.write_text("\n".join(json.dumps({"id": id, "text": t}) for id, t in rows.items()))
        return path

    def ingest(self, size: int | None = None) -> Command:
        ids = [f"r{self.round}n{n}e" for n in range(size or self.random.choice(_INGEST_SIZES))]
        path = self._write({id: f"{self.random.choice(self.texts)}\n{_MARKER}{id}" for id in ids})
        self.present.update(ids)

        def command(leian: Leian) -> None:
            report = leian.ingest(path)
            assert report.read == report.added + report.duplicate == len(ids), report

        return command

    def delete(self) -> Command:
        ids = self.random.sample(sorted(self.present), 2)
        self.present.difference_update(ids)
        self.deleted.update(ids)

        def command(leian: Leian) -> None:
            left = [id for id in ids if _is_stored(leian, id)]
            assert left in ([], ids), "a delete was done by half"
            if left:
                leian.delete(*ids)

        return command

    def batch(self) -> Command:
        path = self._write({str(n): f"{FACTS}{self.round}-{n}" for n in range(_BATCH_ROWS)})
        return lambda leian: leian.batch(path, k=3, rerank=False, out=self.folder / "out.xlsx")

    def backup(self) -> Command:
        path = self.folder / "backup.zip"

        def command(leian: Leian) -> None:
            if path.exists():
                with zipfile.ZipFile(path) as last:
                    assert last.testzip() is None, "a killed backup damaged the last one"
            assert leian.backup(path).judgments == len(self.present)

        return command

    def nightly(self) -> Command:
        def command(leian: Leian) -> None:
            report = leian.nightly(datetime.date(2030, 1, 1) + datetime.timedelta(self.round))
            assert [search.error for search in report.searches] == [None] * _SAVED_SEARCHES

        return command

    def prepare(self) -> None:
        finish(self._start(self.ingest(40)))
        path = self._write({str(n): f"{FACTS}{n}" for n in range(_SAVED_SEARCHES)})
        finish(self._start(lambda leian: leian.batch(path, rerank=False, watch=True)))

    def play_round(self) -> None:
        self.round += 1
        kind, share = self.random.choice(KINDS), self.random.random()
        at_worker = self.random.random() < 0.5 and kind in _WORKERS_KINDS
        command = getattr(self, kind)()
        began, process = time.monotonic(), self._start(command)
        process.join(share * self.seconds[kind])
        if not process.is_alive():
            self.seconds[kind] = time.monotonic() - began
        elif self.worker and at_worker:
            kill(self.worker)
            self.worker = self._start_worker()
            self.kills[f"{kind}, worker"] += 1
        else:
            kill(process)
            self.kills[kind] += process.exitcode == -signal.SIGKILL
            assert process.exitcode in (0, -signal.SIGKILL), "a command failed"
            self.seconds[kind] *= 1.15  # so that the end of a command is reached too
            process = self._start(command)
        finish(process)
        if self.round % _ROUNDS_AN_AUDIT == 0:
            self.audit()

    def audit(self) -> None:
        finish(self._start(self._audit))
        print(f"round {self.round}: {self.kills.total()} kills, all sound", flush=True)

    def _audit(self, leian: Leian) -> None:
        """Nothing is repaired: one search catches the indexes up, as it always does."""
        leian.forget(search=leian.search(FACTS, rerank=False))
        assert all(index.sound for index in leian.check()), leian.check()
        _assert_holds(leian, self.present)
        made = set()
        for job in leian.jobs.latest(1_000_000):
            assert (job.state, job.done) == ("done", job.total), job
            if job.kind in ("batch", "nightly"):
                searches = [row.search for row in leian.jobs.results(job.job_id)]
                ids = {search.search_id for search in searches if search}
                assert len(ids) == job.total, job
                made |= ids
        assert leian.status().searches == len(made), "a search was made twice"

    def conclude(self) -> None:
        def restored(leian: Leian) -> None:
            leian.backup(self.folder / "backup.zip")
            with Leian(Settings(data_dir=self.folder / "restored")) as copy:
                copy.restore(self.folder / "backup.zip")
                _assert_holds(copy, self.present)
                assert all(index.sound for index in copy.check())

        self.audit()
        finish(self._start(restored))
        for file in filter(Path.is_file, self.settings.data_dir.rglob("*")):
            content = file.read_bytes()
            assert not [id for id in self.deleted if f"{_MARKER}{id}".encode() in content], file


def _is_stored(leian: Leian, id: str) -> bool:
    with suppress(NotFoundError):
        return bool(leian.show(id))
    return False


def _assert_holds(leian: Leian, ids: set[str]) -> None:
    stored = [judgment.text.rpartition(_MARKER)[2] for judgment in leian.judgments()]
    assert sorted(stored) == sorted(ids), "a judgment was lost or doubled"
    assert leian.status().judgments == len(ids)


@contextmanager
def _cluster() -> Iterator[dict[str, Any]]:
    database, search, broker = PostgreSQL(), OpenSearch(), Redis()
    with ExitStack() as stack:
        for server in (database, search, broker):
            stack.callback(server.remove)
            server.start()
        yield {
            "database": {"url": database.new_database()},
            "elasticsearch": {"url": search.url, "timeout": 120},
            "workers": {"broker": broker.url, "lease_seconds": 2},
        }


def _warm_up(folder: Path) -> None:
    """Import and compile here what each forked process would otherwise have to."""
    os.environ["OMP_NUM_THREADS"] = "1"  # OpenMP's threads do not survive a fork
    for module in _IMPORTED:
        import_module(module)
    with Leian(Settings(data_dir=folder)) as leian:
        leian.ingest(str(files("leian") / "demo_judgments.jsonl"))
        leian.search(FACTS, rerank=False)
        leian.jobs.export(1, folder / "out.xlsx")
    gc.freeze()


def main(store: str, kills: int, seed: int = 0) -> None:
    folder = Path(tempfile.mkdtemp(prefix="leian-soak-"))
    print(f"Working in {folder}, which is kept if anything is wrong.", flush=True)
    _warm_up(folder / "warm")
    with ExitStack() as stack:
        values = {"data_dir": folder / "data", "models": {"device": "cpu"}}
        values |= {"workers": {"lease_seconds": 1}}
        if store == "cluster":
            values |= stack.enter_context(_cluster())
        soak = Soak(folder, Settings.model_validate(values), seed)
        stack.callback(lambda: soak.worker and kill(soak.worker))
        soak.prepare()
        while soak.kills.total() < kills:
            soak.play_round()
        soak.conclude()
    shutil.rmtree(folder)
    print(f"{store}: {kills} kills in {soak.round} rounds: {dict(sorted(soak.kills.items()))}")
    print(f"{len(soak.present)} judgments and {len(soak.deleted)} deletions are accounted for.")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in ("embedded", "cluster"):
        sys.exit(__doc__)
    main(sys.argv[1], *map(int, sys.argv[2:]))
