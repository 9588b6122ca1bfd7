"""Answer questions from a document: segment, sift, encode, read, respond."""

from collections.abc import Mapping, MutableMapping, Sequence
from pathlib import Path

import torch
from cachetools import LRUCache
from pydantic import TypeAdapter

from engine.answering.calqa.calibration import calibrated
from engine.answering.calqa.decoding import decode
from engine.answering.calqa.network.batch import Batch, KeySegments, Piece, Rows, rows_within
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.encoder import Encoder, Segment, Tokens
from engine.answering.calqa.network.model import Calqa
from engine.answering.calqa.network.states import encode_through
from engine.errors import ModelError
from engine.law.judgment import Clause, Judgment
from engine.nn import checkpoint
from engine.nn.device import choose_device, in_batches, mixed_precision
from engine.results.answers import Answer

TUNED_ENCODER = "encoder"  # the folder within a checkpoint

_CACHED_TOKENS = 200_000  # 300 MB of BERT-base's states
_QUESTIONS_A_BATCH = 16


def read_config(folder: Path) -> CalqaConfig:
    return TypeAdapter(CalqaConfig).validate_python(checkpoint.read_config(folder, "calqa"))


class CalqaAnswerer:
    def __init__(
        self,
        model: Calqa,
        encoder: Encoder,
        cache: MutableMapping[str, torch.Tensor] | None = None,
    ) -> None:
        self.model, self.encoder = model, encoder
        self.cache = LRUCache(_CACHED_TOKENS, getsizeof=len) if cache is None else cache

    @classmethod
    def load(
        cls,
        folder: Path | None = None,
        encoder: str | None = None,
        device: str = "auto",
    ) -> "CalqaAnswerer":
        """The checkpoint in `folder` or the shipped one; `encoder` says where its encoder is."""
        folder = checkpoint.folder_of("calqa", folder)
        config = read_config(folder)
        source = str(folder / TUNED_ENCODER) if config.tuned else encoder or config.encoder
        frozen = Encoder(source, config.layers, choose_device(device))
        if frozen.fingerprint != config.encoder_fingerprint:
            raise ModelError("wrong_encoder", source=source, folder=folder, encoder=config.encoder)
        model = Calqa(config)
        checkpoint.load_weights(model, folder)
        return cls(model.eval().to(frozen.device), frozen)

    def answer(
        self,
        questions: Sequence[str],
        judgment: Judgment,
        clauses: Mapping[str, Sequence[Clause]] | None = None,
    ) -> list[Answer]:
        """An answer for each question, read from its `clauses` alone if it is given any.

        The segments that the questions share are encoded once.
        """
        config = self.model.config
        segments = self.encoder.segments(judgment, config.segment_characters)
        rows = {q: rows_within(segments, (clauses or {}).get(q)) for q in questions}

        def run(some: Sequence[str]) -> list[Answer]:
            asked = self.encoder.tokenize(some)
            keys = [self._sift(question, segments, rows[question.text]) for question in asked]
            needed = sorted({i for key in keys for i in key})
            states = encode_through(self.cache, self.encoder, [segments[i][1] for i in needed])
            pieces = {
                i: Piece(segments[i][1], encoded, segments[i][0])
                for i, encoded in zip(needed, states, strict=True)
            }
            excerpts = [KeySegments([pieces[i].only(key[i]) for i in key]) for key in keys]
            states = encode_through(self.cache, self.encoder, asked)
            pairs = list(zip(map(Piece, asked, states), excerpts, strict=True))
            response = self.model(Batch.of(pairs).to(self.encoder.device))
            return [
                calibrated(decode(response, row, excerpt, judgment.text), config.calibration)
                for row, excerpt in enumerate(excerpts)
            ]

        readable = [q for q in questions if rows[q] and any(map(str.isalnum, q))]
        with torch.inference_mode(), mixed_precision(self.encoder.device):
            found = dict(zip(readable, in_batches(run, readable, _QUESTIONS_A_BATCH), strict=True))
        return [found.get(question, Answer("unknown", (), (), 1.0)) for question in questions]

    def _sift(self, question: Tokens, segments: Sequence[Segment], rows: Rows) -> Rows:
        numbers = list(rows)
        chosen = self.model.sift(question, [segments[i][1].only(rows[i]) for i in numbers])
        return {numbers[i]: rows[numbers[i]] for i in chosen}
