"""Labelled questions as what the Sifter and the Reader are trained on."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from engine.calqa.batch import Excerpt, Piece
from engine.calqa.config import CalqaConfig
from engine.calqa.data import Example, Reference, kind_of
from engine.calqa.encoder import Tokens
from engine.calqa.responder import CLOSED_KINDS, Target

QUESTIONS_A_STEP = 16
# How often a passage is cut down to a few clauses, as a user's own text may be; and how often it
# is asked a question from a case of another cause, to which the answer is unknown.
_CROPPED, _STRAY = 0.25, 0.15

Lesson = tuple[Piece, Excerpt, Target]


@dataclass(frozen=True)
class Passage:
    text: str
    topic: str
    excerpt: Excerpt
    questions: Sequence[tuple[Piece, Example]]


def passages_of(
    examples: Sequence[Example],
    segments: Mapping[str, Sequence[tuple[int, Tokens]]],
    questions: Mapping[str, Tokens],
    states: Mapping[str, Tensor],
) -> list[Passage]:
    asked = defaultdict(list)
    for example in examples:
        if len((tokens := questions[example.question]).ids) and segments[example.passage]:
            asked[example.passage].append((Piece(tokens, states[tokens.text]), example))
    return [
        Passage(
            text,
            pairs[0][1].topic,
            Excerpt([Piece(t, states[t.text], start) for start, t in segments[text]]),
            pairs,
        )
        for text, pairs in asked.items()
    ]


def target_of(
    reference: Reference, text: str, excerpt: Excerpt, config: CalqaConfig
) -> Target | None:
    """Where `reference` stands among the tokens, or None if some of it is not there.

    The labelled offset is often only the first mention, so every mention counts.
    """
    if (kind := kind_of(reference)) != "span":
        return Target(CLOSED_KINDS.index(kind))
    starts, ends = excerpt.offsets.T
    spans = []
    for gold in dict.fromkeys(span.strip("。，,；; ") for span in reference):
        mentions = []
        for found in re.compile(re.escape(gold)).finditer(text, starts[0], ends[-1]):
            first = int(np.searchsorted(ends, found.start(), "right"))
            last = int(np.searchsorted(starts, found.end())) - 1
            if first <= last:
                mentions.append((first, min(last, first + config.span_tokens - 1)))
        if not gold or not mentions:
            return None
        spans.append(mentions)
    return Target(len(CLOSED_KINDS) - 1 + min(len(spans), config.most_spans), spans)


def _cropped(excerpt: Excerpt, token: int, rng: random.Random) -> Excerpt:
    """The clause of `token` and a few around it."""
    piece = excerpt.pieces[excerpt.segments[token]]
    own = excerpt.clauses[excerpt.segments == excerpt.segments[token]] - excerpt.clauses[token]
    first, last = np.flatnonzero((own >= -rng.randint(1, 3)) & (own <= rng.randint(0, 3)))[[0, -1]]
    kept = slice(first, last + 1)
    tokens = Tokens(piece.tokens.text, piece.tokens.ids[kept], piece.tokens.offsets[kept])
    return Excerpt([Piece(tokens, piece.states[kept], piece.start)])


def reader_steps(
    passages: Sequence[Passage], config: CalqaConfig, rng: random.Random
) -> list[list[Lesson]]:
    """An epoch's batches, shuffled; each holds passages of like length."""
    lessons: list[Lesson] = []
    for passage in rng.sample(passages, len(passages)):
        text, excerpt = passage.text, passage.excerpt
        for question, example in passage.questions:
            reference = rng.choice(example.references)
            if not (target := target_of(reference, text, excerpt, config)):
                continue
            lessons.append((question, excerpt, target))
            if [len(mentions) for mentions in target.spans] == [1]:
                short = _cropped(excerpt, target.spans[0][0][0], rng)
                if rng.random() < _CROPPED and (cut := target_of(reference, text, short, config)):
                    lessons.append((question, short, cut))
        other = rng.choice(passages)
        if other.topic != passage.topic and rng.random() < _STRAY:
            stray = rng.choice(other.questions)[0]
            lessons.append((stray, excerpt, Target(CLOSED_KINDS.index("unknown"))))
    lessons.sort(key=lambda lesson: len(lesson[1].offsets) // 32)
    steps = [lessons[i : i + QUESTIONS_A_STEP] for i in range(0, len(lessons), QUESTIONS_A_STEP)]
    return rng.sample(steps, len(steps))


@dataclass(frozen=True)
class Haystack:
    """A passage's segments set among other passages'. `keys` lists, for each span, its holders."""

    question: Tokens
    segments: Sequence[Tokens]
    own: range
    keys: Sequence[Sequence[int]]


def haystacks(
    passages: Sequence[Passage], config: CalqaConfig, others: int, rng: random.Random
) -> Iterator[Haystack]:
    """One for each answerable question, with `others` passages around its own."""
    asked = [(passage, *pair) for passage in passages for pair in passage.questions]
    for passage, question, example in rng.sample(asked, len(asked)):
        excerpt = passage.excerpt
        target = target_of(example.references[0], passage.text, excerpt, config)
        if not target or not example.references[0]:
            continue
        around = [p for p in rng.choices(passages, k=others) if p is not passage]
        at = rng.randint(0, len(around))
        first = sum(len(p.excerpt.pieces) for p in around[:at])
        around.insert(at, passage)
        yield Haystack(
            question.tokens,
            [piece.tokens for p in around for piece in p.excerpt.pieces],
            range(first, first + len(excerpt.pieces)),
            [[first + int(excerpt.segments[i]) for i, _ in span] for span in target.spans],
        )
