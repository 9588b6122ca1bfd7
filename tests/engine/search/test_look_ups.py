"""Numbers and articles in place of ids and facts. The cases are made up."""

import pytest

from engine.law.reference.typed_numbers import read_typed_number
from leian import InputError, NotFoundError

NUMBER, SHARED = "（2019）青0105民初71号", "（2014）城民初字第00173号"
BODY = (
    "经审理查明：被告{}借款未还。本院认为，应予归还。依照《海商法》第二十条，判决如下：归还借款。"
)
REPORT = (
    "{}\n甲诉乙借款合同纠纷案\n关键词 民事/借款\n裁判要点\n借款{}应还。\n基本案情\n乙借款未还。\n"
)
REPORT += "裁判结果\n判决乙归还借款。\n裁判理由\n法院生效裁判认为：应予归还。"


@pytest.fixture
def numbered(empty, jsonl):
    cases = [
        ("one", NUMBER, "2019-06-01"),
        ("early", SHARED, "2014-06-01"),
        ("late", SHARED, "2015-06-01"),
        ("（2020）青01民终5号", "（2020）青01民终6号", "2020-06-01"),
        ("hidden", "（2020）青01民终5号", "2020-07-01"),
    ]
    rows = [{"id": id, "案号": n, "date": day, "text": BODY.format(id)} for id, n, day in cases]
    rows += [
        {"id": "guiding", "text": REPORT.format("指导案例924号", "到期")},
        {"id": "library", "text": REPORT.format("入库编号 2023-08-2-103-901", "逾期")},
    ]
    empty.ingest(jsonl("cases.jsonl", *rows), causes="民间借贷纠纷")
    return empty


@pytest.mark.parametrize(
    "typed",
    [
        "(2019)青0105民初71号",
        " 〔２０１９〕青０１０５民初００７１号。\n",
        "[2019] 青 0105 民初 第71 号",
        "2019青0105民初71",
        "案号：（2019）青0105民初71号",
        "某市某区人民法院（2019）青0105民初71号民事判决书",
    ],
)
def test_spellings_of_a_number(typed):
    assert read_typed_number(typed) == read_typed_number(NUMBER)


@pytest.mark.parametrize(
    "facts",
    [f"被告不履行{NUMBER}", f"{NUMBER}判决后被告未还款", "5号楼漏水", "2019年借款10000", ""],
)
def test_facts_are_no_number(facts):
    number = read_typed_number(facts)
    assert not (number and number.certain)


def test_a_number_in_place_of_an_id(numbered):
    names = {
        "(2019)青0105民初071号": "one",
        "第924号指导性案例": "guiding",
        "2023-08-2-103-901": "library",
        "（2020）青01民终5号": "（2020）青01民终5号",
    }
    assert {name: numbered.show(name).id for name in names} == names
    assert numbered.search(like=NUMBER, rerank=False).query.like == "one"
    assert [a.id for a in numbered.ask("判决结果是什么？", doc=NUMBER).answers] == ["one"]
    with pytest.raises(InputError, match=r"2 judgments .* early .* late"):
        numbered.show("(2014)城民初字173号")
    with pytest.raises(NotFoundError, match="no stored judgment has the number"):
        numbered.show("指导案例92号")
    with pytest.raises(NotFoundError):
        numbered.delete(NUMBER)


def test_one_box(numbered):
    def ids(text, **options):
        return [hit.id for hit in numbered.search(text, **options).hits]

    assert ids("(2014)城民初字173号") == ["late", "early"]
    assert ids(SHARED, filters={"date_to": 2014}) == ["early"]
    assert ids("指导性案例924号") == ["guiding"]
    found = numbered.search("海商法第20条", k=1)
    assert ([hit.id for hit in found.hits], found.looked_up.total) == (["hidden"], 5)
    assert numbered.search("被告借款违反海商法第20条", rerank=False).looked_up is None
    assert numbered.search("还 ", any_cause=True).looked_up.total == 7
    for absent in ("（2019）青0105民初72号", "指导案例1号", "海商法第21条"):
        with pytest.raises(NotFoundError, match="库中没有"):
            numbered.search(absent)


def test_a_look_up_is_watched_but_has_no_facts_to_report_on(corpus):
    number = next(one.case_number for one in corpus.judgments() if one.case_number)
    found = corpus.search(number, watch=True)
    with pytest.raises(InputError, match="a search by the facts"):
        corpus.report(found, "report.docx", court="杭州市中级人民法院")
    corpus.delete(*(hit.id for hit in found.hits))
    corpus.nightly()
    assert corpus.stored_search(corpus.watches()[0].search_id).looked_up.total == 0
