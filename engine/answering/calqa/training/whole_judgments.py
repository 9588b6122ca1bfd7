"""A whole judgment as `ask` shows it to the model: the clauses that count, sifted."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import torch

from engine.answering.calqa.network.batch import KeySegments, Piece, rows_within
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.model import Calqa
from engine.answering.calqa.training.data import Example
from engine.answering.calqa.training.sampling import TrainingPassage, target_of
from engine.law.questions.intent import read_intent
from engine.law.questions.standing import clauses_that_count

# The share of questions that are put to every clause, as `predict qa` puts them.
_UNCUT_SHARE = 0.15


def _holds_answer(excerpt: KeySegments, example: Example, config: CalqaConfig) -> bool:
    if not excerpt.pieces:
        return False
    target = target_of(example.references[0], example.passage, excerpt, config, example.support)
    return target is not None and len(target.support) == len(example.support)


def cut_to_what_counts(
    passages: Sequence[TrainingPassage], config: CalqaConfig, seed: int
) -> Iterator[TrainingPassage]:
    """A whole judgment becomes a passage for each set of clauses that its questions are put to."""
    rng = random.Random(seed)
    for passage in passages:
        if not passage.is_whole_judgment:
            yield passage
            continue
        pieces = passage.excerpt.pieces
        segments = [(piece.start, piece.tokens) for piece in pieces]
        cuts: dict[object, KeySegments] = {None: passage.excerpt}
        asked: dict[object, list[tuple[Piece, Example]]] = {}
        for question, example in passage.questions:
            judgment = example.document
            clauses = tuple(clauses_that_count(judgment, read_intent(example.question, judgment)))
            if clauses not in cuts:
                rows = rows_within(segments, clauses)
                cuts[clauses] = KeySegments([pieces[i].only(rows[i]) for i in rows])
            is_cut = rng.random() > _UNCUT_SHARE and _holds_answer(cuts[clauses], example, config)
            asked.setdefault(clauses if is_cut else None, []).append((question, example))
        for key, questions in asked.items():
            yield replace(passage, excerpt=cuts[key], questions=questions)


@torch.inference_mode()
def sifted(passages: Sequence[TrainingPassage], model: Calqa) -> Iterator[TrainingPassage]:
    """A question on a whole judgment gets the Sifter's choice, and any support that it missed."""
    for passage in passages:
        if not passage.is_whole_judgment:
            yield passage
            continue
        pieces = passage.excerpt.pieces
        asked: dict[tuple[int, ...], list[tuple[Piece, Example]]] = {}
        for question, example in passage.questions:
            chosen = set(model.sift(question.tokens, [piece.tokens for piece in pieces]))
            for start, end in example.support:
                starts, ends = passage.excerpt.offsets.T
                chosen |= set(passage.excerpt.segments[(starts < end) & (start < ends)].tolist())
            asked.setdefault(tuple(sorted(chosen)), []).append((question, example))
        for key, questions in asked.items():
            excerpt = KeySegments([pieces[i] for i in key])
            yield replace(passage, excerpt=excerpt, questions=questions)
