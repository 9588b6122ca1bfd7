import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from engine.store import tables
from engine.store.database import Database, clock
from leian import InputError, Settings, UnavailableError


def test_the_migrations_make_the_tables_that_the_code_expects(each_database):
    with Database(each_database).read() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == tables.REVISION
        assert compare_metadata(context, tables.metadata) == []


def test_many_first_users_make_one_corpus(each_database):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: Database(each_database).id, range(4)))) == 1


def test_a_newer_database_is_refused(each_database):
    with Database(each_database).write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Leian"):
        Database(each_database)


def test_a_lock_has_one_holder(each_database):
    one, other = Database(each_database), Database(each_database)
    with one.lock("text") as first, other.lock("text", 0) as second:
        assert (first, second) == (True, False)
    with other.lock("text", 5) as later:
        assert later


def test_the_clock_counts_seconds(each_database):
    with Database(each_database).read() as connection:
        assert connection.scalar(select(clock(connection))) == pytest.approx(time.time(), abs=5)


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "leian.sqlite").write_text("not a database " * 20)
    with pytest.raises(UnavailableError, match=r"leian\.sqlite"):
        Database(Settings(data_dir=tmp_path))


@pytest.mark.parametrize("url", ["mysql://u:secret@h/d", "secret", "sqlite://"])
def test_another_kind_of_url_is_refused_without_being_shown(url):
    with pytest.raises(InputError, match=r"database\.url") as error:
        Database(Settings(database={"url": url}))
    assert "secret" not in str(error.value)
