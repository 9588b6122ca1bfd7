"""Results as tables: shown in a notebook, or given as pandas data frames."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Protocol

from engine.errors import InputError
from engine.law.held import Claim, Conviction

_ROWS_SHOWN = 50
_CHARACTERS_SHOWN = 200


@dataclass(frozen=True)
class Table:
    """It has its `columns` even with no rows. A notebook shows those that are `shown`, or all."""

    columns: tuple[str, ...]
    rows: Sequence[Sequence[object]]
    shown: tuple[str, ...] = ()

    @classmethod
    def of(cls, items: Iterable[object], fields: str, shown: str = "") -> "Table":
        """A column for each of the `fields`: `awarded.median` is `awarded_median`."""
        rows = [[attrgetter(field)(item) for field in fields.split()] for item in items]
        return cls(tuple(fields.replace(".", "_").split()), rows, tuple(shown.split()))

    def with_column(self, name: str, values: Iterable[object], at: int | None = None) -> "Table":
        at = len(self.columns) if at is None else at
        rows = [[*row[:at], one, *row[at:]] for row, one in zip(self.rows, values, strict=True)]
        return Table((*self.columns[:at], name, *self.columns[at:]), rows, self.shown)

    def to_html(self, caption: str) -> str:
        places = [self.columns.index(name) for name in self.shown or self.columns]
        if len(self.rows) > _ROWS_SHOWN:
            caption += f": the first {_ROWS_SHOWN} of {len(self.rows):,}"
        head = "".join(f"<th>{_escaped(self.columns[at])}</th>" for at in places)
        body = "".join(
            "<tr>" + "".join(f"<td>{_escaped(row[at])}</td>" for at in places) + "</tr>"
            for row in self.rows[:_ROWS_SHOWN]
        )
        return (
            f"<table><caption>{_escaped(caption)}</caption>"
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


class Tabular:
    """A result that is one table or several."""

    def _tables(self) -> dict[str, Table]:
        raise NotImplementedError

    def _shown(self) -> dict[str, str]:
        """The tables that a notebook shows, with their captions."""
        first = next(iter(self._tables()))
        return {first: first}

    def to_pandas(self, table: str | None = None) -> Any:
        """A data frame of the main table, or of the one named, such as `claims`."""
        tables = self._tables()
        if table is not None and table not in tables:
            raise InputError("no_such_table", name=table, choices=list(tables))
        try:
            import pandas
        except ImportError:
            raise InputError("pandas_missing") from None
        chosen = tables[table or next(iter(tables))]
        frame = pandas.DataFrame(chosen.rows, columns=chosen.columns)
        if "date" in frame:
            frame["date"] = pandas.to_datetime(frame["date"])
        return frame

    def _repr_html_(self) -> str:
        tables = self._tables()
        shown = "".join(tables[name].to_html(caption) for name, caption in self._shown().items())
        # Jupyter would set what stands between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}</div>'


class Held(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def claims(self) -> Sequence[Claim]: ...
    @property
    def convictions(self) -> Sequence[Conviction]: ...


def holdings(cases: Sequence[Held]) -> dict[str, Table]:
    """A row for each claim and each conviction, under its judgment's id."""
    fields = {
        "claims": "kind claimed disposition awarded per counterclaim part_of start end",
        "convictions": "defendant charge sentence months suspended fine combined start end",
    }
    return {
        name: Table.of((one for case in cases for one in getattr(case, name)), columns).with_column(
            "id", (case.id for case in cases for _ in getattr(case, name)), at=0
        )
        for name, columns in fields.items()
    }


def _escaped(value: object) -> str:
    match value:
        case None:
            text = ""
        case float():
            text = f"{value:,.3f}".rstrip("0").rstrip(".")
        case tuple():
            text = "；".join(map(str, value))
        case _:
            text = str(value)
    return html.escape(text if len(text) <= _CHARACTERS_SHOWN else f"{text[:_CHARACTERS_SHOWN]}…")
