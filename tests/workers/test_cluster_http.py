"""A cluster's users reach it through `leian serve`, which shares no folder with the worker."""

import json
import re

import requests

from leian.commands.demo import FACTS

ROWS = 40


class Server:
    def __init__(self, cluster):
        self.cluster, self.process = cluster, cluster.start("serve", "--port", "0")
        self.url = cluster.until(lambda: re.search(r"http://[\d.:]+", self.process.log()))[0]

    def call(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            response = session.request(method, f"{self.url}/api/v1/{path}", timeout=120, **options)
        assert response.ok, response.text
        return response.json()

    def upload(self, path, rows, **fields):
        content = "\n".join(map(json.dumps, rows))
        return self.call("POST", path, files={"file": ("rows.jsonl", content)}, data=fields)

    def finished(self, job):
        path = f"jobs/{job['job_id']}"
        self.cluster.until(lambda: self.call("GET", path)["state"] == "done")
        return self.call("GET", path)


def test_cancelling_a_restart_and_the_nightly_run(cluster, demo_rows):
    worker, server = cluster.worker(), Server(cluster)
    assert server.finished(server.upload("ingests", demo_rows.values()))["done"] == len(demo_rows)

    with cluster.blocking("searches"):
        sheet = ({"id": n, "text": f"{FACTS}{n}"} for n in range(ROWS))
        batch = server.upload("batches", sheet, k=3, rerank=False)
        path = f"jobs/{batch['job_id']}"
        cluster.blocked()
        assert server.call("POST", f"{path}/cancel")["state"] == "cancelled"
        cluster.kill(server.process)
        cluster.kill(worker)
    server = Server(cluster)
    cluster.worker()
    found = server.call("POST", "searches", json={"text": FACTS, "k": 3, "rerank": False})
    job = server.call("GET", path)
    assert (job["state"], job["pending"]) == ("cancelled", ROWS)
    assert server.finished(server.call("POST", f"{path}/resume"))["outcomes"] == {"done": ROWS}
    assert len({row["search_id"] for row in server.call("GET", f"{path}/rows")}) == ROWS
    assert cluster.sql("SELECT count(*) FROM searches") == [(ROWS + 1,)]

    saved = server.call("POST", "watches", json={"search_id": found["search_id"]})
    text = f"民事判决书\n原告甲与被告乙民间借贷纠纷一案。\n经审理查明：{FACTS}"
    server.finished(server.upload("ingests", [{"title": "新案", "text": text}]))
    night = server.finished(server.call("POST", "nightly"))
    assert server.call("POST", "nightly")["job_id"] == night["job_id"]
    (watch,) = server.call("GET", "watches")
    assert [move["judgment"]["name"] for move in watch["new"]] == ["新案"]
    (entry,) = server.call("GET", f"watches/{saved['id']}/history")
    assert entry["entered"] == watch["new"]
    assert server.call("POST", f"watches/{saved['id']}/seen")["new"] == []
