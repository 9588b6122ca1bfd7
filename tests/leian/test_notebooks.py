"""Results as tables in a notebook, and as data frames."""

import sys

import pytest
from selectolax.lexbor import LexborHTMLParser

from leian import InputError

HOSTILE = "<img src=x onerror=alert(1)>"


def test_frames_hold_what_the_results_do(corpus):
    found = corpus.search(like="demo-02", k=5, rerank=False)
    hits = found.to_pandas()
    assert list(hits["id"]) == [hit.id for hit in found.hits]
    assert list(hits["date"].dt.year) == [hit.date.year for hit in found.hits]
    claims = corpus.find("（2023）示0102民初1846号").to_pandas("claims").set_index("kind")
    assert tuple(claims.loc["principal", ["id", "awarded"]]) == ("demo-01", 180000)
    assert claims.reset_index()[["kind"]].equals(corpus.show("demo-01").to_pandas()[["kind"]])
    answers = corpus.ask("法院判决归还借款本金多少元？", doc="demo-01").to_pandas()
    assert tuple(answers.loc[0, ["id", "answer", "value"]]) == ("demo-01", "180000元", 180000)

    loans = corpus.stats(causes="民间借贷纠纷")
    assert list(loans.to_pandas()["awarded_median"].dropna()) == [
        one.awarded.median for one in loans.claims if one.awarded.count
    ]
    winners = loans.to_pandas("winners").set_index("value")["count"]
    assert loans.to_pandas("by_year")["plaintiff"].sum() == winners["plaintiff"] > 0
    thefts = corpus.stats(causes="盗窃罪")
    assert thefts.to_pandas()["months_median"][0] == thefts.sentences.months.median
    assert "case_number" in corpus.find("绝无此词").to_pandas().columns
    with pytest.raises(InputError, match="hits, claims"):
        found.to_pandas("clams")


def test_every_result_displays_with_text_as_text_and_no_pandas(
    corpus, jsonl, demo_rows, monkeypatch
):
    text = demo_rows["demo-01"]["text"].replace("1846", "1847").replace("建材店", "<b>店")
    corpus.ingest(jsonl("one.jsonl", {"id": HOSTILE, "title": HOSTILE, "text": text}))
    monkeypatch.setitem(sys.modules, "pandas", None)
    found = corpus.search(like="demo-01", k=3, rerank=False)
    results = [
        found,
        corpus.find("店 好友"),
        corpus.show(HOSTILE),
        corpus.ask("原告是否胜诉？", doc=HOSTILE),
        corpus.verify(f"有判决认为：“{HOSTILE}”"),
        corpus.article("民法典675条", k=50)[0],
        corpus.cases_behind("winners/plaintiff", "好友", every_suit=True),
    ]
    for result in results:
        page = LexborHTMLParser(result._repr_html_())
        assert page.css("img, b") == []
        assert HOSTILE in [cell.text() for cell in page.css("td")]
    for result in (corpus.stats(), corpus.sides(found, "plaintiff")):
        assert LexborHTMLParser(result._repr_html_()).css("tbody td")
    with pytest.raises(InputError, match="pip install pandas"):
        found.to_pandas()
