"""Refuse a new search whose filter names no one court, or a law that is mistyped."""

from engine.backends import Backends
from engine.errors import InputError
from engine.index.text.filtering import passing
from engine.law.reference.courts import ambiguous_court, courts_named
from engine.law.statutes.provisions import parse_provisions
from engine.law.statutes.titles import is_known, similar_titles
from engine.results.filters import Filters
from engine.store import statutes


def check_filters(backends: Backends, filters: Filters) -> None:
    """A saved search is not checked again: its ambiguous court stands for every one so named."""
    passing((), filters)
    for name in filters.court:
        _check_court(backends, name)
    for law in dict.fromkeys(one.law for one in parse_provisions(filters.article)):
        check_law(backends, law)


def check_law(backends: Backends, law: str) -> None:
    """A title is taken to be mistyped only if nothing has it, and another is nearly the same."""
    if is_known(law):
        return
    with backends.database.read() as connection:
        stored = statutes.stored_editions(connection)
    if law in stored or not (near := similar_titles(law, stored)):
        return
    if not _any_passes(backends, Filters(article=(f"《{law}》",))):
        raise InputError("law_unknown_try", law=law, offer="、".join(near))


def _check_court(backends: Backends, name: str) -> None:
    """Courts of which the corpus has no judgment are no choice."""
    if len(courts := courts_named(name)) > 1:
        present = [court for court in courts if _any_passes(backends, Filters(court=(court,)))]
        if len(present) > 1:
            raise ambiguous_court(name, present)


def _any_passes(backends: Backends, filters: Filters) -> bool:
    backends.indexes.catch_up()
    return bool(backends.indexes.text.matching((), filters))
