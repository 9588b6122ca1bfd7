import csv
import datetime
import json
from dataclasses import replace

import openpyxl
import pytest

from engine.answering.provenance import detailed
from engine.errors import InputError
from engine.law.judgment import Judgment
from engine.results.answers import Span
from engine.results.filters import Filters
from engine.results.questions import AskResult, DocumentAnswer
from engine.results.searches import (
    CauseCandidate,
    ComparedElement,
    Elsewhere,
    Hit,
    Query,
    SearchResult,
    StageScores,
    Stated,
    Versions,
)
from leian import exports, labels
from workers.reports import BatchRow, RowOutcome

QUESTIONS = ["借款多少元？", "是否有保证人？"]


def compared(verdict, ours, theirs):
    sides = (tuple(Stated(v, str(v), "", 0, 0) for v in side) for side in (ours, theirs))
    return ComparedElement("principal", "借款本金", verdict, *sides)


def hit(rank, **fields):
    return Hit(
        rank=rank,
        id=f"j{rank}",
        score=1 / rank,
        title=f"虚构案件{rank}",
        case_number=f"（2023）示01民终{rank}号",
        court="示例省云溪市中级人民法院",
        date=datetime.date(2023, 5, rank),
        causes=("民间借贷纠纷",),
        snippet="被告借款二十万元。",
        elements=(compared("differ", [200], [500]),),
        revision=1,
        scores=StageScores(1, 1, 1, 1),
        **fields,
    )


def row(number, id, *hits, questions=()):
    query, now = Query("被告借款未还。"), datetime.datetime.now(datetime.UTC)
    search = SearchResult(7, ("民间借贷纠纷",), True, hits, query, Versions("", "", ""), 1, now)
    return BatchRow(number, id, "in.csv", number + 1, "done", None, search, questions)


def asked(question, kind, *texts):
    whole = "，".join(texts)
    spans = tuple(Span(text, at := whole.index(text), at + len(text)) for text in texts)
    answer = DocumentAnswer(kind, spans, (Span("原文。", 0, 3),), 0.9, id="j1")
    return AskResult(question, (detailed(answer, Judgment(whole)),))


ROWS = [
    row(
        1,
        "007",
        hit(1, closeness=0.8, close=True, outcome="upheld", reversed_by="j9"),
        hit(2, closeness=0.1, close=False),
        questions=(asked(QUESTIONS[0], "span", "二十万元"), asked(QUESTIONS[1], "no")),
    ),
    BatchRow(2, None, "in.csv", 3, "failed", "no text", None, ()),
    row(3, "none"),
    BatchRow(4, "later", "in.csv", 5, "pending", None, None, ()),
]


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, cells, strict=True)) for cells in rows]


@pytest.fixture
def book(tmp_path):
    exports.write_batch(tmp_path / "out.xlsx", iter(ROWS), QUESTIONS)
    return openpyxl.load_workbook(tmp_path / "out.xlsx")


def test_every_input_has_a_row(book):
    assert [(r["编号"], r["状态"], r["说明"], r["命中数"]) for r in records(book["总览"])] == [
        ("007", "完成", None, 2),
        ("未编号（第3行）", "失败", "no text", None),
        ("none", "完成", "没有符合条件的文书", 0),
        ("later", "未完成", None, None),
    ]


def test_a_searchs_remarks_and_filters_are_in_the_overview(tmp_path):
    search = replace(
        ROWS[0].search,
        query=Query("被告借款未还。", filters=Filters(instance=("second",))),
        cause_doubtful=True,
        cause_candidates=(CauseCandidate("民间借贷纠纷", 0.4),),
        elsewhere=(Elsewhere("合同纠纷", 2),),
        missing_facts=("赌债",),
    )
    exports.write_batch(tmp_path / "out.xlsx", [replace(ROWS[0], search=search)], [])
    (found,) = records(openpyxl.load_workbook(tmp_path / "out.xlsx")["总览"])
    assert found["筛选条件"] == "审级：二审"
    assert found["检索提示"].split("\n") == [
        "案由存疑，可能是：民间借贷纠纷（40%）。",
        "其他案由下也有相近案件：合同纠纷（2 件）。",
        "命中案件都没有提到：赌债。",
    ]


def test_hits_have_real_dates_and_their_cautions(book):
    first, second = records(book["类案"])
    assert first["裁判日期"] == datetime.datetime(2023, 5, 1)
    assert first["不同的要素"] == "借款本金：500（本案：200）"
    assert (first["提示"], second["提示"]) == ("已被改判或发回重审（见文书 j9）", "不够相近")


def test_the_grid_has_values_and_quotations(book):
    header, first, second = book["问答"].values
    assert (header[4], header[11]) == tuple(QUESTIONS)
    assert first[4:11] == ("二十万元", 200_000, None, None, 0.9, None, "原文。")
    assert first[11:] == ("否", None, None, None, 0.9, None, "原文。")
    assert set(second[4:]) == {None}
    columns = book["问答"].column_dimensions
    assert (columns["F"].hidden, columns["M"].hidden) == (False, True)


@pytest.mark.parametrize("spans", [("3万元", "5万元"), ("十余万元",), ("每月500元",), ("张某",)])
def test_only_one_exact_sum_becomes_a_number(tmp_path, spans):
    rows = [row(1, "a", hit(1), questions=(asked(QUESTIONS[0], "span", *spans),))]
    exports.write_batch(tmp_path / "out.xlsx", rows, QUESTIONS[:1])
    assert (
        records(openpyxl.load_workbook(tmp_path / "out.xlsx")["问答"])[0]["问1 金额（元）"] is None
    )


def test_headers_stay_in_view(book):
    assert {sheet.title: sheet.freeze_panes for sheet in book} == {
        "总览": "B2",
        "类案": "D2",
        "诉请": "D2",
        "问答": "D2",
        "说明": "B2",
    }


@pytest.mark.parametrize(
    "text", ["=1+1", "{=A1}", "@SUM(A1)", "1e5", "http://example.com", "<r>a & <b></r>", "#N/A"]
)
def test_users_text_stays_text_in_a_workbook(tmp_path, text):
    exports.write_batch(tmp_path / "out.xlsx", [row(1, text, hit(1))], [text])
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    for cell in (book["总览"]["A2"], book["问答"]["E1"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_a_workbook_survives_control_characters_and_huge_cells(tmp_path):
    rows = [replace(ROWS[1], id="a\x01\ud800", message="长" * 40_000)]
    exports.write_batch(tmp_path / "out.xlsx", rows, [])
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert len(records(book["总览"])[0]["说明"]) == 32_767
    assert "问答" not in book


def test_csv_opens_in_excel_and_runs_no_formula(tmp_path):
    exports.write_batch(tmp_path / "out.csv", [*ROWS, row(5, "=1+1")], QUESTIONS)
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    lines = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [line["id"] for line in lines] == ["007", "007", "2", "none", "later", "'=1+1"]
    assert (lines[0][QUESTIONS[0]], lines[0][f"{QUESTIONS[0]}（原文）"]) == ("二十万元", "原文。")


def test_jsonl_has_a_line_an_input_and_trec_a_line_a_hit(tmp_path):
    for name in ("out.jsonl", "out.trec"):
        exports.write_batch(tmp_path / name, ROWS, QUESTIONS)
    lines = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [len(line["hits"]) for line in lines] == [2, 0, 0, 0]
    assert (tmp_path / "out.trec").read_text().splitlines() == [
        "007 Q0 j1 1 1.000000 leian",
        "007 Q0 j2 2 0.500000 leian",
    ]


def test_an_ingests_outcomes_make_a_workbook(tmp_path):
    rows = [RowOutcome(1, "a", "x.csv", 2, "rejected", "no text")]
    exports.write_outcomes(tmp_path / "OUT.XLSX", rows)
    sheet = openpyxl.load_workbook(tmp_path / "OUT.XLSX").active
    assert list(sheet.values)[1] == (1, "a", "x.csv", 2, "未收录", "no text")


@pytest.mark.parametrize("suffix", exports.BATCH_FORMATS)
def test_a_failed_export_leaves_the_old_file(tmp_path, suffix):
    def rows():
        yield ROWS[0]
        raise InputError("interrupted")

    out = tmp_path / f"out{suffix}"
    out.write_text("old")
    with pytest.raises(InputError, match="interrupted"):
        exports.write_batch(out, rows(), [])
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


@pytest.mark.parametrize(("name", "says"), [("a.xls", "end it in .xlsx"), ("no/a.csv", "folder")])
def test_a_bad_target_is_refused(tmp_path, name, says):
    with pytest.raises(InputError, match=says):
        exports.check_target(tmp_path / name)


@pytest.mark.parametrize(
    ("verdict", "ours", "theirs", "reads"),
    [
        ("agree", [12], [12.0], "相同"),
        ("agree", [12], [13], "相近"),
        ("differ", [30], [18], "不同"),
        ("agree", ["cash"], ["cash", "bank"], "部分相同"),
        ("differ", [True], [False], "不同"),
        ("unstated", [1], [], "未识别"),
    ],
)
def test_unequal_values_are_never_called_the_same(verdict, ours, theirs, reads):
    assert labels.verdict(compared(verdict, ours, theirs)) == reads
