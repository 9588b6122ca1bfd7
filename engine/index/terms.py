"""Text as terms. It is cut up here, so that every back end sees the same terms."""

import re
import zlib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from engine.law.reference.everyday import fullness, legal_words, without_chatter
from engine.law.text.bigrams import FIRST_HAN, LAST_HAN, grams, without_particulars
from engine.law.text.width import narrowed_solid
from engine.nn import checkpoint

SHIPPED_VECTORISER = checkpoint.SHIPPED / "vectoriser"
# Under a search server's limit of 1,024 clauses, with room for the filters.
# A sketch, which is searched for in two fields, has fewer than 400.
QUERY_TERMS = 512
# The weight of the courts' word for an everyday one, where the query's own words have 1.
_BRIDGED_WEIGHT = 0.6
# The weight of a pair that holds a pronoun, particle or filler.
_CHATTER_WEIGHT = 0.1
# The weight of the reasoning beside the facts, for the shortest query. A full account has none.
_REASONING_WEIGHT = 0.75

_LATIN_WORD = re.compile("[a-z](?<![a-z].)[a-z]{1,23}(?![a-z])")


def _cut(content: str) -> tuple[NDArray[np.uint32], NDArray[np.uint32], list[str]]:
    """The code points of each pair's first and second character, and the Latin words."""
    (first, second), _ = grams(content)
    return first, second, _LATIN_WORD.findall(content)


def spaced_terms(text: str) -> str:
    """BM25's terms: all pairs of adjacent Chinese characters, and Latin words."""
    first, second, words = _cut(narrowed_solid(text).lower())
    pairs = np.stack([first, second, np.full_like(first, ord(" "))], 1)
    return (pairs.tobytes().decode("utf-32-le") + " ".join(words)).rstrip()


def terms(text: str) -> list[str]:
    return spaced_terms(text).split()


def hashed(words: Collection[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32, len(words))


@cache
def _pair_hashes() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """A CRC is linear, so a pair's is the XOR of a part for each of its characters."""
    han, blank = list(map(chr, range(FIRST_HAN, LAST_HAN + 1))), "\0\0\0"
    seconds = hashed([blank + one for one in han]) ^ hashed([blank * 2])
    return hashed([one + blank for one in han]), seconds


def hashed_terms(text: str) -> NDArray[np.uint32]:
    """The models' terms, as `hashed` gives them: BM25's, less numbers, dates and masked names."""
    content = without_particulars(narrowed_solid(text).lower())
    (first, second, words), (firsts, seconds) = _cut(content), _pair_hashes()
    pairs = firsts[first - FIRST_HAN] ^ seconds[second - FIRST_HAN]
    return np.concatenate([pairs, hashed(words)])


@dataclass(frozen=True)
class Vocabulary:
    """The common terms of a corpus, as sorted hashes, with their inverse document frequencies."""

    hashes: NDArray[np.uint32]
    idf: NDArray[np.float32]

    def find(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """A row for each hash, and whether that row is really its own."""
        rows = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        return rows, self.hashes[rows] == hashes


@cache
def _shipped_vocabulary() -> Vocabulary:
    with safe_open(SHIPPED_VECTORISER / checkpoint.WEIGHTS, "numpy") as weights:
        return Vocabulary(weights.get_tensor("hashes"), weights.get_tensor("idf"))


def rarity(hashes: NDArray[np.uint32], unknown: float | None = None) -> NDArray[np.float32]:
    """Inverse document frequencies by the shipped vocabulary, and so alike for every back end.

    A term that it lacks is more often part of a name than a rare legal word, and counts for half,
    or as `unknown`.
    """
    vocabulary = _shipped_vocabulary()
    rows, known = vocabulary.find(hashes)
    return np.where(known, vocabulary.idf[rows], unknown or vocabulary.idf.max() / 2)


@lru_cache(maxsize=4)  # a search asks for each likely cause, and for each hit
def query_terms(facts: str) -> Mapping[str, float]:
    """Each term with its count, as in textbook BM25, and the courts' words for everyday ones.

    Of too many, those are kept that weigh most.
    """
    weights = dict.fromkeys(terms("，".join(legal_words(facts))), _BRIDGED_WEIGHT)
    telling = Counter(terms(without_chatter(facts)))
    for term, count in Counter(terms(facts)).items():
        weights[term] = telling[term] + _CHATTER_WEIGHT * (count - telling[term])
    words = list(weights)
    merit = rarity(hashed(words)) * list(weights.values())
    return {words[i]: weights[words[i]] for i in np.argsort(-merit, kind="stable")[:QUERY_TERMS]}


def field_terms(facts: str) -> list[tuple[str, str, float]]:
    """The field, term and weight of all that BM25 adds up. A question is met in the reasoning."""
    weights, share = query_terms(facts), _REASONING_WEIGHT * (1 - fullness(facts) ** 2)
    return [
        (field, term, round(weight * own, 3))
        for field, own in (("facts", 1), ("reasoning", share))
        for term, weight in weights.items()
        if own
    ]
