"""The facts that matter in law (要素), read from a judgment by the schema of its cause."""

from dataclasses import replace
from functools import lru_cache

from engine.law.elements.facts import Facts
from engine.law.elements.mentions import READERS
from engine.law.elements.schema import Field
from engine.law.elements.schema_files import Schemas
from engine.law.elements.sides import read_side
from engine.law.elements.weighing import weigh
from engine.law.judgment import Element, Judgment
from engine.law.parsing.clauses import with_clauses


def extract(judgment: Judgment, schemas: Schemas | None = None) -> tuple[Element, ...]:
    """The elements as the court found them, or as a pending case tells them, in schema order."""
    schema = (schemas or Schemas.load()).for_causes(judgment.causes)
    judgment = with_clauses(judgment)
    start, end = judgment.facts_span
    facts = Facts(judgment, start, end)
    listed, view = judgment.section("parties"), judgment.section("reasoning")
    parties = Facts(judgment, listed.start, listed.end) if listed else None
    reasoning = Facts(judgment, view.start, view.end) if view and view.start >= end else None
    decision, order = reasoning, judgment.section("ruling")
    if order and order.start >= end and any(field.in_ruling for field in schema.fields):
        decision = Facts(judgment, view.start if view and reasoning else order.start, order.end)
    elements = []
    for field in schema.fields:
        court = decision if field.in_ruling else reasoning
        found = _sides(field, facts) or weigh(field, facts, court)
        if field.in_parties and parties and not found:
            found = weigh(field, parties)
        elements += found
    absent = {element.name for element in elements if element.value is False}
    moot = {field.name for field in schema.fields if field.unless_false in absent}
    return tuple(element for element in elements if element.name not in moot)


def read_as(judgment: Judgment, causes: tuple[str, ...], schemas: Schemas) -> Judgment:
    """The judgment with the elements that matter for `causes`, read again only if need be."""
    if schemas.for_causes(judgment.causes).name == schemas.for_causes(causes).name:
        return judgment
    return _read_again(judgment, causes, schemas)


@lru_cache(maxsize=256)
def _read_again(judgment: Judgment, causes: tuple[str, ...], schemas: Schemas) -> Judgment:
    """A search wants a hit's elements for its signals, for the network and for its reasons."""
    return replace(judgment, elements=extract(replace(judgment, causes=causes), schemas))


def _sides(field: Field, facts: Facts) -> list[Element]:
    if not field.reader or field.reader in READERS:
        return []
    return [
        Element(field.name, value, start, end, clause.voice if clause else None)
        for value, start, end in read_side(facts, field.reader)
        for clause in [facts.judgment.clause_at(start)]
    ]
