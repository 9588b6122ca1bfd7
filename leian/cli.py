"""The command line: which function each command is, and how a failure is shown."""

import atexit
import copy
import gc
import io
import logging
import sys
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from engine.errors import Failure, LeianError, failure
from engine.faults import system_fault
from leian.commands import (
    article,
    calqa,
    common,
    corpus,
    demo,
    find,
    jobs,
    lfesm,
    mcp,
    report,
    searching,
    serve,
    statistics,
    upkeep,
    verify,
)

# At Python's usual 700, the collector keeps walking the modules and the cached judgments.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

Commands = Mapping[str, Callable[..., None]]


class Group(NamedTuple):
    summary: str
    commands: Commands


COMMANDS: Commands = {
    "demo": demo.demo,
    "ingest": corpus.ingest,
    "search": searching.search,
    "find": find.find,
    "ask": searching.ask,
    "unask": upkeep.remove_question,
    "batch": searching.batch,
    "sides": statistics.sides,
    "stats": statistics.stats,
    "report": report.report,
    "compare": searching.compare,
    "show": corpus.show,
    "article": article.article,
    "verify": verify.verify,
    "delete": upkeep.delete,
    "forget": upkeep.forget,
    "backup": upkeep.backup,
    "restore": upkeep.restore,
    "status": upkeep.status,
    "check": upkeep.check,
    "reindex": upkeep.reindex,
    "nightly": jobs.nightly,
    "worker": jobs.worker,
    "serve": serve.serve,
    "mcp": mcp.mcp,
}
GROUPS: Mapping[str, Group] = {
    "jobs": Group(
        "Follow, resume, cancel and export jobs.",
        {
            "list": jobs.list_jobs,
            "status": jobs.job_status,
            "rows": jobs.list_rows,
            "resume": jobs.resume_job,
            "cancel": jobs.cancel_job,
            "export": jobs.export_job,
        },
    ),
    "watches": Group(
        "The saved searches.",
        {
            "list": jobs.list_watches,
            "add": jobs.add_watch,
            "history": jobs.watch_history,
            "seen": jobs.mark_seen,
            "remove": jobs.remove_watch,
        },
    ),
    "train": Group("Train a model.", {"lfesm": lfesm.train_lfesm, "calqa": calqa.train_calqa}),
    "eval": Group(
        "Score a model against labels.",
        {"scm": lfesm.eval_scm, "search": lfesm.eval_search, "qa": calqa.eval_qa},
    ),
    "predict": Group(
        "Answer a CAIL contest file.", {"scm": lfesm.predict_scm, "qa": calqa.predict_qa}
    ),
    "models": Group("Prepare models for another host.", {"fetch": calqa.fetch_models}),
}


def _locate(
    ctx: typer.Context,
    *,
    config: Annotated[
        Path | None,
        typer.Option(help="The settings file. Default: $LEIAN_CONFIG, or ./config.toml."),
    ] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="Where data is kept. Default: $LEIAN_DATA_DIR, or ./leian-data."),
    ] = None,
) -> None:
    ctx.meta.update({k: v for k, v in (("config", config), ("data_dir", data_dir)) if v})


def _located(function: Callable[..., None]) -> Callable[..., None]:
    """Let `--config` and `--data-dir` stand after a command's name as well as before it."""

    @wraps(function)
    def command(ctx: typer.Context, config: Path | None, data_dir: Path | None, **own: Any) -> None:
        _locate(ctx, config=config, data_dir=data_dir)
        function(ctx=ctx, **own)

    parameters = signature(function).parameters | signature(_locate).parameters
    vars(command)["__signature__"] = Signature(list(parameters.values()))
    command.__annotations__ = function.__annotations__ | _locate.__annotations__
    return command


def _app(summary: str, commands: Commands) -> typer.Typer:
    app = typer.Typer(
        help=summary,
        callback=_locate,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name, function in commands.items():
        context = vars(function).get("context_settings")
        app.command(name, context_settings=context)(_located(function))
    return app


class _WordingFormatter(logging.Formatter):
    """Words the failures among a warning's arguments in the user's language."""

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.args, tuple):
            arguments = tuple(
                common.worded(one) if isinstance(one, Failure | LeianError) else one
                for one in record.args
            )
            record = copy.copy(record)  # other handlers get the same one
            record.args = arguments
        return super().format(record)


def _failure_of(error: LeianError | OSError) -> Failure:
    if isinstance(error, LeianError):
        return error.failure
    if error.filename is None:
        return system_fault(error)
    # Of a rename, the second name is the user's, and the first a draft of it.
    return failure(
        "path_unusable", path=error.filename2 or error.filename, reason=system_fault(error)
    )


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the last collection would walk every module
    app = _app("Leian (类案): find similar Chinese court judgments, and question them.", COMMANDS)
    for name, (summary, commands) in GROUPS.items():
        app.add_typer(_app(summary, commands), name=name)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(_WordingFormatter("leian: %(message)s"))
    logging.basicConfig(handlers=[handler])
    try:
        app(arguments, prog_name="leian")
    except (LeianError, OSError) as error:
        common.note(f"leian: {' '.join(common.worded(_failure_of(error)).split())}")
        sys.exit(1)
