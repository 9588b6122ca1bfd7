"""The cases for and against, and what courts award."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict, Unpack, get_args

from engine.errors import InputError
from engine.law.judgment import Side
from engine.progress import Progress, silent
from engine.results.filters import Filters
from engine.results.searches import SearchResult
from engine.results.sides import Sides
from engine.results.statistics import FigureCases, SentenceTerms, Stats
from engine.search.element_filters import read_figure
from engine.search.filter_values import GivenFilters, read_filters
from engine.search.keywords.matching import matching_keys
from engine.statistics import listing
from engine.statistics.counting import counted
from engine.statistics.figures import Ledger
from engine.statistics.pool import close_keys
from engine.statistics.sentences import charges_among, read_charges, read_circumstances
from engine.statistics.sides import CloseCases, for_and_against
from engine.statistics.survey import Focus, kind_named, read_kind, survey
from leian.api.base import File, Strings, strings_of
from leian.api.searching import SearchApi
from leian.statistics_words import SIDE_NAMES


class Counting(TypedDict, total=False):
    """Which cases to count, and what of them. docs/statistics.md explains each."""

    search: int | SearchResult | None
    causes: Strings
    filters: GivenFilters
    charges: Strings
    circumstances: Strings
    without: Strings
    kind: str | None
    ours: float | str | None
    every_suit: bool


@dataclass(frozen=True)
class _Survey:
    stats: Stats
    ledger: Ledger
    close: CloseCases | None


def _read_side(typed: str) -> Side:
    for side in get_args(Side):
        if typed.strip().lower() in (side, *SIDE_NAMES[side]):
            return side  # type: ignore[no-any-return]
    raise InputError("side_unknown", side=typed[:60])


class StatisticsApi(SearchApi):
    def sides(
        self, search: int | SearchResult, side: str, *, k: int = 5, progress: Progress = silent
    ) -> Sides:
        """The `k` closest cases that went for `side`, and against it, and what separates them.

        `side` is `plaintiff` or `defendant`. In a crime those are the prosecution and the defence.
        """
        ours, found = _read_side(side), self._stored(search)
        listing.check_page(1, k)
        self._finish_reading(progress)
        return for_and_against(self._backends, found, ours, k)

    def stats(
        self,
        query: str | None = None,
        *,
        out: File | None = None,
        mask: bool = True,
        progress: Progress = silent,
        **counting: Unpack[Counting],
    ) -> Stats:
        """How a `search`'s close cases came out, or all that match keywords and filters.

        `out` is a workbook to write, with the charts.
        """
        from leian.exports.statistics import workbook

        if out is not None:
            workbook.check_target(Path(out))
        made = self._survey(query, counting, progress)
        if out is not None:
            workbook.write(Path(out), self._backends, made.stats, made.ledger, made.close, mask)
        return made.stats

    def cases_behind(
        self,
        figure: str,
        query: str | None = None,
        *,
        page: int = 1,
        k: int = 20,
        progress: Progress = silent,
        **counting: Unpack[Counting],
    ) -> FigureCases:
        """The cases in one `figure` of the same call to `stats`, with the court's words."""
        listing.check_page(page, k)
        made = self._survey(query, counting, progress)
        if made.close and figure.startswith("separators/"):
            made.close.note_traits(made.ledger)
        terms = made.stats.sentences.terms
        return listing.cases_behind(self._backends, made.ledger, terms, figure, page, k)

    def _stored(self, search: int | SearchResult) -> SearchResult:
        return self.stored_search(search if isinstance(search, int) else search.search_id)

    def _survey(self, query: str | None, given: Counting, progress: Progress) -> _Survey:
        if unknown := sorted(given.keys() - Counting.__optional_keys__):
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
        backends, causes = self._backends, strings_of(given.get("causes", ()))
        filters = read_filters(given.get("filters"), backends.schemas)
        focus, every_suit = _focus(query, causes, filters, given), given.get("every_suit", False)
        search = given.get("search")
        found = None if search is None else self._stored(search)
        self._finish_reading(progress)

        def matching(filters: Filters) -> list[int]:
            return matching_keys(backends, query, filters, causes, progress)

        close, no_amount = None, set[int]()
        if filters.amount_from is not None or filters.amount_to is not None:
            no_amount = set(matching(replace(filters, amount_from=None, amount_to=None)))
            no_amount -= set(matching(replace(filters, amount_from=0, amount_to=None)))
        if found is None:
            cases = counted(backends, matching(filters), every_suit=every_suit)
            stats, ledger = survey(backends, cases, focus)
        else:
            among = set(matching(filters)) if query or causes or filters else None
            close = CloseCases.of(backends, found, among=among, every_suit=every_suit)
            stats, ledger = survey(backends, close.counted, close.focused(focus), found.search_id)
            no_amount &= set(close_keys(close.pool))
        return _Survey(replace(stats, no_amount=len(no_amount)), ledger, close)


def _focus(query: str | None, causes: tuple[str, ...], filters: Filters, given: Counting) -> Focus:
    terms = SentenceTerms(
        charges=read_charges(strings_of(given.get("charges", ()))) or charges_among(causes),
        amount_from=filters.amount_from,
        amount_to=filters.amount_to,
        circumstances=read_circumstances(strings_of(given.get("circumstances", ()))),
        without=read_circumstances(strings_of(given.get("without", ()))),
    )
    kind, ours = given.get("kind"), given.get("ours")
    focus = Focus(terms, read_kind(kind) if kind else kind_named(query or ""))
    if terms.charges or terms.circumstances or terms.without:
        focus = replace(focus, criminal=True)
    return focus if ours in (None, "") else replace(focus, ours=read_figure(str(ours)))
