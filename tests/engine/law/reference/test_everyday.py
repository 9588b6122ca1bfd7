import pytest

from engine.law.reference.everyday import distinctive_facts, legal_words, without_chatter
from engine.law.reference.relations import truer_cause


def test_everyday_words_bring_only_the_legal_words_that_are_lacking():
    assert legal_words("房东不给 房 租 收据") == ["出租人", "租赁", "租金"]
    assert legal_words("房租即租金") == []


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("有身孕后在试用期被辞退", ["怀孕", "试用期"]),
        ("被告人没有自首，但已退赃", ["退赃"]),
        ("借钱不还", []),
    ],
)
def test_distinctive_facts_are_those_stated(text, facts):
    assert list(distinctive_facts(text)) == facts


@pytest.mark.parametrize(
    ("facts", "truer"),
    [
        ("被告赊购化肥，写下欠条，约定利息", "买卖合同纠纷"),
        ("被告为购买化肥向原告借款，写下欠条", None),
        ("被告在县信用社贷款五万元，逾期未还", "金融借款合同纠纷"),
        ("原告从银行贷款后转借被告", None),
        ("原告作为保证人代偿了借款", "追偿权纠纷"),
        ("我替表弟把信用社的八万贷款还了", "追偿权纠纷"),
        ("欠我三个月工钱，打了欠条", "劳务合同纠纷"),
        ("被告人谎称做生意，借款后失联", "诈骗罪"),
        ("被告谎称做生意，向原告借款后失联", None),
    ],
)
def test_what_a_debt_arose_from_decides_its_cause(facts, truer):
    assert truer_cause("民间借贷纠纷", facts) == truer
    assert truer_cause("离婚纠纷", facts) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("他现在还是不肯退我三千押金", ["退", "押金"]),
        ("转让标的为个人股权", ["转让标的为个人股权"]),
        ("想要十倍赔偿", ["十倍赔偿"]),
    ],
)
def test_chatter_goes_and_legal_words_that_hold_it_stay(text, words):
    assert without_chatter(text).replace(",", " ").split() == words


@pytest.mark.parametrize(
    ("charge", "facts", "truer"),
    [
        ("故意伤害罪", "他把我打伤了，我要他赔医药费", "生命权、身体权、健康权纠纷"),
        ("故意伤害罪", "我把人打伤被刑拘，对方要我赔十万", None),
        ("危险驾驶罪", "他酒后开车撞了我，不肯赔", "机动车交通事故责任纠纷"),
        ("危险驾驶罪", "酒后开车被查", None),
    ],
)
def test_damages_with_no_prosecution_are_a_civil_matter(charge, facts, truer):
    assert truer_cause(charge, facts) == truer


def test_illness_or_pregnancy_at_work_is_no_medical_dispute():
    assert truer_cause("医疗损害责任纠纷", "产假没休完，单位就不要我了") == "劳动争议"
    assert truer_cause("医疗损害责任纠纷", "单位体检的医院漏诊") is None
