"""The vectors in a folder. A small family is searched exactly, and a large one through blocks."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.errors import failure
from engine.index.base import Scored, best
from engine.index.vector import rescoring
from engine.index.vector.compression import Compression
from engine.index.vector.partitions import (
    Found,
    GpuFullError,
    Keys,
    Partition,
    Vectors,
    choose_gpu,
    threads_for,
)
from engine.index.vector.vector_file import Snapshot, Tally, VectorFile
from engine.results.changes import Changes

# Fetched beyond the limit, so that ties for the last place are broken by key.
_SPARE = 32

log = logging.getLogger(__name__)


class StoredVectors:
    """A family's loose rows, which are in no block, are loaded when it is first searched."""

    def __init__(self, folder: Path, device: str) -> None:
        self._file, self._device = VectorFile(folder), device
        self._compression = Compression(folder / "blocks", self._file)
        self._loaded: dict[str, tuple[Tally, Partition]] = {}
        self._on_cpu: set[str] = set()  # families that the GPU had no room for
        self._lock = threading.Lock()

    def write(self, changes: Changes, vectors: Vectors) -> None:
        self._file.write(changes, vectors)
        self._compression.keep_up()

    def upkeep_due(self) -> bool:
        return self._compression.due()

    def intact(self, thorough: bool) -> bool:
        return self._file.intact(thorough) and self._compression.intact(thorough)

    def search(
        self, queries: Vectors, families: Sequence[str], allowed: Keys | None, limit: int
    ) -> list[list[Scored]]:
        """Each query's nearest among `allowed`, by exact scores. No `families` means any."""
        return self.search_apart(queries, [families], allowed, limit)[0]

    def search_apart(
        self, queries: Vectors, groups: Sequence[Sequence[str]], allowed: Keys | None, limit: int
    ) -> list[list[list[Scored]]]:
        """The same for each group of families."""
        wanted = limit + _SPARE

        def nearest(snapshot: Snapshot, families: Sequence[str]) -> list[list[Scored]]:
            tallies = snapshot.tallies(families)
            loose = [
                found
                for family, tally in tallies.items()
                for found in self._among_loose(snapshot, family, tally, queries, allowed, wanted)
            ]
            blocks = [block for tally in tallies.values() for block in tally.blocks]
            shortlists = rescoring.shortlists(self._compression, blocks, queries, allowed, wanted)
            results = []
            for i, (query, shortlist) in enumerate(zip(queries, shortlists, strict=True)):
                found = [(keys[i], scores[i]) for keys, scores in loose]
                # A query with no known term and no element is equally near to everything.
                if query.any():
                    found += rescoring.rescored(snapshot, query, shortlist, wanted)
                results.append(_best(found, limit) if found and query.any() else [])
            return results

        with threads_for(queries):
            return self._compression.read(lambda now: [nearest(now, group) for group in groups])

    def _among_loose(
        self,
        snapshot: Snapshot,
        family: str,
        tally: Tally,
        queries: Vectors,
        allowed: Keys | None,
        limit: int,
    ) -> list[Found]:
        width = queries.shape[1]
        with self._lock:
            try:
                return self._refreshed(snapshot, family, tally, width).search(
                    queries, allowed, limit
                )
            except GpuFullError:
                log.warning("%s", failure("faiss_gpu_full", cause=family))
                self._on_cpu.add(family)
                self._loaded.pop(family, None)
            return self._refreshed(snapshot, family, tally, width).search(queries, allowed, limit)

    def _refreshed(self, snapshot: Snapshot, family: str, tally: Tally, width: int) -> Partition:
        """What was added since it was loaded is appended; after other changes it is loaded anew."""
        seen, partition = self._loaded.pop(family, (None, None))
        if (
            seen
            and partition
            and (seen.removed, seen.compressed) == (tally.removed, tally.compressed)
            and seen.added <= tally.added  # else another thread has a later snapshot
        ):
            since = seen.added
        else:
            gpu = None if family in self._on_cpu else choose_gpu(self._device)
            since, partition = tally.compressed, Partition(width, gpu)
        if since < tally.added:
            for _, keys, vectors in snapshot.rows(tally.family, since):
                partition.add(keys, vectors)
        self._loaded[family] = tally, partition
        return partition


def _best(found: Sequence[Found], limit: int) -> list[Scored]:
    """A judgment of several causes is found in several families, and counts once."""
    keys, scores = (np.concatenate(part) for part in zip(*found, strict=True))
    keys, first = np.unique(keys, return_index=True)
    top = np.argsort(-scores[first], kind="stable")[: limit + _SPARE]
    return best(zip(keys[top].tolist(), scores[first[top]].tolist(), strict=True), limit)
