"""Who is who, on SQLite and on PostgreSQL. All parties are fictional."""

import random
import re

import pytest
import sqlalchemy as sql

from engine.store import tables
from leian import InputError, Leian, NotFoundError, Settings
from leian.report.corpus import hits

FACTS = "原告张某诉称，被告李某向其借款{}元，至今未还。"


def judgment(number, amount=5000, court="示例省云溪市青禾区人民法院"):
    return f"{court}\n民事判决书\n{number}\n经审理查明，{FACTS.format(amount)}"


def fates(report):
    assert report.read == report.added + report.updated + report.duplicate + report.rejected
    return report.added, report.updated, report.duplicate, report.rejected


def test_repeating_an_ingest_adds_nothing(empty, demo_file):
    assert fates(empty.ingest(demo_file)) == (40, 0, 0, 0)
    position = empty.status().log_position
    assert fates(empty.ingest(demo_file)) == (0, 0, 40, 0)
    assert empty.status().log_position == position
    assert empty.causes()["民间借贷纠纷"] == 18


def test_spacing_and_bracket_width_make_no_new_judgment(empty, jsonl):
    one = {"id": "a", "text": judgment("(2019)京0105民初1号")}
    other = {"id": "b", "text": judgment("（2019） 京0105民初1号").replace("\n", "\n\n ")}
    assert fates(empty.ingest(jsonl("x.jsonl", one, other))) == (1, 0, 1, 0)
    assert empty.show("b").id == "a"


def test_a_duplicate_brings_its_id_and_the_metadata_that_was_missing(empty, jsonl):
    empty.ingest(jsonl("bare.jsonl", {"text": FACTS.format(1), "title": "甲"}))
    assert empty.causes() == {"unknown": 1}
    fuller = {"id": "7", "text": FACTS.format(1), "title": "乙", "cause": "民间借贷"}
    assert fates(empty.ingest(jsonl("full.jsonl", fuller))) == (0, 0, 1, 0)
    document = empty.show("7")
    assert (document.id, document.title, document.revision) == ("7", "甲", 1)
    assert empty.causes() == {"民间借贷纠纷": 1}
    assert [e.value for e in document.elements if e.name == "principal"] == [1]


def test_an_id_made_from_content_does_not_depend_on_the_file(empty, jsonl):
    empty.ingest(jsonl("a.jsonl", {"text": FACTS.format(1)}))
    (id,) = [hit.id for hit in empty.search("借款", rerank=False).hits]
    empty.delete(id)
    empty.ingest(
        jsonl("b.jsonl", {"text": FACTS.format(2)}, {"text": FACTS.format(1)}), restore=True
    )
    assert empty.show(id).text == FACTS.format(1)


def test_editing_a_row_revises_its_judgment(empty, jsonl):
    empty.ingest(jsonl("x.jsonl", {"id": "1", "text": FACTS.format(1)}))
    assert fates(empty.ingest(jsonl("x.jsonl", {"id": "1", "text": FACTS.format(22)}))) == (
        0,
        1,
        0,
        0,
    )
    assert (empty.show("1").text, empty.show("1").revision) == (FACTS.format(22), 2)


def test_one_id_in_two_files_overwrites_nothing(empty, jsonl):
    empty.ingest(jsonl("a.jsonl", {"id": "1", "text": FACTS.format(1)}))
    report = empty.ingest(jsonl("b.jsonl", {"id": "1", "text": FACTS.format(2)}))
    assert fates(report) == (1, 0, 0, 0)
    assert "another judgment has the id 1" in report.remarks[0].message
    hits = empty.search("借款", rerank=False).hits
    assert {empty.show(hit.id).text for hit in hits} == {FACTS.format(1), FACTS.format(2)}
    for use in (empty.show, empty.delete):
        with pytest.raises(InputError, match=hits[0].id):
            use("1")


def test_one_id_twice_in_a_file_keeps_both_however_often_it_is_read(empty, jsonl):
    file = jsonl("x.jsonl", *({"id": "1", "text": FACTS.format(n)} for n in (1, 2)))
    assert fates(empty.ingest(file)) == (2, 0, 0, 0)
    assert fates(empty.ingest(file)) == (0, 0, 2, 0)


def test_a_file_replaced_by_other_cases_overwrites_nothing(empty, jsonl):
    for number in ("（2020）示0102民初1号", "（2021）示0102民初9号"):
        assert fates(empty.ingest(jsonl("x.jsonl", {"id": "1", "text": judgment(number)}))) == (
            1,
            0,
            0,
            0,
        )


def test_a_later_file_revises_by_id_and_case_number_and_the_old_does_not_undo_it(empty, jsonl):
    old = jsonl("may.jsonl", {"id": "a", "text": judgment("（2020）示0102民初1号", 1)})
    new = jsonl("june.jsonl", {"id": "a", "text": judgment("（2020）示0102民初1号", 2)})
    assert [fates(empty.ingest(f)) for f in (old, new, old)] == [
        (1, 0, 0, 0),
        (0, 1, 0, 0),
        (0, 0, 1, 0),
    ]
    assert "借款2元" in empty.show("a").text


def test_files_of_one_named_source_share_their_ids(empty, jsonl):
    for n in (1, 2):
        report = empty.ingest(
            jsonl(f"{n}.jsonl", {"id": "1", "text": FACTS.format(n)}), source="卷宗"
        )
    assert fates(report) == (0, 1, 0, 0)


def test_a_case_number_is_not_a_key(empty, jsonl):
    rows = ({"text": judgment("（2020）示0102民初1号", n)} for n in (1, 2))
    assert fates(empty.ingest(jsonl("x.jsonl", *rows))) == (2, 0, 0, 0)


def test_delete_purges_quotations_and_outlasts_the_next_dump(empty, demo_file, demo_rows, jsonl):
    empty.ingest(demo_file)
    found = empty.search(demo_rows["demo-04"]["text"], watch=True, k=3)
    assert found.hits[0].id == "demo-04"
    like = empty.search(like="demo-04", rerank=False)
    key_count = sql.select(sql.func.count()).where(tables.matches.c.key == 4)

    assert empty.delete("demo-04") == ["demo-04"]
    assert [hit.rank for hit in empty.stored_search(found.search_id).hits] == [2, 3]
    with pytest.raises(NotFoundError):
        empty.stored_search(like.search_id)
    with empty._backends.database.read() as connection:
        assert connection.scalar(key_count) == 0
    with pytest.raises(NotFoundError, match="was deleted"):
        empty.show("demo-04")

    retouched = demo_rows["demo-04"] | {"text": demo_rows["demo-04"]["text"] + "\n附：法律条文"}
    assert fates(empty.ingest(demo_file, jsonl("next.jsonl", retouched))) == (0, 0, 39, 2)
    assert fates(empty.ingest(demo_file, restore=True)) == (1, 0, 39, 0)
    assert all(index.sound for index in empty.check())


def test_delete_is_all_or_nothing(corpus):
    with pytest.raises(NotFoundError):
        corpus.delete("demo-01", "nobody")
    assert corpus.status().judgments == 40


def test_text_that_a_database_refuses_costs_nothing(empty, jsonl):
    odd = {"id": "a\0b", "title": "题\0\ud800", "text": "被告\0向原告借款\ud800五万元"}
    rows = [odd, "{broken", {"id": "长" * 3000, "text": "借款"}, {"text": FACTS.format(1)}]
    report = empty.ingest(jsonl("x.jsonl", *rows))
    assert report.read == 4
    assert report.added >= 1
    assert {2, 3} <= {remark.row for remark in report.remarks}
    assert not any("fault" in remark.message for remark in report.remarks)
    assert empty.search("借款\0\ud800", rerank=False).hits


def test_a_reversed_judgment_is_marked_and_an_affirmed_one_is_not(corpus):
    assert corpus.show("demo-09").reversed_by == "demo-10"
    assert corpus.show("demo-07").reversed_by is None


def test_an_old_form_number_is_only_reversed_in_its_own_court(empty, jsonl):
    appeal = (
        "示例省云溪市中级人民法院\n民事判决书\n（2014）云民终字第8号\n"
        "上诉人李某因与被上诉人张某民间借贷纠纷一案，不服云溪市青禾区人民法院"
        "（2013）青民初字第173号民事判决，向本院提起上诉。\n本院认为，上诉有理。判决如下：\n"
        "一、撤销云溪市青禾区人民法院（2013）青民初字第173号民事判决；\n二、驳回张某的诉讼请求。"
    )
    rows = [
        {"id": "own", "text": judgment("（2013）青民初字第00173号", court="云溪市青禾区人民法院")},
        {"id": "other", "text": judgment("（2013）青民初字第173号", court="青川县人民法院")},
        {"id": "appeal", "text": appeal},
    ]
    empty.ingest(jsonl("x.jsonl", *rows))
    assert [empty.show(id).reversed_by for id in ("own", "other")] == ["appeal", None]
    found = empty.search(like="appeal", any_cause=True, rerank=False)
    reported = {case.id: case.overturned for case in hits(empty._backends, found, found.search_id)}
    assert reported == {"own": True, "other": False}


def test_other_cases_saved_under_an_old_name_overwrite_nothing(empty, demo_rows, jsonl):
    def without_number(n):
        return re.sub(r".\d{4}.\w+号", "", demo_rows[f"demo-{n:02}"]["text"])

    for first in (1, 4):
        rows = [{"id": n, "text": without_number(first + n)} for n in range(3)]
        assert fates(empty.ingest(jsonl("导入.jsonl", *rows))) == (3, 0, 0, 0)
    assert [judgment.case_number for judgment in empty.judgments()] == [None] * 6
    rows[0]["text"] += "\n补正一处笔误。"
    assert fates(empty.ingest(jsonl("导入.jsonl", *rows))) == (0, 1, 2, 0)


SUIT = (
    "民事判决书\n原告：示例物业服务有限公司。\n被告：{}。\n经审理查明，被告是示例小区的业主，"
    "拖欠物业服务费{}元，经书面催交仍未交纳。本院认为，业主应当按照约定支付物业费。"
)


@pytest.mark.parametrize(
    ("later", "fate"),
    [
        (SUIT.format("孙示例", 3100), "updated"),
        (SUIT.format("孙某", 3000), "updated"),
        (SUIT.format("孙示列", 3000), "updated"),
        (SUIT.format("孙示例", 3000) + "判决如下：被告于十日内支付全部欠款。" * 9, "updated"),
        (SUIT.format("周虚构", 3000), "added"),
        (SUIT.format("周某", 4200), "added"),
    ],
    ids=["sum", "masked", "typo", "completed", "other party", "other masked party"],
)
def test_a_correction_is_told_from_the_next_of_a_series(corpus, jsonl, later, fate):
    corpus.ingest(jsonl("x.jsonl", {"id": "1", "text": SUIT.format("孙示例", 3000)}))
    assert getattr(corpus.ingest(jsonl("x.jsonl", {"id": "1", "text": later})), fate) == 1


def test_a_cause_too_long_for_postgresql_fails_its_row_alone(postgres_url, jsonl, tmp_path):
    cause = "".join(map(chr, random.Random(0).sample(range(0x4E00, 0x9FA5), 1500)))
    rows = [{"id": n, "text": FACTS.format(n), "cause": "民间借贷"} for n in range(3)]
    rows[1]["cause"] = cause
    with Leian(Settings(data_dir=tmp_path, database={"url": postgres_url})) as leian:
        report = leian.ingest(jsonl("x.jsonl", *rows))
    assert fates(report) == (2, 0, 0, 1)
    assert report.remarks[0].failure.code == "value_too_long_to_store"
