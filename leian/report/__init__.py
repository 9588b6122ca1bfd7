"""The similar-case search report (类案检索报告), as a Word document."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.backends import Backends
from engine.errors import InputError
from engine.progress import Progress, silent
from engine.results.searches import Query, SearchResult
from leian.exports import targets
from leian.report import document, findings


def write_report(
    backends: Backends,
    run: Callable[[Query], SearchResult],
    search: SearchResult,
    out: Path,
    *,
    court: str,
    author: str | None = None,
    hits: Sequence[str] | None = None,
    mask: bool = True,
    higher_court: str | None = None,
    progress: Progress = silent,
) -> None:
    """Search again in each tier above `court`, and write what was found to `out`.

    `run` makes and stores a search.
    `hits` are the ids of the search's hits to set out in full; None takes each tier's best.
    """
    targets.check(out, (".docx",))
    if search.query.keywords:
        raise InputError("report_needs_facts", id=search.search_id)
    found = findings.gather(backends, run, search, court, higher_court, hits, progress)
    with targets.whole_or_not_at_all(out) as partial:
        document.write(found, partial, author, mask)
