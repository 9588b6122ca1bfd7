"""Data written by release 05f36e6 (see `write_release_data.py`) opens whole, and still works."""

import datetime
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from pydantic_core import to_jsonable_python

from leian import Leian, NotFoundError
from leian.cli import main
from leian.commands.demo import FACTS, QUESTIONS


@pytest.fixture
def recorded(each_database):
    """What the release said of the data, which is now in the database of `each_database`."""
    folder, url = each_database.data_dir, each_database.database.url
    kind = "postgresql" if url else "sqlite"
    shutil.unpack_archive(Path(__file__).with_name(f"05f36e6-{kind}.zip"), folder)
    if url:
        dump = (folder / "dump.sql").read_text("utf-8")
        with psycopg.connect(url.get_secret_value().replace("+psycopg", "")) as connection:
            connection.execute(re.sub(r"(?m)^\\(un)?restrict .*", "", dump))  # psql's own commands
    return json.loads((folder / "recorded.json").read_text("utf-8"))


@pytest.fixture
def leian(recorded, each_database):
    with Leian(each_database) as leian:
        yield leian


def within(now, then):
    """`now`, less the keys that the release did not have."""
    if isinstance(then, dict):
        return {key: within(now[key], value) for key, value in then.items()}
    if isinstance(then, list) and len(now) == len(then):
        return [within(one, other) for one, other in zip(now, then, strict=True)]
    return now


def assert_kept(now, then, *, but=()):
    then = {key: value for key, value in then.items() if key not in but}
    assert within(to_jsonable_python(now), then) == then


def test_everything_is_found(leian, recorded, jsonl):
    status = leian.status()
    assert_kept(status, recorded["status"], but=["models", "indexes"])
    assert status.indexes == {"vector index": 17, "text index": 0}  # its fields have changed
    assert status.awaiting_reparse == status.judgments == 15
    for document in recorded["documents"]:
        shown = leian.show(document["id"])
        assert_kept(shown, {key: document[key] for key in ("id", "aliases", "revision", "text")})
    assert any("虚构" in (article.text or "") for article in leian.show("demo-01").articles)
    assert_kept(leian.watches()[0], recorded["watches"][0])

    for job in ("batch", "unfinished"):
        assert_kept(leian.jobs.status(recorded[job]["job_id"]), recorded[job])
    (rejected,) = leian.jobs.outcomes(recorded["ingest"]["job_id"], remarks_only=True)
    assert_kept(rejected, recorded["ingest"]["remarks"][0])
    assert rejected.failure.code == "stored_message"

    (row, failed), (then, then_failed) = (
        leian.jobs.results(recorded["batch"]["job_id"]),
        recorded["rows"],
    )
    assert_kept(failed, then_failed)
    assert_kept(row.search, then["search"], but=["articles"])
    assert row.search.articles
    assert [hit.outdated for hit in row.search.hits] == [True] * 3
    for asked, then_asked in zip(row.questions, then["questions"], strict=True):
        assert_kept(asked, then_asked, but=["summary"])
        assert (asked.summary.total, asked.summary.outdated) == (0, 3)
    leian.jobs.export(recorded["batch"]["job_id"], "old.csv")
    assert "已过时" in Path("old.csv").read_text("utf-8")

    with pytest.raises(NotFoundError, match="deleted"):
        leian.show(recorded["deleted"]["id"])
    assert leian.status().awaiting_reparse == 15  # none of that waited for it
    night = leian.nightly(date_of_night(recorded))
    assert_kept(night, recorded["night"])
    assert leian.ingest(jsonl("again.jsonl", recorded["deleted"])).rejected == 1


def date_of_night(recorded):
    return datetime.date.fromisoformat(recorded["night"]["date"])


def test_it_is_read_again_and_goes_on_working(leian, recorded):
    before = leian.show("demo-01")
    found = leian.search(FACTS, k=3)
    assert "demo-01" in [hit.id for hit in found.hits]
    assert not found.outdated
    assert leian.status().awaiting_reparse == 0
    (job,) = (job for job in leian.jobs.latest() if job.kind == "reparse")
    assert (job.state, job.done, job.failed) == ("done", 15, 0)
    assert leian.show("demo-01") == before
    assert all(index.sound for index in leian.check())

    asked = leian.ask(QUESTIONS[0], search=recorded["rows"][0]["search"]["search_id"])
    assert (asked.summary.total + asked.summary.superseded, asked.summary.outdated) == (3, 0)
    resumed = leian.jobs.resume(recorded["unfinished"]["job_id"])
    assert (resumed.state, resumed.done, resumed.failed) == ("done", 1, 1)

    (watched,) = leian.nightly(date_of_night(recorded) + datetime.timedelta(days=1)).searches
    assert (watched.watch_id, watched.reranked, watched.error) == (2, True, None)
    assert not leian.stored_search(watched.search_id).outdated
    assert [len(one.answers) for one in leian.answers(watched.search_id)] == [2]


def test_the_first_find_has_every_field_and_count(leian, recorded):
    found = leian.find(
        "审判员:沈某 本院认为:保证 同句(借条 月利率)", filters={"amount_from": "18万"}
    )
    assert ([hit.id for hit in found.hits], found.unread) == (["demo-01"], 0)
    holding = [one for one in recorded["documents"] if "现金" in one["text"]]
    assert leian.find("现金").total == len(holding) > 0
    assert leian.find("（2023）示0103民初2218号").cited_by == 1


def test_forgetting_takes_the_searches_that_repeated_its_facts(leian, recorded):
    old = recorded["rows"][0]["search"]
    new = leian.search(old["query"]["text"], rerank=False)
    forgotten = leian.forget(search=old["search_id"])
    assert old["search_id"] in forgotten.searches
    for id in range(1, new.search_id):
        with suppress(NotFoundError):
            assert leian.stored_search(id).query.text != old["query"]["text"]
    assert leian.stored_search(new.search_id).hits


@pytest.mark.parametrize("each_database", ["sqlite"], indirect=True)
def test_status_shows_the_backlog(recorded, each_database, capsys):
    with pytest.raises(SystemExit):
        main(["status", "--data-dir", str(each_database.data_dir)])
    assert re.search(r"(?m)^to read again +15$", capsys.readouterr().out)
