"""For each kind of claim: how often it is granted, the sums, and the rates of interest."""

from operator import not_

from engine.law.digest import ClaimDigest
from engine.law.holdings.claims.kinds import ACTS, LOSSES
from engine.results.statistics import ClaimFigures, Number
from engine.statistics.figures import Ledger, largest_first
from engine.statistics.members import Members


def claim_figures(ledger: Ledger, cases: Members) -> tuple[ClaimFigures, ...]:
    """The commonest kind first. Counterclaims are not counted."""
    kinds = cases.parts("claims").grouped("kind")
    return tuple(_of_kind(ledger, kind, kinds[kind]) for kind in largest_first(kinds))


def _of_kind(ledger: Ledger, kind: str, claims: Members) -> ClaimFigures:
    path, fates = f"claims/{kind}", claims.grouped("disposition")
    allowed = fates[None].grouped(_has_figure)
    decided = allowed[False].grouped_by_case("decided")
    won = claims.where("disposition", lambda fate: fate in ("granted", "partly_granted"))
    no_figure = won[:0] if kind in ACTS else won.where(_has_figure, not_)
    lump_sums, recurring = claims.where("per", not_), claims.where("per")
    return ClaimFigures(
        kind=kind,
        count=ledger.count(f"{path}/count", claims),
        granted=ledger.count(f"{path}/granted", fates["granted"]),
        partly_granted=ledger.count(f"{path}/partly_granted", fates["partly_granted"]),
        allowed=ledger.count(f"{path}/allowed", allowed[True]),
        refused=ledger.count(f"{path}/refused", fates["refused"]),
        withdrawn=ledger.count(f"{path}/withdrawn", fates["withdrawn"]),
        undecided=ledger.count(f"{path}/undecided", decided[False]),
        unread=ledger.count(f"{path}/unread", decided[True]),
        claimed=ledger.quartiles(f"{path}/claimed", lump_sums.measured("claimed")),
        awarded=ledger.quartiles(f"{path}/awarded", lump_sums.measured("awarded")),
        share_awarded=ledger.quartiles(f"{path}/share_awarded", lump_sums.measured(_share)),
        monthly=ledger.quartiles(f"{path}/monthly", recurring.measured(_a_month)),
        rate=ledger.quartiles(f"{path}/rate", claims.measured("rate")),
        benchmark=ledger.count(f"{path}/benchmark", claims.where("benchmark")),
        sum_unread=ledger.count(f"{path}/sum_unread", no_figure),
    )


def _has_figure(claim: ClaimDigest) -> bool:
    return claim.awarded is not None or claim.rate is not None or claim.benchmark


def _share(claim: ClaimDigest) -> Number | None:
    """A court cannot order more than is claimed, so one of those sums was misread.

    It may allow more under one head of loss, though, within the whole.
    """
    if not claim.claimed:
        return None
    if claim.disposition == "refused":
        return 0
    if claim.awarded is None or (claim.awarded > claim.claimed and claim.kind not in LOSSES):
        return None
    return claim.awarded / claim.claimed


def _a_month(claim: ClaimDigest) -> Number | None:
    return claim.awarded / 12 if claim.awarded and claim.per == "year" else claim.awarded
