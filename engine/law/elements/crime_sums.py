"""What was taken in a crime against property (犯罪数额), which often has to be added up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.law.elements.facts import Facts, Mention
from engine.law.judgment import Voice
from engine.law.text.patterns import deferred
from engine.law.values.amounts import Amount
from engine.law.values.figures import whole

_TAKING = "[盗窃偷扒骗]|抢(?![救险修先])|劫[得取走]|收受|索[取要]|勒索|贪污|挪用|侵[占吞]|受贿"
_TAKEN = deferred(_TAKING)
_AGAINST_PROPERTY = deferred("盗|骗|抢|受贿|贪污|挪用|侵占|勒索")
# Without one of these in its clause, a sum is not said to be what was taken.
_COUNTS = deferred(
    f"{_TAKING}|价值|估[价值]|[鉴认]定|价格为|现金|[内装放]有|内的|[转取拿][走出]|收取|[共合总]计|损失|被害人|[数金]额"
)
# What became of the goods or the money afterwards, and the sums of the proceedings.
_AFTERWARDS = deferred(
    "卖(?![场部])|销赃|销售|出售|变现|典当|[抵质]押|得款|获利|分[得给了赃]|[平均各]分|退[赔还缴出回赃给]|赔[偿付]|[发归返偿]还"
    "|追[回缴]|扣押|[查缴起]获|搜[出查]|挥霍|用于|花[销费用]|罚[金款]|医[疗药]|保证金|注册资|[剩其]余|余款|尚[有欠]"
    "|损[坏毁]|(?:维修|修[复理])[费价]|车辆损失|取出[该上]|告[知诉][^，。]{1,16}[只仅]"
    "|未遂|单价|每[一-鿿]{1,2}(?:价值|人民币)?\\d|购[买入进]?[价时]|[以按][^，。]{1,12}元[^，。]{0,6}价格|赃款[^，。]{0,3}已"
)
_PRETEXT = deferred("谎称|虚构|声称|承诺|约定|需要|要求|索要")
_TOTAL = deferred("[共合总累]计|[共总]价?值|总[金价]?额|价值共|共[盗窃骗]|综上")
_OVERALL = deferred(
    "综上|[总累]计|涉案(?:总?金额|总价值|财物)|(?:作案|盗窃|诈骗)(?:共计?)?\\w{1,3}[起次]"
)
_OF_WHICH = deferred("其中")
_GRADED = deferred("[^。；]{0,16}数额(?:较大|巨大|特别巨大)|，其行为[已均]{0,2}构成")
# A sum that is told again in the same incident is the same sum.
_NEXT_INCIDENT = deferred(r"\d月|\d日|[次当同]日|[又再另]|分别|各")
_SINCE_A_DAY = deferred(r"\d{1,2}月\d{1,2}日[^月]*$")
_GRADED_BEFORE = deferred("数额(?:较大|巨大|特别巨大)，(?:共?计|达|价值)(?:人民币)?$")
_EVIDENCE = deferred(
    "[上以][述上](?:犯罪)?事实[，有]|认定上述|(?:如下|下列|以下)证据|证据(?:如下|有)"
)
_LONGEST_ACCOUNT = 1500
_MOST_SUMS = 40


@dataclass(frozen=True)
class _Taken:
    value: float
    start: int
    end: int
    total: bool
    overall: bool


def crime_sums(facts: Facts) -> Iterator[Mention]:
    """The total by each speaker. The court's is the sum that it grades: 价值3万元，数额巨大."""
    if not (_AGAINST_PROPERTY.search("".join(facts.judgment.causes)) and _TAKEN.search(facts.text)):
        return
    accounts: dict[tuple[Voice | None, bool], list[_Taken]] = {}
    closed: set[tuple[Voice | None, bool]] = set()
    for amount in facts.amounts(0, len(facts.text)):
        clause = facts.clause_at(amount.start)
        if clause.reported or clause.stance not in ("asserted", "denied"):
            continue
        if facts.voice(amount.start) == "reasoning":
            if _GRADED_BEFORE.search(facts.text, max(amount.start - 16, 0), amount.start) or (
                _GRADED.match(facts.text, amount.end) and _taken(facts, amount)
            ):
                yield Mention(amount.value, amount.start, amount.end, precedence=-1, concluded=True)
            continue
        speaker = clause.voice, clause.lower_court
        if speaker in closed or not (taken := _taken(facts, amount)):
            continue
        account = accounts.setdefault(speaker, [])
        if account and _is_evidence(facts.text, account[-1].end, taken.start):
            closed.add(speaker)
        else:
            account.append(taken)
    for account in accounts.values():
        parts = _parts(facts.text, account) if len(account) <= _MOST_SUMS else []
        if parts and parts[-1].end - parts[0].start <= _LONGEST_ACCOUNT:
            sums = tuple(part.value for part in parts)
            yield Mention(
                whole(sum(sums)), parts[0].start, parts[-1].end, precedence=-1, added=sums
            )


def _is_evidence(text: str, start: int, end: int) -> bool:
    """The list of evidence repeats the sums, unless another count follows it."""
    heading = _EVIDENCE.search(text, start, end)
    return bool(heading) and not re.search(r"[。\n](?:（.）|.、)\d{4}年", text[start:end])


def _taken(facts: Facts, amount: Amount) -> _Taken | None:
    text = facts.text
    first, last = facts.clause(amount.start, amount.end)
    counted = _COUNTS.search(text, first, last) or text[first - 1 : amount.start].startswith("、")
    if not counted or _AFTERWARDS.search(text, first, last):
        return None
    if _PRETEXT.search(text, first, amount.start) and not _TAKEN.search(text, first, last):
        return None
    if _OF_WHICH.search(text, first, amount.start) and text[first - 1 : first] == "（":
        return None
    lead = max(first, amount.start - 16)
    total = bool(_TOTAL.search(text, lead, amount.start))
    sentence = max(text.rfind("。", max(0, first - 60), first) + 1, first - 60)
    overall = bool(_OVERALL.search(text, sentence, amount.start))
    return _Taken(float(amount.value), lead, amount.end, total, overall)


def _parts(text: str, account: list[_Taken]) -> list[_Taken]:
    """The sums that make up the whole, less those that total or repeat others."""
    parts: list[_Taken] = []
    index = 0
    while index < len(account):
        taken = account[index]
        index += 1
        values = [part.value for part in parts]
        # Its own parts follow it.
        index += _run(taken.value, [one.value for one in account[index:]])
        if covered := _run(taken.value, values[::-1]):
            parts[-covered:] = [taken]
        elif taken.overall and taken.value >= max(values, default=0) and parts:
            parts = [taken]
        elif not (_repeats(text, taken, parts) or _follows_the_summing_up(text, taken, parts)):
            if taken.total:
                parts = _without_its_items(text, taken, parts)
            parts.append(taken)
    whole_sum = max(parts, key=lambda part: part.value)
    if whole_sum.total and whole_sum is parts[0] and whole_sum.overall:
        return [whole_sum]
    return parts


def _run(total: float, values: list[float]) -> int:
    """How many of the first values, two or more, add up to the total; 0 if none do."""
    added = 0.0
    for count, value in enumerate(values, 1):
        added += value
        if count > 1 and abs(added - total) < 1:
            return count
    return 0


def _repeats(text: str, taken: _Taken, parts: list[_Taken]) -> bool:
    same = next((part for part in reversed(parts) if part.value == taken.value), None)
    if not same:
        return False
    between = text[same.end : taken.end]
    # A passage that was pasted twice repeats its day with its sum.
    if (dated := _SINCE_A_DAY.search(between)) and text.endswith(dated[0], 0, same.end):
        return True
    return taken.total or ("。" in between and not _NEXT_INCIDENT.search(between))


def _follows_the_summing_up(text: str, taken: _Taken, parts: list[_Taken]) -> bool:
    """After 综上, only another incident adds to the sum."""
    if len(parts) != 1 or not parts[0].overall or taken.value >= parts[0].value:
        return False
    between = text[parts[0].end : taken.end]
    summed_up = "综上" in text[max(0, parts[0].start - 60) : parts[0].end]
    return summed_up and "。" in between and not _NEXT_INCIDENT.search(between)


def _without_its_items(text: str, total: _Taken, parts: list[_Taken]) -> list[_Taken]:
    """A total covers the smaller sums of its own sentence, though some were not read."""
    opening = text.rfind("。", 0, total.start)
    items = [part for part in parts if part.start > opening and not part.total]
    priced = all("价值" in text[part.start : part.end] for part in items)
    if priced and sum(part.value for part in items) < total.value:
        return [part for part in parts if part not in items]
    return parts
