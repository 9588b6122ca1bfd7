"""The shipped cause model: a ridge regression from a text's characters and their pairs."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from engine.index.terms import Vocabulary, hashed_terms
from engine.law.judgment import CaseType
from engine.law.reference.causes import case_type_of
from engine.law.reference.everyday import gist, without_sentencing
from engine.law.text.bigrams import grams, without_particulars
from engine.nn import checkpoint

MODEL = "causes"
# The claim or the charge comes first. What follows is mostly evidence and procedure.
_CHARACTERS = 600
CASE_TYPES: tuple[CaseType, ...] = get_args(CaseType)
# Weights in log-odds: of a cause's regression, its likeness to its wordings, and its case type.
_REGRESSION_WEIGHT = 7.0
_WORDING_WEIGHT = 2.4
_TYPE_WEIGHT = 8.0


def features(facts: str) -> NDArray[np.uint32]:
    """A number for each character and each pair, of the gist of the facts' opening."""
    text = gist(without_sentencing(facts[:_CHARACTERS]))
    (characters,), _ = grams(without_particulars(text), 1)
    return np.concatenate([characters, hashed_terms(text)])


def tf_idf(
    vocabulary: Vocabulary, text: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The vocabulary's rows of a text's features, and their weights at unit length."""
    hashes, counts = np.unique(text, return_counts=True)
    rows, known = vocabulary.find(hashes)
    weights = (1 + np.log(counts[known])) * vocabulary.idf[rows[known]]
    return rows[known], (weights / (np.linalg.norm(weights) or 1)).astype(np.float32)


@dataclass(frozen=True)
class CauseModel:
    """A sparse matrix, as CSR, has a row for each feature. Its columns are each cause's regression,
    the centroid of each cause's written wordings, and each case type's regression.
    """

    causes: tuple[str, ...]
    vocabulary: Vocabulary
    values: NDArray[np.float32]
    columns: NDArray[np.int16]
    starts: NDArray[np.int32]

    @classmethod
    def load(cls, folder: Path) -> "CauseModel":
        causes = tuple(checkpoint.read_config(folder, MODEL)["causes"])
        saved = load_file(folder / checkpoint.WEIGHTS)
        matrix = saved["values"].astype(np.float32), saved["columns"], saved["starts"]
        return cls(causes, Vocabulary(saved["hashes"], saved["idf"]), *matrix)

    def log_odds(self, facts: str) -> dict[str, float]:
        """Of each cause, but for a constant. Scores are scaled, since a short text's are faint."""
        rows, weights = tf_idf(self.vocabulary, features(facts))
        starts, sizes = self.starts[rows], self.starts[rows + 1] - self.starts[rows]
        cells = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        products = self.values[cells] * np.repeat(weights, sizes)
        row = np.bincount(self.columns[cells], products, 2 * len(self.causes) + len(CASE_TYPES))
        regression, wording, types = np.split(row, [len(self.causes), 2 * len(self.causes)])
        by_type: dict[CaseType | None, float] = dict(zip(CASE_TYPES, types, strict=True))
        total = (
            _REGRESSION_WEIGHT * regression / (np.linalg.norm(regression) or 1)
            + _WORDING_WEIGHT * wording / (wording.max() or 1)
            + _TYPE_WEIGHT * np.array([by_type.get(case_type_of(c), 0) for c in self.causes])
        )
        return dict(zip(self.causes, total.tolist(), strict=True))


@cache
def shipped() -> CauseModel:
    return CauseModel.load(checkpoint.folder_of(MODEL))
