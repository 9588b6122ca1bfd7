"""The kinds of claim, from `kinds.toml`."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from engine.law.text.patterns import deferred

_TABLE = tomllib.loads((files(__package__) / "kinds.toml").read_text("utf-8"))

LABELS: dict[str, str] = {kind: row["label"] for kind, row in _TABLE.items()}
LOSSES, ACCRUING, ACTS, SUMS = (
    frozenset(kind for kind, row in _TABLE.items() if row["nature"] == nature)
    for nature in ("loss", "accruing", "act", "sum")
)
DAMAGES = LOSSES | {"compensation"}
# The kind of a sum that only a verb such as 支付 names.
UNNAMED = "other_payment"


class _Names:
    """`re` passes over a text several times as fast if the alternatives are not in groups."""

    def __init__(self, kinds: frozenset[str]) -> None:
        rows = {
            kind: "".join(row["words"].split()) for kind, row in _TABLE.items() if kind in kinds
        }
        self._any = deferred("|".join(rows.values()))
        self._which = deferred("|".join(f"(?P<{kind}>{words})" for kind, words in rows.items()))

    def find(self, text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        for word in self._any.finditer(text, start, end):
            if named := self._which.match(text, word.start(), end):
                yield str(named.lastgroup), *word.span()


_MONEY, _ACTS = _Names(SUMS | ACCRUING | LOSSES), _Names(ACTS)


def money_named(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Each kind of money that folded `text` names between two offsets, and where."""
    return _MONEY.find(text, start, end)


def acts_named(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    return _ACTS.find(text, start, end)
