"""Only `engine/law` holds patterns over the wording of a judgment."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Outside a class of characters, such as the [第共] of a page number.
WORD = re.compile(r"[一-鿿]{2}(?![^\[]*\])")


def patterns(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        is_call = isinstance(node, ast.Call) and node.args
        if is_call and ast.unparse(node.func).startswith(("re.", "deferred")):
            yield ast.unparse(node.args[0])


def test_no_pattern_outside_the_law_names_a_chinese_word():
    sources = [
        path
        for package in ("engine", "indexer", "workers", "leian")
        for path in (ROOT / package).rglob("*.py")
        if not path.is_relative_to(ROOT / "engine" / "law")
    ]
    assert len(sources) > 100
    found = [(path.name, one) for path in sources for one in patterns(path) if WORD.search(one)]
    assert found == []
