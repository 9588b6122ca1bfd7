"""The chance that an answer about a whole judgment is right.

Each kind of answer has a logistic regression over a few signs, in `confidence.toml`, which
`benchmarks/answer_models.py` writes.
"""

import math
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

Signs = Mapping[str, float]


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads((files(__package__) / "confidence.toml").read_text("utf-8"))


def _score(model: str, signs: Signs) -> float:
    weights = _weights()[model]
    return weights["bias"] + sum(weights[name] * value for name, value in signs.items())


def chance(model: str, signs: Signs) -> float:
    return 1 / (1 + math.exp(-_score(model, signs)))


def chances_of_closed(signs: Signs) -> dict[str, float]:
    """Of yes, no and unknown, which add up to 1."""
    odds = {kind: math.exp(_score(f"closed_{kind}", signs)) for kind in ("yes", "no", "unknown")}
    return {kind: value / sum(odds.values()) for kind, value in odds.items()}
