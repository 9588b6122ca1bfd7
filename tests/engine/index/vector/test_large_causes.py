"""A large cause is searched through compressed blocks. Here a cause is large from 1,000 rows."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from engine.errors import SetupError, UnavailableError
from engine.index.vector import compression, vector_file
from engine.index.vector.blocks import Block
from engine.index.vector.stored import StoredVectors
from engine.index.vector.vector_file import VectorFile
from engine.law.judgment import Judgment
from engine.results.changes import Changes, Entry
from leian import Leian
from leian.commands.demo import FACTS

WIDTH = 66  # not a whole number of codes
CAUSE = "借贷"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(compression, "_LARGE", 1_000)
    monkeypatch.setattr(compression, "_MOST_LOOSE", 200)
    monkeypatch.setattr(compression, "_ROWS_A_BLOCK", 4_000)
    monkeypatch.setattr(compression, "_SAMPLE", 700)


def drawn(seed, count):
    """With no clusters and a slowly falling spectrum, which is hard to compress."""
    vectors = np.random.default_rng(seed).normal(0.2, 1, (count, WIDTH)) / np.arange(4, 70) ** 0.5
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors.astype(np.float16).astype(np.float32)


class Mirrored:
    """An index, and what it should hold."""

    def __init__(self, folder):
        folder.mkdir(parents=True)
        VectorFile(folder).create()
        self.folder, self.stored = folder, StoredVectors(folder, "cpu")
        self.truth, self.position = {}, 0

    def write(self, keys=(), vectors=None, removed=(), families=(CAUSE,)):
        self.position += 1
        vectors = drawn(self.position, len(keys)) if vectors is None else vectors
        for key in removed:
            self.truth.pop(key, None)
        self.truth |= dict(zip(keys, vectors, strict=True))
        entries = [Entry(key, self.position, families, Judgment("")) for key in keys]
        changes = Changes(entries, dict.fromkeys(removed, self.position), self.position)
        self.stored.write(changes, vectors)

    def recall(self, queries, allowed=None, limit=100):
        """Every hit must also be there, be allowed, and have its exact score."""
        keys = np.array(list(self.truth))
        keys = keys if allowed is None else np.intersect1d(keys, allowed)
        vectors, shares = np.array([self.truth[key] for key in keys]), []
        for query, hits in zip(
            queries, self.stored.search(queries, (), allowed, limit), strict=True
        ):
            exact = dict(zip(keys.tolist(), (vectors @ query).tolist(), strict=True))
            scores = [exact[hit.key] for hit in hits]
            assert len({hit.key for hit in hits}) == min(limit, len(keys))
            assert np.allclose([hit.score for hit in hits], scores, atol=1e-4)
            shares.append(np.mean(np.array(scores) >= sorted(exact.values())[-len(hits)]))
        return np.mean(shares)

    @property
    def files(self):
        return sorted(self.folder.glob("blocks/*.block*"))

    def blocks(self):
        with VectorFile(self.folder).snapshot() as snapshot:
            listed = [block for tally in snapshot.tallies().values() for block in tally.blocks]
        assert sorted(block.name for block in listed) == [file.name for file in self.files]
        return [Block.mapped(self.folder / "blocks" / one.name, one.rows) for one in listed]


@pytest.fixture
def index(tmp_path):
    return Mirrored(tmp_path / "向量 #1" / "generation")


@pytest.fixture
def large(index):
    index.write(range(10_000))
    index.write(range(10_000, 10_100))
    return index


def test_size_alone_decides(index):
    index.write(range(999))
    index.write(range(1_000, 1_500), families=("租赁",))
    assert not index.files
    index.write([999])
    assert [len(block.keys) for block in index.blocks()] == [1_000]
    assert index.recall(drawn(0, 5)) >= 0.98


@pytest.mark.parametrize("every", [None, 2, 10, 200])
def test_it_keeps_nearly_all_of_the_exact_top_hundred(large, every):
    allowed = every and np.arange(3, 20_000, every)
    assert [len(block.keys) for block in large.blocks()] == [4_000, 4_000, 2_000]
    assert large.recall(drawn(0, 20), allowed) >= 0.98


def test_a_filter_that_passes_only_far_rows_or_none(large):
    query = drawn(0, 1)
    far = np.array([key for key, vector in large.truth.items() if vector @ query[0] < -0.1])
    assert large.recall(query, far) >= 0.98
    assert large.stored.search(query, (), far[:0], 5) == [[]]
    assert large.stored.search(0 * query, (), None, 5) == [[]]


def test_serial_cases_that_the_codes_cannot_tell_apart(large):
    query = drawn(0, 1)
    large.write(range(20_000, 21_500), (query + 0.02 * drawn(99, 1_500)).astype(np.float16))
    assert large.recall(query) >= 0.98


def test_a_search_reads_few_rows(large, monkeypatch):
    def counted(rows):
        read.extend(rows)
        return checked(rows)

    read, checked = [], vector_file._checked
    monkeypatch.setattr(vector_file, "_checked", counted)
    assert StoredVectors(large.folder, "cpu").search(drawn(0, 1), [CAUSE], None, 10)[0]
    assert len(read) < len(large.truth) / 5


def test_random_additions_updates_and_deletions(index):
    rng = np.random.default_rng(0)
    for _ in range(14):
        keys = rng.choice(6_000, rng.choice([5, 300, 1_500]), replace=False).tolist()
        gone = keys[: rng.choice([0, 0, 4])]
        families = [(CAUSE,), (CAUSE, "租赁"), ("租赁",)][rng.integers(3)]
        index.write(keys[len(gone) :], removed=gone, families=families)
        assert index.recall(drawn(0, 4), limit=50) >= 0.98
        assert not index.stored.upkeep_due()
        assert not any(np.isin(gone, block.keys).any() for block in index.blocks())
    assert index.files


def test_replacing_all_of_the_nearest_hides_none_of_the_rest(large):
    query = drawn(0, 1)
    nearest = sorted(large.truth, key=lambda key: -large.truth[key] @ query[0])[:400]
    large.write(nearest, np.repeat(-query, 400, axis=0))
    assert large.recall(query) >= 0.98


def test_a_deletion_erases_the_codes_of_every_revision(large):
    large.write([7])
    large.write(range(11_000, 11_200))
    assert sum((block.keys == 7).sum() for block in large.blocks()) == 2
    large.write(removed=[7, *range(4_000, 8_000)])
    held = [(len(block.keys), block.index.ntotal, 7 in block.keys) for block in large.blocks()]
    assert held == [(3_999, 3_999, False), (2_300, 2_300, False)]
    assert large.recall(drawn(0, 5)) >= 0.98


@pytest.mark.parametrize("step", [(Block, "save"), (VectorFile, "relist"), ("_sweep",)])
def test_a_failure_at_any_step_leaves_work_due_and_searches_right(large, monkeypatch, step):
    def full(*_arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(*(step if len(step) > 1 else (compression.Compression, *step)), full)
        large.write(range(11_000, 11_300), removed=[7])
    assert large.stored.upkeep_due()
    assert large.stored.intact(thorough=True)
    assert large.recall(drawn(0, 5)) >= 0.98
    large.write()
    assert not large.stored.upkeep_due()
    assert not any(7 in block.keys for block in large.blocks())


def test_a_search_outlasts_a_block_that_is_replaced_under_it(large, monkeypatch):
    def replaced_first(*arguments):
        monkeypatch.setattr(Block, "mapped", mapped)
        large.write(removed=[7])
        return mapped(*arguments)

    mapped, query = Block.mapped, large.truth[7][None]
    monkeypatch.setattr(Block, "mapped", replaced_first)
    (hits,) = StoredVectors(large.folder, "cpu").search(query, (), None, 5)
    assert hits == large.stored.search(query, (), None, 5)[0]
    assert 7 not in [hit.key for hit in hits]
    assert large.stored.intact(thorough=False)


def test_a_damaged_block_is_not_saved_again_as_sound(large):
    for file in large.files:
        file.write_bytes(file.read_bytes()[:-9] + b"\xff" * 9)
    with pytest.raises(SetupError):
        large.write(removed=[7])
    assert not large.stored.intact(thorough=False)


def as_released(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            """DROP TRIGGER on_stale; DROP TABLE blocks; PRAGMA user_version = 0;
            ALTER TABLE state DROP COLUMN erasing; ALTER TABLE state DROP COLUMN mark;
            ALTER TABLE vectors DROP COLUMN checksum;"""
        )


@pytest.mark.parametrize("harm", ["cut", "changed", "lost"])
def test_a_corpus_gains_blocks_by_itself_and_mends_them(corpus, monkeypatch, harm):
    def ranking():
        with Leian(corpus.settings) as leian:
            hits = leian.search(FACTS, rerank=False, any_cause=True).hits
            assert all(index.sound for index in leian.check())
        return [(hit.id, pytest.approx(hit.score, abs=1e-4)) for hit in hits]

    exact, folder = ranking(), corpus.settings.data_dir
    monkeypatch.setattr(compression, "_LARGE", 16)
    assert ranking() == exact
    (file,) = folder.rglob("*.block")
    content = file.read_bytes()
    file.write_bytes(content[:100] if harm == "cut" else bytes(100) + content[100:])
    if harm == "lost":
        file.unlink()
    assert ranking() == exact
    assert [file.read_bytes() for file in folder.rglob("*.block")] == [content]


def test_a_file_of_the_last_release_is_searched_and_then_compressed(index, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(compression, "_LARGE", 10**9)
        index.write(range(2_000))
    as_released(index.folder / "vectors.sqlite")
    assert index.recall(drawn(0, 5)) == 1
    assert index.stored.upkeep_due()
    index.write()
    assert index.files
    assert index.recall(drawn(0, 5)) >= 0.98
