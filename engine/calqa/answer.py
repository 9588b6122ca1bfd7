"""What an answer is. Importing this needs no torch."""

from dataclasses import dataclass
from typing import Literal

from engine import limits
from engine.errors import InputError

Kind = Literal["span", "yes", "no", "unknown"]


@dataclass(frozen=True)
class Span:
    """A quotation: `text` is what `start` and `end` cut from the document."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Answer:
    """One document's answer to one question, with the sentences that it rests on."""

    kind: Kind
    spans: tuple[Span, ...]
    evidence: tuple[Span, ...]
    confidence: float

    @property
    def strings(self) -> list[str]:
        """The answer as the CAIL contests write it."""
        if self.kind in ("yes", "no"):
            return [self.kind.upper()]
        return [span.text for span in self.spans]


def checked_question(question: str) -> str:
    question = " ".join(question.replace("\0", " ").encode(errors="ignore").decode().split())
    if not any(character.isalnum() for character in question):
        raise InputError("the question is empty: ask something like 被告向原告借款多少元？")
    if len(question) > limits.QUESTION_CHARACTERS:
        raise InputError(
            f"the question has {len(question)} characters: "
            f"shorten it to {limits.QUESTION_CHARACTERS}"
        )
    return question
