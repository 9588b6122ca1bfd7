"""The commands, on fictional lending cases in which the same security is the closer one."""

import json
import random

import pytest

from leian.cli import main

SECURITY = ("王五自愿提供连带保证责任。", "被告以其房屋提供抵押。")
TRADES = ("养殖生猪", "经营餐馆", "收购粮食", "装修店面", "承包鱼塘", "购置货车")
LOANS = [
    f"被告因{TRADES[number // 2 % 6]}缺少资金，向原告借款{number + 1}万元，并当场出具借条一张。"
    f"{SECURITY[number % 2]}借款到期后，原告多次上门催要，被告均以生意亏损为由推脱，至今分文未还。"
    "原告为维护自身权益诉至法院。"
    for number in range(24)
]
SYSTEMS = ["random", "BM25", "vector", "fused", "elements alone", "network alone"]
SYSTEMS += ["LFESM without elements", "LFESM without network", "LFESM"]


def write(path, rows, encoding="utf-8"):
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), encoding)
    return path


def triplets(reverse=False):
    """Four groups of cases that share no document. `reverse` gives each the wrong label."""
    draw = random.Random(0)
    for group in range(0, 24, 6):
        for a in range(group, group + 6):
            same, other = (group + (a + step) % 6 for step in (2, 1))
            label, wrong = draw.sample("BC", 2)
            row = {"A": LOANS[a], label: LOANS[same], wrong: LOANS[other]}
            yield row | {"label": wrong if reverse else label}


@pytest.fixture
def leian(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        assert stopped.value.code == status, output.err
        return output.err if status else output.out

    return run


@pytest.fixture
def collection(tmp_path):
    rows = [{"id": f"d{i}", "cause": "民间借贷纠纷", "text": text} for i, text in enumerate(LOANS)]
    write(tmp_path / "corpus.jsonl", rows)
    write(tmp_path / "queries.jsonl", [*rows[:5], {"id": "d5", "text": LOANS[5]}])
    grades = (f"d{q} 0 d{d} {int(q % 2 == d % 2)}\n" for q in range(6) for d in range(24) if q != d)
    (tmp_path / "qrels.txt").write_text("".join(grades))
    return tmp_path


def scores(table):
    return {row["system"]: row["score"] for row in table["rows"]}


def test_predict_needs_no_labels_and_a_swap_flips_every_answer(leian, tmp_path):
    rows = list(triplets())
    plain = write(
        tmp_path / "a.json", ({key: row[key] for key in "ABC"} for row in rows), "gb18030"
    )
    swapped = write(tmp_path / "b.json", (row | {"B": row["C"], "C": row["B"]} for row in rows))
    answers = leian("predict", "scm", plain).split()
    assert len(answers) == len(rows)
    assert [{"B": "C", "C": "B"}[own] for own in answers] == leian(
        "predict", "scm", swapped
    ).split()


def test_predict_names_a_broken_line_and_a_missing_file(leian, tmp_path):
    file = write(tmp_path / "a.json", [next(triplets()), {"A": "甲", "B": "乙"}])
    assert "line 2 has no text for C" in leian("predict", "scm", file, status=1)
    assert "absent.json" in leian("predict", "scm", "absent.json", status=1)


def test_eval_scm_scores_every_system_against_the_labels(leian, tmp_path):
    for reverse in (False, True):
        file = write(tmp_path / "a.json", triplets(reverse))
        [table] = json.loads(leian("eval", "scm", file, "--folds", 0, "--json"))["tables"]
        assert list(scores(table)) == SYSTEMS
        assert (scores(table)["random"], scores(table)["elements alone"]) == (0.5, 1 - reverse)


def test_a_model_is_scored_on_its_own_labels_only_in_folds(leian, tmp_path):
    file = write(tmp_path / "a.json", triplets())
    card = json.loads(leian("train", "lfesm", "--triplets", file, "--out", "tuned"))
    assert card["data"]["labelled_pools"] == 24
    scoring = ("eval", "scm", file, "--model", "tuned", "--folds")
    assert "also training data" in leian(*scoring, 0, status=1)
    assert "p against LFESM" in leian(*scoring, 4)


def test_eval_search_reports_given_and_inferred_causes_apart(leian, collection):
    report = json.loads(leian("eval", "search", collection, "--folds", 0, "--json"))
    assert {table["title"]: table["count"] for table in report["tables"]} == {
        "NDCG@10, graded candidates, cause given": 5,
        "NDCG@10, graded candidates, cause inferred": 6,
        "NDCG@10, whole searches, cause given": 5,
        "NDCG@10, whole searches, cause inferred": 6,
    }
    assert report["inferred_right"] == 1
    for table in report["tables"]:
        # A query that found itself, ungraded, would keep a whole search from a perfect score.
        assert scores(table)["random"] < 0.7 < scores(table)["elements alone"] == 1


def test_a_collection_is_learned_and_then_cross_validated(leian, collection):
    leian("train", "lfesm", "--collection", collection, "--out", "tuned")
    scoring = ("eval", "search", collection, "--model", "tuned", "--folds")
    assert "also training data" in leian(*scoring, 0, status=1)
    assert "The inferred cause is right for 100.0%" in leian(*scoring, 2)


def test_a_collection_without_its_qrels_is_refused(leian, collection):
    (collection / "qrels.txt").unlink()
    assert "0 files named qrels" in leian("eval", "search", collection, status=1)


def test_the_ingested_corpus_is_mined_less_what_is_excluded(leian, collection):
    leian("ingest", collection / "corpus.jsonl")
    options = (
        "--mine",
        "--draws",
        4,
        "--exclude",
        write(collection / "x.jsonl", [{"text": "无关"}]),
    )
    card = json.loads(leian("train", "lfesm", *options, "--out", "mined"))
    assert card["data"]["judgments"] == 24
    everything = ("--mine", "--exclude", collection / "corpus.jsonl", "--out", "none")
    assert "nothing can be mined" in leian("train", "lfesm", *everything, status=1)
