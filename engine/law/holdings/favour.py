"""Which side a decision went for in substance.

`winner` is `mixed` as soon as a little interest is cut, which no lender would call a loss.
"""

from collections.abc import Sequence

from engine.law.held import Claim, Conviction
from engine.law.holdings.claims.kinds import ACCRUING, ACTS
from engine.law.holdings.convictions import penalty_of
from engine.law.judgment import Judgment, Outcome, Side

# Claims that stand or fall with another, and are not what a suit is about.
_INCIDENTAL = ACCRUING | {"legal_fees", "enforcement_costs", "guarantee", "security"}
_NO_CUSTODY = ("surveillance", "fine_only", "exempt")
DECIDED: tuple[Outcome, ...] = (
    "upheld",
    "partly_upheld",
    "dismissed",
    "affirmed",
    "reversed",
    "convicted",
    "acquitted",
)


def is_criminal(judgment: Judgment) -> bool:
    return judgment.case_type == "criminal" or bool(judgment.convictions)


def is_decided(judgment: Judgment) -> bool:
    """It rules on the merits, unlike a withdrawal, a settlement, a remand or bare facts."""
    if judgment.winner or judgment.convictions or judgment.outcome == "acquitted":
        return True
    if any(claim.disposition not in (None, "withdrawn") for claim in judgment.claims):
        return True
    if judgment.outcome in ("withdrawn", "remanded") or not judgment.section("ruling"):
        return False
    if is_criminal(judgment) and judgment.outcome == "affirmed":
        return True  # a sentence is affirmed by a ruling (裁定)
    return judgment.document_type in ("judgment", "guiding_case", "library_case")


def main_claims(judgment: Judgment) -> list[Claim]:
    """What the plaintiff's suit is about. In a divorce, all else follows from the divorce."""
    own = [
        claim
        for claim in judgment.claims
        if not (claim.counterclaim or claim.part_of or claim.disposition == "withdrawn")
    ]
    divorce = [claim for claim in own if claim.kind == "divorce"]
    return divorce or [claim for claim in own if claim.kind not in _INCIDENTAL] or own


def favoured(judgment: Judgment) -> Side | None:
    """None where each side won something that matters, or the result was not read.

    A plaintiff is favoured who gets the main claims, or half of their sum. In a crime the
    plaintiff is the prosecution, and the defence is favoured if no one goes to prison.
    """
    if is_criminal(judgment):
        return _in_a_crime(judgment)
    if judgment.winner in ("plaintiff", "defendant"):
        return "plaintiff" if judgment.winner == "plaintiff" else "defendant"
    if any(one.counterclaim and one.disposition != "refused" for one in judgment.claims):
        return None
    main = main_claims(judgment)
    fates = {claim.disposition for claim in main}
    if any(claim.kind == "no_liability" for claim in main):
        return None  # such a plaintiff may be ordered to pay as well
    if fates in ({"granted"}, {"refused"}):
        return "plaintiff" if fates == {"granted"} else "defendant"
    share = _share_awarded([claim for claim in main if claim.kind not in ACTS])
    return None if share is None else "plaintiff" if share >= 0.5 else "defendant"


def _share_awarded(sums: Sequence[Claim]) -> float | None:
    claimed = awarded = 0.0
    for claim in sums:
        given = 0 if claim.disposition == "refused" else claim.awarded
        if not claim.claimed or given is None or claim.per or given > claim.claimed:
            return None
        claimed, awarded = claimed + claim.claimed, awarded + given
    return awarded / claimed if claimed else None


def _in_a_crime(judgment: Judgment) -> Side | None:
    if judgment.outcome == "acquitted":
        return "defendant"
    sides = {_of_sentence(one) for one in judgment.convictions}
    return sides.pop() if len(sides) == 1 else None


def _of_sentence(conviction: Conviction) -> Side | None:
    penalty = penalty_of(conviction)
    if conviction.suspended or "缓刑" in (conviction.combined or "") or penalty in _NO_CUSTODY:
        return "defendant"
    return "plaintiff" if penalty else None
