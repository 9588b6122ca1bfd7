"""How fast `stats` counts a large number of matching judgments, embedded.

Usage: python -m benchmarks.stats build DATA FOLDER [COUNT]
       python -m benchmarks.stats time FOLDER

Statistics read a judgment's digest, and never its text. So `build` stores the digests of real
first-instance decisions over and over, each under a line of text with a made-up number, date and
court. One in ten is an appeal from an earlier one, and one in ten belongs to a series. Build again
after any change to the parser, which would otherwise read those lines.

`time` covers all of `Leian.stats`: matching, leaving out repeats, the figures and the pictures.
"""

import argparse
import datetime
import json
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from more_itertools import chunked
from msgspec import structs

from engine.backends import Backends
from engine.law.digest import Appeal, Digest, digest_of
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Metadata
from engine.law.parse import parse
from engine.law.reference.case_numbers import case_key
from engine.law.text.identity import versioned_fingerprint
from engine.store import digests
from engine.store.changes import changing
from engine.store.intake import Intake
from engine.store.readings import SourceReading
from leian import Leian, Settings
from workers import reparse

_WORD = "判决"
_COURTS = 3_000
_PROVINCES = 31
_SHARE_APPEALS = 0.1
_SHARE_SERIAL = 0.1
_SERIAL_PLAINTIFFS = 200
_A_COMMIT = 5_000
_ROUNDS = 5


def real_digests(data: Path) -> list[Digest]:
    found = []
    for file, column in (("everyday/civil.jsonl", "text"), ("judge/criminal.jsonl", "fd")):
        rows = map(json.loads, (data / file).read_text("utf-8").splitlines())
        found += [digest_of(parse(row[column])) for row in rows]
    return [digest for digest in found if digest.is_read]


def readings(real: list[Digest], schemas: Schemas) -> Iterator[SourceReading]:
    rng, blank = random.Random(0), SourceReading.of(_WORD, Metadata(), schemas)
    numbers: list[str] = []
    while True:
        court, day = rng.randrange(_COURTS), rng.randrange(3650)
        number = f"（2020）某{court:04}民初{len(numbers) + 1}号"
        below = rng.choice(numbers) if numbers and rng.random() < _SHARE_APPEALS else None
        is_serial = rng.random() < _SHARE_SERIAL
        numbers.append(case_key(number))
        digest = structs.replace(
            rng.choice(real),
            number=numbers[-1],
            numbered_by="",
            appeal=Appeal(below, None, "") if below else None,
            outcome=rng.choice(("affirmed", "affirmed", "reversed")) if below else None,
            date=datetime.date(2014, 1, 1) + datetime.timedelta(day),
            province=f"第{court % _PROVINCES}省",
            court=f"第{court}人民法院",
            series=rng.randint(1, _SERIAL_PLAINTIFFS) if is_serial else rng.getrandbits(56),
        )
        text = f"{_WORD}{number}"
        content = versioned_fingerprint(text)
        own = {"fingerprint": content, "text": text}
        own |= {"case_number": numbers[-1], "appealed_from": below or ""}
        columns = {**blank.columns, **{name: value or None for name, value in own.items()}}
        yield replace(
            blank, text=text, fingerprint=content, columns=columns, digest=digests.encoded(digest)
        )


def build(data: Path, folder: Path, count: int) -> None:
    backends, real = Backends(Settings(data_dir=folder)), real_digests(data)
    for some in chunked(islice(readings(real, backends.schemas), count), _A_COMMIT):
        with backends.database.write() as connection, changing(connection) as log:
            intake = Intake(connection, log, backends.schemas)
            for reading in some:
                intake.put(reading, None, "", 0)
    backends.indexes.catch_up(None)
    backends.close()
    claims = sum(len(digest.claims) + len(digest.sentences) for digest in real) / len(real)
    print(f"{count:,} judgments from {len(real):,}, with {claims:.1f} claims or sentences each")


def measure(folder: Path) -> None:
    settings = Settings(data_dir=folder)
    if reparse.backlog(Backends(settings)):
        raise SystemExit("the parser has changed: build again, in an empty folder")
    with Leian(settings) as leian:
        walls, processor = [], []
        for _ in range(_ROUNDS):
            began, used = time.perf_counter(), time.process_time()
            found = leian.stats(_WORD)
            walls.append(time.perf_counter() - began)
            processor.append(time.process_time() - used)
    print(f"{found.matched:,} match, and {found.total:,} count: {found.left_out}")
    print(
        f"first {walls[0]:.2f} s, median {statistics.median(walls):.2f} s;"
        f" processor time, median {statistics.median(processor):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    building = steps.add_parser("build")
    building.add_argument("data", type=Path)
    for step in (building, steps.add_parser("time")):
        step.add_argument("folder", type=Path)
    building.add_argument("count", type=int, nargs="?", default=100_000)
    given = parser.parse_args()
    if given.step == "build":
        build(given.data, given.folder, given.count)
    else:
        measure(given.folder)


if __name__ == "__main__":
    main()
