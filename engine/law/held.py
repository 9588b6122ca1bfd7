"""What was claimed, and what the court held. Offsets count characters of `Judgment.text`.

These types are stored as JSON, so a new field needs a default.
"""

import datetime
from dataclasses import dataclass
from typing import Literal

Disposition = Literal["granted", "partly_granted", "refused", "withdrawn"]
Winner = Literal["plaintiff", "defendant", "mixed"]
Period = Literal["month", "year"]
Penalty = Literal[
    "death", "death_reprieved", "life", "prison", "detention", "surveillance", "fine_only", "exempt"
]
Yuan = int | float


@dataclass(frozen=True)
class Extent:
    """A stretch of the judgment's own words."""

    start: int
    end: int


@dataclass(frozen=True)
class InterestTerms:
    """How interest runs. `rate` is percent a year, and `benchmark` words a floating one."""

    rate: int | float | None = None
    benchmark: str | None = None
    base: Yuan | None = None
    since: datetime.date | None = None


@dataclass(frozen=True)
class Claim:
    """A head of claim (诉讼请求) at first instance, and what finally stands of it.

    `start` and `end` are the prayer, or the order if the text gives no prayer. `evidence` is the
    court's words. A head of loss is `part_of` its compensation, and its `awarded` is the loss that
    the court allowed, before any share of fault. None means unknown.
    """

    kind: str
    start: int
    end: int
    claimed: Yuan | None = None
    disposition: Disposition | None = None
    awarded: Yuan | None = None
    evidence: tuple[Extent, ...] = ()
    counterclaim: bool = False
    part_of: str | None = None
    # Sums that fall due again, such as maintenance.
    per: Period | None = None
    interest: InterestTerms | None = None


@dataclass(frozen=True)
class Issue:
    """A question that the court set itself (争议焦点), and the passage that decides it."""

    start: int
    end: int
    holding: Extent | None = None


@dataclass(frozen=True)
class Circumstance:
    """Something that bears on a sentence (量刑情节), which the court accepted or rejected."""

    name: str
    accepted: bool
    start: int
    end: int


@dataclass(frozen=True)
class Conviction:
    """A charge found proved (罪名) and its sentence (刑罚)."""

    charge: str
    sentence: str
    start: int
    end: int
    defendant: str | None = None
    months: float | None = None
    # What the defendant serves for all charges together (数罪并罚，决定执行…).
    combined: str | None = None
    # The months of probation (缓刑), and the fine (罚金), for this charge.
    suspended: float | None = None
    fine: Yuan | None = None
    circumstances: tuple[Circumstance, ...] = ()
