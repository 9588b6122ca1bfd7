"""Check a GPU's results against the CPU's, and time both presets of both models on it.

Usage: python -m benchmarks.gpu [DEVICE]

It needs no data and no network. The large encoders have random weights, which are as quick.
With `cpu` as the device, a large encoder may run in int8, and so pass the matrix rate.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from importlib.resources import files

import numpy as np
import torch
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from benchmarks.speed.models import BERT_BASE, bert_operations, paper_bundle
from benchmarks.speed.timing import matrix_rate, quickest, seconds
from engine.answering.calqa.answerer import CalqaAnswerer, read_config
from engine.answering.calqa.network.config import PRESETS
from engine.answering.calqa.network.encoder import Encoder
from engine.answering.calqa.network.model import Calqa
from engine.index.vector.partitions import Partition, choose_gpu
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.nn import checkpoint
from engine.nn.device import choose_device, frozen_precision, mixed_precision
from engine.ranking.lfesm.on_torch import OnTorch
from engine.ranking.reranker import LfesmReranker

CPU = torch.device("cpu")
# Half precision moves a score in its third place, and may tip an answer that was a near tie.
SCORE_TOLERANCE = 0.02
LEAST_AGREEMENT = 0.9
# How many judgments are read on both devices.
CHECKED = 3
QUESTIONS = (
    "原告的诉讼请求是什么？",
    "事故发生在什么时间？",
    "是否进行了鉴定？",
    "法院判决被告赔偿多少元？",
    "案件受理费由谁负担？",
)


def share(operations: int, work: Callable[[], object], most: float) -> str:
    rate = operations / quickest(work, 2) / 1e9
    return f"{rate:,.0f} GFLOP/s, {rate / most:.0%} of the matrix rate"


def lfesm(preset: str, device: torch.device, judgments: list[Judgment], most: float) -> bool:
    """The share is of a full batch of the longest cases, encoded and matched."""
    query, *others = judgments
    bundle = LfesmReranker().bundle
    if preset == "paper":
        bundle = paper_bundle(Schemas.load(), query.causes[0])
    config, cpu, gpu = bundle.config, *(LfesmReranker.of(bundle, "cpu") for _ in range(2))
    gpu.runtime = runtime = OnTorch(config, bundle.parameters, str(device))
    scores = [one.rank(one.match(query, others[:CHECKED])) for one in (cpu, gpu)]
    error = np.abs(np.subtract(*scores)).max()
    timed = others[CHECKED:][: runtime.batch]
    pairs = len(timed) / seconds(lambda: gpu.match(query, timed))
    print(f"LFESM {preset}: scores differ by {error:.4f}; {pairs:.1f} pairs a second")

    tokens, width = config.tokens, runtime.network.width
    cases = [(np.arange(tokens), np.zeros(len(config.features), np.float32))] * runtime.batch
    # Three products of attention, and for each side the projection and the BiLSTM.
    matching = 6 * tokens**2 * width + 2 * tokens * (8 + 12) * width**2
    operations = len(cases) * (bert_operations(BertConfig(**config.encoder), tokens) + matching)

    def network() -> None:
        runtime.match([(states, states) for states in runtime.encode(cases)])

    print(f"  its network, {len(cases)} pairs at once: {share(operations, network, most)}")
    return bool(error <= SCORE_TOLERANCE)


def calqa(
    preset: str, device: torch.device, judgments: list[Judgment], encoder: str, most: float
) -> bool:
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
    given = [
        [a for j in judgments[:CHECKED] for a in one.answer(QUESTIONS, j)] for one in (cpu, gpu)
    ]
    agreement = np.mean(
        [abs(a.confidence - b.confidence) <= SCORE_TOLERANCE for a, b in zip(*given, strict=True)]
    )
    timed = judgments[CHECKED:][: None if device.type == "cuda" else CHECKED]
    time = seconds(lambda: [gpu.answer(QUESTIONS, judgment) for judgment in timed])
    rate = len(QUESTIONS) * len(timed) / time
    print(f"CALQA {preset}: {agreement:.0%} of confidences agree; {rate:.1f} questions a second")

    limit = gpu.model.config.segment_characters
    texts = [tokens for one in timed for _, tokens in gpu.encoder.segments(one, limit)]
    operations = sum(bert_operations(gpu.encoder.bert.config, len(one.ids)) for one in texts)
    with torch.inference_mode(), mixed_precision(device):
        reached = share(operations, lambda: gpu.encoder.encode(texts), most)
    print(f"  its encoder, on {len(texts)} segments: {reached}")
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
    most = matrix_rate(dtype, name, 8192 if device.type == "cuda" else 2048)
    print(f"{card}: a matrix rate of {most:,.0f} GFLOP/s in {dtype}")
    rows = (files("leian") / "demo_judgments.jsonl").read_text("utf-8").splitlines()
    judgments = [parse(json.loads(row)["text"]) for row in rows]
    with tempfile.TemporaryDirectory() as encoder:
        BertModel(BERT_BASE).save_pretrained(encoder)
        PreTrainedTokenizerFast(
            tokenizer_object=LfesmReranker(device="cpu").bundle.tokenizer,
            **{f"{token}_token": f"[{token.upper()}]" for token in ("cls", "sep", "pad", "unk")},
        ).save_pretrained(encoder)
        passed = [lfesm(preset, device, judgments, most) for preset in PRESETS]
        passed += [calqa(preset, device, judgments, encoder, most) for preset in PRESETS]
    if not all([*passed, faiss(device)]):
        sys.exit(f"{name} and the CPU disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
