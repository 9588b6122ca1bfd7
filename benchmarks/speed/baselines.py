"""What one would use instead of Leian's ingest and recall."""

import multiprocessing
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import bm25s
import faiss
import numpy as np
import tantivy
from more_itertools import map_reduce, sliced
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks.speed.timing import quickest, seconds
from engine.index.terms import SHIPPED_VECTORISER, query_terms, spaced_terms, terms
from engine.index.vector.vectoriser import Vectoriser
from engine.index.vector.vectors import VectorIndex
from engine.law.judgment import Judgment
from engine.settings import ModelSettings


def indexing(texts: Sequence[str], work: Path) -> float:
    """tantivy's seconds, with the same tokeniser over the whole text, and every core."""

    def index() -> None:
        schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="whitespace").build()
        writer = tantivy.Index(schema, folder).writer()
        for text in texts:
            writer.add_document(tantivy.Document(text=spaced_terms(text)))
        writer.commit()
        writer.wait_merging_threads()

    with tempfile.TemporaryDirectory(dir=work) as folder:
        return seconds(index)


class OutsideRecall:
    """One index of each kind, which is masked. A cause's queries go together."""

    def __init__(
        self, documents: Sequence[Judgment], queries: Sequence[Judgment], depth: int
    ) -> None:
        self._queries, self._depth = queries, depth
        self._vectoriser = Vectoriser(SHIPPED_VECTORISER, ModelSettings())
        self._flat = faiss.IndexFlatIP(self._vectoriser.width)
        for some in sliced(documents, 2_000):
            self._flat.add(self._vectoriser.embed(some))
        vocabulary = defaultdict[str, int](lambda: len(vocabulary))
        numbered = [[vocabulary[term] for term in terms(one.facts)] for one in documents]
        self._words = bm25s.BM25(k1=1.2)
        self._words.index((numbered, dict(vocabulary)), show_progress=False)
        causes = np.array([one.causes[0] for one in documents])
        self._masks = {cause: causes == cause for cause in {one.causes[0] for one in queries}}

    def seconds_alone(self) -> float:
        return quickest(lambda: self._recall(self._queries))

    def seconds_shared(self, count: int) -> float:
        """Each process is forked, and times its own share of the queries."""
        fork = multiprocessing.get_context("fork")
        times = fork.SimpleQueue()

        def work(own: Sequence[Judgment]) -> None:
            with threadpool_limits(1):
                times.put(quickest(lambda: self._recall(own)))

        for first in range(count):
            fork.Process(target=work, args=(self._queries[first::count],)).start()
        return max(times.get() for _ in range(count))

    def share_found(self, vectors: VectorIndex) -> float:
        """Of the exact nearest vectors, by Leian."""
        found = (
            (rows[rows >= 0], vectors.search([query], query.causes[:1], None, self._depth)[0])
            for query, rows in self._recall(self._queries)
        )
        return fmean(
            np.isin(rows, [hit.key for hit in hits]).mean() for rows, hits in found if hits
        )

    def _recall(self, some: Sequence[Judgment]) -> list[tuple[Judgment, NDArray[np.int64]]]:
        """Each query with its nearest rows by vector."""
        nearest = []
        for cause, queries in map_reduce(some, lambda query: query.causes[0]).items():
            asked, mask = [list(query_terms(query.facts)) for query in queries], self._masks[cause]
            self._words.retrieve(asked, k=self._depth, weight_mask=mask, show_progress=False)
            bits = np.packbits(mask, bitorder="little")
            within = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))
            _, rows = self._flat.search(self._vectoriser.embed(queries), self._depth, params=within)
            nearest += zip(queries, rows, strict=True)
        return nearest
