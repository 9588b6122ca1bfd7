"""For and against: the close cases that went each way for one side."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from engine.backends import Backends
from engine.law.digest import Digest, crime_sum
from engine.law.elements.extraction import read_as
from engine.law.holdings import circumstances
from engine.law.holdings.claims.kinds import SUMS
from engine.law.holdings.favour import favoured
from engine.law.judgment import Element, Judgment, Side
from engine.law.reference.causes import case_type_of
from engine.ranking.match import CLOSE
from engine.results.filters import is_citable
from engine.results.searches import SearchResult
from engine.results.sides import Separator, SideCase, SideColumn, Sides
from engine.results.statistics import Number
from engine.search.reasons import compared_elements
from engine.statistics.counting import Counted, counted
from engine.statistics.deciding import deciding_passage, ruling
from engine.statistics.figures import Ledger
from engine.statistics.members import Members
from engine.statistics.pool import case_of, close_keys, pool_of
from engine.statistics.sentences import charges_among
from engine.statistics.separators import separators, traits
from engine.statistics.survey import Focus, kind_named_in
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
    criminal: bool
    counted: Counted

    @classmethod
    def of(
        cls,
        backends: Backends,
        search: SearchResult,
        pool: CasePool | None = None,
        *,
        among: Container[int] | None = None,
        every_suit: bool = False,
    ) -> "CloseCases":
        case = case_of(backends, search)
        pool = pool or pool_of(backends, search, case)
        keys = [key for key in close_keys(pool) if among is None or key in among]
        close = counted(backends, keys, every_suit=every_suit)
        criminal = _is_crime(case, close)
        close = replace(close, cases=_decided(close, criminal))
        return cls(backends, search.search_id, case, pool, criminal, close)

    def fetch(self, keys: Sequence[int]) -> dict[int, Stored]:
        with self.backends.database.read() as connection:
            return judgments.fetch(connection, keys, self.backends.schemas)

    def elements(self) -> dict[int, tuple[Element, ...]]:
        """Of each case that went one way or the other, as our cause reads them."""
        keys = [key for key, digest in self.counted.cases.items() if digest.favoured]
        return {
            key: read_as(stored.judgment, self.case.causes, self.backends.schemas).elements
            for key, stored in self.fetch(keys).items()
        }

    def separators(self, side: Side) -> tuple[Separator, ...]:
        elements = self.elements()
        won = {key: self.counted.cases[key].favoured == side for key in elements}
        schema = self.backends.schemas.for_causes(self.case.causes)
        return separators(schema, self.case.elements, elements, won)

    def note_traits(self, ledger: Ledger) -> None:
        """Add the cases with and without each trait, and those of them that went each way."""
        elements = self.elements()
        ways = {key: self.counted.cases[key].favoured for key in elements}
        for trait in traits(self.backends.schemas.for_causes(self.case.causes)):
            for name, side in (("present", True), ("absent", False)):
                keys = [key for key, own in elements.items() if trait.holds(own) is side]
                paths = {f"{trait.figure}/{name}": keys} | {
                    f"{trait.figure}/{name}/{way}": [key for key in keys if ways[key] == way]
                    for way in get_args(Side)
                }
                for path, some in paths.items():
                    stated = (trait.stated(elements[key]) for key in some)
                    ledger.count(path, Members.of(some, stated))

    def focused(self, focus: Focus) -> Focus:
        """With our case's charge and its sums: a crime's under None, and else by kind of claim."""
        case, sums = self.case, dict[str | None, Number]()
        for name, value in ((one.name, one.value) for one in case.elements):
            if name in SUMS and not isinstance(value, str | bool):
                sums[name] = value
        for claim in case.claims:
            if claim.claimed and not (claim.counterclaim or claim.per):
                sums[claim.kind] = claim.claimed
        if self.criminal and (amount := crime_sum(case)):
            sums[None] = amount
        terms = replace(focus.terms, charges=focus.terms.charges or charges_among(case.causes))
        stated = (one.name for one in case.elements if one.value is True and self.criminal)
        return replace(
            focus,
            terms=terms,
            kind=focus.kind or kind_named_in(case.text),
            our_sums=sums,
            our_circumstances=tuple(name for name in stated if name in circumstances.LABELS),
            criminal=self.criminal,
        )

    def column(self, winning: Side, k: int) -> SideColumn:
        """The `k` closest that went for `winning`; or if none is close, the one nearest."""
        nears = dict([*self.pool.compared, *self.pool.sought])
        keys = _going_for(self.counted.cases, winning)
        shown = keys[:k]
        if not keys:
            every = counted(self.backends, sorted(nears, key=lambda key: -nears[key]))
            shown = _going_for(_decided(every, self.criminal), winning)[:1]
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


def _is_crime(case: Judgment, close: Counted) -> bool:
    if kind := next(filter(None, map(case_type_of, case.causes)), None):
        return kind == "criminal"
    return 2 * sum(digest.criminal for digest in close.cases.values()) > len(close.cases)


def _decided(close: Counted, criminal: bool) -> dict[int, Digest]:
    """A crime is not set against a civil suit, whose sides mean something else."""
    return {
        key: one for key, one in close.cases.items() if one.decided and one.criminal == criminal
    }


def _going_for(cases: Mapping[int, Digest], side: Side) -> list[int]:
    return [key for key, digest in cases.items() if digest.favoured == side]


def for_and_against(backends: Backends, search: SearchResult, side: Side, k: int = 5) -> Sides:
    """The `k` closest cases each way. In a crime the `defendant` is the defence."""
    close = CloseCases.of(backends, search)
    decided = close.counted.cases
    unread = sum(not digest.is_read for digest in decided.values())
    return Sides(
        search_id=search.search_id,
        side=side,
        criminal=close.criminal,
        compared=len(close.pool.compared),
        total=len(decided),
        favourable=close.column(side, k),
        adverse=close.column(opponent(side), k),
        divided=sum(not digest.favoured for digest in decided.values()) - unread,
        unread=unread,
        left_out=close.counted.left_out,
        separators=close.separators(side),
    )
