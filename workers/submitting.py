"""Turn files, queries and questions into jobs, and hand them to a runner."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from more_itertools import constrained_batches

from engine.backends import Backends
from engine.errors import InputError, LeianError, UnavailableError
from engine.progress import Progress
from engine.results.searches import Query
from engine.serialising import dump
from indexer import readers
from indexer.ingest import IngestOptions
from indexer.readers import ReadOptions
from indexer.records import Record, Rejection
from workers import heartbeat, reparse
from workers.jobs import Job, JobKind, Stage, StagedRow
from workers.runners import Runner, runner_for
from workers.stages import SearchOptions
from workers.store import jobs
from workers.waiting import error_from, raise_if_halted

log = logging.getLogger(__name__)

# Sized so that a chunk lasts a few seconds on one core.
_ROWS_A_CHUNK = {"ingest": 200, "search": 4}
_CHARACTERS_A_CHUNK = 1_000_000


def _signature(files: Iterable[Path], *options: object) -> str:
    """The same for the same command over unchanged files."""
    digest = hashlib.sha256(repr(options).encode())
    for file in files:
        with suppress(OSError):  # the reader says what is wrong with it
            status = file.stat()
            digest.update(
                json.dumps([str(file.resolve()), status.st_size, status.st_mtime_ns]).encode()
            )
    return digest.hexdigest()


def _characters(item: Record | Rejection) -> int:
    return len(item.text) if isinstance(item, Record) else 0


class Submitter:
    """With no `runner`, the one that the settings name is opened when first used."""

    def __init__(self, backends: Backends, runner: Runner | None = None) -> None:
        self.backends = backends
        self._given_runner = runner

    @cached_property
    def runner(self) -> Runner:
        return self._given_runner or runner_for(self.backends)

    def file_name(self, path: str) -> str:
        """What a job's rows call the file at `path`."""
        return path

    def ingest(
        self,
        paths: Sequence[Path],
        reading: ReadOptions,
        options: IngestOptions,
        progress: Progress,
    ) -> int:
        """Stage every row of `paths`, from where the same command was last interrupted."""
        items = readers.read(paths, reading, progress)
        job = self._open(
            "ingest", dump(options), _signature(readers.list_files(paths), reading, options)
        )
        with heartbeat.reading(self.backends, job.id):
            self._stage(job, "ingest", items, dump, progress)
        return job.id

    def batch(
        self,
        path: Path,
        reading: ReadOptions,
        like: Query,
        options: SearchOptions,
        progress: Progress,
    ) -> int:
        """Stage a search for each row of a sheet: `like`, with the row's text and cause."""

        def query(record: Record) -> Any:
            causes = () if like.any_cause else record.metadata.causes or like.causes
            return dump(replace(like, text=record.text, causes=causes))

        items = readers.read_queries(path, reading, progress)
        if (first := next(items, None)) is None:
            raise InputError("batch_sheet_empty", path=path)
        signature = _signature(readers.list_files([path]), reading, like, options)
        job = self._open("batch", dump(options), signature)
        with heartbeat.reading(self.backends, job.id):
            self._stage(job, "search", chain([first], items), query, progress)
        return job.id

    def one_row(
        self, kind: JobKind, stage: Stage, row: StagedRow, options: Mapping[str, Any]
    ) -> int:
        """Start a job of one row; returns its id."""
        self.runner.check()
        with self.backends.database.write() as connection:
            job = jobs.create(connection, kind, options)
            tickets = jobs.stage_rows(connection, job, stage, [row])
            jobs.seal(connection, job.id)
        self.runner.send(tickets)
        return job.id

    def at_once(
        self,
        kind: JobKind,
        stage: Stage,
        row: StagedRow,
        options: Mapping[str, Any],
        progress: Progress,
    ) -> StagedRow:
        """Run one row that a person is waiting for, and raise its error if it fails."""
        database = self.backends.database
        job_id = self.one_row(kind, stage, row, options)
        try:
            self.runner.wait(job_id, progress)
            with database.read() as connection:
                (row,) = jobs.rows_of(connection, job_id)
        finally:
            with suppress(UnavailableError), database.write() as connection:
                jobs.drop(connection, job_id)
        if row.failure:
            raise error_from(row.result["error_kind"], row.failure)
        return row

    def reparse_for(self, seconds: float, progress: Progress) -> None:
        """Give about `seconds` to reading the corpus again, if that is due and no worker will."""
        if self.backends.settings.workers.broker:
            return
        try:
            job_id, _ = reparse.start(self.backends)
            if job_id:
                self.runner.work_on(job_id, seconds, progress)
        except LeianError as error:  # it is noted on the job, and the caller's own work goes on
            log.warning("%s", error)

    def _open(self, kind: JobKind, options: Mapping[str, Any], signature: str) -> Job:
        self.runner.check()
        with self.backends.database.write() as connection:
            if not (begun := jobs.unfinished(connection, signature=signature)):
                return jobs.create(connection, kind, options, signature)
            tickets = jobs.reopen(connection, begun[0])
            job = jobs.get(connection, begun[0])
        self.runner.send(tickets)
        return job

    def _stage(
        self,
        job: Job,
        stage: Stage,
        items: Iterable[Record | Rejection],
        input_of: Callable[[Record], Any],
        progress: Progress,
    ) -> None:
        if job.sealed:
            return
        staged = job.total
        left = (
            replace(item, file=self.file_name(item.file)) for item in islice(items, staged, None)
        )
        for some in constrained_batches(
            left, _CHARACTERS_A_CHUNK, _ROWS_A_CHUNK[stage], _characters, strict=False
        ):
            rows = [
                StagedRow(number, item.id, item.file, item.row, input_of(item))
                if isinstance(item, Record)
                else StagedRow(
                    number, item.id, item.file, item.row, None, job.failed_outcome, item.reason
                )
                for number, item in enumerate(some, staged + 1)
            ]
            rows = [
                replace(row, own_columns=item.own_columns) if item.own_columns else row
                for row, item in zip(rows, some, strict=True)
            ]
            with self.backends.database.write() as connection:
                raise_if_halted(jobs.get(connection, job.id))
                tickets = jobs.stage_rows(connection, job, stage, rows)
            self.runner.send(tickets)
            if stage == "ingest":
                self.runner.keep_pace(job.id)
            staged += len(rows)
            progress(f"reading, job {job.id}", staged, None, Path(some[-1].file).name)
        with self.backends.database.write() as connection:
            jobs.seal(connection, job.id)
