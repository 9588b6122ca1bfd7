"""What the court allowed for each head of loss, such as 误工费, before any share of fault."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.law.held import Claim, Disposition, Extent, Yuan
from engine.law.holdings.claims.kinds import LOSSES, money_named
from engine.law.holdings.claims.relief import Relief
from engine.law.holdings.claims.script import LIST_NUMBER, Script, blanked
from engine.law.judgment import SUBMISSIONS, Judgment, Passage
from engine.law.text.negation import VERDICT
from engine.law.text.sentences import sentence_end
from engine.law.values.amounts import Amount, find_amounts
from engine.law.values.figures import whole

_LONGEST_DISCUSSION = 400
_NEXT_POINT = re.compile(
    rf"(?<=[。；])\s*(?:{LIST_NUMBER}|关于|对于|至于|综上|据此|依照|经核|故?原告的?[其各])"
    "|，综上|以上|上述.{0,4}(?:损失|费用)|(?<=支持[。；])[^，。；]{0,8}(?:诉请|主张|要求)"
)
_COUNTERCLAIM = re.compile("[。；]\\s*[^。；]{0,12}反诉[^。；]{0,12}损失")
_ASIDE = re.compile(r"（[^（）]*）|【[^【】]*】")
# 误工费8420.54元, 误工费应为8420.54元.
_LINK = re.compile(
    r"(?:损失|金额|数额|[应共合]?[为计系]|[确认核酌][定认]为?|本院|依法|人民币|[：\s])*"
)
# 误工费：50元/天×78天=3900元.
_WORKED_OUT = re.compile(r"[：\s]*[\d.,]+[元天][\d.,元天日月年人个%/x*+÷＋\s]*[=＝]\s*")
_BEFORE_A_SUM = r"(?:为|其|人民币|[：\s])*$"
_FIXES = "[确认核酌][定认]|酌情[^，；。]{0,6}|支持|保护|调整|应为|提高[为至]"
# Only a court says the first of these, while a party may say the second.
_COURT_FIXES = re.compile(f"(?:{_FIXES}){_BEFORE_A_SUM}")
_SETTLES = re.compile(
    f"(?:{_FIXES}|计算为|[应即计][为计]|[总金数]额为|即|[费金失]用?(?:[共合]计|为)?|[=＝]){_BEFORE_A_SUM}"
)
_PLAINLY_FIXES = re.compile(
    f"(?:^|[，；。])(?:本院)?(?:依法)?[确认核酌][定认](?:[^，；。]{{0,10}}为)?{_BEFORE_A_SUM}"
)
_NAMED_AGAIN = re.compile(f"[费金失]用?(?:[应共合]?[为计]){_BEFORE_A_SUM}")
_NEXT_TOPIC = re.compile(r"\s*；(?![^，]*(?:[但故另该此后]|本院|原告|被告))[^\d，。；]{1,8}[，：]")
_ADDED_UP = re.compile(f"[共合总]计{_BEFORE_A_SUM}")
_UNIT_AFTER = re.compile(r"[/每x*÷+]|的?标准|计算|的\d|[^，；。]{0,4}(?:过高|偏高)")
_UNIT_BEFORE = re.compile(
    "(?:每[^，；。]{0,6}|[x*+÷]|(?:标准|工资|收入)为?|(?:垫付|扣除|支付了?|其中|限额)[^，；。]{0,12})$"
)
# The sum is one that was paid, capped or apportioned, and no assessment.
_OTHER_SUM = re.compile(
    "(?:垫付|[支给]付了|已[支给]?付|扣除|其中|限额内?|赔[偿付](?!金)(?:原告|甲+)?)[^，；。]{0,8}$"
)
# With a share of fault, a ruling's figures are less than the losses.
_SHARED = re.compile(
    r"承担[^，；。]{0,12}?(?:\d%|[主次同][要等])|\d%的?(?:赔偿|民事|过错)?责任|比例"
)
_ASSESSES = re.compile("[确认核酌]定|确认|支持|计算|，故")
_FEWEST_ASSESSED = 3
_ASKS = re.compile("(?<!可以)(?<!可)(?<!有权)(?:主张|请求|诉请|要求)")
# What others lost by arranging a funeral is not what the injured person lost.
_MOURNERS = re.compile(r"(?:丧[葬事]|葬礼|后事)(?![费补])[^，；。\d]{0,14}误工")
_SEVERAL = re.compile("(?<![第一])[二两三四五]原告")
_OWN_LOSS = "(?:的|因[^，。；]{0,16})?(?:各项|经济|合理|总)*(?:损失|医[疗药]费|误工费|护理费)"
_PARTLY = re.compile("部分|超[出过]|过高|偏高|其[他余]|调整|酌|标准|收入")


@dataclass(frozen=True)
class _Allowance:
    """`sum` is None where the court accepts the claim, or refuses it, without a figure."""

    place: Extent
    sum: Yuan | None = None
    is_refused: bool = False
    # What the court says was claimed.
    asked: Yuan | None = None
    # The sum follows the name directly, as in the court's own list of the losses.
    is_listed: bool = False


def read_losses(
    script: Script,
    asked: Sequence[Relief],
    ordered: Sequence[Relief],
    views: Sequence[Passage],
    compensation: Claim,
) -> Iterator[Claim]:
    """`views` are the passages that may assess the losses, the most telling first."""
    if _are_assessed_apart(script.judgment, views):
        return
    has_one_plaintiff = len(_plaintiffs(script.judgment)) < 2 and not _SEVERAL.search(script.text)
    assessed = [_allowances(script, view) for view in views]
    named = [one.kind for one in (*asked, *ordered) if one.kind in LOSSES and one.sum]
    for kind in dict.fromkeys([*named, *(kind for view in assessed for kind in view)]):
        if kind == "lost_earnings" and _MOURNERS.search(script.text):
            continue
        claims, orders = (_of_kind(kind, relief) for relief in (asked, ordered))
        found = next((view[kind] for view in assessed if kind in view), [])
        allowance = _agreed(found, trusts_list=has_one_plaintiff)
        if orders and not found and not _SHARED.search(script.text, views[0].start if views else 0):
            allowance = _Allowance(Extent(orders[0].start, orders[0].end), _total(orders))
        elif compensation.disposition == "refused":
            allowance = _Allowance(compensation.evidence[0], is_refused=True)
        elif compensation.disposition == "granted" and claims and not allowance:
            allowance = _Allowance(compensation.evidence[0])
        # Where the court recalls less than it allows, that is a part of the claim.
        least = (allowance.sum if allowance else None) or 0
        recalled = (one.asked for one in found if one.asked and one.asked >= least)
        claimed = _total(claims) or next(recalled, None)
        disposition, awarded = _disposed(claimed, allowance)
        place = Extent(claims[0].start, claims[0].end) if claims else allowance and allowance.place
        if place and (claimed or awarded):
            evidence = (allowance.place,) if allowance else ()
            head = Claim(kind, place.start, place.end, claimed, disposition, awarded, evidence)
            yield replace(head, part_of=compensation.kind)


def _plaintiffs(judgment: Judgment) -> set[str]:
    return {party.name for party in judgment.parties if party.side == "plaintiff"}


def _are_assessed_apart(judgment: Judgment, views: Sequence[Passage]) -> bool:
    """Several plaintiffs have each their own losses, so one's claim could meet another's award."""
    names = _plaintiffs(judgment)
    if len(names) < 2:
        return False
    owner = re.compile(f"(?<![、和及与])({'|'.join(map(re.escape, names))}){_OWN_LOSS}")
    owners = {
        one[1] for view in views for one in owner.finditer(judgment.text, view.start, view.end)
    }
    return len(owners) > 1


def _of_kind(kind: str, relief: Sequence[Relief]) -> list[Relief]:
    """A sum that its own aside itemises counts once."""
    found = [one for one in relief if one.kind == kind and one.sum]
    return [one for one in found if not one.is_detail] or found


def _total(relief: Sequence[Relief]) -> Yuan | None:
    return whole(round(sum(one.sum or 0 for one in relief), 2)) if relief else None


def _disposed(
    claimed: Yuan | None, allowance: _Allowance | None
) -> tuple[Disposition | None, Yuan | None]:
    if allowance is None:
        return None, None
    if allowance.is_refused:
        return "refused", None
    awarded = allowance.sum or claimed
    if claimed is None or awarded is None:
        return None, awarded
    if awarded > claimed + 1:  # it takes in what others paid, or the claim was raised
        return None, None
    return "granted" if awarded >= claimed - 1 else "partly_granted", awarded


def _agreed(found: Sequence[_Allowance], *, trusts_list: bool) -> _Allowance | None:
    """Two different figures may be two plaintiffs' or two bills', so neither is given."""
    figured = [one for one in found if one.sum]
    decisive = [one for one in figured if one.is_listed and trusts_list] or figured
    if decisive:
        agreeing = [one for one in figured if one.sum == decisive[0].sum]
        return agreeing[0] if len({one.sum for one in decisive}) == 1 else None
    return found[0] if len({one.is_refused for one in found}) == 1 else None


def _allowances(script: Script, view: Passage) -> dict[str, list[_Allowance]]:
    found: dict[str, list[_Allowance]] = {}
    counterclaim = _COUNTERCLAIM.search(script.text, view.start, view.end)
    end = counterclaim.start() if counterclaim else view.end
    for kinds, first, last, until in _discussions(script.text, view.start, end):
        clause = script.judgment.clause_at(first)
        if clause is None or clause.stance in ("statute", "supposed") or clause.voice == "defence":
            continue
        opening = max(clause.start, script.text.rfind("、", clause.start, first) + 1)
        if _OTHER_SUM.search(_ASIDE.sub("", script.text[clause.start : first])[-16:]):
            continue
        allowance = _allowance(script, Extent(opening, until), last)
        if allowance and (len(kinds) == 1 or not (allowance.sum or allowance.asked)):
            for kind in kinds:
                found.setdefault(kind, []).append(allowance)
    if view.voice == "reasoning":
        return found
    # The findings also tell what was spent. Only several losses together are an assessment.
    firm = {
        kind: kept
        for kind, allowances in found.items()
        if (
            kept := [
                one
                for one in allowances
                if one.is_listed or _ASSESSES.search(script.text, one.place.start, one.place.end)
            ]
        )
    }
    return firm if len(firm) >= _FEWEST_ASSESSED else {}


def _discussions(text: str, start: int, end: int) -> Iterator[tuple[list[str], int, int, int]]:
    """The heads named together, the span of their names, and where their discussion ends."""
    visible = blanked(text[start:end], (aside.span() for aside in _ASIDE.finditer(text[start:end])))
    names = [
        (kind, start + first, start + last)
        for kind, first, last in money_named(visible, 0, end - start)
        if kind in LOSSES
    ]
    index = 0
    while index < len(names):
        kind, first, last = names[index]
        kinds, index = [kind], index + 1
        while index < len(names) and text[last : names[index][1]] in ("、", "和", "及", "与"):
            kinds, last, index = [*kinds, names[index][0]], names[index][2], index + 1
        point = _NEXT_POINT.search(text, last, min(end, last + _LONGEST_DISCUSSION))
        until = point.start() if point else min(end, last + _LONGEST_DISCUSSION)
        while index < len(names) and names[index][1] < until and [names[index][0]] == kinds:
            index += 1
        yield kinds, first, last, min(until, names[index][1]) if index < len(names) else until


def _allowance(script: Script, place: Extent, named: int) -> _Allowance | None:
    words = script.text[named : place.end]
    words = blanked(words, (aside.span() for aside in _ASIDE.finditer(words)))
    verdicts = [
        one
        for one in VERDICT.finditer(words)
        if not re.search("认[可定]|采信", one[0]) or not one["refused"]
    ]
    refused = [one for one in verdicts if one["refused"]]
    partly = bool(_PARTLY.search(words))
    settled: Yuan | None = None
    asked: Yuan | None = None
    if not (refused or _ASKS.search(words)) and (total := _total_of_parts(words)):
        return _Allowance(Extent(place.start, named + total.end), total.value, is_listed=True)
    for amount in find_amounts(words):
        lead, at = words[: amount.start], named + amount.start
        clause = script.judgment.clause_at(at)
        if clause is None or _UNIT_AFTER.match(words, amount.end) or _UNIT_BEFORE.search(lead):
            continue
        asks = _ASKS.search(_ASIDE.sub("", script.text[max(clause.start, place.start - 12) : at]))
        is_partys = clause.voice in SUBMISSIONS or clause.reported
        if (is_partys and not _PLAINLY_FIXES.search(lead)) or (
            asks and not _COURT_FIXES.search(lead[-6:])
        ):
            asked = asked or (amount.value if clause.voice != "defence" else None)
        elif (
            (_LINK.fullmatch(lead) or _WORKED_OUT.fullmatch(lead))
            and not refused
            and not _is_a_heading(script.text[named - 3 : named], words[amount.end :])
        ):
            closing = named + amount.end
            return _Allowance(Extent(place.start, closing), amount.value, is_listed=True)
        elif _SETTLES.search(lead) and not _LINK.fullmatch(lead):
            settled = amount.value
            place = Extent(
                place.start, sentence_end(script.text, named + amount.end - 1, named + len(words))
            )
            # What follows may be a loss that the table of kinds has no word for.
            if _NAMED_AGAIN.search(lead) and _NEXT_TOPIC.match(words, amount.end):
                place = Extent(place.start, named + amount.end)
                break
    if settled:
        return _Allowance(place, settled, asked=asked)
    if verdicts and not partly and len(refused) in (0, len(verdicts)):
        return _Allowance(place, None if refused else asked, bool(refused), asked)
    return None


def _is_a_heading(name: str, after: str) -> bool:
    """The sum beside a name is only what was claimed, if the court goes on to fix its own."""
    fixes = (
        rf"(?:{re.escape(name)}|，故?(?=本院))(?:本院|依法)*[确认核][定认]为?\d[\d.,]*元(?![/每])"
    )
    return bool(re.match(f"：|(?=，)[^。；]*(?:酌|过高|{fixes})", after))


def _total_of_parts(words: str) -> Amount | None:
    """住院期间护理费为900元，出院后为600元，合计1500元."""
    parts: list[Yuan] = []
    for amount in find_amounts(words):
        if len(parts) > 1 and _ADDED_UP.search(words, 0, amount.start):
            adds_up = abs(sum(parts) - amount.value) < 1 and "其他" not in words[: amount.start]
            return amount if adds_up else None
        if not (
            _UNIT_AFTER.match(words, amount.end) or _UNIT_BEFORE.search(words, 0, amount.start)
        ):
            parts.append(amount.value)
    return None
