"""How much of their wording two cases share, by pairs of Chinese characters."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.law.text.bigrams import grams

BUCKETS = 2**18
# A pair in fewer texts than this is mostly a name, and weighs no more than one in this many.
_RARE = 5


def hashed_grams(text: str, size: int) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """A hash of every run of `size` Chinese characters, and where each starts.

    Whatever lies between them is skipped, so spacing, punctuation and digits change nothing.
    """
    codes, starts = grams(text, size, across_gaps=True)
    hashes = np.zeros(len(starts), np.uint64)
    for characters in codes:
        hashes = (hashes + characters) * np.uint64(0x9E3779B97F4A7C15)
    return hashes >> np.uint64(32), starts


def _pairs(text: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    hashes, starts = hashed_grams(text, 2)
    return (hashes % np.uint64(BUCKETS)).astype(np.intp), starts


def shared_places(
    a: NDArray[np.integer], b: NDArray[np.integer]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where two sorted arrays of distinct values have the same: in `a`, and in `b`."""
    places = np.searchsorted(b, a[: np.searchsorted(a, b[-1], "right") if len(b) else 0])
    found = np.flatnonzero(b[places] == a[: len(places)])
    return found, places[found]


@dataclass(frozen=True)
class Terms:
    """A text's distinct pairs, and their TF-IDF weights as a unit vector."""

    ids: NDArray[np.intp]
    weights: NDArray[np.float64]

    def overlap(self, other: "Terms") -> tuple[float, float]:
        """The cosine, and the share of this text's weight that the other one covers."""
        own, theirs = shared_places(self.ids, other.ids)
        shared = self.weights[own]
        return float(shared @ other.weights[theirs]), float(shared @ shared)


class BigramCounts:
    """In how many training texts each pair stood. The last count is that of the texts."""

    def __init__(self, counts: NDArray[np.int32]) -> None:
        self.counts = counts
        self._rarity = np.log1p(max(counts[-1], _RARE) / np.maximum(counts[:-1], _RARE))
        # Neither court formula nor name: what a pair says about the kind of case.
        self._salience = self._rarity * np.minimum(counts[:-1] + 1, _RARE) / _RARE
        self._rarest = self._rarity.max()

    @classmethod
    def fit(cls, texts: Iterable[str]) -> "BigramCounts":
        counts = np.zeros(BUCKETS + 1, np.int32)
        for text in texts:
            counts[np.unique(_pairs(text)[0])] += 1
            counts[-1] += 1
        return cls(counts)

    def terms(self, text: str) -> Terms:
        ids, times = np.unique(_pairs(text)[0], return_counts=True)
        weights = (1 + np.log(times)) * self._rarity[ids]
        return Terms(ids, weights / (np.linalg.norm(weights) or 1))

    def salience(self, text: str) -> NDArray[np.float64]:
        """From 0 to 1, how much each character says. A pair says less each time it is repeated."""
        ids, starts = _pairs(text)
        novelty = np.full(len(ids), 0.5)
        novelty[np.unique(ids, return_index=True)[1]] = 1
        salience = np.zeros(len(text))
        salience[starts] = novelty * self._salience[ids] / self._rarest
        return salience
