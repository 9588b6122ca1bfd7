"""From matches to a ranking: only the head runs on every two candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray

from engine.nn.checkpoint import Arrays
from engine.ranking.match import Match
from engine.ranking.weights import STATED, Weights, kind

_ROWS_PER_BATCH = 16


class Head:
    """A trained `TripletHead`, in NumPy."""

    def __init__(self, parameters: Arrays, antisymmetric: bool) -> None:
        self._antisymmetric = antisymmetric
        self._hidden_bias = parameters["head.hidden.bias"].astype(np.float32)
        self._output = parameters["head.output.weight"][0].astype(np.float32)
        self._output_bias = 0.0 if antisymmetric else float(parameters["head.output.bias"][0])
        self.width = len(self._output)

    def __call__(self, ab: NDArray[np.float32], ac: NDArray[np.float32]) -> NDArray[np.float32]:
        """From projected pairs (..., sides, h) to the log-odds (...) that B is closer than C."""
        difference = ab[..., 0, :] - ac[..., -1, :]
        units = np.tanh(self._hidden_bias + difference)
        if self._antisymmetric:
            units -= np.tanh(self._hidden_bias - difference)
        return np.asarray((units * self._output).sum(-1) + self._output_bias, np.float32)


@dataclass(frozen=True)
class Contest:
    """The matches of one query, set against each other."""

    head: Head
    matches: Sequence[Match]
    recall_scores: Sequence[float] | None = None

    @property
    def schema(self) -> str:
        return self.matches[0].schema

    def only(self, rows: Sequence[int]) -> "Contest":
        scores = self.recall_scores
        matches = [self.matches[row] for row in rows]
        return Contest(self.head, matches, None if scores is None else [scores[i] for i in rows])

    def signals(self) -> dict[str, NDArray[np.float64]]:
        """Each direct signal's value for every candidate."""
        names = sorted({name for match in self.matches for name in match.signals})
        values = {name: [match.signals.get(name, 0.0) for match in self.matches] for name in names}
        if self.recall_scores is not None:
            values["recall"] = list(self.recall_scores)
        columns = {name: np.array(column, np.float64) for name, column in values.items()}
        if (fullness := self.matches[0].fullness) == 1:
            return columns
        # Of a sketch, only what it states is trusted. For the rest, recall's order stands.
        columns = {
            name: column if kind(name) in STATED else column * fullness
            for name, column in columns.items()
        }
        if self.recall_scores is not None:
            columns["sketch"] = np.array(self.recall_scores) * (1 - fullness)
        return columns

    def vectors(self) -> NDArray[np.float32]:
        """(candidates, sides, h)"""
        rows = np.stack([match.values() for match in self.matches])
        return rows.reshape(len(rows), -1, self.head.width)

    def logits(self, weights: Weights) -> NDArray[np.float64]:
        """The log-odds that each candidate (row) is closer than each other (column)."""
        merit = np.zeros(len(self.matches))
        for name, values in self.signals().items():
            merit += weights.of(self.schema, name) * values
        logits: NDArray[np.float64] = merit[:, None] - merit
        if read := [row for row, match in enumerate(self.matches) if match.vector]:
            v = self.only(read).vectors()
            duels = np.vstack([self.head(rows[:, None], v) for rows in sliced(v, _ROWS_PER_BATCH)])
            logits[np.ix_(read, read)] += weights.of(self.schema, "network") * duels
        return logits

    def win_rates(self, weights: Weights) -> list[float]:
        """Each candidate's mean probability of winning, in both seats and against itself too."""
        if not self.matches:
            return []
        # σ(x) = (1 + tanh(x/2)) / 2, which cannot overflow.
        lead = np.tanh(self.logits(weights) / 2)
        rates: list[float] = (0.5 + (lead - lead.T).mean(1) / 4).round(6).tolist()
        return rates
