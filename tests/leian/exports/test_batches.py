"""From a user's sheet to its exports, on the fictional corpus."""

import csv
import datetime
import json
import re
import shutil

import openpyxl
import pytest

from leian import Leian, Settings
from leian.commands.demo import FACTS

THEFT = "被告人深夜翻窗入户，窃取他人手机两部，经鉴定价值三千元，到案后如实供述罪行。"
PHONE = "13987654321"
HEADER = ("编号", "客户", "案情", "承办律师", "标的额", "联系电话", "法院", "收案日期")
SHEET = (
    (
        2,
        "虚构甲公司",
        FACTS,
        "虚构赵律师",
        200000,
        int(PHONE),
        "本地法院",
        datetime.date(2024, 1, 5),
    ),
    (None, "=虚构乙", THEFT, "虚构钱律师", 3000.5),
    (3, "虚构丙", None, "虚构孙律师"),
    (3, "虚构丁", FACTS),
)
NAMES = ["2", "未编号（第3行）", "3（第4行）", "3（第5行）"]


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, cells, strict=True)) for cells in rows]


def lines(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def batched(demo_folder, tmp_path_factory):
    """A data folder whose last job searched for the sheet."""
    folder = shutil.copytree(demo_folder, tmp_path_factory.mktemp("batched") / "data")
    sheet = openpyxl.Workbook()
    for row in (HEADER, *SHEET):
        sheet.active.append(row)
    sheet.active["B3"].data_type = "s"
    sheet.save(folder.parent / "in.xlsx")
    with Leian(Settings(data_dir=folder)) as leian:
        leian.batch(folder.parent / "in.xlsx", k=2, questions="借款本金是多少？")
    return folder


@pytest.fixture
def corpus(batched, tmp_path):
    with Leian(Settings(data_dir=shutil.copytree(batched, tmp_path / "data"))) as leian:
        yield leian


@pytest.fixture
def export(corpus, tmp_path):
    def written(suffix, **options):
        (job,) = corpus.jobs.latest(1)
        corpus.jobs.export(job.job_id, out := tmp_path / f"out.{suffix}", **options)
        return openpyxl.load_workbook(out) if suffix == "xlsx" else out

    return written


def test_every_sheet_and_format_tells_rows_apart(export):
    book = export("xlsx")
    assert [row["编号"] for row in records(book["总览"])] == NAMES
    for name in ("类案", "问答"):
        assert [row["编号"] for row in records(book[name])] == sorted(
            2 * [NAMES[0], NAMES[1], NAMES[3]], key=NAMES.index
        )
    assert {row["编号"] for row in records(book["诉请"])} == {NAMES[0], NAMES[3]}
    places = dict.fromkeys((line["id"], line["number"]) for line in lines(export("csv")))
    assert list(places) == [("2", "1"), ("#2", "2"), ("3", "3"), ("3", "4")]
    runs = dict.fromkeys(line.split()[0] for line in export("trec").read_text().splitlines())
    assert list(runs) == ["2", "#2", "3#4"]


def test_the_users_own_columns_are_kept_and_masked(export):
    book = export("xlsx")
    first, second, failed, _ = records(book["总览"])
    assert list(first)[:4] == ["编号", "客户", "承办律师", "标的额"]
    assert (first["标的额"], second["标的额"], first["收案日期"]) == (200000, 3000.5, "2024-01-05")
    assert (first["联系电话"], failed["承办律师"]) == ("*" * len(PHONE), "虚构孙律师")
    assert (book["总览"]["B3"].value, book["总览"]["B3"].data_type) == ("=虚构乙", "s")
    for name in ("类案", "诉请", "问答"):
        assert records(book[name])[0]["客户"] == "虚构甲公司"
    hit = records(book["类案"])[0]
    assert (hit["原表：法院"], hit["法院"][-4:]) == ("本地法院", "人民法院")
    assert records(export("xlsx", mask=False)["总览"])[0]["联系电话"] == int(PHONE)
    assert [line["客户"] for line in lines(export("csv"))][::2] == [
        "虚构甲公司",
        "'=虚构乙",
        "虚构丙",
        "虚构丁",
    ]
    assert (
        json.loads(export("jsonl").read_text("utf-8").split("\n")[0])["own_columns"]["标的额"]
        == 200000
    )


def test_a_forgotten_search_takes_its_clients_name_along(corpus, export):
    corpus.forget(search=records(export("xlsx")["总览"])[0]["检索编号"])
    assert [row["客户"] for row in records(export("xlsx")["总览"])][:2] == [None, "=虚构乙"]


def test_the_workbook_is_in_chinese_and_has_what_the_screen_has(corpus, export):
    book = export("xlsx")
    first, _, failed, _ = records(book["总览"])
    assert failed["说明"] == "此行没有正文：请补写，或删去此行"
    assert (first["案情（全文）"] or first["案情（开头）"]) == FACTS
    hits = corpus.stored_search(first["检索编号"]).hits
    assert f"{hits[0].date.year}年" in first["裁判年份"]
    assert first["金额分布"].startswith("借款本金（2 件）：")
    rows = records(book["类案"])
    assert rows[0]["说理摘录"] == " ".join(hits[0].holding.text.split())
    assert "坦白" in "".join(row["量刑情节"] or "" for row in rows)
    for sheet in book:
        for row in records(sheet):
            row.pop("文书ID", None)
            assert not re.search("[a-z]{3}", str([*row, *map(str, filter(None, row.values()))]))


def test_the_csv_has_its_newer_columns_after_the_released_ones(export):
    first = lines(export("csv"))[0]
    released = "id status error search_id rank hit_id score title case_number court date causes"
    assert list(first)[:12] == released.split()
    assert list(first)[12:19] == [
        *("snippet", "借款本金是多少？", "借款本金是多少？（原文）"),
        *("citable", "winner", "holding", "link"),
    ]
    assert (first["citable"], first["cause_doubtful"]) == ("True", "False")
    assert {line["winner"] for line in lines(export("csv"))} & {"plaintiff", "mixed"}
    assert first["holding"].startswith("本院认为")


def test_the_csv_says_what_the_workbook_does(export):
    book, found = export("xlsx"), lines(export("csv"))
    hits, answers = records(book["类案"]), records(book["问答"])
    for line, hit, answer in zip((one for one in found if one["rank"]), hits, answers, strict=True):
        assert float(line["closeness"]) == pytest.approx(hit["相近度"])
        assert (line["held"], line["cautions"]) == (hit["诉请与裁判"] or "", hit["提示"] or "")
        assert line["elements_agree"] == (hit["相同或相近的要素"] or "")
        assert float(line["借款本金是多少？（置信度）"]) == pytest.approx(answer["问1 置信度"])
    assert [one["remarks"] for one in found if one["error"]] == ["此行没有正文：请补写，或删去此行"]


def test_an_empty_result_says_which_condition_emptied_it(corpus, tmp_path):
    found = corpus.search(FACTS, filters={"must": PHONE}, rerank=False)
    for suffix in ("xlsx", "csv", "jsonl"):
        corpus.export_search(found.search_id, tmp_path / f"out.{suffix}")
    (row,) = records(openpyxl.load_workbook(tmp_path / "out.xlsx")["总览"])
    assert row["说明"].startswith(f"没有符合条件的文书。去掉“须含词语”（{'*' * len(PHONE)}），有 ")
    assert lines(tmp_path / "out.csv")[0]["remarks"].startswith(row["说明"])
    assert PHONE not in (tmp_path / "out.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "link"),
    [("https://example.com/判决?id=1", True), ("file:///etc/passwd", False), ("无", False)],
)
def test_a_hit_is_linked_to_its_source(corpus, demo_rows, jsonl, tmp_path, given, link):
    earlier = corpus.search(FACTS, k=1, rerank=False)
    assert corpus.ingest(jsonl("a.jsonl", demo_rows[earlier.hits[0].id] | {"url": given})).duplicate
    assert not corpus.stored_search(earlier.search_id).outdated
    corpus.batch(jsonl("in.jsonl", {"text": FACTS}), out=tmp_path / "out.xlsx", k=1, rerank=False)
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx")["类案"].rows
    cell = row[[one.value for one in header].index("原文链接")]
    assert (cell.value, bool(cell.hyperlink)) == (given if link else None, link)
