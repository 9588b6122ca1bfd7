"""Two ingests at once on PostgreSQL, which store their new judgments before they take the lock."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from leian import Leian, Settings

FACTS = "原告张某诉称，被告李某向其借款{}元，至今未还。"
WRITTEN_AND_WAITING = """
SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE relation = 'judgments'::regclass AND mode = 'RowExclusiveLock' AND wait_event_type = 'Lock'
"""


def test_rows_that_both_took_for_new_are_told_apart_under_the_lock(postgres_url, jsonl, tmp_path):
    def rows(name, amount):
        return (
            {"id": name, "text": FACTS.format(amount)},
            {"id": f"{name} again", "text": FACTS.format(1)},
            {"id": "shared", "text": FACTS.format(amount + 1)},
        )

    def ingest(name, amount):
        with Leian(Settings(data_dir=tmp_path / name, database={"url": postgres_url})) as own:
            return own.ingest(jsonl(f"{name}.jsonl", *rows(name, amount)))

    address = postgres_url.replace("+psycopg", "")
    with Leian(Settings(database={"url": postgres_url})) as leian, ThreadPoolExecutor(2) as pool:
        assert leian.causes() == {}
        with psycopg.connect(address) as holder, psycopg.connect(address, autocommit=True) as view:
            holder.execute("SELECT * FROM corpus FOR UPDATE")
            reports = pool.map(ingest, "ab", (10, 20))
            deadline = time.monotonic() + 60
            while view.execute(WRITTEN_AND_WAITING).fetchone() != (2,):
                assert time.monotonic() < deadline
                time.sleep(0.05)
            assert view.execute("SELECT count(*) FROM judgments").fetchone() == (0,)
        assert sorted((one.added, one.duplicate) for one in reports) == [(2, 1), (3, 0)]
        assert leian.status().judgments == leian.status().log_position == 5
        assert leian.show("a again").text == leian.show("b again").text == FACTS.format(1)
        found = leian.search("借款", any_cause=True, rerank=False).hits
        assert len({hit.id for hit in found} - {"shared"}) == 5
        assert all(index.sound for index in leian.check())
