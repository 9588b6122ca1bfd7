"""The judgments and their causes."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, File

from leian.documents import Document
from leian.http import uploads
from leian.http.bodies import Upload
from leian.http.service import Served

router = APIRouter(tags=["corpus"])


@dataclass(frozen=True)
class CauseCount:
    name: str
    judgments: int


@router.get("/causes")
def list_causes(leian: Served) -> list[CauseCount]:
    """The corpus's causes, the largest first. A judgment counts under each of its causes."""
    return [CauseCount(*cause) for cause in leian.causes().items()]


@router.get("/documents/{id:path}")
def get_document(leian: Served, id: str) -> Document:
    return leian.show(id)


@router.delete("/documents/{id:path}", status_code=204)
def delete_document(leian: Served, id: str) -> None:
    """Remove a judgment and all that quotes it, and keep later ingests from adding it."""
    with leian.alone():
        leian.delete(id)


@router.post("/parse")
def parse(leian: Served, body: Annotated[Upload, File()]) -> Document:
    """Read the judgment or the facts in a file, without storing them."""
    with leian.admitted(), uploads.saved(body.file) as path:
        return leian.parse(path, encoding=body.encoding)
