"""Check a GPU's results against the CPU's, and time both presets of both models on it.

Usage: python -m benchmarks.gpu [DEVICE]

It needs no data and no network. The large encoders have random weights, which are as quick.
"""

import json
import sys
import tempfile
from importlib.resources import files

import numpy as np
import torch
from transformers import BertModel, PreTrainedTokenizerFast

from benchmarks.speed.models import BERT_BASE, QUESTIONS, paper_bundle
from benchmarks.speed.timing import matrix_rate, seconds
from engine.answering.calqa.answerer import CalqaAnswerer, read_config
from engine.answering.calqa.network.config import PRESETS
from engine.answering.calqa.network.encoder import Encoder
from engine.answering.calqa.network.model import Calqa
from engine.index.vector.partitions import Partition, choose_gpu
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.nn import checkpoint
from engine.nn.device import choose_device, frozen_precision
from engine.ranking.reranker import LfesmReranker

CPU = torch.device("cpu")
# Half precision moves a score in its third place, and may tip an answer that was a near tie.
SCORE_TOLERANCE = 0.02
LEAST_AGREEMENT = 0.9


def lfesm(preset: str, device: torch.device, judgments: list[Judgment]) -> bool:
    def reranker(place: torch.device) -> LfesmReranker:
        paper = preset == "paper"
        bundle = (
            paper_bundle(Schemas.load(), judgments[0].causes[0])
            if paper
            else LfesmReranker().bundle
        )
        return LfesmReranker.of(bundle, str(place))

    cpu, gpu = reranker(CPU), reranker(device)
    scores = [one.rank(one.match(judgments[0], judgments[1:9])) for one in (cpu, gpu)]
    error = np.abs(np.subtract(*scores)).max()
    cold = seconds(lambda: gpu.match(judgments[9], judgments[10:]))
    warm = seconds(lambda: gpu.match(judgments[0], judgments[10:]))
    pairs = len(judgments[10:])
    print(
        f"LFESM {preset}: scores differ by {error:.4f}; "
        f"{pairs / cold:.0f} pairs a second, {pairs / warm:.0f} once encoded"
    )
    return bool(error <= SCORE_TOLERANCE)


def calqa(preset: str, device: torch.device, judgments: list[Judgment], encoder: str) -> bool:
    shipped = checkpoint.folder_of("calqa", None)

    def answerer(place: torch.device, exact: bool) -> CalqaAnswerer:
        torch.manual_seed(0)
        model = Calqa(read_config(shipped) if preset == "compact" else PRESETS[preset])
        if preset == "compact":
            checkpoint.load_weights(model, shipped)
        return CalqaAnswerer(
            model.eval().to(place), Encoder(encoder, model.config.layers, place, exact)
        )

    cpu, gpu = answerer(CPU, exact=True), answerer(device, exact=False)
    given = [[a for j in judgments[:4] for a in one.answer(QUESTIONS, j)] for one in (cpu, gpu)]
    agreement = np.mean(
        [abs(a.confidence - b.confidence) <= SCORE_TOLERANCE for a, b in zip(*given, strict=True)]
    )
    timed = judgments[4:14]
    time = seconds(lambda: [gpu.answer(QUESTIONS, judgment) for judgment in timed])
    rate = len(QUESTIONS) * len(timed) / time
    print(f"CALQA {preset}: {agreement:.0%} of confidences agree; {rate:.1f} questions a second")
    return bool(agreement >= LEAST_AGREEMENT)


def faiss(device: torch.device) -> bool:
    if (gpu := choose_gpu(str(device))) is None:
        print("FAISS: not checked, since it sees no GPU (`make gpu` installs the build that does)")
        return True
    vectors = np.random.default_rng(0).standard_normal((50_000, 320), np.float32)
    keys, same = np.arange(len(vectors)), []
    partitions = Partition(320, None), Partition(320, gpu)
    for partition in partitions:
        partition.add(keys, vectors.astype(np.float16))
    for allowed in (None, keys[::7]):
        (a, _), (b, _) = (one.search(vectors[:64], allowed, 100)[0] for one in partitions)
        same += [np.isin(row, other).mean() for row, other in zip(a, b, strict=True)]
    print(f"FAISS: {np.mean(same):.2%} of the neighbours are the same, with a filter and without")
    return bool(np.mean(same) >= 0.99)


def main(name: str = "cuda:0") -> None:
    device = choose_device(name)
    dtype = torch.float16 if device.type == "cuda" else frozen_precision(device)
    card = torch.cuda.get_device_name(device) if device.type == "cuda" else name
    print(f"{card}: {matrix_rate(dtype, name, 4096):,.0f} GFLOP/s in {dtype}")
    rows = (files("leian") / "demo_judgments.jsonl").read_text("utf-8").splitlines()
    judgments = [parse(json.loads(row)["text"]) for row in rows]
    with tempfile.TemporaryDirectory() as encoder:
        BertModel(BERT_BASE).save_pretrained(encoder)
        PreTrainedTokenizerFast(
            tokenizer_object=LfesmReranker(device="cpu").bundle.tokenizer,
            **{f"{token}_token": f"[{token.upper()}]" for token in ("cls", "sep", "pad", "unk")},
        ).save_pretrained(encoder)
        passed = [lfesm(preset, device, judgments) for preset in PRESETS]
        passed += [calqa(preset, device, judgments, encoder) for preset in PRESETS]
    if not all([*passed, faiss(device)]):
        sys.exit(f"{name} and the CPU disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
