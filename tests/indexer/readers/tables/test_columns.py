import datetime
import json
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.law.judgment import Metadata
from indexer.readers import ChosenColumns, ReadOptions, describe, read

DUMP = (
    "原始链接,案号,案件名称,法院,所属地区,案件类型,案件类型编码,来源,审理程序,裁判日期,公开日期,"
    "当事人,案由,法律依据,全文\n"
)


@pytest.fixture
def one(results):
    def one(columns=None, **record):
        [found] = results("a.jsonl", json.dumps(record), columns=columns or {})
        return found

    return one


def test_the_bulk_dump(results):
    row = (
        f"https://example.org/?docId={'ab12' * 8},（2020）某01民初1号,甲诉乙案,某法院,某市,"
        "民事案件,1,某网,民事一审,2020-03-05,2020-06-01,甲；乙,民间借贷纠纷,某法第一条,"
    )
    record, empty = results("a.csv", f"\ufeff{DUMP}{row}甲诉称乙借款\n{row}\n")
    assert (record.id, record.text) == ("ab12" * 8, "甲诉称乙借款")
    assert record.metadata == Metadata(
        title="甲诉乙案",
        case_number="（2020）某01民初1号",
        court="某法院",
        date=datetime.date(2020, 3, 5),
        causes=("民间借贷纠纷",),
        case_type="民事案件",
        instance="民事一审",
        province="某市",
        link=f"https://example.org/?docId={'ab12' * 8}",
    )
    assert empty.reason.code == "row_without_text"


@pytest.mark.parametrize(
    "name",
    ["全文", "文书正文", "content", "Full Text", "major_text", "正 文", "ＴＥＸＴ", "全文（必填）"],
)
def test_names_of_the_text(one, name):
    assert one(**{name: "甲借款"}).text == "甲借款"


def test_a_publication_date_and_a_serial_number_are_not_taken(one):
    record = one(text="甲借款", 序号=1, publishDate="2020-01-02", 发布日期="2020-01-02")
    assert (record.id, record.metadata.date) == (None, None)


def test_lecard(one):
    parts = {"pjjg": "判处拘役", "cpfxgc": "本院认为有罪", "ajjbqk": "甲醉驾"}
    record = one(ajId="case", writId="writ", ajName="甲案", writName="甲判决书", qw="全文", **parts)
    assert (record.id, record.text, record.metadata.title) == ("writ", "全文", "甲判决书")
    assert one(qw="", **parts).text == "甲醉驾\n本院认为有罪\n判处拘役"


def test_a_whole_judgment_comes_before_its_facts(one):
    assert one(text="事实", fd="全文").text == "全文"


def test_openlaw_sections_are_joined_with_their_line_breaks(one):
    record = one(
        结尾="审判员丙、二〇二〇年三月五日",
        头部="某法院、民事判决书、（2020）某01民初1、2号",
        当事人="原告:甲，经理、委托代理人:丁、戊。、被告:乙。",
        庭审过程2="款五万元。、乙称:“已还。、”甲称“未还”、“拖延”。；",
        庭审过程="甲诉称:、1、乙、己借",
        法院意见="本院认为，应还。",
        判决结果="判决如下:、一、还款；、二、付息。",
    )
    assert record.text.split("\n") == [
        *("某法院", "民事判决书", "（2020）某01民初1、2号"),
        *("原告:甲，经理", "委托代理人:丁、戊。", "被告:乙。"),
        *("甲诉称:", "1、乙、己借款五万元。", "乙称:“已还。”", "甲称“未还”、“拖延”。"),
        *("本院认为，应还。", "判决如下:", "一、还款；", "二、付息。"),
        *("审判员丙", "二〇二〇年三月五日"),
    ]


def test_spilled_text_is_joined_in_numeric_order(one):
    parts = {f"正文{number}": chr(ord("a") + number) for number in range(11, 0, -1)}
    assert one(**parts).text == "bcdefghijkl"


def test_a_digest_keeps_its_headings(one):
    record = one(裁判理由="应还", 基本案情="甲借款", 裁判要点="借款应还")
    assert record.text == "【裁判要点】\n借款应还\n【基本案情】\n甲借款\n【裁判理由】\n应还"


def test_labels_are_not_text(one):
    assert one(当事人="甲", 判决结果="驳回").reason.code == "no_text_column"


def test_a_withheld_judgment_is_rejected_with_the_courts_reason(one):
    assert "调解结案" in str(one(text="甲乙案\n不公开理由：调解结案").reason)
    assert one(text="本院执行局甲乙案\n不公开理由：调解结案").reason.code == "text_withheld"


@pytest.mark.parametrize(
    ("cell", "id"),
    [
        (1.0, "1"),
        ("1.0", "1"),
        (0, "0"),
        ("007", "007"),
        ("1.10", "1.10"),
        (2**70, str(2**70)),
        ("1.20E+01", "12"),
        ("1.23457E+17", None),
        (" ", None),
        (None, None),
        (float("nan"), None),
    ],
)
def test_ids(one, cell, id):
    assert one(id=cell, text="甲借款").id == id


@pytest.mark.parametrize(
    ("cell", "causes"),
    [
        (["盗窃", "诈骗"], ("盗窃", "诈骗")),
        ('["盗窃", "诈骗"]', ("盗窃", "诈骗")),
        ("['盗窃']", ("盗窃",)),
        ("盗窃\t诈骗", ("盗窃\t诈骗",)),
        ("[]", ()),
        ("NULL", ()),
    ],
)
def test_causes(one, cell, causes):
    assert one(cause=cell, text="甲借款").metadata.causes == causes


@pytest.mark.parametrize("cell", ["2020-03-05", "2020年03月05日", "2020/3/5", 20200305, 43895.0])
def test_dates(one, cell):
    assert one(date=cell, text="甲借款").metadata.date == datetime.date(2020, 3, 5)


@pytest.mark.parametrize("cell", ["03/05/2020", "2020", "不详", "", None])
def test_a_doubtful_date_is_unknown(one, cell):
    assert one(date=cell, text="甲借款").metadata.date is None


def test_a_given_column_wins_and_serves_no_other_field(one):
    record = one({"text": "name", "id": "序号"}, name="甲借款", text="摘要", 序号=7)
    assert (record.id, record.text, record.metadata.title) == ("7", "甲借款", None)


def test_given_columns_are_joined(one):
    assert one({"text": "乙栏+甲栏"}, 甲栏="后", 乙栏="前").text == "前\n后"


def test_a_given_column_need_not_be_in_every_file(write):
    write("in/a.csv", "text\n甲\n")
    write("in/b.csv", "清单\n某栏,别栏\n乙,丙\n")
    assert [r.text for r in read([Path("in")], ReadOptions({"text": "某栏"}))] == ["甲", "乙"]


def test_a_given_column_that_is_nowhere_is_a_mistake(write):
    with pytest.raises(InputError, match=r"text=正问 names no column.*正文"):
        read([write("a.csv", "id,正文\n1,甲\n")], ReadOptions({"text": "正问"}))


@pytest.mark.parametrize(
    "options",
    [
        {"columns": {"txt": "正文"}},
        {"columns": {"text": " "}},
        {"encoding": "x"},
        {"encoding": "hex"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        ReadOptions(**options)


def test_describe_shows_each_table_and_no_document(write):
    write("in/a.csv", "docId,正文,正文2,备注\n1,甲,乙,\n")
    write("in/b.jsonl", '{"text": "甲"}\n{"text": "乙", "案由": "盗窃"}\n')
    write("in/c.csv", "甲栏,乙栏\n1,2\n")
    write("in/d.txt", "甲借款")
    assert list(describe([Path("in")])) == [
        ChosenColumns("in/a.csv", {"id": ("docId",), "text": ("正文", "正文2")}, ("备注",)),
        ChosenColumns("in/b.jsonl", {"text": ("text",), "cause": ("案由",)}, ()),
        ChosenColumns("in/c.csv", {}, ("甲栏", "乙栏")),
    ]


def test_every_column_of_a_section_is_kept_once(results):
    content = "本院认为,公诉机关称,原告诉称,诉称,辩护意见,审判人员\n戊,乙,甲,甲,丙,己"
    assert results("a.csv", content)[0].text == "甲\n乙\n丙\n戊\n己"


@pytest.mark.parametrize(
    "date", ['{"$date": "2020-03-04T16:00:00.000Z"}', '{"$date": 1583337600000}', "1583366400"]
)
def test_a_databases_moment_is_a_day_in_china(results, date):
    [record] = results("a.jsonl", f'{{"_id": {{"$oid": "5e"}}, "date": {date}, "text": "甲"}}')
    assert (record.id, str(record.metadata.date)) == ("5e", "2020-03-05")
