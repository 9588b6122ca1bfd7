"""The judgments and their causes."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, File, Query

from engine.store.watches import Dependents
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
def list_causes(service: Served) -> list[CauseCount]:
    """The corpus's causes, the largest first. A judgment counts under each of its causes."""
    return [CauseCount(*cause) for cause in service.leian.causes().items()]


@router.get("/documents/{id:path}")
def get_document(service: Served, id: str) -> Document:
    return service.leian.show(id)


@router.get("/dependents")
def list_dependents(service: Served, id: Annotated[list[str], Query()]) -> Dependents:
    """The saved searches that deleting these judgments would delete."""
    return service.leian.dependents(*id)


@router.delete("/documents/{id:path}", status_code=204)
def delete_document(service: Served, id: str) -> None:
    """Remove a judgment and all that quotes it, and keep later ingests from adding it."""
    with service.alone():
        service.leian.delete(id)


@router.post("/parse")
def parse(service: Served, body: Annotated[Upload, File()]) -> Document:
    """Read the judgment or the facts in a file, without storing them."""
    with service.admitted(), uploads.saved(service.settings.data_dir, body.file) as path:
        return service.leian.parse(path, encoding=body.encoding)
