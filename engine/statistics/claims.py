"""For each kind of claim: how often it is granted, the sums, and the rates of interest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter

from engine.law.digest import ClaimDigest, Digest
from engine.law.holdings.claims.kinds import ACTS, LOSSES
from engine.results.statistics import ClaimFigures, Number
from engine.statistics.figures import Ledger, Member, grouped, largest_first, measured


def claim_figures(ledger: Ledger, cases: Mapping[int, Digest]) -> tuple[ClaimFigures, ...]:
    """The commonest kind first. Counterclaims are not counted."""
    kinds = defaultdict[str, list[Member[ClaimDigest]]](list)
    for key, digest in cases.items():
        for claim in digest.claims:
            kinds[claim.kind].append(Member(key, claim))
    return tuple(_of_kind(ledger, kind, kinds[kind], cases) for kind in largest_first(kinds))


def _of_kind(
    ledger: Ledger, kind: str, claims: Sequence[Member[ClaimDigest]], cases: Mapping[int, Digest]
) -> ClaimFigures:
    path, fates = f"claims/{kind}", grouped(claims, attrgetter("disposition"))
    allowed = grouped(fates[None], _has_figure)
    unknown, won = allowed[False], [*fates["granted"], *fates["partly_granted"]]
    no_figure = [] if kind in ACTS else grouped(won, _has_figure)[False]
    lump_sums = [one for one in claims if not one.item.per]
    recurring = [one for one in claims if one.item.per]
    return ClaimFigures(
        kind=kind,
        count=ledger.count(f"{path}/count", claims),
        granted=ledger.count(f"{path}/granted", fates["granted"]),
        partly_granted=ledger.count(f"{path}/partly_granted", fates["partly_granted"]),
        allowed=ledger.count(f"{path}/allowed", allowed[True]),
        refused=ledger.count(f"{path}/refused", fates["refused"]),
        withdrawn=ledger.count(f"{path}/withdrawn", fates["withdrawn"]),
        undecided=ledger.count(
            f"{path}/undecided", [one for one in unknown if not cases[one.key].decided]
        ),
        unread=ledger.count(f"{path}/unread", [one for one in unknown if cases[one.key].decided]),
        claimed=ledger.quartiles(f"{path}/claimed", measured(lump_sums, attrgetter("claimed"))),
        awarded=ledger.quartiles(f"{path}/awarded", measured(lump_sums, attrgetter("awarded"))),
        share_awarded=ledger.quartiles(f"{path}/share_awarded", measured(lump_sums, _share)),
        monthly=ledger.quartiles(f"{path}/monthly", measured(recurring, _a_month)),
        rate=ledger.quartiles(f"{path}/rate", measured(claims, attrgetter("rate"))),
        benchmark=ledger.count(f"{path}/benchmark", [one for one in claims if one.item.benchmark]),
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
