"""`report`."""

from pathlib import Path
from typing import Annotated, Literal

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
    issues: Annotated[
        list[str] | None,
        typer.Option(
            "--issue",
            metavar="TEXT",
            help="An issue in dispute (争议焦点); repeat for several. Default: proposed.",
        ),
    ] = None,
    side: Annotated[
        Literal["plaintiff", "defendant"] | None,
        typer.Option(help="Your side at first instance. In a crime, defendant is the defence."),
    ] = None,
    also: Annotated[
        list[int] | None,
        typer.Option(metavar="SEARCH", help="Another search to combine; repeat for several."),
    ] = None,
    full_text: Annotated[
        bool, typer.Option("--full-text", help="Append each judgment that is set out or quoted.")
    ] = False,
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
            issues=issues or (),
            side=side,
            also=also or (),
            full_text=full_text,
            mask=not no_mask,
            progress=progress,
        )
    if json:
        common.print_json({"search_id": search_id, "out": out})
    else:
        common.say(
            f"The report is in {out}. Its conclusions are drafts: check them before you sign."
        )
