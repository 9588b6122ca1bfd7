"""Articles of law, as judgments cite them and as they are looked up."""

import datetime
from dataclasses import dataclass
from typing import Literal

from engine.law.judgment import Authority
from engine.law.statutes.editions import Standing, Status
from engine.results.tables import Table, Tabular


@dataclass(frozen=True)
class CitedArticle:
    """An article as it stood for the judgments that cite it.

    `edition` is when it took effect; or, if `adopted_only`, when it was adopted.
    """

    law: str
    article: str
    standing: Standing
    edition: datetime.date | None
    text: str | None
    cited_by: tuple[str, ...]
    adopted_only: bool = False


@dataclass(frozen=True)
class ArticleEdition:
    """An article's text in one edition, and how that stands today. `until` is its last day."""

    edition: datetime.date
    until: datetime.date | None
    status: Status
    text: str
    adopted_only: bool = False


@dataclass(frozen=True)
class Counterpart:
    """An article that replaced another or was replaced by it, with its latest stored text."""

    law: str
    article: str
    name: str
    relation: Literal["successor", "predecessor"]
    latest: ArticleEdition | None
    cited: int


@dataclass(frozen=True)
class CitingJudgment:
    """`basis` says that the ruling rests on the article. `standing` is its `edition`'s then."""

    id: str
    title: str | None
    case_number: str | None
    court: str | None
    date: datetime.date | None
    authority: Authority | None
    basis: bool
    edition: datetime.date | None
    standing: Standing


@dataclass(frozen=True)
class ArticleResult(Tabular):
    """`cited` judgments cite the article, or its `part`; `judgments` are the latest of them."""

    law: str
    article: str
    part: str | None
    name: str
    repealed_on: datetime.date | None
    editions: tuple[ArticleEdition, ...]
    counterparts: tuple[Counterpart, ...]
    cited: int
    judgments: tuple[CitingJudgment, ...]

    def _tables(self) -> dict[str, Table]:
        citing = "id title case_number court date basis standing"
        return {
            "judgments": Table.of(self.judgments, citing),
            "editions": Table.of(self.editions, "edition until status text"),
        }

    def _shown(self) -> dict[str, str]:
        return {"editions": self.name, "judgments": f"{self.cited:,} judgments cite it"}
