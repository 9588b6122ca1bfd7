"""The search report."""

from collections.abc import Iterable
from pathlib import Path

from engine.errors import InputError
from engine.law.judgment import Side
from engine.progress import Progress, silent
from engine.results.searches import SearchResult
from leian.api.base import (
    File,
    Strings,
    strings_of,
)
from leian.api.searching import SearchApi
from workers.stages import SearchOptions


class ReportApi(SearchApi):
    def report(
        self,
        search: int | SearchResult,
        out: File,
        *,
        court: str,
        author: str | None = None,
        higher_court: str | None = None,
        hits: Strings | None = None,
        issues: Strings = (),
        side: Side | None = None,
        also: int | SearchResult | Iterable[int | SearchResult] = (),
        full_text: bool = False,
        mask: bool = True,
        progress: Progress = silent,
    ) -> None:
        """Write the search report for `court`, setting out `hits` or else each tier's best.

        The close cases are sorted on each of `issues`, or on some that are proposed, for and
        against `side`. `also` are further searches to combine. `full_text` appends the judgments.
        """
        from leian.report import request, write_report

        asked = request.ReportRequest(
            court,
            higher_court,
            author,
            None if hits is None else strings_of(hits),
            request.typed_issues(strings_of(issues)),
            side,
            full_text,
            mask,
        )
        given = [search, *([also] if isinstance(also, int | SearchResult) else also)]
        ids = dict.fromkeys(one if isinstance(one, int) else one.search_id for one in given)
        if len(ids) > request.MOST_SEARCHES:
            raise InputError("report_too_many_searches", limit=request.MOST_SEARCHES)
        write_report(
            self._backends,
            lambda query, repeats: self._search(query, SearchOptions(), repeats=repeats),
            list(map(self.stored_search, ids)),
            asked,
            Path(out),
            progress,
        )
