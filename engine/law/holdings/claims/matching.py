"""Sets each claim beside the order that answers it. Where that is in doubt, it says nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from engine.law.held import Claim, Disposition, Extent, Period, Yuan
from engine.law.holdings.claims.interest_terms import is_less, read_terms
from engine.law.holdings.claims.kinds import ACCRUING, ACTS, LOSSES, UNNAMED
from engine.law.holdings.claims.relief import Relief
from engine.law.holdings.claims.script import Script
from engine.law.values.figures import whole

# Courts round, and typists slip in the last digit.
_ROUNDING = 1
_MOST_COMBINED = 6
# Consumer Protection Law, article 55; Food Safety Law, article 148.
_LEAST_FOR_FRAUD = 500
_LEAST_FOR_FOOD = 1000
_CUSTODIAN = re.compile(
    "[由随归](?:(?P<plaintiff>原告|甲|我|本人)|(?P<defendant>被告|乙))[^，。；]{0,14}?(?:抚[养育](?!费)|生活(?!费))"
)
# A surety who pays only what the debtor cannot (一般保证) is less than one jointly liable.
_SECONDARY = re.compile("不能(?:清偿|履行|偿还)|一般保证|补充")
_SURETIES = re.compile("([^，。；对就为]*)[^，。；]*(?:连带|保证责任)")
_LONGEST_NAME = 4
_VAGUE = (UNNAMED, "compensation")
# Kinds that a court does not call by another's name.
_DISTINCT = ACCRUING | {"legal_fees"}


@dataclass(frozen=True)
class Head:
    """All the relief of one kind in a prayer, or in a ruling."""

    kind: str
    places: tuple[Extent, ...]
    sum: Yuan | None = None
    per: Period | None = None
    covers: frozenset[str] = frozenset()
    # Interest may have a figure to some day, and run on after it.
    runs_on: bool = False


def heads(relief: Iterable[Relief]) -> list[Head]:
    """Heads of loss add up to a compensation."""
    counted = [one for one in relief if not one.is_detail]
    # Among heads of loss, a sum with a name that the table lacks is one more.
    damages = LOSSES | {UNNAMED} if any(one.kind in LOSSES for one in counted) else LOSSES
    groups: dict[tuple[str, Period | None], list[Relief]] = {}
    for one in counted:
        kind = "compensation" if one.kind in damages else one.kind
        groups.setdefault((kind, None if kind in ACCRUING else one.per), []).append(one)
    found = [_head(kind, per, parts) for (kind, per), parts in groups.items()]
    return _with_punitive([head for head in found if _is_a_claim(head, found)])


def _is_a_claim(head: Head, found: Sequence[Head]) -> bool:
    """Who is to pay the damages, and out of what, is no claim of its own."""
    if head.kind == "guarantee":
        return not any(other.kind == "compensation" for other in found)
    if head.sum or head.kind in ACTS | _DISTINCT | {"maintenance", "punitive"}:
        return True
    return not any(other.sum and other.kind not in _DISTINCT for other in found)


def _with_punitive(found: list[Head]) -> list[Head]:
    """Beside a refund, three or ten times the price, or the statutory least, is punitive."""
    sums = {head.kind: head.sum or 0 for head in found}
    price, damages = sums.get("refund"), sums.get("compensation", 0)
    if not price or "punitive" in sums:
        return found
    multiples = (
        max(3 * price, _LEAST_FOR_FRAUD),
        max(10 * price, _LEAST_FOR_FOOD),
        3 * price,
        10 * price,
    )
    if not any(_is_close(damages, multiple) for multiple in multiples):
        return found
    return [
        replace(head, kind="punitive") if head.kind == "compensation" else head for head in found
    ]


def _head(kind: str, per: Period | None, parts: Sequence[Relief]) -> Head:
    figured = [one for one in parts if one.sum is not None and one.per == per]
    return Head(
        kind,
        tuple(dict.fromkeys(Extent(one.start, one.end) for one in parts)),
        whole(round(sum(one.sum or 0 for one in figured), 2)) if figured else None,
        per,
        frozenset(kind for one in parts for kind in one.covers) - {kind, UNNAMED, "price"},
        len(figured) < len(parts),
    )


@dataclass(frozen=True)
class Dismissal:
    """What a ruling refuses: `everything`, some `kinds` by name, or the `rest`."""

    places: tuple[Extent, ...] = ()
    everything: bool = False
    kinds: frozenset[str] = frozenset()
    rest: bool = False
    # Something is ordered that was not read, so it may be what is asked for.
    has_unread_order: bool = False
    # An order's figure is masked, as in 18**元, so it may be for any claim of money.
    has_masked_sum: bool = False
    # The kinds that the orders mention at all.
    named: frozenset[str] = frozenset()


def matched(
    script: Script, asked: list[Head], ordered: list[Head], dismissal: Dismissal
) -> list[Claim]:
    if dismissal.everything:
        return [_claim(head, "refused", evidence=dismissal.places) for head in asked]
    asked, ordered = list(asked), list(ordered)
    claims = list(_paid_in_one_sum(asked, ordered))
    ordered = _all_for_one(asked, ordered)
    pairs = list(_pairs(asked, ordered))
    # An order for more than its claim has taken in others, or the claim was raised unseen.
    absorbing = any(
        order.covers - claim.covers
        or (
            order.sum and claim.sum and order.per == claim.per and order.sum > claim.sum + _ROUNDING
        )
        for claim, order in pairs
    ) or any(order.kind not in ACTS | _DISTINCT for order in ordered)
    answered = [_answered(script, claim, order, dismissal) for claim, order in pairs]
    claims += _with_interest_cut(answered)
    has_other_act = dismissal.has_unread_order or any(order.kind in ACTS for order in ordered)
    refunded = any(claim.kind == "refund" for claim in claims)
    for head in asked:
        # A court that orders the price back has ended the contract, whether it says so or not.
        in_doubt = (
            has_other_act or (head.kind == "termination" and refunded)
            if head.kind in ACTS
            else absorbing or dismissal.has_masked_sum
        )
        if head.kind not in ACTS and head.kind in dismissal.named:
            in_doubt |= not any(
                claim.kind == head.kind for claim in claims
            ) and head.kind in _DISTINCT | {"principal"}
        in_doubt |= (
            head.kind == UNNAMED
            and not any(claim.awarded for claim in claims)
            and bool(ordered or dismissal.has_unread_order)
        )
        # Joint liability may be granted within the order to pay: 连带赔偿.
        in_doubt |= head.kind == "guarantee" and any(
            "连带" in _words(script, order) for _, order in pairs
        )
        refused = head.kind in dismissal.kinds or (dismissal.rest and not in_doubt)
        claims.append(
            _claim(head, "refused", evidence=dismissal.places) if refused else _claim(head)
        )
    for order in ordered:
        is_whole = order.kind in ACTS or not (dismissal.rest or any(head.sum for head in asked))
        # Damages are seldom allowed in full, and with no prayer nothing shows that they were.
        is_whole &= order.kind != "compensation"
        disposition: Disposition | None = "granted" if is_whole else None
        claim = replace(_claim(order, disposition, order.sum, order.places), claimed=None)
        claims.append(_with_terms(script, claim, order))
    return claims


def _with_interest_cut(claims: list[Claim]) -> list[Claim]:
    """Interest that runs on a sum which the court cut down is cut down with it."""
    sums = [one for one in claims if one.kind not in ACTS | _DISTINCT]
    if len(sums) != 1 or sums[0].disposition != "partly_granted":
        return claims
    return [
        replace(one, disposition="partly_granted")
        if one.kind in ACCRUING and one.awarded is None
        else one
        for one in claims
    ]


def _claim(
    head: Head,
    disposition: Disposition | None = None,
    awarded: Yuan | None = None,
    evidence: tuple[Extent, ...] = (),
) -> Claim:
    first = head.places[0]
    return Claim(
        head.kind, first.start, first.end, head.sum, disposition, awarded, evidence, per=head.per
    )


def _is_close(one: Yuan | None, other: Yuan | None) -> bool:
    return one is not None and other is not None and abs(one - other) <= _ROUNDING


def _paid_in_one_sum(asked: list[Head], ordered: list[Head]) -> Iterator[Claim]:
    """Takes out the claims whose sums add up to one order, or that several orders add up to."""
    for order in list(ordered):
        figured = [head for head in asked if head.sum][:_MOST_COMBINED]
        if any(_is_close(head.sum, order.sum) for head in figured):
            continue
        others = {one.kind for one in ordered if one is not order and one.sum}
        if group := _adding_up([head for head in figured if head.kind not in others], order.sum):
            ordered.remove(order)
            for head in group:
                asked.remove(head)
                yield _claim(head, "granted", head.sum, order.places)
    for head in list(asked):
        others = {one.kind for one in asked if one is not head and one.sum}
        figured = [order for order in ordered if order.sum and order.kind not in others]
        if group := _adding_up(figured[:_MOST_COMBINED], head.sum):
            asked.remove(head)
            for order in group:
                ordered.remove(order)
                claim = _claim(order, "granted", order.sum, order.places)
                yield replace(claim, start=head.places[0].start, end=head.places[0].end)


def _all_for_one(asked: list[Head], ordered: list[Head]) -> list[Head]:
    """Where one sum is asked for, the sums that are ordered under other names are parts of it."""
    sums = [head for head in asked if head.sum and head.kind not in ACCRUING]
    kinds = ACCRUING | {head.kind for head in asked if head not in sums}
    parts = [order for order in ordered if order.sum and order.kind not in kinds and not order.per]
    total = whole(round(sum(order.sum or 0 for order in parts), 2))
    if len(sums) != 1 or len(parts) < 2 or total > (sums[0].sum or 0) + _ROUNDING:
        return ordered
    places = tuple(dict.fromkeys(place for order in parts for place in order.places))
    return [*(order for order in ordered if order not in parts), Head(sums[0].kind, places, total)]


def _adding_up(parts: Sequence[Head], total: Yuan | None) -> tuple[Head, ...]:
    groups = (group for size in range(2, len(parts) + 1) for group in combinations(parts, size))
    return next(
        (group for group in groups if _is_close(sum(one.sum or 0 for one in group), total)), ()
    )


def _pairs(asked: list[Head], ordered: list[Head]) -> Iterator[tuple[Head, Head]]:
    """Takes out the pairs: by kind, then by sum, and then the only main sum on each side."""

    def is_main(head: Head) -> bool:
        return head.kind not in ACTS | _DISTINCT

    def is_only_main(claim: Head, order: Head) -> bool:
        if {claim.kind, order.kind} == {"punitive", "refund"}:
            return False
        return list(filter(is_main, asked)) == [claim] and list(filter(is_main, ordered)) == [order]

    tests = (
        lambda claim, order: (claim.kind, claim.per) == (order.kind, order.per),
        lambda claim, order: claim.kind == order.kind,
        lambda claim, order: _is_close(claim.sum, order.sum),
        lambda claim, order: (
            claim.kind == "punitive"
            and order.kind in _VAGUE
            and sum(map(is_main, ordered)) == 1
            and "compensation" not in {one.kind for one in asked}
            and "refund" not in {one.kind for one in asked}
        ),
        is_only_main,
        lambda claim, order: {claim.kind, order.kind} == {"injunction", "performance"},
        lambda claim, order: {claim.kind, order.kind} == ACCRUING,
    )
    for test in tests:
        for claim in list(asked):
            if order := next((order for order in ordered if test(claim, order)), None):
                asked.remove(claim)
                ordered.remove(order)
                yield claim, order


def _answered(script: Script, head: Head, order: Head, dismissal: Dismissal) -> Claim:
    claim = _with_terms(script, _claim(head, None, order.sum, order.places), order)
    # The court's name for it is the better one, unless it is vague.
    if head.kind not in ("punitive", *ACTS) and (order.kind not in _VAGUE or head.kind == UNNAMED):
        claim = replace(claim, kind=order.kind)
    unless_dismissed: Disposition | None = None if dismissal.rest else "granted"
    if head.kind == "custody":
        wanted, given = (_custodians(_words(script, one)) for one in (head, order))
        fate: Disposition = (
            "granted" if wanted == given else "partly_granted" if wanted & given else "refused"
        )
        return replace(claim, disposition=fate if wanted and given else None)
    if head.kind == "guarantee" and "连带" in _words(script, head):
        given_words = _words(script, order)
        if "连带" not in given_words and _SECONDARY.search(given_words):
            return replace(claim, disposition="partly_granted")
    if head.kind == "guarantee" and _spares_a_surety(script, head, order):
        return replace(claim, disposition="partly_granted")
    if head.kind in ACTS:
        is_whole = len(order.places) >= len(head.places)
        return replace(claim, disposition="granted" if is_whole else unless_dismissed)
    if head.sum and order.sum and head.per != order.per:
        return replace(claim, claimed=None, per=order.per)
    if order.covers != head.covers and order.sum and not _is_close(head.sum, order.sum):
        return replace(claim, awarded=None, disposition=unless_dismissed)
    if head.sum is not None and order.sum is not None:
        if order.sum > head.sum + _ROUNDING:
            return replace(
                claim,
                claimed=head.sum if head.kind in ACCRUING else None,
                disposition=unless_dismissed,
            )
        if order.sum < head.sum - _ROUNDING:
            is_comparable = not order.runs_on or head.kind not in ACCRUING or dismissal.rest
            return replace(claim, disposition="partly_granted" if is_comparable else None)
        if not (head.runs_on and head.kind in ACCRUING):
            return replace(claim, disposition="granted")
    less = (
        is_less(claim.interest, read_terms(_words(script, head))) if head.kind in ACCRUING else None
    )
    if less is None:
        return replace(claim, disposition=unless_dismissed, per=order.per or head.per)
    return replace(claim, disposition="partly_granted" if less else "granted")


def _spares_a_surety(script: Script, head: Head, order: Head) -> bool:
    """Only a person's absence tells, since a company's name may be shortened."""
    judgment = script.judgment
    asked, given = (
        "；".join(judgment.text[place.start : place.end] for place in one.places)
        for one in (head, order)
    )
    sureties = "".join(_SURETIES.findall(asked))
    names = [one.name for one in judgment.parties if one.side == "defendant"]
    people = [name for name in names if len(name) <= _LONGEST_NAME and name in sureties]
    return any(name in given for name in people) and any(name not in given for name in people)


def _custodians(words: str) -> set[str | None]:
    return {named.lastgroup for named in _CUSTODIAN.finditer(words)}


def _words(script: Script, head: Head) -> str:
    return "；".join(script.text[place.start : place.end] for place in head.places)


def _with_terms(script: Script, claim: Claim, order: Head) -> Claim:
    if order.kind not in ACCRUING:
        return claim
    return replace(claim, interest=read_terms(_words(script, order)))
