"""Tuning on labels: a logistic regression on candidate pairs, pulled towards the prior.

A few hundred labels cannot train a network. They can set the weights of the direct signals and
of the network's head, for each schema that they cover.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from engine.law.judgment import Judgment
from engine.progress import Progress
from engine.ranking.match import Match
from engine.ranking.reranker import LfesmReranker
from engine.ranking.scoring import Contest
from engine.ranking.training.pools import Pool
from engine.ranking.weights import PRIORS, Weights, kind

_PAIRS_PER_QUERY = 120

Graded = tuple[Contest, Sequence[float]]
Columns = dict[str, NDArray[np.float64]]


def match_pools(
    reranker: LfesmReranker, pools: Sequence[Pool], progress: Progress, *, elements: bool = True
) -> list[Contest]:
    """Match every pool, for tuning or scoring. A pair in several pools is matched once."""
    contests, known = [], defaultdict[Judgment, dict[Judgment, Match]](dict)
    for done, pool in enumerate(pools, 1):
        own = known[pool.query]
        new = [candidate for candidate in pool.candidates if candidate not in own]
        own.update(zip(new, reranker.match(pool.query, new, elements=elements), strict=True))
        matches = [own[candidate] for candidate in pool.candidates]
        contests.append(Contest(reranker.head, matches, pool.recall_scores))
        progress("matching" if elements else "matching without elements", done, len(pools))
    return contests


def _pairs(contest: Contest, gains: Sequence[float]) -> tuple[Columns, NDArray[np.float64]]:
    """For pairs of a better and a worse candidate: the former's lead in each signal, and how
    much each pair counts."""
    lead = np.subtract.outer(gains, gains)
    pairs = np.argwhere(lead > 0)
    better, worse = np.random.default_rng(0).permutation(pairs)[:_PAIRS_PER_QUERY].T
    columns = {name: values[better] - values[worse] for name, values in contest.signals().items()}
    v = contest.vectors()
    columns["network"] = contest.head(v[better], v[worse]).astype(np.float64)
    # The pairs of one query are far from independent: together they count as their number's root.
    shares = lead[better, worse]
    return columns, shares / shares.sum() * np.sqrt(len(pairs))


def _fit(schema: str, examples: Sequence[Graded], start: Weights) -> dict[str, float]:
    tables, shares = zip(*(_pairs(*example) for example in examples), strict=True)
    names = sorted({name for table in tables for name in table if kind(name) in start.kinds})
    if not names:
        return {}
    x = np.concatenate(
        [
            np.column_stack([table.get(name, np.zeros(len(share))) for name in names])
            for table, share in zip(tables, shares, strict=True)
        ]
    )
    counts = np.concatenate(shares)
    priors = [replace(PRIORS[kind(name)], mean=start.of(schema, name)) for name in names]
    mean, spread = np.array([(prior.mean, prior.spread) for prior in priors]).T

    def loss(z: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """`z` is each weight's distance from its prior, in spreads."""
        margins = x @ (mean + spread * z)
        gradient = z - spread * ((counts * expit(-margins)) @ x)
        return float(counts @ np.logaddexp(0, -margins) + z @ z / 2), gradient

    bounds = [
        ((p.low - p.mean) / p.spread, (p.high - p.mean) / p.spread) if p.spread else (0, 0)
        for p in priors
    ]
    z = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, (mean + spread * z).round(4).tolist(), strict=True))


def tune(examples: Iterable[Graded], start: Weights) -> Weights:
    """Move the weights that count in `start` towards each query's matches and their gains."""
    by_schema = defaultdict[str, list[Graded]](list)
    for contest, gains in examples:
        if len(set(gains)) > 1:
            by_schema[contest.schema].append((contest, gains))
    tuned = dict(start.tuned)
    for schema, rows in by_schema.items():
        tuned[schema] = {**tuned.get(schema, {}), **_fit(schema, rows, start)}
    return Weights(tuned, start.kinds)
