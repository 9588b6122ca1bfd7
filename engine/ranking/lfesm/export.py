"""Write the graphs that `on_onnx` runs. Run it after a change to the network of `compact`.

Usage: python -m engine.ranking.lfesm.export

A graph holds no weights: they are among its inputs, under their names in a checkpoint.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from engine.ranking.lfesm.config import CONFIGS, SMALL_ENCODER
from engine.ranking.lfesm.model import Network, States, attend
from engine.ranking.lfesm.on_onnx import ENCODE, MATCH

_OPSET = 20


def _whole(values: Tensor) -> States:
    return States(values, torch.ones(values.shape[:2], dtype=torch.bool))


class _Encode(Network):
    def forward(self, ids: Tensor, profile: Tensor) -> Tensor:
        return self.with_features(self.encoder(ids[None], None)[0][0], profile)


class _Match(Network):
    def forward(self, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        left, right = _whole(a[None]), _whole(b[None])
        over_b, over_a = attend(left, right, self.scale)
        v = self.matchers[0](left, right, over_b, over_a)
        return self.head.project(v), over_b[0], over_a[0]


def _export(
    network: nn.Module, path: Path, inputs: Mapping[str, Tensor], any_size: Mapping[str, int]
) -> None:
    for weight in network.parameters():  # the exporter would merge two that are equal
        nn.init.normal_(weight)
    torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        dynamic_axes={name: {axis: f"{name}_size"} for name, axis in any_size.items()},
        opset_version=_OPSET,
        export_params=False,
        do_constant_folding=False,
        dynamo=False,
    )


def main() -> None:
    encoder = SMALL_ENCODER | {"vocab_size": 10}
    config = replace(CONFIGS["compact"], encoder=encoder, features=("one", "two"))
    width = encoder["hidden_size"]
    _export(
        _Encode(config),
        ENCODE,
        {"ids": torch.arange(5), "profile": torch.zeros(len(config.features))},
        {
            "ids": 0,
            "profile": 0,
            "features.weight": 1,
            "encoder.embeddings.word_embeddings.weight": 0,
        },
    )
    _export(
        _Match(config),
        MATCH,
        {"a": torch.zeros(5, width), "b": torch.zeros(7, width)},
        {"a": 0, "b": 0},
    )


if __name__ == "__main__":
    main()
