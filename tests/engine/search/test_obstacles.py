"""An empty search says which condition emptied it, and its counts are true."""

import pytest

from leian import Filters, labels
from leian.commands.demo import FACTS

LENDING = "民间借贷纠纷"


def named(found):
    return [
        ([(one.name, *one.values) for one in obstacle.conditions], obstacle.count)
        for obstacle in found.emptied_by
    ]


@pytest.fixture
def search(corpus):
    def run(causes=LENDING, text=FACTS, **filters):
        any_cause = not causes
        return corpus.search(
            text, causes=causes, any_cause=any_cause, filters=filters, k=100, rerank=False
        )

    return run


def test_one_phrase_of_several_is_at_fault(search, corpus):
    found = search(instance="second", must=["借款", "恐龙"])
    assert named(found) == [([("must", "恐龙")], len(search(instance="second", must="借款").hits))]
    assert corpus.stored_search(found.search_id) == found


def test_either_of_two_conditions_may_go(search):
    assert named(search("盗窃罪", instance="second")) == [
        ([("instance", "second")], len(search("盗窃罪").hits)),
        ([("causes", "盗窃罪")], len(search((), instance="second").hits)),
    ]


def test_two_conditions_must_both_go(search):
    found = search(date_to="1990-01-01", must="恐龙", citable=True)
    both = [("date_to", "1990-01-01"), ("must", "恐龙")]
    assert named(found) == [(both, len(search(citable=True).hits))]


def test_a_number_that_a_filter_hides(search, corpus):
    found = search((), corpus.show("demo-01").case_number, instance="second")
    assert named(found) == [([("instance", "second")], 1)]


def test_a_search_with_hits_blames_nothing(search):
    assert search(instance="second").emptied_by == ()


def test_a_bound_of_nothing_is_a_condition(search):
    assert named(search(amount_to=0))[0] == ([("amount_to", "0")], len(search().hits))


def test_every_condition_has_a_chinese_name():
    assert labels.CONDITIONS.keys() == {"causes", *vars(Filters())}
