"""`mcp`: the corpus as an assistant's tools."""

import typer

from leian.commands import common, options


def mcp(ctx: typer.Context, no_mask: options.NoMask = False) -> None:
    """Serve search, find, show, ask, stats, article and verify over standard input and output.

    Whatever the assistant reads goes to its provider.
    """
    from leian.mcp.server import create_server

    create_server(common.open_leian(ctx), mask=not no_mask).run("stdio")
