"""Filling the corpus, reading it, and its upkeep."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

from engine.errors import failure
from engine.law.judgment import Judgment
from engine.progress import Progress, silent
from engine.results.answers import checked_question
from engine.results.articles import ArticleResult
from engine.results.searches import SearchResult
from engine.search.articles import look_up
from engine.store import judgments, watches
from engine.store.watches import Dependents
from indexer import maintenance
from indexer.indexing import index_changes
from indexer.ingest import IngestOptions
from indexer.maintenance import IndexCheck
from indexer.readers import ReadOptions
from indexer.statutes import StatuteReport, ingest_statutes
from leian import backups, documents, erasing
from leian.api.base import (
    REPARSE_BEFORE_JOB,
    REPARSE_BEFORE_SEARCH,
    File,
    Opened,
    Strings,
    strings_of,
)
from leian.backups import Backup
from leian.documents import Document
from leian.status import Status, status
from workers import reports
from workers.reparse import start as start_reparse
from workers.reports import IngestReport
from workers.runners import InlineRunner
from workers.store import forgetting
from workers.store.forgetting import Forgotten

log = logging.getLogger(__name__)


class CorpusApi(Opened):
    def ingest(
        self,
        *paths: File,
        causes: Strings = (),
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        source: str | None = None,
        restore: bool = False,
        wait: bool = True,
        progress: Progress = silent,
    ) -> IngestReport:
        """Take in files, folders and zips. The same call carries on after an interruption.

        `causes` are for rows that give none. Files ingested under one `source` share their ids,
        so a row of a later file revises the row of an earlier one. `restore` takes in judgments
        that were deleted.
        """
        options = IngestOptions(strings_of(causes), source, restore, str(Path.cwd()))
        reading = ReadOptions(columns or {}, encoding)
        if wait:
            self._submitter.reparse_for(REPARSE_BEFORE_JOB, progress)
        job_id = self._submitter.ingest(list(map(Path, paths)), reading, options, progress)
        if wait:
            self._runner.wait(job_id, progress)
            index_changes(self._backends, progress)
        return reports.ingest_report(self._backends, job_id)

    def ingest_statutes(self, *paths: File, encoding: str | None = None) -> StatuteReport:
        """Store the laws in files, folders and zips, by article and edition."""
        return ingest_statutes(self._backends, list(map(Path, paths)), ReadOptions({}, encoding))

    def dependents(self, *ids: str) -> Dependents:
        """The saved searches that deleting these judgments would delete. Nothing is changed."""
        with self._backends.database.read() as connection:
            keys = [judgments.find(connection, id, self._backends.schemas).key for id in ids]
            return watches.dependents(connection, keys)

    def delete(self, *ids: str) -> list[str]:
        """Remove judgments and all that quotes them, and keep later ingests from adding them.

        The saved searches that `dependents` lists go too.
        """
        deleted = maintenance.delete(self._backends, ids)
        erasing.after_delete(self._backends)
        return deleted

    def forget(
        self, *, search: int | SearchResult | None = None, job: int | None = None
    ) -> Forgotten:
        """Erase a search or a job for good, with its answers and every copy of its facts."""
        search_id = search.search_id if isinstance(search, SearchResult) else search
        return erasing.forget(self._backends, search_id, job)

    def remove_question(self, question: str, *, search: int | SearchResult) -> None:
        """Drop a question and its answers from a search, and from the nightly run of it."""
        search_id = search if isinstance(search, int) else search.search_id
        with self._backends.database.write() as connection:
            forgetting.remove_question(connection, search_id, checked_question(question))

    def backup(self, file: File, *, progress: Progress = silent) -> Backup:
        """Write the whole database, as of one moment, to one file. Other work goes on."""
        return backups.back_up(self._backends, Path(file), progress)

    def restore(
        self, file: File, *, overwrite: bool = False, progress: Progress = silent
    ) -> Backup:
        """Fill this corpus from a backup. It must be empty, unless it is to be overwritten."""
        restored = backups.restore(self._backends, Path(file), overwrite, progress)
        index_changes(self._backends, progress)
        if overwrite:
            erasing.after_delete(self._backends)
        return restored

    def show(self, id: str) -> Document:
        """By its id, or else its case number, or its number as a guiding or library case."""
        return documents.stored_document(self._backends, id)

    def article(self, text: str, *, k: int = 10) -> list[ArticleResult]:
        """Each article that `text` names, with the latest `k` judgments that cite it."""
        self._submitter.reparse_for(REPARSE_BEFORE_SEARCH, silent)
        return look_up(self._backends, text, k)

    def parse(
        self,
        file: File,
        *,
        causes: Strings = (),
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> Document:
        """Read the judgment or the facts in a file, without storing them."""
        reading = ReadOptions(encoding=encoding)
        return documents.file_document(
            self._backends, Path(file), strings_of(causes), reading, progress
        )

    def judgments(self) -> Iterator[Judgment]:
        return (stored.judgment for stored in maintenance.every_judgment(self._backends))

    def causes(self) -> dict[str, int]:
        """How many judgments each cause has, the largest first."""
        with self._backends.database.read() as connection:
            return judgments.cause_counts(connection)

    def status(self) -> Status:
        found = status(self._backends, self._runner)
        if found.awaiting_reparse:
            log.warning("%s", failure("reparse_pending", count=found.awaiting_reparse))
        return found

    def check(self, *, repair: bool = False, progress: Progress = silent) -> list[IndexCheck]:
        """How each index differs from SQL, as found before any repair.

        A repair also finishes an erasure that was cut short.
        """
        found = maintenance.check(self._backends, repair, progress)
        if repair:
            erasing.erase_traces(self._backends)
        return found

    def reindex(
        self, *, reparse: bool = False, refit: bool = False, progress: Progress = silent
    ) -> int:
        """Rebuild both indexes from SQL; returns the number of judgments.

        `reparse` first finishes reading old records with this parser, and `refit` fits the
        vectoriser to this corpus.
        """
        if reparse and (job_id := start_reparse(self._backends, insist=True)[0]):
            InlineRunner(self._backends).wait(job_id, progress)
        return maintenance.reindex(self._backends, refit, progress)
