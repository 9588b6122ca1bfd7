"""Find: every judgment that matches keywords and filters, counted, and a page of them shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import get_args

from more_itertools import chunked

from engine import limits
from engine.backends import Backends
from engine.errors import InputError
from engine.index.text.fields import FACETS
from engine.law.reference.case_names import names_of
from engine.law.statutes.provisions import format_article
from engine.progress import Progress, silent
from engine.results.filters import Filters, is_citable
from engine.results.found import FacetCount, FindResult, FoundJudgment, Sort
from engine.search import holdings
from engine.search.keywords.excerpts import excerpts
from engine.search.keywords.expressions import Expression, Named
from engine.search.keywords.matching import Matching, matching
from engine.search.keywords.ordering import in_order, settled_sort
from engine.store import history, judgments
from engine.store.judgments import Stored

FACET_VALUES = 100
MOST_LISTED = 100_000
_JUDGMENTS_A_READ = 200


@dataclass(frozen=True)
class KeywordQuery:
    """No `text` matches every judgment, and no `causes` any cause."""

    text: str = ""
    filters: Filters = field(default_factory=Filters)
    causes: tuple[str, ...] = ()
    sort: Sort = "relevance"

    def matching(self, backends: Backends, progress: Progress) -> tuple[Matching, Sort]:
        if self.sort not in get_args(Sort):
            raise InputError("sort_unknown", sort=self.sort, choices=get_args(Sort))
        found = matching(backends, self.text, self.filters, self.causes, progress)
        return found, settled_sort(self.sort, found.expression)


def find(
    backends: Backends, query: KeywordQuery, page: int = 1, k: int = 10, progress: Progress = silent
) -> FindResult:
    if not 1 <= k <= limits.HITS:
        raise InputError("hits_out_of_range", k=k, limit=limits.HITS)
    if page < 1:
        raise InputError("page_out_of_range", page=page)
    (found, sort), index = query.matching(backends, progress), backends.indexes.text
    start = (page - 1) * k
    matches = in_order(index, found.condition, sort, start, k, FACET_VALUES)
    cited_by = None
    if isinstance(number := found.expression, Named) and number.field == "number":
        cited_by = sum(index.times_cited([number.value]).values())
    return FindResult(
        query=query.text,
        total=matches.total,
        page=page,
        k=k,
        sort=sort,
        hits=tuple(hit for hit, _ in _hits(backends, found.expression, matches.page, start)),
        facets={name: _facet(name, matches.facets.get(name, {})) for name in FACETS},
        cited_by=cited_by,
    )


def every_match(
    backends: Backends, query: KeywordQuery, progress: Progress = silent
) -> Iterator[tuple[FoundJudgment, Stored]]:
    """In order, read as they are asked for."""
    (found, sort), index = query.matching(backends, progress), backends.indexes.text
    if (total := index.find(found.condition, "date", 0, 0, 0).total) > MOST_LISTED:
        raise InputError("too_many_to_export", count=total, limit=MOST_LISTED)
    page = in_order(index, found.condition, sort, 0, total).page
    for hit, stored in _hits(backends, found.expression, page, 0):
        progress("exporting", hit.rank, total)
        yield hit, stored


def _facet(name: str, counts: Mapping[str, int]) -> tuple[FacetCount, ...]:
    def shown(value: str) -> str | int:
        law, _, article = value.rpartition(":")
        if name == "article" and law:
            return format_article(law, article)
        return int(value) if name == "year" else value

    ranked = sorted(counts, key=lambda value: (-counts[value], value))
    return tuple(FacetCount(shown(value), counts[value]) for value in ranked)


def _hits(
    backends: Backends, expression: Expression, scores: Mapping[int, float | None], start: int
) -> Iterator[tuple[FoundJudgment, Stored]]:
    """Confirmed against SQL: the index may not yet have lost one that was deleted."""
    schemas = backends.schemas
    for ranked in chunked(enumerate(scores, start + 1), _JUDGMENTS_A_READ):
        with backends.database.read() as connection:
            found = judgments.fetch(connection, [key for _, key in ranked], schemas)
            reversals = {
                key: history.reversed_by(connection, one.judgment, schemas)
                for key, one in found.items()
            }
        names = {key: name for key in found for name in names_of(found[key].judgment)[:1]}
        cited = backends.indexes.text.times_cited(sorted(set(names.values())))
        for rank, key in ranked:
            if not (stored := found.get(key)):
                continue
            one, shown = stored.judgment, excerpts(expression, stored.judgment)
            hit = FoundJudgment(
                rank=rank,
                id=stored.id,
                score=scores[key],
                title=one.title,
                case_number=one.case_number,
                court=one.court,
                court_level=one.court_level,
                instance=one.instance,
                date=one.date,
                causes=one.causes,
                snippet=shown[0].text,
                excerpts=shown,
                revision=stored.revision,
                authority=one.authority,
                outcome=one.outcome,
                reversed_by=reversals[key],
                citations=one.citations,
                citable=is_citable(one),
                winner=one.winner,
                claims=one.claims,
                convictions=one.convictions,
                quotations=holdings.quotations(one),
                amount=one.amount,
                judges=tuple(judge.name for judge in one.judges),
                lawyers=tuple(lawyer.name for lawyer in one.lawyers),
                cited_as=names.get(key),
                cited_by=cited.get(names.get(key, ""), 0),
                link=stored.link,
                outdated=stored.outdated,
            )
            yield hit, stored
