"""Usage: python -m benchmarks.speed DATA [--only NAME ...] [--size N] [--work FOLDER]"""

import argparse
import shutil
import tempfile
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.speed import baselines, clients, models, recall, workers
from benchmarks.speed.sample import Row, Sample, write
from benchmarks.speed.timing import report, seconds
from benchmarks.speed.versions import RELEASE, Version, both
from benchmarks.synthetic import Corpus
from engine.answering.calqa.answerer import CalqaAnswerer
from engine.law.parse import parse
from leian import Leian, Settings

USUAL = ("ingest", "batch", "one-off", "clients", "answers", "nightly", "recall")
FURTHER = ("encoder", "paper", "workers")

USUAL_QUESTIONS = (
    "原告请求的金额是多少？",
    "法院判决被告支付多少元？",
    "原告的诉讼请求是否得到支持？",
    "判决结果是什么？",
    "被告人被判处什么刑罚？",
)
# The record cannot answer it, so it loads the model.
LOADING_QUESTION = "事情发生在什么地方？"
ONE_OFF_RUNS = 5
WORKERS_CORPUS = 10_000


class Bench:
    """Each public method is a part, and prints its lines."""

    def __init__(self, given: argparse.Namespace, work: Path) -> None:
        self._given, self._work, self._versions = given, work, both(work)

    def ingest(self) -> None:
        for version in self._versions:
            shutil.rmtree(version.folder / "real", ignore_errors=True)
        times = [self._ingest_real(version) for version in self._versions]
        texts = [row["text"] for row in self._sample.corpus]
        size = sum(map(len, texts)) // len(texts)
        work = f"ingest of {len(texts):,} judgments of {size:,} characters"
        self._report(work, times, {"only tantivy": baselines.indexing(texts, self._work)})

    def batch(self) -> None:
        queries, count = self._sample.queries, self._given.queries
        given, inferred, first = queries[:count], queries[count : 2 * count], queries[2 * count :]
        sheets = (
            self._file("first", [*first[::2], *map(_without_cause, first[1::2])]),
            self._file("given", given),
            self._file("inferred", list(map(_without_cause, inferred))),
        )
        times = [
            version.timed("batches", self._real(version), *sheets) for version in self._versions
        ]
        theirs = {
            "a BERT-base cross-encoder": Settings().search.rerank_depth * models.bert_window()
        }
        for cause, own in zip(("given", "inferred"), zip(*times, strict=True), strict=True):
            self._report(f"a search in a warm batch, cause {cause}", own, theirs)

    def one_off(self) -> None:
        """The versions take turns, and the first turn is not counted."""
        commands = [
            partial(version.run, "-m", "leian", "--data-dir", self._real(version), "search")
            for version in self._versions
        ]
        turns = [
            [seconds(partial(command, row["text"])) for command in commands]
            for row in self._sample.queries[: ONE_OFF_RUNS + 1]
        ]
        self._report("a one-off search", list(map(median, zip(*turns[1:], strict=True))))

    def clients(self) -> None:
        rows = self._sample.queries[: self._given.queries * 3 // 2 + 3]
        results = [clients.at_once(one, self._real(one), rows) for one in self._versions]
        times, (ours, theirs) = zip(*results, strict=True)
        self._report(f"a search among {clients.CLIENTS} clients at once", times)
        print(f"  refused: {ours}; by {RELEASE}: {theirs}")

    def answers(self) -> None:
        asked = self._sample.asked
        arguments = self._file("asked", asked), LOADING_QUESTION, *USUAL_QUESTIONS
        times = [one.timed("answers", self._empty(one), *arguments) for one in self._versions]
        texts = [row["text"] for row in asked[1:]]
        size = sum(map(len, texts)) // len(texts)
        theirs = {"BERT-base with a sliding window": models.windows(texts, USUAL_QUESTIONS)}
        work = f"{len(USUAL_QUESTIONS)} questions on {len(texts)} judgments of {size:,} characters"
        self._report(work, times, theirs)

    def nightly(self) -> None:
        saved = self._sample.queries[: self._given.queries]
        sheet, new = self._file("saved", saved), self._file("new", self._sample.new)
        loading = self._sample.queries[-1]["text"]

        def night_and_afresh(version: Version) -> list[float]:
            folder = shutil.copytree(self._real(version), self._empty(version))
            version.timed("save", folder, sheet, new)
            return [version.timed("nightly", folder, loading, *own) for own in ((), (sheet,))]

        (ours, afresh), (theirs, their_afresh) = map(night_and_afresh, self._versions)
        work = f"a nightly run of {len(saved)} searches after 1% more judgments"
        self._report(work, (ours, theirs), {"searching afresh": afresh})
        print(f"  {RELEASE} against searching afresh: {their_afresh / theirs:.2f}×")

    def recall(self) -> None:
        size = self._given.size
        recall.beside_bm25s(self._synthetic, self._work / f"recall-{size}", size)

    def encoder(self) -> None:
        judgments = [parse(row["text"]) for row in self._sample.asked]
        models.encoder_rate(CalqaAnswerer.load(device="cpu"), judgments)

    def paper(self) -> None:
        corpus = self._synthetic
        same = (one for one in corpus.judgments("paper") if corpus.causes[0] in one.causes)
        models.paper_ranking(next(same), list(islice(same, 50)))

    def workers(self) -> None:
        with Leian(Settings(data_dir=self._empty(self._versions[0]))) as leian:
            leian.ingest(self._synthetic.write(self._work / "many.jsonl", "corpus", WORKERS_CORPUS))
            workers.second_worker(leian, self._synthetic, self._work)

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self._given.data, self._given.queries * 5 // 2, self._given.judgments)

    @cached_property
    def _synthetic(self) -> Corpus:
        return Corpus(self._given.data)

    def _file(self, name: str, rows: Sequence[Row]) -> Path:
        return write(self._work / f"{name}.jsonl", rows)

    def _empty(self, version: Version) -> Path:
        shutil.rmtree(folder := version.folder / "scratch", ignore_errors=True)
        return folder

    def _ingest_real(self, version: Version) -> float:
        file = self._file("real", self._sample.corpus)
        return version.timed("ingest", version.folder / "real", file)

    def _real(self, version: Version) -> Path:
        if not (folder := version.folder / "real").exists():
            self._ingest_real(version)
        return folder

    def _report(
        self, work: str, times: Sequence[float], baseline: dict[str, float] | None = None
    ) -> None:
        report(work, times[0], {RELEASE: times[1]} | (baseline or {}))


def _without_cause(row: Row) -> Row:
    return row | {"cause": ""}


parser = argparse.ArgumentParser(prog="python -m benchmarks.speed")
parser.add_argument("data", type=Path, help="its folder `judgments` holds real judgments")
parser.add_argument("--only", nargs="+", choices=USUAL + FURTHER, default=USUAL)
parser.add_argument("--judgments", type=int, help="the most real ones in the corpus")
parser.add_argument("--queries", type=int, default=40, help="in a batch")
parser.add_argument("--size", type=int, default=200_000, help="of the corpus for `recall`")
parser.add_argument("--work", type=Path, help="a folder that keeps the corpora for another run")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    (kept := options.work or Path(scratch)).mkdir(parents=True, exist_ok=True)
    bench = Bench(options, kept.resolve())
    for part in options.only:
        getattr(bench, part.replace("-", "_"))()
