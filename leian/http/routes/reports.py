"""The similar-case search report."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from engine import limits
from engine.law.judgment import Side
from leian.http import downloads
from leian.http.bodies import Name
from leian.http.service import Served

router = APIRouter(prefix="/searches", tags=["searches"])


class NewReport(BaseModel):
    """`court` hears the case. `hits` are the ids to set out in full, or else each tier's best."""

    model_config = ConfigDict(extra="forbid")

    court: Name
    higher_court: Name | None = None
    author: Name | None = None
    hits: list[Name] | None = Field(None, max_length=limits.HITS)
    issues: list[Name] = Field([], max_length=100, description="With none, some are proposed.")
    side: Side | None = Field(None, description="By the roles at first instance.")
    also: list[int] = Field([], max_length=100, description="Further searches to combine.")
    full_text: bool = Field(False, description="Append each judgment that is set out or quoted.")
    mask: bool = True


@router.post("/{search_id}/report", **downloads.described("docx"))
def report(service: Served, search_id: int, body: NewReport) -> Response:
    """The similar-case search report (类案检索报告)."""
    with service.modelling(service.locks.searching) as give_way:
        return downloads.download(
            service.settings.data_dir,
            f"report-{search_id}",
            "docx",
            lambda out: service.leian.report(search_id, out, **dict(body), progress=give_way),
        )
