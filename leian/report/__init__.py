"""The similar-case search report (类案检索报告), as a Word document."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.progress import Progress, silent
from leian.exports import targets
from leian.report import document, findings

if TYPE_CHECKING:
    from leian.api import Leian


def write_report(
    leian: "Leian",
    search_id: int,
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

    `hits` are the ids of the search's hits to set out in full; None takes each tier's best.
    """
    targets.check(out, (".docx",))
    found = findings.gather(leian, search_id, court, higher_court, hits, progress)
    with targets.whole_or_not_at_all(out) as partial:
        document.write(found, partial, author, mask)
