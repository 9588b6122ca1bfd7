"""The database, indexes and models that the settings name, each opened when first used."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import ModelError
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.law.version import digest
from engine.nn import checkpoint
from engine.results.answers import Answer
from engine.settings import Settings
from engine.store import versions
from engine.store.database import Database
from engine.store.readings import reader_version
from engine.store.versions import Versioned

if TYPE_CHECKING:
    from engine.answering.calqa.answerer import CalqaAnswerer
    from engine.index.indexes import Indexes
    from engine.processes import Processes
    from engine.ranking.reranker import LfesmReranker

_MOST_PARSING = 8
# Each holds models and caches of its own.
_MOST_SEARCHING = 4
_IDLE_SECONDS = 300


@cache
def _code_version(*packages: str) -> str:
    digests = "".join(digest(Path(__file__).parent / package) for package in packages)
    return hashlib.sha256(digests.encode()).hexdigest()[:12]


class Backends:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._folder = Path.cwd()  # the settings' paths may be relative
        self._loaded: dict[str, str] = {}

    @cached_property
    def database(self) -> Database:
        return Database(self.settings)

    @cached_property
    def schemas(self) -> Schemas:
        return Schemas.load(self.settings.models.schemas)

    @cached_property
    def indexes(self) -> "Indexes":
        from engine.index.indexes import Indexes

        return Indexes(self.settings, self.database)

    @cached_property
    def reranker(self) -> "LfesmReranker":
        from engine.ranking.reranker import LfesmReranker

        models = self.settings.models
        return LfesmReranker(models.lfesm, models.device, self.schemas)

    @cached_property
    def answerer(self) -> "CalqaAnswerer":
        from engine.answering.calqa.answerer import CalqaAnswerer

        models = self.settings.models
        return CalqaAnswerer.load(models.calqa, models.encoder, models.device)

    @cached_property
    def parsing_processes(self) -> "Processes[Backends]":
        return self._processes(_MOST_PARSING, _IDLE_SECONDS)

    @cached_property
    def searching_processes(self) -> "Processes[Backends]":
        return self._processes(_MOST_SEARCHING, _IDLE_SECONDS)

    def lasting_processes(self, load: "Callable[[Backends], None]") -> "Processes[Backends]":
        """For searches. Each starts with `load`, and stays until the caller closes them."""
        return self._processes(_MOST_SEARCHING, None, load)

    def _processes(
        self, most: int, idle: float | None, load: "Callable[[Backends], None] | None" = None
    ) -> "Processes[Backends]":
        from engine.processes import Processes

        return Processes(partial(_copy, self.settings, self._folder, load), most, idle)

    def version(self, model: str) -> str:
        """That of `lfesm` or `calqa`. A checkpoint replaced on disk is loaded afresh."""
        folder = checkpoint.folder_of(model, getattr(self.settings.models, model))
        version = checkpoint.version(folder)
        if model == "calqa":  # stored answers are re-used, and the threshold decides them too
            version += f"@{self.settings.models.min_confidence:g}"
        if self._loaded.setdefault(model, version) != version:
            vars(self).pop({"lfesm": "reranker", "calqa": "answerer"}[model], None)
            self._loaded[model] = version
        return version

    def stage_version(self, stage: Versioned) -> str:
        """On this host. An answer's covers the parser; a search stores `reader` beside its own."""
        match stage:
            case "reader":
                return reader_version(self.schemas)
            case "search":
                causes = checkpoint.version(checkpoint.folder_of("causes"))
                return f"{_code_version('search', 'ranking', 'nn', 'index')}/{causes}"
            case "lfesm":
                return self.version("lfesm")
            case "answer":
                ranker = checkpoint.version(checkpoint.folder_of("ranker"))
                code = _code_version("answering", "nn")
                return f"{self.version('calqa')}/{ranker}/{code}/{reader_version(self.schemas)}"

    def is_current(self, stage: Versioned, version: str) -> bool:
        """On a cluster it is the workers' versions that count: this host may have no models."""
        if self.settings.workers.broker:
            with self.database.read() as connection:
                if theirs := versions.published(connection, stage):
                    return version == theirs
        try:
            return version == self.stage_version(stage)
        except ModelError:  # stored results stay readable without the model that made them
            return False

    def close(self) -> None:
        for name in ("parsing_processes", "searching_processes", "indexes", "database"):
            if opened := vars(self).pop(name, None):
                opened.close()


def _copy(
    settings: Settings, folder: Path, load: Callable[[Backends], None] | None
) -> Callable[[], AbstractContextManager[Backends]]:
    """Of back ends, in another process. It keeps no connection between its tasks."""
    os.chdir(folder)
    backends = Backends(settings)

    @contextmanager
    def for_a_task() -> Iterator[Backends]:
        with closing(backends.database):
            yield backends

    if load:
        with suppress(Exception), for_a_task():  # the first task reports any fault
            load(backends)
    return for_a_task


class DeferredAnswerer:
    """CALQA is not loaded until a question has no stored answer, and none in the record."""

    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self.version = backends.stage_version("answer")

    def answer(self, questions: Sequence[str], judgment: Judgment) -> list[Answer]:
        from engine.answering.routing import answer_questions

        backends = self._backends
        return answer_questions(
            questions,
            judgment,
            backends.schemas.for_causes(judgment.causes),
            lambda *asked: backends.answerer.answer(*asked),
            backends.settings.models.min_confidence,
        )
