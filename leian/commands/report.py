"""`report`."""

from pathlib import Path
from typing import Annotated

import typer

from leian.commands import common, options


def report(
    ctx: typer.Context,
    search_id: Annotated[int, typer.Argument(metavar="SEARCH", help="A search's number.")],
    court: Annotated[str, typer.Option(help="The full name of the court that has the case.")],
    out: Annotated[Path, typer.Option(help="A .docx file.")],
    author: Annotated[str | None, typer.Option(help="Who searched (检索主体).")] = None,
    higher_court: Annotated[
        str | None, typer.Option(help="The next higher court. Default: derived, if it can be.")
    ] = None,
    hits: Annotated[
        list[str] | None,
        typer.Option(
            "--hit",
            metavar="ID",
            help="A hit to set out in full; repeat for several. Default: each tier's best.",
        ),
    ] = None,
    no_mask: options.NoMask = False,
    json: common.Json = False,
) -> None:
    """Write the similar-case search report (类案检索报告) for a search."""
    with common.progress() as progress:
        common.open_leian(ctx).report(
            search_id,
            out,
            court=court,
            author=author,
            higher_court=higher_court,
            hits=hits or None,
            mask=not no_mask,
            progress=progress,
        )
    if json:
        common.print_json({"search_id": search_id, "out": out})
    else:
        common.say(
            f"The report is in {out}. The issues in dispute and the analysis are left to you."
        )
