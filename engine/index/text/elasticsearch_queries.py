"""The fields of the text index on a search server, and conditions as its JSON queries."""

from more_itertools import chunked

from engine.index.conditions import Between, Condition, Consecutive, Joined, OneOf
from engine.index.text.fields import FACETS
from engine.index.text.server import Json

# A server takes 65,536 values in one clause.
_VALUES_A_CLAUSE = 60_000
_TERMS = {"type": "text", "analyzer": "whitespace"}

PROPERTIES: Json = {
    **{name: {"type": "long"} for name in ("key", "position", "figures")},
    **{name: {"type": "long", "index": False} for name in ("name", "newest", "oldest", "highest")},
    "day": {"type": "integer"},
    "tags": {"type": "keyword", "doc_values": False},
    "cites": {"type": "keyword"},
    **{name: {"type": "keyword", "index": False} for name in FACETS},
    **{name: {**_TERMS, "index_options": "freqs"} for name in ("facts", "reasoning", "characters")},
    "text": _TERMS,
    "parts": _TERMS,
}


def query_of(condition: Condition) -> Json:
    match condition:
        case OneOf(field, values):
            lists = [{"terms": {field: some}} for some in chunked(values, _VALUES_A_CLAUSE)]
            return {"bool": {"filter": _any(lists)}}
        case Consecutive(field, [term]):
            return {"term": {field: {"value": term}}}
        case Consecutive(field, run):
            return {"match_phrase": {field: " ".join(run)}}
        case Between(field, low, high):
            return {"bool": {"filter": {"range": {field: {"gte": low, "lte": high}}}}}
        case Joined():
            required = list(map(query_of, condition.required))
            if condition.either:
                required.append(_any(list(map(query_of, condition.either))))
            # The cursor and the mark are documents too, but have no key.
            filters = list(map(query_of, condition.filters)) or [{"exists": {"field": "key"}}]
            clauses = {
                "must": required,
                "filter": filters,
                "should": list(map(query_of, condition.preferred)),
                "must_not": list(map(query_of, condition.excluded)),
            }
            return {"bool": clauses}


def _any(queries: list[Json]) -> Json:
    return {"bool": {"should": queries}} if queries else {"match_none": {}}
