"""Saving a search, what is new in it, its questions, and what deleting a judgment does to it."""

import datetime
import io
import json

import pytest

from leian import NotFoundError
from leian.cli import main
from leian.commands.demo import FACTS, QUESTIONS

SATURDAY, SUNDAY, MONDAY = (datetime.date(2030, 1, day) for day in (5, 6, 7))


@pytest.fixture
def leian(empty, demo_rows, jsonl):
    empty.ingest(jsonl("old.jsonl", *(demo_rows[f"demo-0{n}"] for n in (2, 3, 4))))
    return empty


@pytest.fixture
def run(capsys):
    def command(*arguments, code=0):
        with pytest.raises(SystemExit, match=str(code)):
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    return command


def test_saturdays_case_is_new_until_it_is_seen(leian, demo_rows, jsonl):
    first = leian.search(FACTS, k=3, rerank=False)
    watch = leian.watch(first, name="甲案")
    leian.ingest(jsonl("new.jsonl", demo_rows["demo-01"]))
    for night in (SATURDAY, SUNDAY, MONDAY):
        last = leian.nightly(night)
    assert last.searches[0].entered == ()
    (new,) = leian.watches()[0].new
    assert (new.judgment.name, new.after) == (demo_rows["demo-01"]["title"], 1)
    (night,) = leian.watch_history(watch.id)
    assert (night.date, night.entered) == (SATURDAY, (new,))
    assert night.left[0].judgment.name == first.hits[-1].title

    assert leian.mark_seen(watch.id, search=first.search_id).new == (new,)
    assert leian.mark_seen(watch.id).new == ()
    leian.delete("demo-01")
    leian.nightly(MONDAY + datetime.timedelta(1))
    assert leian.watches()[0].new == ()  # the hit that came back was seen before
    assert new.judgment.name not in repr(leian.watch_history(watch.id))


def test_saving_twice_makes_one(leian):
    found = leian.search(FACTS, rerank=False)
    first = leian.watch(found, name="甲案")
    assert leian.watch(found, name="改名").id == first.id
    leian.search(f"{FACTS}\n", rerank=False, watch=True, questions=QUESTIONS[0])
    (only,) = leian.watches()
    assert (only.id, only.name, only.questions) == (first.id, "改名", (QUESTIONS[0],))

    leian.search(FACTS, rerank=False, watch=True, name="另一位客户")
    leian.search(FACTS, rerank=False, watch=True, filters={"instance": "first"})
    assert len(leian.watches()) == 3


def test_a_removed_question_is_not_asked_again_at_night(leian):
    found = leian.search(FACTS, k=1, rerank=False, watch=True, questions=QUESTIONS)
    leian.remove_question(QUESTIONS[0], search=found)
    leian.nightly(SATURDAY)
    assert [asked.question for asked in leian.answers(found.search_id)] == list(QUESTIONS[1:])
    with pytest.raises(NotFoundError, match="was not asked"):
        leian.remove_question(QUESTIONS[0], search=found)


def test_an_ingests_rows_name_their_judgments(leian, demo_rows, jsonl):
    unnamed = {"text": demo_rows["demo-01"]["text"]}
    copy = demo_rows["demo-02"] | {"id": "副本"}
    job = leian.ingest(jsonl("more.jsonl", unnamed, copy, {"id": "空", "text": ""})).job_id
    added, duplicate, rejected = leian.jobs.rows(job)
    assert (added.id, duplicate.judgment.id, rejected.judgment) == (None, "demo-02", None)
    assert leian.jobs.rows(job, outcome="duplicate") == [duplicate]
    leian.delete(added.judgment.id)
    assert [row.deleted for row in leian.jobs.rows(job)] == [True, False, False]


def test_the_commands(corpus, run, demo_file):
    corpus.delete("demo-01")
    found = corpus.search(FACTS, k=3, rerank=False, questions=QUESTIONS[0]).search_id
    assert run("watches", "add", found, "--json") == run("watches", "add", found, "--json")
    run("unask", QUESTIONS[0], "--search", found)
    assert corpus.answers(found) == []
    job = corpus.ingest(demo_file, restore=True).job_id
    (row,) = run("jobs", "rows", job, "--outcome", "added", "--json")["rows"]
    assert row["judgment"]["id"] == "demo-01"
    assert "demo-01" in run("nightly")
    assert "demo-01" in run("watches", "history", 1)
    assert "demo-01" in run("watches", "list")
    assert run("watches", "seen", 1, "--json")["new"] == []
    assert len(run("jobs", "list", "--kind", "ingest", "--before", job, "--json")["jobs"]) == 1
    assert "Without must 恐龙: " in run("search", FACTS, "--must", "恐龙", "--no-rerank")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_deleting_the_judgment_behind_a_saved_search_asks_first(corpus, run, monkeypatch):
    corpus.search(like="demo-01", rerank=False, watch=True, name="甲案")
    assert corpus.dependents("demo-02").saved_searches == ()
    assert run("delete", "demo-01", "--dry-run", "--json") == {"deleted": [], "saved_searches": [1]}
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    assert "1 甲案" in run("delete", "demo-01", code=1)
    assert len(corpus.watches()) == 1
    run("delete", "demo-01", "--yes")
    assert corpus.watches() == []
