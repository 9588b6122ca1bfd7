"""The Reader: co-attention between question and segments, then self-attention over segments.

Shapes: b questions, m text tokens, n question tokens, l segments, width h.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from engine.answering.calqa.network.batch import Batch
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.marks import MARKS
from engine.answering.calqa.network.overlap import QUESTION_FEATURES, TEXT_FEATURES, overlap
from engine.nn.bilstm import BiLSTM

MASKED = -1e4  # low enough for softmax, and within half precision
_MARK_GAIN = 8  # a few marks must weigh against the hundreds of the encoder's features


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[..., None], MASKED).max(1).values


class FeatureDropout(nn.Dropout):
    """Drops the same features at every token, which costs next to nothing."""

    def forward(self, states: Tensor) -> Tensor:
        return states * super().forward(torch.ones_like(states[:, :1])) if self.training else states


class ResidualBiLSTM(BiLSTM):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__(width, keys=("forwards", "backwards"))
        self.dropout = FeatureDropout(dropout)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        both = super().forward(self.dropout(states), mask)
        normed: Tensor = self.norm(0.5 * states + both)
        return normed


@dataclass(frozen=True)
class ReaderOutput:
    question: Tensor  # [b, h]: the context-aware question of the paper's E, pooled
    tokens: Tensor  # [b, m, h]: the question-aware tokens of E
    summary: Tensor  # [b, 1 + l, h]: the paper's H, the question first
    segments: Tensor  # [b, m]: each token's row of `summary`
    mask: Tensor  # [b, m]


class _CoAttention(nn.Module):
    """First a context-aware question, then question-aware tokens."""

    def __init__(self, config: CalqaConfig) -> None:
        super().__init__()
        h = config.width
        self.affinity = nn.Linear(h, h, bias=False)
        self.likeness = nn.Parameter(torch.tensor([1.0, 2.0]))
        self.fuse_question = nn.Sequential(nn.Linear(4 * h, h), nn.GELU())
        self.question_context = ResidualBiLSTM(h, config.dropout)
        self.fuse_tokens = nn.Sequential(nn.Linear(3 * h, h), nn.GELU())

    def forward(
        self, c: Tensor, mask: Tensor, q: Tensor, asked: Tensor, same: Tensor, cosine: Tensor
    ) -> tuple[Tensor, Tensor]:
        affinity = c @ self.affinity(q).transpose(1, 2) / c.shape[-1] ** 0.5  # [b, m, n]
        affinity = affinity + self.likeness[0] * same + self.likeness[1] * cosine
        found = affinity.masked_fill(~mask[..., None], MASKED).softmax(1).transpose(1, 2) @ c
        q = q + self.fuse_question(torch.cat([q, found, q * found, q - found], -1))
        q = self.question_context(q, asked)
        sought = affinity.masked_fill(~asked[:, None], MASKED).softmax(2) @ q
        return c + self.fuse_tokens(torch.cat([c, sought, c * sought], -1)), q


class _ClauseMarks(nn.Module):
    """It starts at zero, so a Reader that was trained without it can go on with it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(MARKS, width))

    def forward(self, marks: Tensor) -> Tensor:
        bits = marks[..., None] >> torch.arange(MARKS, device=marks.device) & 1
        return _MARK_GAIN * bits.float() @ self.weight


class Reader(nn.Module):
    """Switched off, it keeps its BiLSTMs and loses both attentions."""

    def __init__(self, config: CalqaConfig) -> None:
        super().__init__()
        h, attends = config.width, "reader" not in config.without
        self.dropout = FeatureDropout(config.dropout)
        self.project = nn.Linear(config.encoder_width, h)
        self.text_features = nn.Linear(TEXT_FEATURES + 2, h)
        nn.init.zeros_(self.text_features.weight[:, -1])  # the ruling's mark: inert until trained
        self.clause_marks = _ClauseMarks(h) if config.clause_marks else None
        self.question_features = nn.Linear(QUESTION_FEATURES + 1, h)
        self.context = ResidualBiLSTM(h, config.dropout)
        self.co_attention = _CoAttention(config) if attends else None
        self.from_question = nn.Linear(h, h)
        self.models = nn.ModuleList(ResidualBiLSTM(h, config.dropout) for _ in range(2))
        self.across = (
            nn.TransformerEncoderLayer(h, 4, 2 * h, 0.1, batch_first=True) if attends else None
        )

    def forward(self, batch: Batch) -> ReaderOutput:
        of = batch.excerpt
        ids = batch.ids[of]
        mask, asked = ids >= 0, batch.question_ids >= 0
        shared = overlap(ids, batch.clauses[of], batch.question_ids)
        text_states = normalize(batch.states, dim=-1)
        question_states = normalize(batch.question_states, dim=-1)
        cosine = text_states[of] @ question_states.transpose(1, 2)  # [b, m, n]

        def project(states: Tensor) -> Tensor:
            projected: Tensor = self.project(self.dropout(states)) * states.shape[-1] ** 0.5
            return projected

        marks = torch.stack([cosine.amax(2).relu(), batch.ruling[of]], -1)
        text_features = torch.cat([shared.text, marks], -1)
        nearest = (cosine * mask[..., None]).amax(1).relu()
        question_features = torch.cat([shared.question, nearest[..., None]], -1)
        c = project(text_states)
        if self.clause_marks:
            c = c + self.clause_marks(batch.marks)
        c = c.index_select(0, of) + 2 * self.text_features(text_features)
        q = project(question_states) + 2 * self.question_features(question_features)
        c, q = self.context(c, mask), self.context(q, asked)

        tokens = c
        if self.co_attention:
            tokens, q = self.co_attention(c, mask, q, asked, shared.same, cosine)
        question = masked_max(q, asked)
        tokens = tokens + c * self.from_question(question).tanh()[:, None]
        for model in self.models:
            tokens = model(tokens, mask)

        segments = batch.segments[of] + 1
        rows = torch.arange(int(segments.max()) + 1, device=ids.device)
        members = (segments[:, None] == rows[1:, None]) & mask[:, None]  # [b, l, m]
        pooled = members / members.sum(2, keepdim=True).clamp(min=1) @ tokens
        summary = torch.cat([question[:, None], pooled], 1)
        if self.across:
            padding = rows > segments.amax(1, keepdim=True)
            summary = self.across(summary, src_key_padding_mask=padding)
        return ReaderOutput(question, tokens, summary, segments, mask)
