"""Who may ask, and how much they may send. It is settled before a request's body is read."""

import hashlib
import ipaddress
import re
import secrets
from collections.abc import Iterable

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from pydantic import SecretStr
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.errors import InputError, failure
from engine.settings import ServerSettings
from engine.store.owners import Viewer, viewing_as
from leian.http.problems import Refusal, problem

API = "/api/v1"

_OPEN = re.compile(rf"/|/page/.*|{API}/(health|openapi\.json)")
# What a read key may POST or DELETE: these change neither the corpus nor another key's work.
_READING = re.compile(rf"{API}/(parse|verify(/file)?|find(/export)?|stats(/.*)?|searches(/.*)?)")
_UPLOADS = re.compile(rf"{API}/(parse|verify/file|ingests|batches)")
_KEY = re.compile(r"[!-~]{16,}")
_SECOND_KEY = "leian-second-key"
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
    "Vary": "Accept-Language",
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
        raise InputError("weak_key")
    if set(settings.read_keys) & set(settings.write_keys):
        raise InputError("key_in_both_lists")
    if not keys and not is_loopback(host):
        raise InputError("keys_needed_to_serve", host=host)


def _among(given: str, keys: Iterable[SecretStr]) -> bool:
    return any(secrets.compare_digest(given.encode(), k.get_secret_value().encode()) for k in keys)


def _owner(key: str) -> str:
    return hashlib.sha256(f"leian owner {key}".encode()).hexdigest()[:32]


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

        app, request, viewer = self.app, Request(scope), None
        try:
            viewer = self._check(request)
        except Refusal as refusal:
            app = problem(request, refusal.status_code, refusal.failure, refusal.headers)
        with viewing_as(viewer):
            return await app(scope, counted, hardened)

    def _check(self, request: Request) -> Viewer | None:
        viewer = None
        path, headers = request.scope["path"], request.headers
        host = headers.get("host", "").lower()
        keyed = self.settings.read_keys or self.settings.write_keys
        # Another site can point its own name at this machine, but it cannot know a key.
        if not keyed and not is_loopback(re.sub(r":\d*$", "", host)):
            raise Refusal(403, failure("localhost_only"))
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            raise Refusal(403, failure("foreign_origin"))
        if not _OPEN.fullmatch(path):
            if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
                raise Refusal(403, failure("foreign_site"))
            if keyed:
                viewer = self._viewer(request)
        self._check_size(path, int(headers.get("content-length", 0)))
        return viewer

    def _viewer(self, request: Request) -> Viewer:
        """Whoever holds two keys may send both, and sees what either made."""
        settings, method = self.settings, request.method
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        known = (*settings.read_keys, *settings.write_keys)
        if not _among(key, known):
            lack = failure("wrong_key") if key else failure("key_needed")
            raise Refusal(401, lack, {"WWW-Authenticate": "Bearer"})
        writer = _among(key, settings.write_keys)
        if not (writer or method in ("GET", "HEAD") or _READING.fullmatch(request.scope["path"])):
            raise Refusal(403, failure("read_only_key"))
        second = request.headers.get(_SECOND_KEY, "").strip()
        keys = (key, second) if _among(second, known) else (key,)
        if writer:
            sees_unowned = settings.unowned != "nobody"
        else:
            sees_unowned = settings.unowned == "all_keys" and method != "DELETE"
        return Viewer(tuple(map(_owner, keys)), sees_unowned)

    def _check_size(self, path: str, size: int) -> None:
        most = self.settings.upload_megabytes if _UPLOADS.fullmatch(path) else _JSON_MEGABYTES
        if size > most * _MEGABYTE:
            raise Refusal(413, failure("request_too_large", limit=most))
