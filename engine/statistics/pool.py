"""The decided cases near a search's query, far more of them than it has hits."""

from collections.abc import Sequence
from dataclasses import replace

from engine.backends import Backends
from engine.law.holdings.favour import DECIDED
from engine.law.judgment import Judgment, Side
from engine.law.reference.causes import families
from engine.law.reference.everyday import distinctive_facts
from engine.progress import silent
from engine.ranking.match import CLOSE
from engine.results.searches import SearchResult
from engine.search.closeness import closeness
from engine.search.scope import scope_of
from engine.store import judgments, pools, searches
from engine.store.pools import CasePool

# For each side, so many of its nearest wins are looked for beyond the cases that are compared.
_SOUGHT = 5
_PATIENCE = 5
_SIDES: tuple[Side, ...] = ("plaintiff", "defendant")


def case_of(backends: Backends, search: SearchResult) -> Judgment:
    """The query's facts, read under the cause that was searched."""
    return scope_of(backends, search.query, search.causes).case


def close_keys(pool: CasePool) -> list[int]:
    return [key for key, near in pool.compared if near >= CLOSE]


def pool_of(backends: Backends, search: SearchResult, case: Judgment) -> CasePool:
    """As it was saved, unless the corpus or a version has moved on since."""
    indexes = backends.indexes
    position = indexes.catch_up_one(indexes.guarded_text, _PATIENCE, silent)
    versions = [backends.stage_version(stage) for stage in ("reader", "search", "lfesm")]
    state = " ".join([str(position), str(backends.settings.search.recall_depth), *versions])
    with backends.database.read() as connection:
        saved = pools.get(connection, search.search_id)
    if saved and saved.state == state:
        return saved
    pool = _gather(backends, search, case, state)
    with backends.database.write() as connection:
        pools.save(connection, search.search_id, pool)
    return pool


def _gather(backends: Backends, search: SearchResult, case: Judgment, state: str) -> CasePool:
    with backends.database.read() as connection:
        hits = list(searches.ranking(connection, search.search_id))
        itself = searches.like_key(connection, search.search_id)
    if search.looked_up:
        return CasePool(state, tuple((key, 1.0) for key in hits))
    text, within, given = backends.indexes.text, _causes(search), search.query.filters
    decided = replace(given, outcome=given.outcome or DECIDED)
    found = text.search(case.facts, within, decided, backends.settings.search.recall_depth)
    compared = dict.fromkeys([*hits, *(one.key for one in found)])
    sought = [
        one.key
        for side in (_SIDES if not given.winner else ())
        for one in text.search(case.facts, within, replace(given, winner=(side,)), _SOUGHT)
        if one.key not in compared
    ]

    def nearest_first(keys: Sequence[int]) -> tuple[tuple[int, float], ...]:
        with backends.database.read() as connection:
            stored = judgments.fetch(connection, set(keys) - {itself or 0}, backends.schemas)
        others = [one.judgment for one in stored.values()]
        facts, other_cause = distinctive_facts(case.facts), bool(search.absent_cause)
        nears = (
            closeness(match.closeness, facts, other, other_cause)
            for match, other in zip(
                backends.reranker.match_directly(case, others), others, strict=True
            )
        )
        return tuple(sorted(zip(stored, nears, strict=True), key=lambda pair: (-pair[1], pair[0])))

    return CasePool(state, nearest_first(list(compared)), nearest_first(sought))


def _causes(search: SearchResult) -> tuple[str, ...]:
    """Of causes that were only guessed, the likeliest and those that gave a close hit."""
    searched = families(search.causes) if search.causes else ()
    if not search.cause_inferred:
        return searched
    fruitful = {cause for hit in search.hits if hit.close for cause in families(hit.causes)}
    return tuple(cause for cause in searched if cause == searched[0] or cause in fruitful)
