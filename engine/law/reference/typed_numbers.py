"""A text that is nothing but the number of a case, as a user types or pastes it."""

from dataclasses import dataclass
from typing import Literal

from engine.law.reference.case_numbers import case_key, find_case_numbers, normalise_case_number
from engine.law.text.patterns import deferred
from engine.law.text.width import narrowed_solid
from engine.law.values.counting import read_count

_LONGEST = 200
_MARKS = "\"'“”‘’《》「」。.,;、?"
GUIDING_SERIAL = r"[\d〇零一二三四五六七八九十百]{1,6}"
LIBRARY_NUMBER = r"D?20\d\d-\d{2,3}-\d-\d{3}-\d{3}"
_GUIDING = deferred(
    rf"(?:最高(?:人民法院|法院|法|院))?(?:指导性?案例第?({GUIDING_SERIAL})号?"
    rf"|第?({GUIDING_SERIAL})号指导性?案例)"
)
_LIBRARY = deferred(rf"(?:入库编号:?)?({LIBRARY_NUMBER})")
_DASHES = str.maketrans("‐‑–—−", "-----")
# A citation has the court before the number, and the kind of document after it.
_CITATION = deferred(
    r"(?:案号:?|[一-鿿]{2,30}法院(?=\W))?(.+?)"
    r"(?:(?:刑事附带民事|民事|刑事|行政|执行)?(?:判决|裁定|调解|决定)书?)?"
)
_BARE_YEAR = deferred(r"^((?:19|20)\d\d)(?![\d年])")
# Normalising may drop a 年度.
_DROPPED = 2


@dataclass(frozen=True)
class TypedNumber:
    """`key` is a `case_key`, a guiding case's number, or a library case's (入库编号).

    One that is not `certain` is of no regular form: it is a number only if a judgment has it.
    """

    kind: Literal["case", "guiding", "library"]
    key: str
    certain: bool = True


def read_typed_number(text: str) -> TypedNumber | None:
    if len(text) > _LONGEST:
        return None
    typed = narrowed_solid(text).strip(_MARKS).translate(_DASHES)
    if (guiding := _GUIDING.fullmatch(typed)) and (count := read_count(guiding[1] or guiding[2])):
        return TypedNumber("guiding", str(count))
    if library := _LIBRARY.fullmatch(typed.upper()):
        return TypedNumber("library", library[1])
    if not (cited := _CITATION.fullmatch(typed)):
        return None
    plain = cited[1] + "号" if cited[1][-1].isdigit() else cited[1]
    for written in (_BARE_YEAR.sub(r"（\1）", plain), plain):
        number = normalise_case_number(written)
        if number and len(number) >= len(written) - _DROPPED * ("年" in written[:7]):
            found = find_case_numbers(number, 0, len(number))
            if any(match[0] == number for _, match in found):
                return TypedNumber("case", case_key(number))
            if written == plain:
                return TypedNumber("case", case_key(number), certain=False)
    return None
