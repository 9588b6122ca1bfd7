"""A judgment as users see it, whether it is stored or only read from a file."""

import datetime
from dataclasses import dataclass, replace
from pathlib import Path

from engine.backends import Backends
from engine.law.elements.interest import Regime, regime
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.progress import Progress
from engine.results.articles import CitedArticle
from engine.results.history import OtherInstance
from engine.results.tables import Table, Tabular, holdings
from engine.search.numbers import named
from engine.serialising import storable
from engine.store import history, judgments, statutes
from indexer import readers


@dataclass(frozen=True, kw_only=True)
class Document(Judgment, Tabular):
    """`reversed_by` is the id of a judgment in the corpus that reversed or remanded this one.

    `articles` has the text of a stored judgment's citations. It is `outdated` if this parser
    cannot read it, so that an earlier one's reading stands in.
    """

    id: str
    aliases: tuple[str, ...] = ()
    revision: int | None = None
    reversed_by: str | None = None
    history: tuple[OtherInstance, ...] = ()
    interest: Regime | None = None
    articles: tuple[CitedArticle, ...] = ()
    outdated: bool = False

    def _tables(self) -> dict[str, Table]:
        particulars = "id title case_number court date causes outcome winner reversed_by"
        return {
            **holdings([self]),
            "elements": Table.of(self.elements, "name value voice start end"),
            "particulars": Table.of([self], particulars),
        }

    def _shown(self) -> dict[str, str]:
        names = ("particulars", "claims", "convictions")
        return {name: name for name in names if self._tables()[name].rows}


def stored_document(backends: Backends, id: str) -> Document:
    """By its id, or else its number."""
    stored = named(backends, id)
    with backends.database.read() as connection:
        return Document(
            **vars(stored.judgment),
            id=stored.id,
            aliases=judgments.aliases_of(connection, stored.key),
            revision=stored.revision,
            reversed_by=history.reversed_by(connection, stored.judgment, backends.schemas),
            history=history.history(connection, stored, backends.schemas),
            interest=regime(stored.judgment, backends.schemas),
            articles=statutes.cited_in(connection, stored.id, stored.judgment),
            outdated=stored.outdated,
        )


def file_document(
    backends: Backends,
    path: Path,
    causes: tuple[str, ...],
    reading: readers.ReadOptions,
    progress: Progress,
) -> Document:
    record = readers.read_document(path, reading, progress)
    given = replace(record.metadata, causes=causes or record.metadata.causes)
    judgment = parse(record.text, given, backends.schemas)
    pending = None if judgment.case_number or judgment.date else datetime.date.today()
    interest = regime(judgment, backends.schemas, pending)
    return Document(**vars(judgment), id=storable(record.id or path.name), interest=interest)
