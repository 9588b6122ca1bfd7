"""What each defendant got for a charge, a range of sums and some circumstances."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import get_args

from engine.errors import InputError
from engine.law.digest import Digest, SentenceDigest
from engine.law.held import Penalty
from engine.law.holdings import circumstances
from engine.law.reference.causes import ancestors, case_type_of, families, normalise_causes
from engine.results.statistics import CircumstanceFigures, SentenceFigures, SentenceTerms
from engine.statistics.figures import Ledger, Member, grouped, largest_first, measured, rounded

Sentences = Sequence[Member[SentenceDigest]]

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


def sentence_figures(
    ledger: Ledger, cases: Mapping[int, Digest], terms: SentenceTerms
) -> SentenceFigures:
    charged = [
        Member(key, one)
        for key, digest in cases.items()
        for one in digest.sentences
        if not terms.charges or _is_among(one.charge, terms.charges)
    ]
    combined = grouped(charged, attrgetter("combined"))
    within = grouped(combined[False], lambda one: _is_within(one, terms))
    counted = _meeting(within[True], terms)
    penalties, charges = (grouped(counted, attrgetter(name)) for name in ("penalty", "charge"))
    read = grouped(counted, _is_read)
    suspended = [one for one in read[True] if one.item.suspended]
    silent = [
        Member(key, digest)
        for key, digest in cases.items()
        if digest.criminal and digest.decided and not digest.is_read
    ]
    return SentenceFigures(
        terms=terms,
        count=ledger.count("sentences/count", counted),
        months=ledger.quartiles("sentences/months", measured(counted, _months)),
        suspended=ledger.count("sentences/suspended", suspended),
        share_suspended=rounded(len(suspended) / len(read[True])) if read[True] else None,
        fine=ledger.quartiles("sentences/fine", measured(counted, attrgetter("fine"))),
        fine_unread=ledger.count(
            "sentences/fine_unread",
            [one for one in counted if one.item.fined and not one.item.fine],
        ),
        penalties=ledger.frequencies(
            "sentences/penalties", penalties, filter(penalties.get, get_args(Penalty))
        ),
        charges=ledger.frequencies("sentences/charges", charges, largest_first(charges)),
        unread=ledger.count("sentences/unread", read[False]),
        combined=ledger.count("sentences/combined", _meeting(combined[True], terms)),
        amount_unread=ledger.count("sentences/amount_unread", _meeting(within[None], terms)),
        cases_unread=ledger.count("sentences/cases_unread", silent),
        by_circumstance=tuple(_by_circumstance(ledger, within[True])),
    )


def _meeting(sentences: Sentences, terms: SentenceTerms) -> Sentences:
    needed, barred = set(terms.circumstances), set(terms.without)
    if not (needed or barred):
        return sentences
    return [
        one
        for one in sentences
        if needed.issubset(one.item.circumstances) and barred.isdisjoint(one.item.circumstances)
    ]


def _by_circumstance(ledger: Ledger, sentences: Sentences) -> Iterator[CircumstanceFigures]:
    groups = defaultdict[str, list[Member[SentenceDigest]]](list, {"any": list(sentences)})
    for one in sentences:
        for name in one.item.circumstances:
            groups[name].append(one)
    for name in largest_first(groups):
        path, own = f"sentences/by_circumstance/{name}", groups[name]
        yield CircumstanceFigures(
            name,
            ledger.count(f"{path}/count", own),
            ledger.quartiles(f"{path}/months", measured(own, _months)),
            ledger.count(f"{path}/suspended", [one for one in own if one.item.suspended]),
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
