"""Bring the indexes up to what an ingest has stored."""

import logging
from contextlib import suppress

from engine.backends import Backends
from engine.errors import LeianError, UnavailableError, failure
from engine.progress import Progress, silent
from engine.store.changes import head
from indexer.processes import has_spare_cores

log = logging.getLogger(__name__)

# Fewer changes than this are done before another process could have started. Each turn also
# leaves a segment in the text index, and every segment slows a search.
_CHANGES_WORTH_SHARING = 1_000


def index_meanwhile(backends: Backends, *names: str) -> None:
    """Have other processes bring up those indexes, or both, if they are far behind."""
    with backends.database.read() as connection:
        last = head(connection)
    if last < _CHANGES_WORTH_SHARING or not has_spare_cores(backends):
        return
    for place, guarded in enumerate(backends.indexes.guarded):
        with suppress(LeianError):
            if not names or guarded.name in names:
                cursor = guarded.index.cursor()
                if last - cursor >= _CHANGES_WORTH_SHARING:
                    backends.parsing_processes.submit(_take_turn, place, cursor)


def _take_turn(backends: Backends, place: int, cursor: int) -> None:
    """Unless another has, or is at it. `index_changes` comes last, and meets any error itself."""
    guarded = backends.indexes.guarded[place]
    if guarded.index.cursor() == cursor:
        backends.indexes.catch_up_one(guarded, 0, silent)


def index_changes(backends: Backends, progress: Progress) -> None:
    """With a broker, only a shared index is ours to update: workers keep their own."""
    indexes = backends.indexes
    try:
        if not backends.settings.workers.broker:
            index_meanwhile(backends, indexes.guarded_vectors.name)
            indexes.catch_up_one(indexes.guarded_text, None, progress)
            indexes.catch_up(None, progress)
        elif indexes.guarded_text.shared:
            indexes.catch_up_one(indexes.guarded_text, None, progress)
    except UnavailableError as error:
        log.warning("%s", failure("indexed_later", reason=error))
