"""Tells the rate that the parties agreed (约定利率) from one that is only claimed or quoted."""

from collections.abc import Iterator

from engine.law.elements.facts import Facts, Mention
from engine.law.text.patterns import deferred
from engine.law.values.amounts import AMOUNT
from engine.law.values.figures import whole
from engine.law.values.rates import PERIODS_A_YEAR

# The last of these before a rate, in its sentence, says what kind of rate it is.
_CUES = deferred(
    "(?P<other>不得?超过|未超过|超[过出]|高于|上限|法定|法律规定|司法解释|基准利率"
    "|同期|LPR|报价利率|违约金|滞纳金|[服手]续?务?费|管理费|佣金|判决|折[算抵])"
    "|(?P<claimed>请求|诉请|判令|要求|主张|诉至|起诉|原告自愿|变更为|暂计)"
    "|(?P<agreed>约定|载明|写明|注明|言明|商定|讲好|说好|议定|承诺|答应|口头|内容[为是]|今借)"
    "|(?P<told>事实[和与及]理由|向[^，。；]{1,12}借|出具|签订|借给|出借)"
)
_REACH = 160
_CHARGE_AFTER = deferred("[^，。；息]{0,10}(?:违约金|滞纳金|服务费|管理费|手续费)|的?(?:部分|上限)")
_UNTIL_PAID_AFTER = deferred("[^。；]{0,30}[至到][^，。；]{0,12}(?:清|履行完毕|生效|给付|起诉)")
# 每月利息9000元 is a rate once set against the sum lent. 3月利息 and 六个月利息 are not monthly.
_PERIODIC_SUM = deferred(
    r"(?:每个?|一个?(?<![十\d].)(?<!十..)|(?<![\d一二两三四五六七八九十个半当本上下该同之]))"
    rf"(?P<period>[年季月日天])度?(?:应?[支给]?付给?|还)?(?:原告)?的?(?:利息|息|利)[为是按]?{AMOUNT}"
    rf"|利息[为是按]?每个?(?P<after>[年月日天])(?:支付)?{AMOUNT}"
    rf"|利息[为是按]?{AMOUNT}(?:/|每)(?P<per>[年月日天])"
    rf"|每个?(?P<paid>[年月日天])[支给]?付?给?{AMOUNT}的?(?:作为)?利息"
)
_PER_SUM = deferred("每(?P<unit>[万千百])元?$")
_LENT = deferred(rf"(?:借[款到给了用]?|本金)[^，。；息\d]{{0,10}}?{AMOUNT}")


def agreed_rates(facts: Facts) -> Iterator[Mention]:
    yield from _rates(facts, "agreed")
    for match in _PERIODIC_SUM.finditer(facts.text):
        sums, base = facts.amounts(*match.span()), _sum_lent(facts, match.start())
        if sums and base and sums[-1].value < base and _kind(facts, *match.span()) == "agreed":
            periods = PERIODS_A_YEAR[match[match.lastgroup or "period"]]
            yield Mention(
                whole(round(100 * sums[-1].value * periods / base, 2)), *match.span(), precedence=1
            )


def claimed_rates(facts: Facts) -> Iterator[Mention]:
    return _rates(facts, "claimed")


def interest_agreed(facts: Facts) -> Iterator[Mention]:
    for rate in agreed_rates(facts):
        yield Mention(True, rate.start, rate.end, denied=rate.value == 0)


def _rates(facts: Facts, kind: str) -> Iterator[Mention]:
    for rate in facts.rates:
        if _kind(facts, rate.start, rate.end) == kind and not facts.denied(rate.start, rate.end):
            yield Mention(rate.value, rate.start, rate.end)


def _kind(facts: Facts, start: int, end: int) -> str:
    text = facts.text
    if _CHARGE_AFTER.match(text, end):
        return "other"
    lead = max(0, start - _REACH)
    lead = max(lead, text.rfind("。", lead, start) + 1)
    clause = facts.clause(start, end)[0]
    for cue in reversed(list(_CUES.finditer(text, lead, start))):
        if cue["told"]:
            break
        kind = "other" if cue["agreed"] and facts.denied(*cue.span()) else str(cue.lastgroup)
        if kind != "other" or cue.start() >= clause:
            return kind
    return "claimed" if _UNTIL_PAID_AFTER.match(text, end) else "agreed"


def _sum_lent(facts: Facts, position: int) -> float | None:
    """What a periodic sum of interest is paid on: 每万元, or the loan last named."""
    text = facts.text
    if per := _PER_SUM.search(text, max(0, position - 4), position):
        return {"万": 10_000, "千": 1_000, "百": 100}[per["unit"]]
    loans = _LENT.finditer(text, max(0, position - _REACH), position)
    sums = [amount.value for loan in loans for amount in facts.amounts(*loan.span())]
    return sums[-1] if sums else None
