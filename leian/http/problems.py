"""Every failure is a status, and one line that says why."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from json import JSONDecodeError
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from engine.errors import InputError, LeianError, NotFoundError
from engine.serialising import storable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_DETAIL_CHARACTERS = 1_000


@dataclass(frozen=True)
class Problem:
    """`detail` names the cause and the fix."""

    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused, or too many are under way."},
    503: {"model": Problem, "description": "A server or model is down, or busy."},
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    retry = {"Retry-After": str(_RETRY_SECONDS)} if status in (429, 503) else {}
    line = storable(" ".join(detail.split()))[:_DETAIL_CHARACTERS]
    return JSONResponse({"detail": line}, status, {**retry, **(headers or {})})


async def _from_leian(request: Request, error: LeianError) -> JSONResponse:
    status = {InputError: 422, NotFoundError: 404}.get(type(error), 503)
    if status == 503:
        log.warning("%s", error)
    database = request.app.state.service.backends.database.name
    detail = str(error).replace(f"the database {database}", "the database")
    return problem(status, detail.replace(database, "the database"))


async def _from_system(request: Request, error: OSError) -> JSONResponse:
    log.warning("%s", error)
    return problem(503, f"the server cannot use its disk: {error.strerror}")


async def _from_http(request: Request, error: HTTPException) -> JSONResponse:
    return problem(error.status_code, error.detail, error.headers)


async def _from_validation(request: Request, error: RequestValidationError) -> JSONResponse:
    if isinstance(error.body, bytes) or isinstance(error.__cause__, JSONDecodeError):
        return problem(422, "the body is not JSON: send JSON, as application/json")
    faults = (f"{'.'.join(map(str, e['loc'][1:] or e['loc']))}: {e['msg']}" for e in error.errors())
    return problem(422, "; ".join(faults))


HANDLERS: dict[Any, Any] = {
    LeianError: _from_leian,
    OSError: _from_system,
    HTTPException: _from_http,
    RequestValidationError: _from_validation,
}
