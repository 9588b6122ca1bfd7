"""What a search leaves unimported, since importing is most of a one-off command's time."""

import subprocess
import sys

UNUSED = ("torch", "transformers", "sklearn", "scipy", "pandas", "celery")

SCRIPT = f"""
import sys
from importlib.resources import files
from pathlib import Path

sys.modules.update(dict.fromkeys({UNUSED}))
from leian import Leian, Settings
from leian.commands.demo import FACTS
from leian.http.app import create_app

folder = Path(sys.argv[1])
with Leian(Settings(data_dir=folder / "data")) as leian:
    leian.ingest(files("leian") / "demo_judgments.jsonl")
    assert leian.search(FACTS).hits[0].passages
    assert leian.compare(*map(leian.show, ("demo-01", "demo-02", "demo-03"))).closer
    (folder / "cases.csv").write_text(f"id,text\\n1,{{FACTS}}", "utf-8")
    assert leian.batch(folder / "cases.csv", out=folder / "hits.csv").done == 1

from leian.cli import main

main(["--data-dir", str(folder / "data"), "search", FACTS])
"""


def test_a_search_on_the_cpu_imports_no_torch(tmp_path):
    run = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
