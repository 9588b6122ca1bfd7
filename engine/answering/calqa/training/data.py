"""The CAIL reading-comprehension formats: CJRC (2019), CAIL2020 and CAIL2021."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.errors import InputError
from engine.law.judgment import Judgment, Section
from engine.results.answers import Kind

Reference = tuple[str, ...]
Place = tuple[int, int]


@dataclass(frozen=True)
class Example:
    """A question on a passage. Each reference is one whole answer: its spans, YES, NO or ().

    `support` is where the passage says so, if that is known, and `ruling` where its ruling is.
    `judgment` is the passage as it was parsed, if it is a whole judgment.
    """

    id: str | int
    question: str
    passage: str
    topic: str
    references: tuple[Reference, ...]
    support: tuple[Place, ...] = ()
    ruling: Place | None = None
    groups: tuple[str, ...] = ()  # under which it is also scored
    judgment: Judgment | None = field(default=None, repr=False, compare=False)

    @property
    def document(self) -> Judgment:
        sections = (Section("ruling", *self.ruling),) if self.ruling else ()
        return self.judgment or Judgment(self.passage, sections=sections)

    @property
    def is_on_facts(self) -> bool:
        return not (self.ruling or self.judgment)


def kind_of(reference: Reference) -> Kind:
    if reference == ("YES",):
        return "yes"
    if reference == ("NO",):
        return "no"
    return "span" if reference else "unknown"


def _reference(answer: Any) -> Reference:
    """A nested list is one answer of several spans."""
    parts = answer if isinstance(answer, list) else [answer]
    return tuple(part["text"] for part in parts if part["text"].strip())


def _cail2019(content: Any) -> Iterator[Example]:
    for case in content["data"]:
        for paragraph in case["paragraphs"]:
            for entry in paragraph["qas"]:
                answers = (entry["answers"] or [[]]) if "answers" in entry else []
                yield Example(
                    entry["id"],
                    entry["question"],
                    paragraph["context"],
                    paragraph.get("casename", ""),
                    tuple(map(_reference, answers)),
                )


def _cail2020(content: Any) -> Iterator[Example]:
    closed: dict[str, Reference] = {"yes": ("YES",), "no": ("NO",), "unknown": (), "": ()}
    for entry in content:
        passage, places = "", {}
        for title, sentences in entry["context"]:
            for number, sentence in enumerate(sentences):
                places[title, number] = (len(passage), len(passage) + len(sentence))
                passage += sentence
        facts = map(tuple, entry.get("supporting_facts", ()))
        support = tuple(places[fact] for fact in facts if fact in places)
        answer = entry.get("answer")
        references = () if answer is None else (closed.get(answer, (answer,)),)
        yield Example(entry["_id"], entry["question"], passage, "", references, support)


def parse_examples(text: str, name: str) -> list[Example]:
    """The questions in the text of a contest file, with or without labels."""
    try:
        content = json.loads(text)
        examples = list(_cail2020(content) if isinstance(content, list) else _cail2019(content))
    except json.JSONDecodeError as error:
        raise InputError(
            "contest_file_not_json", file=name, line=error.lineno, column=error.colno
        ) from error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError("contest_file_malformed", file=name, detail=error) from error
    for example in examples:
        if not isinstance(example.question, str) or not isinstance(example.passage, str):
            raise InputError("contest_question_not_text", file=name, id=example.id)
    return examples
