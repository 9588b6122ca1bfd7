"""Tokens and their states, padded into tensors."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from engine.answering.calqa.network.encoder import Segment, Tokens
from engine.law.judgment import Clause

# Some of a document's segments, by number, and the rows of each that are read.
Rows = dict[int, NDArray[np.int64]]


def padded(rows: Sequence[NDArray[np.int64]], value: int) -> Tensor:
    return pad_sequence([torch.from_numpy(row) for row in rows], True, value)


@dataclass(frozen=True)
class Piece:
    """An encoded question, or an encoded segment that begins at `start` of its document."""

    tokens: Tokens
    states: Tensor
    start: int = 0

    def only(self, rows: NDArray[np.int64]) -> "Piece":
        return Piece(self.tokens.only(rows), self.states[rows], self.start)


def rows_within(segments: Sequence[Segment], clauses: Sequence[Clause] | None) -> Rows:
    """For each segment that has any, the rows of its tokens in `clauses`; all if those are None.

    A segment is encoded whole and cut afterwards, so one encoding serves every question.
    """
    if clauses is None:
        return {i: np.arange(len(tokens.ids)) for i, (_, tokens) in enumerate(segments)}
    edges = [edge for clause in clauses for edge in (clause.start, clause.end)]
    inside = (
        np.flatnonzero(np.searchsorted(edges, start + tokens.offsets[:, 0], side="right") % 2)
        for start, tokens in segments
    )
    return {i: rows for i, rows in enumerate(inside) if len(rows)}


@dataclass(frozen=True)
class KeySegments:
    """What the Reader is given of a document: its key segments, in document order."""

    pieces: Sequence[Piece]

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """[m, 2]: the characters of the document that each token covers."""
        return np.concatenate([piece.tokens.offsets + piece.start for piece in self.pieces])

    @cached_property
    def segments(self) -> NDArray[np.int64]:
        lengths = [len(piece.tokens.ids) for piece in self.pieces]
        return np.repeat(np.arange(len(lengths)), lengths)

    @cached_property
    def ruling(self) -> NDArray[np.int64]:
        return np.array([piece.tokens.ruling for piece in self.pieces], np.int64)[self.segments]

    @cached_property
    def clauses(self) -> NDArray[np.int64]:
        clauses = [piece.tokens.clauses for piece in self.pieces]
        before = np.cumsum([0] + [numbers[-1] + 1 for numbers in clauses[:-1]])
        return np.concatenate([numbers + n for numbers, n in zip(clauses, before, strict=True)])


@dataclass(frozen=True)
class Batch:
    """b questions on p excerpts. Ids are padded with -1."""

    question_ids: Tensor  # [b, n]
    question_states: Tensor  # [b, n, encoder width]
    excerpt: Tensor  # [b]: which excerpt each question is about
    ids: Tensor  # [p, m]
    states: Tensor  # [p, m, encoder width]
    clauses: Tensor  # [p, m]
    segments: Tensor  # [p, m]
    ruling: Tensor  # [p, m]
    marks: Tensor  # [p, m]

    @classmethod
    def of(cls, pairs: Sequence[tuple[Piece, KeySegments]]) -> "Batch":
        excerpts = {id(excerpt): excerpt for _, excerpt in pairs}
        pieces = [excerpt.pieces for excerpt in excerpts.values()]
        return cls(
            padded([question.tokens.ids for question, _ in pairs], -1),
            pad_sequence([question.states for question, _ in pairs], True).float(),
            torch.tensor([list(excerpts).index(id(excerpt)) for _, excerpt in pairs]),
            padded([np.concatenate([p.tokens.ids for p in row]) for row in pieces], -1),
            pad_sequence([torch.cat([p.states for p in row]) for row in pieces], True).float(),
            padded([excerpt.clauses for excerpt in excerpts.values()], 0),
            padded([excerpt.segments for excerpt in excerpts.values()], 0),
            padded([excerpt.ruling for excerpt in excerpts.values()], 0),
            padded([np.concatenate([p.tokens.marks for p in row]) for row in pieces], 0),
        )

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(getattr(self, field.name).to(device) for field in fields(self)))
