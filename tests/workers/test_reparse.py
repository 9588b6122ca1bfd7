"""A corpus that another parser read is read again, and is usable meanwhile."""

import pytest

from engine.store import judgments, readings, tables
from indexer import rereading
from leian import InputError, Leian
from leian.commands.demo import FACTS
from workers import reparse
from workers.execution import execute
from workers.runners import InlineRunner


def age(leian):
    """As if an earlier parser had read everything, and found nothing."""
    with leian._backends.database.write() as connection:
        for key, reading in connection.execute(
            tables.judgments.select().with_only_columns(*tables.judgments.c["key", "reading"])
        ).all():
            old = {"reader": "old", "reading": {"causes": reading["causes"]}}
            connection.execute(tables.judgments.update().filter_by(key=key), old)
        readings.settle(connection, "old")


def reparses(leian):
    return [
        (job.state, job.done, job.failed) for job in leian.jobs.latest() if job.kind == "reparse"
    ]


def test_a_corpus_read_by_this_parser_needs_no_job(corpus):
    corpus.search(FACTS, rerank=False)
    corpus.reindex(reparse=True)
    assert (reparses(corpus), corpus.status().awaiting_reparse) == ([], 0)


def test_causes_are_counted_under_their_new_names(corpus):
    before = corpus.causes()
    age(corpus)
    with corpus._backends.database.write() as connection:
        renamed = tables.causes.update().filter_by(name="民间借贷纠纷").values(name="旧名纠纷")
        connection.execute(renamed)
    corpus.reindex(reparse=True)
    assert corpus.causes() == before


def test_until_then_a_judgment_is_read_in_memory(corpus):
    before, found = corpus.show("demo-01"), corpus.search(FACTS, rerank=False)
    age(corpus)
    assert corpus.show("demo-01") == before
    job_id, _ = reparse.start(corpus._backends)
    corpus.jobs.cancel(job_id)
    again = corpus.search(FACTS, rerank=False)
    assert (again.hits, corpus.status().awaiting_reparse) == (found.hits, 40)

    corpus.reindex(reparse=True)
    assert (reparses(corpus), corpus.status().awaiting_reparse) == ([("done", 40, 0)], 0)
    assert corpus.show("demo-01") == before
    assert corpus.stored_search(again.search_id) == again


def test_each_command_carries_the_same_job_on(empty, demo_file, monkeypatch):
    empty.ingest(demo_file)
    age(empty)
    monkeypatch.setattr(reparse, "_JUDGMENTS_A_CHUNK", 15)
    job_id, tickets = reparse.start(empty._backends)
    execute(empty._backends, tickets[0].chunk_id)
    assert reparse.start(empty._backends) == (job_id, [])
    assert (empty.status().awaiting_reparse, empty.status().unfinished_jobs) == (25, (job_id,))
    seen = []
    empty.nightly(progress=lambda task, done, *_: "reparse" in task and seen.append(done))
    assert (seen, reparses(empty)) == ([15, 30, 40], [("done", 40, 0)])
    assert all(index.sound for index in empty.check())


def test_a_judgment_that_trips_the_parser_fails_alone_and_once(corpus, demo_rows, monkeypatch):
    parse, tries = readings.parse, []

    def tripping(raw, *rest):
        if raw == demo_rows["demo-01"]["text"]:
            raise ValueError(tries.append(raw))
        return parse(raw, *rest)

    age(corpus)
    monkeypatch.setattr(readings, "parse", tripping)
    corpus.nightly()
    corpus.nightly()
    assert (reparses(corpus), len(tries)) == ([("done", 39, 1)], 1)
    job = next(job for job in corpus.jobs.latest() if job.kind == "reparse")
    assert [row.id for row in corpus.jobs.outcomes(job.job_id, remarks_only=True)] == ["demo-01"]
    monkeypatch.setattr(judgments, "parse", tripping)
    assert corpus.show("demo-01").outdated
    hits = corpus.search(FACTS, rerank=False, k=40).hits
    assert [hit.id for hit in hits if hit.outdated] == ["demo-01"]


def test_a_correction_made_meanwhile_is_not_undone(corpus, demo_rows, jsonl):
    backends, row = corpus._backends, demo_rows["demo-01"]
    age(corpus)
    reread = rereading.read_again(backends, range(1, 41))
    corpus.ingest(jsonl("new.jsonl", row | {"text": row["text"].replace("180000", "90000")}))
    with backends.database.write() as connection:
        rereading.store(connection, reread, backends.schemas)
    assert "180000" not in corpus.show("demo-01").text


def test_a_host_with_another_parser_stops_the_job(corpus, monkeypatch):
    age(corpus)
    job_id, _ = reparse.start(corpus._backends)
    with monkeypatch.context() as other, pytest.raises(InputError, match="same release"):
        other.setattr(readings, "parser_version", lambda: "other")
        InlineRunner(corpus._backends).keep_pace(job_id)
    assert reparses(corpus) == [("stopped", 0, 0)]
    corpus.nightly()
    assert reparses(corpus) == [("done", 40, 0)]


def test_workers_start_it_and_say_which_versions_are_current(cluster, demo_file):
    alone = cluster.leian.settings.workers.model_copy(update={"broker": None})
    with Leian(cluster.leian.settings.model_copy(update={"workers": alone})) as leian:
        leian.ingest(demo_file)
        age(leian)
    assert cluster.leian.status().awaiting_reparse == 40
    cluster.worker(LEIAN_MODELS__MIN_CONFIDENCE="0.01")
    cluster.until(lambda: reparses(cluster.leian) == [("done", 40, 0)])
    found = cluster.leian.search(FACTS, k=1, rerank=False, questions="借款多少元？")
    assert not found.outdated
    (asked,) = cluster.leian.answers(found.search_id)
    assert (len(asked.answers), asked.summary.outdated) == (1, 0)
