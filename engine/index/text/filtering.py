"""A search's causes and filters as one condition."""

import datetime
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.errors import InputError, failure
from engine.index.conditions import Between, Condition, Joined, OneOf
from engine.index.text import fields
from engine.law.reference.courts import court_key, courts_named, normalise_province
from engine.law.statutes.provisions import parse_provisions
from engine.law.text.width import caseless, narrowed_solid
from engine.results.filters import ElementTest, Filters, unquoted

PHRASES = 100
PHRASE_CHARACTERS = 500
ELEMENT_TESTS = 50

_CHOICE_LABELS = {
    "court_level": failure("court_level_filter"),
    "case_type": failure("case_type_filter"),
    "instance": failure("instance_filter"),
    "document_type": failure("document_type_filter"),
    "outcome": failure("outcome_filter"),
    "winner": failure("winner_filter"),
    "authority": failure("authority_filter"),
}


def passing(families: Sequence[str], filters: Filters) -> Joined:
    """Raises InputError for a filter that no judgment could meet because of how it is written."""
    if len(filters.must) + len(filters.must_not) > PHRASES:
        raise InputError("too_many_phrases", limit=PHRASES)
    named = {
        "cause": families,
        "court": [key for name in filters.court for key in _courts(name)],
        "province": list(map(_province, filters.province)),
        **{name: [_choice(name, one) for one in getattr(filters, name)] for name in fields.CHOICES},
    }
    required = [fields.tagged(kind, values) for kind, values in named.items() if values]
    if provisions := parse_provisions(filters.article):
        required.append(fields.citing_any(provisions))
    if filters.citable:
        required.append(OneOf("tags", [fields.CITABLE]))
    required += [*_days(filters), *_amounts(filters), *_elements(filters.element)]
    required += [fields.run(checked_run(unquoted(phrase))) for phrase in filters.must]
    excluded = [fields.run(checked_run(unquoted(phrase))) for phrase in filters.must_not]
    return Joined(filters=required, excluded=excluded)


def checked_run(phrase: str) -> str:
    folded = caseless(phrase)
    if not 0 < len(folded) <= PHRASE_CHARACTERS:
        raise InputError("phrase_length", length=len(folded), limit=PHRASE_CHARACTERS)
    return folded


def _choice(name: str, value: str) -> str:
    if value not in (choices := fields.CHOICES[name]):
        raise InputError(
            "unknown_filter_value", filter=_CHOICE_LABELS[name], value=value, choices=choices
        )
    return value


def _courts(name: str) -> list[str]:
    if not narrowed_solid(name):
        raise InputError("empty_court_filter")
    return list(dict.fromkeys(map(court_key, (name, *courts_named(name)))))


def _province(name: str) -> str:
    province = normalise_province(name)
    if not province:
        raise InputError("unknown_province", name=name)
    return province


def _days(filters: Filters) -> Iterator[Condition]:
    if filters.date_from or filters.date_to:
        first, last = filters.date_from or datetime.date.min, filters.date_to or datetime.date.max
        if first > last:
            raise InputError("dates_backwards", first=first, last=last)
        yield Between("day", first.toordinal(), last.toordinal())


def _amounts(filters: Filters) -> Iterator[Condition]:
    low, high = filters.amount_from, filters.amount_to
    if low is not None and high is not None and low > high:
        raise InputError("amounts_backwards", low=low, high=high)
    if low is not None or high is not None:
        yield fields.figure_between(fields.AMOUNT, low or 0, math.inf if high is None else high)


def _elements(written: Sequence[str]) -> Iterator[Condition]:
    """An element needs one of the values or ranges given for it, and to be within every bound."""
    if len(written) > ELEMENT_TESTS:
        raise InputError("too_many_element_filters", limit=ELEMENT_TESTS)
    alternatives = defaultdict[tuple[str, ...], list[Condition]](list)
    for test in map(ElementTest.of, written):
        either = [_element(name, test) for name in test.names]
        if test.sign in ("", "="):
            alternatives[test.names] += either
        else:
            yield Joined(either=either)
    yield from (Joined(either=either) for either in alternatives.values())


def _element(name: str, test: ElementTest) -> Condition:
    if not test.figures:
        return fields.tagged("element", [f"{name}={test.value}".lower() if test.sign else name])
    low = 0 if test.sign.startswith("<") else test.figures[0]
    high = math.inf if test.sign.startswith(">") else test.figures[-1]
    return fields.figure_between(name, low, high, strictly=test.sign)
