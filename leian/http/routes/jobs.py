"""Uploads, and the jobs that they start."""

from typing import Annotated, get_args

from fastapi import APIRouter, File, Query, Response

from leian.http import downloads, uploads, views
from leian.http.bodies import NewBatch, NewIngest, arguments
from leian.http.service import Served
from leian.http.translation import Translating
from workers.jobs import ListedKind, RowFate
from workers.reports import JobRow
from workers.store.forgetting import Forgotten

router = APIRouter(tags=["jobs"])


@router.post("/ingests", status_code=202)
def ingest(
    service: Served, translator: Translating, body: Annotated[NewIngest, File()]
) -> views.JobView:
    """Add the judgments in files or zips to the corpus."""
    with service.admitted(), uploads.all_saved(service.settings.data_dir, body.file) as paths:
        job = service.leian.ingest(*paths, **arguments(body), wait=False)
        return translator.job(views.job(service.backends, job.job_id))


@router.post("/batches", status_code=202)
def batch(
    service: Served, translator: Translating, body: Annotated[NewBatch, File()]
) -> views.JobView:
    """Search for each row of a sheet, and put `questions` to the hits."""
    with service.admitted(), uploads.saved(service.settings.data_dir, body.file) as path:
        job = service.leian.batch(path, **arguments(body), wait=False)
        return translator.job(views.job(service.backends, job.job_id))


@router.get("/jobs")
def list_jobs(
    service: Served,
    translator: Translating,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    kind: Annotated[tuple[ListedKind, ...], Query()] = (),
    before: Annotated[int | None, Query(ge=0, le=2**53, description="The last id seen.")] = None,
) -> list[views.JobView]:
    """Ingests, batches and nightly runs, the newest first."""
    return [
        translator.job(views.job(service.backends, job.job_id))
        for job in service.leian.jobs.latest(limit, kinds=kind, before=before)
    ]


@router.get("/jobs/{job_id}")
def get_job(service: Served, translator: Translating, job_id: int) -> views.JobView:
    return translator.job(views.job(service.backends, job_id))


@router.get("/jobs/{job_id}/rows")
def list_rows(
    service: Served,
    translator: Translating,
    job_id: int,
    after: Annotated[int, Query(ge=0, le=2**53, description="The last `number` seen.")] = 0,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 100,
    remarks_only: bool = False,
    outcome: RowFate | None = None,
) -> list[JobRow]:
    """What became of each row of input, or only of those with a reason or a notice."""
    rows = service.leian.jobs.rows(
        job_id, outcome=outcome, remarks_only=remarks_only, after=after, limit=limit
    )
    return [translator.row(views.without_path(row)) for row in rows]


@router.post("/jobs/{job_id}/cancel")
def cancel_job(service: Served, translator: Translating, job_id: int) -> views.JobView:
    """Start no more of a job's work. What is done stays."""
    return translator.job(views.job(service.backends, service.leian.jobs.cancel(job_id).job_id))


@router.post("/jobs/{job_id}/resume", status_code=202)
def resume_job(service: Served, translator: Translating, job_id: int) -> views.JobView:
    """Carry on a job that was cancelled or stopped."""
    return translator.job(
        views.job(service.backends, service.leian.jobs.resume(job_id, wait=False).job_id)
    )


@router.get("/jobs/{job_id}/export", **downloads.described(*get_args(downloads.Format)))
def export_job(
    service: Served, job_id: int, format: downloads.Format = "xlsx", mask: bool = True
) -> Response:
    """A batch's results so far, or an ingest's outcomes."""
    with service.admitted():
        return downloads.download(
            service.settings.data_dir,
            f"job-{job_id}",
            format,
            lambda out: service.leian.jobs.export(job_id, out, mask=mask),
        )


@router.delete("/jobs/{job_id}")
def forget_job(service: Served, job_id: int) -> Forgotten:
    """Erase a job for good. A batch goes with its searches; an ingest's judgments stay."""
    with service.admitted():
        return service.leian.forget(job=job_id)
