"""A whole training run, from examples to a checkpoint with its card."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from engine.errors import InputError
from engine.law.elements.extraction import read_as
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.nn import checkpoint
from engine.nn.device import choose_device
from engine.progress import Progress, silent
from engine.ranking import bundle as bundles
from engine.ranking.bundle import Bundle
from engine.ranking.cases import CaseInput, read_case
from engine.ranking.lfesm.config import BASE_ENCODER, CONFIGS, PAPER_ELEMENTS, SCHEDULES, Preset
from engine.ranking.lfesm.model import Network
from engine.ranking.reranker import LfesmReranker
from engine.ranking.signals import articles
from engine.ranking.training import mining
from engine.ranking.training.pools import Pool, documents_of, identity, leaked, without_copies
from engine.ranking.training.trainer import train_network
from engine.ranking.training.triplets import LENDING, right
from engine.ranking.training.tuning import match_pools, tune

STATE = "training.pt"
# How many queries are mined.
_DRAWS_PER_JUDGMENT = 3
_MOST_DRAWS = 20_000


@dataclass(frozen=True)
class LfesmRecipe:
    """How to train. Without an `encoder`, `compact` goes on from `start` or the shipped model.

    `config` and `schedule` override the preset's values. `notes` go into the card.
    """

    preset: Preset = "compact"
    encoder: str | None = None
    start: Path | None = None
    draws: int | None = None
    config: Mapping[str, Any] = field(default_factory=dict)
    schedule: Mapping[str, Any] = field(default_factory=dict)
    shared_documents: bool = False
    device: str = "auto"
    notes: Mapping[str, Any] = field(default_factory=dict)

    @property
    def new(self) -> bool:
        return self.start is None and (self.preset == "paper" or self.encoder is not None)


@dataclass(frozen=True)
class Examples:
    """A `corpus` to mine, labels to learn and to score, and judgments to keep out of the mining."""

    corpus: Iterable[Judgment] | None = None
    labelled: Sequence[Pool] = ()
    validation: Sequence[Pool] = ()
    excluded: Sequence[Judgment] = ()


def _members(pools: Iterable[Pool]) -> list[Judgment]:
    return list(
        {id(each): each for pool in pools for each in (pool.query, *pool.candidates)}.values()
    )


def _check(recipe: LfesmRecipe, examples: Examples) -> None:
    if examples.corpus is None and not examples.labelled:
        raise InputError("nothing_to_train_on")
    if recipe.start and recipe.encoder:
        raise InputError("start_with_encoder")
    if recipe.config and not recipe.new:
        raise InputError("ablation_needs_new_network")
    if recipe.new and recipe.preset == "compact" and examples.corpus is None:
        raise InputError("new_network_needs_mining")


def _starting_point(recipe: LfesmRecipe, texts: Sequence[str], schemas: Schemas) -> Bundle:
    if not recipe.new:
        return bundles.load(checkpoint.folder_of(bundles.MODEL, recipe.start))
    if recipe.preset == "paper":
        lending = schemas.for_causes((LENDING,)).features
        features = {name for name in lending if name.partition("=")[0] in PAPER_ELEMENTS}
    else:
        features = {name for schema in schemas.schemas for name in schema.features}
    config = replace(CONFIGS[recipe.preset], features=tuple(sorted(features)), **recipe.config)
    from engine.ranking.training.untrained import create  # transformers takes seconds to import

    return create(config, recipe.encoder or BASE_ENCODER, recipe.preset == "compact", texts)


class _CaseReader:
    """Reads each judgment once, however many pools it is in."""

    def __init__(self, bundle: Bundle, schemas: Schemas) -> None:
        self.bundle, self.schemas = bundle, schemas
        self.known: dict[tuple[int, str], CaseInput] = {}

    def __call__(self, pool: Pool) -> list[CaseInput]:
        schema = self.schemas.for_causes(pool.query.causes)
        members = (pool.query, *pool.candidates)
        for judgment in members:
            if (id(judgment), schema.name) not in self.known:
                read = read_as(judgment, pool.query.causes, self.schemas)
                self.known[id(judgment), schema.name] = read_case(read, schema, self.bundle)
        return [self.known[id(judgment), schema.name] for judgment in members]


def _with_forecasts(bundle: Bundle, corpus: Sequence[Judgment], schemas: Schemas) -> Bundle:
    """Learn the articles of each schema that the corpus has enough rulings of."""
    by_schema = defaultdict[str, list[Judgment]](list)
    for judgment in corpus:
        by_schema[schemas.for_causes(judgment.causes).name].append(judgment)
    forecasts = dict(bundle.forecasts)
    for schema, judgments in by_schema.items():
        if forecast := articles.learn(judgments, bundle.vocabulary):
            forecasts[schema] = forecast
    trained_on = bundle.trained_on.union(map(identity, corpus))
    return replace(bundle, forecasts=forecasts, trained_on=trained_on)


def train(
    recipe: LfesmRecipe,
    examples: Examples,
    out: Path,
    schemas: Schemas,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Train into the folder `out` and return the card. A broken-off run carries on from there.

    `compact` trains its network on what is mined and tunes its weights on the labels; `paper`
    trains its network on both.
    """
    _check(recipe, examples)
    device = choose_device(recipe.device)
    schedule = replace(SCHEDULES[recipe.preset], **recipe.schedule)
    labelled = [pool for pool in examples.labelled if len(set(pool.gains)) > 1]
    if examples.labelled and not labelled:
        raise InputError("grades_all_equal")
    corpus, pools = list[Judgment](), list[Pool]()
    if examples.corpus is not None:
        held_out = [*examples.excluded, *_members((*examples.labelled, *examples.validation))]
        corpus = without_copies(mining.usable(examples.corpus, schedule.seed), held_out)
        draws = recipe.draws or min(_DRAWS_PER_JUDGMENT * len(corpus), _MOST_DRAWS)
        pools = mining.mine(corpus, schemas, draws, schedule.seed, progress)
    data = {"judgments": len(corpus), "mined_queries": len(pools), "labelled_pools": len(labelled)}

    torch.manual_seed(schedule.seed)
    texts = [judgment.facts for judgment in corpus or _members(labelled)]
    bundle = _starting_point(recipe, texts, schemas)
    if bundle.config.direct != CONFIGS[recipe.preset].direct:
        raise InputError("start_of_other_preset", folder=recipe.start, preset=recipe.preset)
    if not recipe.shared_documents:
        seen = documents_of(labelled) | bundle.trained_on | bundle.tuned_on
        if count := leaked(seen, examples.validation):
            raise InputError("validation_documents_leaked", count=count)

    scores = {}
    if not bundle.config.direct:
        pools += labelled
    if pools:
        read = _CaseReader(bundle, schemas)
        network = Network.holding(bundle.config, bundle.parameters).to(device)
        loss = train_network(network, pools, read, schedule, out / STATE, progress)
        scores["training_loss"] = round(loss, 4)
        # What was tuned to the old network does not hold for the new one.
        tuned = {
            schema: {name: value for name, value in own.items() if name != "network"}
            for schema, own in bundle.tuned.items()
        }
        trained_on = bundle.trained_on | documents_of(pools)
        parameters = checkpoint.arrays_of(network)
        bundle = replace(bundle, parameters=parameters, tuned=tuned, trained_on=trained_on)
    if corpus and bundle.config.direct:
        bundle = _with_forecasts(bundle, corpus, schemas)
    if labelled and bundle.config.direct:
        contests = match_pools(LfesmReranker.of(bundle, recipe.device, schemas), labelled, progress)
        weights = tune(
            zip(contests, (pool.gains for pool in labelled), strict=True), bundle.weights
        )
        tuned_on = bundle.tuned_on | documents_of(labelled)
        bundle = replace(bundle, tuned=weights.tuned, tuned_on=tuned_on)
    if examples.validation:
        reranker = LfesmReranker.of(bundle, recipe.device, schemas)
        accuracy = fmean(
            right(reranker.prefer(pool.query, *pool.candidates) - 0.5, pool)
            for pool in examples.validation
        )
        scores["validation_accuracy"] = round(accuracy, 4)

    card = {"preset": recipe.preset, **recipe.notes, "data": data, **asdict(schedule), **scores}
    card["schemas"] = schemas.version
    if not recipe.new:
        card["started_from"] = bundles.card(checkpoint.folder_of(bundles.MODEL, recipe.start))
    bundles.save(bundle, out, card)
    (out / STATE).unlink(missing_ok=True)
    return card
