"""A draft's citations, checked against the corpus. The draft is not stored."""

from typing import Annotated

from fastapi import APIRouter, File

from engine.results.verification import Verification
from leian.http import uploads
from leian.http.bodies import Draft, Upload
from leian.http.service import Served

router = APIRouter(prefix="/verify", tags=["verify"])


@router.post("")
def verify(service: Served, body: Draft) -> Verification:
    """Each case number, article and quotation: found, differing, or not in this corpus."""
    with service.admitted():
        return service.leian.verify(body.text)


@router.post("/file")
def verify_file(service: Served, body: Annotated[Upload, File()]) -> Verification:
    """The same, of a file."""
    with service.admitted(), uploads.saved(service.settings.data_dir, body.file) as path:
        return service.leian.verify(file=path, encoding=body.encoding)
