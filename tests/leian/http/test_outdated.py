"""The server reads an old corpus again by itself."""

import shutil

from engine.store import readings


def test_a_server_reads_an_old_corpus_again(serve, fictional, tmp_path, eventually, monkeypatch):
    monkeypatch.setattr(readings, "parser_version", lambda: "next")
    api = serve(data_dir=shutil.copytree(fictional, tmp_path / "old"))
    assert not api.search(rerank=False)["outdated"]
    job = eventually(
        lambda: next(
            (j for j in api.get("jobs").json() if j["kind"] == "reparse" and j["state"] == "done"),
            None,
        )
    )
    assert (job["done"], job["failed"]) == (40, 0)
