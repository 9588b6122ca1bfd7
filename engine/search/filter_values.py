"""Filters as people give them: a dictionary, several names in one value, a year for a date."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from engine.errors import InputError
from engine.law.elements.schema_files import Schemas
from engine.law.reference.courts import court_level, courts_named, normalise_province
from engine.law.statutes.provisions import parse_provisions
from engine.law.statutes.titles import is_known
from engine.law.text.width import narrowed_solid
from engine.law.values.dates import read_date
from engine.law.values.figures import whole
from engine.results.filters import Filters, phrases_in
from engine.search.element_filters import read_element_tests, read_figure

GivenFilters = Filters | Mapping[str, Any] | None

_NAMES = tuple(field.name for field in fields(Filters))
_DAY_OF_A_YEAR = {"date_from": "01-01", "date_to": "12-31"}
_ITEM = re.compile(r"[^\s,，、;；/／]+")
_COMMA = re.compile("[,，;；]")
# No list of names is longer, and what is longer is left whole, to be refused or to match nothing.
_LONGEST_LIST = 2000


def read_filters(given: GivenFilters, schemas: Schemas | None = None) -> Filters:
    """Each value alone.

    Elements are read by the `schemas`, and are left as they were typed if there are none.
    """
    values = vars(given) if isinstance(given, Filters) else {} if given is None else given
    if not isinstance(values, Mapping):
        raise InputError("filters_form", kind=type(given).__name__)
    read: dict[str, Any] = {}
    for name, value in values.items():
        if name not in _NAMES:
            raise InputError("unknown_filter", name=str(name), choices=_NAMES)
        if value is None:
            continue
        if name in _DAY_OF_A_YEAR:
            read[name] = _day(value, _DAY_OF_A_YEAR[name])
        elif name in ("amount_from", "amount_to"):
            read[name] = whole(
                read_figure(f"{value:f}" if isinstance(value, float) else str(value))
            )
        elif name == "element" and schemas:
            tests = (
                one for text in _texts(name, value) for one in read_element_tests(text, schemas)
            )
            read[name] = tuple(dict.fromkeys(tests))
        elif name == "citable":
            if not isinstance(value, bool):
                raise InputError("citable_form", kind=type(value).__name__)
            read[name] = value
        else:
            items = (item for text in _texts(name, value) for item in _items(name, text))
            read[name] = tuple(items)
    return Filters(**read)


def _day(value: object, of_a_year: str) -> datetime.date:
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    written = str(value)
    year = written.removesuffix("年")
    if date := read_date(f"{year}-{of_a_year}" if len(year) == 4 else written):
        return date
    raise InputError("date_unreadable", written=written)


def _texts(name: str, value: Any) -> list[str]:
    texts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if wrong := [text for text in texts if not isinstance(text, str)]:
        raise InputError("filter_value_form", name=name, kind=type(wrong[0]).__name__)
    return texts


def _items(name: str, text: str) -> list[str]:
    if name == "element" or len(text) > _LONGEST_LIST:
        return [text]
    if name in ("must", "must_not"):
        return phrases_in(text) or [text]
    cut = {"court": _courts, "province": _provinces, "article": _laws}.get(name, _ITEM.findall)
    return cut(text) or [text]


def _provinces(text: str) -> list[str]:
    """One name may be spaced out, as in a heading."""
    solid = narrowed_solid(text)
    return [text] if (normalise_province(solid) or "").startswith(solid) else _ITEM.findall(text)


def _courts(text: str) -> list[str]:
    """A name may hold a space or 、 itself, so those cut the list only between two courts."""
    return [name for part in _COMMA.split(text) for name in _spaced_courts(part)]


def _spaced_courts(text: str) -> list[str]:
    names, start, end = list[str](), 0, 0
    for item in _ITEM.finditer(text):
        if not end:
            start = item.start()
        elif _names_a_court(text[start:end]) and _names_a_court(text[item.start() :]):
            names.append(text[start:end])
            start = item.start()
        end = item.end()
    return [*names, text[start:end]] if end else []


def _names_a_court(text: str) -> bool:
    return any(court_level(item) or courts_named(item) for item in _ITEM.findall(text)[:8])


def _laws(text: str) -> list[str]:
    """The reader of articles cuts its own lists, except at a space after a law's title."""
    items = text.split()
    try:
        apart = all(is_known(one.law) for item in items for one in parse_provisions([item]))
    except InputError:
        apart = False
    return items if apart else [text]
