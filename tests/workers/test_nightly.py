import datetime
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from leian import Filters, Leian
from leian.commands.demo import FACTS
from workers import sharing, stages


@pytest.fixture
def night():
    days = count(1)
    return lambda: datetime.date(2030, 1, next(days))


@pytest.fixture
def leian(empty, demo_rows, jsonl):
    empty.ingest(jsonl("old.jsonl", *(row for id, row in demo_rows.items() if id != "demo-01")))
    return empty


def counted(monkeypatch, target, method, size):
    """The sizes of the calls to a model, which still runs."""
    sizes, real = [], getattr(target, method)
    monkeypatch.setattr(target, method, lambda *args: sizes.append(size(*args)) or real(*args))
    return sizes


def test_only_searches_whose_cause_changed_are_reranked(leian, demo_file, night, monkeypatch):
    before = leian.search(FACTS, k=5, watch=True, name="借贷")
    leian.search("被告人窃取手机一部。", causes="盗窃罪", watch=True)
    assert [search.reranked for search in leian.nightly(night()).searches] == [False, False]

    leian.ingest(demo_file)
    matched = counted(monkeypatch, leian._backends.reranker, "match", lambda _, some: len(some))
    lending, theft = leian.nightly(night()).searches
    assert (lending.name, lending.reranked, theft.reranked) == ("借贷", True, False)
    assert matched == [1]
    assert [move.id for move in lending.entered] == ["demo-01"]
    after = leian.stored_search(lending.search_id)
    assert {m.id for m in lending.left} == {h.id for h in before.hits} - {h.id for h in after.hits}
    for move in lending.moved:
        assert before.hits[move.before - 1].id == after.hits[move.after - 1].id == move.id
    assert after.hits == leian.search(FACTS, k=5).hits
    assert after.cause_inferred


def test_a_night_shared_among_processes_finds_what_a_search_does(
    leian, demo_file, night, monkeypatch
):
    for k in (3, 4, 5):
        leian.search(FACTS, k=k, watch=True)
    leian.ingest(demo_file)
    monkeypatch.setitem(sharing._ROWS_WORTH_SHARING, "nightly", 1)
    monkeypatch.setattr("engine.processes.cores", lambda: 2)
    monkeypatch.setattr(stages, "renew", None)  # in this process only
    runs = [leian.stored_search(one.search_id).hits for one in leian.nightly(night()).searches]
    assert runs == [leian.search(FACTS, k=k).hits for k in (3, 4, 5)]
    assert "demo-01" in [hit.id for hit in runs[-1]]


def test_a_run_stands_while_its_hits_do(corpus, jsonl, night, monkeypatch):
    def add(number):
        text = f"原告诉称，其为被告装修房屋第{number}间，被告拖欠工钱。"
        corpus.ingest(jsonl(f"{number}.jsonl", {"text": text, "cause": "民间借贷纠纷"}))
        (report,) = corpus.nightly(night()).searches
        assert (report.reranked, report.search_id) == (False, first.search_id)

    corpus.delete("demo-10", "demo-17")  # appeals of hits
    first = corpus.search(FACTS, causes="民间借贷纠纷", k=3, watch=True)
    reranker = corpus._backends.reranker
    matched = counted(monkeypatch, reranker, "match_directly", lambda _, some: len(some))
    add(1)
    assert matched == [1]
    corpus.nightly(night())
    assert matched == [1]  # the same candidates are not ranked again
    add(2)
    assert matched == [1, 1]
    again = corpus.search(FACTS, causes="民间借贷纠纷", k=3)
    assert [hit.id for hit in again.hits] == [hit.id for hit in first.hits]


def test_an_appeal_that_is_no_candidate_still_marks_the_hit_that_it_reversed(corpus, jsonl, night):
    def reversals():
        (report,) = corpus.nightly(night()).searches
        return [hit.reversed_by for hit in corpus.stored_search(report.search_id).hits]

    corpus.delete("demo-10", "demo-17")
    only_first = Filters(instance=("first",))
    (hit,) = corpus.search(FACTS, k=1, causes="民间借贷纠纷", filters=only_first, watch=True).hits
    appeal = (
        "示例省云溪市中级人民法院\n民事判决书\n（2029）示01民终1号\n"
        f"上诉人李某因与被上诉人张某民间借贷纠纷一案，不服{hit.court}{hit.case_number}民事判决，"
        "向本院提起上诉。\n本院认为，借款已经还清。判决如下：\n"
        f"一、撤销{hit.court}{hit.case_number}民事判决；\n二、驳回张某的诉讼请求。"
    )
    corpus.ingest(jsonl("appeal.jsonl", {"id": "appeal", "text": appeal}))
    assert reversals() == ["appeal"]
    corpus.delete("appeal")
    assert reversals() == [None]


def test_a_deleted_hit_is_reported_as_having_left(leian, night):
    best = leian.search(FACTS, k=2, watch=True).hits[0].id
    leian.delete(best)
    (report,) = leian.nightly(night()).searches
    assert [(move.id, move.before) for move in report.left] == [(best, 1)]


def test_a_cause_that_empties_is_no_error(corpus, night):
    corpus.search("公司拖欠工资", causes="劳动争议", rerank=False, watch=True)
    corpus.delete(*(f"demo-{n}" for n in range(25, 30)))
    (report,) = corpus.nightly(night()).searches
    assert (len(report.left), report.error) == (5, None)


def test_a_changed_model_reranks_without_a_changed_corpus(corpus, night):
    corpus.search(FACTS, watch=True)
    corpus.reindex(refit=True)
    assert corpus.nightly(night()).searches[0].reranked
    assert not corpus.nightly(night()).searches[0].reranked


def test_questions_are_put_to_new_hits_only(corpus, demo_file, night, monkeypatch):
    question = "借款的用途是什么？"  # one that takes the model
    best = corpus.search(FACTS, k=2, rerank=False).hits[0].id
    corpus.delete(best)
    corpus.ask(question, search=corpus.search(FACTS, k=2, rerank=False, watch=True))
    corpus.ingest(demo_file, restore=True)
    asked = counted(monkeypatch, corpus._backends.answerer, "answer", lambda some, *_: len(some))
    (report,) = corpus.nightly(night()).searches
    (answers,) = corpus.answers(report.search_id)
    assert (answers.question, len(answers.answers), answers.answers[0].id) == (
        question,
        2,
        best,
    )
    assert asked == [1]


def test_it_runs_once_a_date_however_many_fire(leian, demo_file, night):
    for name in "甲乙丙":
        leian.search(FACTS, rerank=False, watch=True, name=name)
    leian.ingest(demo_file)
    date = night()

    def fire(_):
        with Leian(leian.settings) as scheduler:
            return scheduler.nightly(date)

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(fire, range(3)))) == 1
    assert leian.status().searches == 6


def test_an_interrupted_run_resumes(leian, demo_file, night):
    for name in "甲乙丙":
        leian.search(FACTS, rerank=False, watch=True, name=name)
    leian.ingest(demo_file)
    date = night()

    def crash(task, done, total=None, note=""):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        leian.nightly(date, progress=crash)
    assert [search.reranked for search in leian.nightly(date).searches] == [True] * 3
    assert leian.status().searches == 6


def test_a_removed_watch_is_left_alone(corpus, night):
    result = corpus.search(FACTS, rerank=False, watch=True)
    corpus.unwatch(corpus.watches()[0].id)
    assert corpus.nightly(night()).searches == ()
    assert corpus.stored_search(result.search_id) == result
