"""One stretch of the matches in the order asked for, with exact counts of them all."""

from dataclasses import replace
from heapq import nlargest

from engine.index.base import TextIndex
from engine.index.conditions import Condition, Matches
from engine.index.text.fields import key_of_newest, name_hash
from engine.results.found import Sort
from engine.search.keywords.expressions import Expression, Together, Word, sought


def settled_sort(sort: Sort, expression: Expression) -> Sort:
    """Only words are more or less relevant. Without any, the latest come first."""
    scored = any(isinstance(term, Word | Together) for term in sought(expression))
    return "date" if sort == "relevance" and not scored else sort


def in_order(
    index: TextIndex,
    condition: Condition,
    sort: Sort,
    start: int,
    limit: int,
    facet_values: int = 0,
) -> Matches:
    if sort != "cited":
        return index.find(condition, sort, start, limit, facet_values)
    # A judgment is cited more as others arrive, so the count is no column of its own.
    cited = {name_hash(name): count for name, count in index.times_cited().items()}
    names, newest = index.column(condition, "name", "newest")
    ranked = zip((cited.get(name, 0) for name in names), newest, strict=True)
    page = {key_of_newest(one): None for _, one in nlargest(start + limit, ranked)[start:]}
    return replace(index.find(condition, "date", 0, 0, facet_values), page=page)
