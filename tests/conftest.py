import os

import pytest
from hypothesis import settings

pytest_plugins = ["services.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch, tmp_path):
    """Tests see neither the developer's config.toml nor their environment."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith("LEIAN_"):
            monkeypatch.delenv(name)
