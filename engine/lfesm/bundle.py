"""Everything in a checkpoint, and the three ways to get one: new, narrow, or from a folder."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn

from engine import checkpoint
from engine.errors import ModelError
from engine.lfesm.config import NARROW_ENCODER, Config
from engine.lfesm.model import Network
from engine.lfesm.weights import HeadAlone, Weights
from engine.lfesm.wording import BUCKETS, Vocabulary

MODEL = "lfesm"
TOKENIZER, SEEN = "tokenizer.json", "documents.json"


@dataclass(frozen=True)
class Bundle:
    """A model. `trained_on` and `tuned_on` name what its network and its `tuned` weights saw."""

    network: Network
    tokenizer: Tokenizer
    vocabulary: Vocabulary
    tuned: Mapping[str, Mapping[str, float]]
    trained_on: frozenset[str] = frozenset()
    tuned_on: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a literal [SEP] stays text

    @property
    def config(self) -> Config:
        return self.network.config

    @property
    def weights(self) -> Weights:
        return Weights(self.tuned) if self.config.direct else HeadAlone()


def _tensors(network: Network, counts: torch.Tensor) -> nn.Module:
    module = nn.ModuleDict({"network": network})
    module.register_buffer("vocabulary", counts)
    return module


def _digest(tokenizer: bytes) -> str:
    return hashlib.sha256(tokenizer.strip()).hexdigest()[:12]


def save(bundle: Bundle, folder: Path, card: Mapping[str, Any]) -> None:
    tokenizer = bundle.tokenizer.to_str().encode()
    config = {**asdict(bundle.config), "tokenizer": _digest(tokenizer), "tuned": bundle.tuned}
    tensors = _tensors(bundle.network, torch.from_numpy(bundle.vocabulary.counts))
    checkpoint.save(folder, MODEL, tensors, config, card)
    (folder / TOKENIZER).write_bytes(tokenizer)
    seen = {"trained_on": sorted(bundle.trained_on), "tuned_on": sorted(bundle.tuned_on)}
    (folder / SEEN).write_bytes(json.dumps(seen).encode())


def load(folder: Path) -> Bundle:
    saved = checkpoint.read_config(folder, MODEL)
    try:
        tokenizer = (folder / TOKENIZER).read_bytes()
        if _digest(tokenizer) != saved.pop("tokenizer"):
            raise ValueError(f"{TOKENIZER} is another model's")
        seen = {
            key: frozenset(ids) for key, ids in json.loads((folder / SEEN).read_bytes()).items()
        }
        tuned = saved.pop("tuned")
        config = Config(**saved | {"features": tuple(saved["features"])})
        network = Network(config)
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"the checkpoint in {folder} is incomplete or damaged ({error}): copy or train it again"
        ) from error
    counts = torch.zeros(BUCKETS + 1, dtype=torch.int32)
    checkpoint.load_weights(_tensors(network, counts), folder)
    vocabulary = Vocabulary(counts.numpy())
    return Bundle(network.eval(), Tokenizer.from_buffer(tokenizer), vocabulary, tuned, **seen)


def create(config: Config, encoder: str, narrow: bool, texts: Sequence[str]) -> Bundle:
    """An untrained model on `encoder`, a hub name or a folder, with the vocabulary of `texts`.

    A `narrow` one keeps only that encoder's tokens and the main axes of their embeddings.
    """
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.set_verbosity_error()  # the pre-training heads are left out on purpose
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
        source = AutoModel.from_pretrained(encoder, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"cannot load the encoder {encoder}: name a folder with --encoder, "
            "or set HF_ENDPOINT to a mirror"
        ) from error
    if narrow:
        table = source.get_input_embeddings().weight.detach()
        network = Network(replace(config, encoder={**NARROW_ENCODER, "vocab_size": len(table)}))
        _borrow_embeddings(network, table, tokenizer, texts)
    else:
        source.pooler = None
        network = Network(replace(config, encoder=source.config.to_diff_dict()))
        network.encoder.load_state_dict(source.state_dict())
    return Bundle(network, tokenizer, Vocabulary.fit(texts), {})


@torch.no_grad()
def _borrow_embeddings(
    network: Network, table: torch.Tensor, tokenizer: Tokenizer, texts: Sequence[str]
) -> None:
    """Project `table` on the principal axes of the characters that `texts` use."""
    used = table[sorted(set(tokenizer.encode(" ".join(sorted(set().union(*texts)))).ids))]
    centre = used.mean(0)
    own = network.encoder.get_input_embeddings().weight
    axes = torch.linalg.eigh(torch.cov(used.T)).eigenvectors[:, -own.shape[1] :]
    # Well above the position embeddings, so that attention starts out by content.
    own.copy_(0.1 * nn.functional.layer_norm((table - centre) @ axes, own.shape[1:]))


def card(folder: Path) -> dict[str, Any]:
    """A checkpoint's version and card, which a model that goes on from it carries along."""
    path = folder / checkpoint.CARD
    own = json.loads(path.read_bytes()) if path.is_file() else {}
    return {"version": checkpoint.version(folder), **own}
