"""The search report."""

from pathlib import Path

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
        mask: bool = True,
        progress: Progress = silent,
    ) -> None:
        """Write the search report for `court`, setting out `hits` or else each tier's best."""
        from leian.report import write_report

        search_id = search if isinstance(search, int) else search.search_id
        write_report(
            self._backends,
            lambda query: self._search(query, SearchOptions(), repeats=search_id),
            self.stored_search(search_id),
            Path(out),
            court=court,
            author=author,
            higher_court=higher_court,
            hits=None if hits is None else strings_of(hits),
            mask=mask,
            progress=progress,
        )
