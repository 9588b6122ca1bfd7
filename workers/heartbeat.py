"""Telling other processes, through SQL, that this one is still at its work."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from engine.backends import Backends
from engine.errors import UnavailableError
from engine.store.database import Database
from workers.store import jobs

log = logging.getLogger(__name__)

_BEATS_A_LEASE = 4


@contextmanager
def renewing(
    database: Database, renew: Callable[[Connection], None], seconds: float
) -> Iterator[None]:
    """Renew a lease of `seconds` for as long as the block runs."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(seconds / _BEATS_A_LEASE):
            try:
                with database.write() as connection:
                    renew(connection)
            except UnavailableError as error:
                log.info("cannot renew a lease: %s", error)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def reading(backends: Backends, job_id: int) -> Iterator[None]:
    """Around the reading of a job's input. Without it, a job with rows to come was cut off."""
    database, seconds = backends.database, backends.settings.workers.lease_seconds

    def renew(connection: Connection) -> None:
        jobs.read_for(connection, job_id, seconds)

    with database.write() as connection:
        renew(connection)
    try:
        with renewing(database, renew, seconds):
            yield
    finally:
        with suppress(UnavailableError), database.write() as connection:
            jobs.read_for(connection, job_id, 0)
