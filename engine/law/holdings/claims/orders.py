"""The orders that finally stand: this ruling's, or those below as this ruling leaves them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from engine.law.held import Extent
from engine.law.holdings.claims.script import DEFENDANT, PLAINTIFF, Script
from engine.law.holdings.formalities import between_formalities
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds
from engine.law.values.counting import read_count

Effect = Literal["grants", "refuses", "refuses_rest", "other"]

_MOST_RULINGS = 8
_MOST_ITEMS = 300
_LONGEST_ITEM = 900
_NUMBER = deferred(r"[“（]?([一二三四五六七八九十]{1,2}|\d{1,2})[、.）]")
_OPENS = deferred("(?:判[决令]|裁定)(?:如下)?[：，]?")
_REFUSES = deferred("驳回|不予支持|不准[予许]?[^，。；]{0,60}离婚|不予准许")
_REST = deferred("其[他它余]|超[出过]|过高|剩余|别的")
_PROCEDURAL = deferred(
    "准[许予][^。；]{0,100}撤(?:诉|回)|管辖|驳回[^。；]{0,40}起诉|迟延履行|申请(?:强制)?执行|汇入|开户行|不承担[^。；]{0,8}责任|(?:鉴定|评估)费[^。；]{0,12}，由[^。；]*负担|受理费|诉讼费"
)
# How and when the sums above are to be paid.
_RESTATES = deferred(
    r"(?:.{1,2}、)?(?:上述|以上|前述|综上|综合|该款|此款|上列|[第一二三四、，和及]{2,9}项)|.*(?:相抵|[折冲]抵后|抵[扣消销]后)"
)
_PLAINTIFF = f"(?:原告|反诉被告|{PLAINTIFF}{{2}})"
_DEFENDANT = f"(?:(?<!反诉)被告|反诉原告|{DEFENDANT}{{2}})"
_SIDE = deferred(f"(?P<plaintiff>(?<!反诉){_PLAINTIFF})|(?P<defendant>{_DEFENDANT})")
_FREES_ONE = deferred(f"对{_DEFENDANT}[^。；]*的(?:诉讼)?请求")
_PAY = "(?:支付|给付|偿[还付]|归还|返还|退还|退回|赔[偿付]|补偿)"
_TO_DEFENDANT = deferred(f"{_PAY}给?{_DEFENDANT}|向{_DEFENDANT}[^，。；]{{0,40}}?{_PAY}")
_TO_PLAINTIFF = deferred(f"{_PAY}给?{_PLAINTIFF}|向{_PLAINTIFF}")
_OWES_NOTHING = deferred(f"(?:无[须需]|不予|不必)[^，。；]{{0,30}}?{_PAY}")
_REVIEWS = deferred(
    r"(?:.{1,2}[、.])?\s*(?P<verb>维持|撤销|变更)(?=[^。；]{0,100}?(?:判决|原判|裁定|号|第.{1,8}项))"
)
_ITEMS = deferred(
    r"第?[（(]?([一二三四五六七八九十\d][一二三四五六七八九十\d、，和及至第项（）]{0,30})[项条]"
)
_REPLACED = deferred("(?:变更|改判?)?为：|变更为|改判?为|[项决”]，?为(?=[“被原上甲乙])")
_APPEAL = deferred("驳回[^。；]{0,60}(?:上诉(?!人)|再审(?!被?申请人))")
# The orders end where the court turns to its fees, or an appeal court to its own hearing.
_AFTER_ORDERS = deferred(
    r"[”\s]*(?![一二三四五六七八九十]{1,2}、)"
    "[^。；]{0,30}?(?:受理费|诉讼费|[保反]全?诉?费|公告费|二审|[一原]审(?:法院)?(?:查明|认定)|原判|宣判|不服|如不服)"
)


@dataclass(frozen=True)
class Order:
    """An item of a ruling. `is_reverse` if it is on a counterclaim, or in a defendant's favour."""

    start: int
    end: int
    number: int | None = None
    effect: Effect = "grants"
    is_reverse: bool = False

    @property
    def extent(self) -> Extent:
        return Extent(self.start, self.end)


@dataclass(frozen=True)
class Standing:
    """`upholding` is where a later court let the orders below stand."""

    orders: tuple[Order, ...]
    upholding: tuple[Extent, ...] = ()


def standing_orders(script: Script, *, reviewing: bool) -> Standing | None:
    """None where the text does not tell what stands, as when the case is sent back."""
    judgment = script.judgment
    ruling = judgment.section("ruling")
    if ruling is None or judgment.outcome in ("remanded", "withdrawn"):
        return None
    spans = [(ruling.start, ruling.end), *(_rulings_below(script) if reviewing else ())]
    if len(spans) > _MOST_RULINGS or not all(_is_readable(script, *span) for span in spans):
        return None
    own, *below = (list(_orders(script, *span)) for span in spans)
    if not reviewing:
        return Standing(tuple(own))
    standing = Standing(tuple(below[0])) if below else None
    for later in below[1:]:
        if any(
            _REVIEWS.match(script.text, one.start)
            or _APPEAL.search(script.text, one.start, one.end)
            for one in later
        ):
            standing = _reviewed(script, standing, later)
        else:
            standing = Standing(tuple(later))  # tried again after it was sent back
    if judgment.instance == "retrial" and judgment.outcome == "reversed":
        # Which of the two judgments below an item speaks of is not read.
        reviews = [
            script.text[one.start : one.end]
            for one in own
            if _REVIEWS.match(script.text, one.start)
        ]
        is_whole = not any(re.search("维持|变更|第.{1,8}项", words) for words in reviews)
        return _reviewed(script, Standing(()), own) if is_whole else None
    return _reviewed(script, standing, own)


def _is_readable(script: Script, start: int, end: int) -> bool:
    """Limits that keep the reading linear."""
    items = list(islice(script.items(start, end), _MOST_ITEMS + 1))
    return len(items) <= _MOST_ITEMS and all(last - first <= _LONGEST_ITEM for first, last in items)


def _rulings_below(script: Script) -> Iterator[Bounds]:
    for passage in script.judgment.passages:
        if passage.voice == "ruling" and passage.lower_court:
            leads = list(_OPENS.finditer(script.text, passage.start, passage.end))
            lead = next(
                (one for one in leads if "：" in one[0] or "如下" in one[0]),
                leads[0] if leads else None,
            )
            if lead and "裁定" not in lead[0]:
                yield lead.end(), passage.end


def _orders(script: Script, start: int, end: int) -> Iterator[Order]:
    text = script.text
    number = None
    has_refused = False
    for first, last in between_formalities(text, start, end):
        for item in script.items(first, last):
            if first > start and not _NUMBER.match(text, item[0]) and not _is_order(text, *item):
                continue
            if (
                item[0] > start + 2
                and _AFTER_ORDERS.match(text, *item)
                and not _is_order(text, *item)
            ):
                return
            if numbered := _NUMBER.match(text, item[0]):
                count = read_count(numbered[1])
                is_next = count == (number or 0) + 1 and (
                    number is None or not numbered[1].isdigit() or _counts_in_digits(text, start)
                )
                number = count if is_next else number
            order = _order(text, *item, number)
            # Nothing more is granted after a dismissal, unless it has a number of its own.
            if order.effect == "grants" and has_refused and not numbered:
                continue
            has_refused = order.effect == "refuses_rest" or (
                order.effect == "refuses" and not _FREES_ONE.search(text, *item)
            )
            yield order


def _is_order(text: str, start: int, end: int) -> bool:
    """Whether an item with no number, among the formalities, still decides a claim."""
    words = text[start:end]
    is_fee = re.search("受理费|诉讼费|保全费|公告费|反诉费|[预垫][交缴付]|本院|二审|上诉", words)
    return bool(
        re.match("驳回", words)
        or (
            not is_fee
            and re.search(f"生效[^。；]*{_PAY}[^。；]*元", words)
            and not re.search("鉴定费|评估费|负担", words)
        )
    )


def _counts_in_digits(text: str, start: int) -> bool:
    return text[start : start + 4].strip()[:1].isdigit()


def _order(text: str, start: int, end: int, number: int | None) -> Order:
    words = re.sub("（(?:反诉|本诉|[原一]审)[^（）]{2,10}）", "", text[start:end])
    if _PROCEDURAL.search(re.sub("（[^（）]*）", "", words) or words) and not re.search(
        _PAY + ".*元.*(?:受理费|诉讼费|迟延履行|申请)", words
    ):
        return Order(start, end, number, "other")
    if refusal := _REFUSES.search(words):
        side = _SIDE.search(words, refusal.start())
        reverse = "反诉请求" in words or bool(
            side
            and side["defendant"]
            and "驳回" in refusal[0]
            and not _SIDE.search(words, 0, refusal.start())
            and "本诉" not in words
        )
        both = bool(re.search("原、?被告|双方|各方|本诉[^。；]*反诉", words))
        return Order(
            start,
            end,
            number,
            "refuses_rest" if _REST.search(words) else "refuses",
            reverse and not both,
        )
    if _RESTATES.match(words) and not re.search("连带|利息", words):
        return Order(start, end, number, "other")
    if _OWES_NOTHING.search(words):
        return Order(start, end, number)
    payer = _SIDE.search(words)
    pays = re.search(_PAY, words)
    by_plaintiff = (
        payer
        and payer["plaintiff"]
        and pays
        and payer.start() < pays.start()
        and not _TO_PLAINTIFF.search(words)
        and not re.search("损失|[由，]被告|[由，]乙", words[: pays.start()])
    )
    reverse = bool(by_plaintiff) or bool(
        _TO_DEFENDANT.search(words) and not _TO_PLAINTIFF.search(words)
    )
    return Order(start, end, number, "grants", reverse)


def _reviewed(script: Script, below: Standing | None, review: list[Order]) -> Standing | None:
    """An item below stands unless it is set aside or changed."""
    text = script.text
    kept = list(below.orders) if below else None
    upholding = list(below.upholding) if below else []
    added: list[Order] = []
    reciting: int | None = -1
    for order in review:
        words = text[order.start : order.end]
        verb = _REVIEWS.match(words)
        if verb is None:
            if _APPEAL.search(words) or (order.number == reciting and not words.startswith("改判")):
                continue
            added.append(order)
            continue
        # 即… recites what the item below said, up to this ruling's next number.
        recital = re.search("即|：|“", words)
        reciting = order.number if recital and verb["verb"] != "变更" else -1
        numbers = _numbers(words[: recital.start()] if recital else words)
        if verb["verb"] == "维持":
            upholding.append(order.extent)
            continue
        if numbers and kept is not None:
            if not numbers <= {one.number for one in kept}:
                kept = None
            else:
                kept = [one for one in kept if one.number not in numbers]
        elif not numbers and not re.search("受理费|诉讼费", words):
            kept = []
        changes = (
            list(_REPLACED.finditer(words))
            if verb["verb"] == "变更"
            else list(re.finditer("改判", words))
        )
        if changes:
            added.append(_order(text, order.start + changes[-1].end(), order.end, order.number))
        elif verb["verb"] == "变更":
            return None
    if kept is None:
        return None
    if any(one.effect == "refuses" and not one.is_reverse for one in added) and any(
        one.effect == "grants" for one in kept
    ):
        added = [
            replace(one, effect="refuses_rest") if one.effect == "refuses" else one for one in added
        ]
    if not upholding:
        upholding = (
            [one.extent for one in review if _APPEAL.search(text, one.start, one.end)][:1]
            if kept
            else []
        )
    return Standing((*kept, *added), tuple(upholding))


def _numbers(words: str) -> set[int | None]:
    """Those of 第一、三项 or 第一项至第三项."""
    numbers: set[int | None] = set()
    for listed in _ITEMS.finditer(words.rpartition("号")[2]):
        counts = [
            read_count(one) or 0 for one in re.findall(r"[一二三四五六七八九十]+|\d+", listed[1])
        ]
        numbers.update(
            range(counts[0], counts[-1] + 1) if "至" in listed[1] and counts[-1] < 100 else counts
        )
    return numbers
