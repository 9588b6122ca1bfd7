"""Each clause's section, speaker, court and stance. All parties are fictional."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.answering.provenance import detailed
from engine.law.parse import parse
from engine.results.answers import Answer, Span

FIRST = (
    "某某县人民法院\n民事判决书\n（2019）某01民初1号\n原告：甲某。\n被告：乙某。\n"
    "原告甲某与被告乙某民间借贷纠纷一案，本院已审理终结。\n"
    "原告诉称，被告借款十万元。{claim}\n被告辩称，借款属实。{defence}\n"
    "经审理查明，被告借款九万元。{finding}\n本院认为，欠债应当清偿。{reasoning}判决如下：\n"
    "被告归还原告九万元。{ruling}\n审判员　丙某\n二〇一九年六月一日\n书记员　丁某\n{appendix}"
)
APPEAL = (
    "某某市中级人民法院\n民事判决书\n（2020）某01民终1号\n上诉人（原审被告）：乙某。\n"
    "被上诉人（原审原告）：甲某。\n上诉人乙某因与被上诉人甲某民间借贷纠纷一案，不服一审判决，"
    "向本院提起上诉。本案现已审理终结。\n{}\n本院认为，原判正确。判决如下：\n驳回上诉，维持原判。"
)


def first_instance(**parts):
    names = ("claim", "defence", "finding", "reasoning", "ruling", "appendix")
    return parse(FIRST.format_map(dict.fromkeys(names, "") | parts))


def clause_of(judgment, words):
    return judgment.clause_at(judgment.text.index(words))


@pytest.mark.parametrize(
    ("part", "text", "voice", "stance"),
    [
        ("finding", "被告主张【已归还5万元】。", "defence", "asserted"),
        ("finding", "庭审中乙某称，【款项已经结清】。", "defence", "asserted"),
        ("finding", "甲某陈述其【以现金交付】。", "claim", "asserted"),
        ("finding", "被告称款已结清，但【流水显示尚欠三万】。", "finding", "asserted"),
        ("finding", "庭审中，乙某承认借过钱，但称【早已还清】。", "defence", "asserted"),
        ("finding", "证人戊某称：【借款时在场】。", None, "asserted"),
        ("finding", "被告谎称，【工程即将回款】。", "finding", "asserted"),
        ("finding", "原告多次向被告主张债权，【被告均予推脱】。", "finding", "asserted"),
        ("finding", "双方【未约定利息】。", "finding", "denied"),
        ("finding", "被告以【不动产】抵押。", "finding", "asserted"),
        ("finding", "双方约定，如逾期还款，【加收罚息】。", "finding", "supposed"),
        ("finding", "到期不还的，【房屋归出借人】。", "finding", "supposed"),
        ("finding", "若逾期则加息。【被告收到了款项】。", "finding", "asserted"),
        ("finding", "被告【如期支付了利息】。", "finding", "asserted"),
        ("defence", "即使【借款属实的部分】，也已过时效。", "defence", "supposed"),
        ("reasoning", "焦点在于款项【是否交付】。", "reasoning", "supposed"),
        ("reasoning", "被告辩称【款项系赌债】，未能举证，本院不予采信。", "defence", "rejected"),
        ("reasoning", "被告辩称款项系赌债，【未能举证】，本院不予采信。", "reasoning", "denied"),
        ("reasoning", "辩护人提出【系初犯】。", "defence", "asserted"),
        ("reasoning", "对被告【系赌债】的辩解不予采信。", "reasoning", "rejected"),
        ("reasoning", "被告辩称【已付息一万】，有凭证为据，本院予以采信。", "defence", "asserted"),
        ("reasoning", "原告主张【按月利率3%计息】，超出部分不予支持。", "claim", "asserted"),
        ("reasoning", "原告主张【现金交付】。该证言前后矛盾，不予采信。", "claim", "asserted"),
        ("reasoning", "《合同法》第二百条规定：“【利息不得预扣】。”", "reasoning", "statute"),
        (
            "reasoning",
            "《担保法》第六条规定，【保证人依约担责】，本案无人担保。",
            "reasoning",
            "statute",
        ),
        (
            "reasoning",
            "《担保法》第六条规定，保证人依约担责，【本案有人担保】。",
            "reasoning",
            "asserted",
        ),
        ("reasoning", "《借款合同》第三条规定：“【每月付息】。”", "reasoning", "asserted"),
        ("reasoning", "出借人【索要复利】的，人民法院不予支持。", "reasoning", "statute"),
        ("ruling", "如果未按期履行，应当【加倍支付迟延利息】。", "ruling", "supposed"),
        ("appendix", "附：相关法条\n第一百一十四条　当事人【可以约定违约金】。", None, "statute"),
        (
            "appendix",
            "《中华人民共和国合同法》\n第一百一十四条　【违约金】可以调整。",
            None,
            "statute",
        ),
        ("appendix", "附：损失清单\n【医疗费三千元】。", None, "asserted"),
    ],
)
def test_a_clause_knows_whose_it_is_and_how_it_stands(part, text, voice, stance):
    marked = text[text.index("【") + 1 : text.index("】")]
    judgment = first_instance(**{part: text.replace("【", "").replace("】", "")})
    clause = clause_of(judgment, marked)
    assert (clause.voice, clause.stance) == (voice, stance)


def test_elements_and_answers_agree_on_a_plea_inside_the_findings():
    judgment = first_instance(finding="被告主张已归还5万元。")
    start = judgment.text.index("5万元")
    answer = detailed(Answer("span", (Span("5万元", start, start + 3),), (), 1), judgment)
    assert (answer.section, answer.voice) == ("facts", "defence")
    assert ("defences", "repaid") in [(one.name, one.value) for one in judgment.elements]


def test_a_plea_that_the_court_rejects_is_rejected_where_it_was_made():
    judgment = first_instance(
        defence="该款是牌桌上欠下的赌债。本人已经失业。",
        reasoning="被告辩称该款是牌桌上欠下的赌债，没有证据，本院不予采信。",
    )
    stances = [clause_of(judgment, words).stance for words in ("该款是", "本人已经")]
    assert stances == ["rejected", "asserted"]


@pytest.mark.parametrize(
    "below",
    [
        "乙某辩称，借款已还。一审法院认为，借贷属实。关于利息，乙某辩称，从未约定。"
        "依照《合同法》第二百零六条之规定，判决：乙某归还甲某八万元。",
        "乙某辩称，借款已还。某某县人民法院于2019年5月1日作出（2019）某01民初1号民事判决："
        "乙某归还甲某八万元。",
        "甲某诉称，乙某欠款。对乙某辩称已还的意见，不予采纳。遂判决：乙某归还甲某八万元。",
        "乙某辩称，借款已还。判决：乙某归还甲某八万元。",
        "乙某辩称，借款已还。故判决：乙某归还甲某八万元。宣判后，双方曾经协商。",
    ],
)
def test_the_ruling_below_is_that_courts_and_no_partys(below):
    judgment = parse(APPEAL.format(f"{below}\n乙某上诉称，请求二审法院判决：驳回甲某的起诉。"))
    ruled, prayed = (clause_of(judgment, words) for words in ("八万元", "驳回甲某"))
    assert (ruled.voice, ruled.lower_court) == ("ruling", True)
    assert (prayed.voice, prayed.lower_court) == ("claim", False)
    assert all("协商" not in judgment.text[one.start : one.end] for one in judgment.passages)


def test_before_the_court_below_a_party_has_its_first_role():
    judgment = parse(APPEAL.format("一审法院认为，乙某主张款项系赠与。判决：乙某归还八万元。"))
    assert [party.side for party in judgment.parties] == ["defendant", "plaintiff"]
    clause = clause_of(judgment, "系赠与")
    assert (clause.voice, clause.lower_court) == ("defence", True)


def test_a_comma_inside_a_number_ends_no_clause():
    judgment = parse("何某1，2018年借款30，000元，于21:30交付。")
    clauses = [judgment.text[one.start : one.end] for one in judgment.clauses]
    assert clauses == ["何某1，", "2018年借款30，000元，", "于21:30交付。"]


PIECES = [
    "被告辩称",
    "如",
    "不予采信",
    "第一条规定：",
    "“",
    "”",
    "。",
    "，",
    "\n",
    " ",
    "1",
    "本院认为",
]


@given(st.lists(st.sampled_from([*PIECES, "判决如下：", "审判员", "附法条", "《"]), max_size=30))
def test_the_clauses_hold_every_character_once(pieces):
    judgment = parse("".join(pieces))
    held = "".join(judgment.text[one.start : one.end] for one in judgment.clauses)
    assert "".join(held.split()) == "".join(judgment.text.split())
    assert all(one.end <= following.start for one, following in pairwise(judgment.clauses))
