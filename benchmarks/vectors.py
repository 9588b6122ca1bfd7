"""Measure the vector index alone, at a size that would take days to ingest.

Usage: python -m benchmarks.vectors build DATA WORK SIZE
       python -m benchmarks.vectors time WORK

A vector stands for a document of `benchmarks.synthetic`. Its text part is the sum of those of nine
real sentences of its cause, which LSA, being nearly linear, would give their text. Its profile is
the sum of two real judgments'. Such mixtures have none of the clusters that make real ones easier.
Queries go through the vectoriser: synthetic documents, real judgments and lone sentences, in turn.
"""

import json
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil
from scipy.sparse import csr_array

from benchmarks.synthetic import Corpus
from engine.index.terms import SHIPPED_VECTORISER
from engine.index.vector.partitions import Keys, Vectors
from engine.index.vector.stored import StoredVectors
from engine.index.vector.vector_file import VectorFile
from engine.index.vector.vectoriser import PROFILE_SHARE, PROFILE_WIDTH, Vectoriser
from engine.law.judgment import Judgment, Metadata
from engine.law.parse import parse
from engine.results.changes import Changes, Entry
from engine.settings import ModelSettings

QUERIES = 300
DEPTH = 100
SENTENCES = 9
ROWS_A_WRITE = 32_768
# A filter passes one key in this many.
FILTERS = (1, 10, 1_000)
ANY_CAUSE = 15  # of the queries are also asked of the whole index


def mixtures(parts: Vectors, count: int, each: int, rng: np.random.Generator) -> Vectors:
    """`count` sums of `each` rows of `parts`, at unit length."""
    drawn, starts = rng.integers(len(parts), size=count * each), np.arange(count + 1) * each
    sums = csr_array((np.ones(len(drawn), np.float32), drawn, starts), (count, len(parts))) @ parts
    return sums / np.sqrt(np.einsum("ij,ij->i", sums, sums)).clip(1e-12)[:, None]


def vectors_of(corpus: Corpus, vectoriser: Vectoriser, cause: str, count: int) -> Iterator[Vectors]:
    rng, sentences = np.random.default_rng(count), corpus.sentences[cause]
    texts = vectoriser.embed(list(map(Judgment, sentences)))[:, :-PROFILE_WIDTH]
    texts = texts * np.sqrt(np.array(list(map(len, sentences)), np.float32))[:, None]
    profiles = vectoriser.embed(corpus.real[cause])[:, -PROFILE_WIDTH:]
    for done in range(0, count, ROWS_A_WRITE):
        some = min(ROWS_A_WRITE, count - done)
        text = mixtures(texts, some, SENTENCES, rng) * (1 - PROFILE_SHARE) ** 0.5
        yield np.hstack([text, mixtures(profiles, some, 2, rng) * PROFILE_SHARE**0.5])


def queries_of(corpus: Corpus) -> Iterator[tuple[str, Judgment]]:
    rng = random.Random(0)
    for number, row in zip(range(QUERIES), corpus.rows("vectors"), strict=False):
        cause = row["cause"]
        texts = (
            row["text"],
            rng.choice(corpus.real[cause]).facts,
            rng.choice(corpus.sentences[cause]),
        )
        yield cause, parse(texts[number % 3], Metadata(causes=(cause,)))


class Exact:
    """The best rows of some queries so far, by brute force."""

    def __init__(self, queries: Vectors) -> None:
        self._queries = queries
        self.keys = np.empty((len(queries), 0), np.int64)
        self._scores = np.empty((len(queries), 0), np.float32)

    def see(self, keys: Keys, vectors: Vectors) -> None:
        scores = np.hstack([self._scores, self._queries @ vectors.T])
        keys = np.hstack([self.keys, np.broadcast_to(keys, (len(scores), len(keys)))])
        top = np.argpartition(-scores, min(DEPTH, scores.shape[1]) - 1)[:, :DEPTH]
        self.keys, self._scores = (np.take_along_axis(one, top, 1) for one in (keys, scores))


def build(corpus: Corpus, work: Path, size: int) -> None:
    """Writes the index, and each query's exact answers. Only the index's own work is timed."""
    (work / "index").mkdir(parents=True)
    VectorFile(work / "index").create()
    stored = StoredVectors(work / "index", "cpu")
    vectoriser = Vectoriser(SHIPPED_VECTORISER, ModelSettings())
    causes, judgments = zip(*queries_of(corpus), strict=True)
    queries, blank = vectoriser.embed(judgments), Judgment("")
    anywhere, asked = Exact(queries[:ANY_CAUSE]), []
    written, seconds = 0, 0.0
    for cause, share in zip(corpus.causes, corpus.shares, strict=True):
        own, first = [n for n, one in enumerate(causes) if one == cause], written
        exact = {every: Exact(queries[own]) for every in FILTERS}
        count = round(size * share / sum(corpus.shares))
        for vectors in vectors_of(corpus, vectoriser, cause, count):
            keys = np.arange(written, written := written + len(vectors))
            entries = [Entry(key, key, (cause,), blank) for key in keys.tolist()]
            began = time.process_time()
            stored.write(Changes(entries, {}, written), vectors)
            seconds += time.process_time() - began
            anywhere.see(keys, vectors)
            for every, best in exact.items():
                best.see(keys[::every], vectors[::every])
        asked += [
            {"query": n, "cause": cause, "rows": [first, written], "every": every, "exact": found}
            for every, best in exact.items()
            for n, found in zip(own, best.keys.tolist(), strict=True)
        ]
        print(f"{written:,} written in {seconds:.0f} s", file=sys.stderr, flush=True)
    asked += [
        {"query": n, "cause": None, "every": 1, "exact": found}
        for n, found in enumerate(anywhere.keys.tolist())
    ]
    np.save(work / "queries.npy", queries)
    (work / "built.json").write_text(json.dumps([written, seconds, corpus.causes[0], asked]))


def passing(first: int, stop: int, every: int) -> Keys:
    starts = range(first, stop, ROWS_A_WRITE)
    return np.concatenate([np.arange(at, min(at + ROWS_A_WRITE, stop), every) for at in starts])


def megabytes() -> int:
    """Resident, less the files that are mapped."""
    memory = psutil.Process().memory_info()
    return (memory.rss - memory.shared) >> 20


def measure(work: Path) -> None:
    """One query at a time. Each is first asked untimed, which fills the system's file cache."""
    size, seconds, largest, asked = json.loads((work / "built.json").read_text())
    queries, before = np.load(work / "queries.npy"), megabytes()
    stored = StoredVectors(work / "index", "cpu")
    disk = [
        sum(file.stat().st_size for file in (work / "index").rglob(name)) >> 20
        for name in ("vectors.sqlite", "*.block")
    ]
    print(f"{size:,} vectors, built in {seconds:.0f} s of CPU; rows and blocks: {disk} MB")
    stored.intact(thorough=False)

    def search(one: dict) -> tuple[float, float, float]:
        """Its recall, and its milliseconds by the clock and of CPU."""
        allowed = passing(*one["rows"], one["every"]) if one["every"] > 1 else None
        query, causes = queries[one["query"]][None], [one["cause"]] if one["cause"] else []
        wall, cpu = time.perf_counter(), time.process_time()
        (hits,) = stored.search(query, causes, allowed, DEPTH)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        return np.isin(one["exact"], [hit.key for hit in hits]).mean(), 1000 * wall, 1000 * cpu

    print(f"a process's first search of the largest cause: {search(asked[0])[1]:.0f} ms")
    within = [one for one in asked if one["cause"]]
    groups = {
        "within the cause": [one for one in within if one["every"] == 1],
        "the largest cause": [
            one for one in within if (one["every"], one["cause"]) == (1, largest)
        ],
        **{f"1 in {n:,} passes": [one for one in within if one["every"] == n] for n in FILTERS[1:]},
        "any cause": [one for one in asked if not one["cause"]],
    }
    for name, group in groups.items():
        group = [one for one in group if queries[one["query"]].any()]
        list(map(search, group))
        recall, wall, cpu = np.array(list(map(search, group))).T
        print(
            f"{name}, {len(group)} queries: {recall.mean():.4f} of the exact top {DEPTH},",
            f"at worst {recall.min():.2f};",
            "p50 {:.1f} ms, p99 {:.1f} ms;".format(*np.percentile(wall, [50, 99])),
            "of CPU, {:.1f} and {:.1f}".format(*np.percentile(cpu, [50, 99])),
            flush=True,
        )
    print(f"memory with every cause searched: {megabytes() - before} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", data, work, size]:
            build(Corpus(Path(data)), Path(work).absolute(), int(size))
        case ["time", work]:
            measure(Path(work).absolute())
        case _:
            sys.exit(__doc__)
