import json

from engine.law.text.cleaning import unmended
from engine.law.text.identity import content_id, former_fingerprint
from indexer import indexing, processes
from leian import Leian, Settings


def test_other_processes_parse_and_index_as_this_one_does(demo_rows, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.processes.cores", lambda: 2)
    found = []
    for name, worth in (("alone", 10**6), ("shared", 1)):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        monkeypatch.setattr(processes, "_ROWS_WORTH_SHARING", worth)
        monkeypatch.setattr(indexing, "_CHANGES_WORTH_SHARING", worth)
        with (tmp_path / name / "rows.jsonl").open("w") as file:
            file.writelines(f"{json.dumps(row)}\n" for row in demo_rows.values())
        with Leian(Settings(data_dir="data")) as leian:
            leian.ingest("rows.jsonl")
            assert all(check.sound for check in leian.check())
            found.append(leian.search(like="demo-01", rerank=False).hits)
    assert found[0]
    assert found[0] == found[1]


def test_a_process_with_other_schemas_parses_nothing(corpus):
    backends = corpus._backends
    here = backends.stage_version("reader")
    assert processes._parse(backends, lambda item, _: item, ["a"], here) == ["a"]
    assert processes._parse(backends, lambda item, _: item, ["a"], "another") == []


def test_what_is_no_legal_document_is_rejected_with_that_reason(tmp_path):
    (tmp_path / "通知.txt").write_text("周五下午三点在三楼开会。", "utf-8")
    with Leian(Settings(data_dir="data")) as leian:
        report = leian.ingest("通知.txt", causes="民间借贷纠纷")
    assert (report.added, report.rejected) == (0, 1)
    assert report.remarks[0].failure.code == "not_a_legal_document"


def test_a_text_stored_or_deleted_before_it_was_mended_is_still_known(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("被告向原告借款5萬元，到期沒有歸還。", "utf-8")
    with Leian(Settings(data_dir="data")) as leian:
        with monkeypatch.context() as formerly:
            formerly.setattr("engine.law.parse.clean", unmended)
            assert leian.ingest("a.txt").added == 1
        assert leian.ingest("a.txt").duplicate == 1
        leian.delete(content_id(former_fingerprint((tmp_path / "a.txt").read_text("utf-8"))))
        assert leian.ingest("a.txt").rejected == 1
        assert leian.ingest("a.txt", restore=True).added == 1
        assert leian.ingest("a.txt").duplicate == 1
