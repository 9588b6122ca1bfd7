"""`jobs`, `watches`, `nightly` and `worker`."""

import datetime
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leian.commands import common, display, options
from leian.commands.common import Json, print_table, say
from workers.jobs import ListedKind, RowFate

if TYPE_CHECKING:
    from leian import JobStatus, Leian, Move, Watch
    from workers.nightly import WatchReport

JobId = Annotated[int, typer.Argument(metavar="JOB")]
WatchId = Annotated[int, typer.Argument(metavar="ID")]

_REMARKS_SHOWN = 20


def say_detached(leian: "Leian", job_id: int) -> None:
    if leian.settings.workers.broker:
        common.note(f"Job {job_id} is with the workers: leian jobs status {job_id}")
    else:
        common.note(
            f"Job {job_id} is saved. There is no broker, so run it: leian jobs resume {job_id}"
        )


def say_remarks(leian: "Leian", job_id: int) -> None:
    display.remarks(islice(leian.jobs.outcomes(job_id, remarks_only=True), _REMARKS_SHOWN))


def _print_jobs(*jobs: "JobStatus") -> None:
    print_table(
        ["job", "kind", "state", "done", "failed", "pending", "began", ""],
        (
            [
                j.job_id,
                j.kind,
                j.state,
                j.done,
                j.failed,
                j.pending,
                f"{j.created_at.astimezone():%Y-%m-%d %H:%M}",
                j.failure and common.worded(j.failure),
            ]
            for j in jobs
        ),
    )


def _print_job(job: "JobStatus", json: bool) -> None:
    if json:
        common.print_json(job)
    else:
        _print_jobs(job)


def list_jobs(
    ctx: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 20,
    kind: Annotated[ListedKind | None, typer.Option()] = None,
    before: Annotated[
        int | None, typer.Option(min=0, max=2**53, metavar="JOB", help="Only earlier jobs.")
    ] = None,
    json: Json = False,
) -> None:
    """List the latest ingests, batches and nightly runs."""
    jobs = common.open_leian(ctx).jobs.latest(limit, kinds=kind or (), before=before)
    if json:
        common.print_json({"jobs": jobs})
    else:
        _print_jobs(*jobs)


def job_status(ctx: typer.Context, job_id: JobId, json: Json = False) -> None:
    """Show how far a job is, and its first failed rows."""
    leian = common.open_leian(ctx)
    _print_job(leian.jobs.status(job_id), json)
    say_remarks(leian, job_id)


def list_rows(
    ctx: typer.Context,
    job_id: JobId,
    outcome: Annotated[RowFate | None, typer.Option()] = None,
    after: Annotated[int, typer.Option(min=0, max=2**53, help="The last number seen.")] = 0,
    limit: Annotated[int, typer.Option(min=1, max=100_000)] = 100,
    json: Json = False,
) -> None:
    """List a job's rows, each with the judgment that it added or repeated, or its search."""
    rows = common.open_leian(ctx).jobs.rows(job_id, outcome=outcome, after=after, limit=limit)
    if json:
        common.print_json({"rows": rows})
        return
    print_table(
        ["number", "file", "row", "outcome", "judgment", "search", ""],
        (
            [
                row.number,
                row.file,
                row.row,
                row.outcome,
                f"{row.judgment.id} {row.judgment.name}" if row.judgment else row.id,
                row.search_id,
                "deleted" if row.deleted else row.failure and common.worded(row.failure),
            ]
            for row in rows
        ),
    )


def resume_job(
    ctx: typer.Context, job_id: JobId, detach: options.Detach = False, json: Json = False
) -> None:
    """Carry on a job that was detached, interrupted, stopped or cancelled, and wait for it."""
    with common.progress() as progress:
        job = common.open_leian(ctx).jobs.resume(job_id, wait=not detach, progress=progress)
    _print_job(job, json)


def cancel_job(ctx: typer.Context, job_id: JobId, json: Json = False) -> None:
    """Start no more of a job's work. What is done is kept."""
    _print_job(common.open_leian(ctx).jobs.cancel(job_id), json)


def export_job(
    ctx: typer.Context,
    job_id: JobId,
    out: Annotated[Path, typer.Option(help="An .xlsx, .csv, .jsonl or, for searches, .trec file.")],
    no_mask: options.NoMask = False,
    json: Json = False,
) -> None:
    """Write a batch's results, or the outcome of every row of an ingest."""
    jobs = common.open_leian(ctx).jobs
    job = jobs.status(job_id)
    jobs.export(job_id, out, mask=not no_mask)
    _print_job(job, json)


def _named(move: "Move") -> str:
    return f"{move.id} {move.judgment.name}" if move.judgment else move.id


def _print_watches(*watches: "Watch") -> None:
    print_table(
        ["saved search", "name", "latest search", "questions", "new since last seen"],
        (
            [w.id, w.name, w.search_id, "\n".join(w.questions), "\n".join(map(_named, w.new))]
            for w in watches
        ),
    )


def _print_watch(watch: "Watch", json: bool) -> None:
    if json:
        common.print_json(watch)
    else:
        _print_watches(watch)


def _print_changes(heading: str, changes: Iterable[tuple[object, "WatchReport"]]) -> None:
    if rows := [
        [
            label,
            change.search_id,
            "\n".join(f"{_named(move)} at {move.after}" for move in change.entered),
            "\n".join(map(_named, change.left)),
            "\n".join(f"{move.id} {move.before} → {move.after}" for move in change.moved),
            change.failure and common.worded(change.failure),
        ]
        for label, change in changes
        if change.entered or change.left or change.moved or change.error
    ]:
        print_table([heading, "search", "entered", "left", "moved", ""], rows, lines=True)


def list_watches(ctx: typer.Context, json: Json = False) -> None:
    """List the saved searches, each with the hits that are new since it was last seen."""
    watches = common.open_leian(ctx).watches()
    if json:
        common.print_json({"watches": watches})
    else:
        _print_watches(*watches)


def add_watch(
    ctx: typer.Context,
    search_id: Annotated[int, typer.Argument(metavar="SEARCH")],
    name: Annotated[str | None, typer.Option(help="A name for the saved search.")] = None,
    json: Json = False,
) -> None:
    """Save a search for the nightly run. Saving it twice makes one."""
    _print_watch(common.open_leian(ctx).watch(search_id, name=name), json)


def watch_history(ctx: typer.Context, watch_id: WatchId, json: Json = False) -> None:
    """Show every night that changed a saved search's hits."""
    nights = common.open_leian(ctx).watch_history(watch_id)
    if json:
        common.print_json({"nights": nights})
    elif nights:
        _print_changes("night", ((night.date, night) for night in nights))
    else:
        say("No night has changed its hits.")


def mark_seen(ctx: typer.Context, watch_id: WatchId, json: Json = False) -> None:
    """Mark a saved search's hits as seen, so that only later ones are new."""
    _print_watch(common.open_leian(ctx).mark_seen(watch_id), json)


def remove_watch(ctx: typer.Context, watch_id: WatchId) -> None:
    """Stop keeping a saved search current. Its results stay."""
    common.open_leian(ctx).unwatch(watch_id)
    say(f"Removed saved search {watch_id}.")


def nightly(
    ctx: typer.Context,
    date: Annotated[
        datetime.datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Default: today, in nightly.timezone."),
    ] = None,
    detach: options.Detach = False,
    json: Json = False,
) -> None:
    """Bring saved searches up to date, and report what changed. It runs once a date."""
    leian = common.open_leian(ctx)
    with common.progress() as progress:
        report = leian.nightly(date.date() if date else None, wait=not detach, progress=progress)
    if detach:
        say_detached(leian, report.job_id)
    if json:
        common.print_json(report)
    elif not detach:
        reranked = sum(search.reranked for search in report.searches)
        say(f"{report.date}: reranked {reranked} of {len(report.searches)} saved searches.")
        _print_changes("saved search", ((s.name or s.watch_id, s) for s in report.searches))


def worker(
    ctx: typer.Context,
    queues: Annotated[
        list[str] | None,
        typer.Option(
            help="Some of interactive, ingest, rerank, answer, with commas. Default: all."
        ),
    ] = None,
    device: Annotated[str | None, typer.Option(help="cpu, or a GPU such as cuda:0.")] = None,
    beat: Annotated[bool, typer.Option("--beat", help="Also start each night's run.")] = False,
    causes: Annotated[
        list[str] | None,
        typer.Option("--cause", help="Take the searches of this cause. May be repeated."),
    ] = None,
) -> None:
    """Run jobs from the broker's queues until stopped. Start one for each GPU."""
    from workers.jobs import QUEUES
    from workers.worker import serve

    settings = common.settings(ctx)
    if device:
        models = settings.models.model_copy(update={"device": device})
        settings = settings.model_copy(update={"models": models})
    serve(settings, ",".join(queues or QUEUES).replace(",", " ").split(), beat, causes or ())
