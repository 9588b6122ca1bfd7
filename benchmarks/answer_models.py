"""Trains the shipped ranker, and fits the confidence of answers about whole judgments.

    python -m benchmarks.answer_models ranker DATA_DIR       # writes engine/weights/ranker
    python -m benchmarks.answer_models confidence DATA_DIR   # engine/answering/confidence.toml

DATA_DIR is a data folder that has `judgments` and `everyday`. The confidence is fitted on
`validation_questions.jsonl` and on the share of `training_questions.jsonl` that both models hold
out. In either, {start:end} stands for those characters of the judgment.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from benchmarks.questions import Labelled, is_right, lines
from engine.answering import confidence, open_ended, routing, signs
from engine.answering.calqa.training.data import Example, kind_of
from engine.answering.calqa.training.located import parse_located, spelled
from engine.answering.calqa.training.trainer import CalqaRecipe, split
from engine.answering.confidence import Signs
from engine.answering.inquiry import Inquiry
from engine.answering.ranker.training import samples_of, train
from engine.backends import Backends
from engine.law.judgment import Judgment
from engine.law.values.amounts import find_amounts, is_exact_sum
from engine.nn import checkpoint
from engine.results.answers import Answer
from leian import Leian, Settings

TRAINING = Path(__file__).with_name("training_questions.jsonl")
VALIDATION = Path(__file__).with_name("validation_questions.jsonl")

# Which regression, its signs, and the truth.
Observation = tuple[str, Signs, object]


def training_questions(leian: Leian) -> tuple[list[Example], list[Example]]:
    examples = parse_located(TRAINING.read_text("utf-8"), TRAINING.name, leian.show)
    return split(examples, CalqaRecipe().validation_share)


def train_ranker(leian: Leian) -> None:
    samples = list(samples_of(training_questions(leian)[0]))
    ranker = train(samples)
    card = {
        "command": "python -m benchmarks.answer_models ranker DATA_DIR",
        "credit": "model-written and model-labelled questions about public judgments",
        "questions": len(samples),
    }
    arrays = checkpoint.arrays_of(ranker)
    checkpoint.save(checkpoint.SHIPPED / "ranker", "ranker", arrays, asdict(ranker.config), card)


def _label_of(example: Example) -> Labelled:
    reference = example.references[0]
    sums = find_amounts(reference[0]) if len(reference) == 1 else []
    if len(sums) == 1 and is_exact_sum(reference[0]):
        return Labelled(example.question, "", "amount", sums[0].value)
    return Labelled(example.question, "", kind_of(reference), reference)


def held_out(leian: Leian) -> Iterator[tuple[Judgment, Labelled]]:
    yield from ((one.document, _label_of(one)) for one in training_questions(leian)[1])
    show = cache(leian.show)
    for row in lines(VALIDATION):
        judgment = show(row["doc"])
        phrases = row["kind"] == "span" and [spelled(one, judgment) for one in row["value"]]
        question = spelled(row["question"], judgment)
        yield judgment, Labelled(question, row["topic"], row["kind"], phrases or row["value"])


def observations(judgment: Judgment, label: Labelled, backends: Backends) -> Iterator[Observation]:
    inquiry = Inquiry(label.question, judgment)
    if inquiry.asks_a_reason and (reason := inquiry.grounds.reason()):
        answer = Answer("span", inquiry.quoted([(reason.start, reason.end)]), (), 1)
        if label.topic == "why":
            yield "reason", signs.of_reason(inquiry.grounds, reason), is_right(answer, label)
    elif routing.recorded(inquiry, backends.schemas.for_causes(judgment.causes)) is None:
        (guess,) = routing.guesses([inquiry], judgment, backends.answerer.answer)
        if inquiry.intent.form != "yes_no":
            for option in open_ended.options(inquiry, guess):
                yield option.regression, option.signs, is_right(option.answer, label)
        elif label.kind in ("yes", "no", "unknown"):
            yield "closed", signs.of_closed(inquiry, guess), label.kind


def regressions(found: Iterable[Observation]) -> dict[str, dict[str, float]]:
    models = defaultdict(list)
    for model, given, truth in found:
        models[model].append((given, truth))
    tables = {}
    for model, pairs in sorted(models.items()):
        rows = [list(map(float, given.values())) for given, _ in pairs]
        line = LogisticRegression(C=3, max_iter=1000).fit(rows, [truth for _, truth in pairs])
        names = [f"{model}_{kind}" for kind in line.classes_] if model == "closed" else [model]
        for name, bias, weights in zip(names, line.intercept_, line.coef_, strict=True):
            tables[name] = {"bias": bias, **dict(zip(pairs[0][0], weights, strict=True))}
    return tables


def write_confidence(tables: dict[str, dict[str, float]]) -> None:
    written = ["# Written by `python -m benchmarks.answer_models confidence DATA_DIR`."]
    for name, weights in tables.items():
        written += ["", f"[{name}]", *(f"{key} = {value:.3f}" for key, value in weights.items())]
    Path(confidence.__file__).with_suffix(".toml").write_text("\n".join(written) + "\n", "utf-8")


def fit_confidence(leian: Leian) -> None:
    backends = Backends(Settings())
    found = (one for asked in held_out(leian) for one in observations(*asked, backends))
    write_confidence(regressions(found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["ranker", "confidence"])
    parser.add_argument("data_dir", type=Path)
    arguments = parser.parse_args()
    with Leian.open(arguments.data_dir) as opened:
        (train_ranker if arguments.model == "ranker" else fit_confidence)(opened)
