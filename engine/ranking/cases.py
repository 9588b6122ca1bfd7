"""A judgment as the model sees it: an excerpt, its terms, likely articles and elements."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.law.elements.agreement import profile
from engine.law.elements.schema import Schema
from engine.law.judgment import UNKNOWN_CAUSE, Judgment
from engine.law.reference.causes import families
from engine.law.reference.everyday import fullness
from engine.ranking.bundle import Bundle
from engine.ranking.lfesm.excerpt import Excerpt, excerpt
from engine.ranking.signals.direct import SignalInput


@dataclass(frozen=True)
class CaseInput(SignalInput):
    """What the signals read of a case, and what the network reads."""

    excerpt: Excerpt
    features: NDArray[np.float32]


def known_families(judgment: Judgment) -> frozenset[str]:
    return frozenset(families(judgment.causes)) - {UNKNOWN_CAUSE}


def read_signals(judgment: Judgment, schema: Schema, bundle: Bundle) -> SignalInput:
    terms, forecast = bundle.vocabulary.terms(judgment.facts), bundle.forecasts.get(schema.name)
    return SignalInput(
        terms=terms,
        articles=forecast.chances(terms) if forecast else np.zeros(0, np.float32),
        elements=judgment.elements,
        families=known_families(judgment),
        fullness=fullness(judgment.facts),
    )


def read_case(judgment: Judgment, schema: Schema, bundle: Bundle) -> CaseInput:
    """Features that the checkpoint was not trained on reach the score only directly."""
    stated = profile(schema, judgment.elements)
    return CaseInput(
        **vars(read_signals(judgment, schema, bundle)),
        excerpt=excerpt(judgment, bundle.config, bundle.tokenizer, bundle.vocabulary),
        features=np.array([stated.get(name, 0.0) for name in bundle.config.features], np.float32),
    )
