"""Saved searches and the nightly run."""

import datetime
import math

from engine.progress import Progress, silent
from engine.store import watches
from engine.store.watches import Watch
from leian.api.base import (
    Opened,
)
from workers import nightly
from workers.nightly import NightlyReport


class WatchApi(Opened):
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
