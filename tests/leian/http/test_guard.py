import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from prometheus_client.parser import text_string_to_metric_families

from engine.errors import InputError
from engine.settings import ServerSettings
from leian.commands.demo import FACTS
from leian.http.guard import check_exposure
from leian.http.priority_lock import Priority

READ, WRITE = "read-key-0123456789", "write-key-0123456789"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "leian.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://leian.example"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(api, headers, status):
    assert api.get("causes", headers=headers).status_code == status


def test_every_route_needs_a_key_and_changes_need_a_write_key(serve):
    api = serve(server={"read_keys": [READ], "write_keys": [WRITE]})
    refused = {"none": set(), READ: set(), WRITE: set()}
    operations = set()
    for path, methods in api.get("openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            operations.add(name := operation["operationId"])
            url = path.format(search_id=9, job_id=9, watch_id=9, id="none")
            for key, names in refused.items():
                if api.request(method, url, headers=bearer(key)).status_code in (401, 403):
                    names.add(name)
    writes = "ingest batch cancel_job resume_job forget_job delete_document watch unwatch"
    writes += " start_night mark_seen"
    assert refused == {"none": operations - {"health"}, READ: set(writes.split()), WRITE: set()}
    assert api.get("causes").headers["WWW-Authenticate"] == "Bearer"
    assert api.get("causes", headers=bearer("clé")).status_code == 401
    assert api.get("causes", headers=bearer(READ) | {"Host": "leian.example"}).status_code == 200
    assert api.get("/").status_code == 200


@pytest.mark.parametrize(
    ("keys", "host", "why"),
    [
        ({}, "0.0.0.0", "lets other machines in"),
        ({}, "", "lets other machines in"),
        ({"read_keys": ["short"]}, "127.0.0.1", "16 or more"),
        ({"read_keys": [READ], "write_keys": [READ]}, "127.0.0.1", "in both"),
    ],
)
def test_an_unsafe_start_is_refused(keys, host, why):
    with pytest.raises(InputError, match=why):
        check_exposure(ServerSettings(**keys), host)


def test_too_much_is_refused_whether_or_not_its_size_is_declared(serve):
    api = serve(server={"upload_megabytes": 1})
    response = api.upload("ingests", "big.txt", b"a" * 2**20)
    assert (response.status_code, "over 1 MB" in response.text) == (413, True)
    chunks = (b" " * 2**16 for _ in range(33))
    response = api.post("searches", data=chunks, headers={"Content-Type": "application/json"})
    assert (response.status_code, "over 2 MB" in response.text) == (413, True)


def test_overload_is_refused_while_reads_go_on(serve):
    api = serve(server={"max_requests": 1, "wait_seconds": 2})
    with api.service.locks.searching.take(Priority.PERSON), ThreadPoolExecutor() as pool:
        both = as_completed([pool.submit(api.post, "searches", json={"text": FACTS}) for _ in "ab"])
        turned_away = next(both).result()
        assert api.get("health").json() == {"status": "ok"}
        assert api.get("documents/demo-01").status_code == 200
        timed_out = next(both).result()
    assert (turned_away.status_code, timed_out.status_code) == (429, 503)
    assert turned_away.headers["Retry-After"] == timed_out.headers["Retry-After"] == "5"
    assert api.search()["hits"]


def test_a_broker_that_is_down_is_a_503(serve):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        api = serve(workers={"broker": f"redis://127.0.0.1:{unheard.getsockname()[1]}"})
        assert api.get("health").status_code == 503
        response = api.post("searches", json={"text": FACTS})
    assert (response.status_code, "cannot use Redis" in response.text) == (503, True)


def test_metrics_count_the_corpus_and_the_requests(serve):
    api = serve()
    for id in ("demo-01", "demo-02", "none"):
        api.get(f"documents/{id}")
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(api.get("/metrics").text)
        for sample in family.samples
    }
    assert samples["leian_judgments",] == 40
    assert samples["leian_request_seconds_count", "get_document", "200"] == 2
    assert samples["leian_request_seconds_count", "get_document", "404"] == 1
