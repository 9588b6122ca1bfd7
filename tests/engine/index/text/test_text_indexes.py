"""The contract of a text index, run against every back end."""

from dataclasses import replace
from datetime import date

import pytest

from engine.errors import InputError
from engine.index.conditions import Joined
from engine.index.text.fields import run
from engine.law.judgment import Citation, Judgment, Section
from engine.law.reference.causes import families
from engine.results.changes import Changes, Entry
from engine.results.filters import Filters

FACTS = "被告借款未还。"
CORPUS = {
    1: Judgment(
        f"{FACTS}驳回 其他\n请求（２４％）",
        court="浙江省杭州市西湖区人民法院",
        court_level="basic",
        province="浙江省",
        date=date(2019, 12, 31),
        case_type="civil",
        instance="first",
        document_type="judgment",
        case_number="（2019）浙0106民初1号",
        outcome="dismissed",
        winner="defendant",
        sections=(Section("facts", 0, len(FACTS)), Section("ruling", len(FACTS), len(FACTS) + 2)),
        citations=(Citation("合同法", "206", 0, 1),),
    ),
    2: Judgment(
        f'{FACTS}其他请求驳回，𠮷 a* OR "b"',
        court="北京市高级人民法院",
        court_level="high",
        province="北京市",
        date=date(2020, 1, 1),
        case_type="criminal",
        instance="second",
        document_type="ruling",
        outcome="affirmed",
        citations=(Citation("刑法", "264", 0, 1), Citation("刑法", "133-1", 0, 1)),
    ),
    3: Judgment(FACTS, citations=(Citation("刑法", "133", 0, 1),)),
}
FILTERS = [
    (Filters(), [1, 2, 3]),
    (Filters(court=("杭州市西湖区法院",)), [1]),
    (Filters(court=("北京市高级人民法院", "浙江省杭州市西湖区人民法院")), [1, 2]),
    (Filters(court_level=("high", "supreme")), [2]),
    (Filters(province=("浙江",)), [1]),
    (Filters(date_from=date(2020, 1, 1)), [2]),
    (Filters(date_to=date(2019, 12, 31)), [1]),
    (Filters(date_from=date(2019, 12, 31), date_to=date(2020, 1, 1)), [1, 2]),
    (Filters(case_type=("civil",)), [1]),
    (Filters(instance=("second",)), [2]),
    (Filters(document_type=("judgment",)), [1]),
    (Filters(article=("《中华人民共和国刑法》第二百六十四条",)), [2]),
    (Filters(article=("刑法:133",)), [3]),
    (Filters(article=("刑法第一百三十三条之一", "合同法:206")), [1, 2]),
    (Filters(article=("刑法",)), [2, 3]),
    (Filters(must=("驳回其他请求",)), [1]),
    (Filters(must=("驳回", "其他　请求")), [1, 2]),
    (Filters(must=("请求(24%)",)), [1]),
    (Filters(must=("未还驳回",)), []),
    (Filters(must=("驳",)), [1, 2]),
    (Filters(outcome=("affirmed", "upheld")), [2]),
    (Filters(winner=("defendant",)), [1]),
    (Filters(citable=True), [1]),
    (Filters(must=("𠮷",)), [2]),
    (Filters(must=('a* OR "b"',)), [2]),
    (Filters(must=("A*or",)), [2]),
    (Filters(must=("ｏＲ",)), [2]),
    (Filters(must_not=("or",)), [1, 3]),
    (Filters(must=("*",)), [2]),
    (Filters(must_not=("驳",)), [3]),
    (Filters(must_not=("“驳”",)), [3]),
    (Filters(must=("驳回",), must_not=("请求驳回", "撤诉")), [1]),
    (Filters(province=("浙江",), instance=("second",)), []),
]
BAD_FILTERS = [
    (Filters(province=("火星",)), "unknown province"),
    (Filters(court=(" ",)), "court filter is empty"),
    (Filters(court_level=("top",)), "use supreme, high"),
    (Filters(article=("第三条",)), "article"),
    (Filters(must=(" \n",)), "phrase of 0 characters"),
    (Filters(must_not=("借" * 501,)), "phrase of 501 characters"),
    (Filters(must=("借",) * 101), "too many phrases"),
    (Filters(date_from=date(2021, 1, 1), date_to=date(2020, 1, 1)), "swap"),
]


@pytest.fixture(params=["tantivy", "elasticsearch"])
def index(request, open_index):
    return open_index(request.param)


def keys(index, facts, families=(), filters=None, limit=10):
    return [hit.key for hit in index.search(facts, families, filters or Filters(), limit)]


def test_filters_choose_the_hits_and_leave_their_scores_alone(index, changes):
    index.apply(changes(1, CORPUS))
    everything = index.search(FACTS, (), Filters(), 10)
    for filters, expected in FILTERS:
        assert index.matching((), filters) == expected, filters
        hits = index.search(FACTS, ["借贷"], filters, 10)
        assert hits == [hit for hit in everything if hit.key in expected], filters


def test_a_bad_filter_is_refused_even_by_an_empty_index(index):
    for filters, message in BAD_FILTERS:
        with pytest.raises(InputError, match=message):
            index.search(FACTS, (), filters, 10)
        with pytest.raises(InputError, match=message):
            index.matching((), filters)


def test_only_facts_are_scored_and_only_within_the_causes(index, changes):
    index.apply(changes(1, CORPUS))
    index.apply(changes(2, {4: FACTS}, families=("买卖", "保证")))
    assert keys(index, "驳回其他请求") == [2]
    assert keys(index, FACTS, ["保证"]) == index.matching(["买卖", "保证"], Filters()) == [4]
    assert keys(index, FACTS, ["盗窃"]) == []


def test_queries_with_nothing_to_match_and_the_largest_query(index, changes):
    index.apply(changes(1, {1: FACTS, 2: "", 3: "\ud800\x00"}))
    assert keys(index, "") == keys(index, "2020 *") == keys(index, FACTS, limit=0) == []
    assert index.matching((), Filters()) == [1, 2, 3]
    long = "".join(chr(0x4E00 + i * i % 20_011) for i in range(99_000)) + FACTS * 100
    phrases = tuple(f"{i:03}" + "借" * 497 for i in range(100))
    assert keys(index, long, filters=Filters(must_not=phrases)) == [1]


def test_more_than_ten_thousand_are_not_cut_short_and_tie_by_key(index, changes):
    many = list(range(10_050))
    index.apply(changes(1, dict.fromkeys(reversed(many), "借款")))
    assert index.matching(["借贷"], Filters(must=("借款",))) == many
    assert [key for key, _ in index.contents()] == many
    assert keys(index, "借款", limit=3) == [0, 1, 2]
    assert keys(index, "借款", limit=10_020) == many[:10_020]
    last = index.find(run("借款"), "date", 10_045, 10, 5)
    assert (last.total, list(last.page)) == (10_050, many[-5:])
    assert last.facets["cause"] == {"借贷": 10_050}
    assert len(index.find(run("借款"), "relevance", 10_045, 10, 0).page) == 5


def test_orders_and_times_cited(index, changes):
    citing = {key: replace(CORPUS[key], cited_cases=("甲", "乙")[: key - 1]) for key in CORPUS}
    index.apply(changes(1, citing))
    orders = {"date": [2, 1, 3], "oldest": [1, 2, 3], "court_level": [2, 1, 3]}
    assert {order: list(index.find(Joined(), order, 0, 9, 0).page) for order in orders} == orders
    assert index.times_cited() == {"甲": 2, "乙": 1}
    assert index.times_cited(["乙", "丙"]) == {"乙": 1}
    index.apply(changes(2, removed=[3]))
    assert (index.times_cited(), index.times_cited([])) == ({"甲": 1}, {})


def test_top_tens_agree_between_back_ends(open_index, demo):
    entries = [Entry(key, 1, families(each.causes), each) for key, each in enumerate(demo)]
    embedded, server = open_index("tantivy"), open_index("elasticsearch")
    for index in (embedded, server):
        index.apply(Changes(entries, {}, 1))
    for judgment in demo:
        ours, theirs = keys(embedded, judgment.facts), keys(server, judgment.facts)
        assert ours[0] == theirs[0]
        assert len(set(ours) & set(theirs)) >= 9


@pytest.mark.parametrize("filters", [Filters(), Filters(must=("被告",), must_not=("驾驶",))])
def test_a_large_index_is_searched_in_parts_with_the_same_result(
    open_index, demo, monkeypatch, filters
):
    def found():
        return [index.search(one.facts, own, filters, 7) for one in demo[::9] for own in causes]

    index, causes = open_index("tantivy"), ((), families(demo[0].causes))
    entries = [Entry(key, 1, families(one.causes), one) for key, one in enumerate(demo * 2)]
    index.apply(Changes(entries, {}, 1))
    whole = found()
    monkeypatch.setattr("engine.index.text.tantivy._DOCUMENTS_A_THREAD", 10)
    monkeypatch.setattr("engine.index.text.tantivy._cores", lambda: 3)
    assert found() == whole
    assert all(whole)
