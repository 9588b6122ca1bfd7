"""Many clients at once, and long work beside searches."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from leian.commands.demo import FACTS
from workers.stages import STAGES


@contextmanager
def stalled(monkeypatch, stage):
    """The stage's work does not end before the block does. Gives an event for its start."""
    begun, released, work = threading.Event(), threading.Event(), STAGES[stage]

    def slow(*arguments):
        begun.set()
        released.wait()
        return work(*arguments)

    monkeypatch.setitem(STAGES, stage, slow)
    try:
        yield begun
    finally:
        released.set()


def test_twenty_clients_at_once_are_all_served(api, client_for, eventually):
    def search(number):
        with client_for(api.url) as client:
            return client.search(text=f"{FACTS}又借{number}万元。", k=1)

    with ThreadPoolExecutor(20) as clients:
        with api.service.alone():
            results = clients.map(search, range(1, 21))
            eventually(lambda: len(api.service.locks.searching._waiting) >= 20)
        assert len({found["search_id"] for found in results if found["hits"]}) == 20


def test_a_long_question_holds_up_no_search(api, client_for, monkeypatch):
    path = f"searches/{api.search(k=1)['search_id']}/questions"
    with ThreadPoolExecutor(1) as other, client_for(api.url) as asker:
        with stalled(monkeypatch, "answer") as begun:
            asked = other.submit(asker.post, path, json={"question": "判决结果是什么？"})
            assert begun.wait(60)
            assert api.search()["hits"]
            assert not asked.done()
        assert asked.result().json()["answers"]


def test_a_long_upload_holds_up_no_search(api, monkeypatch):
    with stalled(monkeypatch, "ingest") as begun:
        started = api.upload("ingests", "文书.txt", f"原告诉称：{FACTS * 3}".encode())
        assert begun.wait(60)
        assert api.search()["hits"]
    assert api.finished(started)["state"] == "done"
