"""Gradient training of the network on pools, mined or labelled. Seeded and resumable."""

import hashlib
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from more_itertools import chunked
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from engine.nn.device import mixed_precision
from engine.nn.training import Objective, Optimisation, fit
from engine.progress import Progress
from engine.ranking.cases import CaseInput
from engine.ranking.lfesm.config import Schedule
from engine.ranking.lfesm.model import Network
from engine.ranking.training.pools import Pool

SAVE_EVERY = 100
_WARM_UP_SHARE = 0.05


def _rate(step: int, steps: int) -> float:
    """A linear warm-up, and a linear decay to zero."""
    return min((step + 1) / math.ceil(_WARM_UP_SHARE * steps), 1 - step / steps)


_OPTIMISATION = Optimisation(_rate, mixed_precision, weight_decay=0.01, max_gradient_norm=1.0)


def _loss(
    network: Network, batch: Sequence[tuple[Sequence[CaseInput], Pool]], feature_dropout: float
) -> Tensor:
    """Cross-entropy over every two candidates of a query, in both orders, by their gap in gain."""
    device = network.head.output.weight.device
    cases = [case for members, _ in batch for case in members]
    states = iter(network.encode([torch.tensor(case.excerpt.ids, device=device) for case in cases]))
    queries, candidates = [], []
    for members, _ in batch:
        kept = torch.rand(()).item() >= feature_dropout
        query, *others = (
            network.with_features(next(states), torch.tensor(case.features * kept, device=device))
            for case in members
        )
        queries += [query] * len(others)
        candidates += others
    vectors = network.match(queries, candidates)[0].split([len(pool.gains) for _, pool in batch])
    losses = []
    for v, (_, pool) in zip(vectors, batch, strict=True):
        gains = torch.tensor(pool.gains, device=device)
        lead = gains[:, None] - gains
        logits = network.head(v[:, None], v[None]).float()
        shares = lead.abs() / lead.abs().sum()
        losses.append(
            binary_cross_entropy_with_logits(logits, (lead > 0).float(), shares, reduction="sum")
        )
    return torch.stack(losses).mean()


def train_network(
    network: Network,
    pools: Sequence[Pool],
    read: Callable[[Pool], Sequence[CaseInput]],
    schedule: Schedule,
    state_file: Path,
    progress: Progress,
) -> float:
    """Train in place, from `state_file` if a run left one. Returns the recent mean loss.

    `read` gives a pool's query and then its candidates.
    """
    draw = random.Random(schedule.seed)
    shuffled = [draw.sample(pools, len(pools)) for _ in range(schedule.epochs)]

    def steps(epoch: int) -> list[list[Pool]]:
        return list(chunked(shuffled[epoch], schedule.batch))

    def loss(step: list[Pool]) -> Tensor:
        return _loss(network, [(read(pool), pool) for pool in step], schedule.feature_dropout)

    data = hashlib.sha256(repr([(pool.documents, pool.gains) for pool in pools]).encode())
    torch.manual_seed(schedule.seed)
    log = fit(
        {network: schedule.learning_rate},
        Objective("training", schedule.epochs, steps, loss),
        _OPTIMISATION,
        state_file=state_file,
        identity={"data": data.hexdigest(), **asdict(schedule), **asdict(network.config)},
        progress=progress,
        save_every=SAVE_EVERY,
    )
    return log.loss
