"""What is deleted or forgotten is in no file of the data folder. All parties are fictional."""

import datetime
import subprocess
import sys
import time

import pytest
import sqlalchemy as sql

from engine.errors import SetupError
from engine.store import data_folder, tables
from leian import Forgotten, InputError, Leian, NotFoundError, Settings
from leian.commands.demo import FACTS
from workers.jobs import StagedRow

SECRET = "紫檀木匣"
NIGHT = datetime.date(2030, 1, 1)


def holders(leian, text=SECRET):
    """The files that hold `text`, or the tables. Another process reads them, to spare our locks."""
    if leian.settings.database.url:
        with leian._backends.database.read() as connection:
            every = tables.metadata.sorted_tables
            return [t.name for t in every if text in str(connection.execute(t.select()).all())]
    found = subprocess.run(["grep", "-rlF", text, leian.settings.data_dir], capture_output=True)
    return found.stdout.decode().split()


@pytest.fixture
def leian(empty, demo_file):
    empty.ingest(demo_file)
    return empty


def test_a_deleted_judgment_is_in_no_file(corpus, jsonl):
    corpus.ingest(jsonl("x.jsonl", {"id": "x", "text": f"{FACTS}另查明{SECRET}一只。"}))
    assert corpus.search(FACTS, any_cause=True, rerank=False, watch=True).hits[0].id == "x"
    assert holders(corpus)
    corpus.delete("x")
    assert holders(corpus) == []


def test_delete_succeeds_though_an_index_fails(corpus, monkeypatch, caplog):
    def fail(_changes):
        raise SetupError("text_index_damaged", folder="x")

    monkeypatch.setattr(corpus._backends.indexes.text, "apply", fail)
    assert corpus.delete("demo-01") == ["demo-01"]
    assert "it is removed, but" in caplog.text


def test_forgetting_a_search_takes_its_report_its_nights_and_its_name(leian, jsonl):
    other = leian.search(FACTS, rerank=False, watch=True)
    found = leian.search(f"{FACTS}{SECRET}", rerank=False, watch=True, name=SECRET)
    leian.report(found, "report.docx", court="北京市朝阳区人民法院")
    leian.ingest(jsonl("new.jsonl", {"text": f"{FACTS}又及。", "cause": "民间借贷"}))
    night = leian.nightly(NIGHT)
    assert holders(leian)

    forgotten = leian.forget(search=found)
    assert holders(leian) == []
    assert len(forgotten.searches) >= 3
    assert (forgotten.saved_searches, leian.status().searches) == ((2,), 2)
    assert leian.stored_search(other.search_id).hits
    assert leian.nightly(NIGHT).searches == night.searches[:1]
    with pytest.raises(NotFoundError):
        leian.forget(search=found)


def test_forgetting_a_batch_whether_finished_or_not(leian, jsonl):
    sheet = jsonl(f"{SECRET}.jsonl", *({"id": n, "text": f"{FACTS}{SECRET}"} for n in (1, 2)))
    done = leian.batch(sheet, rerank=False, watch=True).job_id
    waiting = leian.batch(sheet, questions=[f"{SECRET}何在？"], wait=False).job_id
    assert leian.forget(job=waiting) == Forgotten((), (), (waiting,))
    assert leian.forget(search=1) == Forgotten((1,), (1,), ())
    assert [row.id for row in leian.jobs.results(done)] == [None, "2"]
    assert leian.forget(job=done) == Forgotten((2,), (2,), (done,))
    assert holders(leian) == []
    with pytest.raises(InputError, match="one thing"):
        leian.forget()


def test_forget_takes_what_killed_processes_left(corpus):
    settings = Settings(data_dir=corpus.settings.data_dir, workers={"lease_seconds": 2})
    leave_upload = (
        "import os, sys, pathlib; from engine.store.data_folder import scratch\n"
        "with scratch(pathlib.Path(sys.argv[1]), 'upload') as folder:\n"
        f"    (folder / 'x.txt').write_text('{SECRET}', 'utf-8'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", leave_upload, settings.data_dir], check=True)
    with Leian(settings) as leian, data_folder.scratch(settings.data_dir, "upload") as in_use:
        found = leian.search(FACTS, rerank=False)
        leian._submitter.one_row("ask", "ask", StagedRow(1, "demo-01"), {"questions": [SECRET]})
        time.sleep(2)
        leian._submitter.one_row("search", "search", StagedRow(1, input={"text": FACTS}), {})
        assert len(holders(leian)) >= 2
        leian.forget(search=found)
        assert (holders(leian), leian.status().unfinished_jobs) == ([], ())
        assert in_use.is_dir()


def test_answers_go_too(corpus, tmp_path):
    question = f"{SECRET}何在？"
    (tmp_path / "案情.txt").write_text(FACTS, "utf-8")
    assert corpus.ask(question, file="案情.txt").answers
    with corpus._backends.database.read() as connection:
        assert not connection.scalar(sql.select(tables.answers.c.id))
    found = corpus.search(FACTS, k=1, questions=question)
    corpus.ask(question, doc=found.hits[0].id)
    corpus.forget(search=found)
    assert holders(corpus) == []
