"""What the author asks of a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from engine import limits
from engine.errors import InputError
from engine.law.judgment import Side
from engine.law.text.cleaning import clean_line

MOST_ISSUES = 8
MOST_SEARCHES = 5


@dataclass(frozen=True)
class ReportRequest:
    """`hits` are the ids to set out in full; None takes each tier's best.

    With no `issues`, some are proposed. `side` is the author's, by the roles at first instance.
    """

    court: str
    higher_court: str | None = None
    author: str | None = None
    hits: tuple[str, ...] | None = None
    issues: tuple[str, ...] = ()
    side: Side | None = None
    full_text: bool = False
    mask: bool = True

    def __post_init__(self) -> None:
        if self.side not in (None, *get_args(Side)):
            raise InputError("report_side_unknown", side=str(self.side))
        if len(self.issues) > MOST_ISSUES:
            raise InputError("report_too_many_issues", limit=MOST_ISSUES)
        if any(len(issue) > limits.QUESTION_CHARACTERS for issue in self.issues):
            raise InputError("report_issue_too_long", limit=limits.QUESTION_CHARACTERS)


def typed_issues(typed: Iterable[str]) -> tuple[str, ...]:
    """One to a line, less blank lines and repeats."""
    lines = (clean_line(line) for one in typed for line in one.splitlines())
    return tuple(dict.fromkeys(filter(None, lines)))
