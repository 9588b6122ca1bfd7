"""The lower layers of a BERT, or all of it, and tokens that point back into their text."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers.utils import logging as transformers_logging

from engine.answering.calqa.network.marks import marks_by_character
from engine.answering.calqa.network.segments import segment
from engine.errors import ModelError
from engine.law.judgment import Judgment
from engine.law.parsing.clauses import with_clauses
from engine.law.text.sentences import clause_ends
from engine.law.text.width import narrowed_in_place
from engine.nn import hub
from engine.nn.device import freeze

_TOKENS_PER_CPU_BATCH = 2_048
_TOKENS_PER_GPU_BATCH = 16_384
# BERT's Chinese vocabulary has none of the keys.
_STAND_INS = str.maketrans("“”‘’—…", "\"\"''-.")


@dataclass(frozen=True)
class Tokens:
    """A text's token ids [n], and the characters of it that each covers [n, 2]."""

    text: str
    ids: NDArray[np.int64]
    offsets: NDArray[np.int64]
    marks: NDArray[np.int64]  # [n]: the speaker and stance of each one's clause
    ruling: bool = False  # whether it is from a judgment's ruling

    def only(self, rows: NDArray[np.int64]) -> "Tokens":
        return replace(self, ids=self.ids[rows], offsets=self.offsets[rows], marks=self.marks[rows])

    @cached_property
    def clauses(self) -> NDArray[np.int64]:
        """[n]: the number of the clause that each token is in."""
        return np.searchsorted(clause_ends(self.text), self.offsets[:, 0], side="right")


# Where a segment starts in its document, and its tokens.
Segment = tuple[int, Tokens]


class Encoder:
    """Token states that depend on one text alone, so that they serve any number of questions."""

    def __init__(
        self, source: str, layers: Sequence[int], device: torch.device, exact: bool = False
    ) -> None:
        """`source` is a hub name or a folder. The outputs of `layers` are summed, or the last one
        is used. An encoder that is to be trained or saved must be `exact`.
        """
        self.layers = tuple(layers)
        self.device = device
        transformers_logging.set_verbosity_error()  # the upper layers are left out on purpose
        depth = {"num_hidden_layers": max(layers)} if layers else {}
        self.tokenizer, self.bert = hub.load(
            source,
            lambda: ModelError("answering_encoder_unavailable", encoder=source),
            add_pooling_layer=False,
            **depth,
        )
        self.fingerprint = self._hash()
        self.bert.eval().to(device, torch.float32)
        if not exact:
            freeze(self.bert, device)

    def save(self, folder: Path) -> None:
        self.bert.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        self.fingerprint = self._hash()

    def _hash(self) -> str:
        """A hash of the weights in use: a head only works on the encoder it was trained on."""
        digest = hashlib.sha256(repr(self.layers).encode())
        for _, weight in sorted(self.bert.named_parameters()):
            digest.update(weight.detach().float().cpu().contiguous().numpy().data)
        return digest.hexdigest()[:16]

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        # CJRC's civil passages were published without full stops. A model that saw them would
        # take one in a civil case as the mark of CAIL2021, where every answer is several spans.
        folded = [
            narrowed_in_place(text).translate(_STAND_INS).replace("。", " ") for text in texts
        ]
        encoded = self.tokenizer(folded, add_special_tokens=False, return_offsets_mapping=True)
        return [
            Tokens(
                text,
                np.array(ids, np.int64),
                np.array(offsets, np.int64).reshape(-1, 2),
                np.zeros(len(ids), np.int64),
            )
            for text, ids, offsets in zip(
                texts, encoded["input_ids"], encoded["offset_mapping"], strict=True
            )
        ]

    def segments(self, judgment: Judgment, limit: int) -> list[Segment]:
        """A document's segments, none of which runs over two sections. Blank ones are left out."""
        text, ruling = judgment.text, judgment.ruling_span or (0, 0)
        edges = {edge for section in judgment.sections for edge in (section.start, section.end)}
        spans = [
            (first + start, first + end)
            for first, last in pairwise(sorted({0, *edges, *ruling, len(text)}))
            for start, end in segment(text[first:last], limit)
        ]
        tokens = self.tokenize([text[start:end] for start, end in spans]) if spans else []
        marks = marks_by_character(with_clauses(judgment).clauses, len(text))
        return [
            (
                start,
                replace(t, marks=marks[start + t.offsets[:, 0]], ruling=start in range(*ruling)),
            )
            for (start, _), t in zip(spans, tokens, strict=True)
            if len(t.ids)
        ]

    def encode(self, texts: Sequence[Tokens]) -> list[torch.Tensor]:
        """Half-precision states [n, hidden] for each text."""
        states: dict[int, torch.Tensor] = {}
        waiting = sorted(range(len(texts)), key=lambda i: -len(texts[i].ids))
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        most = _TOKENS_PER_GPU_BATCH if self.device.type == "cuda" else _TOKENS_PER_CPU_BATCH
        while waiting:
            size = max(1, most // (len(texts[waiting[0]].ids) + 2))
            batch, waiting = waiting[:size], waiting[size:]
            padded = self.tokenizer.pad(
                {"input_ids": [[first, *texts[i].ids.tolist(), last] for i in batch]},
                return_tensors="pt",
            ).to(self.device)
            hidden = self.bert(**padded, output_hidden_states=True).hidden_states
            summed = (
                torch.stack([hidden[layer] for layer in self.layers or (-1,)]).float().sum(0).half()
            )
            for row, i in zip(summed, batch, strict=True):
                states[i] = row[1 : len(texts[i].ids) + 1].clone()
        return [states[i] for i in range(len(texts))]
