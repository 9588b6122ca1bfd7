"""Typed settings. `config.toml` documents every key."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError

from engine.errors import InputError
from engine.faults import system_fault, value_fault


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DatabaseSettings(_Table):
    url: SecretStr | None = None


class ElasticsearchSettings(_Table):
    url: SecretStr | None = None
    index: str = Field(default="leian", pattern=r"^[a-z0-9][a-z0-9_-]*$")
    api_key: SecretStr | None = None
    username: str | None = None
    password: SecretStr | None = None
    ca_file: Path | None = None
    timeout: float = Field(default=30, gt=0)


class WorkerSettings(_Table):
    broker: SecretStr | None = None
    lease_seconds: float = Field(default=20, gt=0)
    attempts: int = Field(default=3, ge=1)


class SearchSettings(_Table):
    recall_depth: int = Field(default=200, ge=1)
    rerank_depth: int = Field(default=50, ge=1)


class ModelSettings(_Table):
    device: str = "auto"
    lfesm: Path | None = None
    calqa: Path | None = None
    encoder: str | None = None
    min_confidence: float = Field(default=0.7, ge=0, le=1)
    recall_encoder: str | None = None
    schemas: Path | None = None


class NightlySettings(_Table):
    at: str = Field(default="02:00", pattern=r"^([01]\d|2[0-3]):[0-5]\d$")
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")


class ServerSettings(_Table):
    read_keys: tuple[SecretStr, ...] = ()
    write_keys: tuple[SecretStr, ...] = ()
    unowned: Literal["nobody", "write_keys", "all_keys"] = "write_keys"
    upload_megabytes: int = Field(default=200, ge=1)
    max_requests: int = Field(default=200, ge=1)
    wait_seconds: float = Field(default=60, gt=0)


class Settings(_Table):
    """The defaults run everything in this process. Only `load_settings` reads files."""

    data_dir: Path = Path("leian-data")
    database: DatabaseSettings = DatabaseSettings()
    elasticsearch: ElasticsearchSettings = ElasticsearchSettings()
    workers: WorkerSettings = WorkerSettings()
    search: SearchSettings = SearchSettings()
    models: ModelSettings = ModelSettings()
    nightly: NightlySettings = NightlySettings()
    server: ServerSettings = ServerSettings()


def _from_environment() -> dict[str, Any]:
    if not any(name.upper().startswith("LEIAN_") for name in os.environ):
        return {}
    # Slow to import.
    from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

    class Variables(BaseSettings, Settings):
        model_config = SettingsConfigDict(
            env_prefix="LEIAN_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid"
        )

    return EnvSettingsSource(Variables)()


def load_settings(config: Path | None = None, data_dir: Path | None = None) -> Settings:
    """`data_dir`, then `LEIAN_*`, then `config`, `$LEIAN_CONFIG` or `./config.toml`."""
    named = config or os.environ.get("LEIAN_CONFIG")
    path = Path(named or "config.toml")
    try:
        values = tomllib.loads(path.read_text("utf-8-sig")) if named or path.exists() else {}
    except OSError as error:
        raise InputError("settings_unreadable", path=path, reason=system_fault(error)) from error
    except ValueError as error:
        raise InputError("settings_not_toml", path=path, reason=error) from error
    for key, value in _from_environment().items():
        both_tables = isinstance(value, dict) and isinstance(values.get(key), dict)
        values[key] = values[key] | value if both_tables else value
    try:
        return Settings.model_validate(values | ({"data_dir": data_dir} if data_dir else {}))
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise InputError("bad_setting", key=key, path=path, reason=value_fault(first)) from None
