"""A synthetic corpus of any size, recombined from the sentences of real fact sections.

Usage: python -m benchmarks.synthetic DATA COUNT OUT.jsonl

A document is about 600 characters, drawn from the sentences of one cause, with new figures. Causes
follow Zipf's law in the order of their real sizes, which gives the commonest about a fifth.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from engine.law.judgment import Judgment, Metadata
from engine.law.parse import parse
from engine.law.reference.causes import families
from indexer import readers
from indexer.records import Record

CAUSES = 100
CHARACTERS = 600
_SENTENCE = re.compile(r"[^。\n]{15,200}。")
_AMOUNT = re.compile(r"[1-9]\d*(?=万?元)")


def records(data: Path) -> Iterator[Record]:
    """The real judgments."""
    found = readers.read([data / "judgments"], readers.ReadOptions())
    return (one for one in found if isinstance(one, Record))


class Corpus:
    def __init__(self, data: Path) -> None:
        sentences = defaultdict[str, dict[str, None]](dict)
        self.real = defaultdict[str, list[Judgment]](list)
        for record in records(data):
            if (judgment := parse(record.text, record.metadata)).causes:
                cause = families(judgment.causes)[0]
                sentences[cause].update(dict.fromkeys(_SENTENCE.findall(judgment.facts)))
                self.real[cause].append(judgment)
        self.causes = sorted(sentences, key=lambda cause: -len(sentences[cause]))[:CAUSES]
        self.sentences = {cause: list(sentences[cause]) for cause in self.causes}
        self.shares = [1 / rank for rank in range(1, len(self.causes) + 1)]

    def rows(self, seed: str) -> Iterator[dict[str, str]]:
        """Endless, and the same for the same seed. Another seed gives queries."""
        rng = random.Random(seed)

        def another(amount: re.Match[str]) -> str:
            return str(rng.randrange(10 ** (len(amount[0]) - 1), 10 ** len(amount[0])))

        for number in count(1):
            (cause,), text = rng.choices(self.causes, self.shares), ""
            while len(text) < CHARACTERS - 30:
                text += rng.choice(self.sentences[cause])
            yield {"id": f"{seed}-{number}", "cause": cause, "text": _AMOUNT.sub(another, text)}

    def judgments(self, seed: str) -> Iterator[Judgment]:
        return (parse(row["text"], Metadata(causes=(row["cause"],))) for row in self.rows(seed))

    def unparsed(self, seed: str) -> Iterator[Judgment]:
        """Enough for recall, at no cost: the text, and the elements of a real one of its cause."""
        rng = random.Random(seed)
        for row in self.rows(seed):
            like = rng.choice(self.real[row["cause"]])
            yield Judgment(row["text"], causes=(row["cause"],), elements=like.elements)

    def write(self, path: Path, seed: str, size: int) -> Path:
        with path.open("w", encoding="utf-8") as file:
            for row in islice(self.rows(seed), size):
                print(json.dumps(row, ensure_ascii=False), file=file)
        return path


if __name__ == "__main__":
    Corpus(Path(sys.argv[1])).write(Path(sys.argv[3]), "corpus", int(sys.argv[2]))
