"""Saved searches, which the nightly run keeps current, and their pair matches."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.errors import failure
from engine.results.searches import Query
from engine.serialising import load
from engine.store import captions, owners, searches, tables
from engine.store.captions import Caption
from engine.store.database import IN_LIST, row_with_id
from engine.store.judgments import still_present
from engine.store.searches import Pairs
from engine.store.tables import answers, matches, watches


@dataclass(frozen=True)
class Move:
    """A hit's rank in the last run and in this one; None where it was no hit.

    It has no `judgment` once that is deleted.
    """

    id: str
    before: int | None
    after: int | None
    judgment: Caption | None = None


@dataclass(frozen=True)
class StoredMove:
    """A move as a night's row keeps it, with no words of the judgment. Old rows have no `key`."""

    id: str
    before: int | None
    after: int | None
    key: int | None = None


@dataclass(frozen=True)
class Watch:
    """A saved search. `search_id` is its latest run; `questions` include any put to that run.

    `new` are the hits of that run that no run had when it was saved or marked as seen, which was
    last done at `seen_at`.
    """

    id: int
    name: str | None
    search_id: int
    questions: tuple[str, ...]
    created_at: datetime.datetime
    new: tuple[Move, ...] = ()
    seen_at: datetime.datetime | None = None


@dataclass(frozen=True)
class Dependents:
    """The saved searches for cases like some judgments, which go if those are deleted.

    `of_others` counts those that belong to other keys.
    """

    saved_searches: tuple[Watch, ...]
    of_others: int


def _row(connection: Connection, id: int) -> Any:
    return row_with_id(connection, watches, id, failure("watch_not_found", id=id))


def add(
    connection: Connection,
    search_id: int,
    name: str | None,
    questions: Sequence[str],
    pairs: Pairs,
    owner: str | None,
) -> int:
    """Save a search. If it is saved already, that one takes the name and the questions."""
    if saved := _already_saved(connection, search_id, name, owner):
        asked = dict.fromkeys([*saved.questions, *questions, *_asked(connection, search_id)])
        update = {"name": name or saved.name, "questions": list(asked)}
        connection.execute(watches.update().filter_by(id=saved.id), update)
        return int(saved.id)
    ranking = list(searches.ranking(connection, search_id).items())
    row = {"search_id": search_id, "name": name, "questions": questions, "ranking": ranking}
    insert = watches.insert().values(owner=owner).returning(watches.c.id)
    id = int(connection.execute(insert, row).scalar_one())
    keep(connection, id, pairs)
    return id


def _already_saved(
    connection: Connection, search_id: int, name: str | None, owner: str | None
) -> Any:
    """The owner's watch of this very search, or of the same query under no other name.

    Two matters of a batch may have the same facts, and their names keep them apart.
    """
    runs = tables.searches
    search = connection.execute(runs.select().filter_by(id=search_id).with_for_update()).one()
    select = (
        sql.select(*watches.c["id", "name", "questions"], runs.c.query)
        .join_from(watches, runs)
        .where(watches.c.owner.is_not_distinct_from(owner))
        .where(runs.c.like_key.is_not_distinct_from(search.like_key))
        .order_by(watches.c.id)
    )
    if name:
        first = search.origin or search_id
        same_search = (runs.c.id == first) | (runs.c.origin == first)
        select = select.where(same_search | watches.c.name.is_(None) | (watches.c.name == name))
    wanted = _asking(search.query)
    return next((r for r in connection.execute(select).all() if _asking(r.query) == wanted), None)


def _asking(stored: Any) -> Query:
    """A judgment has several ids, and spacing changes no search."""
    query = load(Query, stored)
    return replace(query, like=None, text=" ".join((query.text or "").split()))


def advance(connection: Connection, id: int, search_id: int, pairs: Pairs) -> list[StoredMove]:
    """Make `search_id` the watch's latest run, and say how its hits differ from the last's."""
    row = _row(connection, id)
    ranking = searches.ranking(connection, search_id)
    update = {
        "search_id": search_id,
        "questions": _questions(connection, row),
        "ranking": list(ranking.items()),
        "seen": sorted(_seen(row)),
    }
    connection.execute(watches.update().filter_by(id=id), update)
    keep(connection, id, pairs)
    before = {key: rank for rank, (key, _) in enumerate(row.ranking, 1)}
    after = {key: rank for rank, key in enumerate(ranking, 1)}
    names = dict(row.ranking) | ranking
    return [
        StoredMove(names[key], before.get(key), after.get(key), key)
        for key in after | before
        if before.get(key) != after.get(key)
    ]


def reversals_shown(connection: Connection, id: int) -> dict[int, str | None]:
    """By key, best first, what reversed each hit of its last run, even one deleted since."""
    row, hits = _row(connection, id), tables.hits
    select = sql.select(hits.c.key, hits.c.detail["reversed_by"].as_string().label("by"))
    found = {
        hit.key: hit.by for hit in connection.execute(select.filter_by(search_id=row.search_id))
    }
    return {key: found.get(key) for key, _ in row.ranking}


def named(connection: Connection, moves: Sequence[StoredMove]) -> list[Move]:
    keys = [move.key or captions.key_of(connection, move.id) or 0 for move in moves]
    found = captions.of_keys(connection, keys)
    return [
        Move(move.id, move.before, move.after, found.get(key))
        for key, move in zip(keys, moves, strict=True)
    ]


def _seen(row: Any) -> set[int]:
    return {key for key, _ in row.ranking} if row.seen is None else set(row.seen)


def mark_seen(connection: Connection, id: int, search_id: int | None = None) -> None:
    """The hits of a run, by default the latest, are new no longer."""
    row = _row(connection, id)
    run = searches.without_hits(connection, row.search_id if search_id is None else search_id)
    seen = _seen(row).union(searches.ranking(connection, run.search_id))
    update = {"seen": sorted(seen), "seen_at": datetime.datetime.now(datetime.UTC)}
    connection.execute(watches.update().filter_by(id=id), update)


def remove_question(connection: Connection, search_id: int, question: str) -> bool:
    """Stop asking it at night. False if no watch of this search did."""
    rows = connection.execute(watches.select().filter_by(search_id=search_id)).all()
    asking = [row for row in rows if question in row.questions]
    for row in asking:
        left = [other for other in row.questions if other != question]
        connection.execute(watches.update().filter_by(id=row.id), {"questions": left})
    return bool(asking)


def dependents(connection: Connection, keys: Iterable[int]) -> Dependents:
    select = sql.select(watches, owners.visible(watches).label("visible")).join(tables.searches)
    rows = [
        row
        for some in chunked(set(keys), IN_LIST)
        for row in connection.execute(
            select.where(tables.searches.c.like_key.in_(some)).order_by(watches.c.id)
        )
    ]
    own = tuple(_watch(connection, row) for row in rows if row.visible)
    return Dependents(own, len(rows) - len(own))


def keep(connection: Connection, id: int, pairs: Pairs) -> None:
    connection.execute(matches.delete().filter_by(watch_id=id))
    present = still_present(connection, [key for key, _ in pairs])
    if rows := [
        {"watch_id": id, "key": key, "position": position, "pair": pair}
        for (key, position), pair in pairs.items()
        if key in present
    ]:
        connection.execute(matches.insert(), rows)


def pairs_of(connection: Connection, id: int) -> Pairs:
    rows = connection.execute(matches.select().filter_by(watch_id=id))
    return {(row.key, row.position): row.pair for row in rows}


def _asked(connection: Connection, search_id: int) -> list[str]:
    select = sql.select(answers.c.question).filter_by(search_id=search_id).order_by(answers.c.id)
    return list(connection.scalars(select))


def _questions(connection: Connection, row: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*row.questions, *_asked(connection, row.search_id)]))


def _watch(connection: Connection, row: Any) -> Watch:
    seen = _seen(row)
    unseen = [
        StoredMove(id, None, rank, key)
        for rank, (key, id) in enumerate(row.ranking, 1)
        if key not in seen
    ]
    new = tuple(move for move in named(connection, unseen) if move.judgment)
    questions = _questions(connection, row)
    return Watch(row.id, row.name, row.search_id, questions, row.created_at, new, row.seen_at)


def get(connection: Connection, id: int) -> Watch:
    return _watch(connection, _row(connection, id))


def every(connection: Connection) -> list[Watch]:
    select = watches.select().where(owners.visible(watches)).order_by(watches.c.id)
    return [_watch(connection, row) for row in connection.execute(select).all()]


def owners_of(connection: Connection) -> dict[int, str | None]:
    return {row.id: row.owner for row in connection.execute(sql.select(*watches.c["id", "owner"]))}


def remove(connection: Connection, id: int) -> None:
    _row(connection, id)
    connection.execute(watches.delete().filter_by(id=id))


def count(connection: Connection) -> int:
    return connection.scalar(sql.select(sql.func.count()).select_from(watches)) or 0
