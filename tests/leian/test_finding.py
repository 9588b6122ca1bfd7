"""`find` in the Python API and the command line. Every case and name is made up."""

import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pytest

from leian import InputError
from leian.cli import main

NUMBER = "（2021）示0104民初7号"
TEXT = """示例省云溪市青禾区人民法院
民事判决书
{number}
原告：虚构甲（云溪）商贸有限公司，住所地示例省云溪市。
委托诉讼代理人：虚文，示例杜衡律师事务所律师。
被告：虚构乙，男，身份证号码110101199003071233。
原告虚构甲（云溪）商贸有限公司与被告虚构乙买卖合同纠纷一案，本案现已审理终结。
原告诉称：被告拖欠紫檀货款。
被告辩称：紫檀有裂纹。
经审理查明：𠮷某经手交付紫檀，被告（身份证号码110101199003071233）签收。青瓷未交付。
本院认为，{reasons}，按ＬＰＲ计息。判决如下：
被告虚构乙支付货款5000元。
审判员　虚　衡
二〇二一年五月{day}日"""
GUIDING = "指导案例924号\n甲诉乙买卖合同纠纷案\n关键词 民事/买卖\n裁判要点\n货款应付。\n基本案情\n"
GUIDING += "乙未付款。\n裁判结果\n判决乙付款。\n裁判理由\n法院生效裁判认为：应予支付。"


@pytest.fixture
def leian(corpus, jsonl):
    rows = {
        "sale": TEXT.format(number=NUMBER, reasons="参照指导案例24号、第924号，应付款", day="六"),
        "later": TEXT.format(
            number="（2021）示0104民初8号", reasons=f"同{NUMBER}和924号指导案例", day="七"
        ),
        "guiding": GUIDING,
    }
    corpus.ingest(jsonl("more.jsonl", *({"id": id, "text": text} for id, text in rows.items())))
    return corpus


def ids(leian, query=None, **options):
    return [hit.id for hit in leian.find(query, **{"k": 100} | options).hits]


def test_fields(leian):
    both = ["later", "sale"]
    expected = {
        "诉称:拖欠紫檀 辩称:裂纹 查明:𠮷 本院认为:lpr 裁判结果:5000元": both,
        "辩称:拖欠紫檀 OR 诉称:裂纹 OR 本院认为:紫檀": [],
        "原告:虚构甲(云溪) 被告:虚构乙 当事人:虚文": both,
        "被告:虚构甲 OR 原告:虚构乙": [],
        "审判员:虚衡 律师:虚文 律所:杜衡": both,
        "审判员:虚文 OR 律师:虚衡 OR 审判员:虚": [],
        "同句(紫檀 签收) 同段(紫檀 青瓷)": both,
        "同句(紫檀 青瓷) OR 同段(青瓷 裂纹) OR 辩称:同句(紫檀 签收)": [],
        "案号:示0104": both,
        "案号:民初7号": ["sale"],
        "标题:周某与吴某某": ["demo-01"],
    }
    assert {query: ids(leian, query, sort="date") for query in expected} == expected
    assert set(ids(leian, "刑法第二百六十四条")) == set(ids(leian, causes="盗窃罪")) != set()


def test_every_stored_number_finds_its_judgment_and_not_those_that_mention_it(leian):
    numbers = {hit.case_number: hit.id for hit in leian.find(k=100).hits if hit.case_number}
    assert len(numbers) == 42
    for number, id in numbers.items():
        assert ids(leian, number.replace("（", "(").replace("）", ") ")) == [id]
    assert ids(leian, "第924号指导性案例") == ["guiding"]


def test_cited_by(leian):
    found = leian.find(NUMBER)
    assert (found.cited_by, found.hits[0].cited_by, found.hits[0].cited_as) == (1, 1, NUMBER)
    (citing,) = leian.cited_by(NUMBER).hits
    assert (citing.id, [mark.text for mark in citing.excerpts[0].marks]) == ("later", [NUMBER])
    assert [hit.id for hit in leian.cited_by("guiding").hits] == ["later", "sale"]
    absent = leian.find("指导案例24号")
    assert (absent.total, absent.cited_by) == (0, 1)
    assert ids(leian, sort="cited")[0] == "guiding"
    leian.delete("later")
    assert leian.find(NUMBER).cited_by == 0
    assert [hit.cited_by for hit in leian.find(sort="cited", k=4).hits] == [1, 1, 1, 0]


def test_marks_are_the_words_as_the_judgment_writes_them(leian):
    hit = leian.find("lpr 同句(紫檀 签收) -撤诉").hits[0]
    marked = "".join(excerpt.marked() for excerpt in hit.excerpts)
    assert "𠮷某经手交付【紫檀】" in marked
    assert "按【ＬＰＲ】计息" in marked
    assert "【紫檀】有裂纹" not in marked


@pytest.mark.parametrize("sort", ["relevance", "date", "oldest", "court_level", "cited"])
def test_pages_hold_every_match_once_in_order(corpus, sort):
    pages = [corpus.find("某", sort=sort, page=page, k=15) for page in (1, 2, 3, 10**12)]
    hits = [hit for page in pages for hit in page.hits]
    assert {page.total for page in pages} == {len({hit.id for hit in hits})} == {40}
    assert [hit.rank for hit in hits] == list(range(1, 41))
    order = {
        "relevance": lambda hit: hit.score,
        "date": lambda hit: hit.date,
        "oldest": lambda hit: -hit.date.toordinal(),
        "court_level": lambda hit: (hit.court_level == "intermediate", hit.date),
        "cited": lambda hit: (hit.cited_by, hit.date),
    }[sort]
    assert hits == sorted(hits, key=order, reverse=True)


def test_a_facet_narrows_to_its_count(leian):
    for name, counts in leian.find("判决").facets.items():
        for one in counts[:3]:
            narrowed = {
                "cause": {"causes": one.value},
                "year": {"filters": {"date_from": one.value, "date_to": one.value}},
            }.get(name, {"filters": {name: one.value}})
            assert leian.find("判决", k=1, **narrowed).total == one.count, (name, one)


ELEMENT_TESTS = {
    "保证人=有": lambda stated: ("guarantor", True) in stated,
    "约定利率＞12%": lambda stated: any(n == "annual_rate" and v > 12 for n, v in stated),
    "annual_rate>=12 annual_rate<24": lambda stated: any(
        n == "annual_rate" and 12 <= v < 24 for n, v in stated
    ),
    "principal=6万-18万": lambda stated: any(
        n == "principal" and 6e4 <= v <= 18e4 for n, v in stated
    ),
    "delivery=cash、app": lambda stated: {("delivery", "cash"), ("delivery", "app")} & stated,
}


def test_filters_on_elements_sums_and_authority(leian):
    stored = [leian.show(id) for id in ids(leian)]
    for typed, holds in ELEMENT_TESTS.items():
        expected = [one.id for one in stored if holds({(e.name, e.value) for e in one.elements})]
        assert ids(leian, filters={"element": typed}) == expected != [], typed
    sums = {"amount_from": "3万", "amount_to": "40,000元"}
    expected = [one.id for one in stored if 30_000 <= (one.amount or 0) <= 40_000]
    assert ids(leian, filters=sums) == expected
    searched = leian.search("被告借款未还", any_cause=True, rerank=False, filters=sums)
    assert {hit.id for hit in searched.hits} == set(expected)
    assert ids(leian, filters={"authority": "guiding"}) == ["guiding"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"sort": "best"}, "sort_unknown"),
        ({"page": 0}, "page_out_of_range"),
        ({"k": 0}, "hits_out_of_range"),
        ({"query": "借" * 2001}, "keywords_too_long"),
        ({"out": "found.pdf"}, "export_format_unknown"),
        ({"filters": {"element": "担保者=有"}}, "element_unknown"),
        ({"filters": {"element": "保证人>1"}}, "element_value"),
        ({"filters": {"amount_from": "许多"}}, "figure_unreadable"),
        ({"filters": {"amount_from": 2, "amount_to": 1}}, "amounts_backwards"),
    ],
)
def test_refusals(corpus, options, code):
    with pytest.raises(InputError) as refused:
        corpus.find(**options)
    assert refused.value.code == code


def test_every_match_is_exported_masked(leian):
    for name in ("found.xlsx", "found.csv", "found.jsonl"):
        leian.find("签收 紫檀", k=1, sort="oldest", out=name)
    with Path("found.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["文书ID"], row["审判人员"]) for row in rows] == [
        ("sale", "虚衡"),
        ("later", "虚衡"),
    ]
    assert "【签收】" in rows[0]["摘录"]
    cells = list(openpyxl.load_workbook("found.xlsx").active.values)
    lines = Path("found.jsonl").read_text("utf-8").splitlines()
    assert (len(cells), len(lines)) == (3, 2)
    assert "19900307" not in str([rows, cells, lines])
    leian.find("签收 紫檀", out="plain.csv", mask=False)
    assert "19900307" in Path("plain.csv").read_text("utf-8")


def test_the_matches_are_asked_and_watched(leian, jsonl):
    found = leian.find("紫檀 -石榴", k=1, questions="判决结果是什么？", watch=True, name="紫檀")
    (asked,) = leian.answers(found.search_id)
    assert [answer.id for answer in asked.answers] == ["later", "sale"]
    assert "紫檀" in leian.stored_search(found.search_id).hits[0].snippet
    texts = {
        id: TEXT.format(number=f"（2021）示0104民初{number}号", reasons=id, day="八")
        for id, number in (("新案", 9), ("石榴", 10))
    }
    leian.ingest(jsonl("new.jsonl", *({"id": id, "text": text} for id, text in texts.items())))
    (night,) = leian.nightly(datetime.date.today()).searches
    assert [move.id for move in night.entered] == ["新案"]
    assert len(leian.answers(night.search_id)[0].answers) == 3


def test_the_command(leian, capsys, caplog):
    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as exit:
            main(["find", *arguments])
        printed = capsys.readouterr()
        assert exit.value.code == code, printed.err
        return printed

    found = json.loads(run("紫檀", "-924号指导", "--cause", "买卖合同", "--json").out)
    assert (found["total"], [hit["id"] for hit in found["hits"]]) == (1, ["sale"])
    assert found["facets"]["year"] == [{"value": 2021, "count": 1}]
    assert json.loads(run("--cited", NUMBER, "--json").out)["hits"][0]["id"] == "later"
    browsed = run("--sort", "court-level", "-k", "2", "--page", "2").out
    assert "43 found: page 2 of 22" in browsed
    assert "民间借贷纠纷 18" in browsed
    assert "【青瓷】" in run("青瓷").out
    assert "括号没有闭合" in run("(紫檀", code=1).err
    assert "--caus" in run("紫檀", "--caus", "盗窃罪", code=1).err
    assert run("紫檀，青瓷").out == "0 found.\n"
    assert "use a space" in caplog.text
