"""What every part of the Python API stands on."""

import math
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from engine.backends import Backends
from engine.progress import Progress
from engine.results.answers import checked_question
from engine.search.numbers import named
from engine.settings import Settings, load_settings
from engine.store import judgments
from leian.jobs import Jobs
from workers import reparse
from workers.runners import Runner
from workers.submitting import Submitter

# With no worker or server, commands share out the reading of an old corpus, in seconds each.
REPARSE_BEFORE_SEARCH = 2
REPARSE_BEFORE_JOB = 60
# Counts rest on every reading, so up to this many judgments are all read first.
_REPARSED_BEFORE_COUNTING = 20_000

File = str | PathLike[str]
Strings = str | Iterable[str]


def strings_of(values: Strings) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def questions_of(questions: Strings) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(checked_question, strings_of(questions))))


class Opened:
    """A corpus that is open: its settings, back ends and jobs."""

    def __init__(self, settings: Settings, *, submitter: Submitter | None = None) -> None:
        """A server gives its own `submitter`, and with it the backends and who runs the jobs."""
        self.settings = settings
        self._submitter = submitter or Submitter(Backends(settings))
        self._backends = self._submitter.backends

    @classmethod
    def open(cls, data_dir: File | None = None, *, config: File | None = None) -> Self:
        """With the settings that the command line would use."""
        return cls(
            load_settings(Path(config) if config else None, Path(data_dir) if data_dir else None)
        )

    def close(self) -> None:
        self._backends.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @property
    def _runner(self) -> Runner:
        return self._submitter.runner

    @cached_property
    def jobs(self) -> Jobs:
        return Jobs(self._backends, self._runner)

    def _finish_reading(self, progress: Progress) -> int:
        """Before counting: how many judgments an earlier parser's reading still stands for."""
        if backlog := reparse.backlog(self._backends):
            small = backlog <= _REPARSED_BEFORE_COUNTING
            self._submitter.reparse_for(math.inf if small else REPARSE_BEFORE_SEARCH, progress)
        return backlog and reparse.backlog(self._backends)

    def _id_of(self, name: str) -> str:
        """An id stays as it was given, and a number becomes its judgment's id."""
        stored = named(self._backends, name)
        with self._backends.database.read() as connection:
            return name if name in judgments.aliases_of(connection, stored.key) else stored.id
