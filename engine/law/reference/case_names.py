"""The one name by which a case is cited, and the cases that a text cites."""

import re
from collections.abc import Iterator

from engine.law.judgment import Judgment
from engine.law.reference.case_numbers import case_key, find_case_numbers
from engine.law.reference.typed_numbers import GUIDING_SERIAL, LIBRARY_NUMBER, TypedNumber
from engine.law.values.counting import read_count

_SERIALS = rf"第?{GUIDING_SERIAL}(?:号?[、和及]第?{GUIDING_SERIAL}){{0,8}}号"
_GUIDING = re.compile(
    rf"指导性?案例[（(]? ?(?P<after>{_SERIALS})|(?<![\d〇零一二三四五六七八九十百])"
    rf"(?P<before>{_SERIALS})[）)]?的?指导性?案例"
)
# The procuratorate and 《刑事审判参考》 number guiding cases of their own.
_OTHER_SERIES = re.compile(
    "(?:检察院|最高检|检例|审判参考|公报)(?:(?!最高法|法院)[^。，,；]){0,16}$"
)
_LIBRARY = re.compile(rf"(?<![\d-]){LIBRARY_NUMBER}(?![\d-])")


def name_of(number: TypedNumber) -> str:
    return f"指导案例{number.key}号" if number.kind == "guiding" else number.key


def names_of(judgment: Judgment) -> tuple[str, ...]:
    """Each of its numbers as `name_of` writes it. The first is the one that it is cited by."""
    guiding = judgment.guiding_number and TypedNumber("guiding", str(judgment.guiding_number))
    names = (
        name_of(guiding) if guiding else None,
        judgment.library_number,
        judgment.case_number and case_key(judgment.case_number),
    )
    return tuple(filter(None, names))


def mentions(text: str) -> Iterator[tuple[str, int, int]]:
    """Each number of a case in a text, as `name_of` writes it, and where it stands."""
    for number, match in find_case_numbers(text, 0, len(text)):
        yield case_key(number), *match.span()
    if "案例" not in text:
        return
    for match in _GUIDING.finditer(text):
        if not _OTHER_SERIES.search(text[max(0, match.start() - 24) : match.start()]):
            for serial in re.findall(GUIDING_SERIAL, match["after"] or match["before"]):
                if count := read_count(serial):
                    yield name_of(TypedNumber("guiding", str(count))), *match.span()
    for match in _LIBRARY.finditer(text):
        yield match[0], *match.span()


def cited_cases(judgment: Judgment) -> tuple[str, ...]:
    """The other cases that it mentions."""
    own = names_of(judgment)
    return tuple(dict.fromkeys(name for name, *_ in mentions(judgment.text) if name not in own))
