"""What the items of a prayer ask for, or the items of a ruling order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.law.held import Period, Yuan
from engine.law.holdings.claims.figures import PAYS, Figure, read_figures, without_other_figures
from engine.law.holdings.claims.kinds import (
    ACCRUING,
    DAMAGES,
    LOSSES,
    UNNAMED,
    acts_named,
    money_named,
)
from engine.law.holdings.claims.script import Script, blanked
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds
from engine.law.values.amounts import find_amounts

_ASIDE = deferred(r"（[^（）]*+(?:（[^（）]*+）[^（）]*+)*+）|\[[^\]]*\]|【[^】]*】|［[^］]*］")
_ITEMISED = deferred("(?<=元)[， ]*(?:其中|包[括含]|含|具体(?:包括|如下|为)|分别为|明细)")
# What follows names the debt that is secured or the thing that is owned, and orders no money.
_NAMES_A_DEBT = deferred(
    "[^，]*(?:优先受偿|[对为就][^，]*(?:承担|负)(?:连带|保证|担保)|确认|分割|继承|归[^，]*[所享]有|追偿(?!款))"
)
# 被告退还货款，原告同时返还商品
_GIVES_BACK = deferred("(?<=元)，[^，]{0,6}(?:原告|甲)[^元]*(?:[退返]还|退回)[^元]*$")
_SUMS_UP = deferred("以上|上述|前述")
_PERIODS: dict[str, Period] = {"月": "month", "年": "year"}
_PERIODIC = deferred("(?:每个?|按)([月年])(?![利息计结])|元/([月年])")
_AMENDED = deferred("变更|调整|明确为")
_TO_DATE = deferred("暂[计算定]|截[至止]")
# The total of the figures before it.
_WITH_INTEREST = deferred("(?<=元)，本息[^，]*")
_MULTIPLE = deferred("(?:[三十3]|10)倍|惩罚性")
_PART_OF_DAMAGES = DAMAGES | {UNNAMED}
_ROUNDING = 1


@dataclass(frozen=True)
class Relief:
    """One thing asked for or ordered, in the item between two offsets.

    `covers` has the other kinds that one sum is for. A detail only explains another's sum.
    """

    kind: str
    start: int
    end: int
    sum: Yuan | None = None
    per: Period | None = None
    covers: frozenset[str] = frozenset()
    is_detail: bool = False


def read_relief(script: Script, items: Sequence[Bounds]) -> list[Relief]:
    found: list[Relief] = []
    for start, end in items:
        item = script.text[start:end]
        asides = [aside.span() for aside in _ASIDE.finditer(item)]
        outer = without_other_figures(blanked(item, asides))
        outer = blanked(outer, (back.span() for back in _GIVES_BACK.finditer(outer)))
        acts = dict.fromkeys(kind for kind, _, _ in acts_named(outer, 0, len(outer)))
        found += [Relief(kind, start, end) for kind in acts]
        if "no_liability" in acts:
            continue
        if debt := _NAMES_A_DEBT.search(outer):
            outer = outer[: debt.start()]
        if itemised := _ITEMISED.search(outer):
            asides.append((itemised.end() - 1, len(outer) + 1))
            outer = outer[: itemised.start()]
        blank = Relief(UNNAMED, start, end, per=_period(outer))
        found = _with_figures(found, blank, outer)
        found += [replace(blank, kind=kind) for kind in _unfigured(outer, found, blank, bool(acts))]
        for first, last in asides:
            found = _with_aside(found, blank, item[first + 1 : last - 1])
    return found


def _period(item: str) -> Period | None:
    periodic = _PERIODIC.search(item)
    return _PERIODS[periodic[1] or periodic[2]] if periodic else None


def _counted(found: Sequence[Relief], item: Relief | None = None) -> list[Relief]:
    """Those with a sum of their own: all, or one item's."""
    return [
        one
        for one in found
        if one.sum and not one.is_detail and (not item or one.start == item.start)
    ]


def _with_figures(found: list[Relief], blank: Relief, item: str) -> list[Relief]:
    figures = list(read_figures(item))
    verb = PAYS.search(item)
    for figure in figures:
        relief = replace(blank, kind=figure.kind, sum=figure.sum, covers=figure.covers)
        if verb and figure.end <= verb.start() < figures[-1].start:
            # 原告的损失为1000元，由被告赔偿500元
            found = [*found, replace(relief, is_detail=True)]
        elif figure.role == "net":
            found = _in_place_of(found, _counted(found, blank), relief)
        elif figure.role == "total":
            stands_alone = bool(verb and verb.start() < figure.start and not _SUMS_UP.search(item))
            found = _with_total(found, relief, stands_alone=stands_alone)
        else:
            found = [*found, relief]
    return found


def _with_total(found: list[Relief], total: Relief, *, stands_alone: bool) -> list[Relief]:
    """A total takes the place of heads of loss. Other parts say more than their total does."""
    own, earlier = _counted(found, total), _counted(found)
    if stands_alone and not own:
        return [*found, total]
    for count in range(1 if own else 2, len(earlier) + 1):
        parts = earlier[-count:]
        if abs(sum(one.sum or 0 for one in parts) - (total.sum or 0)) <= _ROUNDING:
            is_damages = {one.kind for one in parts} <= _PART_OF_DAMAGES and any(
                one.kind in DAMAGES for one in parts
            )
            if is_damages and (count > 1 or total.kind in (UNNAMED, "compensation")):
                return _in_place_of(found, parts, total)
            if count > 1 or total.kind == UNNAMED:
                return found
    named_apart = total.kind not in _PART_OF_DAMAGES or (
        own and total.sum and total.sum < max(one.sum or 0 for one in own)
    )
    if not earlier or named_apart:
        return [*found, total]
    # The parts do not add up: some were not read, or the typist slipped.
    parts = own if stands_alone else earlier
    return _in_place_of(found, parts, total) if any(one.kind in DAMAGES for one in parts) else found


def _in_place_of(found: list[Relief], parts: Sequence[Relief], whole: Relief) -> list[Relief]:
    kinds = {one.kind for one in parts}
    if kinds & DAMAGES:
        whole = replace(
            whole, kind="compensation", start=parts[0].start, covers=frozenset(), per=None
        )
    elif parts:
        whole = replace(whole, kind=parts[0].kind, covers=frozenset(kinds - {parts[0].kind}))
    return [*(replace(one, is_detail=True) if one in parts else one for one in found), whole]


def _unfigured(item: str, found: Sequence[Relief], blank: Relief, has_acts: bool) -> Iterator[str]:
    """The kinds that an item names with no sum, as interest that runs until payment is."""
    verb = PAYS.search(item) or re.search("计[息付算]", item)
    own = [one for one in found if one.start == blank.start and one.sum]
    if (
        verb is None
        and not re.search("生效.*(?:利息|违约金)", item)
        and (has_acts or own or not re.search("^.{0,4}(?:利息|违约金)", item))
    ):
        return
    figures = list(read_figures(item))
    figured = {kind for one in figures for kind in (one.kind, *one.covers)}
    until = figures[-1].end if figures else 0
    names = list(money_named(item, 0, len(item)))
    running = {
        kind
        for kind, first, _ in names
        if kind in ACCRUING and (kind not in figured or (first >= until and "至" in item[until:]))
    }
    yield from sorted(running)
    if not (figures or running or has_acts):
        others = list(dict.fromkeys(kind for kind, _, _ in names))
        yield from ["compensation"] if set(others) & DAMAGES else others[:1]


def _with_aside(found: list[Relief], blank: Relief, aside: str) -> list[Relief]:
    """An aside may itemise the sum before it, or say that it is a multiple of the price."""
    own = _counted(found, blank) or _counted(found[-1:])
    whole = own[-1] if own else None
    figures: list[Figure] = [
        one
        for one in read_figures(
            without_other_figures(_WITH_INTEREST.sub("", _ASIDE.sub("", aside)))
        )
        if one.role == "plain"
    ]
    parts = [replace(blank, kind=one.kind, sum=one.sum, per=None) for one in figures]
    kinds = {one.kind for one in parts}
    running = [
        one for one in found if one.start == blank.start and one.kind in ACCRUING and not one.sum
    ]
    if (
        (amended := _AMENDED.search(aside))
        and whole
        and (sums := find_amounts(aside, amended.end()))
    ):
        return [replace(one, sum=sums[0].value) if one is whole else one for one in found]
    if (
        len(running) == 1
        and parts
        and _TO_DATE.search(aside)
        and "本息" not in aside
        and parts[-1].kind in (running[0].kind, UNNAMED)
    ):
        return [*found, replace(parts[-1], kind=running[0].kind)]
    if whole is None:
        return [*found, *(one for one in parts if one.kind in LOSSES or _TO_DATE.search(aside))]
    adds_up = abs(sum(one.sum or 0 for one in parts) - (whole.sum or 0)) <= _ROUNDING
    if adds_up and kinds & {"punitive", *ACCRUING} and len(kinds) > 1:
        return [*(one for one in found if one is not whole), *parts]
    if whole.kind in ("compensation", UNNAMED) and len(parts) < 2 and _MULTIPLE.search(aside):
        return [replace(one, kind="punitive") if one is whole else one for one in found]
    return [*found, *(replace(one, is_detail=True) for one in parts if one.kind in LOSSES)]
