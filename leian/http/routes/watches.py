"""Saved searches, and what the nightly run did to them."""

from fastapi import APIRouter

from engine.store.owners import viewing_as
from engine.store.watches import Watch
from leian.http import views
from leian.http.bodies import NewWatch
from leian.http.service import Served
from leian.http.translation import Translating
from workers import nightly
from workers.nightly import NightlyReport, WatchNight

router = APIRouter(tags=["saved searches"])


@router.post("/watches", status_code=201)
def watch(service: Served, body: NewWatch) -> Watch:
    """Save a search, with the questions asked of it, for the nightly run to keep current."""
    return service.leian.watch(body.search_id, name=body.name)


@router.get("/watches")
def list_watches(service: Served) -> list[Watch]:
    return service.leian.watches()


@router.get("/watches/{watch_id}/history")
def watch_history(service: Served, translator: Translating, watch_id: int) -> list[WatchNight]:
    """The nights that changed its hits, or failed it, the latest first."""
    return list(map(translator.job, service.leian.watch_history(watch_id)))


@router.post("/watches/{watch_id}/seen")
def mark_seen(service: Served, watch_id: int, search_id: int | None = None) -> Watch:
    """Take the hits of a run, by default the latest, out of `new`."""
    return service.leian.mark_seen(watch_id, search=search_id)


@router.delete("/watches/{watch_id}", status_code=204)
def unwatch(service: Served, watch_id: int) -> None:
    service.leian.unwatch(watch_id)


@router.post("/nightly", status_code=202)
def start_night(service: Served, translator: Translating) -> NightlyReport:
    """Start today's run now, for every key's saved searches. There is one run a date."""
    with service.admitted(), viewing_as(None):
        job_id = service.leian.nightly(wait=False).job_id
    return translator.night(nightly.report(service.backends, job_id))


@router.get("/nightly")
def last_night(service: Served, translator: Translating) -> NightlyReport | None:
    """The latest nightly run, or null before the first."""
    report = views.last_night(service.backends)
    return report and translator.night(report)
