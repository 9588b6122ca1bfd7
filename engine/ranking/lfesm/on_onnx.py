"""The network of `compact` on a CPU, through ONNX Runtime, which starts far sooner than torch.

`export` wrote the graphs. Each case and each pair runs alone, so none depends on another.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from engine.nn.checkpoint import Arrays

ENCODE = Path(__file__).with_name("encode.onnx")
MATCH = Path(__file__).with_name("match.onnx")

Floats = NDArray[np.float32]

_THREADS = min(os.cpu_count() or 1, 4)


class _Graph:
    """Its first inputs are those of a call, and the rest are weights."""

    def __init__(self, path: Path, arguments: Sequence[str], parameters: Arrays) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the matrices are too small to share out
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, ["CPUExecutionProvider"]
        )
        self._arguments = arguments
        self._weights = {}
        for wanted in self._session.get_inputs()[len(arguments) :]:
            weight = self._weights[wanted.name] = parameters[wanted.name].astype(np.float32)
            sizes = zip(wanted.shape, weight.shape, strict=True)
            if any(isinstance(fixed, int) and fixed != size for fixed, size in sizes):
                raise ValueError(wanted.name)

    def each(self, calls: Sequence[Sequence[NDArray[Any]]]) -> list[Sequence[Floats]]:
        """The calls run side by side, since ONNX Runtime lets go of the GIL."""
        feeds = [self._weights | dict(zip(self._arguments, call, strict=True)) for call in calls]
        with ThreadPoolExecutor(_THREADS) as threads:
            return list(threads.map(partial(self._session.run, None), feeds))


class OnOnnx:
    batch = 16

    def __init__(self, parameters: Arrays) -> None:
        self._encode = _Graph(ENCODE, ("ids", "profile"), parameters)
        self._match = _Graph(MATCH, ("a", "b"), parameters)

    def encode(self, cases: Sequence[tuple[NDArray[np.int64], Floats]]) -> list[Floats]:
        return [states for (states,) in self._encode.each(cases)]

    def match(self, pairs: Sequence[tuple[Floats, Floats]]) -> list[Sequence[Floats]]:
        return self._match.each(pairs)
