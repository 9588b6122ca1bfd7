"""All the figures for a set of cases."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from engine.backends import Backends
from engine.errors import InputError
from engine.law.digest import Digest
from engine.law.held import Winner
from engine.law.holdings.claims.kinds import LABELS, LOSSES, SUMS, money_named
from engine.law.text.width import fold, narrowed, narrowed_solid
from engine.results.statistics import (
    Breakdown,
    ClaimFigures,
    GroupFigures,
    Number,
    SentenceTerms,
    Stats,
)
from engine.statistics import pictures
from engine.statistics.claims import claim_figures
from engine.statistics.counting import Counted
from engine.statistics.figures import Ledger, largest_first
from engine.statistics.members import Members, Reading
from engine.statistics.sentences import sentence_figures
from engine.store import digests

_MOST_GROUPS = 40
_WAYS = ("plaintiff", "defendant", "divided", "unread")


@dataclass(frozen=True)
class Focus:
    """The sentences to count, the `kind` of claim to draw, and our own case's sum.

    If `ours` is not given, it is that of `our_sums` for the kind that is drawn. With no case of our
    own to say whether it is `criminal`, most of those counted decide.
    """

    terms: SentenceTerms = field(default_factory=SentenceTerms)
    kind: str | None = None
    ours: Number | None = None
    our_sums: Mapping[str | None, Number] = field(default_factory=dict)
    our_circumstances: tuple[str, ...] = ()
    criminal: bool | None = None


def kind_named(keywords: str) -> str | None:
    """The kind of money that is one of the keywords, such as 误工费."""
    words = re.findall(r"-?\w+", narrowed(keywords))
    return next((kind for kind in sorted(SUMS | LOSSES) if LABELS[kind] in words), None)


def kind_named_in(facts: str) -> str | None:
    """The head of loss that a query is about, if it names just one."""
    named = {kind for kind, _, _ in money_named(fold(facts), 0, len(facts))} & LOSSES
    return named.pop() if len(named) == 1 else None


def read_kind(typed: str) -> str:
    """A kind of claim, by its name or its Chinese term."""
    word = narrowed_solid(typed).lower()
    kinds = [kind for kind, label in LABELS.items() if word in (kind, label)]
    kinds = kinds or [kind for kind, label in LABELS.items() if word and word in label]
    if len(kinds) != 1:
        raise InputError("claim_kind_unknown", name=typed[:60], choices=list(LABELS.values()))
    return kinds[0]


def _way_of(digest: Digest) -> str:
    return digest.favoured or ("divided" if digest.is_read else "unread")


def survey(
    backends: Backends, counted: Counted, focus: Focus, search_id: int | None = None
) -> tuple[Stats, Ledger]:
    ledger = Ledger()
    cases = Members.of(counted.cases, counted.cases.values())
    decided = cases.grouped("decided")
    crimes = decided[True].grouped("criminal")
    criminal = len(crimes[True]) > len(crimes[False]) if focus.criminal is None else focus.criminal
    winners = crimes[False].grouped("winner")
    claims = claim_figures(ledger, cases)
    sentences = sentence_figures(ledger, cases, focus.terms)
    kind = focus.kind or _commonest(claims)
    for reason in ("reversed", "same_case", "series"):
        ledger.count(f"left_out/{reason}", Members.of(getattr(counted, reason)))

    def ids_of(keys: list[int]) -> Mapping[int, str]:
        with backends.database.read() as connection:
            return digests.ids_of(connection, keys)

    stats = Stats(
        search_id=search_id,
        matched=len(cases) + sum(vars(counted.left_out).values()),
        total=ledger.count("total", cases),
        left_out=counted.left_out,
        no_amount=0,
        undecided=ledger.count("undecided", decided[False]),
        criminal=criminal,
        winners=ledger.frequencies("winners", winners, largest_first(winners)),
        unread=ledger.count("unread", winners[None]),
        favoured=ledger.frequencies("favoured", crimes[criminal].grouped(_way_of), _WAYS),
        claims=claims,
        sentences=sentences,
        by_year=_breakdown(ledger, "by_year", kind, _year),
        by_province=_breakdown(ledger, "by_province", kind, "province"),
        by_court=_breakdown(ledger, "by_court", kind, "court"),
        kind=kind,
        ours=focus.ours or focus.our_sums.get(None if criminal else kind),
        our_circumstances=focus.our_circumstances,
        distributions=tuple(pictures.distributions(ledger, kind)),
        scatters=tuple(pictures.scatters(ledger, kind, ids_of)),
    )
    return stats, ledger


def _commonest(claims: Sequence[ClaimFigures]) -> str | None:
    """The kind of lump sum that was most often awarded, before interest or a head of loss."""
    paid = [one for one in claims if one.awarded.count or one.share_awarded.count]
    best = max(paid, key=lambda one: (one.kind in SUMS, one.awarded.count), default=None)
    return best.kind if best else None


def _year(digest: Digest) -> int | None:
    return digest.date.year if digest.date else None


def _breakdown(ledger: Ledger, path: str, kind: str | None, name_of: Reading) -> Breakdown:
    cases = ledger.of("total")
    groups = cases.grouped(name_of)
    shown = largest_first(groups)[:_MOST_GROUPS]
    awards, terms = (
        ledger.of(figure).grouped_by_case(name_of)
        for figure in (f"claims/{kind}/awarded", "sentences/months")
    )

    def figures(name: str | int) -> GroupFigures:
        own, winners = f"{path}/{name}", groups[name].grouped("winner")
        return GroupFigures(
            str(name),
            ledger.count(f"{own}/count", groups[name]),
            ledger.frequencies(f"{own}/winners", winners, filter(winners.get, get_args(Winner))),
            ledger.quartiles(f"{own}/awarded", awards[name]),
            ledger.quartiles(f"{own}/months", terms[name]),
        )

    listed = {None, *shown}
    return Breakdown(
        tuple(map(figures, sorted(shown, reverse=True) if name_of is _year else shown)),
        ledger.count(f"{path}/others", cases.where(name_of, lambda name: name not in listed)),
        ledger.count(f"{path}/unread", groups[None]),
    )
