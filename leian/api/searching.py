"""Searches, questions and batches."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engine.errors import InputError, NotFoundError, failure
from engine.law.judgment import Judgment
from engine.law.reference.causes import normalise_causes
from engine.progress import Progress, silent
from engine.results.answers import checked_question
from engine.results.articles import CitedArticle
from engine.results.questions import AskResult
from engine.results.searches import Query, SearchResult
from engine.search.compare import Comparison, compare
from engine.search.filter_values import GivenFilters, read_filters
from engine.search.scope import given_causes, known_causes
from engine.search.typed_filters import check_filters
from engine.serialising import dump
from engine.statistics.answers import answers_of
from engine.statistics.pool import case_of, pool_of
from engine.store import answers, searches, statutes
from engine.store.packing import pack
from indexer.readers import ReadOptions
from leian import labels
from leian.api.base import (
    REPARSE_BEFORE_JOB,
    REPARSE_BEFORE_SEARCH,
    File,
    Strings,
    questions_of,
    strings_of,
)
from leian.api.corpus import CorpusApi
from leian.documents import Document
from workers.jobs import StagedRow
from workers.reports import BatchRow, JobStatus
from workers.stages import SearchOptions

log = logging.getLogger(__name__)


def _row_of(cited: Sequence[CitedArticle]) -> StagedRow:
    """The work of asking those of the articles whose text is stored."""
    texts = {labels.article(one): pack(Judgment(one.text)) for one in cited if one.text}
    missing = "、".join(labels.article(one) for one in cited if not one.text)
    if not cited:
        raise InputError("no_articles_cited")
    if not texts:
        raise InputError("articles_not_stored", articles=missing)
    if missing:
        log.warning("%s", failure("articles_not_asked", articles=missing))
    return StagedRow(1, input=texts)


class SearchApi(CorpusApi):
    def search(
        self,
        text: str | None = None,
        *,
        like: str | None = None,
        causes: Strings = (),
        any_cause: bool = False,
        k: int = 10,
        rerank: bool = True,
        filters: GivenFilters = None,
        questions: Strings = (),
        watch: bool = False,
        name: str | None = None,
        keywords: bool = False,
        progress: Progress = silent,
    ) -> SearchResult:
        """The `k` judgments most like the facts in `text`, or like the judgment `like`.

        A `text` that is only a number or an article is looked up. `like` is an id or a number.
        The answers to `questions` are then in `answers`. `watch` saves the search, under `name`,
        for the nightly run. With `keywords`, the hits are the latest that `find` gives for `text`.
        """
        read = read_filters(filters, self._backends.schemas)
        query = Query(text, like, strings_of(causes), any_cause, k, rerank, read)
        if keywords and like is None:
            query = replace(query, text=text or "", rerank=False, keywords=True)
        query.check()
        options = SearchOptions(questions_of(questions), watch)
        self._submitter.reparse_for(REPARSE_BEFORE_SEARCH, progress)
        if like is not None:
            query = replace(query, like=self._id_of(like))
        return self._search(query, options, name, progress)

    def _search(
        self,
        query: Query,
        options: SearchOptions,
        name: str | None = None,
        progress: Progress = silent,
        repeats: int | None = None,
    ) -> SearchResult:
        self._check(query)
        row = StagedRow(1, name, input=dump(query), search_id=repeats)
        row = self._submitter.at_once("search", "search", row, dump(options), progress)
        return self.stored_search(row.search_id or 0)

    def _check(self, query: Query) -> None:
        """Refuse here what every worker would refuse."""
        query.check_options()
        check_filters(self._backends, query.filters)
        known = known_causes(self._backends)
        if query.causes:
            given_causes(query.causes, known)

    def stored_search(self, search_id: int) -> SearchResult:
        with self._backends.database.read() as connection:
            return searches.get(connection, search_id, self._backends)

    def answers(self, search_id: int) -> list[AskResult]:
        """Every question that has been asked of a search, with its answers."""
        with self._backends.database.read() as connection:
            searches.without_hits(connection, search_id)
        return answers_of(self._backends, search_id)

    def export_search(self, search_id: int, out: File, *, mask: bool = True) -> None:
        """Write a search's hits and answers, laid out as a batch of one row."""
        from leian import exports
        from leian.exports import masked

        found, asked = self.stored_search(search_id), tuple(self.answers(search_id))
        row = BatchRow(1, str(search_id), None, None, "done", None, found, asked)
        plain = [row], [one.question for one in asked]
        if Path(out).suffix.lower() == ".xlsx" and found.query.rerank and found.hits:
            pool_of(self._backends, found, case_of(self._backends, found))
        rows, questions = masked.batch(self._backends, *plain) if mask else plain
        quoting = exports.Quoting(self._backends, mask)
        exports.write_batch(Path(out), rows, questions, quoting=quoting)

    def ask(
        self,
        question: str,
        *,
        search: int | SearchResult | None = None,
        doc: str | None = None,
        file: File | None = None,
        articles: bool = False,
        encoding: str | None = None,
        progress: Progress = silent,
    ) -> AskResult:
        """Answer from each hit of a `search`, from the judgment `doc`, or from a `file`.

        With `articles`, answer from the articles of law that it cites.
        """
        question = checked_question(question)
        if [search, doc, file].count(None) != 2:
            raise InputError("question_needs_one_target")
        submitter, options = self._submitter, {"questions": [question]}
        if search is not None:
            found = self.stored_search(search if isinstance(search, int) else search.search_id)
            if not articles:
                row = StagedRow(1, search_id=found.search_id)
                submitter.at_once("ask", "answer", row, options, progress)
                asked = self.answers(found.search_id)
                return next((a for a in asked if a.question == question), AskResult(question, ()))
            row = _row_of(found.articles)
        elif file is not None:
            read = self.parse(file, encoding=encoding, progress=progress)
            with self._backends.database.read() as connection:
                cited = statutes.cited_in(connection, read.id, read)
            row = _row_of(cited) if articles else StagedRow(1, input={read.id: pack(read)})
        elif articles:
            row = _row_of(self.show(doc or "").articles)
        else:
            row = StagedRow(1, self._id_of(doc or ""))
        row = submitter.at_once("ask", "ask", row, options, progress)
        with self._backends.database.write() as connection:
            given = answers.by_id(connection, row.result, self._backends)
            answers.drop_unstored(connection, row.result)
        if len(given) < len(row.result):
            raise NotFoundError("answers_erased")
        return AskResult(question, given)

    def batch(
        self,
        file: File,
        *,
        out: File | None = None,
        mask: bool = True,
        questions: Strings = (),
        causes: Strings = (),
        any_cause: bool = False,
        k: int = 10,
        rerank: bool = True,
        filters: GivenFilters = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        watch: bool = False,
        wait: bool = True,
        progress: Progress = silent,
    ) -> JobStatus:
        """Search for each row of a sheet, and ask `questions` of the hits.

        The same call carries on after an interruption. `jobs.results` has the rows.
        `mask` hides ID, phone and account numbers in `out`.
        """
        read = read_filters(filters, self._backends.schemas)
        like = Query(None, None, strings_of(causes), any_cause, k, rerank, read)
        options = SearchOptions(questions_of(questions), watch)
        if out is not None:
            from leian import exports

            if not wait:
                raise InputError("detached_batch_with_out")
            exports.check_target(Path(out))
            if Path(out).resolve() == Path(file).resolve():
                raise InputError("out_overwrites_input", path=file)
        self._check(like)
        if self.settings.elasticsearch.url:
            self._backends.indexes.text.cursor()  # say now if it is down, not after staging
        reading = ReadOptions(columns or {}, encoding)
        job_id = self._submitter.batch(Path(file), reading, like, options, progress)
        if wait:
            self._submitter.reparse_for(REPARSE_BEFORE_JOB, progress)
            self._runner.wait(job_id, progress)
        if out is not None:
            self.jobs.export(job_id, out, mask)
        return self.jobs.status(job_id)

    def compare(
        self, a: Document, b: Document, c: Document | None = None, *, causes: Strings = ()
    ) -> Comparison:
        """How `b`, and `c`, compare with `a`; each is from `show` or `parse`."""
        cases = [(document.id, document) for document in (a, b, c) if document]
        return compare(self._backends, cases, normalise_causes(strings_of(causes)))
