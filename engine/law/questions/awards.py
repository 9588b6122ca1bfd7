"""Whether a sum can be what a court allowed."""

import re

from engine.law.holdings.claims.figures import PAYS
from engine.law.holdings.claims.kinds import ACCRUING, LOSSES, money_named
from engine.law.judgment import Judgment
from engine.law.questions.features.question import claims_in
from engine.law.questions.grounds import Ground, Grounds
from engine.law.questions.intent import Intent
from engine.law.text.negation import VERDICT
from engine.law.text.width import fold
from engine.law.values.amounts import Amount, find_amounts

_PRAYS = re.compile("请求判[令决]|诉至|诉讼请求[:：为]")
_ORDERS = re.compile("判[决令处]|生效")
_IS_BASE = re.compile("为(?:基数|本金)")


def may_be_allowed(value: float, judgment: Judgment, intent: Intent, grounds: Grounds) -> bool:
    """Some mention of it must be neither retold, nor refused, nor of another claim."""
    text = fold(judgment.text)
    # A suit's main sum goes by many names, but a head of loss or interest only by its own.
    asked = claims_in(intent.unnamed)
    kinds = asked if asked <= LOSSES | ACCRUING and "基数" not in intent.unnamed else set()
    is_order = "判" in intent.unnamed
    is_payment = is_order and not kinds and bool(PAYS.search(intent.unnamed))
    return any(
        amount.value == value
        and _stands(amount, sentence, text, judgment, is_order)
        and not (is_payment and _is_of_no_payment(amount, sentence, text, judgment))
        and (not kinds or _is_for(kinds, amount, sentence, text))
        for sentence in grounds.sentences
        for amount in find_amounts(judgment.text, sentence.start, sentence.end)
    )


def _stands(
    amount: Amount, sentence: Ground, text: str, judgment: Judgment, is_order: bool
) -> bool:
    clause = judgment.clause_at(amount.start)
    if not clause or clause.voice == "ruling":
        return True
    verdict = VERDICT.search(text, amount.start, sentence.end)
    if verdict:
        return not verdict["refused"]
    is_retold = clause.reported or _PRAYS.search(text, sentence.start, amount.start)
    if is_order and clause.voice == "finding":
        is_retold_order = _ORDERS.search(text, sentence.start, sentence.end)
        return not is_retold and clause.lower_court and bool(is_retold_order)
    return not is_retold


def _is_of_no_payment(amount: Amount, sentence: Ground, text: str, judgment: Judgment) -> bool:
    """Reasoning has sums that the court orders nobody to pay, such as a fine that it upholds."""
    clause, bounds = judgment.clause_at(amount.start), (sentence.start, sentence.end)
    is_ruled = bool(clause and clause.voice == "ruling")
    return not (is_ruled or PAYS.search(text, *bounds) or VERDICT.search(text, *bounds))


def _is_for(kinds: set[str], amount: Amount, sentence: Ground, text: str) -> bool:
    """The sentence names the claim, and no other claim stands right before the sum."""
    named = list(money_named(text, sentence.start, sentence.end))
    is_anothers = any(kind not in kinds and end == amount.start for kind, _, end in named)
    is_base = _IS_BASE.match(text, amount.end)
    return any(kind in kinds for kind, _, _ in named) and not (is_anothers or is_base)
