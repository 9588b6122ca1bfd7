"""The vectors of one cause family in FAISS, on the CPU or a GPU."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray

from engine.errors import SetupError, failure

Keys = NDArray[np.int64]
Vectors = NDArray[np.float32]
Halves = NDArray[np.float16]
# For each query, the keys found and their scores: two arrays [queries, found].
Found = tuple[Keys, Vectors]

BOTH_WHEELS = failure("both_faiss_wheels")
_GPU_LIMIT = 2048
_GATHERED_ROWS = 32_768
# The indexes on a GPU share its scratch memory, which is not safe between threads.
_GPU_LOCK = threading.Lock()

log = logging.getLogger(__name__)


def both_wheels() -> bool:
    """By their folders' names: `importlib.metadata` would read every package's description."""
    packages = Path(faiss.__file__).parents[1]
    return all(any(packages.glob(f"faiss_{build}*.dist-info")) for build in ("cpu", "gpu"))


@cache
def choose_gpu(device: str) -> int | None:
    """The GPU for FAISS under `models.device`. A CPU build stays on the CPU whatever is named."""
    if both_wheels():
        log.warning("%s", BOTH_WHEELS)
    named = re.fullmatch(r"auto|cuda(?::(\d+))?", device)
    if not named or not faiss.get_num_gpus():
        return None
    gpu = int(named[1] or 0)
    if gpu >= faiss.get_num_gpus():
        raise SetupError("faiss_no_gpu", device=device)
    return gpu


@cache
def _gpu_resources() -> Any:
    resources = faiss.StandardGpuResources()
    resources.setTempMemory(256 << 20)  # the models need the rest
    return resources


class GpuFullError(Exception):
    """The GPU has no room for a partition, or for searching it."""


@contextmanager
def _on_gpu() -> Iterator[None]:
    with _GPU_LOCK:
        try:
            yield
        except RuntimeError as error:  # FAISS has no class for it
            if re.search("out of memory|alloc", str(error), re.IGNORECASE):
                raise GpuFullError from error
            raise


@contextmanager
def threads_for(queries: Vectors) -> Iterator[None]:
    """FAISS gives each query a thread. The idle ones spin, and starve the rest of a search."""
    most = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(min(most, len(queries)) or 1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(most)


class Partition:
    """Exact search by inner product. The caller keeps threads apart.

    On a CPU the vectors stay in half precision, as they are stored.
    """

    def __init__(self, width: int, gpu: int | None) -> None:
        self._keys: Keys = np.empty(0, np.int64)
        self._on_cpu = gpu is None
        self._index: Any = faiss.IndexScalarQuantizer(
            width, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
        )
        self._on_device = nullcontext if gpu is None else _on_gpu
        if gpu is not None:
            with _on_gpu():
                flat = faiss.IndexFlatIP(width)
                self._index = faiss.index_cpu_to_gpu(_gpu_resources(), gpu, flat)

    def add(self, keys: Keys, vectors: Halves) -> None:
        with self._on_device():
            if self._on_cpu:
                self._index.add_sa_codes(vectors.view(np.uint8))
            else:
                self._index.add(vectors.astype(np.float32))
        self._keys = np.concatenate([self._keys, keys])

    def search(self, queries: Vectors, allowed: Keys | None, limit: int) -> list[Found]:
        """One or more results, among which are each query's best `limit` of `allowed`."""
        chosen = None if allowed is None else np.isin(self._keys, allowed)
        limit = min(limit, len(self._keys) if chosen is None else int(chosen.sum()))
        if not limit:
            return []
        with self._on_device():
            if not self._on_cpu and (chosen is not None or limit > _GPU_LIMIT):
                rows = np.arange(len(self._keys))
                return list(self._gather(queries, rows if chosen is None else rows[chosen], limit))
            within = None
            if chosen is not None:
                bits = np.packbits(chosen, bitorder="little")
                within = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))  # type: ignore
            scores, rows = self._index.search(queries, limit, params=within)
            return [(self._keys[rows], scores)]

    def _gather(self, queries: Vectors, chosen: Keys, limit: int) -> Iterator[Found]:
        """Copy out the rows to search, because the GPU build ignores an id selector."""
        for rows in sliced(chosen, _GATHERED_ROWS):
            vectors = self._index.reconstruct_batch(rows)
            scores, nearest = faiss.knn(
                queries, vectors, min(limit, len(rows)), faiss.METRIC_INNER_PRODUCT
            )
            yield self._keys[rows[nearest]], scores
