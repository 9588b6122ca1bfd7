"""The fields of the embedded text index, and conditions as tantivy's query objects."""

from collections.abc import Iterable

import tantivy
from tantivy import FieldType, Occur, Query

from engine.index.conditions import Between, Condition, Consecutive, Joined, OneOf
from engine.index.text.fields import FACETS

# A set of terms is read whole before the search starts, which pays only for many.
_FEW = 100


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("key", "day", "figures"):
        builder.add_integer_field(name, indexed=True, fast=True)
    for name in ("position", "name", "newest", "oldest", "highest"):
        builder.add_integer_field(name, fast=True)
    for name in ("tags", "cites", *FACETS):
        builder.add_text_field(
            name, fast=name in FACETS, tokenizer_name="raw", index_option="basic"
        )
    for name in ("facts", "reasoning", "characters"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    for name in ("text", "parts"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="position")
    return builder.build()


SCHEMA = _schema()


def query_of(condition: Condition) -> Query:
    match condition:
        case OneOf(field, values):
            if len(values) > _FEW:
                return _unscored(Query.term_set_query(SCHEMA, field, list(values)))
            return _unscored(_any(Query.term_query(SCHEMA, field, one, "basic") for one in values))
        case Consecutive(field, [term]):
            return Query.term_query(SCHEMA, field, term, "freq")
        case Consecutive(field, run):
            return Query.phrase_query(SCHEMA, field, list(run))
        case Between(field, low, high):
            return _unscored(Query.range_query(SCHEMA, field, FieldType.Integer, low, high))
        case Joined():
            return _joined(condition)


def bm25_queries(
    filters: Iterable[Joined], weights: Iterable[tuple[str, str, float]]
) -> list[Query]:
    """For each filter, those that pass it and hold one of the terms, each weighted in its field."""
    scored = _any(
        Query.boost_query(Query.term_query(SCHEMA, field, term, "freq"), weight)
        for field, term, weight in weights
    )
    return [_joined(one, scored) for one in filters]


def _joined(joined: Joined, *also: Query) -> Query:
    required = [
        *also,
        *map(query_of, joined.required),
        *map(_unscored, map(query_of, joined.filters)),
    ]
    if joined.either:
        required.append(_any(map(query_of, joined.either)))
    return Query.boolean_query(
        [
            *((Occur.Must, query) for query in required or [_unscored(Query.all_query())]),
            *((Occur.Should, query_of(one)) for one in joined.preferred),
            *((Occur.MustNot, query_of(one)) for one in joined.excluded),
        ]
    )


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)
