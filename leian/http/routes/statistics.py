"""The cases for and against, and what courts award."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from engine import limits
from engine.law.judgment import Side
from engine.results.sides import Sides
from engine.results.statistics import FigureCases, Stats
from leian.http import downloads
from leian.http.bodies import Matched, Name, Names, arguments
from leian.http.service import Served, Service

router = APIRouter(tags=["statistics"])


class NewStats(Matched):
    """The close cases of a `search`, or all that match; with both, the close cases that match."""

    search: int | None = None
    charges: Names = Field([], description="Whose sentences count. With none, the causes.")
    circumstances: Names = Field([], examples=[["自首"]])
    without: Names = Field([], description="Circumstances that were not found.")
    kind: Name | None = Field(None, description="The claim to draw and to break down.")
    ours: float | Name | None = Field(None, description="Our case's sum, to mark.")
    every_suit: bool = Field(False, description="Count each of a series of suits.")


class NewFigure(NewStats):
    figure: Name = Field(examples=["total"], description="Its path in the statistics.")
    page: int = Field(1, ge=1)
    k: int = Field(20, ge=1, le=limits.HITS)


@router.get("/searches/{search_id}/sides")
def sides(
    service: Served, search_id: int, side: Side, k: Annotated[int, Query(ge=1, le=limits.HITS)] = 5
) -> Sides:
    """The closest cases for and against a side. In a crime, `defendant` is the defence."""
    with service.turn(service.locks.searching):
        return service.leian.sides(search_id, side, k=k)


def _turn(service: Service, body: NewStats) -> AbstractContextManager[None]:
    """Only a search's close cases need the model."""
    return service.admitted() if body.search is None else service.turn(service.locks.searching)


@router.post("/stats")
def stats(service: Served, body: NewStats) -> Stats:
    """Who won, what was awarded, and the sentences."""
    with _turn(service, body):
        return service.leian.stats(**arguments(body))


@router.post("/stats/cases")
def cases_behind(service: Served, body: NewFigure) -> FigureCases:
    """The cases in one figure, with the court's words."""
    with _turn(service, body):
        return service.leian.cases_behind(**arguments(body))


@router.post("/stats/export", **downloads.described("xlsx"))
def export_stats(service: Served, body: NewStats, mask: bool = True) -> Response:
    """The statistics as a workbook with charts."""

    def write(out: Path) -> None:
        service.leian.stats(out=out, mask=mask, **arguments(body))

    with _turn(service, body):
        return downloads.download(service.settings.data_dir, "stats", "xlsx", write)
