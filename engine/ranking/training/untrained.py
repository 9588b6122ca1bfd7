"""A new model, on a pretrained encoder or on a small one that borrows its embeddings."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers.utils import logging

from engine.errors import ModelError
from engine.nn import checkpoint, hub
from engine.ranking.bundle import Bundle
from engine.ranking.lfesm.config import SMALL_ENCODER, Config
from engine.ranking.lfesm.model import Network
from engine.ranking.signals.wording import BigramCounts


def create(config: Config, encoder: str, small: bool, texts: Sequence[str]) -> Bundle:
    """An untrained model on `encoder`, a hub name or a folder, with the vocabulary of `texts`.

    A `small` one keeps only that encoder's tokens and the main axes of their embeddings.
    """
    logging.set_verbosity_error()  # the pre-training heads are left out on purpose
    tokens, source = hub.load(
        encoder,
        lambda: ModelError("training_encoder_unavailable", encoder=encoder),
        dtype=torch.float32,
    )
    tokenizer = tokens.backend_tokenizer
    if small:
        table = source.get_input_embeddings().weight.detach()
        network = Network(replace(config, encoder={**SMALL_ENCODER, "vocab_size": len(table)}))
        _borrow_embeddings(network, table, tokenizer, texts)
        if network.features is not None:
            # As large as a token's state, or attention would ignore position 0 among hundreds.
            nn.init.normal_(network.features.weight, std=0.3)
            nn.init.normal_(network.features.bias)
    else:
        source.pooler = None
        network = Network(replace(config, encoder=source.config.to_diff_dict()))
        network.encoder.load_state_dict(source.state_dict())
    return Bundle(network.config, checkpoint.arrays_of(network), tokenizer, BigramCounts.fit(texts))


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
