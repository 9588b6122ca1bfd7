"""One hidden layer over a candidate's features, which the question's features gate.

Shapes: b questions, c candidates.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid
from torch.nn.utils.rnn import pad_sequence

from engine.answering.ranker.candidates import Choice
from engine.answering.ranker.opinion import Opinion
from engine.nn import checkpoint

MASKED = -1e4
_GAIN = 3


@dataclass(frozen=True)
class RankerConfig:
    question_features: Sequence[str]
    candidate_features: Sequence[str]
    width: int = 48
    dropout: float = 0.3


@dataclass(frozen=True)
class Logits:
    """All of a question's share one softmax. An open question's answers count as a yes."""

    candidates: Tensor  # [b, c, 2]: that it bears a yes, and that it bears a no
    unknown: Tensor  # [b]

    @property
    def kinds(self) -> Tensor:
        """[b, 3]: unknown, yes and no."""
        return torch.cat([self.unknown[:, None], self.candidates.logsumexp(1)], 1)


class Ranker(nn.Module):
    def __init__(self, config: RankerConfig) -> None:
        super().__init__()
        self.config = config
        asked, h = len(config.question_features), config.width
        self.candidate = nn.Linear(len(config.candidate_features), h)
        self.question = nn.Linear(asked, 2 * h + 4)
        self.dropout = nn.Dropout(config.dropout)
        self.out = nn.Linear(h, 3)

    def tensors(self, choice: Choice) -> tuple[Tensor, Tensor]:
        """A clause lacks the features of a sum."""
        names = self.config.candidate_features
        rows = [[one.features.get(name, 0) for name in names] for one in choice.candidates]
        asked = [choice.features[name] for name in self.config.question_features]
        return torch.tensor(asked, dtype=torch.float32), torch.tensor(rows, dtype=torch.float32)

    def forward(self, pairs: Sequence[tuple[Tensor, Tensor]]) -> Logits:
        asked = torch.stack([question for question, _ in pairs])
        rows = pad_sequence([candidates for _, candidates in pairs], True)
        counts = torch.tensor([len(candidates) for _, candidates in pairs])
        padding = torch.arange(rows.shape[1]) >= counts[:, None]
        is_closed = asked[:, None, self.config.question_features.index("form_yes_no")] > 0

        h = self.config.width
        gate, shift, prior = self.question(asked)[:, None].split([h, h, 4], -1)
        hidden = (self.candidate(rows) * (1 + gate.tanh()) + shift).relu()
        out = _GAIN * self.out(hidden * self.dropout(torch.ones_like(gate)))
        score = torch.where(is_closed, out[..., 0], out[..., 1]).masked_fill(padding, MASKED)
        # A question may ask whether something is not so, which turns every clause's answer round.
        lean = out[..., 2] * (1 + prior[..., 3]).tanh() + prior[..., 2]
        lean = torch.where(is_closed, lean, -MASKED)
        return Logits(
            score[..., None] + logsigmoid(torch.stack([lean, -lean], -1)),
            torch.where(is_closed, prior[..., 0], prior[..., 1])[:, 0],
        )

    @torch.inference_mode()
    def opinion(self, choice: Choice) -> Opinion:
        logits = self([self.tensors(choice)])
        chances = (logits.candidates - logits.kinds.logsumexp(1)).exp()[0]
        return Opinion(choice.candidates, *chances.T.tolist())


def load(folder: Path) -> Ranker:
    ranker = Ranker(RankerConfig(**checkpoint.read_config(folder, "ranker")))
    checkpoint.load_weights(ranker, folder)
    return ranker.eval()


@cache
def shipped() -> Ranker:
    return load(checkpoint.folder_of("ranker"))
