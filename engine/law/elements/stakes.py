"""The sum at stake in a case (标的额, 涉案金额)."""

from engine.law.held import Yuan
from engine.law.judgment import Judgment
from engine.law.values.figures import whole

# Where the claims state no sum, the first of these that was read stands in.
_ELEMENTS = ("amount", "claimed_amount", "principal")


def sum_at_stake(judgment: Judgment) -> Yuan | None:
    """What the plaintiff claimed in all, less sums that fall due again; or the sum of a crime."""
    claimed = [
        claim.claimed
        for claim in judgment.claims
        if claim.claimed and not (claim.counterclaim or claim.part_of or claim.per)
    ]
    if claimed and judgment.case_type != "criminal":
        return whole(round(sum(claimed), 2))
    stated = {element.name: element.value for element in judgment.elements}
    sums = (stated.get(name) for name in _ELEMENTS)
    return next((one for one in sums if isinstance(one, int | float)), None)
