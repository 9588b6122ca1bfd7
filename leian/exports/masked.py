"""A job's results with private numbers masked. Ids stay, since users join on them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from engine.backends import Backends
from engine.law.held import Conviction
from engine.law.private_numbers import MaskedText, mask
from engine.law.text.cleaning import clean
from engine.results.answers import Span
from engine.results.emptiness import Obstacle
from engine.results.questions import AskResult, DocumentAnswer
from engine.results.searches import Hit, Query, SearchResult, Stated
from engine.serialising import rewritten
from engine.store import judgments, searches
from workers.reports import BatchRow, RowOutcome

Quoted = TypeVar("Quoted", bound=Span | Stated)
AnyRow = TypeVar("AnyRow", bound=RowOutcome)

_GONE = MaskedText("")


def _own(name: str, value: str | int | float) -> str | int | float:
    """A column's name tells what its digits are, as 电话 or 金额 does before them in a sentence."""
    hidden = mask(f"{name}：{value}")[len(name) + 1 :]
    return value if hidden == str(value) else hidden


def outcome(row: AnyRow) -> AnyRow:
    """A message keeps the row's own id, where it names it."""
    row = replace(row, own_columns={name: _own(name, v) for name, v in row.own_columns.items()})
    if not row.message:
        return row
    own = row.id if row.id and mask(row.id) != row.id else None

    def hidden(text: str) -> str:
        return own.join(map(mask, text.split(own))) if own else mask(text)

    failure = rewritten(row.failure, hidden) if row.failure else None
    return replace(row, message=hidden(row.message), failure=failure)


def batch(
    backends: Backends, rows: Iterable[BatchRow], questions: Sequence[str]
) -> tuple[Iterator[BatchRow], list[str]]:
    """The rows, and the questions as the rows now spell them."""
    titles: dict[str, str] = {}
    for place, question in enumerate(questions, 1):
        title = mask(question)
        # Two questions may differ only in a number.
        titles[question] = f"{title}（{place}）" if title in titles.values() else title
    return (_row(backends, row, titles) for row in rows), list(titles.values())


def _hit(found: Hit, query: MaskedText, text: MaskedText) -> Hit:
    return replace(
        found,
        title=found.title and mask(found.title),
        snippet=text.quote(found.snippet),
        convictions=tuple(conviction(one, text) for one in found.convictions),
        quotations=quoted(found.quotations, text),
        holding=found.holding and _quote(found.holding, text),
        elements=tuple(
            replace(e, query=quoted(e.query, query), hit=quoted(e.hit, text))
            for e in found.elements
        ),
        passages=tuple(
            replace(p, query=_quote(p.query, query), hit=_quote(p.hit, text))
            for p in found.passages
        ),
    )


def conviction(one: Conviction, source: MaskedText) -> Conviction:
    return replace(
        one,
        defendant=one.defendant and source.quote(one.defendant),
        sentence=source.quote(one.sentence),
        combined=one.combined and source.quote(one.combined),
    )


def _quote(piece: Quoted, source: MaskedText) -> Quoted:
    return replace(piece, text=source.quote(piece.text, piece.start))


def quoted(pieces: Iterable[Quoted], source: MaskedText) -> tuple[Quoted, ...]:
    return tuple(_quote(piece, source) for piece in pieces)


def _query(query: Query) -> Query:
    must, must_not = (tuple(map(mask, p)) for p in (query.filters.must, query.filters.must_not))
    filters = replace(query.filters, must=must, must_not=must_not)
    return replace(query, text=query.text and mask(query.text), filters=filters)


def _obstacle(one: Obstacle) -> Obstacle:
    hidden = (replace(each, values=tuple(map(mask, each.values))) for each in one.conditions)
    return replace(one, conditions=tuple(hidden))


def _sources(
    backends: Backends, search: SearchResult
) -> tuple[MaskedText, dict[tuple[str, int | None], MaskedText]]:
    """The texts that a search quotes: the query's, and each hit's by its id and revision.

    A quotation from an earlier revision finds none, and is masked on its own.
    """
    with backends.database.read() as connection:
        keys = searches.ranking(connection, search.search_id)
        like = searches.like_key(connection, search.search_id)
        corrected = searches.query_corrected(connection, search.search_id)
        stored = judgments.fetch(connection, [*keys, like] if like else keys, backends.schemas)
    if like is None:
        query = MaskedText(clean(search.query.text or ""))
    else:
        query = MaskedText(stored[like].text) if like in stored and not corrected else _GONE
    return query, {(one.id, one.revision): MaskedText(one.text) for one in stored.values()}


def _row(backends: Backends, row: BatchRow, titles: Mapping[str, str]) -> BatchRow:
    if not row.search:
        return outcome(row)
    query, texts = _sources(backends, row.search)

    def answer(one: DocumentAnswer) -> DocumentAnswer:
        text = texts.get((one.id, one.revision), _GONE)
        return replace(one, spans=quoted(one.spans, text), evidence=quoted(one.evidence, text))

    found = tuple(
        _hit(one, query, texts.get((one.id, one.revision), _GONE)) for one in row.search.hits
    )
    named = row.search.looked_up
    if named and named.kind == "keywords":
        named = replace(named, name=mask(named.name))
    search = replace(row.search, query=_query(row.search.query), hits=found, looked_up=named)
    return replace(
        outcome(row),
        search=replace(search, emptied_by=tuple(map(_obstacle, search.emptied_by))),
        questions=tuple(
            AskResult(titles.get(q.question) or mask(q.question), tuple(map(answer, q.answers)))
            for q in row.questions
        ),
    )
