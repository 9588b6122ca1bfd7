"""Rerank candidates: encode each document once, match each pair once, and run the head on all."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from cachetools import LRUCache
from more_itertools import sliced
from numpy.typing import NDArray

from engine.errors import ModelError
from engine.law.elements.extraction import read_as
from engine.law.elements.schema import Schema
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.nn import checkpoint
from engine.ranking.bundle import MODEL, Bundle, load
from engine.ranking.cases import CaseInput, read_case, read_signals
from engine.ranking.lfesm.alignment import align
from engine.ranking.lfesm.config import is_compact
from engine.ranking.match import Match
from engine.ranking.scoring import Contest, Head
from engine.ranking.signals.direct import SignalInput, pair_signals

Floats = NDArray[np.float32]

_CACHE_BYTES = 2**27
_CASES_CACHED = 1_024


class Runtime(Protocol):
    """What runs the network. States are arrays or tensors (positions, h), as it prefers."""

    @property
    def batch(self) -> int:
        """How many cases or pairs it is given at once."""

    def encode(self, cases: Sequence[tuple[NDArray[np.int64], Floats]]) -> Sequence[Any]:
        """Each case's states, from its token ids and its feature vector."""

    def match(self, pairs: Sequence[tuple[Any, Any]]) -> Sequence[Sequence[Floats]]:
        """Each pair's projected v_ab, and its attention over b's positions and over a's."""


@dataclass(frozen=True)
class _Encoded:
    case: CaseInput
    states: Any


class LfesmReranker:
    """LFESM from the checkpoint in `folder`, or the shipped one. It loads on first use."""

    def __init__(
        self, folder: Path | None = None, device: str = "auto", schemas: Schemas | None = None
    ) -> None:
        self._folder, self._device, self._given_schemas = folder, device, schemas
        self._cache = LRUCache[tuple[Judgment, str, bool], _Encoded](
            _CACHE_BYTES, lambda encoded: encoded.states.nbytes
        )
        self._signals = LRUCache[tuple[Judgment, str], SignalInput](_CASES_CACHED)
        # Of the last query, since a batch goes on to compare it with many of the same judgments.
        self._direct = LRUCache[Judgment, dict[Judgment, Match]](1)
        self._lock = threading.Lock()

    @classmethod
    def of(cls, bundle: Bundle, device: str, schemas: Schemas | None = None) -> "LfesmReranker":
        """A model that is still in memory."""
        reranker = cls(None, device, schemas)
        reranker.bundle = bundle
        return reranker

    @cached_property
    def version(self) -> str:
        return checkpoint.version(checkpoint.folder_of(MODEL, self._folder))

    @cached_property
    def bundle(self) -> Bundle:
        return load(checkpoint.folder_of(MODEL, self._folder))

    @property
    def needs_torch(self) -> bool:
        """`compact` is so small that it goes to a GPU only if one is named."""
        return not (is_compact(self.bundle.config) and self._device in ("auto", "cpu"))

    @cached_property
    def runtime(self) -> Runtime:
        config, parameters = self.bundle.config, self.bundle.parameters
        with self._checking_weights():
            if not self.needs_torch:
                from engine.ranking.lfesm.on_onnx import OnOnnx

                return OnOnnx(parameters)
            from engine.ranking.lfesm.on_torch import OnTorch

            return OnTorch(config, parameters, self._device)

    @cached_property
    def head(self) -> Head:
        with self._checking_weights():
            return Head(self.bundle.parameters, self.bundle.config.antisymmetric)

    @property
    def schemas(self) -> Schemas:
        return self._given_schemas or Schemas.load()

    @property
    def has_direct_signals(self) -> bool:
        return self.bundle.config.direct

    def match(
        self, query: Judgment, candidates: Sequence[Judgment], *, elements: bool = True
    ) -> list[Match]:
        """Compare each candidate with the query, under the schema of the query's causes.

        The query's own elements are taken as they are. Without `elements`, none are read at all.
        """
        if not candidates:
            return []
        schema = self.schemas.for_causes(query.causes)
        matches = []
        with self._lock:
            [own] = self._encode(query.causes, schema, elements, [query])
            for some in sliced(candidates, self.runtime.batch):
                others = self._encode(query.causes, schema, elements, some)
                results = self.runtime.match([(own.states, other.states) for other in others])
                for other, result in zip(others, results, strict=True):
                    matches.append(self._as_match(schema, own.case, other.case, *result))
        return matches

    def match_directly(self, query: Judgment, candidates: Sequence[Judgment]) -> list[Match]:
        """As `match`, without the network."""
        schema = self.schemas.for_causes(query.causes)
        with self._lock:
            own = self._read(query, query.causes, schema)
            known = self._direct.setdefault(query, {})
            for candidate in candidates:
                if candidate not in known:
                    other = self._read(candidate, query.causes, schema)
                    signals, near = pair_signals(schema, own, other)
                    known[candidate] = Match(near, (), schema.name, signals, b"", own.fullness)
        return [known[candidate] for candidate in candidates]

    def rank(
        self, matches: Sequence[Match], recall_scores: Sequence[float] | None = None
    ) -> list[float]:
        """Each match's mean probability of beating the others of its query, in the order given."""
        contest = Contest(self.head, matches, recall_scores)
        return contest.win_rates(self.bundle.weights)

    def prefer(self, a: Judgment, b: Judgment, c: Judgment) -> float:
        """The probability that `b` is closer to `a` than `c` is.

        With an antisymmetric head, swapping `b` and `c` gives one minus this.
        """
        contest = Contest(self.head, self.match(a, (b, c)))
        return float(0.5 + np.tanh(contest.logits(self.bundle.weights)[0, 1] / 2) / 2)

    @contextmanager
    def _checking_weights(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, ValueError) as error:
            folder = checkpoint.folder_of(MODEL, self._folder)
            raise ModelError("checkpoint_weights_damaged", folder=folder) from error

    def _read(self, judgment: Judgment, causes: tuple[str, ...], schema: Schema) -> SignalInput:
        if not (signals := self._signals.get((judgment, schema.name))):
            signals = read_signals(read_as(judgment, causes, self.schemas), schema, self.bundle)
            self._signals[judgment, schema.name] = signals
        return signals

    def _encode(
        self, causes: tuple[str, ...], schema: Schema, elements: bool, judgments: Sequence[Judgment]
    ) -> list[_Encoded]:
        found: dict[Judgment, _Encoded] = {}
        cases: dict[Judgment, CaseInput] = {}
        for judgment in dict.fromkeys(judgments):
            if cached := self._cache.get((judgment, schema.name, elements)):
                found[judgment] = cached
            elif elements:
                read = read_as(judgment, causes, self.schemas)
                cases[judgment] = read_case(read, schema, self.bundle)
            else:
                cases[judgment] = read_case(replace(judgment, elements=()), schema, self.bundle)
        states = self.runtime.encode([(case.excerpt.ids, case.features) for case in cases.values()])
        for (judgment, case), own in zip(cases.items(), states, strict=True):
            found[judgment] = self._cache[judgment, schema.name, elements] = _Encoded(case, own)
        return [found[judgment] for judgment in judgments]

    def _as_match(
        self,
        schema: Schema,
        query: CaseInput,
        candidate: CaseInput,
        vector: Floats,
        over_candidate: Floats,
        over_query: Floats,
    ) -> Match:
        config = self.bundle.config
        if config.direct:
            # The network was trained on full accounts, so it counts for less on a sketch.
            vector = vector * query.fullness
        first = int(config.feature_vector)
        alignments = align(
            query.excerpt,
            candidate.excerpt,
            over_candidate[first:, first:],
            over_query[first:, first:],
        )
        signals, closeness = pair_signals(schema, query, candidate)
        packed = vector.astype("<f2").tobytes()
        return Match(closeness, alignments, schema.name, signals, packed, query.fullness)
