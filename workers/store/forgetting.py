"""Erase searches and jobs, with every copy of what they were asked."""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.errors import InputError, NotFoundError, failure
from engine.store import owners
from engine.store import searches as stored_searches
from engine.store import watches as stored_watches
from engine.store.database import IN_LIST, clock
from engine.store.tables import answers, chunks, job_rows, jobs, searches, watches
from workers.jobs import INTERACTIVE
from workers.store import jobs as stored_jobs
from workers.store.jobs import ONLY_ASKS


@dataclass(frozen=True)
class Forgotten:
    """The ids of all that was erased."""

    searches: tuple[int, ...]
    saved_searches: tuple[int, ...]
    jobs: tuple[int, ...]


def forget_search(connection: Connection, id: int) -> Forgotten:
    stored_searches.without_hits(connection, id)
    return _forget(connection, [id], [])


def forget_job(connection: Connection, id: int) -> Forgotten:
    """A batch goes with its searches. An ingest's judgments and a night's searches stay."""
    job = stored_jobs.get(connection, id)
    if job.kind == "reparse":
        raise InputError("job_not_erasable", id=id)
    # A worker that has one of them can then write nothing more.
    connection.execute(chunks.delete().filter_by(job_id=id))
    select = sql.select(job_rows.c.search_id).filter_by(job_id=id)
    found = list(filter(None, connection.scalars(select)))
    if connection.scalar(sql.select(jobs.c.id).where(jobs.c.id == id, ONLY_ASKS)):
        asked = answers.c.question.in_(job.options["questions"])
        connection.execute(answers.delete().where(answers.c.search_id.in_(found), asked))
        found = []
    return _forget(connection, found if job.kind == "batch" else [], [id])


def remove_question(connection: Connection, search_id: int, question: str) -> None:
    """Drop a search's answers to a question, and the work that would give more of them."""
    stored_searches.without_hits(connection, search_id)
    select = sql.select(*jobs.c["id", "options"]).join(job_rows)
    select = select.where(ONLY_ASKS | (jobs.c.kind == "ask"), job_rows.c.search_id == search_id)
    asking = [j.id for j in connection.execute(select) if question in j.options["questions"]]
    for id in asking:
        stored_jobs.drop(connection, id)
    given = connection.execute(answers.delete().filter_by(search_id=search_id, question=question))
    watched = stored_watches.remove_question(connection, search_id, question)
    if not (asking or given.rowcount or watched):
        raise NotFoundError("question_not_asked", id=search_id, question=question)


def drop_abandoned(connection: Connection, seconds: float) -> None:
    """The hidden jobs of searches and questions whose caller was killed over `seconds` ago."""
    began = datetime.datetime.now(datetime.UTC) - datetime.timedelta(seconds=seconds)
    held = sql.select(chunks.c.job_id).where(chunks.c.leased_until > clock(connection))
    abandoned = jobs.c.kind.in_(INTERACTIVE), jobs.c.created_at < began, jobs.c.id.not_in(held)
    for id in connection.scalars(sql.select(jobs.c.id).where(*abandoned)).all():
        stored_jobs.drop(connection, id)


def _where_in(
    connection: Connection, select: sql.Select[Any], column: Any, values: Iterable[int]
) -> list[Any]:
    return [
        row
        for some in chunked(sorted(values), IN_LIST)
        for row in connection.execute(select.where(column.in_(some)))
    ]


def _case(query: Any) -> tuple[str | None, str | None]:
    return query.get("text"), query.get("like")


def _with_repeats(connection: Connection, ids: Collection[int]) -> list[Any]:
    """These searches, those that they repeat, and all that repeat either."""
    select = sql.select(*searches.c["id", "origin", "query"]).with_for_update()
    origins = {row.origin or row.id for row in _where_in(connection, select, searches.c.id, ids)}
    found = _where_in(connection, select, searches.c.id, origins)
    # An earlier release did not record what a search repeats, so the same facts stand for that.
    if cases := {_case(row.query) for row in found if row.origin is None}:
        unknown = connection.execute(select.where(searches.c.origin.is_(None)))
        found += [row for row in unknown if _case(row.query) in cases]
    origins |= {row.id for row in found}
    return found + _where_in(connection, select, searches.c.origin, origins)


def _forget(connection: Connection, search_ids: Collection[int], job_ids: list[int]) -> Forgotten:
    found = _with_repeats(connection, search_ids)
    ids = {row.id for row in found}
    watching = _where_in(connection, sql.select(watches.c.id), watches.c.search_id, ids)
    saved = {watch.id for watch in watching}
    for id in job_ids:
        stored_jobs.drop(connection, id)
    job_ids = [*job_ids, *_blank_rows(connection, ids, saved)]
    _drop_hidden(connection, ids, {_case(row.query) for row in found})
    for some in chunked(ids, IN_LIST):
        connection.execute(searches.delete().where(searches.c.id.in_(some)))
    # Answers about single judgments and files are kept only to spare the model.
    connection.execute(answers.delete().where(answers.c.search_id.is_(None)))
    return Forgotten(tuple(sorted(ids)), tuple(sorted(saved)), tuple(sorted(job_ids)))


def _blank_rows(connection: Connection, search_ids: set[int], watch_ids: set[int]) -> set[int]:
    """A row stays, with nothing in it, so that its job still adds up. Returns the jobs dropped."""
    select = (
        sql.select(*job_rows.c["job_id", "number", "watch_id"], ONLY_ASKS.label("only_asks"))
        .join_from(job_rows, jobs)
        .where(jobs.c.kind.in_(("batch", "nightly")))
    )
    rows = set(_where_in(connection, select, job_rows.c.search_id, search_ids))
    watch_ids = watch_ids | {row.watch_id for row in rows if row.watch_id}
    rows.update(_where_in(connection, select, job_rows.c.watch_id, watch_ids))
    blank = dict.fromkeys(("id", "file", "search_id", "result", "input", "watch_id", "owner"))
    for row in rows:
        own = chunks.delete().filter_by(job_id=row.job_id, first=row.number, last=row.number)
        connection.execute(own)
        update = job_rows.update().filter_by(job_id=row.job_id, number=row.number)
        connection.execute(
            update.values(**blank, own_columns=None, failure=failure("row_forgotten"))
        )
        if connection.execute(update.filter_by(outcome=None).values(outcome="done")).rowcount:
            finish = jobs.update().filter_by(id=row.job_id).values(finished=jobs.c.finished + 1)
            connection.execute(finish)
    dropped = {row.job_id for row in rows if row.only_asks}
    for id in dropped:
        stored_jobs.drop(connection, id)
    return dropped


def _drop_hidden(
    connection: Connection, search_ids: set[int], cases: set[tuple[str | None, str | None]]
) -> None:
    """The jobs of single searches and questions that are about these, and that we may see."""
    hidden = sql.select(*jobs.c["id", "kind"]).where(jobs.c.kind.in_(INTERACTIVE))
    for job in connection.execute(hidden.where(owners.visible(jobs))).all():
        for row in stored_jobs.rows_of(connection, job.id):
            same = job.kind == "search" and row.input and _case(row.input) in cases
            if same or row.search_id in search_ids:
                stored_jobs.drop(connection, job.id)
