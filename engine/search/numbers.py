"""Find judgments by a case number, or by the number of a guiding or library case."""

from engine.backends import Backends
from engine.errors import InputError, NotFoundError
from engine.index.text.fields import tagged
from engine.law.reference.case_names import name_of
from engine.law.reference.typed_numbers import TypedNumber, read_typed_number
from engine.store import judgments
from engine.store.judgments import Stored

_CHOICES_SHOWN = 20


def numbered(backends: Backends, number: TypedNumber) -> list[int]:
    """The keys of the judgments that bear the number, not of those that only mention it."""
    if number.kind == "case":
        with backends.database.read() as connection:
            return judgments.with_case_key(connection, number.key)
    backends.indexes.catch_up()
    return sorted(backends.indexes.text.column(tagged("number", [name_of(number)]), "key")[0])


def named(backends: Backends, name: str) -> Stored:
    """The one judgment with this id, or else with this number."""
    try:
        with backends.database.read() as connection:
            return judgments.find(connection, name, backends.schemas)
    except NotFoundError as error:
        number = read_typed_number(name) if error.code == "judgment_not_found" else None
        keys = numbered(backends, number) if number else []
        if not number or not (keys or number.certain):
            raise
    with backends.database.read() as connection:
        found = list(judgments.fetch(connection, keys[:_CHOICES_SHOWN], backends.schemas).values())
    if not found:
        raise NotFoundError("number_not_stored", number=name.strip())
    if len(found) > 1:
        choices = [_described(one) for one in found]
        raise InputError("number_ambiguous", count=len(keys), number=name.strip(), choices=choices)
    return found[0]


def _described(stored: Stored) -> str:
    one = stored.judgment
    details = (one.court, one.date, one.title or " ".join(one.text[:20].split()))
    return f"{stored.id} ({' '.join(str(detail) for detail in details if detail)})"
