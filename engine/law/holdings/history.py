"""Whether one document decides an appeal against another."""

import datetime
import re

from engine.law.judgment import Judgment
from engine.law.reference.case_numbers import case_key, find_case_numbers

_KIND = re.compile("[^，。；]{0,16}?(?:(?P<judgment>判决)|(?P<ruling>裁定)|(?P<mediation>调解))")
# An appeal on jurisdiction has a number of its own kind.
_ON_JURISDICTION = re.compile("[辖管]")
_REACH = 6000


def is_unique(case_number: str) -> bool:
    """Until 2016 each court numbered its cases as it liked, and many used the same numbers."""
    return "字" not in case_number


def is_review_of(review: Judgment, judgment: Judgment) -> bool:
    """One case number covers several documents, such as a ruling on jurisdiction and a judgment."""
    if not judgment.case_number or case_key(review.appealed_from or "") != case_key(
        judgment.case_number
    ):
        return False
    return can_review(review.date, kind_appealed(review), judgment.date, judgment.document_type)


def can_review(
    review_date: datetime.date | None,
    appealed: str | None,
    date: datetime.date | None,
    document_type: str | None,
) -> bool:
    """An appeal is against a document of the kind that it names, dated no later than itself."""
    if review_date and date and review_date < date:
        return False
    return appealed is None or document_type in (None, "guiding_case", "library_case", appealed)


def kind_appealed(review: Judgment) -> str | None:
    if _ON_JURISDICTION.search(review.case_number or ""):
        return "ruling"
    for number, match in find_case_numbers(review.text, 0, min(len(review.text), _REACH)):
        if number == review.appealed_from and (kind := _KIND.match(review.text, match.end())):
            return kind.lastgroup
    return None
