"""From the prayer and the ruling to each claim's fate, and to who won."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from engine.law.held import Claim, Extent, Winner
from engine.law.holdings.claims.figures import PAYS
from engine.law.holdings.claims.kinds import ACCRUING, ACTS, LOSSES, acts_named, money_named
from engine.law.holdings.claims.losses import read_losses
from engine.law.holdings.claims.matching import Dismissal, heads, matched
from engine.law.holdings.claims.orders import Order, Standing, standing_orders
from engine.law.holdings.claims.prayer import Prayer, read_counterclaim, read_prayer
from engine.law.holdings.claims.relief import Relief, read_relief
from engine.law.holdings.claims.script import Script
from engine.law.judgment import Judgment, Passage
from engine.law.text.negation import VERDICT
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds, sentences
from engine.law.values.amounts import find_amounts

_DEADLINE = deferred("(?:[日月]内|立即)(?!一次性|履行|执行|[，。；]|$)")
_MASKED_SUM = deferred(r"(?:\d[*＊x]|[*＊x]{2})[\d.*＊x]{0,10}元")
_IN_PART = deferred("部分|超[出过]|过高|调整|酌")
_OF_THE_DEFENCE = deferred("辩|被告[^，。；]{0,30}(?:主张|认为|提出|意见)|反诉")
_AGAINST_SOME = deferred("对[^。；]*的(?:全部)?(?:诉讼|起诉)?请求|要求|关于|主张")


def with_claims(judgment: Judgment, *, reviewing: bool, on_merits: bool) -> Judgment:
    """Only a judgment on the merits disposes of claims. Without one, the prayer is still read."""
    script = Script(judgment)
    prayer, counterclaim = read_prayer(script, reviewing=reviewing), read_counterclaim(script)
    standing = standing_orders(script, reviewing=reviewing) if on_merits else None
    claims = list(_claims(script, prayer, standing, reverse=False))
    if counterclaim.relief:
        countered = _claims(script, counterclaim, standing, reverse=True)
        claims += [replace(claim, counterclaim=True) for claim in countered]
    if judgment.outcome == "withdrawn" and not reviewing and (ruling := judgment.section("ruling")):
        given_up = (
            Extent(*next(script.items(ruling.start, ruling.end), (ruling.start, ruling.end))),
        )
        claims = [replace(claim, disposition="withdrawn", evidence=given_up) for claim in claims]
    winner = _winner(script, claims, standing) if standing else None
    # Fees, or an order against the plaintiff, can make a dismissal read as relief in part.
    is_dismissed = winner == "defendant" and judgment.outcome == "partly_upheld"
    outcome = "dismissed" if is_dismissed else judgment.outcome
    return replace(judgment, claims=tuple(claims), winner=winner, outcome=outcome)


def _claims(
    script: Script, prayer: Prayer, standing: Standing | None, *, reverse: bool
) -> Iterator[Claim]:
    orders = [one for one in standing.orders if one.is_reverse == reverse] if standing else []
    granting = list(_granting(script, orders))
    ordered = read_relief(script, granting)
    unread = [item for item in granting if item[0] not in {one.start for one in ordered}]
    ordered += [Relief("performance", *item) for item in unread if _is_an_act(script, *item)]
    given_up = [
        pair for pair in prayer.withdrawn if pair[0].kind not in {one.kind for one in ordered}
    ]
    asked = [one for one in prayer.relief if one not in {relief for relief, _ in given_up}]
    dismissal = _dismissal(script, orders, has_relief=bool(granting))
    dismissal = replace(
        dismissal,
        has_unread_order=bool(unread),
        has_masked_sum=any(_MASKED_SUM.search(script.text, *item) for item in granting),
        named=frozenset(
            kind for item in granting for kind, _, _ in money_named(script.text, *item)
        ),
    )
    claims = matched(script, heads(asked), heads(ordered), dismissal)
    if prayer.is_doubtful:
        claims = [_in_doubt(claim, dismissal) for claim in claims]
    views = _views(script)
    if orders:
        claims = _settled([_as_reasoned(script, claim, views) for claim in claims], dismissal)
    for relief, place in given_up:
        if relief.kind not in LOSSES and relief.kind not in {claim.kind for claim in claims}:
            claims.append(
                Claim(
                    relief.kind, relief.start, relief.end, relief.sum, "withdrawn", None, (place,)
                )
            )
    upholding = standing.upholding if standing else ()
    for claim in sorted(claims, key=lambda claim: claim.start):
        yield replace(claim, evidence=claim.evidence + upholding) if claim.evidence else claim
        if claim.kind == "compensation":
            yield from _losses(
                script, claim, asked, ordered, views if orders and not reverse else []
            )


def _granting(script: Script, orders: Sequence[Order]) -> Iterator[Bounds]:
    """An order may first set out the loss, and only then say who pays how much of it."""
    for _, group in groupby(orders, attrgetter("number")):
        items = [(one.start, one.end) for one in group if one.effect == "grants"]
        verbs = [PAYS.search(script.text, *item) for item in items]
        first = next((place for place, verb in enumerate(verbs) if verb), 0)
        verb = verbs[first] if verbs else None
        pays_a_sum = verb and find_amounts(script.text, verb.end(), items[first][1])
        yield from (
            item
            for place, item in enumerate(items)
            if place >= first or not pays_a_sum or not find_amounts(script.text, *item)
        )


def _is_an_act(script: Script, start: int, end: int) -> bool:
    """An order to do something within a time, in words that the table of kinds lacks."""
    words = script.text[start:end]
    return bool(_DEADLINE.search(words) and re.search("被告|乙|^限", words)) and not PAYS.search(
        words
    )


def _losses(
    script: Script,
    claim: Claim,
    asked: Sequence[Relief],
    ordered: Sequence[Relief],
    views: Sequence[Passage],
) -> Iterator[Claim]:
    """A compensation that is one head of loss, and no more, is not listed twice."""
    losses = list(read_losses(script, asked, ordered, views, claim))
    if [(one.claimed, one.awarded) for one in losses] != [(claim.claimed, claim.awarded)]:
        yield from losses


def _dismissal(script: Script, orders: Sequence[Order], *, has_relief: bool) -> Dismissal:
    refusals = [one for one in orders if one.effect in ("refuses", "refuses_rest")]
    places = tuple(one.extent for one in refusals)
    if refusals and not has_relief:
        return Dismissal(places, everything=all(one.effect == "refuses" for one in refusals))
    kinds = {
        kind
        for one in refusals
        for named in (money_named, acts_named)
        for kind, _, _ in named(script.text, one.start, one.end)
    }
    # 驳回原告对某公司的诉讼请求 frees one defendant, and cuts no claim down.
    general = (
        one
        for one in refusals
        if one.effect == "refuses_rest" or not _AGAINST_SOME.search(script.text, one.start, one.end)
    )
    return Dismissal(places, kinds=frozenset(kinds), rest=any(general))


def _in_doubt(claim: Claim, dismissal: Dismissal) -> Claim:
    """After an amendment that was not read, a figure claimed may be the old one."""
    if claim.claimed is None or claim.claimed == claim.awarded:
        return claim
    is_known = claim.disposition == "refused" or (
        dismissal.rest and claim.disposition == "partly_granted"
    )
    return replace(claim, claimed=None, disposition=claim.disposition if is_known else None)


def _views(script: Script) -> list[Passage]:
    """This court's reasoning, that of the court below if it still stands, and the findings."""
    judgment = script.judgment
    below = [one for one in judgment.passages if one.voice == "reasoning" and one.lower_court]
    own = [one for one in judgment.passages if one.voice == "reasoning" and not one.lower_court]
    found = [one for one in judgment.passages if one.voice == "finding"]
    if judgment.outcome == "reversed":
        return own
    return [*below, *own, *found] if judgment.outcome == "affirmed" else [*own, *found]


def _as_reasoned(script: Script, claim: Claim, views: Sequence[Passage]) -> Claim:
    """The reasoning says why a claim fails, and may refuse one that the ruling passes over."""
    if claim.disposition not in (None, "refused") or (claim.evidence and claim.disposition is None):
        return claim
    text = script.text
    named = acts_named if claim.kind in ACTS else money_named
    for sentence in (one for view in views for one in sentences(text, view.start, view.end)):
        verdicts = list(VERDICT.finditer(sentence[0]))
        if not verdicts or not all(one["refused"] for one in verdicts):
            continue
        if _IN_PART.search(sentence[0]) or _OF_THE_DEFENCE.search(sentence[0]):
            continue
        if any(kind == claim.kind for kind, _, _ in named(text, *sentence.span())):
            if claim.disposition is None and claim.kind not in ACCRUING | ACTS | {
                "legal_fees",
                "punitive",
            }:
                continue
            return replace(
                claim, disposition="refused", evidence=(*claim.evidence, Extent(*sentence.span()))
            )
    return claim


def _settled(claims: list[Claim], dismissal: Dismissal) -> list[Claim]:
    """If the ruling dismisses the rest and only one claim can be meant, that one is cut down."""
    doubtful = [claim for claim in claims if claim.disposition != "granted"]
    if (
        dismissal.rest
        and len(doubtful) == 1
        and doubtful[0].disposition is None
        and doubtful[0].evidence
    ):
        cut = replace(doubtful[0], disposition="partly_granted")
        return [cut if claim is doubtful[0] else claim for claim in claims]
    return claims


def _winner(script: Script, claims: Sequence[Claim], standing: Standing) -> Winner | None:
    own = [
        one
        for one in claims
        if not (one.counterclaim or one.part_of or one.disposition == "withdrawn")
    ]
    fates = {one.disposition for one in own if one.disposition or one.kind not in ACTS}
    effects = {one.effect for one in standing.orders if not one.is_reverse}
    countered = any(
        one.counterclaim and one.disposition != "refused" and one.evidence for one in claims
    )
    # An employer that sues to owe nothing may be ordered to pay all the same.
    if any(one.kind == "no_liability" for one in own):
        countered |= any(one.is_reverse and one.effect == "grants" for one in standing.orders)
    if "grants" not in effects:
        return "defendant" if "refuses" in effects else None
    if not any(one.evidence and one.disposition != "refused" for one in own):
        return "mixed" if "refuses_rest" in effects else None
    if countered or fates & {"partly_granted", "refused"}:
        return "mixed"
    if "refuses_rest" in effects and (fates != {"granted"} or not any(one.claimed for one in own)):
        return "mixed"
    # With every claim granted, the rest that is dismissed may be the claim against one defendant.
    if "refuses_rest" in effects and not _has_several_defendants(script):
        return None
    return "plaintiff" if fates == {"granted"} else None


def _has_several_defendants(script: Script) -> bool:
    listed = [party for party in script.judgment.parties if party.side == "defendant"]
    return len(listed) > 1 or bool(re.search("[二两三四五]被告", script.text))
