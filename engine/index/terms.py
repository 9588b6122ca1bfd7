"""Text as terms. It is cut up here, so that every back end sees the same terms."""

import re
import zlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from engine import checkpoint
from engine.law.width import narrowed

SHIPPED_VECTORISER = checkpoint.SHIPPED / "vectoriser"
# Under a search server's limit of 1,024 clauses, with room for the filters.
QUERY_TERMS = 256
# A term that the shipped vocabulary lacks is more often part of a name than a rare legal word.
_RARE_WEIGHT = 0.5

_SPACING = re.compile(r"[\s\x00-\x1f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]+")
_UNIT = "[多余年月日时分点许万亿元角号]*"
# What tells two cases apart without making them differ in law. Amounts are elements.
_NOISE = re.compile(
    "|".join(
        (
            r"[\u4e00-\u9fff]?(?:某+[甲乙丙丁戊]?|(?<![a-z])[x×*]+(?![a-z]))",  # 张某甲, 李××
            rf"\d+{_UNIT}",  # 2018年, 14时许, 3万元
            rf"[〇○零一二三四五六七八九十百千万壹贰叁肆伍陆柒捌玖拾佰仟]{{2,}}{_UNIT}",  # 壹万元
        )
    )
)
_BIGRAM = re.compile(r"(?=([\u3400-\u9fff]{2}))")
_LATIN_WORD = re.compile(r"(?<![a-z])[a-z]{2,24}(?![a-z])")


def fold(text: str) -> str:
    """`text` without its spacing, and with full-width forms narrowed."""
    return _SPACING.sub("", narrowed(text))


def terms(text: str) -> list[str]:
    """Pairs of adjacent characters, and Latin words; no numbers, dates or masked names."""
    content = _NOISE.sub(" ", fold(text).lower())
    return _BIGRAM.findall(content) + _LATIN_WORD.findall(content)


def hashed(words: Collection[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32, len(words))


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


def query_terms(facts: str) -> dict[str, float]:
    """The terms that say most about a case, with their weights.

    Rarity is judged by the shipped vocabulary and not by the index, so that the choice is the
    same for every back end. A rare term gains nothing by being repeated, as names are.
    """
    counts = Counter(terms(facts))
    words, vocabulary = list(counts), _shipped_vocabulary()
    rows, known = vocabulary.find(hashed(words))
    weights = np.where(known, 1 + np.log(list(counts.values())), _RARE_WEIGHT)
    merit = weights * np.where(known, vocabulary.idf[rows], vocabulary.idf.max())
    chosen = np.argsort(-merit, kind="stable")[:QUERY_TERMS]
    return {words[i]: round(float(weights[i]), 3) for i in chosen}
