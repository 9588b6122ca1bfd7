"""A server over a large corpus runs its searches in other processes."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from leian.commands.demo import FACTS
from leian.http import search_processes
from workers import stages

KEY, OTHER = "read-key-0123456789", "other-key-0123456789"


@pytest.fixture
def shared(serve, monkeypatch):
    def start(**settings):
        monkeypatch.setattr(search_processes, "_JUDGMENTS_WORTH_SHARING", 1)
        monkeypatch.setattr("engine.processes.cores", lambda: 2)
        monkeypatch.setattr(stages, "search", None)  # in this process only
        return serve(**settings)

    return start


def pid(_backends):
    return os.getpid()


def test_they_give_the_same_hits_and_failures_and_keep_a_search_its_keys(api, shared, client_for):
    expected = api.search()["hits"]
    server = shared(server={"read_keys": [KEY, OTHER]})

    def as_key(key):
        client = client_for(server.url)
        client.headers.update({"Authorization": f"Bearer {key}", "Accept-Language": "zh"})
        return client

    with ThreadPoolExecutor(8) as clients:
        found = list(clients.map(lambda _: as_key(KEY).search(), range(8)))
    assert [one["hits"] for one in found] == [expected] * 8
    path = f"searches/{found[0]['search_id']}"
    assert [as_key(key).get(path).status_code for key in (KEY, OTHER)] == [200, 404]
    refused = as_key(KEY).post("searches", json={"text": FACTS, "causes": ["海事纠纷"]})
    assert (refused.status_code, "案由" in refused.json()["detail"]) == (422, True)


def test_they_see_a_deletion_and_outlive_a_killed_one(shared):
    server = shared()
    first = server.search()["hits"][0]["id"]
    assert server.delete(f"documents/{first}").status_code == 204
    assert first not in [hit["id"] for hit in server.search()["hits"]]

    os.kill(server.service._others.started().submit(pid).result(), signal.SIGKILL)
    responses = [server.post("searches", json={"text": FACTS}) for _ in range(3)]
    assert {one.status_code for one in responses} <= {200, 503}
    assert responses[-1].status_code == 200
