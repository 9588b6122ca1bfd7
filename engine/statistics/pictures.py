"""What the charts draw: distributions, and the sum at stake against what came of it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from engine.law.digest import ClaimDigest, SentenceDigest
from engine.results.statistics import Bin, Distribution, Measure, Number, Point, Scatter
from engine.statistics.figures import Ledger
from engine.statistics.members import Members

_MOST_POINTS = 500
_YUAN = [step * 10**power for power in range(2, 9) for step in (1, 3)]
# A value on an edge is in the bin below it, as in 三年以下. Rates end at the caps on interest.
_EDGES: Mapping[Measure, Sequence[Number]] = {
    "awarded": _YUAN,
    "share_awarded": [0, 0.25, 0.5, 0.75, 0.9999],
    "rate": [4, 6, 12, 15.4, 18, 24, 36],
    "months": [6, 12, 24, 36, 60, 84, 120],
    "fine": _YUAN,
}


def _paths(kind: str | None) -> dict[Measure, str]:
    return {
        "awarded": f"claims/{kind}/awarded",
        "share_awarded": f"claims/{kind}/share_awarded",
        "rate": f"claims/{'penalty' if kind == 'penalty' else 'interest'}/rate",
        "months": "sentences/months",
        "fine": "sentences/fine",
    }


def distributions(ledger: Ledger, kind: str | None) -> Iterator[Distribution]:
    """Of the figures in the `ledger`, from the first bin that holds a case to the last."""
    for measure, path in _paths(kind).items():
        edges, members = _EDGES[measure], ledger.of(path)
        if members.values is None:
            continue
        filled = members.split(list(range(len(edges) + 1)), np.searchsorted(edges, members.values))
        bounds = [None, *edges, None]
        bins = (
            Bin(
                bounds[band],
                bounds[band + 1],
                ledger.count(f"distributions/{measure}/{place}", filled[band]),
            )
            for place, band in enumerate(range(min(filled), max(filled) + 1))
        )
        yield Distribution(measure, tuple(bins))


def scatters(
    ledger: Ledger, kind: str | None, ids_of: Callable[[list[int]], Mapping[int, str]]
) -> Iterator[Scatter]:
    paths = _paths(kind)
    drawn: dict[Measure, Members] = {
        "awarded": ledger.of(paths["share_awarded"]),
        "months": ledger.of(paths["months"]).where("amount"),
    }
    for measure, members in drawn.items():
        if ledger.count(f"scatters/{measure}", members):
            sample = list(members[:: math.ceil(len(members) / _MOST_POINTS)])
            ids = ids_of([one.key for one in sample])
            points = (_point(ids[one.key], one.item) for one in sample if one.key in ids)
            yield Scatter(measure, len(members), tuple(points))


def _point(id: str, item: ClaimDigest | SentenceDigest) -> Point:
    if isinstance(item, ClaimDigest):
        return Point(id, item.place, item.claimed or 0, item.awarded or 0)
    return Point(id, item.place, item.amount or 0, item.months or 0, item.suspended)
