"""Yes-or-no questions made from a passage's own clauses, since few labelled answers are no."""

import random
from collections.abc import Sequence
from dataclasses import replace

from engine.answering.calqa.training.data import Example
from engine.law.questions.intent import subject_of
from engine.law.questions.statements import questions_on_statements
from engine.law.text.bigrams import bigrams
from engine.law.text.negation import denies

# A denial this near to an affirmed clause is one of something else.
_BESIDE = 20
# A question is about something else if a passage has less than this share of its bigrams.
_ABSENT_BELOW = 1 / 3
_TRIES = 20


def _on_statements(examples: Sequence[Example], rng: random.Random) -> list[tuple[bool, Example]]:
    passages = {example.passage: example for example in examples if example.is_on_facts}
    return [
        (
            denial,
            replace(example, question=one.wording, references=(one.answer,), support=one.support),
        )
        for example in passages.values()
        for denial, one in questions_on_statements(example.passage, rng)
    ]


def _is_beside_denial(example: Example) -> bool:
    ((start, end),) = example.support
    return denies(example.passage[max(0, start - _BESIDE) : end + _BESIDE])


def yes_no_questions(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Up to `count` questions, half on what a clause denies and half on what one affirms.

    Affirmed clauses beside a denial come first, so that a denial nearby does not mean no.
    """
    rng = random.Random(seed)
    asked = _on_statements(examples, rng)
    denied, affirmed = ([e for denial, e in asked if denial == side] for side in (True, False))
    each = min(count // 2, len(denied), len(affirmed))
    affirmed = sorted(rng.sample(affirmed, len(affirmed)), key=_is_beside_denial, reverse=True)
    return rng.sample(denied, each) + affirmed[:each]


def absent_questions(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Up to `count` questions that name a passage's party, and an act that it never speaks of."""
    rng = random.Random(seed)
    asked = [example for _, example in _on_statements(examples, rng)]
    words = {example.passage: bigrams(example.passage) for example in asked}
    made = []
    for example in rng.sample(asked, len(asked)):
        act = bigrams(subject_of(example.question))
        for other in rng.choices(asked, k=_TRIES):
            held = len(act & words[other.passage])
            if example.question[:2] in other.passage and held < _ABSENT_BELOW * len(act):
                made.append(replace(other, question=example.question, references=((),), support=()))
                break
    return made[:count]
