"""A search, a job or a saved search is seen by the key that made it."""

import pytest

from leian.commands.demo import FACTS

READ, OTHER = "read-key-0123456789", "other-key-0123456789"
WRITE, PARTNER = "write-key-0123456789", "partner-key-0123456789"
KEYS = {"read_keys": [READ, OTHER], "write_keys": [WRITE, PARTNER]}


def use(api, key):
    api.headers["Authorization"] = f"Bearer {key}"
    return api


def test_no_route_shows_or_changes_what_another_key_made(serve, sheet):
    api = use(serve(server=KEYS), WRITE)
    job = api.finished(api.upload("batches", "a.csv", sheet(1), rerank=False, watch=True))
    (watch,) = api.get("watches").json()
    ids = {"search_id": watch["search_id"], "job_id": job["job_id"], "watch_id": watch["id"]}
    body = {"questions": {"question": "是否还款？"}, "report": {"court": "示例法院"}}

    use(api, PARTNER)
    tried = 0
    for path, methods in api.get("openapi.json").json()["paths"].items():
        for method in methods if "_id}" in path else ():
            sent = body.get(path.rpartition("/")[2]) if method == "post" else None
            query = body["questions"] if method == "delete" else {"side": "plaintiff"}
            refused = api.request(method, path.format(**ids), json=sent, params=query)
            assert refused.status_code == 404, path
            tried += 1
    assert tried >= 14
    assert api.post("watches", json={"search_id": ids["search_id"]}).status_code == 404
    for path in ("stats", "stats/export"):
        assert api.post(path, json={"search": ids["search_id"]}).status_code == 404
    assert api.get("watches").json() == []
    assert job["job_id"] not in [listed["job_id"] for listed in api.get("jobs").json()]
    erased = use(api, WRITE).delete(f"jobs/{job['job_id']}").json()
    assert erased["searches"] == [ids["search_id"]]


def test_a_delete_warns_of_another_keys_saved_search_without_naming_it(serve):
    api = use(serve(server=KEYS), WRITE)
    found = api.search(text=None, like="demo-01", rerank=False)
    saved = api.post("watches", json={"search_id": found["search_id"]}).json()
    assert api.get("dependents?id=demo-01").json() == {"saved_searches": [saved], "of_others": 0}
    theirs = use(api, PARTNER).get("dependents?id=demo-01").json()
    assert theirs == {"saved_searches": [], "of_others": 1}


def test_each_key_sees_its_own_part_of_a_night(serve, jsonl):
    api = serve(server=KEYS)
    for key in (WRITE, PARTNER):
        found = use(api, key).search(rerank=False)
        api.post("watches", json={"search_id": found["search_id"], "name": key[:5]})
    api.service.leian.ingest(jsonl("x.jsonl", {"text": FACTS, "cause": "民间借贷"}))
    started = api.post("nightly")
    assert [search["name"] for search in started.json()["searches"]] == ["partn"]
    job_id = api.finished(started)["job_id"]
    (own,) = use(api, WRITE).get("nightly").json()["searches"]
    assert (own["name"], own["reranked"]) == ("write", True)
    assert [row["id"] for row in api.get(f"jobs/{job_id}/rows").json()] == ["write"]
    assert "partn" not in api.get(f"jobs/{job_id}/export?format=jsonl").text
    assert api.get(f"searches/{own['search_id']}").status_code == 200
    assert use(api, PARTNER).get(f"searches/{own['search_id']}").status_code == 404
    assert use(api, READ).get("nightly").json()["searches"] == []


def test_a_report_cannot_combine_another_keys_search(serve):
    api = serve(server=KEYS)
    theirs = use(api, OTHER).search(rerank=False)["search_id"]
    own = use(api, READ).search(rerank=False)["search_id"]
    body = {"court": "北京市朝阳区人民法院", "also": [theirs]}
    assert api.post(f"searches/{own}/report", json=body).status_code == 404


def test_a_report_at_the_command_line_keeps_its_searches_the_owners(serve):
    api = use(serve(server=KEYS), READ)
    id = api.search(rerank=False)["search_id"]
    api.service.leian.report(id, "report.docx", court="北京市朝阳区人民法院")
    for key, status in ((READ, 200), (OTHER, 404), (WRITE, 404)):
        assert use(api, key).get(f"searches/{id + 1}").status_code == status
    assert use(api, OTHER).delete(f"searches/{id}").status_code == 404
    assert id + 1 in use(api, READ).delete(f"searches/{id}").json()["searches"]


def test_whoever_holds_two_keys_saves_with_one_what_the_other_found(serve):
    api = use(serve(server=KEYS), READ)
    body = {"search_id": api.search(rerank=False)["search_id"]}
    use(api, WRITE)
    for second, status in (("not-a-key", 404), (READ, 201)):
        saved = api.post("watches", json=body, headers={"Leian-Second-Key": second})
        assert saved.status_code == status
    assert api.get(f"searches/{body['search_id']}").status_code == 200


@pytest.mark.parametrize(
    ("setting", "statuses"),
    [({}, [404, 200]), ({"unowned": "all_keys"}, [200, 200]), ({"unowned": "nobody"}, [404, 404])],
)
def test_who_sees_what_no_key_made(serve, setting, statuses):
    api = serve(server=KEYS | setting)
    assert [use(api, key).get("searches/1").status_code for key in (READ, WRITE)] == statuses
    assert use(api, READ).delete("searches/1").status_code == 404


def test_an_export_error_names_no_folder_of_the_server(api):
    refused = api.get("jobs/1/export?format=trec")
    assert refused.status_code == 422
    assert "of job-1.trec" in refused.json()["detail"]
