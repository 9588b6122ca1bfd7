"""Which way a court went on a point. The cases are made up."""

import pytest

from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.law.points.point import raised_in, read_point
from engine.law.points.treatment import treatment

CONVICTS = "被告人甲犯故意伤害罪，判处有期徒刑三年。"
PRAYER = "原告向本院提出诉讼请求：1.判令被告偿还借款本金10万元；2.判令被告支付违约金2万元。"
PAYS = "一、被告偿还原告借款本金10万元；"


def result(issue, reasons, ruling="驳回上诉，维持原判。", *, criminal=False, prayer=""):
    text = (
        f"示例县人民法院\n{'刑事' if criminal else '民事'}判决书\n{prayer}\n"
        "经审理查明：双方发生纠纷。\n"
        f"本院认为，{reasons}依照《某法》第一条之规定，判决如下：\n{ruling}"
    )
    found = treatment(parse(text), read_point(issue, Judgment(""), criminal=criminal))
    return found.result if found else "silent"


@pytest.mark.parametrize(
    ("reasons", "ruling", "expected"),
    [
        ("甲制止不法侵害，属于正当防卫。", "被告人甲无罪。", "allowed"),
        (
            "甲的行为属于正当防卫。抗诉机关关于甲的行为不属于正当防卫的抗诉理由不能成立，不予采纳。",
            "驳回抗诉，维持原判。",
            "allowed",
        ),
        ("甲的行为虽属正当防卫，但明显超过必要限度，属防卫过当。", CONVICTS, "partly"),
        ("双方系互殴，甲的行为不能认定为正当防卫。", CONVICTS, "refused"),
        ("辩护人所提正当防卫的辩护意见，本院不予采纳。", CONVICTS, "refused"),
        ("关于甲属于防卫过当的意见，经查，双方系互殴，不构成正当防卫。", CONVICTS, "refused"),
        ("辩护人认为甲的行为属于正当防卫，该意见予以采纳。", CONVICTS, None),
        ("甲的行为属于正当防卫还是防卫过当，本院不作评价。", CONVICTS, None),
        ("甲持刀伤人，致一人重伤，应予惩处。", CONVICTS, "silent"),
    ],
)
def test_a_defence(reasons, ruling, expected):
    assert result("甲是否构成正当防卫？", reasons, ruling, criminal=True) == expected


@pytest.mark.parametrize(
    ("issue", "reasons", "expected"),
    [
        ("是否构成自首", "甲自动投案，系自首，可以从轻处罚。", "allowed"),
        ("是否构成自首", "甲系被抓获，不构成自首。", "refused"),
        ("是否构成自首", "关于甲所提“应认定其构成自首”的理由，经查，甲当庭翻供。", None),
        ("能否适用缓刑", "甲确有悔罪表现，可以宣告缓刑。", "allowed"),
        ("能否适用缓刑", "甲犯罪情节较重，不宜适用缓刑，该意见不予采纳。", "refused"),
        ("能否适用缓刑", "甲曾于2020年被宣告缓刑，应当撤销缓刑。", "silent"),
    ],
)
def test_a_circumstance(issue, reasons, expected):
    assert result(issue, reasons, CONVICTS, criminal=True) == expected


@pytest.mark.parametrize(
    ("issue", "reasons", "expected"),
    [
        ("借款是否为夫妻共同债务", "借款用于家庭生活，应认定为夫妻共同债务。", "allowed"),
        ("借款是否为夫妻共同债务", "现有证据不足以证明该借款属于夫妻共同债务。", "refused"),
        (
            "借款是否为夫妻共同债务",
            "被告辩称不知情，该债务属于夫妻共同债务，其抗辩不予采纳。",
            None,
        ),
        (
            "借款是否为夫妻共同债务",
            "债权人以属于夫妻共同债务为由起诉的，人民法院不予支持。",
            "silent",
        ),
        ("违约金应否调整", "原告主张的违约金标准过高，对过高部分不予支持。", "allowed"),
        ("违约金是否过高", "被告提出违约金过高的抗辩，缺乏事实依据。", "refused"),
        ("违约金是否过高", "原告主张按日千分之五计算违约金过高，本院不予支持。", None),
        ("违约金是否过高", "律师费过高，本院予以调整。", "silent"),
        ("是否已过诉讼时效", "故本案并未超过诉讼时效，对被告的抗辩不予支持。", "refused"),
        ("是否已过诉讼时效", "原告起诉已超过三年的诉讼时效期间。", "allowed"),
        (
            "货物是否存在质量问题",
            "原告以电池存在质量问题，致使车辆停用为由，要求退货，应予审查。",
            None,
        ),
        ("货物是否存在质量问题", "被告未按期付款且所称货物存在质量问题，本院另行处理。", None),
        ("货物是否存在质量问题", "此时转而由原告举证证明其电池不存在质量问题。", None),
        ("保证合同是否有效", "保证合同不违反法律规定，合法有效。", "allowed"),
        ("保证合同是否有效", "借款合同合法有效；保证合同未经决议，应属无效。", "refused"),
        ("是否构成不正当竞争", "被告系正当使用，不构成不正当竞争。", "refused"),
        ("是否构成不正当竞争", "甲构成不正当竞争。乙不构成不正当竞争。", None),
        ("是否构成欺诈", "故意告知虚假情况的，可以认定为欺诈行为。", None),
    ],
)
def test_a_proposition(issue, reasons, expected):
    assert result(issue, reasons) == expected


@pytest.mark.parametrize(
    ("reasons", "ruling", "expected"),
    [
        ("原告要求支付违约金，本院予以支持。", "二、被告支付原告违约金2万元。", "allowed"),
        (
            "约定的违约金过高，本院调整为5000元。",
            "二、被告支付原告违约金5000元；三、驳回原告的其他诉讼请求。",
            "partly",
        ),
        ("原告要求支付违约金，本院不予支持。", "二、驳回原告的其他诉讼请求。", "refused"),
        ("借款应当归还，原告的请求部分成立。", "二、驳回原告的其他诉讼请求。", "silent"),
    ],
)
def test_a_claim_has_a_result_only_with_words_that_bear_it_out(reasons, ruling, expected):
    assert result("违约金应否支持", reasons, PAYS + ruling, prayer=PRAYER) == expected


def test_a_claim_allowed_in_part_comes_with_the_order_that_allows_it():
    judgment = parse(
        f"示例县人民法院\n民事判决书\n{PRAYER}\n经审理查明：双方发生纠纷。\n"
        "本院认为，原告要求的违约金超出部分，本院不予支持。依照《某法》第一条之规定，判决如下：\n"
        f"{PAYS}二、被告支付原告违约金5000元；三、驳回原告的其他诉讼请求。"
    )
    found = treatment(judgment, read_point("违约金应否支持", Judgment(""), criminal=False))
    assert found.result == "partly"
    assert "不予支持" in judgment.text[slice(*found.passage)]
    assert "支付原告违约金5000元" in judgment.text[slice(*found.order)]


def test_the_view_of_the_court_below_is_not_quoted_as_this_courts():
    judgment = parse(
        f"示例县人民法院\n民事判决书\n{PRAYER}\n经审理查明：双方发生纠纷。\n"
        "本院认为，借贷属实。一审法院认为该借款已并入新合同，故丙应承担责任。"
        f"依照《某法》第一条之规定，判决如下：\n{PAYS}"
    )
    found = treatment(judgment, read_point("借款本金应否支持", Judgment(""), criminal=False))
    assert "一审法院认为" not in judgment.text[slice(*found.passage)]


def test_a_suit_that_failed_whole_refuses_what_its_reasons_name():
    reasons = "借款未交付。原告请求保证人承担连带保证责任的理由，本院予以驳回。"
    found = result("保证人应否承担保证责任", reasons, "驳回原告的诉讼请求。", prayer=PRAYER)
    assert found == "refused"


@pytest.mark.parametrize(
    ("issue", "claim", "plain"),
    [
        ("保证人应否承担保证责任", "guarantee", True),
        ("应否退还货款", "refund", True),
        ("知假买假能否获得十倍赔偿", "punitive", False),
        ("借款是否实际交付给了借款人", None, True),
        ("被告是否存在过错", None, False),
    ],
)
def test_what_an_issue_names(issue, claim, plain):
    point = read_point(issue, Judgment(""), criminal=False)
    assert (point.claim, point.plain) == (claim, plain)


def test_the_issues_that_facts_raise():
    sale = "被告确认尚欠货款。原告要求支付货款及违约金，被告认为违约金过高。"
    assert [point.wording for point in raised_in(sale, criminal=False)] == [
        "违约金是否过高",
        "违约金请求应否支持",
        "价款或欠款请求应否支持",
    ]
    stabbing = "他捅伤闯入者后投案，说自己是自卫。"
    assert [point.circumstance for point in raised_in(stabbing, criminal=True)] == [
        "self_defence",
        "surrender",
    ]
