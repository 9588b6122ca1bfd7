"""Who may ask, and how much they may send. It is settled before a request's body is read."""

import ipaddress
import re
import secrets
from collections.abc import Iterable

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from pydantic import SecretStr
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.errors import InputError
from engine.settings import ServerSettings
from leian.http.problems import problem

API = "/api/v1"

_OPEN = re.compile(rf"/|/page/.*|{API}/(health|openapi\.json)")
# What a read key may POST: these change neither the corpus nor anyone's jobs.
_READING = re.compile(rf"{API}/(parse|searches(/.*)?)")
_UPLOADS = re.compile(rf"{API}/(parse|ingests|batches)")
_KEY = re.compile(r"[!-~]{16,}")
_MEGABYTE = 2**20
# The longest query, with every character escaped, and its filters.
_JSON_MEGABYTES = 2
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}

# It only tells OpenAPI of the keys, which `Guard` checks.
KEYED = Depends(HTTPBearer(auto_error=False, description="A read or write key, if any are set."))


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def check_exposure(settings: ServerSettings, host: str) -> None:
    """Refuse to start with a weak key, or to serve other machines with none."""
    keys = [key.get_secret_value() for key in (*settings.read_keys, *settings.write_keys)]
    if not all(map(_KEY.fullmatch, keys)):
        raise InputError("a key in [server] needs 16 or more ASCII characters, with no spaces")
    if set(settings.read_keys) & set(settings.write_keys):
        raise InputError("a key is in both server.read_keys and server.write_keys: keep it in one")
    if not keys and not is_loopback(host):
        raise InputError(
            f"serving on {host} lets other machines in: set server.read_keys or "
            "server.write_keys first, or leave out --host"
        )


def _among(given: str, keys: Iterable[SecretStr]) -> bool:
    return any(secrets.compare_digest(given.encode(), k.get_secret_value().encode()) for k in keys)


class Guard:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(scope["path"], received)
            return message

        async def hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        try:
            self._check(Request(scope))
        except HTTPException as refusal:
            app = problem(refusal.status_code, refusal.detail, refusal.headers)
        return await app(scope, counted, hardened)

    def _check(self, request: Request) -> None:
        path, headers = request.scope["path"], request.headers
        host = headers.get("host", "").lower()
        keyed = self.settings.read_keys or self.settings.write_keys
        # Another site can point its own name at this machine, but it cannot know a key.
        if not keyed and not is_loopback(re.sub(r":\d*$", "", host)):
            raise HTTPException(403, "this server answers only as localhost: use that, or set keys")
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "pages of other origins may not use this server: use its own")
        if not _OPEN.fullmatch(path):
            if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
                raise HTTPException(403, "other sites may not use this server: use its own page")
            if keyed:
                writes = request.method not in ("GET", "HEAD") and not _READING.fullmatch(path)
                self._check_key(headers.get("authorization", ""), writes)
        self._check_size(path, int(headers.get("content-length", 0)))

    def _check_key(self, authorization: str, writes: bool) -> None:
        scheme, _, key = authorization.partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        if _among(key, self.settings.write_keys):
            return
        if not _among(key, self.settings.read_keys):
            lack = "the API key is wrong" if key else "an API key is needed"
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(401, f"{lack}: send Authorization: Bearer KEY", challenge)
        if writes:
            raise HTTPException(403, "this key may only read: use a write key")

    def _check_size(self, path: str, size: int) -> None:
        most = self.settings.upload_megabytes if _UPLOADS.fullmatch(path) else _JSON_MEGABYTES
        if size > most * _MEGABYTE:
            raise HTTPException(413, f"the request is over {most} MB: split or shorten it")
