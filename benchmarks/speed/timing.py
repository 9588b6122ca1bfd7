"""Clocks, and the machine's own rate."""

import time
from collections.abc import Callable, Mapping

import torch


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter() - start


def quickest(work: Callable[[], object], repeats: int = 3) -> float:
    return min(seconds(work) for _ in range(repeats))


def matrix_rate(dtype: torch.dtype, device: str = "cpu", size: int = 2048) -> float:
    """In GFLOP/s."""
    square = torch.randn(size, size, dtype=dtype, device=device)
    return 2 * size**3 / quickest(lambda: square @ square, 5) / 1e9


def report(work: str, ours: float, others: Mapping[str, float]) -> None:
    """Each ratio is how many times as fast Leian is."""
    ratios = (f"{name} {theirs:.3g} s, {theirs / ours:.2f}×" for name, theirs in others.items())
    print(f"{work}: {ours:.3g} s; {'; '.join(ratios)}", flush=True)
