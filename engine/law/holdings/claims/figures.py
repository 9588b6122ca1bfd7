"""The sums in one item of a prayer or a ruling, each with what it is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from engine.law.held import Yuan
from engine.law.holdings.claims.kinds import ACCRUING, DAMAGES, LOSSES, UNNAMED, money_named
from engine.law.holdings.claims.script import LIST_NUMBER, blanked
from engine.law.text.patterns import deferred
from engine.law.values.amounts import AMOUNT, find_amounts

# A `total` adds up figures before it. A `net` one is what is left of them, or a share of them.
Role = Literal["plain", "total", "net"]

PAYS = deferred(
    "支付|给付|偿[还付]|归还|返还|退[还回一]|退款(?!的)|赔(?!偿?[金款]|偿?(?:责任|限额))|清偿|付[清给]|还清"
    "|补[发足]|补偿(?![金款])|承担|负担|[交缴]纳"
)
_COURT_FEE = (
    "(?:(?:案件)?受理|[反涉]诉|诉讼|(?:财产)?保全(?:申请|担保|保险)?|公告|执行|邮寄|送达)费用?"
)
_DEDUCTED = (
    "(?:扣[除减]|减去|[冲抵][抵扣减]|(?<![解拆删排消免切])除去?|不含|(?<![返退]还)(?<![返退]还原告)已经?(?:[支给垫赔]?付|[偿归]还))"
    rf"(?![^，；元]{{0,6}}[三十]倍)[^，；元]{{0,30}}?{AMOUNT}"
)
# Figures that are no relief.
_NO_RELIEF = deferred(
    "|".join(
        (
            # What interest runs on.
            rf"(?:[以按][^，；元]{{0,24}}?)?{AMOUNT}[^，；元以]{{0,6}}?[作做]?为(?:计算)?(?:基[数础准]|本)",
            rf"以[^，；元]{{0,24}}为基[数础准]|[按依]照?(?:借款|欠款|本金|合同价)*{AMOUNT}(?=[^，；]*计)",
            rf"(?:(?<=[及和付其用])|(?<=本金)|(?<=该款)){AMOUNT}(?=[^，；、及和与并]{{0,60}}的(?:逾期)?(?:利息|滞纳金|违约金))",
            rf"[借贷欠货]款{AMOUNT}(?=的(?:逾期)?利息)",
            # A limit, a payment already made, and a unit price.
            rf"在[^，；]{{0,40}}?(?:限额|范围|额度)[^，；]{{0,12}}?内|(?:不超过|最高|上限)[^，；]{{0,8}}?{AMOUNT}",
            rf"以{AMOUNT}为限",
            _DEDUCTED,
            rf"{AMOUNT}(?:/|每)[天日吨件平㎡瓶盒]|{AMOUNT}(?:/[月年])?(?:[x*+]|[/÷](?=\d))|[x*+]{AMOUNT}",
            rf"每(?:[日天吨件瓶盒亩]|平方米)[^，；元]{{0,16}}?{AMOUNT}|(?:单价|价值|折抵|标准)为?{AMOUNT}",
            # Goods or an invoice with their worth, and what is paid if goods cannot be returned.
            rf"{AMOUNT}的?(?:增值税)?(?:专用|普通)?发票|(?:如果?|若)[^，；]{{0,20}}(?:不能|无法|未能?)[^；]*",
            # What a party bears itself, and what goes back to a defendant.
            r"(?:其余|剩余|余下)[^，；]{0,30}，?[^，；]{0,30}自[行己]?[承负]担|(?:同时|并|另)(?:返还|支付给?|给付)(?:被告|乙+)[^；]*",
            rf"{_COURT_FEE}(?:[、和及]{_COURT_FEE})*(?:{AMOUNT})?|^{LIST_NUMBER}",
        )
    )
)
# A second payment, and no remainder of the first: 赔偿原告剩余损失600元的70%，计420元.
_SHARE_OF_THE_REST = deferred(
    rf"(?<=元)[^元扣冲]*?(?<![尚还仍再][应需须])赔[偿付](?:原告)?甲*"
    rf"(?P<base>(?:剩余|其余|超出)[^，；元]{{0,16}}?{AMOUNT}的\d{{1,3}}%，?[即计为])"
)
_TOTAL = deferred("[共合总累小]计|总[共额]|共(?![同和有])|[两二三四五]项")
_OF_BOTH = deferred("(?:及|和|以及)[^，]*，[^，]*$")
_NET = deferred(
    r"^[，的\s]*(?:[^，]{0,12}(?:承担|按))?(?:\d{1,3}(?:\.\d+)?%|百分之|一半)|[尚还仍实]际?[应需须]|余[款额下]|剩余|中的$"
    "|再(?:赔|[支给]付)|最[后终](?:赔|[支给]付)"
)
_VERBS = (
    ("compensation", deferred("赔[偿付]|补偿")),
    ("refund", deferred("退[还回款一]|返还")),
)
_REFUNDS = deferred("退[还回款]|返还")
# In 退款并赔偿900元 the sum is of the damages.
_AND_DAMAGES = deferred(r"并赔偿(?:原告|甲+)?(?:人民币)?\s*$")
# Under 赔偿, these are heads of loss.
_ALSO_LOSSES = ("rent", "price", "wages", "maintenance")
# Some other charge, which the table of kinds lacks: 话费及滞纳金.
_OTHER_CHARGE = deferred("[费款]用?(?:[、及和与]|以及)")


@dataclass(frozen=True)
class Figure:
    """`covers` has the other kinds that the one sum is for. Offsets count the item."""

    kind: str
    sum: Yuan
    start: int
    end: int
    role: Role = "plain"
    covers: frozenset[str] = frozenset()


def without_other_figures(item: str) -> str:
    if "%" in item:
        item = blanked(item, (share.span("base") for share in _SHARE_OF_THE_REST.finditer(item)))
    return blanked(item, (figure.span() for figure in _NO_RELIEF.finditer(item)))


def read_figures(item: str) -> Iterator[Figure]:
    """`item` is folded, and has blanks for its asides and for figures that are no relief."""
    names = list(money_named(item, 0, len(item)))
    last: Figure | None = None
    for amount in find_amounts(item):
        opening = last.end if last else 0
        lead, end = item[opening : amount.start], amount.end
        kinds = [kind for kind, first, _ in names if opening <= first < amount.start]
        if not kinds:
            # 7500元劳务费
            after = next((n for n in names if n[1] >= end and item[end : n[1]] in ("", "的")), None)
            kinds, end = ([after[0]], after[2]) if after else ([], end)
        figure = _named(
            Figure(_by_verb(item[: amount.start]), amount.value, amount.start, end), kinds, lead
        )
        if figure.kind == "price" and _REFUNDS.search(item[: end + 4]) and "欠款" not in lead:
            figure = replace(figure, kind="refund")
        elif (figure.kind == "refund" and _AND_DAMAGES.search(lead)) or (
            figure.kind in _ALSO_LOSSES and _by_verb(item[: amount.start]) == "compensation"
        ):
            figure = replace(figure, kind="compensation", covers=frozenset())
        if last and not set(kinds) - DAMAGES and _NET.search(lead):
            figure = replace(figure, role="net")
        elif _TOTAL.search(lead[-14:]) or (last and not kinds and lead.strip("， ") == "计"):
            figure = replace(figure, role="total")
            # 货款5万元及利息，共计8万元
            if last and figure.kind in ACCRUING and figure.sum > last.sum and _OF_BOTH.match(lead):
                figure = replace(figure, kind=UNNAMED)
        elif last and not kinds and not PAYS.search(lead) and (len(lead) < 3 or "暂" in lead):
            figure = replace(figure, kind=last.kind)
        yield (last := figure)


def _by_verb(said: str) -> str:
    verbs = [(found.start(), kind) for kind, verb in _VERBS for found in verb.finditer(said)]
    return max(verbs)[1] if verbs else UNNAMED


def _named(figure: Figure, kinds: list[str], lead: str) -> Figure:
    """The last name before a sum is its own, unless a list of names shares it."""
    kinds = list(dict.fromkeys(kinds))
    if "punitive" in kinds:
        return replace(figure, kind="punitive")
    if kinds and kinds[0] in ACCRUING and _OTHER_CHARGE.search(lead.partition("利息")[0]):
        kinds.insert(0, UNNAMED)
    if not kinds:
        return replace(figure, covers=frozenset({"interest"} if "本息" in lead else ()))
    shared = re.search("[、及和与等]", lead.rpartition("，")[2] or lead) or _TOTAL.search(lead)
    if not shared or (kinds[0] in ACCRUING and kinds[-1] not in ACCRUING):
        kinds = kinds[-1:]
    if set(kinds) & LOSSES and (len(kinds) > 1 or "等" in lead[-8:]) and kinds[0] in DAMAGES:
        return replace(figure, kind="compensation")
    if len(kinds) > 1 and "compensation" in kinds:
        kinds.remove("compensation")
    covers = frozenset(kinds[1:]) | ({"interest"} if "本息" in lead else frozenset())
    return replace(figure, kind=kinds[0], covers=covers - {kinds[0]})
