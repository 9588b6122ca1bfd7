from engine.law.version import digest


def test_the_version_follows_code_and_tables_but_not_line_ends(tmp_path):
    table = tmp_path / "tables" / "courts.txt"
    table.parent.mkdir()
    table.write_bytes(b"a\nb\n")
    first = digest(tmp_path)
    table.write_bytes(b"a\r\nb\r\n")
    (tmp_path / "rules.pyc").write_bytes(b"\xff")
    assert digest(tmp_path) == first
    table.write_bytes(b"a\nc\n")
    second = digest(tmp_path)
    (tmp_path / "rules.py").write_text("LIMIT = 1")
    assert len({first, second, digest(tmp_path)}) == 3
    assert digest(tmp_path, without=("rules",)) == second
