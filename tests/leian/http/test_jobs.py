import datetime
import io
import json
import tempfile
import zipfile

import openpyxl
import pytest

from engine.settings import NightlySettings
from leian import Leian
from leian.commands.demo import FACTS
from leian.http.background import Background, next_night

JUDGMENT = f"民事判决书\n原告甲与被告乙民间借贷纠纷一案。\n经审理查明：{FACTS}"


def jsonl(**texts):
    return "\n".join(json.dumps({"id": id, "text": text}) for id, text in texts.items())


def test_a_batch_has_an_outcome_for_every_row(api, sheet):
    filters = json.dumps({"instance": ["second"]})
    job = api.finished(api.upload("batches", "案情.csv", sheet(), k=2, filters=filters))
    assert (job["file"], job["total"], job["outcomes"]) == ("案情.csv", 3, {"done": 2, "failed": 1})
    assert job in api.get("jobs").json()
    path = f"jobs/{job['job_id']}"
    second, blank = api.get(f"{path}/rows?after=1").json()
    assert (blank["id"], blank["row"], blank["outcome"]) == ("空", 4, "failed")
    assert api.get(f"{path}/rows?remarks_only=true").json() == [blank]
    hits = api.get(f"searches/{second['search_id']}").json()["hits"]
    assert {hit["id"] for hit in hits} == {"demo-10", "demo-17"}
    book = openpyxl.load_workbook(io.BytesIO(api.get(f"{path}/export").content))
    assert {"甲1", "甲2", "空"} <= {cell for row in book.worksheets[0].values for cell in row}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"columns": '{"text": "正文"}'}, "there is no column 正文"),
        ({"columns": "text=正文"}, "columns: should be valid JSON"),
        ({"encoding": "klingon"}, "unknown encoding"),
        ({"questions": "？"}, "the question is empty"),
        ({"out": "results.csv"}, "out: there is no such key"),
    ],
)
def test_a_bad_batch_is_refused_at_once(api, sheet, fields, why):
    response = api.upload("batches", "案情.csv", sheet(), **fields)
    assert response.status_code == 422
    assert why in response.json()["detail"]


def test_an_ingest_is_searchable_and_a_deleted_judgment_is_gone(serve):
    api = serve()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("甲/new.jsonl", jsonl(**{"2024/1": JUDGMENT, "blank": ""}))
    job = api.finished(api.upload("ingests", "文书.zip", archive.getvalue()))
    assert job["outcomes"] == {"added": 1, "rejected": 1}
    assert job["file"] == "文书.zip"
    rejected = api.get(f"jobs/{job['job_id']}/export?format=jsonl").text.splitlines()[1]
    assert json.loads(rejected)["file"] == "文书.zip/甲/new.jsonl"
    assert api.get("causes").json()[0] == {"name": "民间借贷纠纷", "judgments": 19}
    assert "2024/1" in [hit["id"] for hit in api.search()["hits"]]
    assert api.delete("documents/2024%2F1").status_code == 204
    assert api.get("documents/2024/1").json()["code"] == "judgment_deleted"


def test_several_files_are_one_ingest_even_under_one_name(serve):
    api = serve()
    files = [("file", ("文书.txt", JUDGMENT))] * 2
    job = api.finished(api.post("ingests", files=files))
    assert (job["file"], job["first_file"]) == (None, "文书.txt")
    added, duplicate = api.get(f"jobs/{job['job_id']}/rows").json()
    assert (duplicate["file"], duplicate["judgment"]) == ("文书 (2).txt", added["judgment"])
    assert api.get(f"jobs/{job['job_id']}/rows?outcome=added").json() == [added]


def test_removing_a_question_ends_its_job(api):
    path = f"searches/{(id := api.search(rerank=False)['search_id'])}/questions"
    with api.service.alone():
        job_id = api.service.ask_later("是否还款？", id)
        assert job_id not in [job["job_id"] for job in api.get("jobs?kind=batch").json()]
        assert api.delete(path, params={"question": "是否还款？"}).status_code == 204
    assert api.get(f"jobs/{job_id}").status_code == 404
    assert api.get(path).json() == []


def test_a_job_is_reading_only_while_someone_reads(api, sheet, tmp_path):
    (tmp_path / "案情.csv").write_bytes(sheet(9))
    states = []

    def cut_off(task, done, total=None, note=""):
        states.append(api.get("jobs").json()[0]["state"])
        raise KeyboardInterrupt

    with Leian(api.service.settings) as leian, pytest.raises(KeyboardInterrupt):
        leian.batch(tmp_path / "案情.csv", rerank=False, wait=False, progress=cut_off)
    job = api.get("jobs").json()[0]
    assert (*states, job["state"], job["failure"]["code"]) == (
        "reading",
        "stopped",
        "job_partly_read",
    )


@pytest.mark.parametrize(("fields", "fate"), [({}, "added"), ({"source": "dump"}, "updated")])
def test_uploads_share_their_ids_only_under_one_source(serve, fields, fate):
    api = serve()
    for text in (JUDGMENT, f"{JUDGMENT}另查明，被告已迁居外地。"):
        job = api.finished(api.upload("ingests", "文书.jsonl", jsonl(a=text), **fields))
    assert job["outcomes"] == {fate: 1}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("../up.txt", "up.txt"),
        ("C:\\卷宗\\甲.txt", "甲.txt"),
        ("..", "upload"),
        ("长" * 300, "长" * 60),
    ],
)
def test_an_upload_is_known_by_its_name_alone(api, name, shown):
    assert api.upload("parse", name, FACTS.encode("gb18030")).json()["id"] == shown
    assert api.upload("parse", name, b"").json()["detail"].startswith(f"{shown}: the file is empty")


def test_a_job_from_the_command_line_runs_and_shows_no_path(api, sheet, tmp_path):
    (tmp_path / "案情.csv").write_bytes(sheet(1))
    with Leian(api.service.settings) as leian:
        path = f"jobs/{leian.batch(tmp_path / '案情.csv', wait=False).job_id}"
    assert api.finished(api.post(f"{path}/resume"))["done"] == 1
    assert {row["file"] for row in api.get(f"{path}/rows").json()} == {"案情.csv"}


def test_a_path_in_place_of_a_file_is_not_read(api, tmp_path):
    (tmp_path / "facts.txt").write_text(FACTS, "utf-8")
    response = api.post("parse", files={"file": (None, str(tmp_path / "facts.txt"))})
    assert response.status_code == 422
    assert "借款" not in response.text


def test_nothing_of_an_upload_stays_on_disk(api, sheet, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    job = api.finished(api.upload("batches", "案情.csv", sheet(1), rerank=False))
    assert str(tmp_path) not in api.get(f"jobs/{job['job_id']}/export?format=jsonl").text
    assert not list(tmp_path.iterdir())


def test_a_job_is_cancelled_and_resumed(api, sheet):
    with api.service.alone():
        path = f"jobs/{api.upload('batches', '案情.csv', sheet()).json()['job_id']}"
        assert api.post(f"{path}/cancel").json()["state"] == "cancelled"
    api.search()
    assert api.get(path).json()["pending"] == 2
    assert api.finished(api.post(f"{path}/resume"))["done"] == 2


def test_a_search_does_not_wait_for_a_long_job(serve, sheet, eventually):
    api = serve()
    path = f"jobs/{api.upload('batches', '案情.csv', sheet(1000)).json()['job_id']}"
    eventually(lambda: api.get(path).json()["done"])
    api.search()
    assert api.get(path).json()["pending"] > 900


@pytest.mark.parametrize(
    ("now", "due"),
    [
        ("2025-03-01T17:59Z", "2025-03-02T02:00+08:00"),
        ("2025-03-01T18:00Z", "2025-03-03T02:00+08:00"),
    ],
)
def test_the_next_night_is_in_the_settings_zone(now, due):
    read = datetime.datetime.fromisoformat
    assert next_night(NightlySettings(), read(now)) == read(due)


def test_the_night_reports_what_entered_a_saved_search(serve, eventually):
    api = serve()
    saved = api.post(
        "watches", json={"search_id": api.search()["search_id"], "name": "甲案"}
    ).json()
    assert api.get("watches").json() == [saved]
    api.finished(api.upload("ingests", "文书.jsonl", jsonl(new=JUDGMENT)))
    clock, now = (
        Background(api.service.backends, api.service.locks),
        datetime.datetime.now(datetime.UTC),
    )
    clock.start_night(now)
    assert api.get("nightly").json() is None
    clock.start_night(now + datetime.timedelta(days=1))
    eventually(lambda: api.get("nightly").json()["state"] == "done")
    (change,) = api.get("nightly").json()["searches"]
    assert (change["name"], [move["id"] for move in change["entered"]]) == ("甲案", ["new"])
    assert api.delete(f"watches/{saved['id']}").status_code == 204
    assert api.get("watches").json() == []
