"""Every failure is a status, a code, and one line in the client's language that says why."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from json import JSONDecodeError
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from engine.errors import Failure, InputError, LeianError, NotFoundError, failure
from engine.faults import system_fault, value_fault
from engine.serialising import rewritten, storable
from leian import catalogue
from leian.http.translation import Translator

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_DETAIL_CHARACTERS = 1_000
_FAULTS_TOLD = 10
# What the page calls the fields that its users type in.
_FIELDS = {
    "text": failure("field_text"),
    "question": failure("field_question"),
    "questions": failure("field_questions"),
    "causes": failure("field_causes"),
    "k": failure("field_k"),
    "columns": failure("field_columns"),
    "file": failure("field_file"),
    "name": failure("field_name"),
    "court": failure("field_court"),
    "higher_court": failure("field_higher_court"),
    "author": failure("field_author"),
    "filters.date_from": failure("field_date_from"),
    "filters.date_to": failure("field_date_to"),
}


@dataclass(frozen=True)
class Problem:
    """`code` is for programs, and is the same in every language.

    `detail` names the cause and the fix: in Chinese under `Accept-Language: zh`, else in English.
    """

    code: str
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused, or too many are under way."},
    503: {"model": Problem, "description": "A server or model is down, or busy."},
}


class Refusal(HTTPException):
    """A failure with a status of its own. FastAPI lets no other kind out of reading a body."""

    def __init__(
        self, status: int, cause: Failure, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, cause.code, headers)
        self.failure = cause


@contextmanager
def paths_hidden(folder: Path) -> Iterator[None]:
    """A failure calls a file in `folder` by its name alone."""
    try:
        yield
    except LeianError as error:
        named = rewritten(error.failure, lambda text: text.replace(f"{folder}{os.sep}", ""))
        raise type(error).of(named) from None


def problem(
    request: Request, status: int, cause: Failure, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    retry = {"Retry-After": str(_RETRY_SECONDS)} if status in (429, 503) else {}
    line = storable(" ".join(Translator(request).word(cause).split()))[:_DETAIL_CHARACTERS]
    return JSONResponse({"code": cause.code, "detail": line}, status, {**retry, **(headers or {})})


async def _from_leian(request: Request, error: LeianError) -> JSONResponse:
    status = {InputError: 422, NotFoundError: 404}.get(type(error), 503)
    if status == 503:
        log.warning("%s", error)
    return problem(request, status, error.failure)


async def _from_system(request: Request, error: OSError) -> JSONResponse:
    log.warning("%s", error)
    return problem(request, 503, failure("server_disk", reason=system_fault(error)))


async def _from_http(request: Request, error: HTTPException) -> JSONResponse:
    match error:
        case Refusal():
            cause = error.failure
        case HTTPException(status_code=404):
            cause = failure("no_such_route")
        case HTTPException(status_code=405):
            cause = failure("method_not_allowed", method=request.method)
        case _:
            cause = failure("request_unreadable", reason=error.detail)
    return problem(request, error.status_code, cause, error.headers)


async def _from_validation(request: Request, error: RequestValidationError) -> JSONResponse:
    if isinstance(error.body, bytes) or isinstance(error.__cause__, JSONDecodeError):
        return problem(request, 422, failure("body_not_json"))
    faults = catalogue.joined(map(_field_fault, error.errors()[:_FAULTS_TOLD]))
    return problem(request, 422, failure("invalid_request", faults=faults))


def _field_fault(error: Mapping[str, Any]) -> Failure:
    key = ".".join(map(str, error["loc"][1:] or error["loc"]))
    named = _FIELDS.get(key) or _FIELDS.get(key.partition(".")[0]) or key
    return failure("field_fault", field=named, reason=value_fault(error))


async def _from_bug(request: Request, error: Exception) -> JSONResponse:
    """Starlette raises it again after this answer, so the server logs its traceback."""
    return problem(request, 500, failure("internal_error"))


HANDLERS: dict[Any, Any] = {
    LeianError: _from_leian,
    OSError: _from_system,
    HTTPException: _from_http,
    RequestValidationError: _from_validation,
    Exception: _from_bug,
}
