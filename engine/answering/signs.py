"""What speaks for or against an answer: the two models' beliefs, and the text's own words."""

import math
from typing import cast

from engine.answering.confidence import Signs
from engine.answering.inquiry import Inquiry
from engine.law.judgment import SUBMISSIONS
from engine.law.questions.grounds import Ground, Grounds
from engine.results.answers import Answer

_NEVER = 0.01  # neither model is believed beyond this


def _odds(chance: float) -> float:
    """Log-odds, scaled to lie between -1 and 1."""
    chance = min(max(chance, _NEVER), 1 - _NEVER)
    return math.log(chance / (1 - chance)) / -math.log(_NEVER)


def _belief(guess: Answer, kind: str) -> float:
    return guess.confidence * (guess.kind == kind)


def _held(inquiry: Inquiry, answer: Answer) -> float:
    """How much of the question's subject an answer's evidence holds."""
    return max((inquiry.grounds.share(one.start, one.end) for one in answer.evidence), default=0)


def _in_clauses(inquiry: Inquiry, answer: Answer) -> float:
    return inquiry.opinion.of_clauses([(span.start, span.end) for span in answer.spans])


def _of_quotation(inquiry: Inquiry, answer: Answer) -> dict[str, float]:
    topic = inquiry.intent.topic
    return {
        "evidence": _held(inquiry, answer),
        "not_the_courts": topic == "court" and answer.voice not in ("reasoning", "ruling"),
        "not_a_partys": topic == "party" and answer.voice not in SUBMISSIONS,
        "of_a_party": topic == "party",
    }


def sum_of(answer: Answer) -> float | None:
    """The one sum that an answer states."""
    stated = answer.single_value
    return cast(float, stated.value) if stated and stated.kind == "amount" else None


def of_closed(inquiry: Inquiry, guess: Answer) -> Signs:
    opinion, held = inquiry.opinion, _held(inquiry, guess)
    return {
        "ranker_yes": _odds(sum(opinion.yes)),
        "ranker_no": _odds(sum(opinion.no)),
        "ranker_unknown": _odds(opinion.unknown),
        **{f"model_{kind}": _belief(guess, kind) for kind in ("yes", "no", "unknown")},
        **{f"grounded_{kind}": _belief(guess, kind) * held for kind in ("yes", "no")},
        "anywhere": inquiry.grounds.anywhere,
    }


def of_sum(inquiry: Inquiry, answer: Answer, guess: Answer) -> Signs:
    is_models = answer is guess
    return _of_quotation(inquiry, answer) | {
        "ranker": _odds(inquiry.opinion.values.get(sum_of(answer) or 0, 0)),
        "model": guess.confidence * is_models,
        "model_for_another": _belief(guess, "span") * (not is_models),
        "model_unknown": _belief(guess, "unknown"),
    }


def of_span(inquiry: Inquiry, guess: Answer) -> Signs:
    return _of_quotation(inquiry, guess) | {
        "ranker": _odds(_in_clauses(inquiry, guess)),
        "model": guess.confidence,
        "has_value": bool(guess.parsed),
    }


def of_passage(inquiry: Inquiry, answer: Answer, guess: Answer) -> Signs:
    (passage,) = answer.spans
    holds = all(passage.start <= one.start and one.end <= passage.end for one in guess.spans)
    return _of_quotation(inquiry, answer) | {
        "ranker": _odds(_in_clauses(inquiry, answer)),
        "holds_models": guess.kind == "span" and holds,
        "model": _belief(guess, "span") * holds,
        "model_for_another": _belief(guess, "span") * (not holds),
        "model_unknown": _belief(guess, "unknown"),
        "asks_a_sum": inquiry.intent.form == "sum",
    }


def of_silence(inquiry: Inquiry, guess: Answer) -> Signs:
    return {
        "ranker": _odds(inquiry.opinion.unknown),
        "model": _belief(guess, "unknown"),
        "model_for_another": _belief(guess, "span"),
        "anywhere": inquiry.grounds.anywhere,
    }


def of_reason(grounds: Grounds, reason: Ground) -> Signs:
    return {
        "passage": reason.share,
        "better_elsewhere": max(0, grounds.best_share - reason.share),
    }
