"""A text's wording as runs of Chinese characters, which rank as well as segmented words."""

import re

import numpy as np
from numpy.typing import NDArray

FIRST_HAN, LAST_HAN = 0x3400, 0x9FFF

# Each pattern opens with one set of characters, for which `re` scans several times as fast.
_NUMERALS = "〇○零一二三四五六七八九十百千万壹贰叁肆伍陆柒捌玖拾佰仟"
# What tells two cases apart without making them differ in law. Amounts are elements.
_NUMBER = re.compile(  # 2018年, 14时许, 壹万元
    rf"[\d{_NUMERALS}](?:(?<=\d)\d*|[{_NUMERALS}]+)[多余年月日时分点许万亿元角号]*"
)
_MASK = re.compile(  # of 张某甲 or 李××
    "[某x×*](?:(?<=某)某*[甲乙丙丁戊]?|(?<![a-z].)[x×*]*(?![a-z]))"
)


def without_particulars(text: str) -> str:
    """Narrow, lower-case `text` with a space for each number, date and masked name."""
    *masked, rest = _MASK.split(_NUMBER.sub(" ", text))
    unnamed = (piece[:-1] if "一" <= piece[-1:] <= "鿿" else piece for piece in masked)
    return " ".join([*unnamed, rest])


def grams(
    text: str, size: int = 2, *, across_gaps: bool = False
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The code points [size, n] of every run of `size` Chinese characters, and where each starts.

    With `across_gaps`, a run skips whatever lies between them, such as digits and punctuation.
    """
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    places = np.flatnonzero((codes >= FIRST_HAN) & (codes <= LAST_HAN))
    count = max(len(places) - size + 1, 0)
    runs = np.array([places[offset : offset + count] for offset in range(size)])
    if not across_gaps:
        runs = runs[:, runs[-1] - runs[0] == size - 1]
    return codes[runs], runs[0]


def numbered_bigrams(text: str) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """A number of its own for each pair of adjacent characters, and where each starts."""
    (first, second), starts = grams(text)
    return first << 16 | second, starts


def bigrams(text: str) -> set[int]:
    return set(numbered_bigrams(text)[0].tolist())
