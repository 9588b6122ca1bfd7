"""The close cases that went for and against one side."""

import datetime
from dataclasses import dataclass

from engine.law.held import Claim, Conviction, Winner
from engine.law.judgment import Side
from engine.results.answers import Span
from engine.results.searches import ComparedElement
from engine.results.tables import Table, Tabular, holdings


@dataclass(frozen=True)
class LeftOut:
    """How many documents were not counted, by reason.

    They were `reversed` or sent back; are the `same_case` as one that was counted; are further
    suits in one plaintiff's `series`; or are `awaiting` this version's parser.
    """

    reversed: int = 0
    same_case: int = 0
    series: int = 0
    awaiting: int = 0


@dataclass(frozen=True)
class SideCase:
    """`deciding` is the court's reason for the result, and `ruling` its order.

    `differences` are the elements that both cases state, and in which they differ. `series` is how
    many suits of one plaintiff this one stands for.
    """

    id: str
    title: str | None
    case_number: str | None
    court: str | None
    date: datetime.date | None
    causes: tuple[str, ...]
    revision: int
    citable: bool
    closeness: float
    close: bool
    winner: Winner | None
    claims: tuple[Claim, ...]
    convictions: tuple[Conviction, ...]
    deciding: Span | None
    ruling: Span | None
    differences: tuple[ComparedElement, ...]
    series: int = 1


@dataclass(frozen=True)
class SideColumn:
    """`count` close cases went this way. If none did, `cases` may hold the nearest that did."""

    count: int
    cases: tuple[SideCase, ...]


@dataclass(frozen=True)
class WinRecord:
    """How many of `count` cases the side `won`."""

    won: int
    count: int


@dataclass(frozen=True)
class Separator:
    """An element that goes with the result. `present` and `absent` are the side's record.

    A case that is silent on a fact is among the `absent`. `figure` lists the cases.
    """

    figure: str
    label: str
    present: WinRecord
    absent: WinRecord
    ours: bool | None


@dataclass(frozen=True)
class Sides(Tabular):
    """Of the `compared` nearest decided cases, `total` are close and counted.

    Each went one way, or was `divided`, or its result is `unread`.
    """

    search_id: int
    side: Side
    criminal: bool
    compared: int
    total: int
    favourable: SideColumn
    adverse: SideColumn
    divided: int
    unread: int
    left_out: LeftOut
    separators: tuple[Separator, ...]

    def _tables(self) -> dict[str, Table]:
        cases = (*self.favourable.cases, *self.adverse.cases)
        ways = ["for"] * len(self.favourable.cases) + ["against"] * len(self.adverse.cases)
        table = Table.of(cases, "id title case_number court date winner closeness close")
        reasons = (one.deciding and one.deciding.text for one in cases)
        records = "label present.won present.count absent.won absent.count ours"
        return {
            "cases": table.with_column("went", ways, at=0).with_column("deciding", reasons),
            **holdings(cases),
            "separators": Table.of(self.separators, records),
        }

    def _shown(self) -> dict[str, str]:
        counts = f"{self.favourable.count} close cases for, {self.adverse.count} against"
        return {"cases": f"The {self.side}: {counts}"}
