"""Each place where a text gives a field a value, and whether it is a statement of fact."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from engine.law.elements import agreed_rates
from engine.law.elements.crime_sums import crime_sums
from engine.law.elements.facts import Facts, Mention, compiled
from engine.law.elements.schema import Field
from engine.law.elements.sides import is_anothers_act, side_acting
from engine.law.judgment import ElementValue
from engine.law.parsing.stance import is_asked
from engine.law.text.negation import VERDICT, denies
from engine.law.text.patterns import deferred
from engine.law.text.sentences import sentence_end
from engine.law.values.figures import NUMBER, read_number, whole
from engine.law.values.rates import find_rates

READERS = {
    "agreed_rate": agreed_rates.agreed_rates,
    "claimed_rate": agreed_rates.claimed_rates,
    "interest_agreed": agreed_rates.interest_agreed,
    "crime_sum": crime_sums,
}
_NUMBER = deferred(NUMBER)
_DURATION = deferred(
    rf"(?:(?P<years>{NUMBER})年|(?=半年))(?P<half>半)?零?(?:(?P<months>{NUMBER})个月)?|(?P<only>{NUMBER})个月"
)
# Reasoning is full of figures. One counts where the court concludes it, and not of a balance.
_CONCLUDES = deferred(
    "认定|自认|确[认定]|酌[定情]|采信|实际(?:出借|交付|借款)|为宜|应(?:当|该)?每月"
)
_OF_A_PART = deferred("[尚仍下]欠|[剩其]余|未[还归偿]|第.笔|其中|截[至止]|抵[扣充]|冲抵")
# The law in the court's own words runs on until the case is named again.
_EXPOUNDS = deferred(
    "(?:规定|指出|是指|所谓|只有)(?:(?![原被]告|上诉人|本案|案涉|涉案|双方|某|[系是属]$).)*$"
)
_OF_THE_LAW = deferred("[^《》]{0,60}(?:是指|除外|(?:解释|意见|规定|法)》)")
_ENDS_THE_DENIAL = deferred(
    "(?:的?(?:情[节形]|行为|事实|关系|责任)|[或和及、].{1,6}|[均并]?不.{2,5})?"
)
_TOPIC = deferred("(?:情节)?的(?:上诉|辩护|抗辩)?(?:意见|辩解|理由|问题)")
_EXPOSITION_REACH = 150


def find_mentions(
    field: Field, facts: Facts, options: Collection[ElementValue] | None = None
) -> list[Mention]:
    """Those that the field's own exceptions leave. `options` narrows the options looked for."""
    return [one for one in _mentions(field, facts, options) if not _excepted(field, facts, one)]


def is_real(field: Field, facts: Facts, mention: Mention) -> bool:
    """A law, a question or a condition states no fact, and nor does a plea that was rejected."""
    clause = facts.clause_at(mention.end - 1)
    if clause.stance == "supposed":
        opening = facts.clause(mention.start, mention.end)[0]
        if clause.voice == "reasoning" or is_asked(facts.text[opening : mention.start]):
            return False
    return clause.stance in ("asserted", "denied", *field.even_if)


def is_refused(facts: Facts, mention: Mention) -> bool:
    """Whether the words are a defence that the court turns down, or the heading of its refusal."""
    clause = facts.clause_at(mention.end - 1)
    if (clause.stance, clause.voice) == ("rejected", "defence"):
        return True
    if clause.voice != "reasoning" or not _TOPIC.match(facts.text, mention.end):
        return False
    text = facts.judgment.text
    verdict = VERDICT.search(text, clause.start, sentence_end(text, clause.start, len(text)))
    return bool(verdict and verdict["refused"])


def is_about_the_case(field: Field, facts: Facts, mention: Mention) -> bool:
    """Whether a mention in a court's reasoning says something of this case, and not of the law."""
    text = facts.text
    first, last = facts.clause(mention.start, mention.end)
    if field.kind == "number":
        concluded = _CONCLUDES.search(text, first, last) and not field.reader
        part = _OF_A_PART.search(text, max(0, first - 20), last)
        return mention.concluded or bool(concluded and not part)
    if field.voice not in ("found", "any") and not mention.concluded:
        # 并非网络购物合同的相对方 does not deny 网络购物, and 不会因此误导 does not state 误导.
        if mention.denied and not _ENDS_THE_DENIAL.fullmatch(text, mention.end, last):
            return False
        if not mention.denied and denies(text[first : mention.start]):
            return False
    lead = max(0, mention.start - _EXPOSITION_REACH)
    lead = max(lead, text.rfind("。", lead, mention.start))
    return not (
        _EXPOUNDS.search(text, lead, mention.start) or _OF_THE_LAW.match(text, mention.start, last)
    )


def _mentions(
    field: Field, facts: Facts, options: Collection[ElementValue] | None
) -> Iterator[Mention]:
    def stated(value: ElementValue, patterns: tuple[str, ...]) -> Iterator[Mention]:
        for precedence, pattern in enumerate(patterns):
            for match in facts.matches(pattern):
                denied = field.negatable and facts.denied(*match.span())
                yield Mention(value, *match.span(), denied, precedence)

    if field.reader in READERS:
        yield from READERS[field.reader](facts)
    for mention in stated(True, field.patterns):
        if field.kind == "flag":
            yield mention
        elif not mention.denied and (value := _number(field, facts, mention)):
            yield replace(mention, value=value)
    for mention in stated(True, field.denials):
        if not mention.denied:
            yield replace(mention, denied=True, concluded=True)
    for option in field.options:
        if options is not None and option.name not in options:
            continue
        yield from stated(option.name, option.patterns)
        yield from (replace(one, hint=True) for one in stated(option.name, option.hints))
        yield from (
            one
            for one in stated(option.name, option.as_found)
            if facts.voice(one.start) == "finding"
        )
        for side, own in (("plaintiff", option.of_plaintiff), ("defendant", option.of_defendant)):
            yield from (
                one for one in stated(option.name, own) if side_acting(facts, one.start) == side
            )
        if option.reader:
            yield from (replace(one, value=option.name) for one in READERS[option.reader](facts))


def _number(field: Field, facts: Facts, mention: Mention) -> int | float | None:
    """The quantity in a match: its sums of money, added or the largest, or else its last figure."""
    written = facts.text[mention.start : mention.end]
    values: list[float | None]
    if field.unit == "yuan":
        sums = [amount.value for amount in facts.amounts(mention.start, mention.end)]
        values = [sum(sums) if field.pick == "total" else max(sums, default=None)]
    elif field.unit == "rate":
        values = [rate.value for rate in find_rates(written)]
    elif field.unit == "months":
        values = [
            12 * (read_number(match["years"] or "0") or 0)
            + (6 if match["half"] else read_number(match["months"] or match["only"] or "0") or 0)
            for match in _DURATION.finditer(written)
        ]
    else:
        values = [read_number(number) for number in _NUMBER.findall(written)]
    return whole(values[-1]) if values and values[-1] else None


def _excepted(field: Field, facts: Facts, mention: Mention) -> bool:
    if field.unless_of and side_acting(facts, mention.end) == field.unless_of:
        return True
    own = next((option for option in field.options if option.name == mention.value), None)
    if (field.personal or (own and own.personal)) and is_anothers_act(facts, mention):
        return True
    before = field.unless_before + (own.unless_before if own else ())
    if not (field.unless or before) or mention.added:
        return False
    first, last = facts.clause(mention.start, mention.end)
    return any(
        compiled(pattern).search(facts.text[first:end])
        for patterns, end in ((field.unless, last), (before, mention.start))
        for pattern in patterns
    )
