"""What is quoted of a judgment. The cases are made up."""

from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Metadata
from engine.law.parse import parse
from leian.report import excerpts
from leian.report.comparison import comparison

NAMES = "欧阳澍、上官翀、司徒珩"
BLOW = "来人挥刀劈下，屋主抓起剪刀刺中其胸部。"


def assault(facts):
    return parse(facts, Metadata(causes=("故意伤害罪",)))


def test_the_names_in_a_story_do_not_crowd_out_its_decisive_fact():
    errands = "".join(f"第{n}天，{NAMES}又在一起吃饭。" for n in range(1, 30))
    judgment = parse(
        f"刑事判决书\n经审理查明：{errands}{BLOW}\n"
        f"本院认为，{NAMES}实施不法侵害，屋主刺中其胸部，属于正当防卫。判决如下：\n被告人无罪。"
    )
    _, spans = excerpts.facts(judgment, "被告人持刀反击。")
    assert BLOW in excerpts.excerpt(judgment.text, spans)


def test_a_heading_does_not_run_on_into_its_paragraph():
    text = "一、借款是否还清\n2020年已还一半。\n其余未还。"
    assert excerpts.joined(text, [(0, len(text))]) == "一、借款是否还清 2020年已还一半。其余未还。"


def test_both_cases_are_quoted_for_the_value_that_they_share():
    ours = assault("被告人殴打邻居。")
    theirs = assault("被告人入户寻仇，“持续殴打屋主，不肯罢手”。")
    rows = [[cell.text for cell in row] for row in comparison(ours, theirs, Schemas.load(), str)]
    assert ["行为方式", "“被告人殴打邻居”", "“持续殴打屋主”"] in rows


def test_a_formality_takes_its_subject_along():
    order = "一、被告退还货款。"
    text = (
        f"{order}负有金钱给付义务的一方当事人如果未按期履行，应当加倍支付迟延履行期间的债务利息。"
    )
    assert excerpts.ruling(text, 0, len(text)) == order
