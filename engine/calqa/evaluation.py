"""Answer a file of questions, and score the answers."""

from collections import defaultdict
from collections.abc import Sequence

from engine import limits
from engine.calqa.answering import Answerer
from engine.calqa.data import Example
from engine.calqa.scoring import Scores, score
from engine.progress import Progress, silent


def predict(
    answerer: Answerer, examples: Sequence[Example], progress: Progress = silent
) -> list[list[str]]:
    """Each example's answer, as the contests write it."""
    on_passage = defaultdict(list)
    for number, example in enumerate(examples):
        on_passage[example.passage].append(number)
    answers: dict[int, list[str]] = {}
    for passage, numbers in on_passage.items():
        questions = [examples[n].question[: limits.QUESTION_CHARACTERS] for n in numbers]
        for number, answer in zip(numbers, answerer.answer(questions, passage), strict=True):
            answers[number] = answer.strings
        progress("answering", len(answers), len(examples))
    return [answers[number] for number in range(len(examples))]


def evaluate(
    answerer: Answerer, examples: Sequence[Example], progress: Progress = silent
) -> dict[str, Scores]:
    return score(examples, predict(answerer, examples, progress))
