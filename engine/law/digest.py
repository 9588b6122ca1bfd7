"""The little of a judgment that statistics count, so that they need not load its text.

It lives here so that the parser's version covers it. The types are msgspec's and not dataclasses,
since a hundred thousand are decoded for one figure.
"""

import datetime
import hashlib
import re
from collections import Counter

from msgspec import Struct

from engine.law.elements.sides import is_organisation
from engine.law.held import Claim, Disposition, Penalty, Period, Winner, Yuan
from engine.law.holdings.convictions import penalty_of
from engine.law.holdings.favour import favoured, is_criminal, is_decided
from engine.law.holdings.history import is_unique, kind_appealed
from engine.law.judgment import Judgment, Outcome, Side
from engine.law.reference.case_numbers import case_key
from engine.law.reference.causes import families
from engine.law.reference.courts import COURT, court_key
from engine.law.text.bigrams import without_particulars
from engine.law.text.patterns import deferred
from engine.law.text.width import narrowed_solid
from engine.law.values.amounts import find_amounts

_MASKED = re.compile("[某×xX*＊]")
_COURT = deferred(COURT)
_HAN = deferred("[一-鿿]+")
# Not every defendant took part in everything.
_IN_PART = re.compile(
    r"参[与加](?:期间|[^，。；]{0,8}?(?:[\d一二两三四五六七八九十]+[次起]|[数金]额|价值))|单独"
)
_RECITAL = 6000
# A masked organisation's name of this length still says which one it is: 某某银行某某县支行.
_TELLING_NAME = 8
_OPENING = 200


class ClaimDigest(Struct, frozen=True, array_like=True, gc=False):
    """A plaintiff's `Claim`, which is at `place` among the judgment's."""

    place: int
    kind: str
    disposition: Disposition | None
    claimed: Yuan | None
    awarded: Yuan | None
    per: Period | None
    rate: int | float | None
    benchmark: bool


class SentenceDigest(Struct, frozen=True, array_like=True, gc=False):
    """A `Conviction`, which is at `place` among the judgment's.

    `amount` is the sum of the crime, where that of the whole case is this defendant's.
    `circumstances` are those that the court accepted.
    """

    place: int
    charge: str
    penalty: Penalty | None
    months: float | None
    suspended: bool
    fined: bool
    fine: Yuan | None
    combined: bool
    amount: Yuan | None
    circumstances: tuple[str, ...]


class Appeal(Struct, frozen=True, array_like=True, gc=False):
    """What a review is against. `courts` are those that it names."""

    number: str
    document_type: str | None
    courts: str


class Digest(Struct, frozen=True, array_like=True, gc=False):
    """Numbers are as `case_key` spells them. Suits that share a `series` are one plaintiff's.

    `numbered_by` is the court's key, if other courts may have used the same number.
    """

    number: str | None
    numbered_by: str
    appeal: Appeal | None
    document_type: str | None
    date: datetime.date | None
    province: str | None
    court: str | None
    outcome: Outcome | None
    criminal: bool
    decided: bool
    winner: Winner | None
    favoured: Side | None
    series: int | None
    claims: tuple[ClaimDigest, ...]
    sentences: tuple[SentenceDigest, ...]

    @property
    def is_read(self) -> bool:
        """Whether anything is known of the result."""
        return bool(self.winner or self.favoured or self.sentences)


def digest_of(judgment: Judgment) -> Digest:
    number, court = judgment.case_number, judgment.court
    if number and _MASKED.search(number):
        number = None
    return Digest(
        number=number and case_key(number),
        numbered_by=court_key(court) if number and court and not is_unique(number) else "",
        appeal=_appeal(judgment),
        document_type=judgment.document_type,
        date=judgment.date,
        province=judgment.province,
        court=court,
        outcome=judgment.outcome,
        criminal=is_criminal(judgment),
        decided=is_decided(judgment),
        winner=judgment.winner,
        favoured=favoured(judgment),
        series=_series(judgment),
        claims=_claims(judgment),
        sentences=_sentences(judgment),
    )


def crime_sum(judgment: Judgment) -> Yuan | None:
    sums = (element.value for element in judgment.elements if element.name == "amount")
    return next((one for one in sums if not isinstance(one, str | bool)), None)


def _appeal(judgment: Judgment) -> Appeal | None:
    if not (number := judgment.appealed_from):
        return None
    named = (run for run in _HAN.findall(judgment.text, 0, _RECITAL) if "法院" in run)
    courts = dict.fromkeys(_COURT.findall(" ".join(named)))
    return Appeal(case_key(number), kind_appealed(judgment), " ".join(courts))


def _claims(judgment: Judgment) -> tuple[ClaimDigest, ...]:
    """One of each kind."""
    first: dict[str, ClaimDigest] = {}
    for place, claim in enumerate(judgment.claims):
        if not claim.counterclaim:
            first.setdefault(claim.kind, _claim(place, claim))
    return tuple(first.values())


def _claim(place: int, claim: Claim) -> ClaimDigest:
    # The terms of interest that was not ordered are only those asked for.
    is_ordered = claim.evidence and claim.disposition not in ("refused", "withdrawn")
    terms = claim.interest if is_ordered else None
    return ClaimDigest(
        place,
        claim.kind,
        claim.disposition,
        claim.claimed,
        claim.awarded,
        claim.per,
        terms.rate if terms else None,
        bool(terms and terms.benchmark),
    )


def _sentences(judgment: Judgment) -> tuple[SentenceDigest, ...]:
    charges = Counter(one.defendant for one in judgment.convictions)
    amount = crime_sum(judgment) if _is_one_crime(judgment) else None
    return tuple(
        SentenceDigest(
            place,
            one.charge,
            penalty_of(one),
            one.months,
            bool(one.suspended),
            bool(one.fine) or "罚金" in one.sentence,
            one.fine,
            bool(one.combined) or (bool(one.defendant) and charges[one.defendant] > 1),
            amount,
            tuple(found.name for found in one.circumstances if found.accepted),
        )
        for place, one in enumerate(judgment.convictions)
    )


def _is_one_crime(judgment: Judgment) -> bool:
    """One conviction, or several for one sum that was taken together, which each answers for."""
    convictions = judgment.convictions
    if len(convictions) <= 1:
        return bool(convictions)
    if len({one.charge for one in convictions}) > 1 or _IN_PART.search(judgment.text):
        return False
    sums = (judgment.text[one.start : one.end] for one in judgment.elements if one.name == "amount")
    return all(len(find_amounts(words)) == 1 for words in sums)


def _series(judgment: Judgment) -> int | None:
    """One plaintiff's suits of one cause (系列案). The less a name tells, the more must agree.

    An organisation is the same in any court, and a person in one court. Many are called 王某, so
    their facts must also open in the same words, but for names and numbers.
    """
    name = next((party.name for party in judgment.parties if party.side == "plaintiff"), None)
    if name is None or is_criminal(judgment):
        return None
    marks = [name, *families(judgment.causes)[:1]]
    is_body, is_masked = is_organisation(name), _MASKED.search(name)
    if is_masked or not is_body:
        marks.append(judgment.court or "")
    if is_masked and not (is_body and len(name) >= _TELLING_NAME):
        facts = judgment.facts[: 3 * _OPENING]
        for party in judgment.parties:
            facts = facts.replace(party.name, "")
        words = without_particulars(narrowed_solid(facts).lower())
        marks.append("".join(filter(str.isalpha, words))[:_OPENING])
    return int.from_bytes(hashlib.blake2b("\0".join(marks).encode(), digest_size=7).digest())
