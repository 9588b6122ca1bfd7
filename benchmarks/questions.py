"""Scores `ask` on questions about whole judgments, or fits its confidence.

    python benchmarks/questions.py DATA             # DATA/model_labelled
    python benchmarks/questions.py DATA_DIR --fit   # writes engine/answering/confidence.toml

The fit uses the model-written questions in `validation_questions.jsonl`, on a data folder that has
`judgments` and `everyday`. In them, {start:end} stands for those characters of the judgment.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from sklearn.linear_model import LogisticRegression

from engine.answering import confidence, routing, signs
from engine.answering.calqa.training.located import spelled
from engine.answering.confidence import Signs
from engine.backends import Backends, DeferredAnswerer
from engine.law.holdings.convictions import months_in
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.results.answers import Answer, Span
from leian import Leian, Settings

VALIDATION = Path(__file__).with_name("validation_questions.jsonl")
_LONGEST_SPAN = 150
_LONGEST_REASON = 400


@dataclass(frozen=True)
class Labelled:
    question: str
    topic: str
    kind: str
    value: Any


def lines(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def is_right(answer: Answer, label: Labelled) -> bool:
    """An unsure answer is unknown, and so is right only where the label is."""
    words = " ".join(span.text for span in answer.spans)
    match label.kind:
        case "nothing_awarded":
            return answer.kind == "no" or (answer.kind == "unknown" and not answer.unsure)
        case "amount":
            return {one.value for one in answer.parsed if one.kind == "amount"} == {label.value}
        case "months":
            return bool(words) and months_in(words) == label.value
        case "span":
            longest = _LONGEST_REASON if label.topic == "why" else _LONGEST_SPAN
            return 0 < len(words) <= longest and all(phrase in words for phrase in label.value)
    return answer.kind == label.kind


def score(data: Path) -> None:
    folder = data / "model_labelled"
    asked = defaultdict(list)
    for row in lines(folder / "questions.jsonl"):
        kind = "nothing_awarded" if row.get("nothing_awarded") else row["kind"]
        asked[row["doc"]].append(Labelled(row["question"], row["topic"], kind, row.get("value")))
    answerer = DeferredAnswerer(Backends(Settings()))
    groups = defaultdict(list)
    for document in lines(folder / "question_documents.jsonl"):
        labels = asked[document["id"]]
        answers = answerer.answer([one.question for one in labels], parse(document["text"]))
        for label, answer in zip(labels, answers, strict=True):
            names = ["all", f"topic {label.topic}", f"from {answer.source}"]
            names += ["confidence 0.9 or more"] if answer.confidence >= 0.9 else []
            names += ["labelled unknown"] if label.kind == "unknown" else []
            for name in names:
                groups[name].append((answer, is_right(answer, label)))
    for name, marked in sorted(groups.items()):
        sure = [right for answer, right in marked if not answer.unsure]
        print(
            f"{name:24}{len(marked):4}  right {fmean(right for _, right in marked):.1%}  "
            f"answered {len(sure) / len(marked):.1%}  right of those {fmean(sure or [0]):.1%}  "
            f"yes {sum(answer.kind == 'yes' for answer, _ in marked)}"
        )


def examples(
    judgment: Judgment, labels: Sequence[Labelled], backends: Backends
) -> Iterator[tuple[str, Signs, object]]:
    """For each question that takes a regression: which one, the signs, and the truth."""
    schema = backends.schemas.for_causes(judgment.causes)
    for label in labels:
        inquiry = routing.Inquiry(label.question, judgment)
        intent, grounds = inquiry.intent, inquiry.grounds
        if inquiry.asks_a_reason and (reason := grounds.reason()):
            passage = Span(judgment.text[reason.start : reason.end], reason.start, reason.end)
            yield (
                "reason",
                signs.of_reason(grounds, reason),
                is_right(Answer("span", (passage,), (), 1), label),
            )
        elif routing.recorded(inquiry, schema) is None:
            (guess,) = routing.guesses([inquiry], judgment, backends.answerer.answer)
            if intent.form == "yes_no" and label.kind in ("yes", "no", "unknown"):
                yield "closed", signs.of_closed(intent, grounds, guess), label.kind
            elif guess.kind == "span":
                yield "span", signs.of_span(intent, grounds, guess), is_right(guess, label)


def write_weights(found: Iterator[tuple[str, Signs, object]]) -> None:
    models = defaultdict(list)
    for model, given, truth in found:
        models[model].append((given, truth))
    tables = ["# Written by `benchmarks/questions.py --fit`."]
    for model, pairs in sorted(models.items()):
        rows = [list(map(float, given.values())) for given, _ in pairs]
        line = LogisticRegression(C=3, max_iter=1000).fit(rows, [truth for _, truth in pairs])
        names = [f"{model}_{kind}" for kind in line.classes_] if model == "closed" else [model]
        for name, bias, weights in zip(names, line.intercept_, line.coef_, strict=True):
            named = {"bias": bias, **dict(zip(pairs[0][0], weights, strict=True))}
            tables.append(
                "\n".join([f"[{name}]", *(f"{key} = {value:.3f}" for key, value in named.items())])
            )
    Path(confidence.__file__).with_suffix(".toml").write_text("\n\n".join(tables) + "\n", "utf-8")


def validation_examples(data_dir: Path) -> Iterator[tuple[str, Signs, object]]:
    backends = Backends(Settings())
    with Leian.open(data_dir) as leian:
        for row in lines(VALIDATION):
            judgment = leian.show(row["doc"])
            phrases = row["kind"] == "span" and [spelled(one, judgment) for one in row["value"]]
            label = Labelled(
                spelled(row["question"], judgment),
                row["topic"],
                row["kind"],
                phrases or row["value"],
            )
            yield from examples(judgment, [label], backends)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    if arguments.fit:
        write_weights(validation_examples(arguments.data))
    else:
        score(arguments.data)
