"""How a list names a judgment, read without loading it."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sql
from more_itertools import chunked
from sqlalchemy import Connection

from engine.store.database import IN_LIST
from engine.store.tables import aliases, judgments

_OPENING_CHARACTERS = 30


@dataclass(frozen=True)
class Caption:
    """`name` is the judgment's title, or else its case number, or else its first words."""

    id: str
    name: str
    case_number: str | None
    court: str | None
    date: datetime.date | None


def of_keys(connection: Connection, keys: Iterable[int]) -> dict[int, Caption]:
    """Those of `keys` that exist."""
    title, number, court = (
        judgments.c.reading[field].as_string() for field in ("title", "case_number", "court")
    )
    opening = sql.func.substr(judgments.c.text, 1, _OPENING_CHARACTERS)
    name = sql.func.coalesce(title, number, opening)
    select = sql.select(*judgments.c["key", "id"], name, number, court, judgments.c.date)
    return {
        key: Caption(*caption)
        for some in chunked(set(keys), IN_LIST)
        for key, *caption in connection.execute(select.where(judgments.c.key.in_(some)))
    }


def key_of(connection: Connection, id: str) -> int | None:
    """None unless exactly one judgment goes by `id`."""
    keys = connection.scalars(sql.select(aliases.c.key).filter_by(id=id).distinct().limit(2)).all()
    return keys[0] if len(keys) == 1 else None
