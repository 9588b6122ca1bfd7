"""An install from a wheel, and one from git, each in an environment away from the checkout.

It borrows the tests' own dependencies, by a .pth file. deptry checks that they are declared.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import anyio
import pytest
import requests
from mcp import Client, StdioServerParameters

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "engine": "engine",
    "indexer": "indexer",
    "workers": "workers",
    "leian": "leian",
    "migrations": "leian_migrations",
}


def files_in(folder, names):
    return {
        f"{installed}/{path.relative_to(folder / name).as_posix()}"
        for name, installed in names.items()
        for path in (folder / name).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(params=["wheel", "git"])
def leian(request, tmp_path, monkeypatch):
    """The installed command."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source, home = tmp_path / "source", tmp_path / "环境 100%"
    for folder in PACKAGES:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    if request.param == "wheel":
        subprocess.check_call([sys.executable, "-m", "build", "--wheel", "--no-isolation", source])
        (package,) = source.glob("dist/*.whl")
    else:
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in ("init", "add .", "-c commit.gpgsign=false commit -m all"):
            subprocess.check_call([*git, "-c", "core.compression=0", *step.split()])
        package = f"git+{source.as_uri()}"

    venv.create(home)
    site, scripts = (
        Path(sysconfig.get_path(name, "venv", {"base": home})) for name in ("purelib", "scripts")
    )
    # The .pth files of a folder named here are not read, so the editable install stays out.
    (site / "dependencies.pth").write_text("\n".join(p for p in sys.path if "site-packages" in p))
    alone = [
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        "--no-compile",
    ]
    subprocess.check_call([scripts / "python", "-m", "pip", "install", *alone, package])
    shutil.rmtree(source)
    assert files_in(site, {name: name for name in PACKAGES.values()}) == files_in(ROOT, PACKAGES)
    where = subprocess.check_output(
        [scripts / "python", "-c", "import leian; print(leian.__file__)"]
    )
    assert Path(os.fsdecode(where.strip())).is_relative_to(site)
    subprocess.check_call([scripts / "leian", "ingest", site / "leian" / "demo_judgments.jsonl"])
    return str(scripts / "leian")


async def verified(leian, draft):
    async with Client(StdioServerParameters(command=leian, args=["mcp"])) as client:
        return json.loads((await client.call_tool("verify", {"text": draft})).content[0].text)


def test_an_install_runs_the_demo_the_page_and_mcp(leian, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    # Without the encoder, which the demo's own tests load.
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "TMPDIR": str(scratch)}
    run = {"env": os.environ | offline, "encoding": "utf-8"}
    assert "demo-01" in subprocess.check_output([leian, "demo"], **run)

    command = [leian, "demo", "--serve", "--port", "0"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, **run) as demo,
        requests.Session() as web,
    ):
        web.trust_env = False
        try:
            lines = (
                re.search(r"(http://127.0.0.1:\d+/)#/search/(\d+)", line) for line in demo.stderr
            )
            url, search_id = next(filter(None, lines)).groups()
            assert len(web.get(f"{url}api/v1/searches/{search_id}").json()["hits"]) == 10
            linked = re.findall(r'(?:href|src)="(page/[^"]+)"', web.get(url).text)
            assert {web.get(url + path).status_code for path in linked} == {200}
        finally:
            demo.terminate()
    assert list(scratch.glob("leian-demo-*")) == []

    assert anyio.run(verified, leian, "（2023）示0102民初1846号")["found"] == 1
