"""Where the claims at first instance stand in a judgment, and how they were amended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from engine.law.held import Extent
from engine.law.holdings.claims.kinds import (
    ACCRUING,
    ACTS,
    LOSSES,
    UNNAMED,
    acts_named,
    money_named,
)
from engine.law.holdings.claims.relief import Relief, read_relief
from engine.law.holdings.claims.script import LIST_NUMBER, Script
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds, sentence_end, sentence_start
from engine.law.values.counting import read_count

_COURT = "(?:人民法院|[一原]审法院|法院|贵院|本院|法庭|依法|立即|，)"
# In order of trust: the court's own formula, a request to the court, and any demand on suing.
_OPENINGS = tuple(
    re.compile(pattern)
    for pattern in (
        "(?:提出(?:如下|以下)?的?|起诉|本诉)(?:本诉)?(?:诉讼)?请求(?:如下|为)?[：，]?|(?:诉讼请求|诉请|诉求)(?:如下|为|是)?：",
        f"(?:请求|要求|诉请|恳请|诉求|请){_COURT}*(?:判[令决处]|：|(?=确认|解除|准予|分割)|，?(?={LIST_NUMBER}))",
        "(?:诉[至到来讼]|起诉|具状|提起诉讼|诉请)[^。；]{0,24}?(?:请求|要求|判令)|(?:故|现|为此，?|因此，?)(?:原告|我)?(?:请求|要求|诉请)|诉请(?=被告|乙)",
        "(?:请求|要求)(?=[一二两三四]?被告|乙|与|离婚|解除|确认)|判令",
    )
)
_COUNTERCLAIM = deferred(
    "反诉(?:请求|称)(?:如下|为)?[：，]?|提[出起]反诉[，：]?(?:请求|要求)?|反诉(?:要求|：)"
)
_GROUNDS = deferred("事实[和与及、]理由|事实及依据|理由(?:如下|是|为)?：|辩称")
_LATER = deferred("(?:庭审|审理|诉讼)(?:过程)?[中时]，?(?=[^，。；]{0,30}(?:变更|增加|放弃|撤回))")
_GOES_ON = deferred(
    rf"[\s、]*(?:{LIST_NUMBER}|并|以上|上述|[共合总]计|判令|请求|同时|另外?，?(?:要求|请求)|其中)"
)
_OF_THE_PLAINTIFF = deferred(".{0,6}?(?:原告|甲+)(?:赔偿|支付|返还)(?:被告|乙)")
_APPELLATE = deferred("(?:撤销|维持|变更)[^。；]{0,40}?(?:判决|原判|裁定)|改判|发回")
_AMENDS = deferred(
    "(?P<verb>变更|增加|追加|减少|明确|调整)[^。；：]{0,10}?(?:诉讼请求|诉请|诉求|请求)"
    "|(?:诉讼请求|诉请|诉求)[^。；]{0,40}?(?P<after>变更|增加|减少|明确|调整)[为至到]"
    "|(?:庭审|审理|诉讼)(?:过程)?[中时][^。；]{0,40}?(?P<during>变更|增加|调整)[为至到]"
)
_WITHDRAWS = deferred("放弃|撤回|不再(?:主张|要求|请求)|不主张")
_NOT_A_CLAIM = deferred(
    "权利|质证|答辩|抗辩|举证|鉴定申请|上诉|反诉|对[^，。]{1,30}的(?:起诉|诉讼)|保全|继承"
)
_NUMBERED = deferred(r"第([\d一二三四五六七八九、和及第]{1,12})[项条]")
_LONGEST_PRAYER = 1500
_MOST_TRIES = 12


@dataclass(frozen=True)
class Prayer:
    """`withdrawn` has the words that give up each kind. `is_doubtful` if an amendment is unread."""

    relief: tuple[Relief, ...] = ()
    withdrawn: tuple[tuple[Relief, Extent], ...] = ()
    is_doubtful: bool = False


def read_prayer(script: Script, *, reviewing: bool) -> Prayer:
    stretches = list(islice(_pleadings(script, reviewing), _MOST_TRIES))
    for opening in _OPENINGS:
        for start, end in stretches:
            found = list(islice(opening.finditer(script.text, start, end), _MOST_TRIES))
            # A story ends in its prayer, but the court's own formula opens with it.
            for match in found if opening in _OPENINGS[:2] else _from_last_sentence(script, found):
                later = _LATER.search(script.text, match.end(), end)
                items = _items(script, match.end(), later.start() if later else end)
                if "反诉" in script.text[max(start, match.start() - 6) : match.end()] or not items:
                    continue
                if reviewing and _APPELLATE.search(script.text, match.start(), items[0][1]):
                    continue
                if _OF_THE_PLAINTIFF.match(script.text, items[0][0]):
                    continue
                if relief := read_relief(script, items):
                    return _amended(script, items, relief)
    return Prayer()


def read_counterclaim(script: Script) -> Prayer:
    start, end = script.judgment.facts_span
    for match in islice(_COUNTERCLAIM.finditer(script.text, start, end), _MOST_TRIES):
        passage = next(
            (one for one in script.judgment.passages if one.start <= match.start() < one.end), None
        )
        if passage and passage.voice in ("reasoning", "ruling"):
            break
        until = min(end, match.end() + _LONGEST_PRAYER)
        asked = _OPENINGS[1].search(script.text, match.end(), until) or _OPENINGS[3].search(
            script.text, match.end(), until
        )
        opening = asked.end() if asked and "称" in match[0] else match.end()
        if relief := read_relief(script, _items(script, opening, until)):
            return Prayer(tuple(relief))
    return Prayer()


def _from_last_sentence(script: Script, found: list[re.Match[str]]) -> list[re.Match[str]]:
    return sorted(found, key=lambda one: (-sentence_start(script.text, one.start()), one.start()))


def _pleadings(script: Script, reviewing: bool) -> Iterator[Bounds]:
    """The plaintiff's passages at first instance, then the narration and the findings."""
    judgment = script.judgment
    start, end = judgment.facts_span
    passages = [one for one in judgment.passages if start <= one.start < end]
    claims = [one for one in passages if one.voice == "claim"]
    decided = next((one.start for one in passages if one.voice in ("reasoning", "ruling")), start)
    if reviewing:
        claims = [
            one
            for one in claims
            if one.lower_court
            or (one.start < decided and "上诉" not in script.text[one.start : one.start + 60])
        ]
    yield from ((one.start, one.end) for one in claims)
    yield start, passages[0].start if passages else end
    yield from (
        (one.start, one.end)
        for one in passages
        if one.voice == "finding"
        and (one.lower_court or one.start < decided or not (reviewing or claims))
    )


def _items(script: Script, start: int, ceiling: int) -> list[Bounds]:
    """A prayer ends with its sentence, unless the next goes on with the list."""
    text = script.text
    ceiling = min(ceiling, start + _LONGEST_PRAYER)
    if grounds := _GROUNDS.search(text, start, ceiling):
        ceiling = grounds.start()
    items = []
    for first, last in script.items(start, ceiling):
        items.append((first, last))
        if text[last - 1] == "。" and not _GOES_ON.match(text, last, ceiling):
            break
    return items


def _amended(script: Script, items: list[Bounds], relief: list[Relief]) -> Prayer:
    text, judgment = script.text, script.judgment
    ruling = judgment.section("ruling")
    rulings = [
        one.start for one in judgment.passages if one.voice == "ruling" and one.start > items[0][0]
    ]
    end = min([*rulings, ruling.start if ruling else len(text)])
    prayer = Prayer(tuple(relief))
    position = items[0][0]
    while amendment := _AMENDS.search(text, position, end):
        position = amendment.end()
        clause = judgment.clause_at(amendment.start())
        if clause is None or clause.stance != "asserted" or (clause.voice == "defence"):
            continue
        later = _items(script, amendment.start(), end)
        position = max(position, later[-1][1] if later else 0)
        replaced = _numbered(script, text[amendment.start() : amendment.end()], items)
        acts = [one for one in prayer.relief if one.kind in ACTS and one.start in replaced]
        prayer = replace(prayer, relief=tuple(one for one in prayer.relief if one not in acts))
        prayer = _with_amendment(script, prayer, later, amendment[amendment.lastgroup or 0])
    withdrawn = (
        pair
        for words in islice(_WITHDRAWS.finditer(text, items[0][0], end), _MOST_TRIES)
        for pair in _withdrawn(script, words, items, prayer.relief)
    )
    return replace(prayer, withdrawn=tuple(withdrawn))


def _with_amendment(script: Script, prayer: Prayer, items: list[Bounds], verb: str) -> Prayer:
    """New figures take the place of the old ones of their kind."""
    text = script.text
    if items and (
        new := re.compile("(?:变更|增加|减少|明确|调整)[^。；]{0,16}?[为至到]").search(
            text, *items[0]
        )
    ):
        named = [
            kind for kind, _, _ in money_named(text, sentence_start(text, items[0][0]), new.start())
        ]
        items = [(new.end(), items[0][1]), *items[1:]]
    else:
        named, new = [], None
    if items and (given_up := _WITHDRAWS.search(text, items[0][0], items[-1][1])):
        items = [
            (first, min(last, given_up.start()))
            for first, last in items
            if first < given_up.start()
        ]
    changes = [one for one in read_relief(script, items) if one.sum or one.kind in ACTS | ACCRUING]
    old = [one for one in prayer.relief if not one.is_detail]
    figured = {one.kind for one in old if one.sum}
    if len(changes) == 1 and changes[0].kind == UNNAMED:
        meant = named[-1:] or (list(figured) if len(figured) == 1 else [])
        if not meant and figured <= LOSSES:
            meant = ["compensation"]
        changes = [replace(changes[0], kind=kind) for kind in meant]
    kinds = {one.kind for one in changes}
    # One claim is given several figures, so none is sure to be its new sum.
    if named and kinds == {UNNAMED, named[-1]} and UNNAMED not in figured:
        return replace(prayer, is_doubtful=True)
    if not changes or (
        verb in ("增加", "追加") and not new and kinds & (figured | {"compensation"})
    ):
        return replace(prayer, is_doubtful=verb != "明确")
    if "compensation" in kinds:
        kept = [
            replace(one, is_detail=True, sum=None) if one.kind in LOSSES else one
            for one in prayer.relief
        ]
    elif kinds & LOSSES and "compensation" in figured:
        kept = [
            replace(one, sum=None) if one.kind == "compensation" else one for one in prayer.relief
        ]
    else:
        kept = list(prayer.relief)
    return Prayer((*(one for one in kept if one.kind not in kinds), *changes))


def _withdrawn(
    script: Script, words: re.Match[str], items: list[Bounds], relief: tuple[Relief, ...]
) -> Iterator[tuple[Relief, Extent]]:
    text = script.text
    clause = script.judgment.clause_at(words.start())
    if clause is None or clause.voice == "defence" or clause.stance not in ("asserted", "denied"):
        return
    said = text[clause.start : clause.end]
    if _NOT_A_CLAIM.search(said) or re.search(
        "部分|超[出过]|[未不没]有?(?:明确)?(?:表示)?放弃", said
    ):
        return
    place = Extent(sentence_start(text, clause.start), sentence_end(text, words.start(), len(text)))
    kinds = {
        kind
        for named in (money_named, acts_named)
        for kind, _, _ in named(text, clause.start, _until(text, clause.end, place.end))
    }
    if kinds:
        yield from ((one, place) for one in relief if one.kind in kinds)
    else:
        starts = _numbered(script, said, items)
        yield from ((one, place) for one in relief if one.start in starts)


def _numbered(script: Script, words: str, items: list[Bounds]) -> set[int]:
    """Where the items start that 第二项 or 第1、3项 names."""
    numbered = _NUMBERED.search(words)
    numbers = set(
        map(read_count, re.findall(r"[\d一二三四五六七八九]+", numbered[1] if numbered else ""))
    )
    listed = [start for start, _ in items if re.compile(LIST_NUMBER).match(script.text, start)]
    return {start for number, start in enumerate(listed, 1) if number in numbers}


def _until(text: str, clause_end: int, sentence_end: int) -> int:
    """放弃要求…，…的诉讼请求 names its claim over several clauses."""
    named = re.compile("[^。；]*?的?(?:诉讼请求|诉请|主张)").match(text, clause_end, sentence_end)
    is_open = not re.search(
        "(?:请求|诉请|[费金息款失])[，。；]?$", text[clause_end - 6 : clause_end]
    )
    return named.end() if named and is_open else clause_end
