import pytest

from engine.law.parse import parse
from engine.statistics.deciding import deciding_passage
from leian import Leian, Settings
from tests.decided_cases import LOAN, REVERSED


def test_each_side_sees_the_others_columns(decided):
    ours, theirs = decided.sides(1, "原告", k=30), decided.sides(1, "defendant", k=30)
    assert (ours.favourable, ours.adverse) == (theirs.adverse, theirs.favourable)
    lost = {one.id for one in ours.adverse.cases}
    assert lost == {"reversal", "loan-won-little", *(f"loan-lost-{n}" for n in range(7))}
    won = {one.id: one for one in ours.favourable.cases}
    assert REVERSED not in won
    assert [one.series for id, one in won.items() if id.startswith("serial")] == [6]
    nears = [one.closeness for one in won.values()]
    assert nears == sorted(nears, reverse=True)


def test_a_case_has_its_deciding_passage_and_how_it_differs(decided):
    found = decided.sides(1, "plaintiff", k=30)
    lost = next(one for one in found.adverse.cases if one.id == "loan-lost-0")
    assert "不能证明借贷合意" in lost.deciding.text
    assert decided.show(lost.id).text[lost.deciding.start : lost.deciding.end] == lost.deciding.text
    won = next(one for one in found.favourable.cases if one.id == "loan-won-3")
    assert "借贷凭证" in [one.label for one in won.differences]


def test_an_iou_separates_the_winners_but_not_among_a_few(decided):
    (iou,) = decided.sides(1, "plaintiff").separators
    assert "借条" in iou.label
    assert (iou.present.won, iou.present.count, iou.absent.won, iou.absent.count) == (12, 12, 1, 10)
    assert iou.ours is False
    decided.delete(*(f"loan-lost-{n}" for n in range(6)))
    assert decided.sides(1, "plaintiff").separators == ()


def test_an_adverse_case_is_sought_beyond_the_cases_compared(decided):
    facts = LOAN.replace("被告未出具借条", "被告向原告出具借条一份")
    shallow = Settings(data_dir=decided.settings.data_dir, search={"recall_depth": 3})
    with Leian(shallow) as leian:
        found = leian.sides(leian.search(facts, causes="民间借贷纠纷", k=3), "plaintiff")
    assert found.adverse.count == 0
    assert [one.winner for one in found.adverse.cases] == ["defendant"]


def test_it_is_said_when_no_case_went_the_other_way(decided):
    search = decided.search(LOAN, causes="民间借贷纠纷", filters={"must": ["小额贷款"]})
    found = decided.sides(search, "plaintiff")
    assert (found.adverse.count, found.adverse.cases) == (0, ())


def test_the_defence_is_favoured_by_probation(decided):
    found = decided.sides(2, "辩方", k=30)
    assert found.criminal
    assert {one.id for one in found.favourable.cases} == {"theft-a", "theft-c"}
    stats = decided.stats(search=2)
    assert (stats.ours, set(stats.our_circumstances)) == (50_000, {"surrender", "restitution"})


@pytest.mark.parametrize(
    ("reasoning", "ruling", "deciding"),
    [
        (
            "被告申请笔迹鉴定，本院不予支持。\n被告辩称已过时效，本院不予采纳。\n"
            "原告未能证明交货，其诉讼请求本院不予支持。\n",
            "驳回原告的诉讼请求。",
            "未能证明交货",
        ),
        (
            "本案争议焦点是被告是否应偿还借款。\n原告未能证明\n交付，其诉讼请求本院不予支持。\n",
            "驳回原告的诉讼请求。",
            "原告未能证明\n交付",
        ),
        (
            "辩护人关于自首的意见，不予采纳。\n被告人确有悔罪表现，可以适用缓刑。\n",
            "被告人孙某犯盗窃罪，判处拘役三个月，缓刑六个月。",
            "可以适用缓刑",
        ),
    ],
)
def test_the_deciding_passage_is_not_a_ruling_on_a_side_point(reasoning, ruling, deciding):
    kind = "刑事" if "犯" in ruling else "民事"
    judgment = parse(
        f"某某县人民法院\n{kind}判决书\n经审理查明，事实如上。\n本院认为，{reasoning}判决如下：\n{ruling}"
    )
    assert deciding in deciding_passage(judgment, "defendant").text[-30:]
