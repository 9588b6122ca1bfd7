"""`leian serve` as a process of its own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from leian.cli import main


@pytest.fixture
def start(fictional, tmp_path, client_for):
    command = [sys.executable, "-m", "leian", "serve", "--port", "0"]
    command += ["--data-dir", shutil.copytree(fictional, tmp_path / "data")]
    environment = os.environ | {"LEIAN_WORKERS__LEASE_SECONDS": "2"}
    processes = []

    def started():
        process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        processes.append(process)
        url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        return process, client_for(url)

    yield started
    for process in processes:
        process.kill()
        process.communicate()


def test_a_job_outlives_a_killed_server(start, sheet, eventually):
    process, api = start()
    started = api.upload("batches", "案情.csv", sheet(100), rerank=False, k=2)
    path = f"jobs/{started.json()['job_id']}"
    eventually(lambda: api.get(path).json()["done"])
    process.kill()

    process, api = start()
    assert api.get(path).json()["pending"]
    assert api.finished(started)["outcomes"] == {"done": 100, "failed": 1}
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]


def test_sigterm_ends_it_in_good_order(start):
    process, api = start()
    assert api.search()["hits"]
    process.terminate()
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)


def test_with_a_broker_the_workers_do_the_work(serve, redis_server, sheet):
    api = serve(workers={"broker": redis_server.url})
    started = api.upload("batches", "案情.csv", sheet(), rerank=False)
    assert started.json()["pending"] == 2
    command = [sys.executable, "-m", "leian", "worker", "--data-dir", api.service.settings.data_dir]
    environment = os.environ | {"LEIAN_WORKERS__BROKER": redis_server.url}
    with subprocess.Popen(command, env=environment) as worker:
        try:
            assert api.finished(started)["done"] == 2
            assert len(api.search(rerank=False)["hits"]) == 3
            assert "leian_workers 1.0" in api.get("/metrics").text
        finally:
            worker.terminate()


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="1"):
        main(["serve", "--port", str(taken.getsockname()[1])])
    (line,) = capsys.readouterr().err.splitlines()
    assert "choose another --port" in line
