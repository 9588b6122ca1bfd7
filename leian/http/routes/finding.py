"""Judgments by number, name, article and keywords. A query is posted, to stay out of logs."""

from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from engine.results.found import FindResult
from leian.http import downloads
from leian.http.bodies import NewFind, Sorted, arguments
from leian.http.service import Served

router = APIRouter(prefix="/find", tags=["find"])


@router.post("")
def find(service: Served, body: NewFind) -> FindResult:
    """Count the matches, and give a page of them. With `keep`, they are stored as a search."""
    with service.modelling(service.locks.searching) if body.keep else service.admitted():
        return service.leian.find(**arguments(body))


@router.post("/export", **downloads.described("xlsx", "csv", "jsonl"))
def export_found(
    service: Served,
    body: Sorted,
    format: Literal["xlsx", "csv", "jsonl"] = "xlsx",
    mask: bool = True,
) -> Response:
    """Every match, a row for each."""

    def write(out: Path) -> None:
        service.leian.find(**arguments(body), out=out, mask=mask)

    with service.admitted():
        return downloads.download(service.settings.data_dir, "found", format, write)
