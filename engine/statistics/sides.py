"""For and against: the close cases that went each way for one side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.backends import Backends
from engine.law.digest import Digest
from engine.law.elements.extraction import read_as
from engine.law.holdings.favour import favoured
from engine.law.judgment import Element, Judgment, Side
from engine.law.reference.causes import case_type_of
from engine.ranking.match import CLOSE
from engine.results.filters import is_citable
from engine.results.searches import SearchResult
from engine.results.sides import SideCase, SideColumn, Sides
from engine.search.reasons import compared_elements
from engine.statistics.counting import Counted, counted
from engine.statistics.deciding import deciding_passage, ruling
from engine.statistics.pool import case_of, close_keys, pool_of
from engine.statistics.separators import separators
from engine.store import judgments
from engine.store.judgments import Stored
from engine.store.pools import CasePool


@dataclass(frozen=True)
class CloseCases:
    """Our `case`, the `pool` near it, and those of the pool that are close and `counted`."""

    backends: Backends
    search_id: int
    case: Judgment
    pool: CasePool
    counted: Counted

    @classmethod
    def of(cls, backends: Backends, search: SearchResult, every_suit: bool = False) -> "CloseCases":
        case = case_of(backends, search)
        pool = pool_of(backends, search, case)
        close = counted(backends, close_keys(pool), every_suit=every_suit)
        return cls(backends, search.search_id, case, pool, close)

    @property
    def criminal(self) -> bool:
        return bool(self.case.causes) and case_type_of(self.case.causes[0]) == "criminal"

    def decided(self, cases: Counted | None = None) -> dict[int, Digest]:
        """A crime is not set against a civil suit, whose sides mean something else."""
        return {
            key: digest
            for key, digest in (cases or self.counted).cases.items()
            if digest.decided and digest.criminal == self.criminal
        }

    def fetch(self, keys: Sequence[int]) -> dict[int, Stored]:
        with self.backends.database.read() as connection:
            return judgments.fetch(connection, keys, self.backends.schemas)

    def elements(self, stored: Stored) -> tuple[Element, ...]:
        return read_as(stored.judgment, self.case.causes, self.backends.schemas).elements

    def column(self, winning: Side, k: int) -> SideColumn:
        """The `k` closest that went for `winning`; or if none is close, the one nearest."""
        nears = dict([*self.pool.compared, *self.pool.sought])
        keys = _going_for(self.decided(), winning)
        shown = keys[:k]
        if not keys:
            every = counted(self.backends, sorted(nears, key=lambda key: -nears[key]))
            shown = _going_for(self.decided(every), winning)[:1]
        stored = self.fetch(shown)
        cases = (self._shown(stored[key], nears[key]) for key in shown if key in stored)
        return SideColumn(len(keys), tuple(cases))

    def _shown(self, stored: Stored, closeness: float) -> SideCase:
        judgment = stored.judgment
        compared = compared_elements(self.case, judgment, self.backends.schemas)
        return SideCase(
            id=stored.id,
            title=judgment.title,
            case_number=judgment.case_number,
            court=judgment.court,
            date=judgment.date,
            causes=judgment.causes,
            revision=stored.revision,
            citable=is_citable(judgment),
            closeness=closeness,
            close=closeness >= CLOSE,
            winner=judgment.winner,
            claims=judgment.claims,
            convictions=judgment.convictions,
            deciding=deciding_passage(judgment, favoured(judgment)),
            ruling=ruling(judgment),
            differences=tuple(one for one in compared if one.verdict == "differ"),
            series=self.counted.stands_for.get(stored.key, 1),
        )


def opponent(side: Side) -> Side:
    return "defendant" if side == "plaintiff" else "plaintiff"


def _going_for(cases: Mapping[int, Digest], side: Side) -> list[int]:
    return [key for key, digest in cases.items() if digest.favoured == side]


def for_and_against(backends: Backends, search: SearchResult, side: Side, k: int = 5) -> Sides:
    """The `k` closest cases each way. In a crime the `defendant` is the defence."""
    close = CloseCases.of(backends, search)
    decided = close.decided()
    won = {key: one.favoured == side for key, one in decided.items() if one.favoured}
    elements = {key: close.elements(stored) for key, stored in close.fetch(list(won)).items()}
    schema = backends.schemas.for_causes(close.case.causes)
    unread = sum(not digest.is_read for digest in decided.values())
    return Sides(
        search_id=search.search_id,
        side=side,
        criminal=close.criminal,
        compared=len(close.pool.compared),
        total=len(decided),
        favourable=close.column(side, k),
        adverse=close.column(opponent(side), k),
        divided=len(decided) - len(won) - unread,
        unread=unread,
        left_out=close.counted.left_out,
        separators=separators(
            schema, close.case.elements, elements, {key: won[key] for key in elements}
        ),
    )
