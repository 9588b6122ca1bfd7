import csv
import io

READ, OTHER = "read-key-0123456789", "other-key-0123456789"


def test_matches_are_counted_and_exported(api):
    asked = {"query": "借条 -保证", "causes": ["民间借贷纠纷"], "filters": {"instance": ["first"]}}
    found = api.post("find", json=asked | {"k": 2, "page": 2}).json()
    assert [hit["rank"] for hit in found["hits"]] == [3, 4]
    assert found["facets"]["instance"] == [{"value": "first", "count": found["total"]}]
    exported = api.post("find/export?format=csv", json=asked).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(exported)))
    assert len(rows) == found["total"]
    assert [row["文书ID"] for row in rows[2:4]] == [hit["id"] for hit in found["hits"]]


def test_a_mistake_has_a_code_and_chinese(api):
    refused = api.post("find", json={"query": "借条 (利息"}, headers={"Accept-Language": "zh"})
    assert (refused.status_code, refused.json()["code"]) == (422, "keywords_mistake")
    assert refused.json()["detail"].startswith("检索式第 4 个字有误")


def test_a_read_key_keeps_matches_that_no_other_key_sees(serve):
    api = serve(server={"read_keys": [READ, OTHER]})
    assert api.post("find", json={}).status_code == 401
    api.headers["Authorization"] = f"Bearer {READ}"
    found = api.post("find", json={"query": "刑法第264条", "k": 1, "keep": True}).json()
    path = f"searches/{found['search_id']}"
    assert len(api.get(path).json()["hits"]) == found["total"] == 7
    api.headers["Authorization"] = f"Bearer {OTHER}"
    assert api.get(path).status_code == 404
