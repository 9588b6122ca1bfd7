"""The similar-case search report (类案检索报告), as a Word document."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.backends import Backends
from engine.progress import Progress, silent
from engine.results.searches import Query, SearchResult
from leian.exports import targets
from leian.report import document, findings
from leian.report.request import ReportRequest

__all__ = ["ReportRequest", "write_report"]


def write_report(
    backends: Backends,
    run: Callable[[Query, int], SearchResult],
    searches: Sequence[SearchResult],
    request: ReportRequest,
    out: Path,
    progress: Progress = silent,
) -> None:
    """Search again in each tier above the court, and write what was found to `out`.

    The first of `searches` has the pending case. `run` makes and stores a repeat of one of them.
    """
    targets.check(out, (".docx",))
    found = findings.gather(backends, run, searches, request, progress)
    with targets.whole_or_not_at_all(out) as partial:
        document.write(found, partial)
