import pytest

from engine.law.judgment import Metadata
from engine.law.parse import parse
from engine.ranking.match import CLOSE
from engine.search.closeness import Criteria

LABOUR = "劳动争议"
DISMISSED = "原告在孕期被解除劳动合同"


def judgment(text, cause=LABOUR):
    return parse(text, Metadata(causes=(cause,)))


@pytest.mark.parametrize(
    ("text", "cause", "close"),
    [
        (DISMISSED, LABOUR, True),
        (DISMISSED, "名誉权纠纷", False),
        ("原告被解除劳动合同", LABOUR, False),
        ("原告被解除劳动合同时并未怀孕", LABOUR, False),
    ],
)
def test_a_close_hit_has_the_cause_and_the_distinctive_fact(text, cause, close):
    criteria = Criteria(parse("我怀孕了，他们就把我辞退了"), {LABOUR: 0.95})
    assert (criteria.closeness(0.2, judgment(text, cause)) >= CLOSE) == close


def test_shared_chatter_makes_nothing_close():
    criteria = Criteria(parse("我跟他们说了好几次，现在还是不肯给我社保"), {LABOUR: 0.95})
    witness = judgment("证人称：我跟他们说了好几次，现在还是不肯给我开门")
    assert criteria.closeness(0.6, witness) < CLOSE
    assert criteria.closeness(0.1, judgment("被告未为原告缴纳社会保险")) >= CLOSE


def test_a_shared_relation_alone_is_not_close():
    criteria = Criteria(parse("邻居养的鸽子啄坏了晾晒的海参"), {"相邻关系纠纷": 0.9})
    assert criteria.closeness(0.2, judgment("双方系邻居，房屋相邻", "相邻关系纠纷")) < CLOSE


def test_a_copy_of_a_few_words_is_still_a_copy():
    assert Criteria(parse(DISMISSED)).closeness(1.0, parse(DISMISSED)) == 1


def test_a_denied_fact_is_lacked_unless_the_court_rules_on_it():
    criteria = Criteria(parse("被告人自首并取得谅解"))
    assert criteria.lacked([parse("被告人自首，未取得被害人的谅解")]) == ("谅解",)
    ruled = "经审理查明：被告人取得谅解。本院认为，被告人不构成自首。判决如下：被告人犯盗窃罪。"
    assert criteria.lacked([parse(ruled)]) == ()
