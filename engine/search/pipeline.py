"""A search: find the likely causes, recall by words and by vector, rerank with LFESM, say why."""

from collections.abc import Sequence
from dataclasses import replace

from engine.backends import Backends
from engine.law.judgment import Judgment
from engine.ranking.match import CLOSE
from engine.results.filters import is_citable
from engine.results.searches import Hit, Query, Remarks, StageScores, Versions
from engine.search import holdings, reasons
from engine.search.look_ups import Listing, listing
from engine.search.ordering import Ranked, replacements_first, rerank
from engine.search.recall import Candidate, recall
from engine.search.remarks import remarks
from engine.search.scope import Scope, scope_of
from engine.store import history, judgments
from engine.store.searches import Found, Pairs


def search(backends: Backends, query: Query, settled: tuple[str, ...] | None = None) -> Found:
    """The best `query.k` hits. Nothing is written: the caller saves them.

    A saved search keeps the causes that its first run `settled` on.
    """
    query.check()
    position = backends.indexes.catch_up()
    versions = current_versions(backends, query)
    if listed := listing(backends, query):
        if settled is None:  # a saved search outlives its judgments
            listed.require_any()
        return _as_found(backends, query, listed, versions, position)
    scope = scope_of(backends, query, settled or ())
    ranked = in_order(backends, query, scope, recalled(backends, query, scope), {})
    return explained(backends, query, scope, ranked, versions, position)


def in_order(
    backends: Backends, query: Query, scope: Scope, candidates: Sequence[Candidate], pairs: Pairs
) -> list[Ranked]:
    ranked = _confirmed(backends, query, scope, candidates)
    if query.rerank and ranked:
        ranked = rerank(backends.reranker, scope.criteria, ranked, pairs, query.k)
    return replacements_first(ranked, reversals_of(backends, ranked[: query.k]))


def pairs_of(ranked: Sequence[Ranked]) -> Pairs:
    return {entry.place: entry.match.to_bytes() for entry in ranked if entry.match}


def explained(
    backends: Backends,
    query: Query,
    scope: Scope,
    ranked: Sequence[Ranked],
    versions: Versions,
    position: int,
) -> Found:
    best = ranked[: query.k]
    read = [*(entry.stored for entry in best), *filter(None, [scope.like])]
    return Found(
        query=query,
        like_key=scope.like_key,
        causes=scope.causes,
        cause_inferred=scope.inferred,
        hits=dict(zip((e.stored.key for e in best), _explain(backends, scope, best), strict=True)),
        versions=versions,
        log_position=position,
        pairs=pairs_of(ranked),
        edits={stored.key: stored.edits for stored in read},
        remarks=remarks(backends, query, scope, [entry.stored.judgment for entry in best]),
    )


def _as_found(
    backends: Backends, query: Query, listed: Listing, versions: Versions, position: int
) -> Found:
    scope = Scope(Judgment(""), listed.causes, False, None)
    entries = [Ranked(one, Candidate(one.key, None, None, 1.0), 1.0) for one in listed.judgments]
    hits = {
        one.key: replace(hit, snippet=listed.snippets.get(one.key, hit.snippet))
        for one, hit in zip(listed.judgments, _explain(backends, scope, entries), strict=True)
    }
    return Found(
        query=query,
        like_key=None,
        causes=listed.causes,
        cause_inferred=False,
        hits=hits,
        versions=versions,
        log_position=position,
        pairs={},
        edits={one.key: one.edits for one in listed.judgments},
        remarks=Remarks(looked_up=listed.looked_up, emptied_by=listed.emptied_by),
    )


def current_versions(backends: Backends, query: Query) -> Versions:
    return Versions(
        reader=backends.stage_version("reader"),
        vectoriser=backends.indexes.vectors.version,
        lfesm=backends.stage_version("lfesm") if query.rerank else None,
        search=backends.stage_version("search"),
    )


def ranked_depth(backends: Backends, query: Query) -> int:
    return max(query.k, backends.settings.search.rerank_depth) if query.rerank else query.k


def recalled(backends: Backends, query: Query, scope: Scope) -> list[Candidate]:
    indexes = backends.indexes
    depth = max(backends.settings.search.recall_depth, ranked_depth(backends, query) + 1)
    candidates = recall(
        indexes.text,
        indexes.vectors,
        scope.case,
        scope.families,
        query.filters,
        depth,
        scope.weights,
    )
    return [candidate for candidate in candidates if candidate.key != scope.like_key]


def _confirmed(
    backends: Backends, query: Query, scope: Scope, candidates: Sequence[Candidate]
) -> list[Ranked]:
    """The best candidates by fused score, confirmed against SQL: an index may be behind."""
    wanted = ranked_depth(backends, query)
    confirmed: list[Ranked] = []
    while candidates and (missing := wanted - len(confirmed)):
        some, candidates = candidates[:missing], candidates[missing:]
        with backends.database.read() as connection:
            found = judgments.fetch(
                connection, [candidate.key for candidate in some], backends.schemas
            )
        for candidate in some:
            if (stored := found.get(candidate.key)) and (
                not scope.causes or set(scope.families) & set(stored.families)
            ):
                share = scope.criteria.share_of_charges(stored.judgment)
                score = round(candidate.fused * share, 6)
                confirmed.append(Ranked(stored, replace(candidate, fused=score), score))
    return sorted(confirmed, key=lambda entry: entry.order)


def reversals_of(backends: Backends, entries: Sequence[Ranked]) -> dict[str, str]:
    with backends.database.read() as connection:
        return history.reversals(connection, [entry.stored for entry in entries], backends.schemas)


def _explain(backends: Backends, scope: Scope, best: Sequence[Ranked]) -> list[Hit]:
    case, schemas = scope.case, backends.schemas
    found = [entry.stored.judgment for entry in best]
    reversals = reversals_of(backends, best)
    snippets, groups = reasons.snippets(case, found), reasons.serial_groups(found)
    hits = []
    for place, (entry, hit) in enumerate(zip(best, found, strict=True)):
        candidate, match = entry.candidate, entry.match
        hits.append(
            Hit(
                rank=place + 1,
                id=entry.stored.id,
                score=entry.score,
                title=hit.title,
                case_number=hit.case_number,
                court=hit.court,
                date=hit.date,
                causes=hit.causes,
                snippet=snippets[place],
                elements=reasons.compared_elements(case, hit, schemas),
                revision=entry.stored.revision,
                scores=StageScores(
                    candidate.bm25, candidate.vector, candidate.fused, entry.win_rate
                ),
                closeness=entry.closeness,
                close=None if entry.closeness is None else entry.closeness >= CLOSE,
                passages=reasons.aligned_passages(case, hit, match.alignments if match else ()),
                authority=hit.authority,
                outcome=hit.outcome,
                reversed_by=reversals.get(entry.stored.id),
                group=groups[place],
                notes=reasons.notes(case, hit, schemas),
                citations=hit.citations,
                citable=is_citable(hit),
                winner=hit.winner,
                claims=hit.claims,
                convictions=hit.convictions,
                quotations=holdings.quotations(hit),
                holding=holdings.holding(case, hit),
                link=entry.stored.link,
                outdated=entry.stored.outdated,
            )
        )
    return hits
