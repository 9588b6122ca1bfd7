import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "engine": "engine",
    "indexer": "indexer",
    "workers": "workers",
    "leian": "leian",
    "migrations": "leian_migrations",
}


def test_the_wheel_holds_every_file_and_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site 100%"
    expected = set()
    for folder, name in PACKAGES.items():
        copy = shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
        expected |= {
            f"{name}/{p.relative_to(copy).as_posix()}" for p in copy.rglob("*") if p.is_file()
        }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(site)

    script = (
        "import leian, leian_migrations, pathlib, sys\n"
        "assert all(m.__file__.startswith(sys.argv[1]) for m in (leian, leian_migrations))\n"
        "corpus = leian.Leian.open()\n"
        "corpus.ingest(pathlib.Path(leian.__file__).with_name('demo_judgments.jsonl'))\n"
        "print(len(corpus.search(like='demo-01').hits))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    assert (
        subprocess.check_output([sys.executable, "-c", script, site], env=environment).strip()
        == b"10"
    )
