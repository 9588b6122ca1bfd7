"""Everything in a checkpoint, as arrays that need no torch: how it is saved and loaded."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from engine.errors import ModelError
from engine.nn import checkpoint
from engine.nn.checkpoint import Arrays
from engine.ranking.lfesm.config import Config
from engine.ranking.signals.articles import Forecast
from engine.ranking.signals.wording import BigramCounts
from engine.ranking.weights import HeadAlone, Weights

MODEL = "lfesm"
TOKENIZER = "tokenizer.json"
SEEN = "documents.json"
_NETWORK = "network."


@dataclass(frozen=True)
class Bundle:
    """A model. `trained_on` and `tuned_on` name the documents behind it and its `tuned`."""

    config: Config
    parameters: Arrays  # the network's
    tokenizer: Tokenizer
    vocabulary: BigramCounts
    forecasts: Mapping[str, Forecast] = field(default_factory=dict)
    tuned: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    trained_on: frozenset[str] = frozenset()
    tuned_on: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a literal [SEP] stays text

    @property
    def weights(self) -> Weights:
        return Weights(self.tuned) if self.config.direct else HeadAlone()


def _digest(tokenizer: bytes) -> str:
    return hashlib.sha256(tokenizer.strip()).hexdigest()[:12]


def save(bundle: Bundle, folder: Path, card: Mapping[str, Any]) -> None:
    tokenizer = bundle.tokenizer.to_str().encode()
    config = asdict(bundle.config) | {
        "tokenizer": _digest(tokenizer),
        "forecasts": list(bundle.forecasts),
        "tuned": bundle.tuned,
    }
    arrays = {_NETWORK + name: array for name, array in bundle.parameters.items()}
    arrays["vocabulary"] = bundle.vocabulary.counts
    for i, forecast in enumerate(bundle.forecasts.values()):
        arrays |= {f"forecast_terms_{i}": forecast.terms, f"forecast_weights_{i}": forecast.weights}
    checkpoint.save(folder, MODEL, arrays, config, card)
    (folder / TOKENIZER).write_bytes(tokenizer)
    seen = {"trained_on": sorted(bundle.trained_on), "tuned_on": sorted(bundle.tuned_on)}
    (folder / SEEN).write_bytes(json.dumps(seen).encode())


def load(folder: Path) -> Bundle:
    saved, arrays = checkpoint.read_config(folder, MODEL), checkpoint.read_arrays(folder)
    try:
        tokenizer = (folder / TOKENIZER).read_bytes()
        if _digest(tokenizer) != saved.pop("tokenizer"):
            raise ModelError("checkpoint_tokenizer_mismatch", folder=folder, file=TOKENIZER)
        seen = {
            key: frozenset(ids) for key, ids in json.loads((folder / SEEN).read_bytes()).items()
        }
        tuned = saved.pop("tuned")
        forecasts = {
            schema: Forecast(
                arrays[f"forecast_terms_{i}"], arrays[f"forecast_weights_{i}"].astype(np.float32)
            )
            for i, schema in enumerate(saved.pop("forecasts"))
        }
        vocabulary = BigramCounts(arrays["vocabulary"])
        config = Config(features=tuple(saved.pop("features")), **saved)
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise ModelError("checkpoint_incomplete", folder=folder, detail=error) from error
    parameters = {
        name.removeprefix(_NETWORK): array
        for name, array in arrays.items()
        if name.startswith(_NETWORK)
    }
    tokens = Tokenizer.from_buffer(tokenizer)
    return Bundle(config, parameters, tokens, vocabulary, forecasts, tuned, **seen)


def card(folder: Path) -> dict[str, Any]:
    """A checkpoint's version and card, which a model that goes on from it carries along."""
    path = folder / checkpoint.CARD
    own = json.loads(path.read_bytes()) if path.is_file() else {}
    return {"version": checkpoint.version(folder), **own}
