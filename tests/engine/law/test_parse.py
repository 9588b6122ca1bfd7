"""Whole documents. Every party and case here is fictional."""

import datetime
import time
import timeit
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.law.judgment import Metadata
from engine.law.parse import parse
from engine.limits import DOCUMENT_CHARACTERS

FIRST = """北京市朝阳区人民法院
民 事 判 决 书
(2019)京0105民初1号
原告：甲某，男，1980年1月2日出生，住北京市。
委托诉讼代理人：丙某，某律师事务所律师。
被告：乙果品（北京）有限公司，住所地北京市。
原告甲某与被告乙果品（北京）有限公司民间借贷纠纷一案，本院立案后，由审判员丁某独任审判，于2019年2月1日开庭。本案现已审理终结。
甲某向本院提出诉讼请求：判令被告归还借款8万元。
乙公司辩称，只收到5万元。
对于借条，本院认为，该证据真实，予以采信。
本院经审理查明：2017年6月1日，乙公司向甲某借款5万元。乙公司辩称已经还清但未举证。
本院认为，借款应当归还。依照《中华人民共和国合同法》第二百零六条之规定，判决如下：
一、被告归还原告借款5万元；
二、驳回原告的其他诉讼请求。
如不服本判决，可上诉于北京市第三中级人民法院。
审　判　员　　丁某
二○一九年三月五日
书　记　员　　戊某"""

APPEAL = """北京市第三中级人民法院
民事判决书
（2019）京03民终9号
上诉人（原审被告）：乙某，女。
被上诉人（原审原告）：甲某，男。
上诉人乙某因与被上诉人甲某民间借贷纠纷一案，不服北京市朝阳区人民法院〔2019〕京0105民初1号民事判决，向本院提起上诉。本案现已审理终结。
乙某上诉请求：撤销原判。一审法院认为，借款未还，该认定错误。
甲某辩称，同意原判。
甲某向一审法院起诉请求：归还借款。
一审法院认定事实：乙某借款5万元。
一审法院认为，借款应当归还。依照《合同法》第二百零六条，判决如下：乙某归还5万元。
本院二审期间，乙某提交了转账记录。另查明，借款已经还清。
本院认为，债务已经消灭。依照《民事诉讼法》第一百七十条规定，判决如下：
一、撤销北京市朝阳区人民法院（2019）京0105民初1号民事判决；
二、驳回甲某的诉讼请求。
审判长丁某
审判员己某
2019年8月9日
书记员戊某"""

CRIMINAL = """武义县人民法院
刑事判决书
（2014）金武刑初字第12号
公诉机关武义县人民检察院。
被告人庚某，男，农民。曾因犯诈骗罪被判处罚金1000元。因本案于2014年1月2日被刑事拘留。
武义县人民检察院以武检刑诉（2014）8号起诉书指控被告人庚某犯贩卖毒品罪，向本院提起公诉。现已审理终结。
公诉机关指控：庚某出售毒品一包。
被告人庚某对指控的事实无异议。
经审理查明，庚某出售毒品0.5克。
关于辩护人提出系代购的辩护意见，经查，与证据不符，不予采纳。
本院认为，庚某构成贩卖毒品罪。依照《中华人民共和国刑法》第三百四十七条之规定，判决如下：
被告人庚某犯贩卖毒品罪，判处有期徒刑七个月。
如不服本判决，可通过本院或者直接向浙江省金华市中级人民法院提出上诉。
代理审判员丁某
二〇一四年四月一日"""

GUIDING = """指导案例999号：甲某诉乙某买卖合同纠纷案
（最高人民法院审判委员会讨论通过 2020年1月1日发布）
【关键词】
民事/买卖合同/交付
【裁判要点】
货物未交付的，价款应予退还。
【相关法条】
《中华人民共和国合同法》第94条
【基本案情】
甲某诉称：乙某收款后未发货。法院经审理查明：货物确未发出。
【裁判结果】
武义县人民法院于2016年5月1日作出（2016）浙0723民初1号民事判决：驳回甲某的诉讼请求。宣判后，甲某上诉。浙江省金华市中级人民法院于2016年9月2日作出（2016）浙07民终2号民事判决：撤销原判，乙某退款。
【裁判理由】
法院生效裁判认为：合同应予解除。
（生效裁判审判人员：丁某、己某）"""

ALL = ["header", "parties", "procedure", "facts", "reasoning", "ruling", "signature"]
layouts = pytest.mark.parametrize("line_break", ["\n", "", " ", "\r\n\r\n\u3000\u3000"])


def openings(judgment, spans):
    return [judgment.text[span.start : span.start + 4] for span in spans]


def voices(judgment):
    return [passage.voice + "<" * passage.lower_court for passage in judgment.passages]


@layouts
def test_first_instance(line_break):
    judgment = parse(FIRST.replace("\n", line_break))
    assert [section.name for section in judgment.sections] == ALL
    assert openings(judgment, judgment.sections) == [
        *("北京市朝", "原告：甲", "原告甲某", "甲某向本", "本院认为", "一、被告", "审判员\u3000")
    ]
    assert voices(judgment) == ["claim", "defence", "finding", "reasoning", "ruling"]
    assert (judgment.court, judgment.province) == ("北京市朝阳区人民法院", "北京市")
    assert (judgment.case_number, judgment.date) == (
        "（2019）京0105民初1号",
        datetime.date(2019, 3, 5),
    )
    assert (judgment.case_type, judgment.instance, judgment.document_type) == (
        "civil",
        "first",
        "judgment",
    )
    assert [(party.role, party.name) for party in judgment.parties] == [
        ("原告", "甲某"),
        ("被告", "乙果品（北京）有限公司"),
    ]
    assert judgment.title == "甲某与乙果品（北京）有限公司民间借贷纠纷一审民事判决书"
    assert (judgment.outcome, judgment.authority, judgment.incomplete) == (
        "partly_upheld",
        "basic",
        False,
    )
    assert "向甲某借款5万元" in judgment.facts
    assert "应当归还" not in judgment.facts


@layouts
def test_appeal(line_break):
    judgment = parse(APPEAL.replace("\n", line_break))
    assert [section.name for section in judgment.sections] == ALL
    assert voices(judgment) == [
        *(
            "claim",
            "defence",
            "claim<",
            "finding<",
            "reasoning<",
            "ruling<",
            "finding",
            "reasoning",
            "ruling",
        )
    ]
    assert [party.role for party in judgment.parties] == ["上诉人", "被上诉人"]
    assert judgment.appealed_from == parse(FIRST).case_number
    assert (judgment.outcome, judgment.instance, judgment.court_level) == (
        "reversed",
        "second",
        "intermediate",
    )
    assert judgment.date == datetime.date(2019, 8, 9)
    assert [one.article for one in judgment.citations if one.basis] == ["170"]


@layouts
def test_criminal(line_break):
    judgment = parse(CRIMINAL.replace("\n", line_break))
    assert [section.name for section in judgment.sections] == ALL
    assert voices(judgment) == ["charge", "defence", "finding", "reasoning", "ruling"]
    assert (judgment.causes, judgment.province) == (("贩卖毒品罪",), "浙江省")
    assert [(one.defendant, one.months) for one in judgment.convictions] == [("庚某", 7)]
    assert judgment.facts.endswith("出售毒品0.5克。")


@layouts
def test_guiding_case(line_break):
    judgment = parse(GUIDING.replace("\n", line_break))
    assert [section.name for section in judgment.sections] == [
        "header",
        "facts",
        "ruling",
        "reasoning",
        "signature",
    ]
    assert (judgment.authority, judgment.guiding_number) == ("guiding", 999)
    assert judgment.title == "指导性案例999号：甲某诉乙某买卖合同纠纷案"
    assert judgment.holding == "货物未交付的，价款应予退还。"
    assert (judgment.court, judgment.date) == (
        "浙江省金华市中级人民法院",
        datetime.date(2016, 9, 2),
    )
    assert (judgment.causes, judgment.outcome) == (("买卖合同纠纷",), "reversed")
    assert judgment.appealed_from == "（2016）浙0723民初1号"
    assert [(one.law, one.article, one.basis) for one in judgment.citations] == [
        ("合同法", "94", True)
    ]
    assert not judgment.retired


def test_guiding_case_no_longer_followed():
    assert parse(GUIDING.replace("【关键词】", "【不再参照】\n【关键词】")).retired


def test_citing_a_guiding_case_does_not_make_one():
    assert parse("参照指导案例24号，被告应当全额赔偿。基本案情：甲某撞伤乙某。").authority is None


@pytest.mark.parametrize("text", [FIRST, APPEAL])
def test_judgment_cut_short(text):
    judgment = parse(text[: text.rindex("本院认为")] + "本院认为……")
    assert judgment.incomplete
    assert judgment.sections[-1].name == "reasoning"
    assert (judgment.outcome, judgment.date) == (None, None)


def test_ruling_without_facts_is_compared_by_its_procedure():
    judgment = parse(
        "某县人民法院\n民事裁定书\n原告甲某诉被告乙某离婚纠纷一案，原告申请撤诉。\n本院认为，申请合法。裁定如下：准许撤诉。"
    )
    assert judgment.facts == "原告甲某诉被告乙某离婚纠纷一案，原告申请撤诉。"


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ("甲某请求判令乙某还款。乙某辩称，未借款。请求判令甲某负担诉讼费。", ["claim", "defence"]),
        ("公诉机关指控庚某窃取手机。经审理查明，手机价值千元。", ["charge", "finding"]),
        (
            "原告诉称，被告借款。被告未作答辩。本院认定事实如下：借款属实。",
            ["claim", "defence", "finding"],
        ),
        ("甲某诉称：为查明事实，请求鉴定。录音中乙某说“我辩称：没借”。", ["claim"]),
        (
            "原判认定，庚某伤人。庚某上诉提出量刑过重。二审查明的事实与一审一致。",
            ["finding<", "claim", "finding"],
        ),
        ("甲某借给乙某五万元。", []),
    ],
)
def test_voices(facts, expected):
    assert voices(parse(facts)) == expected


def test_the_court_below_may_be_copied_saying_this_court():
    judgment = parse(
        "某市中级人民法院\n民事判决书\n（2019）京03民终9号\n原审查明，乙某借款。本院认为，应当归还。"
        "判决：乙某还款。乙某不服，上诉称已经还清。本院认为，上诉无据。判决如下：驳回上诉。"
    )
    assert judgment.facts.endswith("上诉称已经还清。")


@pytest.mark.parametrize(
    "lead_in", ["依照《合同法》第八条，判决", "【裁判结果】", "\n裁判结果\n", "判决："]
)
def test_other_ways_into_the_ruling(lead_in):
    judgment = parse(f"乙某借款。本院认为，应当归还。{lead_in}被告还款。")
    assert judgment.text[judgment.section("ruling").start :] == "被告还款。"


@pytest.mark.parametrize("opening", ["案由：民间借贷\n", "原告甲某诉被告乙某民间借贷纠纷一案。"])
def test_facts_that_state_their_cause(opening):
    judgment = parse(opening + "被告借款未还。")
    assert (judgment.causes, judgment.facts) == (("民间借贷纠纷",), "被告借款未还。")
    assert not judgment.incomplete


def test_labelled_heading():
    judgment = parse(
        "民事判决书\n案号：（2019）京0105民初1号\n法院：海淀区人民法院\n裁判日期：2019-03-05\n"
        "原告：甲某\n被告：乙某\n经审理查明，借款属实。"
    )
    assert (judgment.court, judgment.date) == ("海淀区人民法院", datetime.date(2019, 3, 5))
    assert [party.name for party in judgment.parties] == ["甲某", "乙某"]


def test_mediation_and_notice():
    mediated = parse(
        "某县人民法院\n民事调解书\n甲某与乙某离婚纠纷一案，经本院调解，达成如下协议：双方自愿离婚。"
    )
    assert openings(mediated, [mediated.section("ruling")]) == ["双方自愿"]
    assert (mediated.document_type, mediated.outcome) == ("mediation", None)
    notice = parse(
        "某省高级人民法院\n驳回申诉通知书\n（2018）京刑申3号\n甲某：\n你因盗窃一案，对（2017）京01刑终2号刑事裁定不服，"
        "向本院申诉。本院经审查认为，原判正确。你的申诉理由不能成立，予以驳回。\n二〇一八年五月六日"
    )
    assert (notice.outcome, notice.causes) == ("dismissed", ("盗窃罪",))
    assert (notice.date, notice.appealed_from) == (datetime.date(2018, 5, 6), "（2017）京01刑终2号")


@layouts
def test_title_on_the_first_line(line_break):
    page = "甲某与乙公司借款合同纠纷一审民事判决书\n发布日期：2020-01-01 浏览：3次\n" + FIRST
    judgment = parse(page.replace("\n", line_break))
    assert judgment.title == "甲某与乙公司借款合同纠纷一审民事判决书"
    assert (judgment.court, judgment.date) == ("北京市朝阳区人民法院", datetime.date(2019, 3, 5))


def test_the_website_is_not_the_court():
    assert parse("北京市高级人民法院\n裁判文书\n" + FIRST).court == "北京市朝阳区人民法院"


def test_a_title_gives_plain_facts_their_cause():
    assert parse("甲某拿走手机一部。", Metadata(title="甲某盗窃案")).causes == ("盗窃罪",)


def test_valid_metadata_wins():
    stated = Metadata(
        title="<b>甲</b>",
        court="苏州市中级人民法院",
        date=datetime.date(2020, 1, 1),
        causes=("故意伤害、盗窃",),
        case_type="刑事案件",
        instance="刑事二审",
    )
    judgment = parse(FIRST, stated)
    assert (judgment.title, judgment.date) == ("<b>甲</b>", stated.date)
    assert (judgment.causes, judgment.province) == (("故意伤害罪", "盗窃罪"), "江苏省")
    assert (judgment.case_type, judgment.instance, judgment.authority) == (
        "criminal",
        "second",
        "intermediate",
    )


def test_a_retrial_stays_one_though_its_source_says_first_instance():
    stated = Metadata(case_number="（2015）某高法民一提字第1号", instance="一审")
    assert parse(FIRST, stated).instance == "retrial"


def test_empty_metadata_gives_way():
    stated = Metadata(
        title=" ", case_number="无", court="-", causes=("unknown", ""), instance="其他"
    )
    assert parse(FIRST, stated) == parse(FIRST)


@pytest.mark.parametrize(
    "facts",
    [
        "被告王五向张三借款，双方一致同意一审判决",
        "被告李某、赵某。保证人为赵某。",
        "被告未还款。原告多次催要。",
        "原告张三，男，把车卖给了李四。",
        "被告人甲某，男，于凌晨2时许窃得手机一部。案发后被抓获。",
        "甲某曾因犯盗窃罪被判处拘役，2018年3月5日又向乙某借款。",
        "北京市朝阳区人民法院（2018）京0105民初2号民事判决书确认了该笔债务，被告仍未履行。",
        "原告起诉至北京市朝阳区人民法院",
        "双方另有买卖合同纠纷一案尚未了结，被告据此拒绝还款。",
        "双方另有买卖合同纠纷一案由本院审理，被告据此拒绝还款。",
        "借条写明借款五万元。借款人乙某\n二〇一八年三月五日",
        "一审法院认为，借款属实。依照《合同法》第二百零六条，判决如下：乙某还款。",
        "原告提交借条一份，本院认为该证据真实。被告借款五万元未还。",
    ],
)
def test_plain_facts_yield_no_guesses(facts):
    judgment = parse(facts)
    assert judgment.facts == facts
    assert [section.name for section in judgment.sections] == ["facts"]
    assert (judgment.causes, judgment.court, judgment.date, judgment.case_number) == (
        (),
        None,
        None,
        None,
    )
    assert (judgment.outcome, judgment.title, judgment.incomplete) == (None, None, False)


@pytest.mark.parametrize(
    "listed",
    [
        "原告甲某，男，住某县。被告乙某，女，住某县。",
        "原告甲某。委托代理人丙某。代理权限：特别授权。被告乙某。",
    ],
)
def test_parties_above_facts(listed):
    judgment = parse(f"{listed}\n\n原告诉称，被告借款未还。")
    assert [party.name for party in judgment.parties] == ["甲某", "乙某"]
    assert judgment.facts == "原告诉称，被告借款未还。"


FRAGMENTS = sorted(
    {piece for text in (FIRST, APPEAL, CRIMINAL, GUIDING) for piece in text.split("\n")}
)
fragments = st.sampled_from(FRAGMENTS)
pieces = (
    fragments
    | st.builds(
        lambda text, start, length: text[start : start + length],
        fragments,
        st.integers(0, 30),
        st.integers(1, 20),
    )
    | st.sampled_from("\n 。，“”《》（）")
    | st.text(max_size=5)
)


@given(st.sampled_from(["", FIRST[:50], GUIDING[:150]]), st.lists(pieces, max_size=40))
def test_any_text_parses_into_spans_of_itself(opening, parts):
    judgment = parse(opening + "".join(parts))
    text = judgment.text
    spans = (
        judgment.sections,
        judgment.passages,
        judgment.parties,
        judgment.citations,
        judgment.convictions,
    )
    assert all(0 <= one.start < one.end <= len(text) for group in spans for one in group)
    for group in (judgment.sections, judgment.passages):
        assert all(one.end <= following.start for one, following in pairwise(group))
    assert len({section.name for section in judgment.sections}) == len(judgment.sections)
    assert all(text[party.start : party.end] == party.name for party in judgment.parties)
    assert all("条" in text[one.start : one.end] for one in judgment.citations)
    assert all("罪" in text[one.start : one.end] for one in judgment.convictions)
    assert parse(text) == judgment


@pytest.mark.parametrize(
    "unit",
    [
        *"甲1 《“（、犯",
        "<p ",
        "&amp;",
        "甲 ",
        "本院认为",
        "审判长",
        "原告：甲，男。",
        "诉称：",
        "《刑法》第一条",
        "撤销",
    ],
)
def test_time_grows_with_length(unit):
    def seconds(length):
        run = unit * (length // len(unit))
        text = FIRST.replace("只收到", run).replace("一、被告", run).replace("住北京市", run)
        return timeit.timeit(
            lambda: (parse(run + text), parse(text)), timer=time.process_time, number=1
        )

    # Eight times the text: a quadratic step would take 64 times as long.
    assert seconds(8000) < 24 * seconds(1000) + 0.05


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="2,000,000"):
        parse("甲" * (DOCUMENT_CHARACTERS + 1))


def test_a_websites_owner_is_not_the_court_that_decided():
    text = "某省高级人民法院\n网--裁判文书\n某市中级人民法院\n刑事判决书\n上诉人甲。"
    assert parse(text, Metadata(court="某省高级人民法院")).court == "某市中级人民法院"
