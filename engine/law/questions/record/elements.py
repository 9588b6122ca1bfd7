"""Answers from the elements."""

import re
from collections.abc import Iterator, Sequence

from engine.law.elements.facts import compiled
from engine.law.elements.schema import Field, Schema, denied_option
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent, subject_of
from engine.law.questions.premises import is_spoken_of
from engine.law.questions.record.entry import Recorded, words_at, yes_or_no
from engine.law.questions.record.fit import GRANTS, LONGEST_RESIDUE, residue
from engine.law.text.bigrams import bigrams
from engine.law.text.negation import is_denied
from engine.law.text.sentences import sentences_around
from engine.law.values.amounts import find_amounts
from engine.law.values.rates import find_rates

_NUMBERS = {
    "principal": re.compile(
        "借[款了]?(?:本金)?(?:[的是为]|[金数]额|了)*多少|借款(?:本金)?的?[金数]额|本金[是为]?多少"
    ),
    "annual_rate": re.compile(
        "约定[^，]{0,6}(?:利率|[月年]息)|(?:利率|[月年]息)[^，]{0,4}(?:多少|几)"
    ),
}
# An element is as things stood at the time of the events.
_NOW = re.compile("现在|目前|如今|仍然?是")
_DONE = re.compile("已|了(?!解)")
_SOUGHT = re.compile("[请要]求|判令|诉请|主张|(?<![相供对答])应")
# What a question may say of the deal without narrowing it.
_OF_THE_DEAL = re.compile(
    "[该这]?笔|借[款条]上?|贷款|债务|合同|提供|出具|签[订署]?|写|打|设[定立]|办理?|约定|通过|方式|交付|之间|具有|[人方时]"
)


def on_elements(judgment: Judgment, intent: Intent, schema: Schema) -> Recorded | None:
    """An element's own patterns tell whether a question is about it."""
    if intent.topic == "party" or intent.negative or GRANTS.search(intent.unnamed):
        return None
    if intent.form == "sum" and intent.topic == "fact":
        return _on_numbers(judgment, intent)
    if intent.form != "yes_no" or _NOW.search(intent.unnamed):
        return None
    # 是否约定了利息 states 约定了利息.
    stated = re.sub(r"是否|有无|有没有|(?<=[一-鿿])了没有?", "", intent.unnamed)
    for field in schema.fields:
        elements = [one for one in judgment.elements if one.name == field.name]
        heard = (
            ("finding", "reasoning")
            if intent.topic == "court"
            else ("finding", "reasoning", "claim", "charge", None)
        )
        elements = [one for one in elements if one.voice in heard]
        if "rejected" in field.even_if and intent.topic == "court":
            continue
        for option, words in _asked_values(field, stated):
            rest = subject_of(stated.replace(words, " ", 1))
            if len(_OF_THE_DEAL.sub("", rest).replace(" ", "")) > LONGEST_RESIDUE:
                continue
            for element in elements:
                if (
                    element.value in (option, not option if option is True else None)
                    or denied_option(element.value) == option
                ):
                    quotation = words_at(judgment, [element])
                    # An arrest suggests that there was no surrender, and does not say so.
                    is_said = bigrams(words) & bigrams(quotation)
                    if element.value is False and not is_said and intent.topic == "court":
                        continue
                    is_meant = _is_meant(field, option, words, quotation)
                    is_meant &= _is_done(intent, quotation)
                    if element.value == option and (
                        not is_meant or _is_denied_elsewhere(judgment, words)
                    ):
                        continue
                    return yes_or_no(element.value == option, [element])
    return None


def _is_meant(field: Field, option: str | bool, words: str, quotation: str) -> bool:
    """Whether a question's words name the element, or else are what its quotation says.

    住院 is one way to state an injury, but an injury does not show that anyone was in hospital.
    """
    label = next((one.label for one in field.options if one.name == option), field.label)
    asked = bigrams(subject_of(words))
    return bool(asked & bigrams(label)) or asked <= bigrams(quotation)


def _is_done(intent: Intent, quotation: str) -> bool:
    """Some elements are remedies, and to ask for one is not to have had it."""
    is_only_sought = _DONE.search(intent.unnamed) and _SOUGHT.search(quotation)
    return not is_only_sought and is_spoken_of(intent, quotation)


def _is_denied_elsewhere(judgment: Judgment, words: str) -> bool:
    """One mention makes an element, but it is no answer if the court also denies it."""
    return any(
        clause.voice in ("finding", "reasoning")
        and (at := judgment.text.find(words, clause.start, clause.end)) >= 0
        and is_denied(judgment.text, at, at + len(words), clause.start)
        for clause in judgment.clauses
    )


def _asked_values(field: Field, question: str) -> Iterator[tuple[str | bool, str]]:
    wordings: list[tuple[str | bool, Sequence[str]]] = [
        (one.name, one.patterns) for one in field.options
    ]
    if field.kind == "flag":
        wordings = [(True, (*field.patterns, re.escape(field.label)))]
    for value, patterns in wordings:
        matches = (
            match[0] for pattern in patterns if (match := compiled(pattern).search(question))
        )
        if words := max(matches, key=len, default=None):
            yield value, words


def _on_numbers(judgment: Judgment, intent: Intent) -> Recorded | None:
    for element in judgment.elements:
        asked = _NUMBERS[element.name].search(intent.unnamed) if element.name in _NUMBERS else None
        if (
            not asked
            or residue(intent, [asked.span()], words_at(judgment, [element]), _OF_THE_DEAL)
            > LONGEST_RESIDUE
            or element.voice == "defence"
        ):
            continue
        find = find_amounts if element.name == "principal" else find_rates
        for stated in find(judgment.text, element.start, element.end):
            if stated.value == element.value:
                span = stated.start, stated.end
                return Recorded("span", (span,), (sentences_around(judgment.text, *span),))
    return None
