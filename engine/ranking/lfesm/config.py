"""The two presets. They share all code and differ only in these values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Preset = Literal["compact", "paper"]

BASE_ENCODER = "google-bert/bert-base-chinese"


@dataclass(frozen=True)
class Config:
    """The shape of a model, as its checkpoint records it."""

    # The encoder's `transformers` configuration, and the names of the feature vector's values.
    encoder: dict[str, Any] = field(default_factory=dict)
    features: tuple[str, ...] = ()
    tokens: int = 512
    # Which clauses of long facts are read: the last, or those that say the most.
    keep: Literal["end", "content"] = "end"
    dropout: float = 0.1
    # A small corpus would move the common characters away from the rare ones.
    frozen_embeddings: bool = False
    scaled_attention: bool = False
    antisymmetric: bool = False
    # Whether elements and wording reach the score directly, beside the network.
    direct: bool = False
    # The paper's ablations.
    feature_vector: bool = True
    siamese: bool = True
    frozen_encoder: bool = False


@dataclass(frozen=True)
class Schedule:
    """How the network is trained. A batch counts queries, each with its candidates."""

    epochs: int
    batch: int
    learning_rate: float
    # The share of queries read without their feature vector, so that the text has to do the work.
    feature_dropout: float = 0.0
    seed: int = 0


CONFIGS: dict[Preset, Config] = {
    "paper": Config(),
    "compact": Config(
        tokens=256,
        keep="content",
        dropout=0.0,
        frozen_embeddings=True,
        scaled_attention=True,
        antisymmetric=True,
        direct=True,
    ),
}

SCHEDULES: dict[Preset, Schedule] = {
    "paper": Schedule(epochs=6, batch=3, learning_rate=2e-5),
    "compact": Schedule(epochs=1, batch=2, learning_rate=1e-3, feature_dropout=0.5),
}

# The lending elements that the paper names. `compact` reads every element of every schema.
PAPER_ELEMENTS = (
    "plaintiff_kind",
    "plaintiff_count",
    "defendant_kind",
    "defendant_count",
    "security",
    "interest_method",
    "annual_rate",
    "delivery",
    "repayment",
    "evidence",
)

# The BERT of `compact`. It borrows its vocabulary and character embeddings from a large one.
SMALL_ENCODER: dict[str, Any] = {
    "model_type": "bert",
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 128,
    "max_position_embeddings": CONFIGS["compact"].tokens,
    "hidden_dropout_prob": 0.0,
    "attention_probs_dropout_prob": 0.0,
}


def is_small_bert(shape: Mapping[str, Any]) -> bool:
    """A pretrained encoder's configuration has further keys, which `SmallBert` would ignore."""
    return shape.keys() == {*SMALL_ENCODER, "vocab_size"}


def is_compact(config: Config) -> bool:
    """Whether it is the preset as it stands, with any vocabulary and features."""
    shape = SMALL_ENCODER | {"vocab_size": config.encoder.get("vocab_size")}
    return config == replace(CONFIGS["compact"], encoder=shape, features=config.features)
