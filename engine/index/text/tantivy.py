"""The embedded filter, BM25 and keywords, on tantivy."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TypeVar, cast

import tantivy
from tantivy import Query, Searcher

from engine.errors import SetupError, UnavailableError
from engine.faults import system_fault
from engine.index import integrity
from engine.index.base import Follower, Scored, best
from engine.index.conditions import Between, Condition, Joined, Matches, Order
from engine.index.generations import Generations, write_whole
from engine.index.terms import field_terms
from engine.index.text import segments
from engine.index.text.fields import FACETS, LAYOUT, SORTS, citing, stored_fields
from engine.index.text.filtering import passing
from engine.index.text.tantivy_queries import SCHEMA, bm25_queries, query_of
from engine.results.changes import Changes
from engine.results.filters import Filters

Result = TypeVar("Result")

# No facet has more values in one segment, and a segment that gives them all counts exactly.
_EVERY_VALUE = 10_000_000
_DOCUMENTS_A_THREAD = 25_000
_MOST_THREADS = 4
_LAST_KEY = 2**62


class TantivyIndex:
    """A `TextIndex` in a folder. Only writing creates it."""

    def __init__(self, folder: Path) -> None:
        self._generations = Generations(folder)
        self._open = lru_cache(maxsize=1)(_TantivyGeneration)

    def cursor(self) -> int:
        return self._read(_TantivyGeneration.cursor, 0)

    def mark(self) -> int:
        return self._read(_TantivyGeneration.mark, 0)

    def intact(self, thorough: bool = False) -> bool:
        try:
            return self._read(lambda generation: generation.intact(thorough), True)
        except SetupError:
            return False

    def remnants(self) -> list[int] | None:
        return self._read(_TantivyGeneration.remnants, None)

    def apply(self, changes: Changes) -> None:
        if not self._generations.current():
            with self.rebuild():
                pass
        if changes.removed:
            self._generations.sweep()  # a rebuild that was killed may have left their text
        self._read(lambda generation: generation.apply(changes), None)

    def contents(self) -> Iterator[tuple[int, int]]:
        return self._read(_TantivyGeneration.contents, iter(()))

    def search(
        self, facts: str, families: Sequence[str], filters: Filters, limit: int
    ) -> list[Scored]:
        among, weights = passing(families, filters), field_terms(facts)
        return self._read(lambda generation: generation.top(among, weights, limit), [])

    def matching(self, families: Sequence[str], filters: Filters) -> list[int]:
        return sorted(self.column(passing(families, filters), "key")[0])

    def column(self, condition: Condition, *names: str) -> list[list[int]]:
        query = query_of(condition)
        return self._read(lambda generation: generation.column(query, names), [[] for _ in names])

    def find(
        self, condition: Condition, order: Order, start: int, limit: int, facet_values: int
    ) -> Matches:
        query = query_of(condition)
        return self._read(
            lambda generation: generation.find(query, order, start, limit, facet_values),
            Matches(0, {}, {}),
        )

    def times_cited(self, names: Sequence[str] | None = None) -> dict[str, int]:
        return self._read(lambda generation: generation.times_cited(names), {})

    @contextmanager
    def rebuild(self) -> Iterator[Follower]:
        with self._generations.new() as folder, _faults_named(folder):
            yield _TantivyGeneration.create(folder)

    def close(self) -> None:
        self._open.cache_clear()

    def _read(self, reader: Callable[["_TantivyGeneration"], Result], empty: Result) -> Result:
        def read(folder: Path) -> Result:
            with _faults_named(folder):
                return reader(self._open(folder))

        return self._generations.read(read, empty)


@contextmanager
def _faults_named(folder: Path) -> Iterator[None]:
    """tantivy raises `ValueError` for a full disk and for damage, or it panics."""
    try:
        yield
    except BaseException as error:
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        if number := re.search(r"(?:os error|code:) (\d+)", str(error)):
            reason = system_fault(OSError(int(number[1]), os.strerror(int(number[1]))))
            raise UnavailableError("text_index_unavailable", reason=reason) from error
        integrity.distrust(folder)
        raise SetupError("text_index_damaged", folder=folder.parent) from error


class _TantivyGeneration:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._cursor_file, self._mark_file = folder / "cursor", folder / "mark"
        # Present from before a removal is committed until no segment holds a deleted document.
        self._erasing_file = folder / "erasing"
        self._commit_file, self._loaded = folder / "meta.json", b""
        try:
            self._index = tantivy.Index.open(str(folder))
            self._index.config_reader("manual")
            self.cursor()
        except (OSError, ValueError) as error:
            raise SetupError("text_index_damaged", folder=folder.parent) from error

    @classmethod
    def create(cls, folder: Path) -> "_TantivyGeneration":
        tantivy.Index(SCHEMA, str(folder))
        write_whole(folder / f"layout-{LAYOUT}", b"")
        write_whole(folder / "cursor", b"0")
        return cls(folder)

    def cursor(self) -> int:
        return int(self._cursor_file.read_bytes())

    def mark(self) -> int:
        return int(self._mark_file.read_bytes()) if self._mark_file.exists() else 0

    def intact(self, thorough: bool) -> bool:
        commit = None
        try:
            commit = self._commit_file.read_bytes()
            files = segments.files(self._folder, commit)
            self.cursor()
            self.mark()
            if not (self._folder / f"layout-{LAYOUT}").exists() and self._folder.exists():
                return False
            return integrity.all_pass(self._folder, files, segments.checksum_holds, thorough)
        except (OSError, ValueError, KeyError):
            if not self._folder.exists():  # a rebuild took it away
                raise SetupError("text_index_damaged", folder=self._folder.parent) from None
            merged_meanwhile = commit is not None and commit != self._commit_file.read_bytes()
            return merged_meanwhile and self.intact(thorough)

    def remnants(self) -> list[int] | None:
        """The binding cannot merge, but a segment goes once all its documents are replaced."""
        if not self._erasing_file.exists():
            return None
        searcher = self._searcher()
        tainted = segments.with_deletions(self._loaded)
        found = _every(searcher, Query.all_query()) if tainted else []
        return _values(searcher, "key", [at for at in found if at.segment_ord in tainted])

    def apply(self, changes: Changes) -> None:
        if changes.position < self.cursor():
            return
        if changes.mark > self.mark():
            write_whole(self._mark_file, str(changes.mark).encode())
        if changes.removed:
            write_whole(self._erasing_file, b"")
        # The writer is not kept: the next changes may be applied by another process.
        writer = self._index.writer(num_threads=1)
        try:
            # A commit that was cut short leaves files under the names that this one will use.
            writer.garbage_collect_files()
            for key in changes.removed:
                writer.delete_documents_by_term("key", key)
            for entry in changes.put:
                writer.delete_documents_by_term("key", entry.key)
                writer.add_document(tantivy.Document.from_dict(stored_fields(entry), SCHEMA))
            writer.commit()
        finally:
            writer.wait_merging_threads()
        if not segments.with_deletions(self._commit_file.read_bytes()):
            self._erasing_file.unlink(missing_ok=True)
        write_whole(self._cursor_file, str(changes.position).encode())

    def contents(self) -> Iterator[tuple[int, int]]:
        searcher = self._searcher()
        found = _every(searcher, Query.all_query())
        keys, positions = _values(searcher, "key", found), _values(searcher, "position", found)
        return iter(sorted(zip(keys, positions, strict=True)))

    def column(self, query: Query, names: Sequence[str]) -> list[list[int]]:
        searcher = self._searcher()
        found = _every(searcher, query)
        return [_values(searcher, name, found) for name in names]

    def find(
        self, query: Query, order: Order, start: int, limit: int, facet_values: int
    ) -> Matches:
        searcher = self._searcher()
        column, descending = SORTS.get(order, (None, True))
        found = searcher.search(
            query,
            max(limit, 1),
            order_by_field=column,
            offset=min(start, searcher.num_docs),
            order=tantivy.Order.Desc if descending else tantivy.Order.Asc,
        )
        hits = found.hits[:limit]
        keys = _values(searcher, "key", [address for _, address in hits])
        scores = [None if column else score for score, _ in hits]
        facets = _facets(searcher, query, facet_values) if facet_values else {}
        return Matches(_count(found), dict(zip(keys, scores, strict=True)), facets)

    def times_cited(self, names: Sequence[str] | None) -> dict[str, int]:
        searcher = self._searcher()
        if names is None:  # the query leaves out deleted documents
            counts = dict(searcher.terms_with_prefix("cites", "", Query.all_query()))
        else:
            counts = {name: _count(searcher.search(query_of(citing(name)), 1)) for name in names}
        return {name: count for name, count in counts.items() if count}

    def top(
        self, among: Joined, weights: Sequence[tuple[str, str, float]], limit: int
    ) -> list[Scored]:
        """tantivy searches on one core, so a large index is searched by ranges of keys at once.

        Keys count up from 1, so the ranges are about equal. Scores are those of the whole index.
        """
        searcher = self._searcher()
        parts = min(searcher.num_docs // _DOCUMENTS_A_THREAD, _cores(), _MOST_THREADS)
        if parts < 2:
            return _top(searcher, bm25_queries([among], weights)[0], limit)
        edges = [*(searcher.num_docs * part // parts for part in range(parts)), _LAST_KEY]
        ranges = (Between("key", low, end - 1) for low, end in pairwise(edges))
        # Nested, so that the terms are read only where the filter and the range both hold.
        shares = (Joined(filters=[Joined(filters=[among, own])]) for own in ranges)
        with ThreadPoolExecutor(parts) as pool:
            found = pool.map(lambda one: _top(searcher, one, limit), bm25_queries(shares, weights))
        return best(((hit.key, hit.score) for hits in found for hit in hits), limit)

    def _searcher(self) -> Searcher:
        if (commit := self._commit_file.read_bytes()) != self._loaded:  # a reload is slow
            self._index.reload()
            self._loaded = commit
        return self._index.searcher()


def _cores() -> int:
    """One, in a process that has a core of many: every range looks up all the terms again."""
    return 1 if os.environ.get("OMP_NUM_THREADS") == "1" else os.cpu_count() or 1


def _top(searcher: Searcher, query: Query, limit: int) -> list[Scored]:
    fetched = limit + 16
    while limit > 0:
        hits = searcher.search(query, fetched, count=False).hits
        keys = _values(searcher, "key", [address for _, address in hits])
        ranked = best(zip(keys, (score for score, _ in hits), strict=True), fetched)
        # tantivy breaks ties by its own order, so see all that tie for the last place.
        if len(ranked) < fetched or ranked[-1].score < ranked[limit - 1].score:
            return ranked[:limit]
        fetched *= 4
    return []


def _every(searcher: Searcher, query: Query) -> list[tantivy.DocAddress]:
    hits = searcher.search(query, max(searcher.num_docs, 1), count=False).hits
    return [address for _, address in hits]


def _values(searcher: Searcher, field: str, addresses: list[tantivy.DocAddress]) -> list[int]:
    return cast(list[int], searcher.fast_field_values(field, addresses))


def _count(found: tantivy.SearchResult) -> int:
    return int(found.count)  # type: ignore[attr-defined]  # the stubs lack it


def _facets(searcher: Searcher, query: Query, values: int) -> dict[str, dict[str, int]]:
    wanted = {"size": values, "segment_size": _EVERY_VALUE}
    counted = searcher.aggregate(
        query, {name: {"terms": {"field": name, **wanted}} for name in FACETS}
    )
    return {
        name: {bucket["key"]: bucket["doc_count"] for bucket in counted[name]["buckets"]}
        for name in FACETS
    }
