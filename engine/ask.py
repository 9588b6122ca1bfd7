"""Put questions to stored judgments. Nothing is written: the caller saves the answers."""

from collections.abc import Sequence

from engine.backends import Backends
from engine.store import answers, judgments
from engine.store.answers import Answered


def ask_judgment(
    backends: Backends, key: int, questions: Sequence[str], search_id: int | None = None
) -> list[Answered]:
    """The model only runs for questions that this judgment has not been asked before."""
    model = backends.version("calqa")
    with backends.database.read() as connection:
        if not (stored := judgments.fetch(connection, [key]).get(key)):
            return []
        found = answers.known(connection, stored, model, questions)
    if new := [question for question in questions if question not in found]:
        found.update(zip(new, backends.answerer.answer(new, stored.judgment.text), strict=True))
    return [Answered(question, found[question], model, stored, search_id) for question in questions]


def ask_text(backends: Backends, text: str, name: str, questions: Sequence[str]) -> list[Answered]:
    model = backends.version("calqa")
    found = zip(questions, backends.answerer.answer(questions, text), strict=True)
    return [Answered(question, answer, model, file=name) for question, answer in found]
