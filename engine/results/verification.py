"""What checking a draft's citations against the corpus gives."""

import datetime
from dataclasses import dataclass
from typing import Literal

from engine.results.answers import Span
from engine.results.tables import Table, Tabular

Status = Literal["found", "differing", "not_in_corpus"]
Reason = Literal[
    # differing
    "other_court",
    "other_date",
    "other_cause",
    "no_such_article",
    "no_such_part",
    "wrong_article",
    "wrong_part",
    "misquoted",
    "figure_cut",
    "negation_cut",
    "spliced",
    "other_source",
    "not_in_source",
    "party_words",
    # not in the corpus
    "case_not_stored",
    "document_not_stored",
    "law_not_named",
    "law_not_stored",
    "edition_not_stored",
    "article_not_stored",
    "source_not_stored",
    "words_not_stored",
]


@dataclass(frozen=True)
class Source:
    """A stored judgment, which has an `id`; or an article in the edition of `date`.

    `passage` is the stretch of its text that was compared.
    """

    name: str
    id: str | None = None
    title: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    passage: Span | None = None


@dataclass(frozen=True)
class Finding:
    """`reason` says why it is not `found`. `notes`, in Chinese, may caution even if it is."""

    status: Status
    reason: Reason | None = None
    notes: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Checked(Finding):
    """One citation or quotation: `text`, as the draft has it, and its `name` in the usual form."""

    kind: Literal["case_number", "article", "quotation"]
    name: str | None
    text: str
    start: int
    end: int
    line: int


@dataclass(frozen=True)
class Verification(Tabular):
    """The `items` are in the order of the draft, whose `text` their offsets count."""

    found: int
    differing: int
    not_in_corpus: int
    items: tuple[Checked, ...]
    text: str

    def _tables(self) -> dict[str, Table]:
        table = Table.of(
            self.items,
            "line kind text status reason notes name start end",
            shown="line kind text status sources notes",
        )
        sources = (tuple(source.name for source in one.sources) for one in self.items)
        return {"items": table.with_column("sources", sources)}
