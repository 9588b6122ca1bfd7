"""An open question's answer: a few words or a sum, else the passage that holds them, or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.answering import confidence, signs
from engine.answering.confidence import Signs
from engine.answering.inquiry import Inquiry
from engine.answering.provenance import detailed
from engine.law.questions.awards import may_be_allowed
from engine.law.questions.premises import is_spoken_of
from engine.law.text.sentences import Bounds, sentences_around
from engine.results.answers import Answer

_LONGEST_PASSAGE = 150
# A passage runs on into another sentence only for a clause that is this likely.
_WORTH_ADDING = 0.04


@dataclass(frozen=True)
class Option:
    """A possible answer, the regression that judges it, and what that is told."""

    answer: Answer
    regression: str
    signs: Signs


def weighed(inquiry: Inquiry, guess: Answer, threshold: float) -> Answer:
    """The likeliest option, but a passage only where nothing shorter is sure."""
    judged = [(one, _chance(inquiry, one)) for one in options(inquiry, guess)]
    sure = [(one, chance) for one, chance in judged if chance >= threshold]
    short = [(one, chance) for one, chance in sure if one.regression != "passage"]
    best, chance = max(short or judged, key=lambda pair: pair[1])
    return replace(best.answer, confidence=chance)


def _chance(inquiry: Inquiry, option: Option) -> float:
    """A judgment is full of dates, so even a passage must say what happened on one."""
    chance = round(confidence.chance(option.regression, option.signs), 4)
    is_of_a_day = inquiry.intent.asks_when and option.answer.kind == "span"
    if option.regression == "span" or is_of_a_day:
        return inquiry.discounted(replace(option.answer, confidence=chance)).confidence
    return chance


def options(inquiry: Inquiry, guess: Answer) -> list[Option]:
    return [one for one in _proposed(inquiry, guess) if _may_answer(inquiry, one.answer)]


def _may_answer(inquiry: Inquiry, answer: Answer) -> bool:
    """Words on another thing are no answer. Nor, for a sum, are none or one not allowed."""
    intent = inquiry.intent
    evidence = "".join(one.text for one in answer.evidence)
    if answer.kind == "span" and not is_spoken_of(intent, evidence):
        return False
    has_sum = any(one.kind == "amount" for one in answer.parsed)
    if intent.asks_for_yuan and answer.kind == "span" and not has_sum:
        return False
    return (intent.topic, intent.form) != ("court", "sum") or all(
        may_be_allowed(one.value, inquiry.judgment, intent, inquiry.grounds)
        for one in answer.parsed
        if one.kind == "amount" and isinstance(one.value, int | float)
    )


def _proposed(inquiry: Inquiry, guess: Answer) -> Iterator[Option]:
    opinion, text = inquiry.opinion, inquiry.judgment.text
    own = signs.sum_of(guess) if inquiry.intent.form == "sum" else None
    if own is not None:
        yield Option(guess, "sum", signs.of_sum(inquiry, guess, guess))
    elif guess.kind == "span":
        yield Option(guess, "span", signs.of_span(inquiry, guess))
    values = opinion.values
    if values and (value := max(values, key=values.__getitem__)) != own:
        stated = opinion.likeliest(value=value)
        place = stated.start, stated.end
        answer = _quoting(inquiry, place, sentences_around(text, *place))
        yield Option(answer, "sum", signs.of_sum(inquiry, answer, guess))
    if own is None:  # a passage leaves in doubt which of its sums is meant
        starts = [opinion.likeliest().start, *(span.start for span in guess.spans[:1])]
        for place in dict.fromkeys(_passage_at(inquiry, start) for start in starts):
            answer = _quoting(inquiry, place, place)
            yield Option(answer, "passage", signs.of_passage(inquiry, answer, guess))
    yield Option(
        Answer("unknown", (), inquiry.nearest, 0), "silence", signs.of_silence(inquiry, guess)
    )


def _quoting(inquiry: Inquiry, place: Bounds, evidence: Bounds) -> Answer:
    answer = Answer("span", inquiry.quoted([place]), inquiry.quoted([evidence]), 0)
    return detailed(answer, inquiry.judgment)


def _passage_at(inquiry: Inquiry, position: int) -> Bounds:
    """The clause there, grown by the likelier of its neighbours for as long as they fit."""
    clauses, text = inquiry.clauses, inquiry.judgment.text
    first = last = next(n for n, clause in enumerate(clauses) if position < clause.end)
    while True:
        worth = {}
        for new, left in ((last + 1, last), (first - 1, first - 1)):
            if not 0 <= new < len(clauses):
                continue
            one, before, after = clauses[new], clauses[left], clauses[left + 1]
            chance = inquiry.opinion.of_clauses([(one.start, one.end)])
            if (
                clauses[max(new, last)].end - clauses[min(new, first)].start <= _LONGEST_PASSAGE
                and not text[before.end : after.start].strip()
                and before.voice == after.voice
                and (text[before.end - 1] != "。" or chance >= _WORTH_ADDING)
            ):
                worth[new] = chance
        if not worth:
            return clauses[first].start, clauses[last].end
        new = max(worth, key=worth.__getitem__)
        first, last = min(new, first), max(new, last)
