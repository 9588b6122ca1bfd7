"""The commands, their JSON and their messages, as docs/commands.md gives them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from leian.cli import COMMANDS, GROUPS, main
from leian.commands.demo import FACTS, QUESTIONS


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert exit.value.code == code, printed.err
        return json.loads(printed.out) if "--json" in arguments and not code else printed

    return run


def in_a_process(*arguments, **environment):
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | environment, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done


def test_ingest_search_ask_and_show(run, demo_file):
    counts = run("ingest", demo_file, "--json")
    assert [counts[key] for key in ("read", "added", "updated", "duplicate", "rejected")] == [
        40,
        40,
        0,
        0,
        0,
    ]
    found = run("search", FACTS, "-k", 3, "--json")
    assert (found["causes"][0], found["cause_inferred"]) == ("民间借贷纠纷", True)
    keys = {
        "rank",
        "id",
        "score",
        "title",
        "case_number",
        "court",
        "date",
        "causes",
        "snippet",
        "elements",
    }
    assert all(keys <= set(hit) for hit in found["hits"])

    answers = run("ask", QUESTIONS[0], "--search", found["search_id"], "--json")["answers"]
    assert [answer["id"] for answer in answers] == [hit["id"] for hit in found["hits"]]
    shown = run("show", "demo-01", "--json")
    (answer,) = run("ask", QUESTIONS[0], "--doc", "demo-01", "--json")["answers"]
    (span,) = answer["spans"]
    assert answer in answers
    assert span["text"] == shown["text"][span["start"] : span["end"]] == "180000元"
    assert [s["name"] for s in shown["sections"]] == [
        "header",
        "parties",
        "procedure",
        "facts",
        "reasoning",
        "ruling",
        "signature",
    ]
    assert {"law": "民法典", "article": "675"}.items() <= next(
        c for c in shown["citations"] if c["article"] == "675"
    ).items()


def test_a_file_is_read_and_questioned_without_being_stored(run):
    Path("案情.txt").write_bytes(FACTS.encode("gb18030"))
    elements = run("show", "--file", "案情.txt", "--cause", "民间借贷", "--json")["elements"]
    assert {("principal", 200_000), ("annual_rate", 12)} <= {
        (e["name"], e["value"]) for e in elements
    }
    (answer,) = run("ask", QUESTIONS[0], "--file", "案情.txt", "--json")["answers"]
    assert (answer["id"], answer["spans"][0]["text"]) == ("案情.txt", "20万元")
    assert run("status", "--json")["judgments"] == 0


def test_a_broken_row_costs_only_that_row(run, jsonl):
    file = jsonl("x.jsonl", {"text": FACTS}, "{broken", {"text": FACTS + "甲"})
    printed = run("ingest", file)
    assert "2 added" in printed.out
    assert "x.jsonl, row 2" in printed.err
    assert "1 of 3 rows" in run("ingest", file, "--strict", code=1).err
    run("jobs", "export", 1, "--out", "rows.jsonl")
    rows = map(json.loads, Path("rows.jsonl").read_text("utf-8").splitlines())
    assert [row["outcome"] for row in rows] == ["added", "rejected", "added"]
    assert "no judgment could be read" in run("ingest", jsonl("y.jsonl", "{broken"), code=1).err


def test_a_dry_run_stores_nothing(run):
    Path("x.csv").write_text(f"编号,内文\n1,{FACTS}\n", "utf-8")
    preview = run("ingest", "x.csv", "--column", "text=内文", "--dry-run", "--json")
    assert preview["tables"][0]["columns"]["text"] == ["内文"]
    assert preview["records"][0]["facts"].startswith(FACTS[:20])
    assert not Path("leian-data").exists()


def test_a_sheet_from_chinese_excel_goes_to_trec(run, corpus):
    Path("q.csv").write_bytes(f"编号,案情,案由\r\n甲 1,{FACTS},\r\n乙,,\r\n".encode("gb18030"))
    job = run("batch", "q.csv", "--out", "run.trec", "-k", 2, "--no-rerank", "--json")
    assert (job["done"], job["failed"]) == (1, 1)
    lines = [line.split() for line in Path("run.trec").read_text("utf-8").splitlines()]
    assert [(line[0], line[1], line[3], len(line)) for line in lines] == [
        ("甲_1", "Q0", "1", 6),
        ("甲_1", "Q0", "2", 6),
    ]


def test_a_detached_job_is_listed_cancelled_resumed_and_exported(run, corpus, jsonl):
    job_id = run("batch", jsonl("q.jsonl", {"text": FACTS}), "--detach", "--no-rerank", "--json")[
        "job_id"
    ]
    assert run("jobs", "list", "--json")["jobs"][0]["pending"] == 1
    assert run("jobs", "cancel", job_id, "--json")["state"] == "cancelled"
    assert run("jobs", "resume", job_id, "--json")["state"] == "done"
    run("jobs", "export", job_id, "--out", "out.jsonl")
    assert len(json.loads(Path("out.jsonl").read_text("utf-8"))["hits"]) == 10


def test_filters_by_flag(run, corpus):
    flags = [
        "--date-from",
        "2019",
        "--date-to",
        "2020年12月31日",
        "--must-not",
        "抵押",
        "--instance",
        "first",
    ]
    hits = run("search", FACTS, "--no-rerank", *flags, "--json")["hits"]
    assert hits
    assert all("2019" <= hit["date"] < "2021" for hit in hits)


def test_tables_show_text_as_text(run, corpus, jsonl):
    run(
        "ingest",
        jsonl(
            "x.jsonl", {"id": "[/b]", "title": "[red]\x1b[2J甲", "text": FACTS, "cause": "民间借贷"}
        ),
    )
    for arguments in (
        ["search", FACTS, "--watch"],
        ["show", "[/b]"],
        ["compare", "[/b]", "demo-01", "demo-03"],
    ):
        printed = run(*arguments).out
        assert "[/b]" in printed
        assert "\x1b" not in printed
    run("delete", "[/b]")
    assert "[/b]" in run("nightly").out
    assert "current" in run("status").out
    assert "agree" in run("check").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", ""], "the query is empty"),
        (["search"], "the query is empty"),
        (["search", FACTS, "--cause", "民间借代"], "try 民间借贷纠纷"),
        (["search", FACTS, "--data-dir", "elsewhere"], "leian ingest"),
        (["--data-dir", "elsewhere", "search", FACTS], "leian ingest"),
        (["search", "--file", "gone.txt"], "gone.txt"),
        (["search", FACTS, "--date-from", "last week"], "last week"),
        (["ingest", "gone.csv"], "gone.csv"),
        (["ingest", ".", "--column", "正文"], "text=正文"),
        (["ask", "多少？"], "--search"),
        (["ask", "", "--doc", "demo-01"], "the question is empty"),
        (["ask", "问" * 201, "--doc", "demo-01"], "200"),
        (["ask", "多少？", "--search", "99"], "no search 99"),
        (["ask", "多少？", "--doc", "nobody"], "nobody"),
        (["show"], "--file"),
        (["batch", "gone.csv", "--out", "x.csv"], "gone.csv"),
        (["batch", "gone.csv", "--out", "x.pdf"], ".trec"),
        (["predict", "qa", "gone.json"], "gone.json"),
        (["worker"], "workers.broker"),
        (["status", "--config", "gone.toml"], "gone.toml"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(run, corpus, arguments, message):
    printed = run(*arguments, code=1)
    (line,) = printed.err.splitlines()
    assert message in line
    assert printed.out == ""


def test_predict_qa_needs_no_labels_and_a_fetched_encoder_serves_it(run, monkeypatch):
    run("models", "fetch", "encoder")
    monkeypatch.setenv("LEIAN_MODELS__ENCODER", "encoder")
    paragraph = {"context": FACTS, "qas": [{"id": "q", "question": QUESTIONS[0]}]}
    Path("qa.json").write_text(json.dumps({"data": [{"paragraphs": [paragraph]}]}))
    assert json.loads(run("predict", "qa", "qa.json").out) == [{"id": "q", "answer": ["20万元"]}]


def test_every_command_has_help_and_is_in_the_manual(run):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    names = [[name] for name in COMMANDS] + [
        [g, name] for g, (_, group) in GROUPS.items() for name in group
    ]
    for name in names:
        assert "--data-dir" in run(*name, "--help").out
        assert f"`{' '.join(name)}" in manual


def test_help_loads_nothing_heavy():
    imported = in_a_process("-X", "importtime", "-m", "leian", "--help").stderr
    loaded = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "typer" in loaded
    assert not loaded & {
        "torch",
        "transformers",
        "sqlalchemy",
        "numpy",
        "faiss",
        "celery",
        "pydantic",
    }


def test_a_search_without_the_rerank_loads_no_torch_and_prints_in_any_locale(corpus):
    arguments = ["-X", "importtime", "-m", "leian", "search", "--like", "demo-01", "--no-rerank"]
    done = in_a_process(*arguments, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "民间借贷纠纷" in done.stdout
    assert " torch\n" not in done.stderr


def test_the_demo_ignores_settings_and_keeps_nothing(run):
    Path("config.toml").write_text("not TOML")
    printed = run("demo").out
    assert "180000元" in printed
    assert "fictional" in printed
    assert list(Path().iterdir()) == [Path("config.toml")]


def test_every_answer_that_the_demo_prints_is_right(run):
    sums, guarantees = run("demo").out.split("4. Two questions")[1].split(QUESTIONS[1])
    lent = {"01": "180000元", "07": "25万元", "09": "300000元", "10": "300000元", "15": "120000元"}
    guaranteed = dict.fromkeys(lent, "是") | {"07": "未载明"}
    for printed, right in ((sums, lent), (guarantees, guaranteed)):
        assert dict(re.findall(r"demo-(\d+) +(\S+)", printed)) == right


def test_the_demo_needs_no_download(tmp_path):
    done = in_a_process("-m", "leian", "demo", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    assert "demo-01" in done.stdout
    assert ("是 3，未载明 1" in done.stdout, done.stderr) == (True, "")


def test_verify_lists_what_a_draft_cites(run, corpus):
    Path("稿.md").write_text("见(2023)示0102民初1846号、\n(2021)示0102民初7777号。", "utf-16")
    assert "1 found, 0 differing, 1 not in this corpus." in run("verify", "稿.md").out
    items = run("verify", "稿.md", "--json")["items"]
    assert [(one["line"], one["status"]) for one in items] == [(1, "found"), (2, "not_in_corpus")]
