"""The ranker, and how its opinion is weighed against CALQA's guess. All parties are fictional."""

from dataclasses import asdict

import pytest

from engine.answering import open_ended
from engine.answering.calqa.training.data import Example
from engine.answering.inquiry import Inquiry
from engine.answering.ranker import network
from engine.answering.ranker.candidates import choice_for
from engine.answering.ranker.training import samples_of, train
from engine.answering.routing import weighed
from engine.law.parse import parse
from engine.nn import checkpoint
from engine.results.answers import Answer

TEXT = (
    "某某县人民法院\n民事判决书\n（2020）某01民初3号\n原告：甲某。\n被告：乙某。\n"
    "原告甲某与被告乙某租赁合同纠纷一案，本院已审理终结。\n"
    "原告甲某向本院提出诉讼请求：判令被告支付租金24000元、修缮费5000元。\n"
    "被告乙某辩称，屋顶漏水导致仓库无法使用，原告一直不来修理，所以才没有交租。\n"
    "经审理查明，被告承租原告的仓库，交纳押金3000元，另付中介费800元。\n"
    "本院认为，被告关于屋顶漏水的抗辩没有证据，本院不予采纳。修缮费本院酌定为1200元。判决如下：\n"
    "一、被告乙某支付原告甲某租金24000元、修缮费1200元；\n二、驳回原告的其他诉讼请求。\n"
    "案件受理费525元，由被告负担。\n审判员　丁某\n二〇二〇年九月五日"
)
LEASE = parse(TEXT)
NO_GUESS = Answer("unknown", (), (), 0.3)


def choice_of(question):
    inquiry = Inquiry(question, LEASE)
    return choice_for(LEASE, inquiry.intent, inquiry.grounds)


def test_the_shipped_weights_are_for_todays_features():
    choice, config = choice_of("押金交了多少？"), network.shipped().config
    assert sorted(choice.features) == config.question_features
    assert sorted(choice.candidates[-1].features) == config.candidate_features


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("被告交了多少押金？", ["3000元"]),
        ("中介费是多少？", ["800元"]),
        ("被告说屋顶漏水，法院采纳了吗？", ["NO"]),
    ],
)
def test_the_ranker_answers_where_calqa_has_no_guess(question, expected):
    answer = weighed(Inquiry(question, LEASE), NO_GUESS, 0)
    assert (answer.strings, bool(answer.evidence)) == (expected, True)


def test_a_court_fee_is_no_candidate():
    assert 525 not in {one.value for one in choice_of("法院判了多少钱？").candidates}


def test_a_passage_is_one_speakers_unbroken_words():
    options = open_ended.options(Inquiry("被告是怎么解释屋顶漏水的？", LEASE), NO_GUESS)
    (passage,) = (one.answer for one in options if one.regression == "passage")
    assert passage.strings == [TEXT[TEXT.index("被告乙某辩称") : TEXT.index("\n经审理")]]


def test_a_long_judgment_has_a_bounded_number_of_candidates():
    judgment = parse(TEXT.replace("另付中介费800元。", "另付中介费800元。" * 2000))
    inquiry = Inquiry("押金交了多少？", judgment)
    assert len(inquiry.opinion.candidates) <= 80
    assert 3000 in inquiry.opinion.values


def test_training_learns_its_labels_and_the_checkpoint_keeps_them(tmp_path):
    def labelled(question, answer, support):
        places = ((TEXT.index(support), TEXT.index(support) + len(support)),) if support else ()
        return Example(0, question, TEXT, "", (answer,), places, judgment=LEASE)

    examples = [
        labelled("押金交了多少？", ("3000元",), "3000元"),
        labelled("漏水的抗辩成立吗？", ("NO",), "本院不予采纳"),
        labelled("仓库投保了吗？", (), ""),
    ]
    trained = train(list(samples_of(examples)), epochs=40)
    checkpoint.save(tmp_path, "ranker", checkpoint.arrays_of(trained), asdict(trained.config), {})
    loaded = network.load(tmp_path)
    deposit, leak, insured = (loaded.opinion(choice_of(one.question)) for one in examples)
    assert min(deposit.values[3000], sum(leak.no), insured.unknown) > 0.8
