"""A judgment's story, without its evidence and its argument. The cases are made up."""

import pytest

from engine.law.judgment import Judgment, Passage
from engine.law.parse import parse
from engine.law.points.narrative import narrative, orders_below

STORY = "2020年3月，被告向原告借款十万元。"
LATER = "被告已于同年5月归还两万元。"


def told(facts):
    judgment = parse(f"{facts}\n本院认为，借款应当归还。判决如下：\n被告归还借款。")
    found = narrative(judgment)
    return found.voice, [judgment.text[start:end] for start, end in found.sentences]


@pytest.mark.parametrize(
    "between",
    [
        "上述事实，有下列证据证实：1.借条一张，载明金额十万元。2.证人乙称其当时在场。",
        "原告向本院提交了借条和转账凭证各一份。",
        "被告反诉请求判令：1、原告返还押金一万元。2、原告赔偿其商誉损失二十万元。",
        "关于借款是否已经交付。双方当时均在银行柜台办理业务。",
    ],
)
def test_only_what_happened_is_told(between):
    assert told(f"经审理查明：{STORY}{between}\n另查明，{LATER}") == ("finding", [STORY, LATER])


def test_a_partys_account_is_marked_as_such():
    voice, (sentence,) = told(f"原告诉称：{STORY}")
    assert (voice, sentence.endswith(STORY)) == ("claim", True)


def test_the_orders_below_end_before_the_appeal():
    orders = "被告人甲犯故意伤害罪，判处有期徒刑三年。"
    text = f"依照《刑法》第二百三十四条之规定，判决：{orders}上诉人甲提出量刑过重。"
    judgment = Judgment(text, passages=(Passage("ruling", 0, len(text), lower_court=True),))
    assert text[slice(*orders_below(judgment))] == orders
