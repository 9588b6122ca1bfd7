"""Time recall beside bm25s and a flat FAISS index, at a size that would take long to ingest.

Usage: python -m benchmarks.recall_speed DATA WORK SIZE

The indexes are filled as an ingest fills them, but with synthetic documents that are neither
parsed nor stored. WORK keeps them for another run.
"""

import sys
from itertools import islice
from pathlib import Path

from more_itertools import chunked

from benchmarks.speed import baselines
from benchmarks.speed.timing import report, seconds
from benchmarks.synthetic import Corpus
from engine.index.text.tantivy import TantivyIndex
from engine.index.vector.vectors import VectorIndex
from engine.results.changes import Changes, Entry
from engine.results.filters import Filters
from engine.search.recall import recall
from engine.settings import ModelSettings

QUERIES = 200
DEPTH = 100
A_COMMIT = 2_000


def main(corpus: Corpus, work: Path, size: int) -> None:
    text, vectors = TantivyIndex(work / "text"), VectorIndex(work / "vectors", ModelSettings())
    documents = list(islice(corpus.unparsed("corpus"), size))
    for index in (text, vectors):
        for keys in chunked(range(index.cursor(), size), A_COMMIT):
            entries = [Entry(key, key + 1, documents[key].causes, documents[key]) for key in keys]
            index.apply(Changes(entries, {}, keys[-1] + 1))
    queries = list(islice(corpus.judgments("recall"), QUERIES))

    def ours() -> None:
        for query in queries:
            recall(text, vectors, query, query.causes, Filters(), DEPTH)

    ours()  # loads the small causes
    each = seconds(ours) / QUERIES
    theirs, share = baselines.recall(iter(documents), vectors, queries, DEPTH)
    report(f"recall among {size:,}", each, {"bm25s and flat FAISS": theirs})
    print(f"  of the exact top {DEPTH} by vector: {share:.3f}")


if __name__ == "__main__":
    main(Corpus(Path(sys.argv[1])), Path(sys.argv[2]), int(sys.argv[3]))
