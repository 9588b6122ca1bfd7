"""Saved searches and the nightly run."""

import datetime
import math

from engine.progress import Progress, silent
from engine.results.searches import SearchResult
from engine.store import owners, searches, watches
from engine.store.watches import Watch
from leian.api.base import Opened
from workers import nightly
from workers.nightly import NightlyReport, WatchNight


class WatchApi(Opened):
    def watch(self, search: int | SearchResult, *, name: str | None = None) -> Watch:
        """Save a search, with its questions, for the nightly run. Saving it twice makes one."""
        search_id = search if isinstance(search, int) else search.search_id
        with self._backends.database.write() as connection:
            searches.without_hits(connection, search_id)
            name = (name or "").strip() or None
            id = watches.add(connection, search_id, name, (), {}, owners.maker())
            return watches.get(connection, id)

    def watch_history(self, watch_id: int) -> list[WatchNight]:
        """The nights that changed a saved search's hits, or failed it, the latest first."""
        return nightly.history(self._backends, watch_id)

    def mark_seen(self, watch_id: int, *, search: int | None = None) -> Watch:
        """Take the hits of a run, by default the latest, out of the saved search's `new`."""
        with self._backends.database.write() as connection:
            watches.mark_seen(connection, watch_id, search)
            return watches.get(connection, watch_id)

    def watches(self) -> list[Watch]:
        with self._backends.database.read() as connection:
            return watches.every(connection)

    def unwatch(self, watch_id: int) -> None:
        with self._backends.database.write() as connection:
            watches.remove(connection, watch_id)

    def nightly(
        self, date: datetime.date | None = None, *, wait: bool = True, progress: Progress = silent
    ) -> NightlyReport:
        """Bring the saved searches up to date, once a date; a later call resumes or reports it."""
        self._runner.check()
        if wait:
            self._submitter.reparse_for(math.inf, progress)
        job_id, tickets = nightly.start(self._backends, date)
        self._runner.send(tickets)
        if wait:
            self._runner.wait(job_id, progress)
        return nightly.report(self._backends, job_id)
