"""Any network through torch: on a GPU in half precision and large batches, or on a CPU."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from engine.nn.checkpoint import Arrays
from engine.nn.device import WIDE, choose_device, freeze, in_batches, inference_precision
from engine.ranking.lfesm.config import Config
from engine.ranking.lfesm.model import Network

Item = TypeVar("Item")
Result = TypeVar("Result")
Floats = NDArray[np.float32]

_GPU_BATCH = 128
# Larger batches of a wide model exceed malloc's mmap threshold and page-fault on every call.
_CPU_BATCH = 4


class OnTorch:
    def __init__(self, config: Config, parameters: Arrays, device: str) -> None:
        self.device = choose_device(device)
        self.network = Network.holding(config, parameters).to(self.device)
        if self.network.width >= WIDE:
            freeze(self.network.encoder, self.device)
        self.batch = _GPU_BATCH if self.device.type == "cuda" else _CPU_BATCH

    def encode(self, cases: Sequence[tuple[NDArray[np.int64], Floats]]) -> list[Tensor]:
        def run(some: Sequence[tuple[NDArray[np.int64], Floats]]) -> list[Tensor]:
            ids, features = (
                torch.from_numpy(np.concatenate(arrays))
                .to(self.device)
                .split(list(map(len, arrays)))
                for arrays in zip(*some, strict=True)
            )
            return list(map(self.network.with_features, self.network.encode(ids), features))

        return self._in_batches(run, cases, lambda case: len(case[0]))

    def match(self, pairs: Sequence[tuple[Tensor, Tensor]]) -> list[Sequence[Floats]]:
        def run(some: Sequence[tuple[Tensor, Tensor]]) -> list[Sequence[Floats]]:
            results = self.network.match(*zip(*some, strict=True))
            vectors, over_b, over_a = (each.float().cpu().numpy() for each in results)
            return [
                (vectors[row], over_b[row, : len(a), : len(b)], over_a[row, : len(b), : len(a)])
                for row, (a, b) in enumerate(some)
            ]

        return self._in_batches(run, pairs, lambda pair: len(pair[1]))

    def _in_batches(
        self,
        run: Callable[[Sequence[Item]], Sequence[Result]],
        items: Sequence[Item],
        length: Callable[[Item], int],
    ) -> list[Result]:
        """On a CPU only rows of one length share a run, so that each comes out as it would alone.

        Little is lost, since most facts fill the encoder.
        """
        groups = defaultdict[int, list[int]](list)
        for place, item in enumerate(items):
            groups[length(item) if self.device.type == "cpu" else 0].append(place)
        results: dict[int, Result] = {}
        with torch.inference_mode(), inference_precision(self.device, self.network.width):
            for places in groups.values():
                done = in_batches(run, [items[place] for place in places], self.batch)
                results.update(zip(places, done, strict=True))
        return [results[place] for place in range(len(items))]
