"""Labelled questions about stored judgments, whose answers are offsets and not quotations.

A line is `{document, digest, question, about, kind, answers}`. `answers` lists alternatives, each
a list of `[start, end]`; `digest` guards the offsets against a change in how text is cleaned.
`support` lists the places that settle a question. In a question, {start:end} stands for those
characters of the judgment.
"""

import hashlib
import json
import re
from collections.abc import Callable
from functools import cache

from engine.answering.calqa.training.data import Example, Reference
from engine.errors import InputError
from engine.law.judgment import Judgment

_CLOSED: dict[str, Reference] = {"yes": ("YES",), "no": ("NO",), "unknown": ()}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def spelled(template: str, judgment: Judgment) -> str:
    return re.sub(r"\{(\d+):(\d+)\}", lambda at: judgment.text[int(at[1]) : int(at[2])], template)


def parse_located(text: str, name: str, find: Callable[[str], Judgment]) -> list[Example]:
    """The questions in `text`. `find` gives the judgment that has an id."""
    examples, judgment_of = [], cache(find)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            judgment = judgment_of(entry["document"])
            if entry.get("digest") not in (None, digest(judgment.text)):
                raise InputError(
                    "labelled_text_changed", file=name, line=number, document=entry["document"]
                )
            quoted = tuple(
                tuple(judgment.text[start:end] for start, end in places)
                for places in entry.get("answers", ())
            )
            examples.append(
                Example(
                    number,
                    spelled(str(entry["question"]), judgment),
                    judgment.text,
                    "",
                    quoted if entry["kind"] == "span" else (_CLOSED[entry["kind"]],),
                    tuple((start, end) for start, end in entry.get("support", ())),
                    judgment=judgment,
                    groups=(f"about {entry['about']}",) if "about" in entry else (),
                )
            )
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                "labelled_question_malformed", file=name, line=number, detail=error
            ) from error
    return examples
