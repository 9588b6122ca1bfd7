"""What one would use instead of Leian's ingest and recall."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

import bm25s
import faiss
import numpy as np
import tantivy

from benchmarks.speed.timing import seconds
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


def recall(
    stored: Iterator[Judgment], vectors: VectorIndex, every_query: Sequence[Judgment], depth: int
) -> tuple[float, float]:
    """A query's seconds, and the share of its exact nearest vectors that Leian finds.

    There is one index of each kind, which is masked, and a cause's queries go together.
    """
    vectoriser = Vectoriser(SHIPPED_VECTORISER, ModelSettings())
    flat = faiss.IndexFlatIP(vectoriser.width)
    vocabulary, documents, causes = defaultdict[str, int](lambda: len(vocabulary)), [], []
    while some := list(islice(stored, 2_000)):
        flat.add(vectoriser.embed(some))
        documents += [[vocabulary[term] for term in terms(one.facts)] for one in some]
        causes += [one.causes[0] for one in some]
    words = bm25s.BM25(k1=1.2)
    words.index((documents, dict(vocabulary)), show_progress=False)
    del documents

    by_cause = defaultdict[str, list[Judgment]](list)
    for query in every_query:
        by_cause[query.causes[0]].append(query)
    masks = {cause: np.array(causes) == cause for cause in by_cause}
    exact = {}

    def theirs() -> None:
        for cause, queries in by_cause.items():
            asked, mask = [list(query_terms(query.facts)) for query in queries], masks[cause]
            words.retrieve(asked, k=depth, weight_mask=mask, show_progress=False)
            bits = np.packbits(mask, bitorder="little")
            within = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))
            exact[cause] = flat.search(vectoriser.embed(queries), depth, params=within)[1]

    each = seconds(theirs) / len(every_query)
    keys = np.array([key for key, _ in vectors.contents()])
    shares = [
        np.isin(keys[rows[rows >= 0]], [hit.key for hit in hits]).mean()
        for cause, queries in by_cause.items()
        for rows, hits in zip(
            exact[cause],
            vectors.search(queries, (cause,), None, depth),
            strict=True,
        )
        if hits
    ]
    return each, fmean(shares)
