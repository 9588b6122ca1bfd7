"""Who speaks each token, and with what stance, as the bits of one number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.law.judgment import Clause

# The order is part of a checkpoint.
_VOICES = ("claim", "defence", "charge", "finding", "reasoning", "ruling")
_STANCES = ("denied", "supposed", "rejected", "statute")
MARKS = len(_VOICES) + len(_STANCES) + 2


def _bits(clause: Clause) -> int:
    marks = [
        *(clause.voice == voice for voice in _VOICES),
        *(clause.stance == stance for stance in _STANCES),
        clause.reported,
        clause.lower_court,
    ]
    return sum(is_set << bit for bit, is_set in enumerate(marks))


def marks_by_character(clauses: Sequence[Clause], length: int) -> NDArray[np.int64]:
    marks = np.zeros(length, np.int64)
    for clause in clauses:
        marks[clause.start : clause.end] = _bits(clause)
    return marks
