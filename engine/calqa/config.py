"""The shape of a CALQA model. The defaults are the `compact` preset."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CalqaConfig:
    encoder: str = "google-bert/bert-base-chinese"
    layers: tuple[int, ...] = (4, 8)
    # These three are read off the encoder when training begins.
    encoder_fingerprint: str = ""
    encoder_width: int = 768
    vocabulary: int = 21128

    width: int = 128
    sifter_width: int = 48
    dropout: float = 0.2
    segment_characters: int = 256
    reader_tokens: int = 1024
    span_tokens: int = 96
    most_spans: int = 5
