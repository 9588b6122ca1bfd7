"""The words that state a sum which was claimed or awarded."""

from collections.abc import Sequence
from itertools import combinations

from engine.law.held import Claim, Extent
from engine.law.holdings.claims.kinds import ACTS
from engine.law.judgment import Judgment
from engine.law.questions.record.entry import Recorded, yes_or_no
from engine.law.text.sentences import sentences_around
from engine.law.values.amounts import find_amounts

_LONGEST_PRAYER = 300
_MOST_ITEMS = 15


def stating(judgment: Judgment, value: float, places: Sequence[Extent | Claim]) -> Recorded | None:
    """The first words in those places that state a sum."""
    for place in places:
        amounts = find_amounts(judgment.text, place.start, place.end)
        if stated := [one for one in amounts if abs(one.value - value) < 0.005]:
            return Recorded(
                "span", ((stated[0].start, stated[0].end),), ((place.start, place.end),)
            )
    return None


def sum_claimed(judgment: Judgment, claims: Sequence[Claim]) -> Recorded | None:
    sums = [one for one in claims if one.claimed]
    if not sums:
        return None
    prayer = Extent(min(one.start for one in sums), max(one.end for one in sums) + _LONGEST_PRAYER)
    total = round(sum(one.claimed or 0 for one in sums), 2)
    found = stating(judgment, total, sums) or stating(judgment, total, [prayer])
    if found is None:
        each = _each(judgment, [(one.claimed or 0, [one]) for one in sums])
        return each or _itemised(judgment, total, prayer)
    return Recorded("span", found.spans, (sentences_around(judgment.text, *found.spans[0]),))


def _itemised(judgment: Judgment, total: float, prayer: Extent) -> Recorded | None:
    """The run of sums that add up to a total which the prayer does not state."""
    amounts = find_amounts(judgment.text, prayer.start, prayer.end)[:_MOST_ITEMS]
    for first, last in combinations(range(len(amounts) + 1), 2):
        if abs(sum(one.value for one in amounts[first:last]) - total) < 0.005:
            spans = tuple((one.start, one.end) for one in amounts[first:last])
            return Recorded("span", spans, ((prayer.start, spans[-1][1]),))
    return None


def sum_awarded(judgment: Judgment, claims: Sequence[Claim]) -> Recorded | None:
    money = [one for one in claims if one.kind not in ACTS]
    if money and all(one.disposition == "refused" for one in money):
        return yes_or_no(False, [extent for one in money for extent in one.evidence])
    sums = [one for one in money if one.awarded]
    if not sums:
        return None
    evidence = [extent for one in sums for extent in one.evidence]
    total = round(sum(one.awarded or 0 for one in sums), 2)
    return (
        stating(judgment, total, evidence)
        or _each(judgment, [(one.awarded or 0, one.evidence) for one in sums])
        or _each(judgment, _shares(judgment, total, evidence))
    )


def _shares(
    judgment: Judgment, total: float, orders: Sequence[Extent]
) -> list[tuple[float, Sequence[Extent]]]:
    """The greatest sum of each order, or the last, if together they are the total."""
    stated = {order: find_amounts(judgment.text, order.start, order.end) for order in orders}
    sums = {order: [one.value for one in amounts] for order, amounts in stated.items() if amounts}
    for shares in ([max(one) for one in sums.values()], [one[-1] for one in sums.values()]):
        if abs(sum(shares) - total) < 0.005:
            return [(share, [order]) for share, order in zip(shares, sums, strict=True)]
    return []


def _each(
    judgment: Judgment, parts: Sequence[tuple[float, Sequence[Extent | Claim]]]
) -> Recorded | None:
    """Leian quotes and does not add up, so sums with no stated total are given one by one."""
    found = [one for value, places in parts if (one := stating(judgment, value, places))]
    if not found or len(found) < len(parts):
        return None
    evidence = tuple(dict.fromkeys(place for one in found for place in one.evidence))
    return Recorded("span", tuple(sorted(one.spans[0] for one in found)), evidence)
