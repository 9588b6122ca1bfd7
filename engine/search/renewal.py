"""Run a saved search again, and stop as soon as it is plain that its hits are the same."""

from engine.backends import Backends
from engine.results.searches import SearchResult
from engine.search import pipeline
from engine.search.look_ups import listing
from engine.search.scope import scope_of
from engine.store import changes, history, watches
from engine.store.searches import Found, Pairs


def renew(backends: Backends, watch_id: int, last: SearchResult) -> tuple[Found | None, Pairs]:
    """Its new run; or None if the `last` stands, with its pair matches if any of them is new.

    The models must be those of the last run. That stands if it has the same hits, uncorrected and
    in the same order, and each is as much reversed as it was.
    """
    query = last.query
    if not query.rerank or listing(backends, query):
        return pipeline.search(backends, query, last.causes), {}
    position = backends.indexes.catch_up()
    scope = scope_of(backends, query, last.causes)
    candidates = pipeline.recalled(backends, query, scope)
    keys = [candidate.key for candidate in candidates[: pipeline.ranked_depth(backends, query)]]
    with backends.database.read() as connection:
        pairs = watches.pairs_of(connection, watch_id)
        shown = watches.reversals_shown(connection, watch_id)
        if (
            changes.places(connection, keys) == pairs.keys()
            and shown.keys() <= set(keys)
            and not any(shown.values())
            and not history.any_appealed(connection, shown)
        ):
            return None, {}

    ranked = pipeline.in_order(backends, query, scope, candidates, pairs)
    best = ranked[: query.k]
    if all(entry.stored.position <= last.log_position for entry in best):
        reversals = pipeline.reversals_of(backends, best)
        if [(e.stored.key, reversals.get(e.stored.id)) for e in best] == list(shown.items()):
            return None, pipeline.pairs_of(ranked)
    return pipeline.explained(backends, query, scope, ranked, last.versions, position), {}
