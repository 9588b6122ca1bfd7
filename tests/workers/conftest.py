"""A cluster on loopback: PostgreSQL, OpenSearch, Redis and `leian worker` processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psycopg
import pytest

from leian import Leian, UnavailableError


def _until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(UnavailableError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


@pytest.fixture
def until():
    return _until


class Cluster:
    until = staticmethod(_until)

    def __init__(self, folder, database, search, broker):
        self.folder, self.database, self.processes = folder, database, []
        self.config = folder / "cluster.toml"
        server = search and f'url = "{search.url.get_secret_value()}"\nindex = "{search.index}"'
        self.config.write_text(
            f'[database]\nurl = "{database}"\n'
            f"[elasticsearch]\n{server or ''}\n"
            f'[workers]\nbroker = "{broker}"\nlease_seconds = 3\nattempts = 2\n'
            '[models]\ndevice = "cpu"\n'
        )
        self.leian = Leian.open(folder / "client", config=self.config)

    def start(self, *arguments, **environment):
        """A command as on a host of its own: it shares no folder with any other."""
        host = self.folder / f"host{len(self.processes)}"
        command = [sys.executable, "-m", "leian", "--config", self.config, "--data-dir", host]
        with host.with_suffix(".log").open("w") as log:
            process = subprocess.Popen(
                [*command, *arguments],
                stdout=log,
                stderr=log,
                env=os.environ | {"OMP_NUM_THREADS": "1"} | environment,
                process_group=0,
            )
        process.log = host.with_suffix(".log").read_text
        self.processes.append(process)
        return process

    def worker(self, *arguments, **environment):
        process = self.start("worker", *arguments, **environment)
        _until(lambda: " ready." in process.log() or process.poll() is not None)
        assert process.poll() is None, process.log()
        return process

    @staticmethod
    def kill(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def connect(self, **options):
        return psycopg.connect(self.database.replace("+psycopg", ""), **options)

    def sql(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def blocking(self, table):
        """Hold up whoever writes to a table, so that a failure can strike in mid-chunk."""
        with suppress(psycopg.OperationalError), self.connect() as connection:
            connection.execute(f"LOCK TABLE {table} IN SHARE MODE")
            yield

    def blocked(self, writers=1):
        waiting = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND wait_event_type = 'Lock' AND query NOT LIKE 'UPDATE chunks%'"
        )
        _until(lambda: len(self.sql(waiting)) >= writers)

    def finish(self, job_id, seconds=120):
        _until(lambda: self.leian.jobs.status(job_id).state == "done", seconds)
        return self.leian.jobs.status(job_id)

    def close(self):
        for process in self.processes:
            self.kill(process)
            print(process.args[7:], process.log())
        self.leian.close()


@pytest.fixture
def cluster(tmp_path, postgres_url, search_settings, redis_server):
    cluster = Cluster(tmp_path, postgres_url, search_settings, redis_server.url)
    yield cluster
    cluster.close()
