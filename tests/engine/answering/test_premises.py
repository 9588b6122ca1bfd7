"""A question that only resembles what a judgment says gets no answer of it.

The model is a stand-in that is sure of the wrong answer. All parties are fictional.
"""

import pytest

from engine.law.parse import parse
from engine.law.questions.intent import read_intent
from engine.law.questions.premises import lacking
from tests.engine.answering.test_routing import APPEAL, LOAN, OPENING, THEFT, ask, guessing

NOTICE = "如不服本判决，可在十五日内上诉于某某市中级人民法院。\n审判员"
FIRST = parse(LOAN.text.replace("审判员", NOTICE))


@pytest.mark.parametrize(
    ("question", "judgment"),
    [
        ("二审法院判决被告支付多少元？", FIRST),
        ("二审判了几年？", THEFT),
        ("再审结果如何？", APPEAL),
        ("被告上诉了吗？", FIRST),
        ("判决是否已经生效？", FIRST),
        ("被告是否已经履行判决？", FIRST),
        ("第三人承担什么责任？", FIRST),
        ("什么时候起诉的？", FIRST),
        ("公诉机关建议判几年？", THEFT),
        ("是否属于共同犯罪？", THEFT),
    ],
)
def test_what_is_never_mentioned_is_not_stated_and_needs_no_model(question, judgment):
    answer = ask(question, judgment)
    assert (answer.kind, answer.unsure) == ("unknown", False)


@pytest.mark.parametrize(
    ("question", "judgment", "expected"),
    [
        ("被告人构成盗窃罪吗？", THEFT, "yes"),
        ("被告人是否构成抢劫罪？", THEFT, "no"),
        ("是否并处罚金？", THEFT, "yes"),
        ("被告人是否被判处无期徒刑？", THEFT, "no"),
        ("被告人是否被判无罪？", THEFT, "no"),
        ("被告是谁？", LOAN, "乙某 丙某"),
        ("上诉人是谁", APPEAL, "乙某"),
        ("诉讼费由谁承担？", LOAN, "案件受理费2760元，由被告负担"),
    ],
)
def test_the_record_has_the_verdict_the_parties_and_the_fees(question, judgment, expected):
    answer = ask(question, judgment)
    assert (" ".join(answer.strings) if answer.spans else answer.kind) == expected


def test_the_law_applied_is_quoted_whole():
    laws = "《中华人民共和国合同法》第二百零六条、《中华人民共和国担保法》第十八条"
    judgment = parse(LOAN.text.replace("判决如下", f"依照{laws}之规定，判决如下"))
    assert list(ask("法院适用了哪些法条？", judgment).strings) == [laws]


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("原告是否向被告借款？", "被告乙某向原告甲某借款9万元。"),
        ("原告是否需要向被告付款？", "原告要求被告付款，于法有据，本院予以支持。"),
        ("被告是否打了被害人？", "被告已取得被害人的谅解，本院予以确认。"),
        ("被害人是否赔偿了被告人？", "被告人已赔偿被害人的损失，可对被告人从宽处理。"),
        ("被告没有还款吗？", "被告已经还款。"),
        ("是否构成侵权？", "根据《中华人民共和国侵权责任法》第三十条之规定：\n"),
        ("法院是否判决解除合同？", "合同合法有效，双方应当履行合同。原告曾想解除。"),
        ("是否支持利息？", "判决如下：被告归还借款9万元，逾期则加倍支付迟延履行期间的债务利息。"),
    ],
)
def test_a_yes_needs_words_that_say_the_same(question, sentence):
    judgment = parse(f"{OPENING}本院认为，{sentence}")
    assert ask(question, judgment, guessing("yes", sentence[-12:-8])).kind != "yes"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("双方什么时候签订合同？", "nothing"),
        ("是否借钱给他？", "nothing"),
        ("什么时候履行合同？", "a word"),
        ("被害人是否构成侵权？", "every word"),
    ],
)
def test_what_an_answers_sentence_lacks_of_the_question(question, expected):
    sentence = "依照《侵权责任法》，被害人与甲某于3月1日签订借款合同。"
    assert lacking(read_intent(question, LOAN), sentence) == expected


@pytest.mark.parametrize("question", ["被告人是否认罪认罚？", "被害人是否赔偿了被告人？"])
def test_a_circumstance_is_not_stretched(question):
    judgment = parse(THEFT.text.replace("被告人已退赃", "被告人当庭认罪，积极赔偿被害人"))
    assert ask(question, judgment, guessing("unknown", "被告人")).kind != "yes"


def test_a_remedy_that_is_sought_has_not_been_had():
    sale = (
        "原告甲某与被告某某超市买卖合同纠纷一案，本院已审理终结。\n原告诉称，食品过期，要求退货。"
    )
    assert ask("原告是否已经退货？", parse(sale), guessing("unknown", "原告")).kind != "yes"
