"""The decided cases near a search's query, far more of them than it has hits."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.backends import Backends
from engine.law.elements.extraction import read_as
from engine.law.holdings.favour import DECIDED
from engine.law.judgment import Judgment, Side
from engine.law.parse import parse_query
from engine.law.reference.causes import families
from engine.progress import silent
from engine.ranking.match import CLOSE
from engine.results.searches import SearchResult
from engine.search.closeness import Criteria
from engine.store import digests, judgments, pools, searches
from engine.store.pools import CasePool
from engine.store.searches import Found

# If a side won none of the cases compared, so many of its nearest wins are looked for beyond them.
_SOUGHT = 5
_PATIENCE = 5
_SIDES: tuple[Side, ...] = ("plaintiff", "defendant")


def case_of(backends: Backends, search: SearchResult) -> Judgment:
    """The query's facts, read under the cause that was searched, or else the likeliest."""
    if search.looked_up:
        return Judgment("", causes=search.causes)
    if search.query.like is None:
        case = parse_query(search.query.text or "", backends.schemas)
    else:
        with backends.database.read() as connection:
            case = judgments.find(connection, search.query.like, backends.schemas).judgment
    causes = search.causes[:1] if search.cause_inferred else search.causes
    causes = causes or case.causes or tuple(one.cause for one in search.cause_candidates[:1])
    return replace(read_as(case, causes, backends.schemas), causes=causes)


def close_keys(pool: CasePool) -> list[int]:
    return [key for key, near in pool.compared if near >= CLOSE]


def pool_of(backends: Backends, search: SearchResult, case: Judgment) -> CasePool:
    """As it was saved, unless the corpus or a version has moved on since."""
    indexes = backends.indexes
    position = indexes.catch_up_one(indexes.guarded_text, _PATIENCE, silent)
    versions = [backends.stage_version(stage) for stage in ("reader", "search", "lfesm")]
    depth = backends.settings.search.recall_depth
    state = " ".join([str(position), str(depth), *versions])
    with backends.database.read() as connection:
        saved = pools.get(connection, search.search_id)
    if saved and saved.state == state:
        return saved
    with backends.database.read() as connection:
        hits = list(searches.ranking(connection, search.search_id))
        itself = searches.like_key(connection, search.search_id)
    pool = replace(_gather(backends, search, case, hits, itself, depth), state=state)
    with backends.database.write() as connection:
        pools.save(connection, search.search_id, pool)
    return pool


def pool_beside(backends: Backends, found: Found) -> CasePool | None:
    """A smaller pool, for a batch's workbook. Most of it was read for the search just now."""
    if not found.query.rerank:
        return None
    search = SearchResult(
        *(0, found.causes, found.cause_inferred, tuple(found.hits.values()), found.query),
        *(found.versions, found.log_position, datetime.datetime.now(datetime.UTC)),
        **vars(found.remarks),
    )
    case, depth = case_of(backends, search), backends.settings.search.rerank_depth
    return _gather(backends, search, case, list(found.hits), found.like_key, depth)


def _gather(
    backends: Backends,
    search: SearchResult,
    case: Judgment,
    hits: Sequence[int],
    itself: int | None,
    depth: int,
) -> CasePool:
    if search.looked_up:
        return CasePool(tuple((key, 1.0) for key in hits))
    text, within, given = backends.indexes.text, _causes(search), search.query.filters
    found = text.search(case.facts, within, replace(given, outcome=given.outcome or DECIDED), depth)
    compared = {*hits, *(one.key for one in found)} - {itself or 0}
    near = _nearest_first(backends, search, case, compared)
    with backends.database.read() as connection:
        results = digests.fetch(connection, compared, backends.stage_version("reader")).values()
    lacking = {*_SIDES} - {digest.favoured for digest in results}
    sought = {
        one.key
        for side in (lacking if len(found) == depth and not given.winner else ())
        for one in text.search(case.facts, within, replace(given, winner=(side,)), _SOUGHT)
    }
    return CasePool(near, _nearest_first(backends, search, case, sought - {*compared, itself or 0}))


def _nearest_first(
    backends: Backends, search: SearchResult, case: Judgment, keys: Iterable[int]
) -> tuple[tuple[int, float], ...]:
    with backends.database.read() as connection:
        stored = judgments.fetch(connection, keys, backends.schemas)
    others = [one.judgment for one in stored.values()]
    likely = {one.cause: one.probability for one in search.cause_candidates}
    criteria = Criteria(case, likely, bool(search.absent_cause))
    matches = backends.reranker.match_directly(case, others) if others else []
    nears = (
        criteria.closeness(match.closeness, other)
        for match, other in zip(matches, others, strict=True)
    )
    return tuple(sorted(zip(stored, nears, strict=True), key=lambda pair: (-pair[1], pair[0])))


def _causes(search: SearchResult) -> tuple[str, ...]:
    """Of causes that were only guessed, the likeliest and those that gave a close hit."""
    searched = families(search.causes) if search.causes else ()
    if not search.cause_inferred:
        return searched
    fruitful = {cause for hit in search.hits if hit.close for cause in families(hit.causes)}
    return tuple(cause for cause in searched if cause == searched[0] or cause in fruitful)
