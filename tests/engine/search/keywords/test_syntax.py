import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.law.statutes.provisions import Provision
from engine.search.keywords.expressions import And, Citing, Named, Not, Or, Together, Word
from engine.search.keywords.syntax import read_keywords
from leian import catalogue

A, B, C = Word("甲"), Word("乙"), Word("丙")
FIRST, SECOND = Named("number", "（2019）示01民初1号"), Named("number", "（2019）示01民初2号")
THEFT = Citing((Provision("刑法", "264"),))

MEANINGS = [
    (And(), ["", " \u3000\n"]),
    (And((A, B)), ["甲 乙", "甲\u3000乙", "甲AND乙", "甲 and 乙", "甲 + 乙", "（甲）　（乙）"]),
    (Or((A, B)), ["甲 OR 乙", "甲ｏｒ乙", "甲|乙", "甲 ｜｜ 乙"]),
    (And((A, Not(B))), ["甲 -乙", "甲 －乙", "甲 NOT 乙", "甲 AND NOT 乙", '甲 -"乙"']),
    (Or((And((A, B)), C)), ["甲 乙 OR 丙"]),
    (And((Or((A, B)), C)), ["(甲 OR 乙) 丙", "（甲|乙）丙"]),
    (Word("甲or乙"), ['"甲 OR 乙"', "“甲 or 乙”"]),
    (Word("lpr"), ["LPR", "ｌｐｒ"]),
    (Word("order"), ["ORDER"]),
    (Word("2019-01-01"), ["2019-01-01"]),
    (Word("21:30"), ["21：30"]),
    (Word("合同句(甲)"), ["合同句（甲）"]),
    (And((Word("甲", "reasoning"), B)), ["本院认为:甲 乙", "裁判理由： 甲 乙"]),
    (Or((Word("甲", "ruling"), Word("乙", "ruling"))), ["裁判结果:(甲|乙)"]),
    (Word("某某(北京)有限公司", "defendant"), ["被告：某某（北京）有限公司"]),
    (Together("sentence", And((A, B))), ["同句(甲 乙)", "同句：（甲　乙）"]),
    (Together("paragraph", Word("甲", "finding"), "finding"), ["查明:同段(甲)"]),
    (
        FIRST,
        [
            "(2019)示01民初1号",
            "案号:〔2019〕示01民初001号",
            "示例区法院（2019）示01民初1号 民事判决书",
        ],
    ),
    (And((FIRST, A)), ["（2019）示01民初1号 甲", "(2019) 示01民初 1 号 甲"]),
    (Or((FIRST, SECOND)), [f"{FIRST.value}{mark}{SECOND.value}" for mark in "、，\n |"]),
    (And((Named("number", "指导案例24号"), A)), ["第24号指导案例 甲", "指导性案例 24 号 甲"]),
    (Named("cites", "指导案例24号"), ["引用:指导案例二十四号"]),
    (THEFT, ["刑法第264条", "刑法 第二百六十四条", "法条:刑法264", "法条：《刑法》 第264条"]),
    (And((A, Not(THEFT))), ["甲 -刑法第264条", "甲 -刑法 第264条"]),
    (Word("刑法第264条"), ['"刑法第264条"', "全文:刑法第264条"]),
    (Named("judge", "张三"), ["审判员:张三", '法官:"张 三"']),
    (Named("lawyer", "李四"), ["律师：李四"]),
    (Word("示例律师事务所", "law_firm"), ["律师:示例律师事务所", "律所:示例律师事务所"]),
]
MISTAKES = [
    ("甲 (乙 丙", 3, "括号没有闭合"),
    ("同句（甲", 3, "括号没有闭合"),
    ("甲 乙）", 4, "右括号多余"),
    ("甲 ()", 3, "括号里没有词语"),
    ("甲 “乙", 3, "引号没有闭合"),
    ('甲 " "', 3, "引号里没有词语"),
    ("甲 OR", 3, "“OR”后面缺少词语"),
    ("| 甲", 1, "“|”前面缺少词语"),
    ("甲 本院认为：", 3, "“本院认为：”后面缺少词语"),
    ("甲 案由:盗窃", 3, "没有“案由”这个字段"),
    ("同句(查明:甲 乙)", 4, "字段不能写在"),
    ("律师:同句(甲 乙)", 4, "不能用同句"),
    ("引用:张三", 4, "无法识别案号"),
    ("-" * 1999 + "甲", 9, "嵌套超过 8 层"),
    ("甲 " * 101, 201, "词语超过 100 个"),
]


@pytest.mark.parametrize(("meaning", "spellings"), MEANINGS, ids=lambda one: str(one)[:30])
def test_spellings_of_a_meaning(meaning, spellings):
    assert {typed: read_keywords(typed) for typed in spellings} == dict.fromkeys(spellings, meaning)


@pytest.mark.parametrize(("typed", "place", "reason"), MISTAKES, ids=lambda one: str(one)[:12])
def test_a_mistake_is_explained_in_chinese_at_its_place(typed, place, reason):
    with pytest.raises(InputError) as refused:
        read_keywords(typed)
    said = catalogue.word(refused.value.failure, "zh")
    assert f"第 {place} 个字" in said
    assert f"▶{typed[place - 1]}" in said
    assert reason in said


PIECES = [
    *'()（）"“”-|:： 甲a\\*',
    "OR",
    "NOT",
    "同句(",
    "案号:",
    "法条:",
    "查明:",
    FIRST.value,
    "第1条",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), min_size=10))
def test_whatever_is_typed_is_read_or_refused_at_a_place(queries):
    for query in queries:
        try:
            assert read_keywords(query) == read_keywords(f" {query} ")
        except InputError as refused:
            assert refused.code == "keywords_mistake"
