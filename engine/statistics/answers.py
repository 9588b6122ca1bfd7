"""A search's answers, of which a summary counts one for each case."""

from dataclasses import replace

from engine.backends import Backends
from engine.results.questions import AskResult
from engine.statistics.counting import counted
from engine.store import answers, digests, searches


def answers_of(backends: Backends, search_id: int) -> list[AskResult]:
    """Those from a reversed judgment, or from a second document of one case, are `superseded`."""
    with backends.database.read() as connection:
        asked = answers.of_search(connection, search_id, backends)
        hits = list(searches.ranking(connection, search_id)) if asked else []
    cases = counted(backends, hits, every_suit=True)
    with backends.database.read() as connection:
        ids = set(digests.ids_of(connection, [*cases.reversed, *cases.same_case]).values())
    return [
        AskResult(one.question, tuple(replace(a, superseded=a.id in ids) for a in one.answers))
        for one in asked
    ]
