from engine.law.held import Claim, InterestTerms
from leian import holdings


def test_a_sum_of_interest_stands_beside_its_terms():
    claim = Claim("interest", 0, 1, None, "granted", 500, interest=InterestTerms(rate=6))
    (line,) = holdings.claims([claim])
    assert "500元（计息：" in line
    assert "6%" in line
