"""Jobs on the inline runner, in each kind of database."""

import pytest

from engine.store import searches
from leian import InputError, Leian, LeianError, ModelError
from leian.commands.demo import FACTS
from workers import sharing, stages
from workers.execution import execute
from workers.store import jobs, leases


@pytest.fixture
def leian(empty, demo_file):
    empty.ingest(demo_file)
    return empty


@pytest.fixture
def sheet(jsonl):
    return jsonl("sheet.jsonl", *({"id": f"q{n}", "text": f"{FACTS}{n}"} for n in range(10)))


def interrupt_after(rows):
    def progress(task, done, total=None, note=""):
        if done >= rows and (total or (task.startswith("reading") and rows >= 200)):
            raise KeyboardInterrupt

    return progress


def test_every_row_has_an_outcome(leian, jsonl):
    rows = [
        {"id": "good", "text": FACTS},
        "{broken",
        {"id": "blank", "text": ""},
        {"id": "odd cause", "text": FACTS, "cause": "海事纠纷"},
        {"id": "two causes", "text": FACTS, "cause": ["盗窃罪", "劳动争议"]},
    ]
    job = leian.batch(jsonl("sheet.jsonl", *rows), rerank=False, k=20)
    assert (job.state, job.done, job.failed, job.pending) == ("done", 2, 3, 0)
    results = list(leian.jobs.results(job.job_id))
    assert [row.outcome for row in results] == ["done", "failed", "failed", "failed", "done"]
    assert "海事纠纷" in results[3].message
    assert len(results[4].search.hits) == 12
    assert leian.status().searches == 2


def test_the_same_command_resumes_a_batch(leian, sheet):
    with pytest.raises(KeyboardInterrupt):
        leian.batch(sheet, rerank=False, progress=interrupt_after(4))
    (begun,) = leian.status().unfinished_jobs
    assert leian.jobs.status(begun).done == 4
    job = leian.batch(sheet, rerank=False)
    assert (job.job_id, job.done, leian.status().searches) == (begun, 10, 10)


def test_the_same_command_resumes_an_ingest(empty, jsonl):
    file = jsonl("many.jsonl", *({"text": f"被告向原告借款{n}元。"} for n in range(1, 251)))
    with pytest.raises(KeyboardInterrupt):
        empty.ingest(file, progress=interrupt_after(200))
    assert empty.status().judgments == 200
    with pytest.raises(InputError, match="command again"):
        empty.jobs.resume(1)
    report = empty.ingest(file)
    assert (report.job_id, report.read, report.added) == (1, 250, 250)


def test_a_cancelled_job_does_nothing_until_it_is_resumed(leian, sheet):
    job = leian.jobs.cancel(leian.batch(sheet, rerank=False, wait=False).job_id)
    with leian._backends.database.read() as connection:
        assert leases.next_free(connection, job.job_id) is None
    assert (job.state, job.pending) == ("cancelled", 10)
    assert {row.outcome for row in leian.jobs.results(job.job_id)} == {"pending"}
    assert leian.jobs.resume(job.job_id).done == 10


def test_a_job_keeps_the_model_that_it_began_with(leian, sheet):
    job = leian.batch(sheet, wait=False)
    with leian._backends.database.write() as connection:
        jobs.pin(connection, job.job_id, "lfesm", "0123456789ab")
    with pytest.raises(ModelError, match="began with lfesm 0123456789ab"):
        leian.jobs.resume(job.job_id)
    assert leian.jobs.status(job.job_id).state == "stopped"
    assert leian.status().searches == 0


def test_a_fault_in_one_row_costs_that_row(leian, sheet, monkeypatch):
    search = stages.search

    def faulty(backends, query):
        assert not query.text.endswith("5"), "boom"
        return search(backends, query)

    monkeypatch.setattr(stages, "search", faulty)
    job = leian.batch(sheet, rerank=False)
    (failed,) = leian.jobs.outcomes(job.job_id, remarks_only=True)
    assert (job.done, failed.id, leian.status().searches) == (9, "q5", 9)
    assert "boom" in failed.message


def test_a_batch_shared_among_processes_gives_the_same(leian, jsonl, monkeypatch):
    rows = [{"text": FACTS}, {"text": f"{FACTS}又借五万元。"}, {"text": FACTS, "cause": "海事纠纷"}]
    sheet = jsonl("shared.jsonl", *rows * 3)

    def results():
        found = leian.jobs.results(leian.batch(sheet, k=3).job_id)
        return [(row.outcome, row.message, row.search and row.search.hits) for row in found]

    alone = results()
    assert [outcome for outcome, *_ in alone] == ["done", "done", "failed"] * 3
    monkeypatch.setitem(sharing._ROWS_WORTH_SHARING, "batch", 1)
    monkeypatch.setattr("engine.processes.cores", lambda: 2)
    monkeypatch.setattr(stages, "search", None)  # in this process only
    assert results() == alone


def test_a_worker_that_lost_its_lease_writes_nothing(leian, sheet, monkeypatch):
    job = leian.batch(sheet, rerank=False, wait=False)
    database, search = leian._backends.database, stages.search
    with database.read() as connection:
        chunk = leases.next_free(connection, job.job_id)

    def overtaken(backends, query):
        with database.write() as connection:
            connection.exec_driver_sql("UPDATE chunks SET leased_until = 0")
            assert leases.claim(connection, chunk, 60)
        return search(backends, query)

    monkeypatch.setattr(stages, "search", overtaken)
    assert execute(leian._backends, chunk) == []
    with database.read() as connection:
        assert searches.count(connection) == 0
    assert leian.jobs.status(job.job_id).pending == 10


def test_a_backlog_is_not_sent_again_but_a_lost_message_is(leian, sheet):
    leian.batch(sheet, rerank=False, wait=False)
    with leian._backends.database.write() as connection:
        assert leases.sweep(connection, ["ingest"], patience=-1) == []
        assert leases.sweep(connection, ["rerank"], patience=60) == []
        assert len(leases.sweep(connection, ["rerank"], patience=-1)) == 3


@pytest.mark.parametrize("job_id", [0, 99, 10**30])
def test_an_unknown_job_is_named(empty, job_id):
    with pytest.raises(LeianError, match=f"no job {job_id}"):
        empty.jobs.status(job_id)


def test_a_batch_mends_a_damaged_index_and_fails_no_row(corpus, sheet):
    job_id = corpus.batch(sheet, wait=False).job_id
    (vectors,) = corpus.settings.data_dir.rglob("vectors.sqlite")
    vectors.write_bytes(b"damaged" * 1000)
    assert corpus.jobs.resume(job_id).done == 10


def test_an_ingest_parsed_in_other_processes_stores_the_same(tmp_path, jsonl, demo_rows):
    rows = [{"text": f"{row['text']}{n}"} for row in demo_rows.values() for n in range(3)]
    with Leian.open(tmp_path / "shared") as shared, Leian.open(tmp_path / "alone") as alone:
        report = shared.ingest(jsonl("all.jsonl", *rows, {"text": "<p></p>"}))
        alone.ingest(jsonl("first.jsonl", *rows[:60]))
        alone.ingest(jsonl("second.jsonl", *rows[60:]))
        assert (report.added, report.rejected) == (120, 1)
        assert list(shared.judgments()) == list(alone.judgments())
