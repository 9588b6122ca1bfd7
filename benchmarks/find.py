"""How fast keywords are found and counted in a large embedded text index, and its size.

Usage: python -m benchmarks.find build DATA FOLDER COUNT [--indexed N]
       python -m benchmarks.find time FOLDER

`build` fills the text index alone. A document is a whole real judgment with a made-up number and
date, one of 3,000 made-up courts, and one of 20,000 further articles, so that facets have as many
values as in a national corpus. N of them are indexed, in commits of an ingest's size, and their
segments are then repeated as hard links until there are at least COUNT. A query reads every
repeat in full, but from the same pages of memory: the times are those of an index that is cached.

`time` covers reading the query, the exact total, the first ten by relevance and every facet. It
leaves out reading those ten from SQL, which does not grow with the corpus.
"""

import argparse
import datetime
import json
import random
import statistics
import time
import uuid
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import accumulate, count, islice
from pathlib import Path

from benchmarks.synthetic import records
from engine.index.conditions import Joined
from engine.index.text.tantivy import TantivyIndex
from engine.law.judgment import Citation
from engine.law.parse import parse
from engine.law.reference.causes import families
from engine.results.changes import Changes, Entry
from engine.results.found import Sort
from engine.search.keywords.finding import FACET_VALUES
from engine.search.keywords.matching import condition_of
from engine.search.keywords.ordering import in_order
from engine.search.keywords.syntax import read_keywords

_A_COMMIT = 2_000
_INDEXED = 30_000
_EVERY_NTH_REAL = 5
_COURTS = 3_000
_ARTICLES = 20_000
_SHARE_CITING = 0.3
_ROUNDS = 3
_TWO_WORDS = [
    "借款 利息",
    "借条 担保",
    "合同 解除",
    "赔偿 损失",
    "食品 标签",
    "原告 被告",
    "自首 谅解",
    "轻伤 鉴定",
    "违约金 过高",
    "保证人 连带责任",
    "诉讼时效 中断",
    "交通事故 保险",
    "正当防卫 故意伤害",
    "十倍赔偿 食品安全",
    "夫妻共同债务 借款",
    "不可抗力 违约",
    "精神损害抚慰金 误工费",
    "举证责任 证据",
    "刀 重伤",
    "有限公司 货款",
]
_OTHERS: list[tuple[str, Sort, int]] = [
    ("", "date", 0),
    ("本院认为:违约金 -担保", "relevance", 0),
    ("(借条 OR 欠条) 利息", "date", 0),
    ("合同 解除", "relevance", 20_000),
    ("合同 解除", "cited", 0),
]


def _entries(data: Path) -> Iterator[Entry]:
    sample = islice(records(data), 0, None, _EVERY_NTH_REAL)
    read = (parse(record.text, record.metadata) for record in sample)
    whole = [one for one in read if one.section("reasoning") and one.section("ruling")]
    length = statistics.mean(len(one.text) for one in whole)
    print(f"{len(whole):,} real judgments, of {length:,.0f} characters on average", flush=True)
    rng, zipf = random.Random(0), list(accumulate(1 / rank for rank in range(1, _ARTICLES + 1)))
    for key in count(1):
        real, (rare,) = rng.choice(whole), rng.choices(range(_ARTICLES), cum_weights=zipf)
        judgment = replace(
            real,
            case_number=_number(key),
            court=f"第{rng.randrange(_COURTS)}区人民法院",
            date=datetime.date(2012, 1, 1) + datetime.timedelta(rng.randrange(5_000)),
            citations=(
                *real.citations,
                Citation(f"第{rare // 50}号条例", str(rare % 50 + 1), 0, 0),
            ),
            cited_cases=(_number(rng.randrange(key)),) if rng.random() < _SHARE_CITING else (),
        )
        yield Entry(key, key, families(real.causes), judgment)


def _number(key: int) -> str:
    return f"（2020）京01民初{key}号"


def build(data: Path, folder: Path, total: int, indexed: int) -> None:
    folder.mkdir(parents=True)
    entries, indexed = _entries(data), min(indexed, total)
    with closing(TantivyIndex(folder)) as index:
        for done in range(0, indexed, _A_COMMIT):
            last = min(done + _A_COMMIT, indexed)
            index.apply(Changes(list(islice(entries, last - done)), {}, last))
            print(f"{last:,} indexed after {time.process_time():.0f} s of CPU", flush=True)
    (commit,) = folder.glob("*/meta.json")
    _repeat_segments(commit, -(-total // indexed))


def _repeat_segments(commit: Path, times: int) -> None:
    meta = json.loads(commit.read_bytes())
    for segment in meta["segments"] * (times - 1):
        repeat = uuid.uuid4()
        for file in list(commit.parent.glob(f"{uuid.UUID(segment['segment_id']).hex}.*")):
            file.with_stem(repeat.hex).hardlink_to(file)
        meta["segments"].append({**segment, "segment_id": str(repeat)})
    commit.write_text(json.dumps(meta))
    print(f"{len(meta['segments'])} segments")


def _timed(index: TantivyIndex, query: str, sort: Sort, start: int) -> tuple[int, list[float]]:
    """The total, and the milliseconds of each round."""
    took = []
    for _ in range(_ROUNDS):
        began = time.perf_counter()
        condition = condition_of(read_keywords(query), Joined(), {})
        total = in_order(index, condition, sort, start, 10, FACET_VALUES).total
        took.append((time.perf_counter() - began) * 1000)
    return total, took


def measure(folder: Path) -> None:
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    with closing(TantivyIndex(folder)) as index:
        held, _ = _timed(index, "", "date", 0)  # which also opens it
        print(f"{held:,} documents, {size / 1e6:,.0f} MB, {size / held:,.0f} bytes each")
        every: list[float] = []
        for query in _TWO_WORDS:
            total, took = _timed(index, query, "relevance", 0)
            print(f"{total:>9,} {statistics.median(took):7.1f} ms  {query}")
            every += took
        cuts = statistics.quantiles(every, n=20)
        print(f"two words with facets: p50 {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms")
        for query, sort, start in _OTHERS:
            total, took = _timed(index, query, sort, start)
            print(f"{total:>9,} {statistics.median(took):7.1f} ms  {query} by {sort} from {start}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    building = commands.add_parser("build")
    building.add_argument("data", type=Path)
    building.add_argument("folder", type=Path)
    building.add_argument("count", type=int)
    building.add_argument("--indexed", type=int, default=_INDEXED)
    commands.add_parser("time").add_argument("folder", type=Path)
    given = parser.parse_args()
    if given.command == "build":
        build(given.data, given.folder, given.count, given.indexed)
    else:
        measure(given.folder)


if __name__ == "__main__":
    main()
