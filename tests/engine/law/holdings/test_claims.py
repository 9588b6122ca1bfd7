import datetime

import pytest

from engine.law.held import InterestTerms
from engine.law.parse import parse

REST = "驳回原告的其他诉讼请求。"
FULL, PART, NONE, DROPPED = "granted", "partly_granted", "refused", "withdrawn"


def fates(judgment, heads=False):
    return [
        (one.kind, one.claimed, one.disposition, one.awarded)
        for one in judgment.claims
        if bool(one.part_of) == heads
    ]


@pytest.mark.parametrize(
    ("prayer", "ruling", "winner", "expected"),
    [
        (
            "判令被告归还借款8万元。",
            "被告李某归还原告张某1借款80000元。",
            "plaintiff",
            [("principal", 80000, FULL, 80000)],
        ),
        (
            "判令被告赔偿5000元。",
            "被告李某赔偿原告张某1500元。",
            "mixed",
            [("compensation", 5000, PART, 500)],
        ),
        (
            "判令被告赔偿9000元。",
            "被告赔偿原告共6000元，扣除其已支付的2000元，应于十日内再赔偿4000元。",
            "mixed",
            [("compensation", 9000, PART, 4000)],
        ),
        (
            "判令被告支付货款3万元。",
            "驳回原告的诉讼请求。",
            "defendant",
            [("price", 30000, NONE, None)],
        ),
        (
            "1.退还货款90元；2.赔偿1000元。",
            f"一、被告退还原告货款90元；二、{REST}",
            "mixed",
            [("refund", 90, FULL, 90), ("punitive", 1000, NONE, None)],
        ),
        (
            "返还货款90元并支付三倍价款赔偿金270元。",
            f"一、被告返还原告货款90元并赔偿原告已付货款三倍损失270元；二、{REST}",
            "plaintiff",
            [("refund", 90, FULL, 90), ("punitive", 270, FULL, 270)],
        ),
        (
            "被告支付工程款2万元、违约金1万元，共计3万元。",
            "被告支付原告3万元。",
            "plaintiff",
            [("price", 20000, FULL, 20000), ("penalty", 10000, FULL, 10000)],
        ),
        (
            "被告支付欠款9000元。",
            "被告给付原告劳务工资9000元。",
            "plaintiff",
            [("wages", 9000, FULL, 9000)],
        ),
        (
            "赔偿各项损失9万元。",
            "一、被告李某在保险限额12万元内赔偿原告3万元；二、被告周某赔偿原告损失5万元的40%，即2万元。",
            "mixed",
            [("compensation", 90000, PART, 50000)],
        ),
        (
            "赔偿损失9000元。",
            "原告的损失为8000元，由被告赔偿6000元，扣除已垫付的1000元，尚应赔偿5000元。",
            "mixed",
            [("compensation", 9000, PART, 5000)],
        ),
        (
            "被告每月支付抚养费1200元。",
            "被告每月给付抚养费800元。",
            "mixed",
            [("maintenance", 1200, PART, 800)],
        ),
        (
            "1.准予离婚；2.婚生女由原告抚养。",
            "不准原告与被告离婚。",
            "defendant",
            [("divorce", None, NONE, None), ("custody", None, NONE, None)],
        ),
        (
            "解除双方的租赁合同，退还押金3000元。",
            "一、解除双方的租赁合同；二、被告退还原告押金3000元，原告同时向被告返还房屋。",
            "plaintiff",
            [("termination", None, FULL, None), ("refund", 3000, FULL, 3000)],
        ),
        (
            "被告承担本案诉讼费200元，支付租金700元。",
            "被告支付原告租金700元。",
            "plaintiff",
            [("rent", 700, FULL, 700)],
        ),
        (
            "原告无需支付被告经济补偿金9000元。",
            "原告无需向被告支付经济补偿金9000元。",
            "plaintiff",
            [("no_liability", None, FULL, None)],
        ),
    ],
)
def test_each_claim_stands_beside_what_was_awarded(civil, prayer, ruling, winner, expected):
    judgment = civil(prayer, ruling)
    assert (judgment.winner, fates(judgment)) == (winner, expected)


def test_a_claim_that_a_masked_sum_may_answer_is_not_called_refused(civil):
    ruling = f"一、被告退还原告货款200元；二、被告赔偿原告甲某20**元；三、{REST}"
    judgment = civil("1.退还货款200元；2.赔偿损失2500元。", ruling)
    assert fates(judgment) == [("refund", 200, FULL, 200), ("compensation", 2500, None, None)]


def test_less_than_was_claimed_is_a_partial_win(civil):
    assert civil("判令被告赔偿5000元。", "被告赔偿原告500元。").outcome == "partly_upheld"


def test_a_claim_points_at_the_prayer_and_at_the_courts_words(civil):
    judgment = civil(
        "1.归还借款1万元；2.支付律师费900元。",
        f"一、被告归还原告借款1万元；二、{REST}",
        "律师费没有约定，不予支持。",
    )
    fees = judgment.claims[1]
    assert judgment.text[fees.start : fees.end] == "2.支付律师费900元。"
    words = [judgment.text[one.start : one.end] for one in fees.evidence]
    assert words == [f"二、{REST}", "律师费没有约定，不予支持。"]


@pytest.mark.parametrize(("rate", "disposition"), [("月利率2%", FULL), ("年利率6%", PART)])
def test_interest_has_its_terms_and_its_base_is_no_award(civil, rate, disposition):
    terms = "（以5万元为基数，自2019年3月1日起按{}计算至付清之日止）"
    judgment = civil(
        f"归还借款5万元及利息{terms.format('年利率24%')}。",
        f"被告归还原告借款5万元及利息{terms.format(rate)}。",
    )
    assert fates(judgment)[1] == ("interest", None, disposition, None)
    yearly = 24 if disposition == FULL else 6
    assert judgment.claims[1].interest == InterestTerms(
        yearly, None, 50000, datetime.date(2019, 3, 1)
    )


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "庭审中，原告将第一项诉讼请求变更为支付货款7000元，并放弃违约金。",
            [("price", 7000, FULL, 7000), ("penalty", 500, DROPPED, None)],
        ),
        (
            "审理中，原告撤回第2项诉讼请求。",
            [("price", 9000, PART, 7000), ("penalty", 500, DROPPED, None)],
        ),
    ],
)
def test_amendments_are_followed(civil, change, expected):
    judgment = civil(
        "1.支付货款9000元；2.支付违约金500元。", "被告支付原告货款7000元。", findings=change
    )
    assert sorted(fates(judgment), reverse=True) == expected


def test_a_counterclaim_is_kept_apart(civil):
    judgment = civil(
        "支付货款9000元。",
        "一、被告支付原告货款9000元；二、原告赔偿被告损失2000元；三、驳回被告的其他反诉请求。",
        findings="被告提出反诉请求：判令原告赔偿损失6000元。",
    )
    assert fates(judgment) == [("price", 9000, FULL, 9000), ("compensation", 6000, PART, 2000)]
    assert ([one.counterclaim for one in judgment.claims], judgment.winner) == (
        [False, True],
        "mixed",
    )


def test_a_lump_sum_for_several_claims_is_given_to_none_of_them(civil):
    judgment = civil("1.退还押金8000元；2.赔偿损失5000元。", f"一、被告支付原告9000元；二、{REST}")
    assert fates(judgment) == [
        ("refund", 8000, None, None),
        ("compensation", 5000, None, None),
        ("other_payment", None, None, 9000),
    ]
    assert judgment.winner == "mixed"


def test_a_guarantee_is_granted_in_part_if_a_surety_is_spared():
    judgment = parse(
        "某某县人民法院\n民事判决书\n原告：张某。\n被告：李某。\n被告：周某。\n被告：吴某。\n"
        "原告向本院提出诉讼请求：1.李某归还借款1万元；2.周某、吴某对李某的债务承担连带责任。\n"
        "本院认为，吴某的保证期间已过。判决如下：\n一、被告李某归还原告借款1万元；\n"
        f"二、被告周某对上述债务承担连带责任；\n三、{REST}"
    )
    assert ("guarantee", None, PART, None) in fates(judgment)


def test_each_head_of_loss_is_what_the_court_allowed(civil):
    judgment = civil(
        "赔偿医疗费4000元、误工费9000元、精神抚慰金2000元，共计15000元。",
        f"一、被告赔偿原告4900元；二、{REST}",
        "1.医疗费4000元；2.原告主张误工费9000元，依据不足，本院酌定3000元（100元/天×30天）；3.精神抚慰金，于法无据，不予支持。被告承担70%。",
    )
    assert fates(judgment) == [("compensation", 15000, PART, 4900)]
    assert fates(judgment, heads=True) == [
        ("medical", 4000, FULL, 4000),
        ("lost_earnings", 9000, PART, 3000),
        ("distress", 2000, NONE, None),
    ]


@pytest.mark.parametrize(
    ("reasoning", "allowed"),
    [
        ("误工费，按实际减少的收入，本院确定误工费为4200元；衣服，酌情确定其损失为1200元。", 4200),
        (
            "误工费。原告主张按平均工资计算误工损失为9000元。结合原告主张的期限，核定为6100元。",
            6100,
        ),
        ("误工费部分，误工期计算60日，故误工费共计5400元。", 5400),
        ("医疗费4000元（包含被告垫付的800元）、误工费70元／天×90天=6300元。", 6300),
        ("住院期间误工费为900元，出院后为600元，合计1500元。", 1500),
        ("误工费9000元，被告认为期限过长，结合鉴定意见，故对误工费本院认定5100元。", 5100),
        ("本院酌定误工费300元，综上，原告损失为4300元。", 300),
        ("误工费，酌情确认为300元。上述费用合计4300元。", 300),
    ],
)
def test_a_loss_is_the_courts_own_figure_for_that_head(civil, reasoning, allowed):
    judgment = civil(
        "赔偿医疗费4000元、误工费9000元，共计13000元。",
        f"一、被告赔偿原告4900元；二、{REST}",
        reasoning,
    )
    assert ("lost_earnings", 9000, PART, allowed) in fates(judgment, heads=True)


def test_a_yearly_wage_that_is_divided_is_not_the_sum_claimed(civil):
    judgment = civil(
        "赔偿损失13000元（医疗费4000元、误工费36500元/365天×90天=9000元）。",
        f"一、被告赔偿原告7000元；二、{REST}",
        "1.医疗费4000元；2.误工费3000元。",
    )
    assert ("lost_earnings", 9000, PART, 3000) in fates(judgment, heads=True)


@pytest.mark.parametrize(
    "reasoning",
    [
        "处理丧葬事宜的误工费，本院酌定600元。",
        "二原告均受伤。1.误工费3000元；2.另一人的误工费，本院酌定600元。",
    ],
)
def test_another_persons_lost_earnings_do_not_answer_the_claim(civil, reasoning):
    judgment = civil(
        "赔偿医疗费4000元、误工费9000元。", f"一、被告赔偿原告4900元；二、{REST}", reasoning
    )
    assert not any(one.awarded for one in judgment.claims if one.kind == "lost_earnings")


def test_plaintiffs_who_are_assessed_apart_have_no_heads_of_loss():
    judgment = parse(
        "某某县人民法院\n民事判决书\n原告：张三丰，男。\n原告：何小莲，女。\n被告：李某，女。\n"
        "原告向本院提出诉讼请求：赔偿医疗费4000元、营养费900元。事实和理由：被告撞伤原告。\n"
        "本院认为，张三丰的损失应获赔偿。何小莲的损失中，营养费不予支持。判决如下：\n"
        f"一、被告赔偿原告4500元；二、{REST}"
    )
    assert [one.kind for one in judgment.claims] == ["compensation"]


def test_a_loan_in_renminbi_names_no_borrower(civil):
    judgment = civil("被告返还借款人民币8万元。", "被告返还原告借款人民币8万元。")
    assert fates(judgment) == [("principal", 80000, FULL, 80000)]


def test_a_guarantors_recourse_is_no_claim(civil):
    judgment = civil("被告归还借款8万元。", "被告归还原告借款8万元。被告承担保证责任后可以追偿。")
    assert fates(judgment) == [("principal", 80000, FULL, 80000)]


def test_a_corrected_sum_of_interest_is_no_further_claim(civil):
    judgment = civil(
        "被告归还借款8万元及利息5000元。庭审中，原告就诉请的利息明确为：按月计算，合计5200元，原利息5000元有误。",
        "被告归还原告借款8万元。",
    )
    assert {one.kind for one in judgment.claims} == {"principal", "interest"}


@pytest.mark.parametrize(
    ("ruling", "awarded"),
    [
        ("一、被告在交强险内赔偿原告5000元，在商业险内赔偿原告剩余损失600元的70%，计420元", 5420),
        ("一、被告赔偿原告损失9000元，冲减被告垫付的2000元，最后赔偿额为7000元", 7000),
        ("被告李某赔偿原告2000元。驳回原告对被告周某的诉讼请求。被告李某另赔偿原告3000元", 5000),
    ],
)
def test_compensation_is_what_is_left_to_pay(civil, ruling, awarded):
    (claim,) = civil("赔偿损失13000元。", f"{ruling}。").claims
    assert claim.awarded == awarded


def test_the_working_of_a_sum_is_not_added_to_it(civil):
    ruling = "被告归还借款5000元、利息700元［1、利息500元，按月利率2%计；2.利息200元］。"
    _, interest = civil("归还借款5000元及利息700元。", ruling).claims
    assert interest.awarded == 700


BELOW = "一、李某归还张某借款10万元；二、李某支付张某律师费5000元。"


@pytest.mark.parametrize(
    ("ruling", "winner", "principal", "fees"),
    [
        ("驳回上诉，维持原判。", "plaintiff", (FULL, 100000), (FULL, 5000)),
        (
            "一、撤销一审判决；二、驳回被上诉人张某的诉讼请求。",
            "defendant",
            (NONE, None),
            (NONE, None),
        ),
        (
            "一、维持一审判决第二项；二、变更一审判决第一项为：李某归还张某借款6万元。",
            "mixed",
            (PART, 60000),
            (FULL, 5000),
        ),
        (
            "一、维持一审判决第一项；二、撤销一审判决第二项，即“李某支付张某律师费5000元”；三、驳回张某的其他诉讼请求。",
            "mixed",
            (FULL, 100000),
            (NONE, None),
        ),
        ("撤销一审判决，发回某某县人民法院重审。", None, (None, None), (None, None)),
    ],
)
def test_on_appeal_it_is_what_finally_stands(appeal, ruling, winner, principal, fees):
    judgment = appeal(BELOW, ruling)
    assert judgment.winner == winner
    assert fates(judgment) == [("principal", 100000, *principal), ("legal_fees", 5000, *fees)]


def test_a_text_with_no_ruling_has_claims_and_no_verdict():
    judgment = parse("原告诉称，被告借款未还。请求判令被告归还借款5万元。")
    assert (judgment.winner, fates(judgment)) == (None, [("principal", 50000, None, None)])


@pytest.mark.parametrize(
    "prayer",
    [
        "被告支付货款5万元及利息，以8万元为限。",
        "被告偿还借款及利息（暂计至起诉日本金为5万元，利息为3万元，本息暂计为8万元）。",
        "被告支付货款5万元及逾期付款损失（截止到起诉日的逾期付款损失为3万元），共计8万元。",
    ],
)
def test_a_cap_or_a_total_is_not_the_interest_claimed(civil, prayer):
    claims = civil(prayer, "驳回原告的诉讼请求。").claims
    assert claims
    assert max(one.claimed or 0 for one in claims) == 50000


@pytest.mark.parametrize(
    ("order", "fate"),
    [
        ("被告周某对上述债务承担连带清偿责任", FULL),
        ("被告周某对上述债务承担保证责任", FULL),
        ("对李某的财产依法强制执行后仍不能清偿的部分，由被告周某承担保证责任", PART),
        ("被告周某对李某不能清偿的部分承担保证责任", PART),
    ],
)
def test_a_surety_who_pays_second_is_less_than_joint_liability(civil, order, fate):
    prayer = "1.李某归还借款5万元；2.周某对上述借款承担连带责任。"
    judgment = civil(prayer, f"一、被告李某归还借款5万元；二、{order}。")
    assert ("guarantee", None, fate, None) in fates(judgment)


@pytest.mark.parametrize(("who", "fate"), [("李某", NONE), ("李某、周某连带", None)])
def test_joint_liability_is_refused_only_if_no_order_has_it(civil, who, fate):
    judgment = civil(
        "李某归还借款5万元，周某承担连带责任。", f"一、被告{who}归还借款4万元；二、{REST}"
    )
    assert ("guarantee", None, fate, None) in fates(judgment)
