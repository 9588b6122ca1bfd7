"""`sides` and `stats`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.errors import InputError
from leian.commands import common, options

if TYPE_CHECKING:
    from leian import Filters
    from leian.api.statistics import Counting


def sides(
    ctx: typer.Context,
    search_id: Annotated[int, typer.Argument(metavar="SEARCH", help="A search's number.")],
    side: Annotated[str, typer.Option(help="plaintiff or defendant; in a crime, defence.")],
    k: Annotated[int, typer.Option("-k", help="How many cases each way.")] = 5,
    json: common.Json = False,
) -> None:
    """Show the close cases for and against a side, and what separates them."""
    from leian.commands import statistics_display

    with common.progress() as progress:
        found = common.open_leian(ctx).sides(search_id, side, k=k, progress=progress)
    if json:
        common.print_json(found)
    else:
        statistics_display.sides(found)


@options.with_minus_words
@options.taking("filters", options.filters)
def stats(
    ctx: typer.Context,
    filters: "Filters",
    words: options.KeywordWords = None,
    search: Annotated[
        int | None, typer.Option(metavar="ID", help="Count this search's close cases.")
    ] = None,
    causes: options.Causes = None,
    charges: Annotated[
        list[str] | None,
        typer.Option("--charge", help="Whose sentences count. Default: the cause."),
    ] = None,
    circumstances: Annotated[
        list[str] | None, typer.Option("--with", help="A circumstance of the sentence: 自首.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(help="A circumstance that was not found: 累犯.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(help="The claim to draw and to break down: 误工费.")
    ] = None,
    ours: Annotated[str | None, typer.Option(help="Our case's sum, to mark: 5万.")] = None,
    every_suit: Annotated[
        bool, typer.Option("--every-suit", help="Count each of a series of suits.")
    ] = False,
    cases: Annotated[
        str | None,
        typer.Option(metavar="FIGURE", help="List the cases behind one: claims/principal/refused."),
    ] = None,
    page: Annotated[int, typer.Option(help="Which page of those cases.")] = 1,
    k: Annotated[int, typer.Option("-k", help="How many of them on a page.")] = 20,
    out: Annotated[Path | None, typer.Option(help="A .xlsx file, with charts.")] = None,
    no_mask: options.NoMask = False,
    json: common.Json = False,
) -> None:
    """Count who won, what was awarded and the sentences, for a search or for keywords."""
    from leian.commands import statistics_display

    if cases and out:
        raise InputError("cases_and_out")
    counting: Counting = {
        "search": search,
        "causes": causes or (),
        "filters": filters,
        "charges": charges or (),
        "circumstances": circumstances or (),
        "without": without or (),
        "kind": kind,
        "ours": ours,
        "every_suit": every_suit,
    }
    leian, query = common.open_leian(ctx), options.keywords(words)
    if cases:
        with common.progress() as progress:
            listed = leian.cases_behind(cases, query, page=page, k=k, progress=progress, **counting)
        (common.print_json if json else statistics_display.cases)(listed)
        return
    with common.progress() as progress:
        found = leian.stats(query, out=out, mask=not no_mask, progress=progress, **counting)
    (common.print_json if json else statistics_display.stats)(found)
