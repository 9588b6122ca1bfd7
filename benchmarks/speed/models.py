"""The two models against BERT-base, whose speed does not depend on its weights."""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import torch
from transformers import BertConfig, BertModel

from benchmarks.speed.timing import matrix_rate, quickest, report, seconds
from engine.answering.calqa.answerer import CalqaAnswerer
from engine.answering.calqa.network.encoder import Encoder
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment
from engine.nn.checkpoint import arrays_of
from engine.nn.device import freeze, frozen_precision
from engine.ranking.bundle import Bundle, load, save
from engine.ranking.cases import read_case
from engine.ranking.lfesm.config import CONFIGS
from engine.ranking.lfesm.model import Network
from engine.ranking.reranker import LfesmReranker
from engine.ranking.scoring import Contest

BERT_BASE = BertConfig(vocab_size=21128)
WINDOW = 512
OVERLAP = 128
_TRIPLETS_TIMED = 6


def bert_operations(shape: BertConfig, tokens: int) -> int:
    """The multiplications and additions of its matrix products, for one text."""
    width = shape.hidden_size
    a_token = 8 * width**2 + 4 * width * shape.intermediate_size + 4 * width * tokens
    return shape.num_hidden_layers * tokens * a_token


@cache
@torch.inference_mode()
def bert_window() -> float:
    """BERT-base's seconds for 512 tokens, at its quickest precision and batch size."""
    times = []
    for frozen in (False, True):
        bert = BertModel(BERT_BASE).eval()
        if frozen:
            freeze(bert, torch.device("cpu"))
        for rows in (1, 4):
            ids = torch.randint(BERT_BASE.vocab_size, (rows, WINDOW))
            times.append(quickest(partial(bert, ids), 2) / rows)
    return min(times)


def paper_bundle(schemas: Schemas, cause: str) -> Bundle:
    """The published shape, untrained, with the shipped tokenizer."""
    torch.manual_seed(0)
    features = tuple(schemas.for_causes((cause,)).features)
    config = replace(CONFIGS["paper"], encoder=BERT_BASE.to_diff_dict(), features=features)
    shipped = LfesmReranker(device="cpu").bundle
    return Bundle(config, arrays_of(Network(config)), shipped.tokenizer, shipped.vocabulary)


@torch.inference_mode()
def paper_ranking(query: Judgment, candidates: Sequence[Judgment]) -> None:
    """A knock-out's triplets all cost the same, so a few are timed for all."""
    schemas = Schemas.load()
    with tempfile.TemporaryDirectory() as folder:
        save(paper_bundle(schemas, query.causes[0]), Path(folder), {})
        bundle, reranker = load(Path(folder)), LfesmReranker(Path(folder), "cpu", schemas)
        head = reranker.head
        _ = reranker.runtime
    network = Network.holding(bundle.config, bundle.parameters)
    schema, matches, logits = schemas.for_causes(query.causes), [], []

    def rank() -> None:
        matches.extend(reranker.match(query, candidates))
        reranker.rank(matches)

    def knock_out() -> None:
        for number in range(_TRIPLETS_TIMED):
            cases = [read_case(j, schema, bundle) for j in (query, *candidates[number:][:2])]
            states = network.encode([torch.tensor(case.excerpt.ids) for case in cases])
            a, b, c = map(network.with_features, states, [torch.tensor(c.features) for c in cases])
            logits.append(float(network.head(*network.match([a, a], [b, c])[0])))

    theirs = seconds(knock_out) / _TRIPLETS_TIMED * (len(candidates) - 1)
    report(f"LFESM paper, ranking {len(candidates)}", seconds(rank), {"a knock-out": theirs})
    ours = Contest(head, matches).logits(bundle.weights)
    error = max(abs(ours[n, n + 1] - logit) for n, logit in enumerate(logits))
    print(f"  logits differ by at most {error:.2g}; their deviation is {ours.std():.2g}")


@torch.inference_mode()
def encoder_rate(answerer: CalqaAnswerer, judgments: Sequence[Judgment]) -> None:
    """Against a product at the same precision: int8 would flatter it."""
    config, cpu = answerer.model.config, torch.device("cpu")
    encoder, limit = Encoder(config.encoder, config.layers, cpu, True), config.segment_characters
    encoder.bert.to(frozen_precision(cpu))
    texts = [tokens for j in judgments for _, tokens in encoder.segments(j, limit)][:64]
    operations = sum(bert_operations(encoder.bert.config, len(one.ids)) for one in texts)
    rate = operations / quickest(lambda: encoder.encode(texts), 2) / 1e9
    most = matrix_rate(encoder.bert.dtype)
    print(f"BERT's layers: {rate:.0f} of {most:.0f} GFLOP/s, {rate / most:.0%}")
    used = operations / quickest(lambda: answerer.encoder.encode(texts), 2) / 1e9
    print(f"  at the precision that answering uses: {used:.0f}")


def windows(texts: Sequence[str], questions: Sequence[str]) -> float:
    """BERT-base's seconds for the tokens in its windows, with nothing for padding or decoding."""
    tokenizer, read = LfesmReranker().bundle.tokenizer, 0
    for text in tokenizer.encode_batch(texts, add_special_tokens=False):
        for question in tokenizer.encode_batch(questions, add_special_tokens=False):
            own = len(question.ids) + 3
            count = max(1, math.ceil((len(text.ids) - OVERLAP) / (WINDOW - own - OVERLAP)))
            read += len(text.ids) + count * own + (count - 1) * OVERLAP
    return read / WINDOW * bert_window()
