"""Elements as the court found them, in whole judgments. Every party is fictional."""

import pytest

from engine.law.judgment import Metadata
from engine.law.parse import parse

LOAN, THEFT, WOUND = "民间借贷纠纷", "盗窃罪", "故意伤害罪"
ROAD, WORK, HOME = "机动车交通事故责任纠纷", "劳动争议", "离婚纠纷"
CIVIL = "民事判决书\n原告：何某1，男。\n被告：李某，女。\n上列当事人纠纷一案，本院已审理终结。\n"
CRIMINAL = "刑事判决书\n被告人孙某，男。\n检察院指控被告人孙某犯罪，向本院提起公诉。\n"


def decided(cause, facts, reasoning="事实清楚。"):
    opening = CRIMINAL if cause.endswith("罪") else CIVIL
    text = (
        f"某市某区人民法院\n{opening}{facts}\n本院认为，{reasoning}判决如下：\n驳回。\n审判员　王某"
    )
    return parse(text, Metadata(causes=(cause,)))


def values(judgment, name):
    return [element.value for element in judgment.elements if element.name == name]


CAME_IN = "经审理查明，孙某窃得2000元，后到派出所投案。"
GAMBLING = "原告诉称，被告借款5万元。被告辩称，该款系赌债。"
DECIDED = [
    (THEFT, CAME_IN, "孙某虽主动投案，但隐瞒主要罪行，不能认定为自首。", "surrender", [False]),
    (THEFT, CAME_IN, "孙某虽投案，但不符合自首的构成要件。", "surrender", [False]),
    (THEFT, CAME_IN, "关于自首的意见，经查，与事实不符，不予采纳。", "surrender", []),
    (
        LOAN,
        "经审理查明，借款6万元，被告仅支付了利息。",
        "被告已还本金1万元。",
        "repayment",
        ["part"],
    ),
    (LOAN, "经审理查明，借款6万元，扣息后实际支付58000元。", "应还。", "principal", [58000]),
    (LOAN, "经审理查明，被告借款\n6〇，\n000元。", "应还。", "principal", [60000]),
    (THEFT, CAME_IN, "孙某自动投案。但其后翻供，不应以自首论。", "surrender", [False]),
    (THEFT, CAME_IN, "孙某不构成自首。", "surrender", [False]),
    (THEFT, CAME_IN, "孙某系自首。同案的钱某不构成自首。", "surrender", [True]),
    (THEFT, "经审理查明，孙某行窃。辩护人提出，孙某有立功表现。", "孙某有罪。", "merit", []),
    (THEFT, CAME_IN, "依照《关于处理自首和立功的解释》，孙某系自首。", "merit", []),
    (THEFT, CAME_IN, "孙某没有再犯罪的危险。", "prior_record", []),
    (THEFT, CAME_IN, "孙某窃取财物价值3500元，数额较大。", "amount", [3500]),
    (THEFT, "孙某窃得现金900元。后孙某告诉同伙只窃得300元。", "孙某有罪。", "amount", [900]),
    (THEFT, CAME_IN, "孙某多次窃取财物，共计价值350元，其行为已构成盗窃罪。", "amount", [350]),
    (
        THEFT,
        "经审理查明，" + "孙某于5月3日窃得电池。经认定，价值900元。" * 2,
        "孙某有罪。",
        "amount",
        [900],
    ),
    (WOUND, "经审理查明，孙某伤人。", "孙某到案后如实供述罪行。", "confession", [True]),
    (WOUND, "经审理查明，孙某持铁叉将人扎伤。", "孙某有罪。", "weapon", [True]),
    (WOUND, "经审理查明，孙某与被害人周某争吵，周某拿起木棒。", "孙某有罪。", "weapon", []),
    (WOUND, "经审理查明，孙某伤人，就医时由民警看守。", "双方系互殴。", "conduct", []),
    (LOAN, GAMBLING + "经审理查明，此款应为赌债。", "录音不能证明款项系赌债。", "purpose", []),
    (LOAN, GAMBLING, "被告关于该款系赌债的辩解，本院不予采信。", "purpose", []),
    (LOAN, GAMBLING, "原告明知该款用于赌博。", "purpose", ["unlawful"]),
    (LOAN, "原告诉称，被告借款5万元。何某1现需资金周转。", "应当归还。", "purpose", []),
    (LOAN, "原告诉称，被告因资金周转向原告借款5万元。", "应当归还。", "purpose", ["business"]),
    (LOAN, "原告诉称，约定月息2分。", "应视为未约定利息。", "annual_rate", []),
    (LOAN, "原告诉称，周某是保证人。", "周某只是见证，并非保证人。", "guarantor", [False]),
    (LOAN, "经审理查明，被告借款5万元。", "保证人应当担责。", "guarantor", []),
    (LOAN, "经审理查明，被告借款5万元。", "借款本金应认定为47000元。", "principal", [47000]),
    (LOAN, "经审理查明，被告借款5万元。", "尚欠本金确认为4万元。", "principal", [50000]),
    (LOAN, "经审理查明，被告借到何某18万元。", "应当归还。", "principal", [80000]),
    (LOAN, "经审理查明，放贷4万元，实际发放贷款39000元。", "应当归还。", "principal", [39000]),
    (LOAN, "经审理查明，贷款金额2万元，应偿还贷款21000元。", "应当归还。", "principal", [20000]),
    (LOAN, "经审理查明，被告借款800元3角5分。", "应当归还。", "principal", [800.35]),
    (LOAN, "经审理查明，借款金额（万元）：7。", "应当归还。", "principal", [70000]),
    (
        LOAN,
        "原告诉称，被告3月1日向何某1借款4万元，5月2日借款2万元。"
        "经审理查明，借条载明今借到4万元。原告先转账4万元，后转账2万元。",
        "应当归还。",
        "principal",
        [60000],
    ),
    (
        LOAN,
        "原告诉称，被告借款9万元。经审理查明，周某作证称“那天都在。被告想借3万元。”",
        "应当归还。",
        "principal",
        [90000],
    ),
    (
        LOAN,
        "经审理查明，借条写明年利率12%。被告按约定归还了一年的利息6000元。",
        "应当归还。",
        "interest_method",
        ["simple"],
    ),
    (
        LOAN,
        "经审理查明，被告借款6万元，付了两个月利息，并偿还借款本金1万元。",
        "应当归还。",
        "repayment",
        ["part"],
    ),
    (ROAD, "经审理查明，李某负事故主要责任。", "应当赔偿。", "defendant_fault", ["main"]),
    (ROAD, "经审理查明，何某1负事故主要责任。", "应当赔偿。", "defendant_fault", ["minor"]),
    (ROAD, "经审理查明，被告撞倒原告，负全部责任。", "应当赔偿。", "defendant_fault", ["full"]),
    (ROAD, "经审理查明，案外人周某负全部责任。", "应当赔偿。", "defendant_fault", []),
    (ROAD, "经审理查明，原告住院时雇请护工一名。", "应当赔偿。", "keeper", []),
    (ROAD, "被告辩称，如果存在醉驾，不予赔偿。", "应当赔偿。", "violation", []),
    (
        ROAD,
        "经审理查明，该车投保了商业险。",
        "未超出交强险和商业险赔偿范围。",
        "commercial_insurance",
        [True],
    ),
    (WORK, "原告诉称，要求支付未签劳动合同的双倍工资。", "有据。", "written_contract", [False]),
    (HOME, "经审理查明，原告曾提出离婚，经法院调解和好。", "准许。", "earlier_suit", [True]),
    (HOME, "被告辩称，不同意离婚，请求驳回。", "感情未破裂。", "earlier_suit", []),
    (HOME, "原告诉称，被告有家庭暴力。", "证据不能证明被告有家庭暴力。", "grounds", []),
]
PENDING = [
    (LOAN, "被告借款5万元，也未出具借条。", "evidence", ["not:receipt"]),
    (LOAN, "被告李某、方某强借款5万元。", "defendant_count", [2]),
    (ROAD, "被告负主要责任。", "defendant_fault", ["main"]),
    (ROAD, "原告负主要责任。", "defendant_fault", ["minor"]),
    (WORK, "原告怀孕后公司将其辞退。", "plaintiff_kind", ["person"]),
    (LOAN, "被告借款5万元，我没让他写借条。", "evidence", ["not:receipt"]),
    (WORK, "原告周某诉某某科技有限公司。", "plaintiff_kind", ["person"]),
    (WORK, "原告被公司违法辞退。", "plaintiff_kind", ["person"]),
    (WORK, "原告应聘到青禾公司上班。", "plaintiff_kind", ["person"]),
    (WORK, "原告青禾公司辞退了被告。", "plaintiff_kind", ["organisation"]),
    (THEFT, "孙某窃得现金300元和手机一部。该手机价值900元，被以200元卖掉。", "amount", [1200]),
    (THEFT, "孙某盗走价值500元的表、价值700元的包，共计1200元。次日又窃得80元。", "amount", [1280]),
    (THEFT, "孙某骗得6000元，其中现金1000元，转走5000元。后退赔2000元。", "amount", [6000]),
    (WOUND, "孙某伤人，被害人花抢救费3000元。", "amount", []),
]


@pytest.mark.parametrize(("cause", "facts", "reasoning", "name", "expected"), DECIDED)
def test_a_decided_case(cause, facts, reasoning, name, expected):
    assert values(decided(cause, facts, reasoning), name) == expected


@pytest.mark.parametrize(("cause", "text", "name", "expected"), PENDING)
def test_a_pending_case(cause, text, name, expected):
    assert values(parse(text, Metadata(causes=(cause,))), name) == expected


def test_maintenance_is_the_sum_ordered():
    text = (
        f"某市某区人民法院\n{CIVIL}原告诉称，要求被告每月支付抚养费3000元。\n本院认为，准予离婚。"
        "判决如下：\n被告每月支付抚养费900元。\n审判员　王某"
    )
    assert values(parse(text, Metadata(causes=(HOME,))), "monthly_maintenance") == [900]


def test_each_element_has_the_voice_of_its_words():
    judgment = decided(
        LOAN, "原告诉称，周某担保，有保证人。经审理查明，被告借款5万元，以房抵押。", "并非抵押。"
    )
    voices = {element.name: element.voice for element in judgment.elements}
    assert [voices[name] for name in ("guarantor", "principal", "collateral")] == [
        "claim",
        "finding",
        "reasoning",
    ]


def test_what_follows_a_silent_defendant_is_not_a_defence():
    judgment = decided(LOAN, "原告诉称，被告借款未还。被告未作答辩。原告提供借条一份。")
    assert [one.voice for one in judgment.elements if one.name == "evidence"] == [None]


def test_a_principal_that_is_admitted_and_awarded_beats_the_sum_of_a_later_note():
    judgment = parse(
        "原告甲某与被告乙某民间借贷纠纷一案，本院已审理终结。\n"
        "原告向本院提出诉讼请求：判令被告偿还借款本金90000元。\n"
        "经审理查明，被告向原告借款30000元。被告其后另立借据，载明借款90000元。\n"
        "本院认为，原告当庭陈述并自认借款本金为30000元，予以采信。判决如下：\n"
        "一、被告乙某偿还原告借款本金30000元；\n二、驳回原告的其他诉讼请求。"
    )
    assert [one.value for one in judgment.elements if one.name == "principal"] == [30000]
