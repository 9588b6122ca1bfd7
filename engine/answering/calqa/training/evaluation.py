"""Answer a file of questions."""

from collections import defaultdict
from collections.abc import Sequence

from engine import limits
from engine.answering.calqa.answerer import CalqaAnswerer
from engine.answering.calqa.training.data import Example
from engine.progress import Progress, silent
from engine.results.answers import Answer


def predict(
    answerer: CalqaAnswerer, examples: Sequence[Example], progress: Progress = silent
) -> list[Answer]:
    on_passage = defaultdict(list)
    for number, example in enumerate(examples):
        on_passage[example.passage, example.ruling].append(number)
    answers: dict[int, Answer] = {}
    for numbers in on_passage.values():
        questions = [examples[n].question[: limits.QUESTION_CHARACTERS] for n in numbers]
        found = answerer.answer(questions, examples[numbers[0]].document)
        answers.update(zip(numbers, found, strict=True))
        progress("answering", len(answers), len(examples))
    return [answers[number] for number in range(len(examples))]
