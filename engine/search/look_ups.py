"""A query of keywords, a number or an article names its judgments: it has no facts to compare."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.backends import Backends
from engine.errors import InputError, NotFoundError
from engine.law.reference.causes import families, normalise_causes
from engine.law.reference.typed_numbers import read_typed_number
from engine.law.statutes.provisions import format_article, parse_provisions
from engine.law.statutes.titles import is_known
from engine.results.emptiness import Obstacle
from engine.results.filters import Filters
from engine.results.searches import LookedUp, Query
from engine.search.keywords.excerpts import excerpts
from engine.search.keywords.matching import matching
from engine.search.numbers import numbered
from engine.search.obstacles import obstacles
from engine.store import judgments, statutes
from engine.store.judgments import Stored


@dataclass(frozen=True)
class Listing:
    """The latest of the judgments that a query names. `absent` if the corpus has none at all."""

    looked_up: LookedUp
    causes: tuple[str, ...]
    judgments: tuple[Stored, ...]
    absent: bool
    emptied_by: tuple[Obstacle, ...] = ()
    # By key, where keywords say which words matter.
    snippets: Mapping[int, str] = field(default_factory=dict)

    def require_any(self) -> None:
        if self.absent and self.looked_up.kind == "number":
            raise NotFoundError("number_not_stored", number=self.looked_up.name)
        if self.absent:
            raise NotFoundError("article_not_cited", article=self.looked_up.name)


def listing(backends: Backends, query: Query) -> Listing | None:
    """None if the query is facts. Its causes and filters hold, as in any search."""
    text = (query.text or "").strip()
    if query.keywords or len(text) == 1:  # a lone character is no term of BM25's
        return _by_keywords(backends, query)
    if (keys := _by_number(backends, text)) is not None:
        return _listing(backends, query, LookedUp("number", text, len(keys)), keys)
    if articles := _articles(backends, text):
        keys = backends.indexes.text.matching((), Filters(article=articles))
        return _listing(backends, query, LookedUp("article", "、".join(articles), len(keys)), keys)
    return None


def _by_keywords(backends: Backends, query: Query) -> Listing:
    text = query.text or ""
    found = matching(backends, text, query.filters, query.causes)
    latest = backends.indexes.text.find(found.condition, "date", 0, query.k, 0)
    with backends.database.read() as connection:
        stored = judgments.fetch(connection, latest.page, backends.schemas)
    listed = tuple(stored[key] for key in latest.page if key in stored)
    snippets = {one.key: excerpts(found.expression, one.judgment)[0].text for one in listed}
    looked_up = LookedUp("keywords", text, latest.total)
    return Listing(looked_up, normalise_causes(query.causes), listed, False, snippets=snippets)


def _by_number(backends: Backends, text: str) -> list[int] | None:
    if number := read_typed_number(text):
        keys = numbered(backends, number)
        if keys or number.certain:
            return keys
    return None


def _articles(backends: Backends, text: str) -> tuple[str, ...]:
    """A sentence may end like a title, so the law must be known, in title marks, or cited."""
    try:
        provisions = parse_provisions([text])
    except InputError:
        return ()
    if not all(one.article for one in provisions):
        return ()
    for law in {one.law for one in provisions}:
        if not is_known(law) and not text.startswith(f"《{law}》"):
            cited = Filters(article=(format_article(law, None),))
            try:
                if not backends.indexes.text.matching((), cited):
                    return ()
            except InputError:
                return ()
    return tuple(
        format_article(one.law, one.article, [one.part] if one.part else []) for one in provisions
    )


def _listing(backends: Backends, query: Query, asked: LookedUp, keys: list[int]) -> Listing:
    causes, passing = normalise_causes(query.causes), set(keys)
    emptied_by: tuple[Obstacle, ...] = ()
    if keys and (causes or query.filters):
        within = families(causes) if causes else ()
        passing.intersection_update(backends.indexes.text.matching(within, query.filters))
        if not passing:
            emptied_by = obstacles(backends.indexes.text, within, query.filters, among=keys)
    with backends.database.read() as connection:
        latest = statutes.latest_decided(connection, passing, query.k)
        stored = judgments.fetch(connection, latest, backends.schemas)
    found = tuple(stored[key] for key in latest if key in stored)
    return Listing(
        LookedUp(asked.kind, asked.name, len(passing)), causes, found, not keys, emptied_by
    )
