import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
import redis

import services


def test_redis_comes_back_empty_on_its_port(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.set("key", 1)
        redis_server.stop()
        redis_server.start()
        assert client.get("key") is None


def test_postgresql_wants_its_password_and_keeps_its_data(postgres_server, postgres_url):
    url = postgres_url.replace("+psycopg", "")
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(url.replace(postgres_server.password, "wrong"))
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE kept AS SELECT '类案'")
        postgres_server.stop()
    with pytest.raises(psycopg.OperationalError):
        psycopg.connect(url)
    postgres_server.start()
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT * FROM kept").fetchall() == [("类案",)]


@pytest.mark.parametrize(("ci", "outcome"), [("", "1 skipped"), ("true", "1 error")])
def test_a_server_that_cannot_be_had_skips_except_in_ci(tmp_path, ci, outcome):
    (tmp_path / "test_one.py").write_text("def test_one(redis_server): ...")
    bare = {"PATH": "", "CI": ci, "SERVICES_CACHE": str(tmp_path / "cache")}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "-p", "services.fixtures"],
        env={**os.environ, **bare, "PYTHONPATH": str(Path(services.__file__).parents[1])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert outcome in result.stdout
    assert "no micromamba" in result.stdout
