"""Turn JuDGE into two collections for `leian eval search`, graded by shared articles: a proxy.

Usage: python benchmarks/article_proxy.py DATA FOLDER

Queries are the facts of the cases in the ten commonest charges, and candidates the facts of the
other cases of that charge. FOLDER/shared grades by the number of Criminal Law articles that both
rulings apply, and FOLDER/jaccard by their Jaccard index in hundredths. The full judgment gives the
charge and nothing else, so no system sees a reasoning or ruling.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from engine.law.causes import families
from engine.law.judgment import Metadata
from engine.law.parse import parse

GAINS = {
    "shared": lambda a, b: len(a & b),
    "jaccard": lambda a, b: round(100 * len(a & b) / len(a | b)),
}


def main(data: Path, out: Path) -> None:
    lines = (data / "judge" / "criminal.jsonl").read_bytes().splitlines()
    cases = {case["text_id"]: case for case in map(json.loads, lines)}
    charge = {own: families(parse(case["fd"], Metadata()).causes)[0] for own, case in cases.items()}
    commonest = dict(Counter(charge.values()).most_common(10))
    asked = [own for own in cases if charge[own] in commonest]
    for name, gain in GAINS.items():
        folder = out / name
        folder.mkdir(parents=True, exist_ok=True)
        for file, ids in (("corpus.jsonl", cases), ("queries.jsonl", asked)):
            rows = ({"id": own, "cause": charge[own], "text": cases[own]["text"]} for own in ids)
            (folder / file).write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        grades = (
            f"{a} 0 {b} {gain({*cases[a]['la']}, {*cases[b]['la']})}\n"
            for a in asked
            for b in asked
            if a != b and charge[a] == charge[b]
        )
        (folder / "qrels.txt").write_text("".join(grades))
    print(commonest)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
