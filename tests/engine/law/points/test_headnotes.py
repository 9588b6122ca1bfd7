"""A reported case's terms, against a pending case's points."""

import pytest

from engine.law.points.headnotes import names_a_claim
from engine.law.points.point import raised_in


@pytest.mark.parametrize(
    ("term", "expected"),
    [("十倍赔偿", True), ("退还货款", False), ("违约金", False), ("食品安全", False)],
)
def test_a_term_that_names_a_claim_in_dispute(term, expected):
    points = raised_in("原告请求退还货款并支付十倍赔偿。", criminal=False)
    assert names_a_claim(points, [term]) == expected
