"""Labelled questions as what the Sifter and the Reader are trained on."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from more_itertools import chunked
from torch import Tensor

from engine.answering.calqa.network.batch import KeySegments, Piece
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.encoder import Segment, Tokens
from engine.answering.calqa.network.responder import CLOSED_KINDS, Target
from engine.answering.calqa.training.data import Example, Place, Reference, kind_of

# A passage is also shown cut down to a few clauses, as a user's own text may be.
_CROP_PROBABILITY = 0.2
# It is asked a question from a case of another cause, to which the answer is unknown.
_UNRELATED_QUESTION_PROBABILITY = 0.15
# It is set among other texts' segments, as the Sifter may hand it on.
_DISTRACTOR_PROBABILITY = 0.25
# Its last segment is marked as a ruling.
_RULING_MARK_PROBABILITY = 0.1

ReaderSample = tuple[Piece, KeySegments, Target]


@dataclass(frozen=True)
class TrainingPassage:
    text: str
    topic: str
    excerpt: KeySegments
    questions: Sequence[tuple[Piece, Example]]

    @property
    def is_whole_judgment(self) -> bool:
        return self.questions[0][1].judgment is not None


def passages_of(
    examples: Sequence[Example],
    segments: Mapping[str, Sequence[Segment]],
    questions: Mapping[str, Tokens],
    states: Mapping[str, Tensor],
) -> list[TrainingPassage]:
    asked = defaultdict(list)
    for example in examples:
        if len((tokens := questions[example.question]).ids) and segments[example.passage]:
            asked[example.passage].append((Piece(tokens, states[tokens.text]), example))
    return [
        TrainingPassage(
            text,
            pairs[0][1].topic,
            KeySegments([Piece(t, states[t.text], start) for start, t in segments[text]]),
            pairs,
        )
        for text, pairs in asked.items()
    ]


def paired_questions(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """Two questions on one passage asked as one, which is answered by both their spans."""
    single = defaultdict[str, list[Example]](list)
    for example in examples:
        if [kind_of(reference) for reference in example.references] == ["span"]:
            single[example.passage] += [example] if len(example.references[0]) == 1 else []
    rng = random.Random(seed)
    pairs = [
        (a, b)
        for asked in single.values()
        for a, b in pairwise(asked)
        if a.is_on_facts and a.references[0][0] not in b.references[0][0] + b.question
        if b.references[0][0] not in a.references[0][0]
    ]
    return [
        replace(
            a,
            question=a.question.rstrip("？?。")
            + rng.choice(["，", "，", "？", "及", "以及"])
            + b.question,
            references=(a.references[0] + b.references[0],),
            support=(),
        )
        for a, b in rng.sample(pairs, min(count, len(pairs)))
    ]


def _tokens_in(excerpt: KeySegments, start: int, end: int) -> range:
    starts, ends = excerpt.offsets.T
    return range(int(np.searchsorted(ends, start, "right")), int(np.searchsorted(starts, end)))


def target_of(
    reference: Reference,
    text: str,
    excerpt: KeySegments,
    config: CalqaConfig,
    support: Sequence[Place] = (),
) -> Target | None:
    """Where `reference` stands among the tokens, or None if some of it is not there.

    A labelled offset is often only the first mention, so every mention counts, or every one
    within `support` if there is any.
    """
    evidence = [tokens for place in support if (tokens := _tokens_in(excerpt, *place))]
    if (kind := kind_of(reference)) != "span":
        return Target(CLOSED_KINDS.index(kind), (), evidence)
    spans = []
    for gold in dict.fromkeys(span.strip("。，,；; ") for span in reference):
        found = re.compile(re.escape(gold)).finditer(text, *excerpt.offsets.flat[[0, -1]])
        mentions = [tokens for match in found if (tokens := _tokens_in(excerpt, *match.span()))]
        if not gold or not mentions:
            return None
        supported = [m for m in mentions if any(m[0] in tokens for tokens in evidence)]
        spans.append([(m[0], m[: config.span_tokens][-1]) for m in supported or mentions])
    return Target(len(CLOSED_KINDS) - 1 + min(len(spans), config.spans), spans, evidence)


def _cropped(excerpt: KeySegments, token: int, rng: random.Random) -> KeySegments:
    """The clause of `token` and a few around it."""
    piece = excerpt.pieces[excerpt.segments[token]]
    own = excerpt.clauses[excerpt.segments == excerpt.segments[token]] - excerpt.clauses[token]
    first, last = np.flatnonzero((own >= -rng.randint(1, 3)) & (own <= rng.randint(0, 3)))[[0, -1]]
    return KeySegments([piece.only(np.arange(first, last + 1))])


def _with_distractors(
    passage: TrainingPassage,
    others: Sequence[TrainingPassage],
    config: CalqaConfig,
    rng: random.Random,
) -> tuple[KeySegments, int]:
    """The passage as a whole judgment might hold it, and the token at which it then starts."""
    pieces, before = list(passage.excerpt.pieces), 0
    if passage.is_whole_judgment or passage.excerpt.ruling.any():
        return passage.excerpt, 0
    if rng.random() < _RULING_MARK_PROBABILITY:
        pieces[-1] = replace(pieces[-1], tokens=replace(pieces[-1].tokens, ruling=True))
    for other in rng.choices(
        others, k=rng.randint(1, 2) if rng.random() < _DISTRACTOR_PROBABILITY else 0
    ):
        distractor = rng.choice(other.excerpt.pieces)
        if (
            other is passage
            or sum(len(p.states) for p in [*pieces, distractor]) > config.reader_tokens
        ):
            continue
        if distractor.tokens.ruling or rng.random() < 0.5:
            pieces.append(distractor)
        else:
            pieces.insert(0, distractor)
            before += len(distractor.states)
    return KeySegments(pieces), before


def reader_steps(
    passages: Sequence[TrainingPassage], config: CalqaConfig, size: int, rng: random.Random
) -> list[list[ReaderSample]]:
    """An epoch's batches of `size` questions, shuffled; each holds passages of like length."""
    samples: list[ReaderSample] = []
    for passage in rng.sample(passages, len(passages)):
        text, excerpt = passage.text, passage.excerpt
        shown, before = _with_distractors(passage, passages, config, rng)
        for question, example in passage.questions:
            reference = rng.choice(example.references)
            if not (target := target_of(reference, text, excerpt, config, example.support)):
                continue
            samples.append((question, shown, target.shifted(before)))
            if [len(mentions) for mentions in target.spans] == [
                1
            ] and rng.random() < _CROP_PROBABILITY:
                short = _cropped(excerpt, target.spans[0][0][0], rng)
                if cut := target_of(reference, text, short, config):
                    samples.append((question, short, cut))
        other = rng.choice(passages)
        named = other.topic and passage.topic
        if (
            named
            and other.topic != passage.topic
            and rng.random() < _UNRELATED_QUESTION_PROBABILITY
        ):
            unrelated, example = rng.choice(other.questions)
            if not example.ruling:  # a passage of facts may well say how a court ruled
                samples.append((unrelated, shown, Target(CLOSED_KINDS.index("unknown"))))
    samples.sort(key=lambda sample: len(sample[1].offsets) // 32)
    steps = list(chunked(samples, size))
    return rng.sample(steps, len(steps))


@dataclass(frozen=True)
class Haystack:
    """A passage's segments set among other passages'. `keys` lists, for each span, its holders."""

    question: Tokens
    segments: Sequence[Tokens]
    own: range
    keys: Sequence[Sequence[int]]


def haystacks(
    passages: Sequence[TrainingPassage], config: CalqaConfig, others: int, rng: random.Random
) -> Iterator[Haystack]:
    """One for each answerable question, with `others` passages around any but a whole judgment."""
    asked = [(passage, *pair) for passage in passages for pair in passage.questions]
    short = [passage for passage in passages if not passage.is_whole_judgment] or passages
    facts = [passage for passage in short if not passage.excerpt.ruling.any()] or short
    for passage, question, example in rng.sample(asked, len(asked)):
        excerpt, reference = passage.excerpt, example.references[0]
        target = target_of(reference, passage.text, excerpt, config, example.support)
        if not target or not reference:
            continue
        # A judgment has only one ruling.
        distractors = rng.choices(facts if example.ruling else short, k=others)
        around = [p for p in distractors if p is not passage and not passage.is_whole_judgment]
        at = rng.randint(0, len(around))
        first = sum(len(p.excerpt.pieces) for p in around[:at])
        around.insert(at, passage)
        starts = [[i for i, _ in span] for span in target.spans] or [[r[0]] for r in target.support]
        yield Haystack(
            question.tokens,
            [piece.tokens for p in around for piece in p.excerpt.pieces],
            range(first, first + len(excerpt.pieces)),
            [[first + int(excerpt.segments[i]) for i in span] for span in starts],
        )
