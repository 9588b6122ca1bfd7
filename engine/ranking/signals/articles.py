"""Which articles a ruling will rest on, foreseen from the facts alone.

Two cases that would be decided under the same articles are alike in law. With a few hundred rulings
a schema, a linear model learns this where the network cannot.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.law.judgment import Judgment
from engine.ranking.signals.wording import BUCKETS, BigramCounts, Terms, shared_places

TERMS = 6_000
ARTICLES = 24
_FEWEST_RULINGS = 40
_FEWEST_CITATIONS = 4


def applied(judgment: Judgment) -> frozenset[tuple[str, str]]:
    """The substantive articles that the ruling rests on."""
    return frozenset(
        (citation.law, citation.article)
        for citation in judgment.citations
        if citation.basis and "诉讼" not in citation.law
    )


@dataclass(frozen=True)
class Forecast:
    """A ridge regression for one schema. The last row of `weights` is the intercept."""

    terms: NDArray[np.int32]  # (TERMS), sorted
    weights: NDArray[np.float32]  # (TERMS + 1, ARTICLES)

    def chances(self, terms: Terms) -> NDArray[np.float32]:
        """For each of the schema's commonest articles, the chance that it is applied."""
        own, rows = shared_places(terms.ids, self.terms)
        chances: NDArray[np.float32] = terms.weights[own] @ self.weights[rows] + self.weights[-1]
        return chances.clip(0, 1)


def learn(judgments: Sequence[Judgment], vocabulary: BigramCounts) -> Forecast | None:
    """The forecast for judgments of one schema, or None if too few of them cite anything."""
    from scipy.sparse import csr_array
    from sklearn.linear_model import Ridge

    ruled = [(vocabulary.terms(each.facts), own) for each in judgments if (own := applied(each))]
    cited = Counter(article for _, own in ruled for article in sorted(own)).most_common(ARTICLES)
    articles = [article for article, count in cited if count >= _FEWEST_CITATIONS]
    if len(ruled) < _FEWEST_RULINGS or not articles:
        return None
    ids = np.concatenate([terms.ids for terms, _ in ruled])
    values = np.concatenate([terms.weights for terms, _ in ruled])
    starts = np.cumsum([0, *(len(terms.ids) for terms, _ in ruled)])
    kept = np.sort(np.argsort(-np.bincount(ids, minlength=BUCKETS), kind="stable")[:TERMS])
    x = csr_array((values, ids, starts), (len(ruled), BUCKETS))[:, kept]
    y = np.zeros((len(ruled), ARTICLES))
    y[:, : len(articles)] = [[article in own for article in articles] for _, own in ruled]
    ridge = Ridge().fit(x, y)
    weights = np.vstack([ridge.coef_.T, ridge.intercept_])
    return Forecast(kept.astype(np.int32), weights.astype(np.float32))
