"""CALQA on long text, and the baselines of docs/internals/quality.md.

Usage: python benchmarks/answering.py DATA [CHECKPOINT]

Each passage of CJRC's test half is read alone, and then at a random place among 6,000 characters
of its other passages that have another cause, with and without the Sifter.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import torch

from engine.answering.calqa.answerer import CalqaAnswerer
from engine.answering.calqa.network.segments import segment
from engine.answering.calqa.training.data import Example, kind_of, parse_examples
from engine.answering.calqa.training.evaluation import predict
from engine.answering.calqa.training.scoring import score
from engine.law.text.sentences import clause_ends
from engine.results.answers import Answer, Span

PASSAGES = 250
DISTRACTOR_CHARACTERS = 6_000


def read(path: Path) -> list[Example]:
    return parse_examples(path.read_text("utf-8"), path.name)


def hidden(examples: Sequence[Example], rng: random.Random) -> Iterator[tuple[Example, Example]]:
    """Each answerable question on a sample of passages: as it is, and on the longer text.

    The second's `support` is where the passage now stands.
    """
    topics = {example.passage: example.topic for example in examples}
    for passage in rng.sample(list(topics), PASSAGES):
        others = [text for text, topic in topics.items() if topic != topics[passage]]
        distractors: list[str] = []
        while sum(map(len, distractors)) < DISTRACTOR_CHARACTERS:
            distractors.append(others.pop(rng.randrange(len(others))))
        at = rng.randint(0, len(distractors))
        start = sum(len(text) + 1 for text in distractors[:at])
        long = "\n".join([*distractors[:at], passage, *distractors[at:]])
        place = (start, start + len(passage))
        for example in examples:
            if example.passage == passage and example.references[0]:
                yield example, replace(example, passage=long, support=(place,))


@torch.inference_mode()
def kept(answerer: CalqaAnswerer, examples: Sequence[Example]) -> Iterator[bool]:
    """Whether the Sifter hands on a reference span whole, from the passage itself."""
    for example in examples:
        text, ((first, last),) = example.passage, example.support
        spans = [
            r[0] for r in example.references if kind_of(r) == "span" and r[0] in text[first:last]
        ]
        if kind_of(example.references[0]) != "span" or not spans:
            continue
        segments = answerer.encoder.segments(
            example.document, answerer.model.config.segment_characters
        )
        (question,) = answerer.encoder.tokenize([example.question])
        chosen = answerer.model.sift(question, [tokens for _, tokens in segments])
        shown = ["\0"] * len(text)
        for start, tokens in (segments[number] for number in chosen):
            end = start + len(tokens.text)
            shown[start:end] = text[start:end]
        yield any(span in "".join(shown[first:last]) for span in spans)


def cuts(passages: Sequence[str], limit: int) -> None:
    """Cuts inside a clause. Many passages have no full stops, so sentences cannot be counted."""
    ends = {
        "dynamic programming": lambda text: [end for _, end in segment(text, limit)[:-1]],
        "sliding window": lambda text: range(limit, len(text), limit),
    }
    for name, ends_of in ends.items():
        hard = [end not in clause_ends(text) for text in passages for end in ends_of(text)]
        print(f"hard cuts, {name}: {100 * fmean(hard):.1f}% of {len(hard)}")


def commonest(examples: Sequence[Example]) -> list[Answer]:
    """Each question's commonest answer in the file itself, which flatters the baseline."""
    given = defaultdict[str, Counter[tuple[str, ...]]](Counter)
    for example in examples:
        given[example.question][example.references[0]] += 1
    usual = [given[example.question].most_common(1)[0][0] for example in examples]
    return [Answer("span", tuple(Span(text, 0, 0) for text in one), (), 0) for one in usual]


def report(name: str, examples: Sequence[Example], answers: Sequence[Answer]) -> None:
    scores = score(examples, answers)["all"]
    print(f"{name}: F1 {scores.f1} ± {scores.margin} on {scores.questions}", flush=True)


def main(data: Path, checkpoint: Path | None = None) -> None:
    ledqa = read(data / "qa" / "eval" / "ledqa_lending.json")
    report("LeDQA, the commonest answer", ledqa, commonest(ledqa))

    answerer = CalqaAnswerer.load(checkpoint)
    cjrc = read(data / "qa" / "eval" / "cjrc_test_half.json")
    cuts(list({example.passage for example in cjrc}), answerer.model.config.segment_characters)
    alone, long = zip(*hidden(cjrc, random.Random(0)), strict=True)
    found = list(kept(answerer, long))
    print(f"answers kept by the Sifter: {100 * fmean(found):.1f}% of {len(found)}")
    report("alone", alone, predict(answerer, alone))
    report("in long text", long, predict(answerer, long))
    answerer.model.sifter = None
    report("in long text, without the Sifter", long, predict(answerer, long))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
