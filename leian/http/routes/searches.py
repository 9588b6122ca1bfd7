"""Searches, the questions put to their hits, and what is handed on from them."""

from typing import get_args

from fastapi import APIRouter, Response

from engine.results.questions import AskResult
from engine.results.searches import SearchResult
from leian.http import downloads, views
from leian.http.bodies import NewQuestion, NewSearch, arguments
from leian.http.service import Served
from workers.store.forgetting import Forgotten

# A question to more hits than this is long work.
HITS_AT_ONCE = 50

router = APIRouter(prefix="/searches", tags=["searches"])


@router.post("")
def search(service: Served, body: NewSearch) -> SearchResult:
    """Find the judgments most like a case. The search is stored under its `search_id`."""
    return service.search(**arguments(body))


@router.get("/{search_id}")
def get_search(service: Served, search_id: int) -> SearchResult:
    return service.leian.stored_search(search_id)


@router.get("/{search_id}/case")
def get_case(service: Served, search_id: int) -> views.QueryText:
    """The cleaned text of the query, to set beside a hit's."""
    return views.case_of(service.backends, service.leian.stored_search(search_id))


@router.post("/{search_id}/questions", responses={202: {"model": views.JobView}})
def ask(
    service: Served, search_id: int, body: NewQuestion, response: Response
) -> AskResult | views.JobView:
    """Put a question to every hit. With over 50 hits, a job does it."""
    if not body.articles and len(service.leian.stored_search(search_id).hits) > HITS_AT_ONCE:
        response.status_code = 202
        return views.job(service.backends, service.ask_later(body.question, search_id))
    with service.modelling(service.locks.answering) as give_way:
        return service.leian.ask(
            body.question, search=search_id, articles=body.articles, progress=give_way
        )


@router.get("/{search_id}/questions")
def list_questions(service: Served, search_id: int) -> list[AskResult]:
    """Every question asked of a search, with the answers that there are so far."""
    return service.leian.answers(search_id)


@router.delete("/{search_id}/questions", status_code=204)
def remove_question(service: Served, search_id: int, question: str) -> None:
    """Drop a question and its answers from a search, and from the nightly run of it."""
    service.leian.remove_question(question, search=search_id)


@router.get("/{search_id}/export", **downloads.described(*get_args(downloads.Format)))
def export_search(
    service: Served, search_id: int, format: downloads.Format = "xlsx", mask: bool = True
) -> Response:
    """The hits and answers, laid out as a batch of one row."""
    with service.turn(service.locks.searching) if format == "xlsx" else service.admitted():
        return downloads.download(
            service.settings.data_dir,
            f"search-{search_id}",
            format,
            lambda out: service.leian.export_search(search_id, out, mask=mask),
        )


@router.delete("/{search_id}")
def forget_search(service: Served, search_id: int) -> Forgotten:
    """Erase a search for good, with its answers and every copy of its facts."""
    with service.admitted():
        return service.leian.forget(search=search_id)
