"""What was found or answered before a judgment or a version changed is never shown as current."""

import datetime
from pathlib import Path

import docx
import openpyxl
import pytest

from engine.store import readings
from leian import Leian
from leian.commands import display
from leian.commands.demo import FACTS, QUESTIONS

COURT = "示例省云溪市青禾区人民法院"


@pytest.fixture
def job(corpus, jsonl):
    return corpus.batch(jsonl("sheet.jsonl", {"text": FACTS}), k=3, questions=QUESTIONS[0]).job_id


@pytest.fixture
def search(corpus, job):
    return next(corpus.jobs.results(job)).search.search_id


@pytest.fixture
def correct(corpus, demo_rows, jsonl):
    def ingest(**changes):
        row = demo_rows["demo-01"]
        changes = changes or {"text": row["text"].replace("180000", "90000")}
        return corpus.ingest(jsonl("corrected.jsonl", row | changes))

    return ingest


def outdated(results):
    return [one.id for one in results if one.outdated]


def answer_of(asked):
    return next(answer for answer in asked.answers if answer.id == "demo-01")


def words_of(report):
    cells = (
        cell for table in docx.Document(report).tables for row in table.rows for cell in row.cells
    )
    return "".join(cell.text for cell in cells)


def test_a_corrected_sum_outdates_its_hit_and_answer(corpus, job, search, correct, capsys):
    assert not corpus.stored_search(search).outdated
    assert correct().updated == 1
    found, (asked,) = corpus.stored_search(search), corpus.answers(search)
    assert outdated(found.hits) == outdated(asked.answers) == ["demo-01"]
    assert "180000" in answer_of(asked).spans[0].text
    assert (answer_of(asked).revision, asked.summary.outdated) == (1, 1)
    assert (asked.summary.total, asked.summary.superseded) == (1, 1)

    display.search(found)
    display.answers(asked)
    assert capsys.readouterr().out.count("已过时") >= 3
    corpus.jobs.export(job, "out.csv")
    lines = Path("out.csv").read_text("utf-8").split("\n1,done")
    marks = {"demo-01" in line: line.count("【已过时】") for line in lines if "【已过时】" in line}
    assert marks == {True: 4}
    corpus.jobs.export(job, "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    assert 180000 not in {cell for row in book["问答"].values for cell in row}
    assert all("已过时" in str(list(one.values)) for one in book if "图表" not in one.title)

    again = corpus.ask(QUESTIONS[0], search=search)
    assert (outdated(again.answers), answer_of(again).revision) == ([], 2)
    assert "90000" in answer_of(again).spans[0].text
    assert corpus.answers(search) == [again]


def test_a_report_sets_out_only_the_corrected_judgment(corpus, search, correct):
    correct()
    corpus.report(search, "report.docx", court=COURT, hits="demo-01")
    words = words_of("report.docx").replace(",", "")
    assert "90000" in words
    assert not any(stale in words for stale in ("180000", "18万", "已过时"))


def test_a_hit_that_cannot_be_found_again_is_marked_in_the_report(corpus, correct):
    search = corpus.search(FACTS, causes="民间借贷纠纷", k=3).search_id
    correct(cause="劳动争议", text=corpus.show("demo-01").text.replace("180000", "90000"))
    corpus.report(search, "report.docx", court=COURT, hits="demo-01")
    words = words_of("report.docx").replace(",", "")
    assert "已过时" in words
    assert not any(stale in words for stale in ("180000", "18万"))


def test_new_metadata_outdates_a_hit_and_the_same_row_again_does_not(corpus, search, correct):
    correct(id="demo-01")
    assert not corpus.stored_search(search).outdated
    correct(date="2024-01-01")
    assert corpus.show("demo-01").revision == 1
    assert outdated(corpus.stored_search(search).hits) == ["demo-01"]


def test_correcting_the_query_outdates_every_hit_until_the_night(corpus, correct):
    found = corpus.search(like="demo-01", k=2, rerank=False, watch=True)
    correct()
    assert len(outdated(corpus.stored_search(found.search_id).hits)) == 2
    (watched,) = corpus.nightly(datetime.date(2026, 1, 1)).searches
    assert not corpus.stored_search(watched.search_id).outdated


def test_a_new_parser_outdates_everything_and_reuses_no_answer(corpus, search, monkeypatch):
    before = answer_of(corpus.answers(search)[0])
    monkeypatch.setattr(readings, "parser_version", lambda: "next")
    assert len(outdated(corpus.stored_search(search).hits)) == 3
    assert len(outdated(corpus.answers(search)[0].answers)) == 3
    after = answer_of(corpus.ask(QUESTIONS[0], search=search))
    assert (after.outdated, after.revision) == (False, 1)
    assert after.version != before.version


def test_another_answering_model_outdates_answers_alone(corpus, search):
    models = corpus.settings.models.model_copy(update={"min_confidence": 0.123})
    with Leian(corpus.settings.model_copy(update={"models": models})) as other:
        assert other.answers(search)[0].summary.outdated == 3
        assert not other.stored_search(search).outdated
