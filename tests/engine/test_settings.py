import re
import tomllib
from pathlib import Path

import pytest

from engine.settings import Settings, load_settings
from leian import InputError

EXAMPLE = Path(__file__).parents[2] / "config.toml"


def test_the_example_file_changes_nothing_and_shows_every_key():
    assert load_settings(EXAMPLE) == Settings()
    shown = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8")))
    Settings.model_validate(shown)
    for name, value in Settings().model_dump().items():
        assert name in shown
        if isinstance(value, dict):
            assert set(shown[name]) == set(value)


def test_a_flag_beats_the_environment_which_beats_the_file(monkeypatch):
    text = 'data_dir = "file"\n[search]\nrecall_depth = 7\nrerank_depth = 8'
    Path("config.toml").write_text(text, "utf-8-sig")
    assert load_settings().data_dir == Path("file")
    monkeypatch.setenv("LEIAN_DATA_DIR", "environment")
    monkeypatch.setenv("LEIAN_SEARCH__RERANK_DEPTH", "9")
    settings = load_settings()
    assert settings.data_dir == Path("environment")
    assert (settings.search.recall_depth, settings.search.rerank_depth) == (7, 9)
    assert load_settings(data_dir=Path("flag")).data_dir == Path("flag")


def test_a_named_file_must_exist(monkeypatch):
    monkeypatch.setenv("LEIAN_CONFIG", "gone.toml")
    with pytest.raises(InputError, match=r"gone\.toml"):
        load_settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[search]\ndepth = 1", r"search\.depth.*no such key"),
        ('[nightly]\ntimezone = "Mars/Base"', r"nightly\.timezone"),
        ("[search", "not TOML"),
    ],
)
def test_a_bad_setting_is_named(text, message):
    Path("config.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings()
