"""The filters of a search."""

import datetime
import re
from dataclasses import dataclass

from engine.errors import InputError
from engine.law.held import Winner
from engine.law.judgment import (
    Authority,
    CaseType,
    CourtLevel,
    DocumentType,
    Instance,
    Judgment,
    Outcome,
)

_FIGURE = r"\d{1,15}(?:\.\d{1,4})?"
_QUOTED = '["“]([^"“”]+)["”]'
_MARK = r"\s,，、;；"
# The comma in 10,000 parts nothing.
_PHRASE = re.compile(rf"{_QUOTED}(?![^{_MARK}])|(?:(?<=\d),(?=\d{{3}}(?!\d))|[^{_MARK}])+")
_ELEMENT_TEST = re.compile(
    rf"(?P<names>[^<>=]+)(?:(?P<sign>[<>]=?|=)(?P<value>(?P<low>{_FIGURE})(?:-(?P<high>{_FIGURE}))?"
    r"|(?<=[^<>]=)[^<>=]+))?"
)


def is_citable(judgment: Judgment) -> bool:
    """It has a ruling, and a number by which a court can find it."""
    is_reported = judgment.authority not in (None, judgment.court_level)
    return bool(judgment.section("ruling") and (judgment.case_number or is_reported))


@dataclass(frozen=True)
class ElementTest:
    """A filter on an element: `guarantor`, `delivery=cash`, `annual_rate>24`, `principal=1-500`.

    It has several `names`, written `a|b`, if it was given by a label that they share.
    """

    names: tuple[str, ...]
    sign: str
    value: str
    figures: tuple[float, ...]

    @classmethod
    def of(cls, written: str) -> "ElementTest":
        if not (test := _ELEMENT_TEST.fullmatch(written)):
            raise InputError("element_filter_form", text=written[:60])
        figures = tuple(float(figure) for figure in test.group("low", "high") if figure)
        return cls(
            tuple(test["names"].split("|")), test["sign"] or "", test["value"] or "", figures
        )


def phrases_in(text: str) -> list[str]:
    """Quotation marks keep a phrase whole, and stay on it so that it is not cut later."""
    return [phrase[0] for phrase in _PHRASE.finditer(text)]


def unquoted(phrase: str) -> str:
    return quoted[1] if (quoted := re.fullmatch(_QUOTED, phrase)) else phrase


@dataclass(frozen=True)
class Filters:
    """Which judgments may be hits. Every field that is set must hold.

    A judgment needs one of a field's values; but all of `must`, and none of `must_not`.
    An article is written `刑法第二百六十四条` or `刑法:264`, and a law alone means any article.
    Each `element` is an `ElementTest`, and the amounts bound the sum at stake, in yuan.
    """

    court: tuple[str, ...] = ()
    court_level: tuple[CourtLevel, ...] = ()
    province: tuple[str, ...] = ()
    date_from: datetime.date | None = None
    date_to: datetime.date | None = None
    case_type: tuple[CaseType, ...] = ()
    instance: tuple[Instance, ...] = ()
    document_type: tuple[DocumentType, ...] = ()
    article: tuple[str, ...] = ()
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()
    outcome: tuple[Outcome, ...] = ()
    winner: tuple[Winner, ...] = ()
    # False asks nothing.
    citable: bool = False
    authority: tuple[Authority, ...] = ()
    element: tuple[str, ...] = ()
    amount_from: float | None = None
    amount_to: float | None = None

    def __bool__(self) -> bool:
        return (
            any(vars(self).values()) or self.amount_from is not None or self.amount_to is not None
        )
