"""A case's documents at its other instances."""

import datetime
from collections.abc import Callable, Collection, Iterator, Sequence

import sqlalchemy as sql
from sqlalchemy import Connection

from engine.law.elements.schema_files import Schemas
from engine.law.holdings.history import is_review_of, is_unique
from engine.law.judgment import Judgment
from engine.law.reference.case_numbers import case_key
from engine.law.reference.courts import court_key
from engine.results.history import OtherInstance
from engine.store.judgments import Stored, matching
from engine.store.tables import judgments

_MOST_DOCUMENTS = 20

_Step = Callable[[Connection, Judgment, Schemas], list[Stored]]


def _is_same_case(above: Judgment, below: Judgment) -> bool:
    """The columns are as the stored readings have them, and a new reading may disagree."""
    number = below.case_number or ""
    if case_key(above.appealed_from or "") != case_key(number):
        return False
    return is_unique(number) or not below.court or court_key(below.court) in above.text


def _above(connection: Connection, judgment: Judgment, schemas: Schemas) -> list[Stored]:
    if not judgment.case_number:
        return []
    found = matching(
        connection, schemas, judgments.c.appealed_from == case_key(judgment.case_number)
    )
    return [one for one in found if _is_same_case(one.judgment, judgment)]


def _below(connection: Connection, judgment: Judgment, schemas: Schemas) -> list[Stored]:
    if not judgment.appealed_from:
        return []
    found = matching(
        connection, schemas, judgments.c.case_number == case_key(judgment.appealed_from)
    )
    return [one for one in found if _is_same_case(judgment, one.judgment)]


def reviews(connection: Connection, judgment: Judgment, schemas: Schemas) -> list[Stored]:
    """The documents in the corpus that decide an appeal against this very one."""
    return [
        one for one in _above(connection, judgment, schemas) if is_review_of(one.judgment, judgment)
    ]


def reversed_by(connection: Connection, judgment: Judgment, schemas: Schemas) -> str | None:
    """The id of a judgment in the corpus that reversed or remanded this one, wholly or in part."""
    appeals = reviews(connection, judgment, schemas)
    return next((a.id for a in appeals if a.judgment.outcome in ("reversed", "remanded")), None)


def reversals(connection: Connection, some: Sequence[Stored], schemas: Schemas) -> dict[str, str]:
    """`reversed_by` for those of a few judgments that were reversed, by their ids."""
    numbers = [case_key(one.judgment.case_number or "") for one in some]
    column = judgments.c.appealed_from
    appealed = set(connection.scalars(sql.select(column).where(column.in_(numbers))))
    return {
        one.id: replacement
        for one, number in zip(some, numbers, strict=True)
        if number in appealed and (replacement := reversed_by(connection, one.judgment, schemas))
    }


def any_appealed(connection: Connection, keys: Collection[int]) -> bool:
    """If not, none of a few judgments can have been reversed."""
    numbers = sql.select(judgments.c.case_number).where(judgments.c.key.in_(keys))
    appeals = judgments.alias()
    select = sql.select(appeals.c.key).where(appeals.c.appealed_from.in_(numbers))
    return connection.scalar(select.limit(1)) is not None


def _reached(
    connection: Connection, start: Stored, schemas: Schemas, step: _Step
) -> Iterator[Stored]:
    seen, waiting = {start.key}, [start]
    while waiting and len(seen) <= _MOST_DOCUMENTS:
        for one in step(connection, waiting.pop(0).judgment, schemas):
            if one.key not in seen:
                seen.add(one.key)
                waiting.append(one)
                yield one


def history(connection: Connection, stored: Stored, schemas: Schemas) -> tuple[OtherInstance, ...]:
    """The earliest first."""
    own, found = stored.judgment, []
    for step in (_below, _above):
        for one in _reached(connection, stored, schemas, step):
            other = one.judgment
            found.append(
                OtherInstance(
                    one.id,
                    "above" if step is _above else "below",
                    is_review_of(other, own) or is_review_of(own, other),
                    other.case_number,
                    other.court,
                    other.date,
                    other.instance,
                    other.document_type,
                    other.outcome,
                )
            )
    return tuple(sorted(found, key=lambda one: (one.date or datetime.date.max, one.id)))
