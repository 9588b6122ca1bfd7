import csv
import io
import json

import docx
import pytest

from engine.serialising import dump
from leian import Leian
from leian.commands.demo import FACTS
from leian.http.routes import searches

QUESTION = "被告向原告借款多少元？"


def cut(text, span):
    return text[span["start"] : span["end"]]


def test_a_search_is_what_the_python_api_gives_and_is_stored(api):
    found = api.search(filters={"instance": ["first"], "date_from": "2020-01-01"})
    assert (found["causes"][0], found["cause_inferred"]) == ("民间借贷纠纷", True)
    assert [hit["rank"] for hit in found["hits"]] == [1, 2, 3]
    assert all(hit["date"] >= "2020" and "一审" in hit["title"] for hit in found["hits"])
    with Leian(api.service.settings) as leian:
        assert found == dump(leian.stored_search(found["search_id"]))
    assert api.get(f"searches/{found['search_id']}").json() == found


@pytest.mark.parametrize(
    "query", [{"text": f"  𠮷某&nbsp;诉称：\r\n\r\n{FACTS}"}, {"text": None, "like": "demo-01"}]
)
def test_offsets_count_the_case_and_the_document(api, query):
    found = api.search(**query)
    case = api.get(f"searches/{found['search_id']}/case").json()["text"]
    hit = found["hits"][0]
    texts = {"query": case, "hit": api.get(f"documents/{hit['id']}").json()["text"]}
    for side, text in texts.items():
        spans = [stated for element in hit["elements"] for stated in element[side]]
        assert spans
        assert [cut(text, span) for span in spans] == [span["text"] for span in spans]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({}, "the query is empty"),
        ({"text": "借" * 100_001}, "text: should have at most 100000"),
        ({"text": "借\ud800"}, "text: "),
        ({"text": FACTS, "k": 0}, "k: "),
        ({"text": FACTS, "causes": ["抢夺罪"]}, "no judgment has the cause 抢夺罪"),
        ({"text": FACTS, "filters": {"provinces": ["浙江"]}}, "filters.provinces: "),
        ({"text": FACTS, "filters": {"province": ["火星"]}}, "unknown province"),
        ({"text": FACTS, "file": "facts.txt"}, "file: there is no such key"),
    ],
)
def test_a_bad_search_says_why(api, body, why):
    response = api.post("searches", json=body)
    assert response.status_code == 422
    assert why in response.json()["detail"]


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b'{"text": ', "application/json"), (b"\xff", "application/json"), (b"{}", "text/plain")],
)
def test_a_body_that_is_not_json_is_refused(api, content, kind):
    response = api.post("searches", data=content, headers={"Content-Type": kind})
    assert response.status_code in (400, 422)
    assert "body" in response.json()["detail"]


@pytest.mark.parametrize(
    "path",
    ["searches/999", f"searches/{2**70}/questions", "documents/none", "documents/%00", "jobs/999"],
)
def test_what_is_not_there_is_a_404(api, path):
    assert api.get(path).status_code == 404


def test_an_empty_corpus_says_so_without_its_path(serve, tmp_path):
    response = serve(data_dir=tmp_path / "new").post("searches", json={"text": FACTS})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("there are no judgments yet")


def test_a_question_is_answered_for_every_hit_and_exported(api):
    found = api.search(k=2)
    path = f"searches/{found['search_id']}"
    asked = api.post(f"{path}/questions", json={"question": QUESTION}).json()
    assert [answer["id"] for answer in asked["answers"]] == [hit["id"] for hit in found["hits"]]
    assert api.get(f"{path}/questions").json() == [asked]
    exported = api.get(f"{path}/export?format=csv").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(exported))
    assert QUESTION in header
    assert len(rows) == 2


def test_a_question_to_many_hits_is_a_job(api, monkeypatch):
    monkeypatch.setattr(searches, "HITS_AT_ONCE", 1)
    search_id = api.search(k=2)["search_id"]
    path = f"searches/{search_id}/questions"
    job = api.finished(api.post(path, json={"question": QUESTION}))
    assert (job["state"], job["questions"]) == ("done", [QUESTION])
    assert [len(asked["answers"]) for asked in api.get(path).json()] == [2]


def test_a_missing_model_is_a_503(serve, tmp_path):
    api = serve(models={"calqa": tmp_path / "none"})
    path = f"searches/{api.search()['search_id']}/questions"
    response = api.post(path, json={"question": QUESTION})
    assert response.status_code == 503
    assert "no calqa checkpoint" in response.json()["detail"]


def test_an_export_is_masked_unless_asked(api):
    found = api.search(text=f"{FACTS}联系电话13800138000。")
    path = f"searches/{found['search_id']}/export?format=jsonl"
    assert "13800138000" not in api.get(path).text
    assert json.loads(api.get(f"{path}&mask=false").text)["query"] == found["query"]


def test_the_report_sets_out_the_chosen_hits(api):
    found = api.search()
    hit = found["hits"][1]
    body = {"court": hit["court"], "author": "某助理", "hits": [hit["id"]]}
    body |= {"issues": ["利息应否支持"], "side": "defendant", "full_text": True}
    response = api.post(f"searches/{found['search_id']}/report", json=body)
    assert response.status_code == 200, response.text
    text = "".join(docx.Document(io.BytesIO(response.content)).element.itertext())
    assert all(words in text for words in ("某助理", "争议焦点1：利息应否支持", "被告方", "附件1"))
    assert hit["case_number"] in text
