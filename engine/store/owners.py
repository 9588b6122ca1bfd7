"""Whose a search, a job or a saved search is, and who may see it.

The viewer is set once for a request and applied wherever these are read, so that no route can
forget to. With none, as at the command line and in workers, everything is visible.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import sqlalchemy as sql

from engine.store import tables

# Nobody's: a reparse holds nothing private, and each row of a nightly run has its own owner.
_SHARED_JOBS = ("nightly", "reparse")


@dataclass(frozen=True)
class Viewer:
    """It sees what any of its `owners` made, and what it makes is the first one's."""

    owners: tuple[str, ...]
    sees_unowned: bool


_viewer: ContextVar[Viewer | None] = ContextVar("viewer", default=None)


@contextmanager
def viewing_as(viewer: Viewer | None) -> Iterator[None]:
    token = _viewer.set(viewer)
    try:
        yield
    finally:
        _viewer.reset(token)


def viewer() -> Viewer | None:
    return _viewer.get()


def maker() -> str | None:
    """The owner of what is made now."""
    one = viewer()
    return one.owners[0] if one else None


def visible(table: sql.Table) -> sql.ColumnElement[bool]:
    """Which rows of a table with an `owner` the viewer may see."""
    if (viewer := _viewer.get()) is None:
        return sql.true()
    own: sql.ColumnElement[bool] = table.c.owner.in_(viewer.owners)
    if viewer.sees_unowned:
        own |= table.c.owner.is_(None)
    if table is tables.jobs:
        return own | table.c.kind.in_(_SHARED_JOBS)
    if table is tables.job_rows:
        return own | table.c.watch_id.is_(None)
    if table is tables.searches:  # one that was made with a read key may be saved with a write key
        saved = sql.select(tables.watches.c.search_id).where(visible(tables.watches))
        return own | table.c.id.in_(saved)
    return own
