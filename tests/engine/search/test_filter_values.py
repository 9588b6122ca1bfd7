"""Filters as people give them."""

from datetime import date

import pytest

from engine.search.filter_values import read_filters
from leian import Filters, InputError

FACTS = "被告向原告借款10万元，到期未还。"


@pytest.mark.parametrize("mark", [" ", "\u3000", "、", "，", ",", ", ", "；"])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("province", ("浙江", "江苏省", "沪")),
        ("court", ("杭州中院", "象山县人民法院", "最高法")),
        ("court", ("某某、某甲林区人民法院", "浙江省 高级人民法院")),
        ("instance", ("first", "second")),
        ("must_not", ("担保", "10,000元", "“本金、利息”", "保证")),
    ],
)
def test_a_list_in_one_value(name, values, mark):
    assert getattr(read_filters({name: mark.join(values)}), name) == values


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("province", "内 蒙 古"),
        ("court", "浙江省高级人民法院 赔偿委员会"),
        ("court", "新疆维吾尔自治区高级人民法院 伊犁哈萨克自治州分院"),
        ("article", "合同法 第205条、第206条"),
        ("article", "合同法 解释二"),
        ("must", "“本金、利息”"),
        ("must", "所谓“借款”"),
        ("must_not", '"担保 保证"'),
    ],
)
def test_what_stays_whole(name, value):
    assert getattr(read_filters(Filters(**{name: (value,)})), name) == (value,)


def test_laws_parted_by_a_space():
    assert read_filters({"article": "刑法 民法典第680条"}).article == ("刑法", "民法典第680条")


def test_a_dictionary():
    given = {"must": "借条", "date_from": 2020, "date_to": "2021年", "court": None}
    assert read_filters(given) == Filters(
        must=("借条",), date_from=date(2020, 1, 1), date_to=date(2021, 12, 31)
    )


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"provinces": ["浙江"]}, "unknown_filter"),
        ({"must": [1]}, "filter_value_form"),
        ({"date_to": "某日"}, "date_unreadable"),
        ({"province": "浙江，江酥"}, "unknown_province"),
        ({"province": "、"}, "unknown_province"),
        ("浙江", "filters_form"),
        ({"citable": "false"}, "citable_form"),
        ({"winner": "nobody"}, "unknown_filter_value"),
    ],
)
def test_mistakes(corpus, given, code):
    with pytest.raises(InputError) as raised:
        corpus.search(FACTS, filters=given)
    assert raised.value.code == code


def test_no_province_of_a_list_is_dropped(corpus, jsonl):
    rows = [
        {"id": name, "court": f"{name}省高级人民法院", "text": f"经审理查明：{name}的{FACTS}"}
        for name in ("青海", "甘肃", "云南")
    ]
    corpus.ingest(jsonl("more.jsonl", *rows), causes="民间借贷纠纷")
    for filters in ({"province": "青海，甘肃"}, {"court": ["青海高院、甘肃高院"]}):
        found = corpus.search(FACTS, any_cause=True, rerank=False, filters=filters)
        assert {hit.id for hit in found.hits} == {"青海", "甘肃"}


@pytest.mark.parametrize("mark", [" ", "、", "，", ","])
def test_a_list_of_causes_in_a_sheet(corpus, jsonl, mark):
    causes = ("民间借贷纠纷", "走私、贩卖、运输、制造毒品罪", "盗窃罪")
    sheet = jsonl("sheet.jsonl", {"id": "a", "text": FACTS, "cause": mark.join(causes)})
    job = corpus.batch(sheet, rerank=False, filters={"instance": "first、second"})
    (row,) = corpus.jobs.results(job.job_id)
    assert row.search.causes == causes


def test_outcome_winner_and_citable(corpus):
    def found(**filters):
        return corpus.search(FACTS, k=50, rerank=False, filters=filters).hits

    every = found()
    wanted = {hit.id for hit in every if hit.winner == "plaintiff" and hit.citable}
    assert 0 < len(wanted) < len(every)
    assert {hit.id for hit in found(winner="plaintiff", citable=True)} == wanted
    assert {hit.outcome for hit in found(outcome="upheld")} == {"upheld"}
