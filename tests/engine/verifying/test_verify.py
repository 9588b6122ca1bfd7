"""Drafts against the fictional judgments, and laws whose wording is made up."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leian import InputError, Leian, Settings

LAWS = {
    "民法典": "2020年5月28日会议通过\n"
    "第一百八十八条　请求保护权利的期间为三年。法律另有规定的，依照其规定。\n"
    "期间自权利人知道权利受到损害之日起计算。\n"
    "第五百六十三条　有下列情形之一的，可以解除合同：\n"
    "（一）不能实现合同目的；\n（二）迟延履行主要债务。\n"
    "第六百七十四条　借款人应当按照约定的日期付清利息。\n"
    "第六百七十五条　借款人应当按照约定的日期归还借款，没有约定的可以随时归还。\n"
    "第六百八十条　禁止以过高的利率放贷，借款的利率不得违反有关规定。\n"
    "第一千二百六十条　本法自2021年1月1日起施行。",
    "合同法": "1999年3月15日会议通过\n第二百零六条　借款应当按期归还，不得无故拖延。",
    "民事诉讼法": "2017年6月27日会议修正\n第一百四十四条　被告拒不到庭的，法院可以缺席作出判决。",
}
A, B, INVENTED = "（2023）示0102民初1846号", "（2018）示0221民初927号", "（2021）示0102民初7777号"
OF_A, OF_B = "郑某是否使用借款不影响保证的效力", "借据与取款凭条相互印证，足以认定借款已经交付"
OF_675 = "借款人应当按照约定的日期归还借款"
OK = "found"
ENFORCEMENT = (
    "示例省云溪市青禾区人民法院\n执行裁定书\n（2023）示0102执9号\n申请执行人：甲某。\n"
    "被执行人：乙某。\n裁定如下：\n查封乙某的车辆。\n审判员　丙某\n二〇二三年三月一日"
)


@pytest.fixture(scope="module")
def leian(demo_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("verified")
    with Leian(Settings(data_dir=shutil.copytree(demo_folder, folder / "data"))) as leian:
        for name, text in LAWS.items():
            (law := folder / f"{name}.txt").write_text(text, "utf-8")
            assert leian.ingest_statutes(law).rejected == 0
        (ruling := folder / "执行.txt").write_text(ENFORCEMENT, "utf-8")
        leian.ingest(ruling)
        yield leian


def outcomes(result):
    return [one.reason or one.status for one in result.items]


@pytest.mark.parametrize(
    "written",
    [
        A,
        "(2023)示0102民初1846号",
        "〔2023〕示 0102 民初 1846 号",
        "[２０２３]示０１０２民初第01846號",
        "2023示0102民初1846号",
        "（2023）示0102民初1846",
        "（**2023**）示0102民初1846号",
        "这一点在此前的许多案件中都有论述（2023）示0102\r\n民初1846号",
        f"示例省云溪市青禾区人民法院于2023年6月15日作出的{A}民事判决书",
        f"青禾区法院{A}",
        f"一审法院{A}",
        f"周某诉吴某某借款合同纠纷案（{A}，青禾区人民法院）",
    ],
)
def test_a_true_number_however_it_is_written(leian, written):
    (one,) = leian.verify(f"参见{written}。").items
    assert (one.status, one.name, one.sources[0].id) == (OK, A, "demo-01")
    assert "1846" in one.text


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (INVENTED, ["case_not_stored"]),
        ("（2023）示0102民初184号", ["case_not_stored"]),
        ("（2023）示0102民初1846、1847号", [OK, "case_not_stored"]),
        ("（2023）示0102民初1846号、1847号", [OK, "case_not_stored"]),
        ("指导案例999号", ["case_not_stored"]),
        ("（2015）示海法他字第1号、（2014）示催字第2号", ["case_not_stored"] * 2),
        ("法院于2023年3月1日作出（2023）示0102执9号执行裁定", [OK]),
        ("法院于2023年5月1日作出（2023）示0102执9号执行裁定", ["document_not_stored"]),
        (f"示例省望舒市稻香县人民法院{A}", ["other_court"]),
        (f"云溪市中级人民法院{A}", ["other_court"]),
        (f"最高法{A}", ["other_court"]),
        (f"|稻香县人民法院|借款案|{A}|", ["other_court"]),
        (f"|{A}|稻香县人民法院|{B}|", [OK, OK]),
        (f"{A} 青禾区人民法院\n{B} 稻香县人民法院", [OK, OK]),
        (f"青禾区人民法院{A}、稻香县人民法院{B}", [OK, OK]),
        (f"法院于2023年6月16日作出{A}判决", ["other_date"]),
        (f"- **案号**：{A}\n- **法院**：稻香县人民法院", ["other_court"]),
        (
            f"案号：{A}\n案由：盗窃罪\n\n案号：{B}\n裁判日期：2018-09-13",
            ["other_cause", "other_date"],
        ),
        (f"法院：青禾区人民法院\n案号：{A}\n法院：稻香县人民法院\n案号：{B}", [OK, OK]),
        (f"张某盗窃案（{A}）", ["other_cause"]),
        (f"{A}民事裁定书", ["document_not_stored"]),
        (f"{A}裁定驳回其余请求", [OK]),
    ],
)
def test_what_a_draft_says_of_a_case(leian, draft, expected):
    assert outcomes(leian.verify(draft)) == expected


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("《中华人民共和国民法典》第六百七十五条", [OK]),
        ("民法典675条、第680条，第188条第2款", [OK, OK, OK]),
        ("《民法典》第674-675条", [OK, OK]),
        ("《民法典》第563条第（二）项", [OK]),
        ("《民法典》第563条第（五）项", ["no_such_part"]),
        ("《民法典》第675条第三款", ["no_such_part"]),
        ("《民法典》第1300条", ["no_such_article"]),
        ("民法典第99999条", ["no_such_article"]),
        ("《民法典·合同编》第675条，《民法典》合同编第680条", [OK, OK]),
        (f"民法典第680条对此有明确的规定，即“{OF_675}”", ["wrong_article", "other_source"]),
        (f"民法典第680条：{OF_675}。", ["wrong_article"]),
        ("《民法典》第676条", ["article_not_stored"]),
        ("《合同法》第999条", ["article_not_stored"]),
        ("《保险法》第十六条", ["law_not_stored"]),
        ("民法典第675条和电子签名法第680条、第188条", [OK, "law_not_stored", "law_not_stored"]),
        ("德国民法典第675条", ["law_not_stored"]),
        ("《借款合同》第五条规定，以及协议第六条约定", []),
        ("根据第六百七十五条的规定", ["law_not_named"]),
        ("《民事诉讼法》（2021年修正）第一百四十四条", ["edition_not_stored"]),
        (f"《民法典》第675条规定：“{OF_675}。”", [OK, OK]),
        (f"《民法典》第680条规定：“{OF_675}。”", ["wrong_article", "other_source"]),
        (f"《民法典》第674条规定：“{OF_675}。”", ["wrong_article", "other_source"]),
        (f"《民法典》第680条规定，{OF_675}。", ["wrong_article"]),
        (f"《民法典》规定：“第六百八十条 {OF_675}。”", ["wrong_article", "other_source"]),
        (f"《民法典》规定：“{OF_675}。”", [OK]),
        (f"“{OF_675}”（《民法典》第680条）", ["other_source", "wrong_article"]),
        (f"见《民法典》第680条。该条规定：\n\n> {OF_675}。", ["wrong_article", "other_source"]),
        ("根据《民法典》第675条的规定，被告应当立即向原告还清全部借款。", [OK]),
        ("《民法典》第188条规定：“请求保护权利的期间为3年”", [OK, OK]),
        ("《民法典》第188条规定：“请求保护权利的期间为二年”", [OK, "misquoted"]),
        ("《民法典》第188条规定，请求保护权利的期间为二年。", ["misquoted"]),
        ("《民法典》第188条第二款规定：“请求保护权利的期间为三年”", ["wrong_part", OK]),
        (f"民法典第674条、第675条规定：“按照约定的日期付清利息。{OF_675}”", [OK, OK, OK]),
        (f"《保险法》第16条规定：“{OF_675}”", ["law_not_stored", "source_not_stored"]),
        # Today's edition is not stored, and numbers it otherwise.
        (
            "《民事诉讼法》第147条规定：“被告拒不到庭的，法院可以缺席作出判决。”",
            ["edition_not_stored", "source_not_stored"],
        ),
    ],
)
def test_articles(leian, draft, expected):
    assert outcomes(leian.verify(draft)) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (OF_A, OK),
        ("周某已交付借款,借贷关系合法有效; 吴某某逾期不还构成违约.", OK),
        ("鄭某是否使用借款不影響保證的效力", OK),
        ("周某已交付借款……郑某应当承担连带保证责任。", OK),
        ("……借贷关系合法有效，...构成违约（略）", OK),
        ("郑某（即保证人）是否使用借款**不影响**保证的效力[1]", OK),
        ("向周某借款18万元，并出具借条一张", OK),
        ("向周某借款180,000元，并出具借条一张，载明月利率１％", OK),
        ("作为保证人在借条上签名，写明对借款本息承担连带责任保证", OK),
        ("郑某是否使用借款影响保证的效力", "misquoted"),
        ("向周某借款18000元，并出具借条一张", "misquoted"),
        ("吴某某先后支付利息共计九千元", OK),
        ("并出具借条一张，载明月利率1.0‰", "misquoted"),
        ("周某已交付借款，吴某某逾期不还构成违约", "misquoted"),
        ("郑某应当承担连带保证责任……周某已交付借款", "spliced"),
        ("郑某……构成违约", "spliced"),
        ("影响保证的效力，周某在主债务到期后六个月内起诉", "negation_cut"),
        ("80000元，并出具借条一张", "figure_cut"),
        ("自己碍于朋友情面才签字，没有用过这笔钱", "party_words"),
        (OF_B, "other_source"),
        ("保证人没有得到好处的，一律免除其责任", "not_in_source"),
    ],
)
def test_the_words_of_a_quotation(leian, words, expected):
    assert outcomes(leian.verify(f"{A}判决认为：“{words}”")) == [OK, expected]


@pytest.mark.parametrize(
    "draft",
    [
        '{}判决认为,"{}".',
        "{}判决指出「{}」",
        "{}判决指出“{}“。",
        "在{}案中，保证人提出抗辩，法院没有采纳，理由是“{}”。",
        "参见{}。该案法院认为“{}”。",
        "### 案例一：{}\n\n**裁判要旨**：“{}”",
        "{}判决认为：\n\n> {}",
        "{}\t2023年\t“{}”",
        "某甲\t“{1}”\t2023年\t{0}",
        "“{1}”（参见{0}民事判决书）",
        "> {1}\n> ——{0}",
        "有法院认为“{1}”。[^1]\n\n[^1]: {0}",
    ],
)
def test_a_quotation_is_held_to_the_source_that_is_given(leian, draft):
    def of_quotation(number, words):
        (one,) = (
            c for c in leian.verify(draft.format(number, words)).items if c.kind == "quotation"
        )
        assert one.text == words
        return one.reason or one.status

    assert of_quotation(A, OF_A) == OK
    assert of_quotation(A, OF_B) == "other_source"
    assert of_quotation(INVENTED, OF_A) == "source_not_stored"


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (f"{A}认为“{OF_A}”，{B}认为“{OF_B}”。", [OK] * 4),
        (f"{A}认为“{OF_B}”，{B}认为“{OF_A}”。", [OK, "other_source"] * 2),
        (f"{A}认为“{OF_A}”，并指出“{OF_B}”。", [OK, OK, "other_source"]),
        (f"{A}、{B}均认为“{OF_B}”。", [OK] * 3),
        (f"与{A}不同，{B}认为“{OF_A}”。", [OK, OK, "other_source"]),
        (f"{A}判决依据民法典第675条认定“{OF_A}”。", [OK] * 3),
        (
            f"参见{B}。本案借条载明：“今借到王某某现金陆万元整，月息二分”。",
            [OK, "words_not_stored"],
        ),
        (f"参见{B}。\n原审法院认为：“上诉人未能证明款项已经交付。”", [OK, "words_not_stored"]),
        (f"{A}一案与本案相似，该案判决认为“{OF_B}”。", [OK, "other_source"]),
        (f"{A}判决保证人担责，而被告辩称“我从来没有收到过这笔钱”。", [OK, "words_not_stored"]),
        (f"有判决认为“{OF_B}”。", [OK]),
        ("云溪市某某陶瓷有限公司（以下简称“云溪某某陶瓷有限公司”）是“职业放贷人”。", []),
        (f"{A}认为：“周某已交付借款……构成违约。\n“依照《民法典》”", [OK, "misquoted"]),
    ],
)
def test_several_sources_and_the_drafts_own_papers(leian, draft, expected):
    assert outcomes(leian.verify(draft)) == expected


def test_a_numeral_that_lacks_its_last_unit_is_no_other_spelling(leian):
    cited = "依照《中华人民共和国民事诉讼法》第二百六{}条规定，加倍支付"
    for unit, expected in (("十", OK), ("", "misquoted")):
        assert outcomes(leian.verify(f"{A}写道：“{cited.format(unit)}”"))[1] == expected


def test_a_finding_shows_the_original_and_cautions(leian):
    draft = f"𠮷某说：\r\n{A}认为“郑某是否使用借款影响保证的效力”。另见合同法第206条。"
    result = leian.verify(draft)
    _, quotation, article = result.items
    assert (result.found, result.differing, result.not_in_corpus) == (2, 1, 0)
    assert (draft[quotation.start : quotation.end], quotation.line) == (quotation.text, 2)
    assert quotation.notes == ("文稿作“用借款影响保”，原文作“用借款不影响保”",)
    passage = quotation.sources[0].passage
    assert OF_A in passage.text == leian.show("demo-01").text[passage.start : passage.end]
    assert article.notes == ("此法自 2021-01-01 起废止，对应《民法典》第六百七十五条",)
    (first,) = leian.verify(leian.show("demo-09").case_number).items
    assert first.notes == ("此案已被改判或发回重审（demo-10）",)


@pytest.mark.parametrize("suffix", ["docx", "rtf", "doc"])
def test_footnotes_are_checked(leian, suffix):
    result = leian.verify(file=Path(__file__).parent / "samples" / f"notes.{suffix}")
    assert outcomes(result) == [OK, OK, "case_not_stored"]


def test_every_cell_of_a_sheet_is_checked(leian, tmp_path):
    rows = [
        ["类案一览"],
        ["案号", "法院"],
        [A, "青禾区人民法院"],
        [B, "青禾区人民法院"],
        [INVENTED],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "cases.xlsx")
    (tmp_path / "cases.csv").write_text("\n".join(map(",".join, rows)), "gb18030")
    for name in ("cases.xlsx", "cases.csv"):
        result = leian.verify(file=tmp_path / name)
        assert outcomes(result) == [OK, "other_court", "case_not_stored"]


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        (" \n", "draft_empty"),
        ("字" * 100_001, "draft_too_long"),
        ("“字”" * 1001, "draft_cites_too_much"),
    ],
    ids=range(3),
)
def test_limits(leian, draft, code):
    with pytest.raises(InputError) as raised:
        leian.verify(draft)
    assert raised.value.code == code


PIECES = [
    A,
    OF_A,
    "民法典",
    "第675条",
    "规定",
    "认为",
    "……",
    "[1]",
    "\r\n",
    "\0",
    *'“”"‘’：。>\n\t（）*1字',
]


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_draft_gives_spans_of_itself(leian, pieces):
    result = leian.verify("".join(pieces) + "完")
    assert all(result.text[one.start : one.end] == one.text != "" for one in result.items)
