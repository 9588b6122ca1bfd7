"""Stored laws, and the text of the articles that judgments cite."""

import datetime
import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.law.judgment import Judgment
from engine.law.statutes.articles import Statute
from engine.law.statutes.dating import Days, decided
from engine.law.statutes.editions import (
    Edition,
    Standing,
    Status,
    all_editions,
    choose_edition,
    in_force_from,
    status_today,
)
from engine.law.statutes.successors import CIVIL_CODE, CIVIL_CODE_FROM
from engine.results.articles import CitedArticle
from engine.results.searches import Hit
from engine.store.database import IN_LIST
from engine.store.tables import articles, editions, judgments

Fate = Literal["added", "updated", "duplicate"]

_MOST_CITED = 10


def save(connection: Connection, statute: Statute) -> Counter[Fate]:
    """Store each article under its law and edition."""
    law, keys = statute.law, _keys(connection)[statute.law]
    known = {edition.since: key for edition, key in keys.items()}
    for edition in (*statute.history, statute.edition):
        if edition.since not in known:
            known[edition.since] = edition.since
            row = {"law": law, "edition": edition.since, "adopted_only": edition.adopted_only}
            connection.execute(editions.insert(), row)
    of = {"law": law, "edition": known[statute.edition.since]}
    marked = {"stored": True, "adopted_only": statute.edition.adopted_only}
    connection.execute(editions.update().filter_by(**of).values(marked))
    rows = connection.execute(sql.select(articles.c.article, articles.c.text).filter_by(**of))
    before = {row.article: row.text for row in rows}
    fates: Counter[Fate] = Counter()
    for article, text in statute.articles.items():
        if article not in before:
            connection.execute(articles.insert(), {**of, "article": article, "text": text})
            fates["added"] += 1
        elif before[article] != text:
            connection.execute(articles.update().filter_by(**of, article=article).values(text=text))
            fates["updated"] += 1
        else:
            fates["duplicate"] += 1
    return fates


def stored_editions(connection: Connection) -> dict[str, list[datetime.date]]:
    found = {
        law: sorted(edition.since for edition in keys if edition.stored)
        for law, keys in _keys(connection).items()
    }
    return {law: days for law, days in found.items() if days}


def statuses(connection: Connection) -> dict[str, list[Status]]:
    """How each of the `stored_editions` stands today, in their order."""
    known = {law: all_editions(law, keys) for law, keys in _keys(connection).items()}
    return {
        law: [status_today(law, one, some)[1] for one in some if one.stored]
        for law, some in known.items()
    }


def texts(connection: Connection, law: str, article: str) -> dict[Edition, str | None]:
    """An article in every known edition of its law, oldest first."""
    keys = _keys(connection)[law]
    by_day = {edition.since: key for edition, key in keys.items()}
    select = sql.select(articles.c.edition, articles.c.text).filter_by(law=law, article=article)
    stored = {row.edition: row.text for row in connection.execute(select)}
    return {one: stored.get(by_day.get(one.since)) for one in all_editions(law, keys)}


def whole(connection: Connection, law: str) -> dict[Edition, dict[str, str]]:
    """The stored articles of every known edition of a law, oldest first."""
    keys = _keys(connection)[law]
    stored = defaultdict[datetime.date | None, dict[str, str]](dict)
    for row in connection.execute(sql.select(articles).filter_by(law=law).order_by("article")):
        stored[row.edition][row.article] = row.text
    by_day = {edition.since: key for edition, key in keys.items()}
    return {one: stored[by_day.get(one.since)] for one in all_editions(law, keys)}


def latest_decided(connection: Connection, keys: Iterable[int], limit: int) -> list[int]:
    """Of the judgments that cite an article, the latest. The undated come last."""
    select = sql.select(judgments.c.key, judgments.c.date)
    dated = (
        (row.date or datetime.date.min, row.key)
        for some in chunked(keys, IN_LIST)
        for row in connection.execute(select.where(judgments.c.key.in_(some)))
    )
    return [key for _, key in heapq.nlargest(limit, dated)]


def cited_in(connection: Connection, id: str, judgment: Judgment) -> tuple[CitedArticle, ...]:
    """Every article that a judgment cites, in its order."""
    return tuple(_resolve(connection, {id: judgment}))


def most_cited(
    connection: Connection, cases: Mapping[str, Hit | Judgment]
) -> tuple[CitedArticle, ...]:
    """Substantive law first, since nearly every judgment cites the same rules of procedure."""
    found = _resolve(connection, cases)
    return tuple(sorted(found, key=lambda a: ("诉讼" in a.law, -len(a.cited_by)))[:_MOST_CITED])


def _keys(connection: Connection) -> defaultdict[str, dict[Edition, datetime.date]]:
    """Each law's editions, with the date that their rows are stored under.

    That is the day of adoption where an edition was stored before its day of effect was known.
    """
    keys = defaultdict[str, dict[Edition, datetime.date]](dict)
    for row in connection.execute(sql.select(editions).order_by("edition")):
        since = in_force_from(row.law, row.edition)
        edition = Edition(since or row.edition, row.stored, bool(row.adopted_only) and not since)
        keys[row.law][edition] = row.edition
    return keys


def _days(case: Hit | Judgment) -> Days:
    """An undated judgment is also no earlier than the laws that it cites, nor later than today."""
    if isinstance(case, Hit):
        case = Judgment("", case_number=case.case_number, date=case.date, citations=case.citations)
    days = decided(case)
    if case.date:
        return days
    cites_code = any(citation.law == CIVIL_CODE and citation.basis for citation in case.citations)
    earliest = max(days.earliest, CIVIL_CODE_FROM) if cites_code else days.earliest
    return Days(earliest, max(earliest, datetime.date.today()))


def _resolve(connection: Connection, cases: Mapping[str, Hit | Judgment]) -> list[CitedArticle]:
    """An entry for each article and edition, with the ids of the judgments that cite it."""
    keys = _keys(connection)
    citers: dict[tuple[str, str, Edition | None, Standing], list[str]] = defaultdict(list)
    for id, case in cases.items():
        days = _days(case)
        for one in case.citations:
            citers[one.law, one.article, *choose_edition(one.law, days, keys[one.law])].append(id)
    stored_as = {
        (law, one.since): key for law in keys for one, key in keys[law].items() if one.stored
    }
    wanted = ((law, article, stored_as[law, one.since]) for law, article, one, _ in citers if one)
    key = sql.tuple_(articles.c.law, articles.c.article, articles.c.edition)
    found = {
        (row.law, row.article, row.edition): row.text
        for some in chunked(wanted, IN_LIST)
        for row in connection.execute(sql.select(articles).where(key.in_(some)))
    }
    return [
        CitedArticle(law, article, standing, one.since, text, tuple(ids), one.adopted_only)
        if one and (text := found.get((law, article, stored_as[law, one.since]))) is not None
        else CitedArticle(law, article, "missing", None, None, tuple(ids))
        for (law, article, one, standing), ids in citers.items()
    ]
