"""Search large families: shortlist by the blocks' rough scores, then score the rows exactly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.index.vector.compression import Compression
from engine.index.vector.partitions import Found, Keys, Vectors
from engine.index.vector.vector_file import Listed, Snapshot

# A shortlist is up to this many times as long as the rows wanted.
_DEPTH = 32
# Scoring stops when the later half of the rows scored holds less than this share of the best.
_LATE_SHARE = 0.06
_GROWTH = 1.4


class Shortlist(NamedTuple):
    """Rows, the best by rough score first."""

    families: Keys
    serials: Keys


def shortlists(
    compression: Compression,
    blocks: Sequence[Listed],
    queries: Vectors,
    allowed: Keys | None,
    wanted: int,
) -> list[Shortlist]:
    """Every allowed row is scanned, so a selective filter loses nothing."""
    depth, passes = _DEPTH * wanted, None
    if blocks and allowed is not None:
        passes = np.zeros(allowed.max(initial=0) + 2, bool)  # the last stands for any higher key
        passes[allowed] = True
    rows = np.empty((2, len(queries), 0), np.int64)  # [family and serial, queries, rows]
    scores = np.empty((len(queries), 0), np.float32)
    for listed in blocks:
        block = compression.open(listed)
        chosen = None if passes is None else passes.take(block.keys, mode="clip")
        if chosen is None or chosen.any():
            serials, rough = block.scan(queries, chosen, depth)
            rows = np.concatenate([rows, [np.full_like(serials, listed.family), serials]], axis=2)
            scores = np.hstack([scores, rough])
            kept = np.argsort(-scores, kind="stable")[:, :depth]  # merges two sorted runs
            rows = np.take_along_axis(rows, kept[None], 2)
            scores = np.take_along_axis(scores, kept, 1)
    return list(map(Shortlist, *rows))


def rescored(snapshot: Snapshot, query: Vectors, shortlist: Shortlist, wanted: int) -> list[Found]:
    """Go down the shortlist in growing steps, for as long as that finds better rows."""
    found: list[Found] = []
    start, scores, counts = 0, np.empty(0, np.float32), [0, 0]
    while start < len(shortlist.serials):
        stop = max(round(_GROWTH * start), wanted)
        found += _exactly(snapshot, query, *(part[start:stop] for part in shortlist))
        scores = np.concatenate([scores[:0], *(own for _, own in found)])
        start, counts = stop, [*counts, len(scores)]
        earlier = counts[-3]  # two steps ago, it had gone half as far
        late = np.argsort(-scores, kind="stable")[:wanted] >= earlier
        # Stale rows are gone, and a stretch of them says nothing of what lies beyond.
        if len(scores) - earlier >= wanted and late.mean() < _LATE_SHARE:
            break
    return found


def _exactly(snapshot: Snapshot, query: Vectors, families: Keys, serials: Keys) -> Iterator[Found]:
    for family in np.unique(families).tolist():
        for _, keys, vectors in snapshot.rows_at(family, serials[families == family]):
            yield keys, vectors.astype(np.float32) @ query
