"""Choosing, from a header, the columns that hold each field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from indexer.readers import names

Header = tuple[str, ...]
# A column and those that it spills into (庭审过程, 庭审过程2…), by position.
Run = tuple[int, ...]


@dataclass(frozen=True)
class Columns:
    """Where a table keeps each field. The first of `texts` that is filled wins over `sections`."""

    header: Header
    texts: tuple[Run, ...]
    sections: Mapping[str, Run]
    details: Mapping[str, int]

    @property
    def has_text(self) -> bool:
        return bool(self.texts or self.sections)

    @property
    def chosen(self) -> dict[str, Run]:
        text = tuple(at for run in (*self.texts, *self.sections.values()) for at in run)
        chosen = {name: (at,) for name, at in self.details.items()} | {"text": text}
        return {name: chosen[name] for name in names.FIELDS if chosen.get(name)}

    @property
    def score(self) -> tuple[bool, int]:
        """How much the row that these were chosen from looks like a header."""
        return self.has_text, sum(map(len, self.chosen.values()))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*\([^()]*\)\W*$", "", name))


class Chooser:
    """Matches headers with the known names and with those given by `--column`."""

    def __init__(self, given: Mapping[str, str], queries: bool = False) -> None:
        self.given = given
        self.queries = queries
        # JSON rows each bring their own header, nearly always the same one.
        self.choose = lru_cache(maxsize=256)(self._choose)

    def _choose(self, header: Header) -> Columns:
        index = _Index(header)
        given = {field: index.named(column) for field, column in self.given.items()}
        index.withdraw(at for runs in given.values() for run in runs for at in run)

        known = {"id": names.QUERY_IDS if self.queries else names.IDS, **names.DETAILS}
        details = {}
        for field, spellings in known.items():
            if runs := given.get(field) or index.runs(spellings, spill=False):
                details[field] = runs[0][0]
        if runs := given.get("text", []):
            parts = {header[run[0]]: run for run in runs}
            return Columns(header, (), parts, details)

        wanted = names.FULL_TEXT
        if self.queries:
            # Facts are compared with facts, so JuDGE's `text` comes before its whole judgment.
            wanted = (*names.FACTS, "text", *names.QUERY, *names.FULL_TEXT)
        texts = index.runs(wanted)
        sections = {
            section: runs[0]
            for section, spellings in names.SECTIONS.items()
            if (runs := index.runs(spellings))
        }
        if (texts and self.queries) or sections.keys().isdisjoint(names.NARRATIVE_SECTIONS):
            sections = {}
        return Columns(header, tuple(texts), sections, details)

    def find_header(self, rows: Iterable[Sequence[str]]) -> tuple[int, Columns] | None:
        """The first of the rows that names the most columns: titles above it name fewer."""
        candidates = [
            (at, self.choose(tuple(cell.strip() for cell in row)))
            for at, row in enumerate(rows)
            if any(cell.strip() for cell in row)
        ]
        return max(candidates, key=lambda found: rank(found[1]), default=None)


def rank(columns: Columns) -> tuple[bool, int, bool]:
    """Orders would-be headers. Where no name is known, a row of several cells beats a title."""
    return *columns.score, sum(map(bool, columns.header)) > 1


def has_column(header: Header, column: str) -> bool:
    return bool(_Index(header).named(column))


class _Index:
    """A header's positions by name. A nested JSON key `meta.court` also answers to `court`."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.positions: dict[str, int] = {}
        short = [(at, name) for at, name in enumerate(header) if len(name) <= 100]
        for at, name in short + [(at, name.rpartition(".")[2]) for at, name in short]:
            if key := _key(name):
                self.positions.setdefault(key, at)

    def withdraw(self, taken: Iterable[int]) -> None:
        gone = set(taken)
        self.positions = {key: at for key, at in self.positions.items() if at not in gone}

    def named(self, column: str) -> list[Run]:
        """The column of that name, or all those of a sum such as `事实+理由`."""
        if column in self.header and list(map(_key, self.header)).count(_key(column)) > 1:
            return [(self.header.index(column),)]
        if whole := self.runs([column]):
            return whole
        parts = [self.runs([part]) for part in column.split("+")]
        return [runs[0] for runs in parts] if all(parts) else []

    def runs(self, spellings: Iterable[str], spill: bool = True) -> list[Run]:
        found: list[Run] = []
        for key in dict.fromkeys(map(_key, spellings)):
            keys = [key, f"{key}1"]
            while spill and f"{key}{len(keys)}" in self.positions:
                keys.append(f"{key}{len(keys)}")
            if any(first in self.positions for first in keys[:2]):
                found.append(tuple(self.positions[k] for k in keys if k in self.positions))
        return found
