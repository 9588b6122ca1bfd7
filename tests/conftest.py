import json
import os
import shutil
from importlib.resources import files

import pytest
from hypothesis import settings

from leian import Leian, Settings

pytest_plugins = ["services.fixtures", "tests.decided_cases"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# It comes before the other locale variables, here and in every process that a test starts.
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch, tmp_path):
    """Tests see neither the developer's config.toml nor their environment."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith("LEIAN_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def demo_file():
    return files("leian") / "demo_judgments.jsonl"


@pytest.fixture(scope="session")
def demo_rows(demo_file):
    """The fictional judgments, by id."""
    return {row["id"]: row for row in map(json.loads, demo_file.read_text("utf-8").splitlines())}


@pytest.fixture
def jsonl(tmp_path):
    def write(name, *rows):
        path = tmp_path / name
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        path.write_text("\n".join(lines) + "\n", "utf-8")
        return path

    return write


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request, tmp_path):
    """Settings for an empty database of each kind."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    return Settings(data_dir=tmp_path / "数据", database={"url": url})


@pytest.fixture
def empty(each_database):
    """An empty corpus, in each kind of database."""
    with Leian(each_database) as leian:
        yield leian


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory, demo_file):
    folder = tmp_path_factory.mktemp("demo")
    with Leian(Settings(data_dir=folder)) as leian:
        leian.ingest(demo_file)
    return folder


@pytest.fixture
def corpus(demo_folder, tmp_path):
    """A test's own copy of the fictional corpus, embedded, where the commands look by default."""
    with Leian(Settings(data_dir=shutil.copytree(demo_folder, tmp_path / "leian-data"))) as leian:
        yield leian
