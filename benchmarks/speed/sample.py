"""Real judgments, dealt into a corpus and into what is held out of it."""

import json
import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.synthetic import CHARACTERS, records
from engine.law.parse import parse
from engine.law.reference.causes import families
from engine.law.text.cleaning import clean
from engine.law.text.identity import fingerprint

Row = dict[str, str]

# A query's cause has this many judgments, so that both versions rerank a full list.
_LEAST_OF_A_CAUSE = 60
_ASKED = 10
_ASKED_LENGTH = 5_000


def write(path: Path, rows: Iterable[Row]) -> Path:
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")
    return path


class Sample:
    """`queries` are openings of facts, with their causes. `new` is 1% of the `corpus`.

    `asked` are whole judgments: one to load the model with, and those that are timed.
    """

    def __init__(self, data: Path, queries: int, most: int | None) -> None:
        distinct = {fingerprint(clean(record.text)): record for record in records(data)}
        causes = {record.text: record.metadata.causes for record in distinct.values()}
        rows = [
            {"id": f"real-{number}", "cause": "、".join(own), "text": text}
            for number, (text, own) in enumerate(causes.items())
        ]
        random.Random(0).shuffle(rows)
        whole = (row for row in rows if "判决如下" in row["text"])
        self.asked = sorted(whole, key=lambda row: abs(len(row["text"]) - _ASKED_LENGTH))
        del self.asked[_ASKED + 1 :]

        counts = Counter(families(own) for own in causes.values() if len(own) == 1)
        self.queries: list[Row] = []
        rest = []
        for row in rows:
            common = counts[families(causes[row["text"]])] >= _LEAST_OF_A_CAUSE
            if row in self.asked:
                continue
            if common and len(self.queries) < queries and len(row["text"]) > 2 * CHARACTERS:
                self.queries.append(row | {"text": parse(row["text"]).facts[:CHARACTERS]})
            else:
                rest.append(row)
        rest = rest[:most]
        # From the end: the first are those that were passed over as queries.
        cut = len(rest) - len(rest) // 101
        self.corpus, self.new = rest[:cut], rest[cut:]
