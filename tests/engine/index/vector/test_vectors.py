import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.errors import InputError, ModelError
from engine.index.terms import SHIPPED_VECTORISER
from engine.index.vector import partitions
from engine.index.vector.vectoriser import Vectoriser
from engine.index.vector.vectors import VectorIndex
from engine.law.judgment import Element, Judgment
from engine.law.reference.causes import families
from engine.results.changes import Changes, Entry
from engine.settings import ModelSettings

SHIPPED = Vectoriser(SHIPPED_VECTORISER, ModelSettings())
LOAN = Judgment("被告向原告借款并出具借条，到期后没有归还", causes=("民间借贷纠纷",))
CRASH = Judgment("被告驾驶货车撞伤行人，交警认定其负事故全部责任")


@pytest.fixture
def entries(demo):
    return [Entry(key, key + 1, families(each.causes), each) for key, each in enumerate(demo)]


@pytest.fixture
def index(open_index, entries):
    index = open_index("vectors")
    index.apply(Changes(entries, {}, len(entries)))
    return index


@pytest.fixture
def make_encoder(tmp_path):
    """Saves a tiny BERT with random weights, which is enough to test the plumbing."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    def make(seed):
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(LOAN.text + CRASH.text))]
        sizes = {"num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
        torch.manual_seed(seed)
        model = BertModel(BertConfig(vocab_size=len(words), hidden_size=16, **sizes))
        model.save_pretrained(tmp_path / "bert")
        BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained(tmp_path / "bert")
        return ModelSettings(recall_encoder="bert", device="cpu")

    return make


@pytest.fixture(params=["cpu", "as on a gpu"])
def either_device(request, monkeypatch):
    """The GPU's way of searching, over an index that stays on the CPU."""
    if request.param != "cpu":
        monkeypatch.setattr("engine.index.vector.vectors.choose_gpu", lambda _: 0)
        monkeypatch.setattr(partitions, "_gpu_resources", lambda: None)
        monkeypatch.setattr("faiss.index_cpu_to_gpu", lambda *given: given[-1], raising=False)
        monkeypatch.setattr(partitions, "_GATHERED_ROWS", 3)
        monkeypatch.setattr(partitions, "_GPU_LIMIT", 6)


@pytest.mark.parametrize("allowed", [None, range(0, 40, 3), {7, 999}, ()])
def test_search_is_exact_within_what_is_allowed(either_device, index, demo, allowed):
    vectors = SHIPPED.embed(demo)
    pool = [key for key in range(len(demo)) if allowed is None or key in allowed]
    for query, hits in zip(vectors, index.search(demo, (), allowed, 5), strict=True):
        expected = sorted(vectors[pool] @ query, reverse=True)[:5]
        assert {hit.key for hit in hits} <= set(pool)
        assert [hit.score for hit in hits] == pytest.approx(expected, abs=1e-3)
        assert [vectors[hit.key] @ query for hit in hits] == pytest.approx(expected, abs=1e-3)


def test_many_small_writes_equal_one_large_one(index, entries, demo, tmp_path):
    piecemeal = VectorIndex(tmp_path / "piecemeal", ModelSettings())
    for entry in entries:
        piecemeal.apply(Changes([entry], {}, entry.position))
        piecemeal.search([LOAN], (), None, 1)
    assert piecemeal.search(demo, (), None, 3000) == index.search(demo, (), None, 3000)


def test_the_nearest_judgment_is_nearly_always_of_the_same_cause(index, entries, demo):
    by_text = index.search([Judgment(each.facts) for each in demo], (), None, 2)
    same = [entries[a.key].families == entries[b.key].families for a, b in by_text]
    assert np.mean(same) >= 0.9


def test_a_query_that_says_nothing_finds_nothing(index):
    assert index.search([Judgment("2020 ……")], (), None, 5) == [[]]
    assert index.search([], (), None, 5) == []


def test_shared_elements_bring_cases_of_equal_wording_closer():
    def loan(guarantor, delivery):
        elements = Element("guarantor", guarantor, 0, 1), Element("delivery", delivery, 0, 1)
        return replace(LOAN, elements=elements)

    vectors = SHIPPED.embed([loan(True, "bank"), loan(True, "cash"), loan(False, "cash")])
    same, half, none = vectors @ vectors[0]
    assert same == pytest.approx(1)
    assert same > half > none


def test_the_file_shrinks_and_keeps_nothing_of_what_is_removed(open_index, changes, tmp_path):
    index = open_index("vectors")
    index.apply(changes(1, {0: CRASH} | dict.fromkeys(range(1, 2000), LOAN)))
    (file,) = tmp_path.rglob("vectors.sqlite")
    full, removed = file.read_bytes(), SHIPPED.embed([CRASH]).astype("<f2").tobytes()
    index.apply(changes(2, removed=range(1990)))
    assert removed in full
    assert removed not in file.read_bytes()
    assert file.stat().st_size < len(full) / 5


def test_a_refit_is_a_new_version_that_other_readers_switch_to(index, open_index, entries, demo):
    reader = open_index("vectors")
    assert reader.version == SHIPPED.version
    with index.rebuild(iter(demo)) as fresh:
        fresh.apply(Changes(entries, {}, len(entries)))
        assert reader.version == SHIPPED.version
    assert reader.version != SHIPPED.version
    (hit,) = reader.search([demo[3]], (), None, 1)[0]
    assert (hit.key, hit.score) == (3, pytest.approx(1, abs=1e-3))


def test_a_refit_on_nothing_is_refused_and_changes_nothing(index):
    with pytest.raises(InputError, match="too few"), index.rebuild([Judgment("1")]):
        pass
    assert index.version == SHIPPED.version


def test_an_index_keeps_its_own_vectoriser_until_rebuilt(make_encoder, changes, tmp_path, caplog):
    both = changes(1, {1: LOAN, 2: replace(CRASH, text=CRASH.text * 50)})
    VectorIndex(tmp_path / "index", ModelSettings()).apply(both)
    index = VectorIndex(tmp_path / "index", make_encoder(seed=0))
    assert index.version == SHIPPED.version
    assert "leian reindex" in caplog.text
    with pytest.raises(InputError, match="cannot be refitted"), index.rebuild([LOAN, CRASH]):
        pass
    with index.rebuild(keep_vectoriser=False) as fresh:
        fresh.apply(both)
    assert index.version != SHIPPED.version
    # The padding that it had beside a long text made no difference to its vector.
    alone = VectorIndex(tmp_path / "index", ModelSettings()).search([LOAN], (), None, 1)[0][0]
    assert (alone.key, alone.score) == (1, pytest.approx(0.7, abs=1e-3))
    with pytest.raises(ModelError, match="has changed"):
        VectorIndex(tmp_path / "index", make_encoder(seed=1)).search([LOAN], (), None, 1)


def test_an_encoder_that_cannot_be_loaded_is_named(changes, tmp_path):
    (tmp_path / "empty").mkdir()
    index = VectorIndex(tmp_path / "index", ModelSettings(recall_encoder="empty"))
    with pytest.raises(ModelError, match="cannot load the recall encoder"):
        index.apply(changes(1, {1: LOAN}))
    assert index.cursor() == 0


def test_the_default_vectoriser_does_not_import_torch():
    script = """
import pathlib, sys
from engine.results.changes import Changes, Entry, Judgment
from engine.index.vector.vectors import ModelSettings, VectorIndex
index = VectorIndex(pathlib.Path("index"), ModelSettings())
index.apply(Changes([Entry(1, 1, ("借贷",), Judgment("借款"))], {}, 1))
assert index.search([Judgment("借款")], (), None, 1)[0] and index.device
assert not {"torch", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_device_is_named_and_so_are_clashing_wheels(tmp_path, monkeypatch):
    index = VectorIndex(tmp_path / "index", ModelSettings(device="cpu"))
    assert index.device == "CPU"
    for name in ("faiss_cpu", "faiss_gpu_cu12"):
        (tmp_path / f"{name}-1.0.dist-info").mkdir()
    monkeypatch.setattr("faiss.__file__", str(tmp_path / "faiss" / "__init__.py"))
    assert "both installed" in index.device


@pytest.mark.parametrize("fails", ["add", "search"])
def test_a_partition_that_the_gpu_has_no_room_for_is_searched_on_the_cpu(
    open_index, changes, monkeypatch, fails
):
    def no_room(*_arguments, **_options):
        raise RuntimeError("StandardGpuResources: alloc fail (cudaMalloc error out of memory [2])")

    index, query = open_index("vectors"), [Judgment("被告借款未还")]
    index.apply(changes(1, {1: "被告借款未还", 2: "被告驾车撞人"}))
    on_gpu = SimpleNamespace(**{"add": len, fails: no_room})
    expected = index.search(query, (), None, 5)
    monkeypatch.setattr("engine.index.vector.vectors.choose_gpu", lambda _: 0)
    monkeypatch.setattr("engine.index.vector.partitions._gpu_resources", lambda: None)
    monkeypatch.setattr("faiss.index_cpu_to_gpu", lambda *_: on_gpu, raising=False)
    assert open_index("vectors").search(query, (), None, 5) == expected
