"""Recall beside bm25s and a flat FAISS index, at a size that would take long to ingest.

The indexes are filled as an ingest fills them, but with synthetic documents that are neither
parsed nor stored.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path

from more_itertools import chunked

from benchmarks.speed.baselines import OutsideRecall
from benchmarks.speed.timing import quickest, report
from benchmarks.synthetic import Corpus
from engine.index.text.tantivy import TantivyIndex
from engine.index.vector.vectors import VectorIndex
from engine.law.judgment import Judgment
from engine.processes import Processes, cores
from engine.results.changes import Changes, Entry
from engine.results.filters import Filters
from engine.search.recall import recall
from engine.settings import ModelSettings

QUERIES = 200
DEPTH = 100
A_COMMIT = 2_000

Indexes = tuple[TantivyIndex, VectorIndex]


def _opened(work: Path) -> Indexes:
    return TantivyIndex(work / "text"), VectorIndex(work / "vectors", ModelSettings())


def _set_up(work: Path) -> Callable[[], AbstractContextManager[Indexes]]:
    return partial(nullcontext, _opened(work))


def _recall(indexes: Indexes, query: Judgment) -> None:
    recall(*indexes, query, query.causes, Filters(), DEPTH)


def _fill(indexes: Indexes, documents: Sequence[Judgment]) -> None:
    for index in indexes:
        for keys in chunked(range(index.cursor(), len(documents)), A_COMMIT):
            entries = [Entry(key, key + 1, documents[key].causes, documents[key]) for key in keys]
            index.apply(Changes(entries, {}, keys[-1] + 1))


def beside_bm25s(corpus: Corpus, work: Path, size: int) -> None:
    """Each time is the quickest of three passes. `work` keeps the indexes for another run."""
    indexes, documents = _opened(work), list(islice(corpus.unparsed("corpus"), size))
    _fill(indexes, documents)
    queries = list(islice(corpus.judgments("recall"), QUERIES))
    alone = quickest(lambda: [_recall(indexes, query) for query in queries])
    with closing(Processes(partial(_set_up, work), cores(), None)) as processes:
        shared = quickest(lambda: processes.each(_recall, queries, (), id))

    outside = OutsideRecall(documents, queries, DEPTH)
    for how, ours, theirs in (
        ("one process", alone, outside.seconds_alone()),
        ("a process a core", shared, outside.seconds_shared(cores())),
    ):
        baseline = {"bm25s and flat FAISS": theirs / QUERIES}
        report(f"recall among {size:,}, {how}", ours / QUERIES, baseline)
    print(f"  of the exact top {DEPTH} by vector: {outside.share_found(indexes[1]):.3f}")
