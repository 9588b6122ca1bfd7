"""Measure searches beside textbook BM25, as bm25s computes it.

Usage: python -m benchmarks.search causes DATA FOLDER
       python -m benchmarks.search queries DATA FOLDER
       python -m benchmarks.search lecard DATA

FOLDER is a data folder that has ingested DATA/judgments and DATA/everyday. `lecard` gives the
baseline alone: Leian's own figures are those of `leian eval search`.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import bm25s
import ir_measures
import numpy as np

from benchmarks.cause_model import held_out_ids, pleading, rows_of, stored, unnamed
from benchmarks.recall import report
from engine.backends import Backends
from engine.law.reference.causes import case_type_of, families
from engine.results.searches import Query
from engine.search.likely_causes import likely_causes
from engine.search.pipeline import search
from engine.settings import Settings
from indexer.maintenance import every_judgment

_PAIR = re.compile("(?=([\u4e00-\u9fff]{2}))")


class Textbook:
    """k1 1.2, b 0.75 and raw query counts, over pairs of Chinese characters."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._index = bm25s.BM25(k1=1.2, b=0.75)
        self._index.index(list(map(_PAIR.findall, texts)), show_progress=False)

    def scores(self, query: str) -> np.ndarray:
        return self._index.get_scores(_PAIR.findall(query))


def causes(data: Path, folder: Path) -> None:
    """On pleadings and charges that neither the cause model nor the corpus has."""
    backends, (_, held_out) = Backends(Settings(data_dir=folder)), held_out_ids(data)
    kept = list(every_judgment(backends))
    everything = {each.id: each.judgment for each in kept}
    by_key = {each.key: each.families for each in kept if each.id not in held_out}
    corpus = [judgment for id, judgment in everything.items() if id not in held_out]
    labels = [families(judgment.causes) for judgment in corpus]
    counts = Counter(family for each in labels for family in each)
    pleadings = [everything[id] for id in sorted(held_out & everything.keys())]
    sets = {
        "pleadings": [
            (unnamed(pleading(each) or each.facts, each.causes), families(each.causes))
            for each in pleadings
        ],
        "charges": [
            (unnamed(row["text"], row["charges"]), families(row["charges"]))
            for row in rows_of(data / "labels" / "charges.jsonl")
        ],
    }
    textbook = Textbook([judgment.facts for judgment in corpus])

    def causes_of(keys: Sequence[int]) -> dict[int, tuple[str, ...]]:
        """The index has the held-out judgments too, and they get no vote."""
        return {key: by_key[key] for key in keys if key in by_key}

    for name, rows in sets.items():
        results = defaultdict[str, list[float]](list)
        for facts, right in rows:
            likely = likely_causes(backends.indexes.text, facts, causes_of, counts)
            nearest = np.argsort(-textbook.scores(facts))[:100]
            theirs = list(dict.fromkeys(family for key in nearest for family in labels[key]))
            for system, found in (("Leian", list(likely.weights)), ("bm25s", theirs[:6])):
                results[f"{system}, first"].append(found[0] in right)
                results[f"{system}, among six"].append(not set(found).isdisjoint(right))
                same_type = case_type_of(found[0]) in map(case_type_of, right)
                results[f"{system}, case type"].append(same_type)
        for measure, values in results.items():
            report(f"{name}, {measure}", values)


def queries(data: Path, folder: Path) -> None:
    """Whether the judgment that a query was written for is in the top ten, by default settings."""
    backends = Backends(Settings(data_dir=folder))
    corpus = stored(backends)
    ids = np.array(list(corpus))
    baselines = {
        "bm25s, the facts": Textbook([judgment.facts for judgment in corpus.values()]),
        "bm25s, the whole text": Textbook([judgment.text for judgment in corpus.values()]),
    }
    results = defaultdict[str, list[float]](list)
    for row in rows_of(data / "model_labelled" / "queries.jsonl"):
        found = {
            n: list(ids[np.argsort(-b.scores(row["text"]))[:10]]) for n, b in baselines.items()
        }
        found["Leian"] = [hit.id for hit in search(backends, Query(row["text"])).hits.values()]
        for name, top in found.items():
            results[f"{row['style']}, {name}"].append(row["doc"] in top)
    for name, values in sorted(results.items()):
        report(name, values)


def lecard(data: Path) -> None:
    corpus, asked = (rows_of(data / "lecard" / f"{name}.jsonl") for name in ("corpus", "queries"))
    qrels = list(ir_measures.read_trec_qrels(str(data / "lecard" / "qrels.txt")))
    textbook = Textbook([row["text"] for row in corpus])
    labels = [set(families(row["cause"])) for row in corpus]
    runs = defaultdict[str, dict[str, dict[str, float]]](dict)
    for query in asked:
        scores, given = textbook.scores(query["text"]), families(query["cause"])
        within = [not query["cause"] or not own.isdisjoint(given) for own in labels]
        for name, own in (("no cause", scores), ("cause given", scores * within)):
            if name == "no cause" or query["cause"]:
                top = (key for key in np.argsort(-own)[:10] if own[key])
                runs[name][query["id"]] = {corpus[key]["id"]: float(own[key]) for key in top}
    for name, run in runs.items():
        found = ir_measures.iter_calc([ir_measures.nDCG @ 10], qrels, run)
        report(f"bm25s, {name}, NDCG@10", [each.value for each in found if each.query_id in run])


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    {"causes": causes, "queries": queries, "lecard": lecard}[command](*map(Path, paths))
