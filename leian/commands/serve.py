"""`serve`: the HTTP API and the page."""

import signal
import socket
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from engine.errors import InputError
from engine.faults import system_fault
from leian.commands import common

if TYPE_CHECKING:
    from engine.settings import Settings

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]

_SECONDS_TO_FINISH = 10
# A search lets go of the GIL thousands of times. Beside a thread that is reading an upload, it
# would wait Python's usual 5 ms each time to get it back.
_SECONDS_A_THREAD = 0.0001


def serve(
    ctx: typer.Context,
    port: Port = 8000,
    host: Annotated[
        str, typer.Option(help="Any address but loopback needs keys in [server].")
    ] = "127.0.0.1",
) -> None:
    """Serve the page and the HTTP API until stopped."""
    run(ctx, common.settings(ctx), host, port)


def run(
    ctx: typer.Context,
    settings: "Settings",
    host: str,
    port: int,
    listening: Callable[[str], object] = str,
) -> None:
    """`listening` is given the page's address, once a browser would be let in."""
    import uvicorn

    from leian.http.app import create_app
    from leian.http.guard import check_exposure
    from leian.http.service import Service

    check_exposure(settings.server, host)
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = ctx.with_resource(socket.create_server((host, port), family=family))
    except OSError as error:
        raise InputError(
            "cannot_listen", host=shown, port=port, reason=system_fault(error)
        ) from None
    app = create_app(ctx.with_resource(Service(settings)))
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    common.note(f"Leian is at {address} (Ctrl-C stops it)")
    listening(address)
    config = uvicorn.Config(
        app, log_config=None, access_log=False, timeout_graceful_shutdown=_SECONDS_TO_FINISH
    )
    sys.setswitchinterval(_SECONDS_A_THREAD)
    # uvicorn passes the signal on once it has stopped. By default nothing would then be closed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvicorn.Server(config).run([listener])
