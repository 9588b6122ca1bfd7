"""A cause's searches go to the workers that hold it, and to others once those are gone."""

import datetime

import pytest

from leian import Leian
from leian.commands.demo import FACTS
from tests.workers.conftest import Cluster
from workers.store.routing import route

LOANS = "民间借贷纠纷"


@pytest.mark.parametrize(
    ("family", "served", "expected"),
    [
        ("甲", {"rerank", "rerank:甲", "rerank:乙"}, "rerank:甲"),
        ("丙", {"rerank", "rerank:甲"}, "rerank"),
        ("", {"rerank", "rerank:甲"}, "rerank"),
        ("丙", {"interactive", "rerank:甲"}, "rerank:甲"),
        ("甲", {"interactive:甲"}, "rerank"),
    ],
)
def test_routes(family, served, expected):
    assert route("rerank", family, served) == expected


@pytest.fixture
def cluster(tmp_path, postgres_url, redis_server):
    cluster = Cluster(tmp_path, postgres_url, None, redis_server.url)
    yield cluster
    cluster.close()


def test_a_holder_gets_its_cause_and_its_death_strands_nothing(cluster, demo_file, jsonl):
    def chunks(worker):
        return worker.log().count("] received")

    def batch(*causes, **options):
        rows = ({"id": n, "text": FACTS, "cause": cause} for n, cause in enumerate(causes))
        return leian.batch(jsonl(f"{len(causes)}.jsonl", *rows), k=2, rerank=False, **options)

    leian = cluster.leian
    alone = leian.settings.workers.model_copy(update={"broker": None})
    with Leian(leian.settings.model_copy(update={"workers": alone})) as inline:
        inline.ingest(demo_file)
        (other,) = inline.search(like="demo-35", rerank=False).causes
    assert other != LOANS
    holder = cluster.worker("--cause", "民间借贷")
    assert leian.search(FACTS, causes=[other], rerank=False).hits  # nobody else would
    general, before = cluster.worker(), chunks(holder)

    assert leian.search(FACTS, causes=[LOANS], rerank=False).hits
    assert chunks(holder) > before
    stale = chunks(general)  # the first search may have been sent before the holder was known
    assert batch(LOANS, LOANS, watch=True).done == 2
    assert len(leian.nightly(datetime.date(2030, 1, 1)).searches) == 2
    assert chunks(general) == stale
    before = chunks(holder)
    assert batch(other).done == 1
    assert leian.search(FACTS, rerank=False).hits
    assert (chunks(holder), chunks(general) >= stale + 2) == (before, True)

    cluster.kill(holder)
    job_id = batch(LOANS, other, LOANS, wait=False).job_id
    cluster.until(lambda: leian.jobs.status(job_id).done == 1)
    assert cluster.sql("SELECT queue FROM chunks") == [(f"rerank:{LOANS}",)] * 2
    cluster.sql("UPDATE workers SET seen_at = seen_at - 25")  # spares most of the wait
    assert cluster.finish(job_id).done == 3
    assert leian.search(FACTS, causes=[LOANS], rerank=False).hits
