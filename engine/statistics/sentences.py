"""What each defendant got for a charge, a range of sums and some circumstances."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import methodcaller, not_
from typing import get_args

from engine.errors import InputError
from engine.law.digest import SentenceDigest
from engine.law.held import Penalty
from engine.law.holdings import circumstances
from engine.law.reference.causes import ancestors, case_type_of, families, normalise_causes
from engine.results.statistics import CircumstanceFigures, SentenceFigures, SentenceTerms
from engine.statistics.figures import Ledger, largest_first, rounded
from engine.statistics.members import Members

_BETWEEN = re.compile(r"[\s,，、;；]+")
_TERMS = ("prison", "detention", "surveillance")


def charges_among(causes: Iterable[str]) -> tuple[str, ...]:
    return tuple(cause for cause in normalise_causes(causes) if case_type_of(cause) == "criminal")


def read_charges(typed: Sequence[str]) -> tuple[str, ...]:
    for name in typed:
        if not charges_among([name]):
            raise InputError("charge_unknown", name=name[:60])
    return charges_among(typed)


def read_circumstances(typed: Iterable[str]) -> tuple[str, ...]:
    """Each by its name, its Chinese term or a part of that, or the words of a court."""
    words = (word for one in typed for word in _BETWEEN.split(one.lower()) if word)
    return tuple(dict.fromkeys(map(_circumstance, words)))


def _circumstance(word: str) -> str:
    labels = circumstances.LABELS
    names = [name for name, label in labels.items() if word in (name, label)]
    names = names or [name for name, label in labels.items() if len(word) > 1 and word in label]
    names = names or [name for name, *span in circumstances.named(word) if span == [0, len(word)]]
    if len(names) != 1:
        raise InputError("circumstance_unknown", name=word[:60], choices=list(labels.values()))
    return names[0]


@lru_cache(4096)
def _is_among(charge: str, charges: tuple[str, ...]) -> bool:
    own = families([charge])
    return bool({*own, *(above for one in own for above in ancestors(one))} & {*families(charges)})


def sentence_figures(ledger: Ledger, cases: Members, terms: SentenceTerms) -> SentenceFigures:
    needed, barred = set(terms.circumstances), set(terms.without)

    def meeting(sentences: Members) -> Members:
        return sentences.where(
            "circumstances", lambda own: needed <= {*own} and not barred & {*own}
        )

    charged = cases.parts("sentences")
    if terms.charges:
        charged = charged.where("charge", lambda charge: _is_among(charge, terms.charges))
    combined = charged.grouped("combined")
    within = combined[False].grouped(lambda one: _is_within(one, terms))
    counted = meeting(within[True])
    penalties, charges, read = (counted.grouped(one) for one in ("penalty", "charge", _is_read))
    suspended = read[True].where("suspended")
    silent = cases.where("criminal").where("decided").where("is_read", not_)
    return SentenceFigures(
        terms=terms,
        count=ledger.count("sentences/count", counted),
        months=ledger.quartiles("sentences/months", counted.measured(_months)),
        suspended=ledger.count("sentences/suspended", suspended),
        share_suspended=rounded(len(suspended) / len(read[True])) if read[True] else None,
        fine=ledger.quartiles("sentences/fine", counted.measured("fine")),
        fine_unread=ledger.count(
            "sentences/fine_unread", counted.where("fined").where("fine", not_)
        ),
        penalties=ledger.frequencies(
            "sentences/penalties", penalties, filter(penalties.get, get_args(Penalty))
        ),
        charges=ledger.frequencies("sentences/charges", charges, largest_first(charges)),
        unread=ledger.count("sentences/unread", read[False]),
        combined=ledger.count("sentences/combined", meeting(combined[True])),
        amount_unread=ledger.count("sentences/amount_unread", meeting(within[None])),
        cases_unread=ledger.count("sentences/cases_unread", silent),
        by_circumstance=tuple(_by_circumstance(ledger, within[True])),
    )


def _by_circumstance(ledger: Ledger, sentences: Members) -> Iterator[CircumstanceFigures]:
    groups = {"any": sentences} | {
        name: sentences.where("circumstances", methodcaller("count", name))
        for name in circumstances.LABELS
    }
    for name in sorted(largest_first(groups), key=lambda name: name != "any"):
        path, own = f"sentences/by_circumstance/{name}", groups[name]
        yield CircumstanceFigures(
            name,
            ledger.count(f"{path}/count", own),
            ledger.quartiles(f"{path}/months", own.measured(_months)),
            ledger.count(f"{path}/suspended", own.where("suspended")),
        )


def _is_within(sentence: SentenceDigest, terms: SentenceTerms) -> bool | None:
    if terms.amount_from is None and terms.amount_to is None:
        return True
    if sentence.amount is None:
        return None
    high = math.inf if terms.amount_to is None else terms.amount_to
    return (terms.amount_from or 0) <= sentence.amount <= high


def _months(sentence: SentenceDigest) -> float | None:
    return sentence.months if sentence.penalty in _TERMS else None


def _is_read(sentence: SentenceDigest) -> bool:
    return sentence.months is not None if sentence.penalty in _TERMS else bool(sentence.penalty)
