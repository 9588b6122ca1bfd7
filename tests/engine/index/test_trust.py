"""An index that is damaged, or from another history of the database, is never searched."""

import os
import shutil
import subprocess
import sys

import pytest
import tantivy

from leian import Filters, Leian, Settings
from leian.commands.demo import FACTS


def ranking(leian, **options):
    return [(h.id, h.score) for h in leian.search(FACTS, rerank=False, **options).hits]


def marked(demo_rows, mark, count):
    return [
        {"id": f"{mark}{n}", "text": f"{demo_rows['demo-01']['text']}\n另查明{mark}第{n}笔。"}
        for n in range(count)
    ]


def holding(leian, phrase):
    found = leian.search(FACTS, rerank=False, k=50, any_cause=True, filters=Filters(must=(phrase,)))
    return sorted(hit.id for hit in found.hits)


@pytest.mark.parametrize("later", [0, 3, 5])
@pytest.mark.parametrize("text", ["tantivy", "elasticsearch"])
def test_an_older_database_put_back(corpus, demo_rows, jsonl, tmp_path, request, text, later):
    server = request.getfixturevalue("search_settings") if text == "elasticsearch" else {}
    settings = Settings(data_dir=corpus.settings.data_dir, elasticsearch=server)
    file = settings.data_dir / "leian.sqlite"
    shutil.copy(file, tmp_path / "copy")
    with Leian(settings) as leian:
        leian.ingest(jsonl("lost.jsonl", *marked(demo_rows, "紫檀", 3)))
    shutil.copy(tmp_path / "copy", file)
    with Leian(settings) as leian:
        assert [index.damaged for index in leian.check()] == [True, True]
        if later:
            leian.ingest(jsonl("later.jsonl", *marked(demo_rows, "青瓷", later)))
        assert holding(leian, "紫檀") == []
        assert holding(leian, "青瓷") == [f"青瓷{n}" for n in range(later)]
        assert all(index.sound for index in leian.check())


def test_a_rebuild_that_nobody_asked_for_keeps_a_refitted_vectoriser(corpus):
    corpus.reindex(refit=True)
    before = ranking(corpus)
    zero_the_middle(index_file(corpus, "vectors.sqlite"))
    corpus.check(repair=True)
    assert ranking(corpus) == before


def index_file(leian, pattern):
    return max(leian.settings.data_dir.glob(f"indexes/*/*/*/{pattern}"), key=os.path.getsize)


def zero_the_middle(path, unnoticed=False):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 3)
        file.write(bytes(before.st_size // 3))
    if unnoticed:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


FILES = ["*.term", "*.idx", "*.pos", "*.fast", "meta.json", "*.safetensors", "vectors.sqlite"]


@pytest.mark.parametrize("pattern", FILES)
def test_check_finds_damage_that_left_no_trace_and_repair_mends_it(corpus, pattern):
    before = ranking(corpus)
    corpus.close()
    zero_the_middle(index_file(corpus, pattern), unnoticed=True)
    with Leian(corpus.settings) as leian:
        assert sorted((index.damaged, index.sound) for index in leian.check()) == [
            (False, True),
            (True, False),
        ]
        leian.check(repair=True)
        assert all(index.sound for index in leian.check())
        assert ranking(leian) == before


@pytest.mark.parametrize("pattern", FILES)
def test_a_search_mends_damage_by_itself(corpus, pattern):
    before = ranking(corpus, any_cause=True)
    corpus.close()
    zero_the_middle(index_file(corpus, pattern))
    with Leian(corpus.settings) as leian:
        assert ranking(leian, any_cause=True) == before
        assert all(index.sound for index in leian.check())


def test_a_deleted_judgment_is_in_no_segment(corpus, demo_rows, jsonl):
    def held():
        index = tantivy.Index.open(str(index_file(corpus, "meta.json").parent))
        return index.searcher().doc_freq("text", "紫檀")

    corpus.ingest(jsonl("a.jsonl", *marked(demo_rows, "紫檀", 1), *marked(demo_rows, "青瓷", 2)))
    assert held() == 1
    corpus.delete("紫檀0")
    assert held() == 0
    folder = index_file(corpus, "meta.json").parent
    listed = (folder / "meta.json").read_text().replace("-", "")
    assert all(file.stem in listed for file in folder.glob("*.pos"))
    assert holding(corpus, "青瓷") == ["青瓷0", "青瓷1"]
    assert all(index.sound for index in corpus.check())


WITH_A_FULL_DISK = """
import resource, signal, sys
from engine.index.indexes import Indexes
from leian import cli

def limited(*arguments, catch_up=Indexes.catch_up_one):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, most))
    try:
        return catch_up(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

Indexes.catch_up_one = limited
cli.main(sys.argv[1:])
"""


def test_a_delete_on_a_full_disk_says_so_and_is_finished_later(corpus):
    command = [sys.executable, "-c", WITH_A_FULL_DISK, "delete", "demo-01"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "Deleted demo-01.\n")
    (line,) = done.stderr.splitlines()
    assert "File too large" in line
    assert "demo-01" not in dict(ranking(corpus))
    assert all(index.sound for index in corpus.check())
    assert corpus._backends.indexes.text.remnants() is None
