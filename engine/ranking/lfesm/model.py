"""The network of Hong et al., "Legal Feature Enhanced Semantic Matching Network for Similar Case
Matching" (2020).

Shapes: n rows, l and m positions, h the encoder's width, f legal features.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from engine.nn.bilstm import BiLSTM
from engine.nn.checkpoint import Arrays
from engine.ranking.lfesm.config import Config, is_small_bert
from engine.ranking.lfesm.small_bert import SmallBert


@dataclass(frozen=True)
class States:
    """Rows of vectors (n, l, h), padded on the right; `mask` (n, l) is false on the padding."""

    values: Tensor
    mask: Tensor

    @classmethod
    def padded(cls, rows: Sequence[Tensor]) -> "States":
        values = pad_sequence(list(rows), batch_first=True)
        lengths = torch.tensor([len(row) for row in rows])
        mask = torch.arange(values.shape[1]) < lengths[:, None]
        return cls(values, mask.to(values.device))

    @property
    def barred(self) -> Tensor:
        """0 at real positions and −∞ on the padding, to be added before a softmax or maximum."""
        return self.mask.float().log()


def attend(a: States, b: States, scale: float = 1.0) -> tuple[Tensor, Tensor]:
    """e = a·bᵀ, and its softmax over b's positions (n, l, m) and over a's (n, m, l)."""
    e = ((a.values * scale) @ b.values.transpose(1, 2)).float()
    return (e + b.barred[:, None]).softmax(-1), (e + a.barred[..., None]).softmax(1).transpose(1, 2)


def pool(states: States) -> Tensor:
    """The mean and the maximum over real positions: (n, 2h)."""
    mask = states.mask[..., None]
    mean = (states.values * mask).sum(1) / mask.sum(1)
    return torch.cat([mean, (states.values + states.barred[..., None]).amax(1)], -1)


class Matcher(nn.Module):
    """From two cases and their attention to v_ab (n, 4h)."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(4 * width, width), nn.ReLU(), nn.Dropout(dropout))
        self.compose = BiLSTM(width)

    def side(self, own: States, aligned: Tensor) -> Tensor:
        """[a; ã; a−ã; a⊙ã] → linear, ReLU → BiLSTM → mean and max: (n, 2h)."""
        a = own.values
        enhanced = torch.cat([a, aligned, a - aligned, a * aligned], -1)
        return pool(States(self.compose(self.project(enhanced), own.mask), own.mask))

    def forward(self, a: States, b: States, over_b: Tensor, over_a: Tensor) -> Tensor:
        return torch.cat([self.side(a, over_b @ b.values), self.side(b, over_a @ a.values)], -1)


class TripletHead(nn.Module):
    """g(v_ab − v_ac): the log-odds that B is closer than C.

    One logit is the paper's two classes, whose softmax depends only on their difference. The
    antisymmetric form is g(v_ab − v_ac) − g(v_ac − v_ab), in which an output bias would cancel.
    """

    def __init__(self, width: int, dropout: float, antisymmetric: bool) -> None:
        super().__init__()
        self.antisymmetric = antisymmetric
        self.dropout = nn.Dropout(dropout)
        self.hidden = nn.Linear(4 * width, width)
        self.output = nn.Linear(width, 1, bias=not antisymmetric)

    def project(self, v: Tensor) -> Tensor:
        """W·v, taken once a pair since W(v_ab − v_ac) = W·v_ab − W·v_ac: (..., sides, h)."""
        return nn.functional.linear(self.dropout(v), self.hidden.weight)

    def forward(self, ab: Tensor, ac: Tensor) -> Tensor:
        """From projected pairs (..., sides, h) to log-odds (...)."""
        difference = ab[..., 0, :] - ac[..., -1, :]
        units = torch.tanh(self.hidden.bias + difference)
        if self.antisymmetric:
            units = units - torch.tanh(self.hidden.bias - difference)
        logits: Tensor = self.output(units)
        return logits.squeeze(-1)


def _encoder(shape: dict[str, Any]) -> tuple[Any, int]:
    """An untrained encoder, and its width."""
    if is_small_bert(shape):
        return SmallBert(shape), shape["hidden_size"]
    from transformers import AutoConfig, AutoModel

    encoder = AutoModel.from_config(AutoConfig.for_model(**shape)).float()
    encoder.pooler = None
    return encoder, encoder.config.hidden_size


class Network(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.encoder, width = _encoder(config.encoder)
        self.encoder.requires_grad_(not config.frozen_encoder)
        if config.frozen_embeddings:
            self.encoder.get_input_embeddings().requires_grad_(False)
        self.width = width
        self.scale = width**-0.5 if config.scaled_attention else 1.0
        self.features = nn.Linear(len(config.features), width) if config.feature_vector else None
        # Without the siamese pair, B and C each have matching layers of their own.
        sides = 1 if config.siamese else 2
        self.matchers = nn.ModuleList(Matcher(width, config.dropout) for _ in range(sides))
        self.head = TripletHead(width, config.dropout, config.antisymmetric)

    @classmethod
    def holding(cls, config: Config, parameters: Arrays) -> "Network":
        """Raises `ValueError` unless `parameters` are all of its own, and no more."""
        network = cls(config)
        try:
            network.load_state_dict({name: torch.tensor(own) for name, own in parameters.items()})
        except RuntimeError as error:
            raise ValueError(error) from error
        return network.eval()

    def encode(self, tokens: Sequence[Tensor]) -> list[Tensor]:
        """Each case's token states (l, h), read alone."""
        ids = States.padded(tokens)
        states = self.encoder(ids.values, attention_mask=ids.mask)[0]
        return [row[: len(own)] for row, own in zip(states, tokens, strict=True)]

    def with_features(self, states: Tensor, features: Tensor) -> Tensor:
        """Put the projected legal feature vector (f) in front, as position 0: (1 + l, h)."""
        if self.features is None:
            return states
        return torch.cat([self.features(features)[None].to(states.dtype), states])

    def match(self, a: Sequence[Tensor], b: Sequence[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Row by row, the projected v_ab (n, sides, h) and the attention in both directions."""
        left, right = States.padded(a), States.padded(b)
        attention = attend(left, right, self.scale)
        v = torch.stack([matcher(left, right, *attention) for matcher in self.matchers], 1)
        if self.training or v.is_cuda:
            return self.head.project(v), *attention
        # Row by row, since a matrix product's rounding depends on the batch size.
        return torch.stack([self.head.project(row) for row in v]), *attention
