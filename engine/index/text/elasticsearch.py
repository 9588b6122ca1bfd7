"""The text index on Elasticsearch, using only what versions 8 and 9 share with OpenSearch.

The configured name is an alias of one generation, an index called `NAME.generation-…`. Every
document's version is its log position, so the server itself turns a stale write away.
"""

import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from engine.errors import LeianError, SetupError, UnavailableError
from engine.index.base import Follower, Scored, best
from engine.index.conditions import Condition, Matches, OneOf, Order
from engine.index.terms import field_terms
from engine.index.text.elasticsearch_queries import PROPERTIES, query_of
from engine.index.text.fields import FACETS, LAYOUT, SORTS, stored_fields
from engine.index.text.filtering import passing
from engine.index.text.server import Json, Reply, Server, retried
from engine.results.changes import Changes
from engine.results.filters import Filters
from engine.settings import ElasticsearchSettings

_PAGE = 10_000
# No facet has more values in one shard, and a shard that gives them all counts exactly.
_EVERY_VALUE = 1_000_000
# A document with no fields, whose version is the cursor.
_CURSOR = "cursor"
# Another, whose version is the mark.
_MARK = "mark"
_DEFINITION = {
    # How long a deletion's version is remembered, and so how stale a write it can turn away.
    "settings": {"index.gc_deletes": "1h"},
    "mappings": {
        "dynamic": "strict",
        "_source": {"enabled": False},
        "properties": PROPERTIES,
    },
}


class ElasticsearchIndex:
    """A `TextIndex` on a server. Only writing creates it."""

    def __init__(self, settings: ElasticsearchSettings) -> None:
        self._server = Server(settings)
        self._alias = settings.index
        self._prefix = f"{settings.index}.generation-"
        self._seen = threading.local()

    def cursor(self) -> int:
        _, cursor = self._state()
        self._seen.cursor = cursor
        return cursor

    def mark(self) -> int:
        document = _read(self._server, self._alias, "GET", f"_doc/{_MARK}?_source=false")
        return int(document.get("_version", 0))

    def intact(self, thorough: bool = False) -> bool:
        """The server checks its own files. A generation's name tells its layout."""
        name, _ = self._state()
        return not name or name.startswith(f"{self._prefix}v{LAYOUT}-")

    def remnants(self) -> list[int] | None:
        """The server merges its own segments."""
        return None

    def apply(self, changes: Changes) -> None:
        name, _ = self._state()
        if name:
            _ServerGeneration(self._server, name).apply(changes)
        elif getattr(self._seen, "cursor", 0):
            # These changes follow on from what is gone: saving their position would hide the gap.
            raise UnavailableError(
                "search_server_lost_index", server=self._server.address, index=self._alias
            )
        else:
            with self.rebuild() as first:
                first.apply(changes)
        self._seen.cursor = changes.position

    def contents(self) -> Iterator[tuple[int, int]]:
        return _contents(self._server, self._alias)

    def search(
        self, facts: str, families: Sequence[str], filters: Filters, limit: int
    ) -> list[Scored]:
        wanted = query_of(passing(families, filters))
        should = [
            {"term": {field: {"value": term, "boost": weight}}}
            for field, term, weight in field_terms(facts)
        ]
        if not should or limit < 1:
            return []
        query = {"bool": {"filter": wanted, "should": should, "minimum_should_match": 1}}
        hits = _hits(self._server, self._alias, query, ["_score", "key"], min(limit, _PAGE))
        return best(((key, score) for score, key in islice(hits, limit)), limit)

    def matching(self, families: Sequence[str], filters: Filters) -> list[int]:
        return self.column(passing(families, filters), "key")[0]

    def column(self, condition: Condition, *names: str) -> list[list[int]]:
        sort = list(dict.fromkeys(["key", *names]))
        rows = list(_hits(self._server, self._alias, query_of(condition), sort))
        return [[row[place] for row in rows] for place in map(sort.index, names)]

    def find(
        self, condition: Condition, order: Order, start: int, limit: int, facet_values: int
    ) -> Matches:
        query, by_score = query_of(condition), order not in SORTS
        column, descending = SORTS.get(order, SORTS["date"])
        sort: list[str | Json] = ["_score"] if by_score else []
        sort += [{column: "desc" if descending else "asc"}, "key"]
        terms = {"size": facet_values, "shard_size": _EVERY_VALUE}
        facets = {name: {"terms": {"field": name, **terms}} for name in FACETS if facet_values}
        counted = self._counted(query, facets)
        total = counted.get("hits", {}).get("total", {}).get("value", 0)
        end = start + limit if start < total and limit else 0
        hits = _hits(self._server, self._alias, query, sort, min(end, _PAGE))
        return Matches(
            total,
            {row[-1]: row[0] if by_score else None for row in islice(hits, min(start, end), end)},
            {
                name: {bucket["key"]: bucket["doc_count"] for bucket in facet["buckets"]}
                for name, facet in counted.get("aggregations", {}).items()
            },
        )

    def times_cited(self, names: Sequence[str] | None = None) -> dict[str, int]:
        query = query_of(OneOf("cites", names)) if names is not None else {"match_all": {}}
        composite: Json = {"size": _PAGE, "sources": [{"name": {"terms": {"field": "cites"}}}]}
        counts: dict[str, int] = {}
        while True:
            counted = self._counted(query, {"cited": {"composite": composite}})
            cited = counted.get("aggregations", {}).get("cited", {"buckets": []})
            counts |= {one["key"]["name"]: one["doc_count"] for one in cited["buckets"]}
            if len(cited["buckets"]) < _PAGE:
                return counts if names is None else {n: counts[n] for n in names if n in counts}
            composite["after"] = cited["after_key"]

    @contextmanager
    def rebuild(self) -> Iterator[Follower]:
        name = f"{self._prefix}v{LAYOUT}-{uuid.uuid4().hex[:12]}"
        generation = _ServerGeneration(self._server, name)
        self._sweep()
        try:
            replaced, _ = self._state()
            generation.create()
            yield generation
            actions = [{"add": {"index": generation.name, "alias": self._alias}}]
            if replaced:
                actions.append({"remove": {"index": replaced, "alias": self._alias}})
            self._server.call("POST", "/_aliases", {"actions": actions})
        finally:
            with suppress(LeianError):  # what is left now is swept by the next rebuild
                self._sweep()

    def close(self) -> None:
        self._server.close()

    def _counted(self, query: Json, aggregations: Json) -> Json:
        body = {"query": query, "size": 0, "track_total_hits": True, "aggs": aggregations}
        path = "_search?allow_partial_search_results=false"
        return _read(self._server, self._alias, "POST", path, body)

    def _state(self) -> tuple[str | None, int]:
        name, cursor = _read_cursor(self._server, self._alias)
        if name and not name.startswith(self._prefix):
            raise SetupError(
                "search_server_foreign_index", server=self._server.address, index=self._alias
            )
        return name, cursor

    def _sweep(self) -> None:
        """Delete the generations that were replaced or abandoned."""
        for name, index in self._server.call("GET", f"/{self._prefix}*/_alias").items():
            if self._alias not in index["aliases"]:
                self._server.request("DELETE", f"/{name}")


class _ServerGeneration:
    def __init__(self, server: Server, name: str) -> None:
        self._server = server
        self.name = name
        self._write_alias = f"{name}.write"

    def create(self) -> None:
        aliases: Json = {self._write_alias: {}}
        self._server.call("PUT", f"/{self.name}", {**_DEFINITION, "aliases": aliases})

    def cursor(self) -> int:
        return _read_cursor(self._server, self.name)[1]

    def apply(self, changes: Changes) -> None:
        if changes.position < self.cursor():
            return
        removals = [[_action("delete", key, position)] for key, position in changes.removed.items()]
        puts = [
            [_action("index", entry.key, entry.position), stored_fields(entry)]
            for entry in changes.put
        ]
        if changes.mark:
            self._server.bulk(self._write_alias, [[_action("index", _MARK, changes.mark), {}]])
        self._server.bulk(self._write_alias, [*removals, *puts])
        if self._server.call("POST", f"/{self.name}/_refresh")["_shards"]["failed"]:
            raise UnavailableError("search_server_shard", server=self._server.address)
        self._server.bulk(self._write_alias, [[_action("index", _CURSOR, changes.position), {}]])

    def contents(self) -> Iterator[tuple[int, int]]:
        return _contents(self._server, self.name)


def _action(kind: str, key: int | str, position: int) -> Json:
    return {kind: {"_id": str(key), "version": position, "version_type": "external_gte"}}


def _read_cursor(server: Server, index: str) -> tuple[str | None, int]:
    """The index that a name stands for, if there is one, and its cursor."""
    document = _read(server, index, "GET", f"_doc/{_CURSOR}?_source=false")
    return document.get("_index"), document.get("_version", 0)


def _read(server: Server, index: str, method: str, path: str, body: Json | None = None) -> Json:
    """Nothing if there is no such index. A read that a rebuild cut short is made again."""

    def cut_short(reply: Reply) -> bool:
        return bool(reply.error) and reply.error.get("index") != index

    reply = retried(lambda: server.request(method, f"/{index}/{path}", body), cut_short)
    if cut_short(reply):
        raise server.failure(reply)
    return {} if reply.error else reply.body


def _contents(server: Server, index: str) -> Iterator[tuple[int, int]]:
    hits = _hits(server, index, {"exists": {"field": "key"}}, ["key", "position"])
    return ((key, position) for key, position in hits)


def _hits(
    server: Server, index: str, query: Json, sort: Sequence[str | Json], page: int = _PAGE
) -> Iterator[list[Any]]:
    """The sort values of every hit, fetched a page at a time as they are asked for."""
    path = "_search?allow_partial_search_results=false&filter_path=hits.hits.sort,error"
    body = {
        "query": query,
        "sort": sort,
        "size": page,
        "stored_fields": "_none_",
        "track_total_hits": False,
    }
    while True:
        hits = _read(server, index, "POST", path, body).get("hits", {}).get("hits", [])
        yield from (hit["sort"] for hit in hits)
        if len(hits) < page:
            return
        body["search_after"] = hits[-1]["sort"]
