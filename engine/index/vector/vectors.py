"""The vector index: judgments, by the vectors that its own vectoriser gives them."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from engine.errors import SetupError, failure
from engine.index.base import Follower, Scored
from engine.index.generations import Generations
from engine.index.terms import SHIPPED_VECTORISER
from engine.index.vector import vectoriser
from engine.index.vector.partitions import BOTH_WHEELS, both_wheels, choose_gpu
from engine.index.vector.stored import StoredVectors
from engine.index.vector.vector_file import VectorFile
from engine.index.vector.vectoriser import Vectoriser
from engine.law.judgment import Judgment
from engine.results.changes import Changes
from engine.settings import ModelSettings

log = logging.getLogger(__name__)


class VectorIndex:
    """A `Follower` in a folder. Only writing creates it.

    Each generation holds a copy of the vectoriser that built it and uses no other, whatever the
    settings or a newer release may name.
    """

    def __init__(self, folder: Path, models: ModelSettings) -> None:
        self._generations, self._models = Generations(folder), models
        self._open = lru_cache(maxsize=1)(lambda folder: _VectorGeneration(folder, models))

    @property
    def version(self) -> str:
        """The vectoriser's. Before the first write, that of the one the settings name."""
        named = self._models.recall_encoder or Vectoriser(SHIPPED_VECTORISER, self._models).version
        return self._generations.read(lambda folder: self._open(folder).vectoriser.version, named)

    @property
    def device(self) -> str:
        gpu = choose_gpu(self._models.device)
        place = "CPU" if gpu is None else f"GPU {gpu}"
        return f"{place} ({BOTH_WHEELS})" if both_wheels() else place

    def cursor(self) -> int:
        return self._generations.read(lambda folder: self._open(folder).cursor(), 0)

    def mark(self) -> int:
        return self._generations.read(lambda folder: VectorFile(folder).mark(), 0)

    def intact(self, thorough: bool = False) -> bool:
        def verify(folder: Path) -> bool:
            if not (
                vectoriser.intact(folder, thorough) and self._open(folder).stored.intact(thorough)
            ):
                raise SetupError("vectoriser_damaged", folder=folder)
            return True

        try:
            return self._generations.read(verify, True)
        except SetupError:
            return False

    def remnants(self) -> list[int] | None:
        """A removed row is overwritten at once. An empty `apply` brings the blocks up to date."""
        due = self._generations.read(lambda folder: self._open(folder).stored.upkeep_due(), False)
        return [] if due else None

    def apply(self, changes: Changes) -> None:
        if not self._generations.current():
            with self.rebuild():
                pass
        if changes.removed:
            self._generations.sweep()
        self._generations.read(lambda folder: self._open(folder).apply(changes), None)

    def contents(self) -> Iterator[tuple[int, int]]:
        return self._generations.read(lambda folder: self._open(folder).contents(), iter(()))

    def search(
        self,
        queries: Sequence[Judgment],
        families: Sequence[str],
        allowed: Collection[int] | None,
        limit: int,
    ) -> list[list[Scored]]:
        """Each query's nearest among `allowed`, best first. No `families` means any."""
        return self.search_apart(queries, [families], allowed, limit)[0]

    def search_apart(
        self,
        queries: Sequence[Judgment],
        groups: Sequence[Sequence[str]],
        allowed: Collection[int] | None,
        limit: int,
    ) -> list[list[list[Scored]]]:
        """The same for each group of families."""
        keys = None if allowed is None else np.fromiter(allowed, np.int64, len(allowed))

        def nearest(folder: Path) -> list[list[list[Scored]]]:
            generation = self._open(folder)
            vectors = generation.vectoriser.embed(queries)
            return generation.stored.search_apart(vectors, groups, keys, limit)

        return self._generations.read(nearest, [[[] for _ in queries] for _ in groups])

    @contextmanager
    def rebuild(
        self, refit: Iterable[Judgment] | None = None, *, keep_vectoriser: bool = True
    ) -> Iterator[Follower]:
        """An empty index that replaces this one when the block ends without an error.

        Its vectoriser is fitted on `refit`; or is this one's, if that is kept and undamaged; or
        else is the one that the settings name.
        """
        old = self._generations.current() if keep_vectoriser and refit is None else None
        with self._generations.new() as folder:
            if old and vectoriser.intact(old, thorough=True):
                vectoriser.copy(old, folder)
            else:
                vectoriser.install(self._models, folder, refit)
            VectorFile(folder).create()
            yield _VectorGeneration(folder, self._models)

    def close(self) -> None:
        self._open.cache_clear()


class _VectorGeneration:
    def __init__(self, folder: Path, models: ModelSettings) -> None:
        self._folder, self._models = folder, models
        self._file = VectorFile(folder)
        self.stored = StoredVectors(folder, models.device)

    @cached_property
    def vectoriser(self) -> Vectoriser:
        own = Vectoriser(self._folder, self._models)
        if own.encoder != vectoriser.encoder_of(self._models):
            kept = own.encoder or failure("built_in_vectoriser")
            log.warning("%s", failure("vectoriser_kept", vectoriser=kept))
        return own

    def cursor(self) -> int:
        return self._file.cursor()

    def apply(self, changes: Changes) -> None:
        if changes.position >= self.cursor():
            judgments = [entry.judgment for entry in changes.put]
            self.stored.write(changes, self.vectoriser.embed(judgments))

    def contents(self) -> Iterator[tuple[int, int]]:
        return iter(self._file.contents())
