"""The application: its routes, the page, and what stands in front of both."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from anyio.to_thread import current_default_thread_limiter
from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from engine.law.elements.schema_files import Schemas
from engine.search.element_filters import typed_forms
from leian import holdings, labels, statistics_words
from leian.http import guide, monitoring, problems
from leian.http.guard import API, KEYED, Guard
from leian.http.routes import (
    articles,
    corpus,
    finding,
    jobs,
    reports,
    searches,
    statistics,
    verifying,
    watches,
)
from leian.http.service import Service

_PAGE = Path(__file__).parent.parent / "page"
# Beyond those that admitted requests may hold, so that reads and health never wait for one.
_THREADS_FOR_READS = 24
_LABELS = (
    "ANSWERS",
    "AUTHORITIES",
    "CASE_TYPES",
    "CHECKED",
    "CHECKS",
    "CONDITIONS",
    "DOCUMENT_TYPES",
    "INSTANCES",
    "OUTCOMES",
    "ROW_OUTCOMES",
    "SECTIONS",
    "STANDINGS",
    "STATUSES",
    "VERDICTS",
    "VOICES",
)

_page = APIRouter(include_in_schema=False)


@_page.get("/")
async def page() -> FileResponse:
    return FileResponse(_PAGE / "index.html")


@_page.get("/page/labels.json")
def page_labels() -> dict[str, dict[str, str]]:
    """The page calls things what the exports call them."""
    return (
        {name: getattr(labels, name) for name in _LABELS}
        | {"ELEMENTS": typed_forms(Schemas.load())}
        | holdings.TABLES
        | statistics_words.TABLES
    )


def create_app(service: Service) -> FastAPI:
    server = service.settings.server

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        current_default_thread_limiter().total_tokens = server.max_requests + _THREADS_FOR_READS
        with service.working():
            yield

    app = FastAPI(
        title="Leian (类案)",
        summary="Similar-case search over Chinese court judgments. Offsets count code points.",
        description=(
            "Under `Accept-Language: zh`, a failure's `detail`, a job's `error` and a row's "
            "`message` are in Chinese. A `code` is the same in every language."
        ),
        version=version("leian"),
        openapi_url=f"{API}/openapi.json",
        # These two load their scripts from other sites.
        docs_url=None,
        redoc_url=None,
        responses=problems.RESPONSES,
        exception_handlers=problems.HANDLERS,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.service = service
    app.state.registry = monitoring.registry_for(service)
    for routes in (
        searches,
        finding,
        reports,
        statistics,
        corpus,
        articles,
        verifying,
        jobs,
        watches,
    ):
        app.include_router(routes.router, prefix=API, dependencies=[KEYED])
    app.include_router(monitoring.router)
    app.include_router(_page)
    app.include_router(guide.router)
    # Windows may have it as text/plain, and a browser runs no module of that type.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/page", StaticFiles(directory=_PAGE))
    app.add_middleware(Guard, settings=server)
    app.add_middleware(monitoring.Timing, registry=app.state.registry)
    return app
