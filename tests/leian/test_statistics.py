"""Statistics at the command line and in workbooks."""

import json
import zipfile

import openpyxl
import pytest

from leian import cli
from tests.decided_cases import LOAN, THEFT


@pytest.fixture
def run(decided, capsys):
    def output(*arguments):
        with pytest.raises(SystemExit) as ended:
            cli.main(list(arguments))
        assert not ended.value.code
        return capsys.readouterr().out

    return output


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_json_has_the_documented_keys(run):
    found = json.loads(run("stats", "借款", "-小额贷款", "--json"))
    principal = next(one for one in found["claims"] if one["kind"] == "principal")
    assert found["total"] == principal["count"] == 21
    assert (principal["granted"], principal["partly_granted"], principal["refused"]) == (4, 9, 8)
    assert list(principal["awarded"]) == ["count", "lowest", "q1", "median", "q3", "highest"]
    assert {one["value"]: one["count"] for one in found["winners"]} == {"mixed": 13, "defendant": 8}
    assert {"count", "months", "suspended", "fine"} <= found["sentences"].keys()


def test_the_tables_are_in_chinese_and_say_that_they_predict_nothing(run):
    sentences = run("stats", "--cause", "盗窃", "--with", "自首", "--amount-from", "４万")
    assert "认定自首" in sentences and "不能预测" in sentences
    assert "对原告不利 9 件" in run("sides", "1", "--side", "原告")
    assert "theft-life" in run("stats", "--cases", "sentences/penalties/life")


def test_the_workbook_has_native_charts_with_our_case_marked(decided):
    found = decided.stats(search=1, out="stats.xlsx")
    book = openpyxl.load_workbook("stats.xlsx")
    kinds = [type(chart).__name__ for chart in book["图表"]._charts]
    assert kinds == ["BarChart"] * len(found.distributions) + ["ScatterChart"]
    drawn = records(book["图表数据"])
    points = {(row["文书ID"], row["件数或横轴"], row["纵轴"]) for row in drawn if row["文书ID"]}
    assert points == {(one.id, one.x, one.y) for one in found.scatters[0].points}
    assert [row["件数或横轴"] for row in drawn if row["项目"] == "本案"] == [100_000] * 2
    assert "借条" in records(book["胜负要素"])[0]["要素"]
    assert len(records(book["案件"])) == found.total


def test_a_batch_says_how_each_rows_close_cases_came_out(decided, jsonl):
    rows = jsonl("rows.jsonl", {"id": "=甲!A1", "text": LOAN}, {"id": "乙", "text": THEFT})
    decided.batch(rows, out="out.xlsx", k=3)
    loan, theft = records(openpyxl.load_workbook("out.xlsx")["正反类案"])
    sides = decided.sides(1, "plaintiff")
    assert loan["对原告（控方）有利"] == sides.favourable.count
    assert loan["对被告（辩方）有利"] == sides.adverse.count
    assert sides.adverse.cases[0].case_number in loan["对原告（控方）不利：案件"]
    assert "缓刑" in theft["对原告（控方）不利：结果"] and "刑期" in theft["判付或量刑"]
    with zipfile.ZipFile("out.xlsx") as parts:
        assert sum(name.startswith("xl/charts/chart") for name in parts.namelist()) == 4


def test_a_workbook_masks_private_numbers(decided, jsonl):
    text = decided.show("loan-lost-0").text.replace("原告仅凭", "原告仅凭手机13800138000的")
    decided.ingest(jsonl("mended.jsonl", {"id": "loan-lost-0", "text": text}))
    for mask in (True, False):
        decided.stats(search=1, out="stats.xlsx", mask=mask)
        cells = str([list(sheet.values) for sheet in openpyxl.load_workbook("stats.xlsx")])
        assert ("13800138000" in cells) is not mask
