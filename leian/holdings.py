"""How claims, convictions and a case's history read in Chinese."""

from collections.abc import Iterable

from engine.law.held import Claim, Conviction, InterestTerms, Yuan
from engine.law.holdings import circumstances
from engine.law.holdings.claims import kinds
from engine.results.history import OtherInstance
from leian import labels

CLAIM_KINDS = kinds.LABELS
CIRCUMSTANCES = circumstances.LABELS
DISPOSITIONS = {
    "granted": "支持",
    "partly_granted": "部分支持",
    "refused": "不予支持",
    "withdrawn": "撤回",
}
WINNERS = {"plaintiff": "原告胜诉", "defendant": "被告胜诉", "mixed": "原告部分胜诉"}
PERIODS = {"month": "每月", "year": "每年"}
UNREAD = "未识别"
# For the page, which words these as the exports do.
TABLES = {
    "CLAIM_KINDS": CLAIM_KINDS,
    "CIRCUMSTANCES": CIRCUMSTANCES,
    "DISPOSITIONS": DISPOSITIONS,
    "WINNERS": WINNERS,
    "PERIODS": PERIODS,
}


def name(claim: Claim) -> str:
    label = CLAIM_KINDS.get(claim.kind, claim.kind)
    return f"{'反诉：' if claim.counterclaim else ''}{'其中' if claim.part_of else ''}{label}"


def yuan(claim: Claim, value: Yuan | None) -> str:
    return "" if value is None else PERIODS.get(claim.per or "", "") + labels.value("amount", value)


def disposition(claim: Claim) -> str:
    return DISPOSITIONS.get(claim.disposition or "", UNREAD)


def terms(interest: InterestTerms | None) -> str:
    if interest is None:
        return ""
    parts = [
        interest.base and f"基数{labels.value('amount', interest.base)}",
        interest.rate and labels.value("rate", interest.rate),
        interest.benchmark,
        interest.since and f"自{interest.since}起",
    ]
    return "，".join(str(part) for part in parts if part)


def claims(found: Iterable[Claim]) -> list[str]:
    """A line for each, less the heads of loss: 借款本金 诉请5,000元 部分支持500元."""
    return [
        " ".join(
            filter(
                None,
                [name(one), f"诉请{yuan(one, one.claimed)}" if one.claimed else None, _fate(one)],
            )
        )
        for one in found
        if not one.part_of
    ]


def award(claim: Claim) -> str:
    """A sum of interest may be only what has run so far, so its terms stand beside it."""
    figure, running = yuan(claim, claim.awarded), terms(claim.interest)
    return f"{figure}（计息：{running}）" if figure and running else figure or running


def _fate(claim: Claim) -> str:
    awarded = award(claim) if claim.awarded else ""
    return f"判付{awarded}" if awarded and not claim.disposition else disposition(claim) + awarded


def conviction(one: Conviction) -> str:
    combined = one.combined and f"（合并执行{one.combined}）"
    return " ".join(filter(None, [one.defendant, one.charge, one.sentence, combined]))


def findings(one: Conviction, *, accepted: bool) -> str:
    names = (found.name for found in one.circumstances if found.accepted == accepted)
    return "、".join(CIRCUMSTANCES.get(name, name) for name in names)


def instance(other: OtherInstance) -> str:
    parts = [
        other.date,
        other.court,
        other.case_number,
        labels.INSTANCES.get(other.instance or "", "")
        + labels.DOCUMENT_TYPES.get(other.document_type or "", ""),
        labels.OUTCOMES.get(other.outcome or ""),
        not other.direct and "（同案，非直接上下审）",
        other.id,
    ]
    return " ".join(str(part) for part in parts if part)
