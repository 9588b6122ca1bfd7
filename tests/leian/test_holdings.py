"""Claimed beside awarded, in each place where a lawyer reads it."""

import json

import openpyxl

from engine.law.held import Claim, InterestTerms
from leian import holdings
from leian.cli import main
from leian.commands.demo import FACTS


def test_show_sets_the_claim_beside_the_award(corpus, capsys):
    hit = corpus.search(FACTS, k=1, rerank=False).hits[0]
    document = corpus.show(hit.id)
    assert (hit.winner, hit.claims, hit.citable) == (document.winner, document.claims, True)
    for arguments in (["--json"], []):
        try:
            main(["show", hit.id, *arguments])
        except SystemExit as end:
            assert end.code == 0
    shown = capsys.readouterr().out
    record, end = json.JSONDecoder().raw_decode(shown)
    principal = next(one for one in record["claims"] if one["kind"] == "principal")
    assert {"start", "end", "claimed", "disposition", "awarded", "evidence"} <= set(principal)
    assert f"{principal['awarded']:,}元" in shown[end:]


def test_the_workbook_quotes_each_claim_and_its_order(corpus, jsonl, tmp_path):
    out = tmp_path / "out.xlsx"
    corpus.batch(jsonl("cases.jsonl", {"编号": "1", "案情": FACTS}), out=out, k=1, rerank=False)
    header, *rows = openpyxl.load_workbook(out)["诉请"].values
    row = next(
        row
        for row in (dict(zip(header, row, strict=True)) for row in rows)
        if row["诉请"] == "借款本金"
    )
    document = corpus.show(corpus.search(FACTS, k=1, rerank=False).hits[0].id)
    claim = next(one for one in document.claims if one.kind == "principal")
    assert (row["请求金额（元）"], row["判付金额（元）"]) == (claim.claimed, claim.awarded)
    assert row["法院原文"].startswith(
        document.text[claim.evidence[0].start : claim.evidence[0].end]
    )


def test_a_sum_of_interest_stands_beside_its_terms():
    claim = Claim("interest", 0, 1, None, "granted", 500, interest=InterestTerms(rate=6))
    (line,) = holdings.claims([claim])
    assert "500元（计息：" in line
    assert "6%" in line
