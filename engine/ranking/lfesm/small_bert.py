"""The small BERT of `compact`, with the parameters and results of transformers' `BertModel`.

Importing that class takes seconds.
"""

from collections.abc import Mapping
from typing import Any

from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

_LAYER_NORM_EPSILON = 1e-12
_INITIAL_STD = 0.02


def _group(**parts: nn.Module) -> Any:
    return nn.ModuleDict(parts)


class _Residual(nn.Module):
    def __init__(self, inner: int, width: int) -> None:
        super().__init__()
        self.dense, self.LayerNorm = (
            nn.Linear(inner, width),
            nn.LayerNorm(width, _LAYER_NORM_EPSILON),
        )

    def forward(self, inner: Tensor, states: Tensor) -> Tensor:
        joined: Tensor = self.LayerNorm(self.dense(inner) + states)
        return joined


class _Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        own = _group(**{name: nn.Linear(width, width) for name in ("query", "key", "value")})
        self.attention: Any = nn.ModuleDict({"self": own, "output": _Residual(width, width)})
        self.intermediate = _group(dense=nn.Linear(width, inner))
        self.output = _Residual(inner, width)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = (
            project(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for project in self.attention.self.values()
        )
        attended = scaled_dot_product_attention(query, key, value, mask)
        states = self.attention.output(attended.transpose(1, 2).flatten(2), states)
        result: Tensor = self.output(gelu(self.intermediate.dense(states)), states)
        return result


class SmallBert(nn.Module):
    """It has no dropout."""

    def __init__(self, shape: Mapping[str, Any]) -> None:
        super().__init__()
        width = shape["hidden_size"]
        self.embeddings = _group(
            word_embeddings=nn.Embedding(shape["vocab_size"], width),
            position_embeddings=nn.Embedding(shape["max_position_embeddings"], width),
            token_type_embeddings=nn.Embedding(2, width),
            LayerNorm=nn.LayerNorm(width, _LAYER_NORM_EPSILON),
        )
        sizes = width, shape["intermediate_size"], shape["num_attention_heads"]
        layers = (_Layer(*sizes) for _ in range(shape["num_hidden_layers"]))
        self.encoder = _group(layer=nn.ModuleList(layers))
        for module in self.modules():
            if isinstance(module, nn.Linear | nn.Embedding):
                nn.init.normal_(module.weight, std=_INITIAL_STD)
            if isinstance(module, nn.Linear):
                nn.init.zeros_(module.bias)

    def get_input_embeddings(self) -> Any:
        return self.embeddings.word_embeddings

    def forward(self, ids: Tensor, attention_mask: Tensor | None) -> tuple[Tensor]:
        """The last layer's states come first, as they do from any encoder."""
        tables = self.embeddings
        states = tables.word_embeddings(ids) + tables.token_type_embeddings.weight[0]
        states = tables.LayerNorm(states + tables.position_embeddings.weight[: ids.shape[1]])
        mask = None if attention_mask is None else attention_mask[:, None, None]
        for layer in self.encoder.layer:
            states = layer(states, mask)
        return (states,)
