"""Voices, spans and the schemas other than lending. Every party is fictional."""

import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.law.elements.extraction import extract
from engine.law.held import Claim
from engine.law.judgment import Judgment, Party, Passage, Section
from engine.law.parse import parse

LOAN, CRIME, SALE, ROAD = "民间借贷纠纷", "盗窃罪", "买卖合同纠纷", "机动车交通事故责任纠纷"
HURT, LOSS, WORK, HOME, REST = "健康权纠纷", "财产损害赔偿纠纷", "劳动争议", "离婚纠纷", "合同纠纷"

WORDINGS = [
    (CRIME, "窃得手机一部，价值人民币3200元，后赔偿被害人5000元。", {"amount": [3200]}),
    (CRIME, "砸破车窗窃得香烟，价值80元。经鉴定，该车辆损失价值1000元。", {"amount": [80]}),
    (CRIME, "窃得现金500元及摩托车。综上，盗窃两次，数额达3400元。", {"amount": [3400]}),
    (CRIME, "骗取王某2万元、李某3万元，共计5万元。", {"amount": [50000], "conduct": ["deceit"]}),
    (CRIME, "被告人主动到派出所投案，如实供述罪行。", {"surrender": [True], "confession": [True]}),
    (CRIME, "被告人在父亲陪同下投案。", {"surrender": [True]}),
    (CRIME, "被告人在家人劝说下投案。", {"surrender": [True]}),
    (CRIME, "有前科查证材料为证，民警起获作案工具。", {"prior_record": [], "recovered": []}),
    (CRIME, "被害人持木棍上前阻拦。", {"weapon": []}),
    (CRIME, "民警在旅馆将其抓获。", {"surrender": [False]}),
    (CRIME, "应从犯罪金额中扣除，被告人自杀未遂。", {"joint": [], "accessory": [], "attempt": []}),
    (
        CRIME,
        "未发现被告人李某有前科，其无力赔偿损失。",
        {"prior_record": [False], "restitution": [False]},
    ),
    (CRIME, "被告人经电话通知到案。", {"surrender": [True]}),
    (CRIME, "其行为不构成自首，也不属于坦白。", {"surrender": [False], "confession": [False]}),
    (CRIME, "辩护人所提自首的意见不予采纳。", {"surrender": [False]}),
    (CRIME, "被告人被民警抓获，拒不供认。", {"surrender": [False], "confession": [False]}),
    (CRIME, "被告人自愿认罪认罚。", {"plea": [True]}),
    (CRIME, "被告人系累犯。", {"recidivism": [True], "prior_record": [True]}),
    (CRIME, "被告人有前科，但不构成累犯。", {"recidivism": [False], "prior_record": [True]}),
    (CRIME, "被告人无犯罪前科。", {"prior_record": [False]}),
    (CRIME, "有前科查询记录为证。", {"prior_record": []}),
    (CRIME, "李某伙同他人作案，起次要作用。", {"joint": [True], "accessory": [True]}),
    (CRIME, "因被人发现而未能得逞。", {"attempt": [True]}),
    (CRIME, "已退赔损失并取得被害人谅解。", {"restitution": [True], "forgiveness": [True]}),
    (CRIME, "未赔偿损失，未取得被害人的谅解。", {"restitution": [False], "forgiveness": [False]}),
    (CRIME, "被害人不予谅解，赃物未能追回。", {"forgiveness": [False], "recovered": [False]}),
    (CRIME, "致一人重伤二级、一人轻微伤。", {"injury": ["serious"]}),
    (CRIME, "伤情未达到轻伤，属轻微伤。", {"injury": ["slight"]}),
    (CRIME, "持水果刀捅刺，致其死亡。", {"injury": ["death"], "weapon": [True]}),
    (CRIME, "多次入户盗窃。", {"repeated": [True], "conduct": ["burglary"]}),
    (CRIME, "协助民警抓获同案犯。", {"merit": [True]}),
    (CRIME, "作案时未满十八周岁，系限定责任能力人。", {"juvenile": [True], "diminished": [True]}),
    (CRIME, "其行为属防卫过当。", {"self_defence": ["excessive"]}),
    (CRIME, "无证据证明被害人存在过错。", {"victim_fault": [False]}),
    (CRIME, "血液中乙醇含量为182.5mg／100ml。", {"blood_alcohol": [182.5]}),
    (CRIME, "查获甲基苯丙胺，净重12.3克。", {"drug_weight": [12.3]}),
    (
        CRIME,
        "肇事后逃逸，负事故全部责任。",
        {"traffic_fault": ["full"], "conduct": ["driving", "fled"]},
    ),
    (CRIME, "被告人窃得手机后逃逸。", {"conduct": ["stealth"]}),
    (CRIME, "发生事故后，被告人没有逃逸。", {"conduct": []}),
    (CRIME, "被告人甲某驾车撞倒行人。甲某随即弃车逃逸。", {"conduct": ["fled"]}),
    (CRIME, "此前，乙某酒后肇事，驾车逃逸。被告人甲某遂将其打伤。", {"conduct": ["violence"]}),
    (CRIME, "乙某酒后肇事，驾车逃逸。被告人甲某遂将其打伤。", {"conduct": ["violence"]}),
    (CRIME, "被告人甲某在家中，乙某纠集三人持刀闯入。", {"joint": [], "weapon": []}),
    (CRIME, "乙某纠集被告人甲某前去寻仇。", {"joint": [True]}),
    (CRIME, "被告人甲某殴打他人。驾车的乙某与路边车辆相撞。", {"conduct": ["violence"]}),
    (CRIME, "四人闯入被告人住处，被告人将其打伤。", {"conduct": ["violence"]}),
    (CRIME, "被害人深夜上门，殴打被告人及其妻子。", {"conduct": []}),
    (CRIME, "乙某将被告人甲某打伤。", {"conduct": []}),
    (CRIME, "乙某对被告人甲某进行殴打，甲某将其刺伤。", {"conduct": ["violence"]}),
    (CRIME, "甲某醉酒后肇事。被告人如实供述。", {"conduct": ["driving", "drunk"]}),
    (SALE, "双方约定单价2400元，每台的售价为2600元。", {"price": []}),
    (SALE, "钢材价格3800元/吨，该批价值76000元。", {"price": [76000]}),
    (SALE, "被告共计支付50万元，尚欠货款金额为27万元。", {"price": [270000]}),
    (SALE, "产品一年内未出现质量问题。", {"breach": []}),
    (SALE, "原告与案外人签订《担保协议》。", {"written_contract": []}),
    (SALE, "双方约定电池的保质期为5年。", {"goods": []}),
    (SALE, "该商品已过保质期。", {"goods": ["food"]}),
    (CRIME, "乙某的损伤属轻伤，被告人甲某的损伤程度属重伤。", {"injury": ["minor"]}),
    (CRIME, "被告人造成的损伤属重伤。", {"injury": ["serious"]}),
    (LOAN, "借款额度累计不超过100万元。被告借款8万元。", {"principal": [80000]}),
    (CRIME, "案发当晚，被害人一方纠集数人。", {"joint": []}),
    (SALE, "每盒59元共计支付590元。", {"price": [590]}),
    (
        SALE,
        "原告在某网店购买奶粉，实付598元。",
        {"price": [598], "online": [True], "goods": ["food"]},
    ),
    (
        SALE,
        "商品无中文标签，要求退货并十倍赔偿。",
        {"breach": ["labelling"], "punitive": ["tenfold"], "rescission": [True]},
    ),
    (SALE, "经对账，被告尚欠货款8万元。", {"breach": ["unpaid"], "settled_account": [True]}),
    (SALE, "货物不存在质量问题，也不构成欺诈。", {"breach": [], "fraud": [False]}),
    (
        SALE,
        "双方未签订书面合同，原告支付了定金。",
        {"written_contract": [False], "deposit": [True]},
    ),
    (SALE, "原告系职业打假人。", {"professional_buyer": [True]}),
    (
        ROAD,
        "被告酒后驾车撞伤行人，负全部责任。",
        {
            "fault": ["full"],
            "violation": ["drunk"],
            "other_party": ["pedestrian"],
            "harm": ["injury"],
        },
    ),
    (ROAD, "被告负主要责任，原告负次要责任。", {"fault": ["shared"]}),
    (ROAD, "原告构成九级伤残、十级伤残。", {"harm": ["disability"], "disability_grade": [9]}),
    (ROAD, "原告受伤，不构成伤残。", {"harm": ["injury"]}),
    (
        ROAD,
        "该车投保了交强险，未投保商业三者险。",
        {"compulsory_insurance": [True], "commercial_insurance": [False]},
    ),
    (ROAD, "该车未投保机动车交通事故责任强制保险。", {"compulsory_insurance": [False]}),
    (
        ROAD,
        "该车挂靠在运输公司，被告已垫付医疗费。",
        {"keeper": ["affiliated"], "advance_paid": [True], "losses": ["medical"]},
    ),
    (ROAD, "请求赔偿医疗费2万元、误工费1万元，共计3万元。", {"claimed_amount": [30000]}),
    (HURT, "原告受雇干活时从脚手架坠落。", {"occasion": ["work", "fall"]}),
    (HURT, "商场未设警示标志，原告自身也有过错。", {"safety_duty": [True], "victim_fault": [True]}),
    (HURT, "原告系小学生，被告被行政拘留。", {"minor_victim": [True], "police": [True]}),
    (
        LOSS,
        "起火原因排除电气线路故障，不能排除电池自燃。",
        {"occasion": ["fire"], "source": ["battery"], "cause_unknown": [True]},
    ),
    (
        LOSS,
        "楼上漏水致地板损坏，经评估损失为2.6万元。",
        {"occasion": ["water"], "damaged": ["building"], "loss": [26000], "appraisal": [True]},
    ),
    (LOSS, "产品存在缺陷，未造成人员伤亡。", {"defect": [True], "personal_injury": [False]}),
    (
        LOSS,
        "消防大队出具火灾事故认定书，保险公司代位求偿。",
        {"official_finding": [True], "subrogation": [True]},
    ),
    (
        WORK,
        "双方未签订书面劳动合同，月工资5000元。",
        {"written_contract": [False], "monthly_wage": [5000]},
    ),
    (WORK, "公司未支付加班费及经济补偿。", {"claims": ["overtime", "severance"]}),
    (WORK, "公司以旷工为由解除劳动合同。", {"termination": ["misconduct"]}),
    (
        WORK,
        "原告在试用期内因怀孕被辞退。",
        {"termination": ["dismissed"], "probation": [True], "pregnancy": [True]},
    ),
    (
        WORK,
        "原告被派遣后受伤，被认定为工伤，仲裁委不予受理。",
        {"dispatch": [True], "work_injury": [True], "arbitration": ["refused"]},
    ),
    (
        HOME,
        "双方登记结婚，婚后生育一女，已分居两年半。",
        {"registered": [True], "children": [True], "separation": [30]},
    ),
    (
        HOME,
        "双方均系再婚，未生育子女，被告不同意离婚。",
        {"remarriage": [True], "children": [False], "contested": [True]},
    ),
    (
        HOME,
        "被告同意离婚，每月支付抚养费800元。",
        {"contested": [False], "monthly_maintenance": [800]},
    ),
    (HOME, "被告有外遇，不存在家庭暴力。", {"grounds": ["adultery"]}),
    (HOME, "证据不能证明被告赌博。", {"grounds": []}),
    (
        HOME,
        "法院曾判决不准离婚，现要求返还彩礼。",
        {"earlier_suit": [True], "issues": ["bride_price"]},
    ),
    (
        REST,
        "双方签订租赁合同，被告拖欠租金3万元，请求解除合同。",
        {
            "written_contract": [True],
            "amount": [30000],
            "breach": ["unpaid"],
            "remedy": ["termination"],
        },
    ),
    (REST, "原告不服处罚决定，申请行政复议。", {"administrative_act": ["penalty", "review"]}),
]


def values(judgment, name):
    return [element.value for element in extract(judgment) if element.name == name]


def voiced(*parts):
    """A loan's facts, from (voice, text) or (voice, text, by the lower court)."""
    text, passages = "", []
    for voice, words, *lower in parts:
        passages.append(Passage(voice, len(text), len(text + words), bool(lower)))
        text += words
    facts = Section("facts", 0, len(text))
    return Judgment(text, causes=(LOAN,), passages=tuple(passages), sections=(facts,))


@pytest.mark.parametrize(("cause", "text", "expected"), WORDINGS)
def test_wording(cause, text, expected):
    assert {name: values(Judgment(text, causes=(cause,)), name) for name in expected} == expected


def test_a_finding_outranks_an_allegation():
    judgment = voiced(
        ("claim", "被告借款10万元，月息3分，以现金交付，赵某提供担保，并以房屋抵押。"),
        ("finding", "被告借款8万元，月息2分，经银行转账，没有保证人。"),
    )
    names = ["principal", "annual_rate", "delivery", "guarantor", "collateral"]
    assert [values(judgment, name) for name in names] == [[80000], [24], ["bank"], [False], [True]]


@pytest.mark.parametrize(
    "text",
    [
        "原告诉称，被告借款10万元，约定月息3分。经审理查明，被告借款8万元，未约定利息。",
        "原告诉称：被告向其借款10万元。双方约定月息3分。本院查明：被告借款8万元。双方未约定利息。",
    ],
)
def test_a_finding_outranks_an_allegation_in_bare_text(text):
    judgment = Judgment(text, causes=(LOAN,))
    names = ["principal", "interest_agreed", "annual_rate"]
    assert [values(judgment, name) for name in names] == [[80000], [False], []]


def test_this_court_outranks_the_lower_one():
    judgment = voiced(("finding", "赵某提供担保。", True), ("finding", "赵某并非保证人。"))
    assert values(judgment, "guarantor") == [False]


@pytest.mark.parametrize(
    "released",
    ["赵某不对该借款承担保证责任。", "赵某无需承担连带保证责任。", "赵某不再承担担保责任。"],
)
def test_a_surety_who_is_released_is_a_surety_still(released):
    judgment = voiced(("finding", "赵某提供担保。", True), ("reasoning", released))
    assert values(judgment, "guarantor") == [True]


@pytest.mark.parametrize(("awarded", "price"), [(None, [9000]), (60000, [80000]), (90000, [])])
def test_a_price_is_no_less_than_what_is_ordered_paid_of_it(awarded, price):
    told = voiced(("claim", "供货总价款为8万元。"), ("finding", "第二份合同总价9000元。"))
    claims = (Claim("price", 0, 1, awarded=awarded),)
    assert values(replace(told, causes=(SALE,), claims=claims), "price") == price


def test_what_a_victim_sues_for_is_no_sum_of_the_crime():
    told = voiced(
        ("claim", "判令其赔偿各项损失，共计50万元。"), ("reasoning", "其行为属于正当防卫。")
    )
    claim, reasons = told.passages
    sections = (Section("facts", 0, claim.end), Section("reasoning", reasons.start, reasons.end))
    assert values(replace(told, causes=("故意伤害罪",), sections=sections), "amount") == []


def test_a_much_smaller_principal_stands_if_it_is_what_is_awarded():
    judgment = parse(
        "某某县人民法院\n民事判决书\n原告甲某与被告乙某民间借贷纠纷一案，本院已审理终结。\n"
        "原告诉请被告归还借款本金15万元。\n经审理查明，被告重新出具借据，载明借款15万元。\n"
        "本院认为，原告自认借款本金为5万元，予以采信。判决如下：\n被告归还原告借款本金5万元。"
    )
    assert values(judgment, "principal") == [50000]


def test_speech_reported_in_a_finding_is_still_an_allegation():
    judgment = voiced(("finding", "原告主张借款10万元。经查，被告借款8万元。"))
    assert values(judgment, "principal") == [80000]


def test_reasoning_and_rulings_raise_nothing_of_a_loan():
    judgment = voiced(
        ("finding", "被告借款8万元。", True),
        ("reasoning", "保证人应当担责。", True),
        ("ruling", "被告支付违约金。", True),
    )
    assert [element.name for element in extract(judgment)] == ["principal"]


def test_a_record_is_read_from_the_parties_and_a_surrender_from_the_reasoning():
    parties, facts = "被告人李某，曾因犯盗窃罪被判处拘役。", "李某窃得2000元。"
    text, end = parties + facts + "本院认为李某系自首。", len(parties + facts)
    sections = (
        Section("parties", 0, len(parties)),
        Section("facts", len(parties), end),
        Section("reasoning", end, len(text)),
    )
    judgment = Judgment(text, causes=(CRIME,), sections=sections)
    assert (values(judgment, "prior_record"), values(judgment, "surrender")) == ([True], [True])


def test_sides_of_an_appeal_are_those_of_the_first_instance():
    text = "上诉人（原审被告）：青禾公司。被上诉人（原审原告）：张某。原审被告：李某。"
    listed = [("青禾公司", "上诉人"), ("张某", "被上诉人"), ("李某", "原审被告")]
    parties = tuple(Party(n, role, text.index(n), text.index(n) + len(n)) for n, role in listed)
    judgment = Judgment(text, causes=(LOAN,), parties=parties)
    names = ["plaintiff_kind", "company_defendant", "defendant_count"]
    assert [values(judgment, name) for name in names] == [["person"], [True], [2]]


def test_spans_cut_the_text_as_it_is_spaced():
    text = "原告  张某　出借５万元, 约定 月利率 2 ％, 没有 担保人 。"
    quoted = {e.name: text[e.start : e.end] for e in extract(Judgment(text, causes=(LOAN,)))}
    assert quoted["principal"] == "借５万元"
    assert quoted["annual_rate"] == "月利率 2 ％"
    assert quoted["guarantor"] == "没有 担保人"


WORDS = [
    *"0159万元分%，。 \n未无年月",
    "借款",
    "月息",
    "被告",
    "公司",
    "担保人",
    "分居",
    "价值",
    "级伤残",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40), st.sampled_from([LOAN, CRIME, HOME, ROAD]))
def test_any_text_gives_spans_inside_it(words, cause):
    text = "".join(words)
    assert all(0 <= e.start < e.end <= len(text) for e in extract(Judgment(text, causes=(cause,))))


@pytest.mark.parametrize("unit", ["1", " ", "借款5万元又", "未向被告李某、", "约定月息2分担保人"])
def test_text_without_punctuation_does_not_hang(unit):
    judgment = Judgment(unit * (30_000 // len(unit)), causes=(LOAN,))
    started = time.process_time()
    extract(judgment)
    assert time.process_time() - started < 5
