import pytest

from engine.errors import InputError
from leian import Leian
from tests.decided_cases import AFFIRMED, LOAN, REVERSED


def ids(leian, figure, query=None, **counting):
    return {one.id for one in leian.cases_behind(figure, query, k=1000, **counting).cases}


def test_a_case_counts_once_and_a_reversed_result_not_at_all(each_database, decided_file):
    with Leian(each_database) as leian:
        leian.ingest(decided_file)
        assert ids(leian, "left_out/reversed") == {REVERSED}
        assert ids(leian, "left_out/same_case") == {"affirmation"}
        assert {"reversal", AFFIRMED} <= ids(leian, "total")
        assert "reversal" in ids(leian, "winners/defendant")
        # The appeal need not match for the judgment below to be left out.
        found = leian.stats("出具借条一份")
        assert (found.matched, found.left_out.reversed) == (leian.find("出具借条一份").total, 1)
        leian.delete("reversal")
        assert REVERSED in ids(leian, "total")


def test_one_lenders_suits_count_once_unless_each_is_asked_for(decided):
    once, each = decided.stats("小额贷款"), decided.stats("小额贷款", every_suit=True)
    assert (once.total, once.left_out.series, each.total) == (1, 5, 6)


def test_life_and_death_are_counted_apart_from_terms(decided):
    found = decided.stats(causes=["盗窃罪", "抢劫罪"]).sentences
    penalties = {one.value: one.count for one in found.penalties}
    assert penalties == {"death_reprieved": 1, "life": 1, "prison": 6, "detention": 1}
    assert (found.months.count, found.months.highest, found.combined) == (7, 48, 1)
    assert ids(decided, "sentences/fine_unread", causes="盗窃罪") == {"theft-denied"}


def test_a_circumstance_that_the_court_rejected_is_not_one(decided):
    counting = {"causes": "盗窃罪", "circumstances": "退赃", "without": "自首"}
    assert ids(decided, "sentences/count", **counting) == {"theft-denied"}


@pytest.mark.parametrize(
    ("facts", "amounts"),
    [
        ("二被告人共同窃得电缆，价值5万元。", 2),
        ("二被告人窃得电缆，共计价值5万元。孙某参与作案3次，钱某参与作案1次。", 0),
    ],
)
def test_joint_defendants_share_a_sum_only_if_each_took_part_in_all(corpus, jsonl, facts, amounts):
    text = (
        "某某县人民法院\n刑事判决书\n（2020）某01刑初1号\n被告人孙某，男。\n被告人钱某，男。\n"
        f"某某县人民检察院指控被告人孙某、钱某犯盗窃罪。\n经审理查明，{facts}\n本院认为，指控成立。"
        "判决如下：\n一、被告人孙某犯盗窃罪，判处有期徒刑三年。二、被告人钱某犯盗窃罪，判处拘役四个月。"
    )
    corpus.ingest(jsonl("joint.jsonl", {"text": text}))
    found = corpus.stats("电缆 钱某", filters={"amount_from": 1}).sentences
    assert (found.count, found.amount_unread) == (amounts, 2 - amounts)


def test_a_corrected_judgment_is_counted_as_it_now_reads(decided, jsonl):
    before = decided.stats(search=1).claims
    text = decided.show("loan-won-without").text.replace(
        "本金100000元，并按年利率8", "本金7元，并按年利率8"
    )
    decided.ingest(jsonl("mended.jsonl", {"id": "loan-won-without", "text": text}))
    after = decided.stats(search=1).claims
    lowest = [{one.kind: one.awarded.lowest for one in c}["principal"] for c in (before, after)]
    assert lowest == [20_000, 7]


def test_a_summary_of_answers_counts_a_case_once(decided):
    search = decided.search(LOAN, causes="民间借贷纠纷", k=40, rerank=False)
    asked = decided.ask("法院判决归还多少借款本金？", search=search)
    left_out = {one.id for one in asked.answers if one.superseded}
    assert left_out == {REVERSED, "affirmation"}
    summary = asked.summary
    assert (summary.superseded, summary.total + summary.unsure) == (2, len(search.hits) - 2)


@pytest.mark.parametrize(
    ("counting", "code"),
    [
        ({"circumstances": "天气"}, "circumstance_unknown"),
        ({"charges": "民间借贷纠纷"}, "charge_unknown"),
        ({"kind": "费"}, "claim_kind_unknown"),
    ],
)
def test_a_mistyped_term_is_refused_by_name(decided, counting, code):
    with pytest.raises(InputError) as raised:
        decided.stats(**counting)
    assert raised.value.code == code


@pytest.mark.parametrize("typed", ["误工费", "（误工费｜误工损失）", "“误工费” -护理费"])
def test_a_head_of_loss_among_the_keywords_is_the_claim_that_is_drawn(corpus, typed):
    assert corpus.stats(typed).kind == "lost_earnings"
