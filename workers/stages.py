"""The work of each kind of chunk. A stage computes first, and returns the writing to be done.

A row that comes back with no outcome goes on to the `answer` stage.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.answering.pipeline import ask_judgment, ask_unstored
from engine.backends import Backends, DeferredAnswerer
from engine.errors import ModelError, SetupError
from engine.law.reference.causes import families
from engine.results.searches import Query
from engine.search.pipeline import current_versions, search
from engine.search.renewal import renew
from engine.serialising import dump, load
from engine.statistics.pool import pool_beside
from engine.store import answers, changes, judgments, pools, searches, watches
from engine.store.packing import unpack
from indexer import ingest, rereading
from indexer.records import Record
from workers.jobs import Job, Stage, StagedRow
from workers.sharing import each_row
from workers.store import jobs

Writing = Callable[[Connection], list[StagedRow]]
_Searched = tuple[searches.Found, pools.CasePool | None]

# So that a chunk lasts seconds however many hits a search has.
_JUDGMENTS_A_CHUNK = 3


@dataclass(frozen=True)
class SearchOptions:
    """What to do with each search of a job once it has run."""

    questions: tuple[str, ...] = ()
    watch: bool = False


def _pinned(backends: Backends, job: Job, model: str) -> None:
    here = backends.version(model)
    with backends.database.write() as connection:
        first = jobs.pin(connection, job.id, model, here)
    if first != here:
        raise ModelError("job_model_changed", id=job.id, model=model, first=first, here=here)


def _ingest(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    options, schemas = load(ingest.IngestOptions, job.options), backends.schemas
    records = [load(Record, row.input) for row in rows]
    prepared = ingest.prepare_all(backends, records, options)

    def write(connection: Connection) -> list[StagedRow]:
        fates = ingest.store(connection, prepared, options, schemas, job.id)
        return [
            replace(row, outcome=fate, failure=remark, key=key)
            for row, (fate, remark, key) in zip(rows, fates, strict=True)
        ]

    return write


def _reparse(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    wanted, here = job.options["reader"], backends.stage_version("reader")
    if wanted != here:
        raise SetupError("reparse_other_reader", id=job.id, wanted=wanted, here=here)
    keys = [row.key or 0 for row in rows]
    reread = rereading.read_again(backends, keys)

    def write(connection: Connection) -> list[StagedRow]:
        failures = rereading.store(connection, reread, backends.schemas)
        return [
            replace(row, outcome="failed" if key in failures else "done", failure=failures.get(key))
            for key, row in zip(keys, rows, strict=True)
        ]

    return write


def _searched(backends: Backends, row: StagedRow) -> _Searched:
    return search(backends, load(Query, row.input)), None


def _searched_for_batch(backends: Backends, row: StagedRow) -> _Searched:
    found = search(backends, load(Query, row.input))
    return found, pool_beside(backends, found)


def _search(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    options = load(SearchOptions, job.options)
    if reranks := any(load(Query, row.input).rerank for row in rows):
        _pinned(backends, job, "lfesm")
    work = _searched_for_batch if job.kind == "batch" else _searched
    results = each_row(backends, job, rows, work, reranks=reranks)

    def write(connection: Connection) -> list[StagedRow]:
        written = []
        for row, (found, pool) in zip(rows, results, strict=True):
            search_id = searches.save(connection, found, job.owner, repeats=row.search_id)
            if pool:
                pools.save(connection, search_id, pool)
            if options.watch:
                questions = options.questions
                watches.add(connection, search_id, row.id, questions, found.pairs, job.owner)
            outcome = None if options.questions else "done"
            written.append(replace(row, search_id=search_id, outcome=outcome))
        return written

    return write


def _renewed(
    backends: Backends, row: StagedRow
) -> tuple[watches.Watch, searches.Found | None, searches.Pairs]:
    """Run a saved search again if its cause or a model has changed, re-using what still holds."""
    with backends.database.read() as connection:
        watch = watches.get(connection, row.watch_id or 0)
        last = searches.without_hits(connection, watch.search_id)
        changed_at = changes.last_change(connection, families(last.causes) if last.causes else ())
        corrected = searches.query_corrected(connection, watch.search_id)
    same_models = current_versions(backends, last.query) == last.versions
    if same_models and changed_at <= last.log_position and not corrected:
        return watch, None, {}
    # With `like`, the query is itself a judgment, and may be the one that changed.
    if same_models and last.query.like is None:
        return watch, *renew(backends, watch.id, last)
    return watch, search(backends, last.query, last.causes), {}


def _refresh(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    (row,) = rows
    with backends.database.read() as connection:
        search_id = watches.get(connection, row.watch_id or 0).search_id
        reranks = searches.without_hits(connection, search_id).query.rerank
    if reranks:
        _pinned(backends, job, "lfesm")
    [(watch, found, pairs)] = each_row(backends, job, rows, _renewed, reranks=reranks)

    def write(connection: Connection) -> list[StagedRow]:
        search_id, result = watch.search_id, {"questions": list(watch.questions)}
        if found:
            search_id = searches.save(connection, found, row.owner, repeats=watch.search_id)
            moves = watches.advance(connection, watch.id, search_id, found.pairs)
            result["moves"] = [dump(move) for move in moves]
        elif pairs:
            watches.get(connection, watch.id)  # it may have been removed meanwhile
            watches.keep(connection, watch.id, pairs)
        outcome = None if watch.questions else "done"
        return [replace(row, search_id=search_id, outcome=outcome, result=result)]

    return write


def _answer(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    """Ask the row's questions of a few more hits of its search."""
    (row,) = rows
    _pinned(backends, job, "calqa")
    answerer, questions = DeferredAnswerer(backends), (row.result or job.options)["questions"]
    with backends.database.read() as connection:
        left = answers.unanswered(connection, row.search_id or 0, answerer.version, questions)
        keys = list(left)[:_JUDGMENTS_A_CHUNK]
        stored = judgments.fetch(connection, keys, backends.schemas)
    answered = [
        answer
        for key in keys
        if key in stored
        for answer in ask_judgment(
            backends.database, answerer, stored[key], left[key], row.search_id
        )
    ]

    def write(connection: Connection) -> list[StagedRow]:
        answers.save(connection, answered)
        return [replace(row, outcome=None if len(left) > len(keys) else "done")]

    return write


def _ask(backends: Backends, job: Job, rows: Sequence[StagedRow]) -> Writing:
    """Ask questions of one stored judgment, or of staged documents by their names."""
    (row,) = rows
    answerer, questions = DeferredAnswerer(backends), job.options["questions"]
    if row.input is None:
        with backends.database.read() as connection:
            stored = judgments.find(connection, row.id or "", backends.schemas)
        answered = ask_judgment(backends.database, answerer, stored, questions)
    else:
        answered = [
            answer
            for name, document in row.input.items()
            for answer in ask_unstored(answerer, unpack(document), name, questions)
        ]
    return lambda connection: [
        replace(row, outcome="done", result=answers.save(connection, answered))
    ]


STAGES: Mapping[Stage, Callable[[Backends, Job, Sequence[StagedRow]], Writing]] = {
    "ingest": _ingest,
    "reparse": _reparse,
    "search": _search,
    "refresh": _refresh,
    "answer": _answer,
    "ask": _ask,
}
