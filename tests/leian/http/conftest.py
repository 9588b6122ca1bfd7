"""Real servers on ports of their own, over copies of the fictional corpus."""

import shutil
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from itertools import count

import pytest
import requests
import uvicorn

from leian import Leian, Settings
from leian.commands.demo import FACTS
from leian.http.app import create_app
from leian.http.service import Service

PATIENCE = 120


def _eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Client(requests.Session):
    """A path is under /api/v1 unless it begins with a slash."""

    def __init__(self, url, service=None):
        super().__init__()
        self.url, self.service, self.trust_env = url, service, False

    def request(self, method, path, **options):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        return super().request(method, self.url + path, timeout=PATIENCE, **options)

    def search(self, **body):
        response = self.post("searches", json={"text": FACTS, "k": 3} | body)
        assert response.status_code == 200, response.text
        return response.json()

    def upload(self, path, name, content, **fields):
        return self.post(path, files={"file": (name, content)}, data=fields)

    def finished(self, started):
        assert started.status_code == 202, started.text
        path = f"jobs/{started.json()['job_id']}"
        _eventually(lambda: self.get(path).json()["state"] in ("done", "stopped"))
        return self.get(path).json()


@contextmanager
def _serving(settings):
    with Service(settings) as service, socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(service), log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        with Client(f"http://127.0.0.1:{listener.getsockname()[1]}", service) as client:
            thread.start()
            try:
                _eventually(lambda: server.started)
                yield client
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture(scope="session")
def eventually():
    return _eventually


@pytest.fixture(scope="session")
def client_for():
    return Client


@pytest.fixture(scope="session")
def fictional(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fictional")
    with Leian(Settings(data_dir=folder)) as leian:
        leian.ingest(files("leian") / "demo_judgments.jsonl")
        leian.search(FACTS, k=1)  # so that no test's first request waits for imports
    return folder


@pytest.fixture
def serve(fictional, tmp_path):
    """Starts a server with the given settings, on its own corpus unless they name one."""
    numbers = count()
    with ExitStack() as stack:

        def start(**settings):
            if "data_dir" not in settings:
                settings["data_dir"] = shutil.copytree(fictional, tmp_path / f"{next(numbers)}")
            return stack.enter_context(_serving(Settings(**settings)))

        yield start


@pytest.fixture(scope="module")
def api(fictional, tmp_path_factory):
    """A server that a module's tests share."""
    folder = shutil.copytree(fictional, tmp_path_factory.mktemp("served") / "data")
    with _serving(Settings(data_dir=folder)) as client:
        yield client


@pytest.fixture(scope="session")
def sheet():
    """A query sheet as Chinese Excel saves it, of `rows` rows and then one with no facts."""

    def write(rows=2):
        lines = ["编号,案情", *(f"甲{n},{FACTS}" for n in range(1, rows + 1)), "空,"]
        return "\r\n".join(lines).encode("gb18030")

    return write
