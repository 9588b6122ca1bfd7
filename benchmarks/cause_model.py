"""Fit the shipped cause model, leaving out whatever shares content with an evaluation set.

Usage: python -m benchmarks.cause_model DATA FOLDER engine/weights/causes

FOLDER is a data folder that has ingested DATA/judgments and DATA/everyday.
"""

import json
import random
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from benchmarks.vectoriser import CREDITS, evaluated
from engine.backends import Backends
from engine.index.terms import Vocabulary
from engine.law.judgment import Judgment
from engine.law.reference.causes import case_type_of, families, family
from engine.nn.checkpoint import CARD, CONFIG, WEIGHTS
from engine.ranking.training.pools import without_copies
from engine.search.cause_model import CASE_TYPES, MODEL, CauseModel, features, tf_idf
from engine.settings import Settings
from indexer.maintenance import every_judgment

SEED = 0
WORDINGS = [Path(__file__).with_name(f"cause_{kind}.txt") for kind in ("wordings", "pleadings")]
MOST_A_CAUSE = 50
FEWEST_A_CAUSE = 3
SHORTEST = 60
# A feature is kept if this many texts have it, or any wording does.
FEWEST_TEXTS = 4
PENALTY = 0.6
WORDING_WEIGHT = 2.0
# Each cause keeps its largest weights.
WEIGHTS_A_CAUSE = 2_500


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def held_out_ids(data: Path) -> tuple[set[str], set[str]]:
    """The judgments that the labelled queries look for, and a third of the other pleadings."""
    targets = {row["doc"] for row in rows_of(data / "model_labelled" / "queries.jsonl")}
    others = {row["id"] for row in rows_of(data / "everyday" / "civil.jsonl")} - targets
    return targets, {id for id in others if zlib.crc32(id.encode()) % 3 == 0}


def unnamed(text: str, causes: Iterable[str]) -> str:
    """`text` without the names of these causes, which would give the answer away."""
    for cause in causes:
        text = text.replace(cause, " ")
    return text


def labelled_passages(data: Path) -> Iterator[Judgment]:
    for row in rows_of(data / "causes" / "cail2018.jsonl"):
        charges = (name.replace("[", "").replace("]", "") for name in row["cause"])
        yield Judgment(row["text"], causes=tuple(charges))
    for name in ("cjrc_dev", "cjrc_train_sample", "cail2021_multispan"):
        for case in json.loads((data / "qa" / "train" / f"{name}.json").read_bytes())["data"]:
            for part in case["paragraphs"]:
                yield Judgment(part["context"], causes=(part["casename"],))


def stored(backends: Backends) -> dict[str, Judgment]:
    return {each.id: each.judgment for each in every_judgment(backends)}


def training_set(data: Path, folder: Path) -> list[Judgment]:
    held_ids = set.union(*held_out_ids(data))
    found, held = list(labelled_passages(data)), list(map(Judgment, evaluated(data)))
    held += [Judgment(row["text"]) for row in rows_of(data / "labels" / "charges.jsonl")]
    for id, judgment in stored(Backends(Settings(data_dir=folder))).items():
        (held if id in held_ids else found).append(judgment)
    distinct = {each.facts: each for each in found if len(each.facts) >= SHORTEST}
    return without_copies(list(distinct.values()), held)


def wordings() -> dict[str, list[str]]:
    found = defaultdict[str, list[str]](list)
    for path in WORDINGS:
        lines = path.read_text("utf-8").splitlines()
        for cause, *texts in (line.split("|") for line in lines if not line.startswith("#")):
            found[families([cause])[0]] += texts
    return dict(found)


def pleading(judgment: Judgment) -> str:
    return "".join(judgment.text[p.start : p.end] for p in judgment.passages if p.voice == "claim")


def accounts(judgment: Judgment) -> list[str]:
    """The facts, and at first instance the pleading too, without the cause's name."""
    texts = [judgment.facts, pleading(judgment) if judgment.instance == "first" else ""]
    names = (*judgment.causes, *families(judgment.causes))
    return [unnamed(text, names) for text in texts if len(text) >= SHORTEST]


def examples(judgments: Sequence[Judgment]) -> list[tuple[str, str, bool]]:
    """A cause, a text, and whether that was written for the model. A cause's name is one such."""
    by_cause = defaultdict[str, list[Judgment]](list)
    for judgment in judgments:
        cause, *others = families(judgment.causes)
        if family(cause) and not others:
            by_cause[cause].append(judgment)
    written, draw = wordings(), random.Random(SEED)
    common = {cause for cause, own in by_cause.items() if len(own) >= FEWEST_A_CAUSE}
    rows = []
    for cause in sorted(common | set(written)):
        drawn = draw.sample(by_cause[cause], min(len(by_cause[cause]), MOST_A_CAUSE))
        rows += [(cause, text, False) for judgment in drawn for text in accounts(judgment)]
        name = cause.removesuffix("纠纷").removesuffix("罪")
        rows += [(cause, text, True) for text in (name, *written.get(cause, ()))]
    return rows


def weighted(vocabulary: Vocabulary, texts: Sequence[np.ndarray]) -> csr_array:
    """[texts, vocabulary]"""
    columns, values = zip(*(tf_idf(vocabulary, text) for text in texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    shape = len(texts), len(vocabulary.hashes)
    return csr_array((np.concatenate(values), np.concatenate(columns), starts), shape)


def fit(rows: Sequence[tuple[str, str, bool]]) -> CauseModel:
    labels, texts, written = zip(*rows, strict=True)
    causes, cut = sorted(set(labels)), list(map(features, texts))
    hashes, counts = np.unique(np.concatenate(list(map(np.unique, cut))), return_counts=True)
    in_wordings = np.concatenate([own for own, flag in zip(cut, written, strict=True) if flag])
    kept = (counts >= FEWEST_TEXTS) | np.isin(hashes, in_wordings)
    idf = np.log(len(cut) / np.maximum(counts[kept], FEWEST_TEXTS)).astype(np.float32)
    vocabulary = Vocabulary(hashes[kept], idf)

    targets = np.array(
        [
            [*(label == c for c in causes), *(case_type_of(label) == t for t in CASE_TYPES)]
            for label in labels
        ],
        np.float32,
    )
    x, of_cause = weighted(vocabulary, cut), targets[:, : len(causes)]
    # The examples of a common cause count for less each.
    importance = np.where(written, WORDING_WEIGHT, 1) / np.sqrt(of_cause @ of_cause.sum(0))
    ridge = Ridge(PENALTY, fit_intercept=False, solver="cholesky").fit(x, targets, importance)
    by_cause, by_type = np.split(ridge.coef_, [len(causes)])
    floors = np.partition(np.abs(by_cause), -WEIGHTS_A_CAUSE)[:, [-WEIGHTS_A_CAUSE]]
    by_cause[np.abs(by_cause) < floors] = 0
    centroids = normalize((x.T @ (of_cause * np.array(written)[:, None])).T)
    weights = csr_array(np.vstack([by_cause, centroids, by_type]).T)
    return CauseModel(tuple(causes), vocabulary, weights.data, weights.indices, weights.indptr)


def save(model: CauseModel, rows: Sequence[tuple[str, str, bool]], out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    tensors = {
        **vars(model.vocabulary),
        "values": model.values.astype(np.float16),
        "columns": model.columns.astype(np.int16),
        "starts": model.starts.astype(np.int32),
    }
    save_file(tensors, out / WEIGHTS)
    written = Counter(flag for *_, flag in rows)
    card = {
        "command": "python -m benchmarks.cause_model DATA FOLDER engine/weights/causes",
        "seed": SEED,
        "data": "the facts of DATA/judgments, DATA/everyday, DATA/causes and DATA/qa/train; the "
        "causes' names; and benchmarks/cause_wordings.txt and cause_pleadings.txt, which are "
        "model-written",
        "causes": len(model.causes),
        "facts_and_pleadings": written[False],
        "names_and_wordings": written[True],
        "left_out": "every evaluation set, the judgments that the labelled queries look for, and "
        "a third of the other pleadings of DATA/everyday/civil.jsonl",
        "holds": "characters and hashes of their pairs, their rarity and their weights; no text",
        "scores": "docs/internals/quality.md",
        "credits": [
            *CREDITS,
            "CAIL2018 (Xiao et al. 2018), C3RD (YeFD/MileCut, MIT) and 人民法院案例库",
        ],
    }
    for name, content in ((CONFIG, {"model": MODEL, "causes": model.causes}), (CARD, card)):
        (out / name).write_text(f"{json.dumps(content, ensure_ascii=False, indent=2)}\n", "utf-8")


if __name__ == "__main__":
    chosen = examples(training_set(Path(sys.argv[1]), Path(sys.argv[2])))
    save(fit(chosen), chosen, Path(sys.argv[3]))
