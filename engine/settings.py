"""Typed settings. `config.toml` documents every key."""

from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, SecretStr


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DatabaseSettings(_Table):
    url: SecretStr | None = None


class ElasticsearchSettings(_Table):
    url: SecretStr | None = None
    index: str = Field("leian", pattern=r"^[a-z0-9][a-z0-9_-]*$")
    api_key: SecretStr | None = None
    username: str | None = None
    password: SecretStr | None = None
    ca_file: Path | None = None
    timeout: float = Field(30, gt=0)


class WorkerSettings(_Table):
    broker: SecretStr | None = None
    lease_seconds: float = Field(30, gt=0)
    attempts: int = Field(3, ge=1)


class SearchSettings(_Table):
    recall_depth: int = Field(200, ge=1)
    rerank_depth: int = Field(50, ge=1)


class ModelSettings(_Table):
    device: str = "auto"
    lfesm: Path | None = None
    calqa: Path | None = None
    encoder: str | None = None
    recall_encoder: str | None = None
    schemas: Path | None = None


class NightlySettings(_Table):
    at: str = Field("02:00", pattern=r"^([01]\d|2[0-3]):[0-5]\d$")
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")


class Settings(_Table):
    """The defaults run everything in this process. Only `load_settings` reads files."""

    data_dir: Path = Path("leian-data")
    database: DatabaseSettings = DatabaseSettings()
    elasticsearch: ElasticsearchSettings = ElasticsearchSettings()
    workers: WorkerSettings = WorkerSettings()
    search: SearchSettings = SearchSettings()
    models: ModelSettings = ModelSettings()
    nightly: NightlySettings = NightlySettings()
