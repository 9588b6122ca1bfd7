import pytest

from engine.evaluation.table import FULL, tabulate


def test_the_test_is_paired_and_the_interval_covers_the_mean():
    full = [0.1 * i + 0.01 for i in range(6)]
    values = {"worse": [value - 0.01 for value in full], "same": full, FULL: full}
    worse, same, own = tabulate("t", values, list("abcdef")).rows
    assert worse.p == pytest.approx(2 / 2**6, abs=0.006)  # all six signs alike
    assert (same.p, own.p, own.score) == (1, None, 0.26)
    assert 0.1 < own.low < own.score < own.high < 0.42


def test_repeats_of_one_query_are_no_further_evidence():
    once = tabulate("t", {"x": [0, 0, 1], FULL: [1, 1, 0]}, list("abc"))
    repeated = tabulate("t", {"x": [0, 0, 1] * 9, FULL: [1, 1, 0] * 9}, list("abc") * 9)
    assert once.rows == repeated.rows
