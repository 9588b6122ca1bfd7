"""`search`, `ask`, `compare` and `batch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.errors import InputError
from leian.commands import common, display, options
from leian.commands.common import Encoding, Json
from leian.commands.jobs import say_detached, say_remarks

if TYPE_CHECKING:
    from leian import Filters


@options.taking("filters", options.filters)
def search(
    ctx: typer.Context,
    filters: "Filters",
    text: Annotated[
        str | None, typer.Argument(help="The facts of the case, or a number or article.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="A file with the facts.")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="ID", help="A judgment's id or number.")
    ] = None,
    causes: options.Causes = None,
    any_cause: options.AnyCause = False,
    k: options.K = 10,
    no_rerank: options.NoRerank = False,
    questions: options.Questions = None,
    watch: options.Watch = False,
    name: Annotated[str | None, typer.Option(help="A name for the saved search.")] = None,
    unfold: Annotated[
        bool, typer.Option("--unfold", help="List each of a series of suits.")
    ] = False,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Find the judgments most like a case, within its cause or its likely causes."""
    from engine.serialising import dump

    if file:
        from indexer.readers import ReadOptions, read_document

        if text is not None:
            raise InputError("text_and_file")
        with common.progress() as progress:
            record = read_document(file, ReadOptions(encoding=encoding), progress)
        text, causes = record.text, causes or ([] if any_cause else list(record.metadata.causes))
    leian = common.open_leian(ctx)
    with common.progress() as progress:
        result = leian.search(
            text,
            like=like,
            causes=causes or (),
            any_cause=any_cause,
            k=k,
            rerank=not no_rerank,
            filters=filters,
            questions=questions or (),
            watch=watch,
            name=name,
            progress=progress,
        )
    asked = leian.answers(result.search_id)
    if json:
        common.print_json(dump(result) | ({"questions": asked} if questions else {}))
        return
    display.search(result, fold=not unfold)
    for answers in asked:
        display.answers(answers)


def ask(
    ctx: typer.Context,
    question: str,
    search: Annotated[int | None, typer.Option(metavar="ID", help="Each hit of a search.")] = None,
    doc: Annotated[
        str | None, typer.Option(metavar="ID", help="A judgment's id or number.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="A document that is not stored.")] = None,
    articles: Annotated[
        bool, typer.Option("--articles", help="Answer from the articles of law that it cites.")
    ] = False,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Answer a question from judgments, quoting their text."""
    leian = common.open_leian(ctx)
    with common.progress() as progress:
        result = leian.ask(
            question,
            search=search,
            doc=doc,
            file=file,
            articles=articles,
            encoding=encoding,
            progress=progress,
        )
    if json:
        common.print_json(result)
    else:
        display.answers(result)


def compare(
    ctx: typer.Context,
    a: Annotated[str, typer.Argument(help="A judgment's id or number, or a file.")],
    b: str,
    c: Annotated[str | None, typer.Argument()] = None,
    causes: options.Causes = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Show what A shares with B; with C too, say which of them is more like A."""
    leian = common.open_leian(ctx)
    first, second, *third = (
        leian.parse(name, encoding=encoding) if Path(name).is_file() else leian.show(name)
        for name in (a, b, c)
        if name is not None
    )
    result = leian.compare(first, second, *third, causes=causes or ())
    if json:
        common.print_json(result)
        return
    for other in result.others:
        verdict = "" if other.close else " (no close match)"
        common.say(f"{result.id} and {other.id}: closeness {other.closeness:.2f}{verdict}")
        display.elements(other.elements, result.id, other.id)
        display.passages(other.passages, result.id, other.id)
        for note in other.notes:
            common.say(note)
    if result.closer:
        common.say(
            f"{result.closer} is more like {result.id} (probability {result.probability:.2f})."
        )


@options.taking("filters", options.filters)
def batch(
    ctx: typer.Context,
    filters: "Filters",
    file: Annotated[Path, typer.Argument(help="A sheet with id, text and, if known, cause.")],
    out: Annotated[Path | None, typer.Option(help="An .xlsx, .csv, .jsonl or .trec file.")] = None,
    no_mask: options.NoMask = False,
    questions: options.Questions = None,
    causes: options.Causes = None,
    any_cause: options.AnyCause = False,
    k: options.K = 10,
    no_rerank: options.NoRerank = False,
    columns: options.Columns = None,
    encoding: Encoding = None,
    watch: options.Watch = False,
    detach: options.Detach = False,
    json: Json = False,
) -> None:
    """Search for every row of a sheet. The same command resumes an interrupted batch."""
    if not out and not detach:
        raise InputError("batch_needs_out")
    leian = common.open_leian(ctx)
    with common.progress() as progress:
        job = leian.batch(
            file,
            out=None if detach else out,
            mask=not no_mask,
            questions=questions or (),
            causes=causes or (),
            any_cause=any_cause,
            k=k,
            rerank=not no_rerank,
            filters=filters,
            columns=options.columns(columns),
            encoding=encoding,
            watch=watch,
            wait=not detach,
            progress=progress,
        )
    say_remarks(leian, job.job_id)
    if detach:
        say_detached(leian, job.job_id)
        common.note(f"When it is done: leian jobs export {job.job_id} --out {out or 'FILE'}")
    if json:
        common.print_json(job)
    elif not detach:
        common.say(f"Job {job.job_id}: {job.done} done, {job.failed} failed. Results are in {out}.")
    if job.failed == job.total:
        raise InputError("every_row_failed")
