"""How a set of cases came out, in figures.

A figure is named by its path in these types, such as `claims/principal/granted`, and by that name
its cases can be listed.
"""

import datetime
from dataclasses import dataclass, fields
from typing import Literal, get_args

from engine.law.held import Winner
from engine.results.answers import Span
from engine.results.sides import LeftOut
from engine.results.tables import Table, Tabular

Number = int | float
Measure = Literal["awarded", "share_awarded", "rate", "months", "fine"]


@dataclass(frozen=True)
class Quartiles:
    """Of the `count` values that were read. With none, the rest is None."""

    count: int = 0
    lowest: Number | None = None
    q1: Number | None = None
    median: Number | None = None
    q3: Number | None = None
    highest: Number | None = None


@dataclass(frozen=True)
class Frequency:
    value: str
    count: int


@dataclass(frozen=True)
class ClaimFigures:
    """The `count` cases with a claim of one kind, by what became of it.

    Sums are in yuan, and those that fall due again are apart, in `monthly`. `awarded` is of the
    claims that got something, and `share_awarded` counts a refusal as 0. `rate` is the percent a
    year that was allowed, and `benchmark` counts the orders that name a floating rate.

    A claim is `allowed` if a sum was, but not known to be all or a part of what was asked.
    `sum_unread` counts those for money that were granted, wholly or in part, with no figure read.
    """

    kind: str
    count: int
    granted: int
    partly_granted: int
    allowed: int
    refused: int
    withdrawn: int
    undecided: int
    unread: int
    claimed: Quartiles
    awarded: Quartiles
    share_awarded: Quartiles
    monthly: Quartiles
    rate: Quartiles
    benchmark: int
    sum_unread: int


@dataclass(frozen=True)
class SentenceTerms:
    """Which sentences count: for one of `charges`, within the amounts, with all `circumstances`."""

    charges: tuple[str, ...] = ()
    amount_from: float | None = None
    amount_to: float | None = None
    circumstances: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class CircumstanceFigures:
    """The defendants in whose case the court found one circumstance, or `any` or none."""

    value: str
    count: int
    months: Quartiles
    suspended: int


@dataclass(frozen=True)
class SentenceFigures:
    """`count` defendants, of whom `suspended` got probation and `unread` a penalty not read.

    `months` has terms only; life and death are among the `penalties`. Not in `count` are sentences
    `combined` with another, those with their `amount_unread` where a range was asked for, and
    `cases_unread`, in which no conviction could be read. `by_circumstance` is of all with the
    charge and the amounts, whichever circumstances were asked for.
    """

    terms: SentenceTerms
    count: int
    months: Quartiles
    suspended: int
    share_suspended: float | None
    fine: Quartiles
    fine_unread: int
    penalties: tuple[Frequency, ...]
    charges: tuple[Frequency, ...]
    unread: int
    combined: int
    amount_unread: int
    cases_unread: int
    by_circumstance: tuple[CircumstanceFigures, ...]


@dataclass(frozen=True)
class GroupFigures:
    """The cases of one year, province or court. `awarded` is for the `kind` of the `Stats`."""

    value: str
    count: int
    winners: tuple[Frequency, ...]
    awarded: Quartiles
    months: Quartiles


@dataclass(frozen=True)
class Breakdown:
    """The largest `groups`. `others` are the cases in the rest, and `unread` those in none."""

    groups: tuple[GroupFigures, ...]
    others: int
    unread: int


@dataclass(frozen=True)
class Bin:
    """The values over `low`, up to and including `high`. None is no bound."""

    low: Number | None
    high: Number | None
    count: int


@dataclass(frozen=True)
class Distribution:
    measure: Measure
    bins: tuple[Bin, ...]


@dataclass(frozen=True)
class Point:
    """`place` is that of the claim or the conviction among its judgment's."""

    id: str
    place: int
    x: Number
    y: Number
    suspended: bool = False


@dataclass(frozen=True)
class Scatter:
    """The sum claimed or of the crime, against `measure`. Of a large `count`, an even sample."""

    measure: Measure
    count: int
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Stats(Tabular):
    """Of `matched` documents, `total` cases count and the rest are `left_out`.

    `undecided` cases have no decision on the merits, and `unread` civil ones no readable winner.
    `favoured` is which way cases went in substance: the crimes if most are `criminal`, or else the
    others. The pictures are of claims of one `kind`, and `ours` is our case's sum.
    `no_amount` more documents would match but for a range of sums, since theirs was not read.
    """

    search_id: int | None
    matched: int
    total: int
    left_out: LeftOut
    no_amount: int
    undecided: int
    criminal: bool
    winners: tuple[Frequency, ...]
    unread: int
    favoured: tuple[Frequency, ...]
    claims: tuple[ClaimFigures, ...]
    sentences: SentenceFigures
    by_year: Breakdown
    by_province: Breakdown
    by_court: Breakdown
    kind: str | None
    ours: Number | None
    our_circumstances: tuple[str, ...]
    distributions: tuple[Distribution, ...]
    scatters: tuple[Scatter, ...]

    def _tables(self) -> dict[str, Table]:
        def spreads(*names: str) -> str:
            return " ".join(f"{name}.{part.name}" for name in names for part in fields(Quartiles))

        def by(breakdown: Breakdown) -> Table:
            table = Table.of(breakdown.groups, f"value count {spreads('awarded', 'months')}")
            for at, winner in enumerate(get_args(Winner), 2):
                won = (
                    sum(one.count for one in group.winners if one.value == winner)
                    for group in breakdown.groups
                )
                table = table.with_column(winner, won, at)
            return table

        counts = "kind count granted partly_granted allowed refused withdrawn undecided unread"
        claims = Table.of(
            self.claims,
            f"{counts} {spreads('claimed', 'awarded', 'share_awarded', 'monthly', 'rate')}",
            shown=f"{counts} awarded_count awarded_median share_awarded_median",
        )
        sentences = Table.of(
            [self.sentences] if self.sentences.count else [],
            f"count suspended unread combined {spreads('months', 'fine')}",
        )
        main = {"claims": claims, "sentences": sentences}
        return {
            **(dict(reversed(main.items())) if self.criminal else main),
            "winners": Table.of(self.winners, "value count"),
            **{name: by(getattr(self, name)) for name in ("by_year", "by_province", "by_court")},
        }

    def _shown(self) -> dict[str, str]:
        tables = self._tables()
        shown = {name: name for name in ("claims", "sentences") if tables[name].rows}
        return {"winners": f"winners of {self.total:,} cases", **shown}


@dataclass(frozen=True)
class CaseBehind:
    """A case in a figure, with its `value` there and the words that it was read from.

    `claim` or `conviction` is the place, among the judgment's, of the one that was counted.
    """

    id: str
    title: str | None
    case_number: str | None
    court: str | None
    date: datetime.date | None
    winner: Winner | None
    claim: int | None
    conviction: int | None
    defendant: str | None
    value: Number | None
    quotations: tuple[Span, ...]


@dataclass(frozen=True)
class FigureCases(Tabular):
    """One page of the `total` cases behind a figure; those of a spread from the lowest up."""

    figure: str
    total: int
    page: int
    cases: tuple[CaseBehind, ...]

    def _tables(self) -> dict[str, Table]:
        fields = "id title case_number court date winner defendant value"
        return {"cases": Table.of(self.cases, fields)}

    def _shown(self) -> dict[str, str]:
        return {"cases": f"{self.figure}: page {self.page} of {self.total:,} cases"}
