"""The connection to SQLite or PostgreSQL: transactions, locks, the clock and migrations."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from pydantic_core import from_json
from sqlalchemy import Connection, exc
from tenacity import Retrying, retry_if_result, stop_after_delay, stop_never, wait_fixed

from engine import private_files
from engine.errors import Failure, InputError, NotFoundError, SetupError, UnavailableError
from engine.serialising import storable
from engine.settings import Settings
from engine.store import data_folder, owners, tables
from engine.store.data_folder import file_lock

FILE = "leian.sqlite"
IN_LIST = 5_000  # values in one `IN`: SQLite allows as few as 32,766 variables in a statement
_BUSY_SECONDS = 60
_PAST_A_LIMIT = "54"  # PostgreSQL's class of errors, as for an index entry of over 2,700 bytes
# Rewriting a larger file would hold up every other writer for longer than it waits.
_REWRITTEN_BYTES = 1 << 30
_LOCK_POLL_SECONDS = 0.05
# A server that vanishes without closing its connections is given up on within a minute.
_POSTGRESQL = {"connect_timeout": 5, "keepalives_idle": 20, "tcp_user_timeout": 40_000}


def row_with_id(connection: Connection, table: sql.Table, id: int, missing: Failure) -> Any:
    """The row of a numbered thing that a user asks for. Another's is as good as missing."""
    select = table.select().filter_by(id=id).where(owners.visible(table))
    found = 0 < id < 2**63 and connection.execute(select).first()
    if not found:
        raise NotFoundError.of(missing)
    return found


def clock(connection: Connection) -> sql.ColumnElement[float]:
    """The database's time in seconds, which all hosts agree on."""
    if connection.dialect.name == "sqlite":
        return sql.literal_column("((julianday('now') - 2440587.5) * 86400)", sql.Double)
    return sql.literal_column("extract(epoch from clock_timestamp())::float8", sql.Double)


def _url(settings: Settings) -> sql.URL:
    if settings.database.url is None:
        return sql.URL.create("sqlite", database=str(settings.data_dir.resolve() / FILE))
    try:
        url = sql.make_url(settings.database.url.get_secret_value())
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return url
    except (exc.ArgumentError, ValueError):
        pass
    raise SetupError("database_url_invalid")


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `_begin` opens transactions
    for pragma in ("foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    """Opening it creates or migrates the tables."""

    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.name = str(self.file or f"PostgreSQL at {url.set(query={}).render_as_string()}")
        self.engine = sql.create_engine(
            url,
            json_serializer=lambda value: storable(json.dumps(value, ensure_ascii=False)),
            json_deserializer=from_json,
            hide_parameters=True,
            max_overflow=-1,
            pool_pre_ping=not self.file,
            connect_args=({"timeout": _BUSY_SECONDS} if self.file else _POSTGRESQL),
        )
        if not settings.database.url or settings.data_dir.is_dir():
            data_folder.secure(settings.data_dir)
        if self.file:
            private_files.make_folder(self.file.parent)
            if not self.file.exists():  # closing an open database would drop this process's locks
                self.file.touch(0o600)
            for ending in ("", "-wal", "-shm"):
                private_files.tighten(Path(f"{self.file}{ending}"))
            sql.event.listen(self.engine, "connect", _set_up_sqlite)
        if self._revision() != tables.REVISION:
            self._migrate()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.DBAPIError as error:
            if str(getattr(error.orig, "sqlstate", "")).startswith(_PAST_A_LIMIT):
                raise InputError("value_too_long_to_store") from None
            passing = isinstance(error, exc.OperationalError) or error.connection_invalidated
            if not passing and type(error) is not exc.DatabaseError:  # a damaged file
                raise
            reason = str(error.orig).strip().partition("\n")[0]
            raise UnavailableError("database_down", database=self.name, reason=reason) from None

    @contextmanager
    def _begin(self, mode: str) -> Iterator[Connection]:
        with self._connect() as connection, connection.begin():
            if self.file:
                connection.exec_driver_sql(f"BEGIN {mode}")
            yield connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._begin("DEFERRED") as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A reader whose statements all see the same moment, as SQLite's always do."""
        with self.read() as connection:
            if not self.file:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """In WAL, a transaction that reads and then writes would fail at once if it had to wait."""
        with self._begin("IMMEDIATE") as connection:
            if not self.file:  # a writer that freezes must not keep its locks for ever
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '2min'")
            yield connection

    @contextmanager
    def lock(self, name: str, wait: float | None = None) -> Iterator[bool]:
        """Whether a lock shared by all users of this database was had within `wait` seconds."""
        if self.file:
            with file_lock(self.file.with_suffix(f".{name}.lock"), wait) as held:
                yield held
            return
        take = sql.select(sql.func.pg_try_advisory_lock(zlib.crc32(f"leian {name}".encode())))
        until_held = Retrying(
            retry=retry_if_result(lambda held: not held),
            stop=stop_never if wait is None else stop_after_delay(wait),
            wait=wait_fixed(_LOCK_POLL_SECONDS),
            retry_error_callback=lambda _: False,
        )
        with self._connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.detach()  # closing it for good is what frees the lock
            yield until_held(lambda: connection.execute(take).scalar_one())

    def vacuum_into(self, file: Path) -> None:
        """Copy an SQLite database as of one moment, with no trace of deleted rows."""
        with self._connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))

    def erase_deleted(self) -> None:
        """Leave nothing of deleted rows in SQLite's files. PostgreSQL's are its administrator's.

        `secure_delete` has overwritten them where they lay. The write-ahead log still has the old
        pages, and a page that was once split may have a stale copy in its unused part.
        """
        if not self.file:
            return
        with self._connect() as connection:
            try:
                if self.file.stat().st_size <= _REWRITTEN_BYTES:
                    connection.exec_driver_sql("VACUUM")
            finally:
                busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        if busy:
            raise UnavailableError("database_being_read", database=self.name)

    @cached_property
    def id(self) -> str:
        """Names this corpus's indexes and queues, so that no other corpus's are taken for them."""
        with self.read() as connection:
            return str(connection.execute(sql.select(tables.corpus.c.id)).scalar_one())

    def _revision(self) -> str | None:
        with self.read() as connection:
            if not sql.inspect(connection).has_table("alembic_version"):
                return None
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", str(files("leian_migrations")).replace("%", "%%"))
        with self.lock("migrate"):
            if self.file:
                with self._connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            with self.write() as connection:
                config.attributes["connection"] = connection
                try:
                    command.upgrade(config, "head")
                except CommandError as error:
                    raise SetupError(
                        "database_newer", database=self.name, reason=str(error)
                    ) from error

    def close(self) -> None:
        self.engine.dispose()
