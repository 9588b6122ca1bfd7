"""Finding judgments by number, name, article and keywords."""

import logging
from dataclasses import replace
from pathlib import Path

from engine import limits
from engine.errors import InputError, failure
from engine.law.reference.case_names import names_of
from engine.progress import Progress, silent
from engine.results.found import FindResult, Sort
from engine.results.searches import Query
from engine.search.filter_values import GivenFilters, read_filters
from engine.search.keywords.finding import KeywordQuery, every_match, find
from engine.search.keywords.matching import check_scope
from engine.search.numbers import named
from engine.serialising import storable
from leian.api.base import File, Strings, questions_of, strings_of
from leian.api.searching import SearchApi
from workers.stages import SearchOptions

log = logging.getLogger(__name__)


class FindApi(SearchApi):
    def find(
        self,
        query: str | None = None,
        *,
        causes: Strings = (),
        filters: GivenFilters = None,
        sort: Sort = "relevance",
        page: int = 1,
        k: int = 10,
        keep: bool = False,
        questions: Strings = (),
        watch: bool = False,
        name: str | None = None,
        out: File | None = None,
        mask: bool = True,
        progress: Progress = silent,
    ) -> FindResult:
        """Count the judgments that match keywords and filters, and give a page of `k` of them.

        `keep` stores the matches as a search, to `ask` of. So do `questions`, whose answers are
        then in `answers`, and `watch`, which saves it under `name` for the nightly run.
        `out` gets every match, with any answers; `mask` hides ID, phone and account numbers there.
        """
        from engine.search.keywords.syntax import read_keywords, word_like_a_list
        from leian import exports
        from leian.exports import found as found_exports

        options = SearchOptions(questions_of(questions), watch)
        if out is not None:
            (exports.check_target if options.questions else found_exports.check_target)(Path(out))
        asked, unread = self._keyword_query(query, causes, filters, sort, progress)
        found = replace(find(self._backends, asked, page, k, progress), unread=unread)
        if not found.total and (run := word_like_a_list(read_keywords(asked.text))):
            log.warning("%s", failure("keyword_like_a_list", word=run[:60]))
        if options.questions and found.total > limits.HITS:
            raise InputError("too_many_to_ask", count=found.total, limit=limits.HITS)
        if keep or watch or options.questions:
            found = replace(found, search_id=self._keep(asked, options, name, progress))
        if out is not None and found.search_id and options.questions:
            self.export_search(found.search_id, out, mask=mask)
        elif out is not None:
            found_exports.write(Path(out), every_match(self._backends, asked, progress), mask)
        return found

    def cited_by(self, id: str, *, sort: Sort = "date", page: int = 1, k: int = 10) -> FindResult:
        """The judgments that mention the number of this one, which is named by id or number."""
        return self.find(self.citing_query(id), sort=sort, page=page, k=k)

    def citing_query(self, id: str) -> str:
        """The keywords that find the judgments which mention this one."""
        if not (names := names_of(named(self._backends, id).judgment)):
            raise InputError("no_number_to_cite", id=id)
        return f'引用:"{names[0]}"'

    def _keyword_query(
        self,
        query: str | None,
        causes: Strings,
        filters: GivenFilters,
        sort: Sort,
        progress: Progress,
    ) -> tuple[KeywordQuery, int]:
        """The checked query, and how many judgments are still to be read again."""
        from engine.search.keywords.syntax import read_keywords

        read = read_filters(filters, self._backends.schemas)
        asked = KeywordQuery(storable(query or ""), read, strings_of(causes), sort)
        read_keywords(asked.text)  # a mistake is told before any wait
        if unread := self._finish_reading(progress):
            log.warning("%s", failure("counts_provisional", count=unread))
        check_scope(self._backends, asked.filters, asked.causes)
        return asked, unread

    def _keep(
        self, asked: KeywordQuery, options: SearchOptions, name: str | None, progress: Progress
    ) -> int:
        query = Query(
            asked.text,
            causes=asked.causes,
            any_cause=not asked.causes,
            k=limits.HITS,
            rerank=False,
            filters=asked.filters,
            keywords=True,
        )
        return self._search(query, options, name, progress).search_id
