"""The shape of a CALQA model. A checkpoint that lacks a key has its default."""

from dataclasses import dataclass, field
from typing import Literal

Part = Literal["sifter", "reader", "responder"]


@dataclass(frozen=True)
class CalqaConfig:
    encoder: str = "google-bert/bert-base-chinese"
    layers: tuple[int, ...] = (4, 8)  # summed; with none, the last of all
    tuned: bool = False  # the encoder is trained too, and kept in the checkpoint
    without: tuple[Part, ...] = ()
    clause_marks: bool = False  # the Reader is told each clause's speaker and stance

    width: int = 128
    sifter_width: int = 48
    dropout: float = 0.2
    segment_characters: int = 256
    reader_tokens: int = 1024
    span_tokens: int = 96
    most_spans: int = 5

    # Training fills in the rest.
    encoder_fingerprint: str = ""
    encoder_width: int = 768
    vocabulary: int = 21128
    # For each kind of answer: the slope and intercept from the model's log-odds to true ones.
    calibration: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def spans(self) -> int:
        """The most spans that an answer can have."""
        return 1 if "responder" in self.without else self.most_spans


PRESETS = {
    "compact": CalqaConfig(clause_marks=True),
    "paper": CalqaConfig(
        "hfl/chinese-macbert-base", layers=(), tuned=True, clause_marks=True, width=768, dropout=0.1
    ),
}
