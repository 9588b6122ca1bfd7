"""`delete`, `unask`, `forget`, `backup`, `restore`, `status`, `check` and `reindex`."""

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.errors import LeianError, failure
from leian import catalogue
from leian.commands import common
from leian.commands.common import Json, print_table, say

if TYPE_CHECKING:
    from leian import Backup

_CAUSES_SHOWN = 15


def delete(
    ctx: typer.Context,
    ids: list[str],
    yes: Annotated[
        bool, typer.Option("--yes", help="Do not ask before saved searches go with them.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show which saved searches would go.")
    ] = False,
    json: Json = False,
) -> None:
    """Remove judgments and every quotation of them. Later ingests do not bring them back."""
    leian = common.open_leian(ctx)
    saved = leian.dependents(*ids).saved_searches
    if saved:
        names = [f"{watch.id} {watch.name or ''}".strip() for watch in saved]
        common.note(common.worded(failure("delete_takes_watches", watches=names)))
        if sys.stdin.isatty() and not (yes or dry_run):
            typer.confirm(common.worded(failure("delete_anyway")), abort=True, err=True)
    deleted = [] if dry_run else leian.delete(*ids)
    if json:
        common.print_json({"deleted": deleted, "saved_searches": [watch.id for watch in saved]})
    else:
        say("Nothing was deleted." if dry_run else f"Deleted {', '.join(deleted)}.")


def remove_question(
    ctx: typer.Context,
    question: str,
    search: Annotated[int, typer.Option(metavar="ID", help="The search that it was put to.")],
) -> None:
    """Drop a question and its answers from a search, and from the nightly run of it."""
    common.open_leian(ctx).remove_question(question, search=search)
    say(f"Removed the question from search {search}.")


def forget(
    ctx: typer.Context,
    search: Annotated[int | None, typer.Option(metavar="ID", help="A search.")] = None,
    job: Annotated[int | None, typer.Option(metavar="ID", help="A batch or other job.")] = None,
    json: Json = False,
) -> None:
    """Erase a search or a job for good, with its answers and every copy of its facts."""
    forgotten = common.open_leian(ctx).forget(search=search, job=job)
    if json:
        common.print_json(forgotten)
    else:
        say(
            f"Erased searches: {len(forgotten.searches)}; "
            f"saved searches: {len(forgotten.saved_searches)}; jobs: {len(forgotten.jobs)}."
        )


def _print_backup(done: str, held: "Backup", json: bool) -> None:
    if json:
        common.print_json(held)
    else:
        say(f"{done} {held.file}: {held.judgments} judgments and {held.searches} searches.")


def backup(ctx: typer.Context, file: Path, json: Json = False) -> None:
    """Write the whole corpus, with its searches and jobs, to one file. Other work goes on."""
    with common.progress() as progress:
        held = common.open_leian(ctx).backup(file, progress=progress)
    _print_backup("Wrote", held, json)


def restore(
    ctx: typer.Context,
    file: Path,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace all that the database now holds.")
    ] = False,
    json: Json = False,
) -> None:
    """Fill an empty corpus, in SQLite or PostgreSQL, from a backup."""
    with common.progress() as progress:
        held = common.open_leian(ctx).restore(file, overwrite=overwrite, progress=progress)
    _print_backup("Restored", held, json)


def status(ctx: typer.Context, json: Json = False) -> None:
    """Show what the corpus holds, and the state of its indexes, models and workers."""
    state = common.open_leian(ctx).status()
    if json:
        common.print_json(state)
    else:
        behind = {
            name: at is not None and state.log_position - at for name, at in state.indexes.items()
        }
        common.print_fields(
            {
                "database": state.database,
                "judgments": str(state.judgments),
                "searches": f"{state.searches}, of which {state.saved_searches} saved",
                "laws": [
                    f"{law} {day} ({stands})"
                    for law, days in state.laws.items()
                    for day, stands in zip(days, state.law_statuses[law], strict=True)
                ],
                "unfinished jobs": state.unfinished_jobs,
                "to read again": state.awaiting_reparse or None,
                **{
                    name: "down" if lag is False else f"{lag} changes behind" if lag else "current"
                    for name, lag in behind.items()
                },
                **state.models,
            }
        )
        if state.workers:
            rows = ([w.name, ", ".join(w.queues), w.device, w.faiss] for w in state.workers)
            print_table(["worker", "queues", "models on", "FAISS on"], rows)
        if state.causes:
            print_table(["cause", "judgments"], islice(state.causes.items(), _CAUSES_SHOWN))
        if len(state.causes) > _CAUSES_SHOWN:
            say(f"--json lists all {len(state.causes)} causes.")
    if state.failures:
        raise LeianError.of(catalogue.joined(state.failures))


def check(
    ctx: typer.Context,
    repair: Annotated[bool, typer.Option("--repair", help="Mend what differs.")] = False,
    json: Json = False,
) -> None:
    """Compare both indexes with the database."""
    with common.progress() as progress:
        found = common.open_leian(ctx).check(repair=repair, progress=progress)
    sound = all(index.sound for index in found)
    if json:
        common.print_json({"sound": sound, "repaired": repair and not sound, "indexes": found})
    else:
        rows = ([i.index, i.missing, i.stale, i.extra, "yes" if i.damaged else "no"] for i in found)
        print_table(["", "missing", "stale", "extra", "damaged"], rows)
        if sound or repair:
            say("The indexes agree with the database." if sound else "Repaired.")
    if not sound and not repair:
        raise LeianError("index_differs")


def reindex(
    ctx: typer.Context,
    reparse: Annotated[
        bool, typer.Option("--reparse", help="First read old records again with this parser.")
    ] = False,
    refit: Annotated[
        bool, typer.Option("--refit", help="Fit the vectoriser to this corpus.")
    ] = False,
    json: Json = False,
) -> None:
    """Rebuild both indexes from the database. Searches go on meanwhile."""
    with common.progress() as progress:
        count = common.open_leian(ctx).reindex(reparse=reparse, refit=refit, progress=progress)
    if json:
        common.print_json({"indexed": count})
    else:
        say(f"Indexed {count} judgments.")
