"""Fit the shipped vectoriser, leaving out whatever shares content with an evaluation set.

Usage: python benchmarks/vectoriser.py DATA engine/weights/vectoriser
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from engine.index.vector import lsa, vectoriser
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.nn.checkpoint import CARD
from engine.ranking.training.pools import without_copies
from indexer.readers import read
from indexer.records import Record

_SHORTEST = 60
CREDITS = [
    "Judgments published on China Judgments Online, as collected in caokangx/wenshu-court-data, "
    "IanHongruZhang/Openlaw_tools, liuhuanyong/LawCrimeMining, "
    "Day-Bright/WenShuCreatIndexAndSearchByLucene, Tivonsico/lawcases-rag-agent, "
    "zhc-njdx/DataScienceFoundationProject, huangyanhui/lawDocSearch and Thesharing/wenshu-spider",
    "Training passages of CJRC (Duan et al. 2019) and of the CAIL2020 and CAIL2021 reading tasks",
]


def judgments(data: Path) -> Iterator[Judgment]:
    for record in read([data / "judgments"]):
        if isinstance(record, Record):
            yield parse(record.text, record.metadata)


def passages(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.json")):
        cases = json.loads(path.read_bytes())
        if isinstance(cases, list):
            yield from ("".join(case["context"][0][1]) for case in cases)
        else:
            yield from (part["context"] for case in cases["data"] for part in case["paragraphs"])


def evaluated(data: Path) -> set[str]:
    texts = set(passages(data / "qa" / "eval"))
    for name in ("scm/triplets", "lecard/corpus", "lecard/queries", "judge/criminal"):
        for row in map(json.loads, (data / f"{name}.jsonl").read_bytes().splitlines()):
            texts.update(row[column] for column in ("A", "B", "C", "text", "fd") if column in row)
    return texts


def training_set(data: Path) -> tuple[list[Judgment], int]:
    """Distinct fact sections that are not evaluated anywhere, and how many others there were."""
    found = [*judgments(data), *map(Judgment, passages(data / "qa" / "train"))]
    distinct = {each.facts: each for each in found if len(each.facts) >= _SHORTEST}
    kept = without_copies(list(distinct.values()), [Judgment(text) for text in evaluated(data)])
    return kept, len(distinct) - len(kept)


def main(data: Path, out: Path) -> None:
    kept, left_out = training_set(data)
    out.mkdir(parents=True, exist_ok=True)
    vectoriser.fit(kept, out)
    card = {
        "command": "python benchmarks/vectoriser.py DATA engine/weights/vectoriser",
        "seed": lsa.SEED,
        "data": "the fact sections of DATA/judgments and the passages of DATA/qa/train",
        "documents": len(kept),
        "left_out_as_evaluation_data": left_out,
        "holds": "hashes of the commonest terms, their rarity and their directions; no text",
        "scores": "docs/internals/indexes.md",
        "credits": CREDITS,
    }
    (out / CARD).write_text(f"{json.dumps(card, indent=2)}\n")
    print(f"fitted on {len(kept)} fact sections, leaving out {left_out}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
