"""An article (条), paragraph (款) or item (项), as users type it and as it is printed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.law.statutes.successors import counterparts
from engine.law.statutes.titles import canonical_title, is_known, is_legislation, similar_titles
from engine.law.text.numerals import NUMERALS
from engine.law.text.patterns import deferred
from engine.law.values.counting import read_count, write_count

NUMBER = f"[{NUMERALS}]{{1,9}}+"
LONGEST_RANGE = 30

_ORDINAL = rf"第?[（(]?{NUMBER}[）)]?"
# 第一、三款 and 第（一）至（三）项. 两项 is a count.
_SUBDIVISION = deferred(
    rf" ?[、，,及和与之的]?(?P<through>至)?(?!两)"
    rf"(?P<numbers>{_ORDINAL}(?:[、及和至]{_ORDINAL}){{0,12}})"
    r"(?P<unit>[款项])"
)
_SEPARATORS = r"[\s:,;、和及与或]*+"
_GAP = deferred(_SEPARATORS)
_TYPED = deferred(
    rf"第?(?P<number>{NUMBER})条?(?:之(?P<sub>{NUMBER})条?|-(?P<inserted>[1-9])(?!\d)条?"
    rf"|[至到~—-]第?(?P<last>{NUMBER})条?)?"
)
_AFTER_LAW = deferred(rf"[\s:,;、和及与或]|第?[{NUMERALS}]|\+|\(?含|$")
_WITH_COUNTERPARTS = deferred(r"\+|\(?含新旧(?:条文)?\)?")
_LONGEST_TYPED = 200


@dataclass(frozen=True)
class Provision:
    """No `article` means the whole law. `part` is as in `Citation.parts`."""

    law: str
    article: str | None = None
    part: str | None = None


def article_key(number: str, sub: str | None = None) -> str | None:
    """133-1 for 第一百三十三条之一."""
    value = read_count(number)
    if not value or value > 9999:
        return None
    return f"{value}-{read_count(sub)}" if sub and read_count(sub) else str(value)


def read_parts(text: str, position: int) -> tuple[tuple[str, ...], int]:
    """The paragraphs and items named from `position` on, and where their names end."""
    parts: list[str] = []
    paragraph, last = "", 0
    while len(parts) < LONGEST_RANGE and (match := _SUBDIVISION.match(text, position)):
        numbers = _numbers(match["numbers"], last if match["through"] else None)
        if not numbers:
            break
        position, last = match.end(), numbers[-1]
        if match["unit"] == "款":
            parts += map(str, numbers)
            paragraph = str(last)
        else:
            parts = [part for part in parts if part != paragraph]
            parts += [f"{paragraph}.{number}" for number in numbers]
    return tuple(dict.fromkeys(parts)), position


def parse_provisions(values: Iterable[str]) -> tuple[Provision, ...]:
    """What a user typed: 刑法:264, 合同法 第205条、第206条, or a law alone.

    A value may go on from the one before, since a form cuts its field at spaces.
    """
    found: list[Provision] = []
    for value in values:
        typed = unicodedata.normalize("NFKC", value).strip()
        if not typed or len(typed) > _LONGEST_TYPED:
            raise InputError("article_unreadable", text=value[:60])
        _read_typed(re.sub(r"(?<![\d条款项])\s+|\s+(?=[条款项之])", "", typed), found, value)
    return tuple(dict.fromkeys(found))


def format_article(law: str, article: str | None, parts: Iterable[str] = ()) -> str:
    """《刑法》第一百三十三条之一第一款第（二）项."""
    if article is None:
        return f"《{law}》"
    number, _, sub = article.partition("-")
    inserted = f"之{write_count(int(sub))}" if sub else ""
    named = "、".join(map(_format_part, parts))
    return f"《{law}》第{write_count(int(number))}条{inserted}{named}"


def _format_part(part: str) -> str:
    paragraph, _, item = part.partition(".")
    return (f"第{write_count(int(paragraph))}款" if paragraph else "") + (
        f"第（{write_count(int(item))}）项" if item else ""
    )


def _numbers(written: str, after: int | None) -> list[int]:
    numbers: list[int] = []
    for through, numeral in re.findall(rf"(至?)第?[（(]?({NUMBER})", written):
        number = read_count(numeral) or 0
        if not 0 < number <= LONGEST_RANGE:
            return []
        before = numbers[-1] if through else None if numbers else after
        numbers += range(before + 1, number + 1) if before else [number]
    return numbers


def _read_typed(typed: str, found: list[Provision], value: str) -> None:
    position, begun = 0, len(found)
    while position < len(typed):
        last = found[-1] if found else None
        parts, after_parts = read_parts(typed, position)
        if last and last.article and parts:
            found[-1:] = [*([last] if last.part else []), *(replace(last, part=p) for p in parts)]
            position = after_parts
        elif last and (mark := _WITH_COUNTERPARTS.match(typed, position)):
            found += list(_counterparts(found[min(begun, len(found) - 1) :]))
            position = mark.end()
        elif last and (match := _TYPED.match(typed, position)):
            articles = [Provision(last.law, article) for article in _typed_articles(match, value)]
            found[-1:] = [*([last] if last.article else []), *articles]
            position = match.end()
        else:
            law, position = _typed_law(typed, position, value)
            found.append(Provision(law))
        gap = _GAP.match(typed, position)
        position = gap.end() if gap else position


def _counterparts(provisions: list[Provision]) -> Iterator[Provision]:
    for one in provisions:
        yield from (Provision(*other) for other in counterparts(one.law, one.article or ""))


def _typed_articles(match: re.Match[str], value: str) -> list[str]:
    first = article_key(match["number"], match["sub"] or match["inserted"])
    if first and not match["last"]:
        return [first]
    last = article_key(match["last"] or "0")
    if first and last and 0 < int(last) - int(first) <= LONGEST_RANGE:
        return [str(number) for number in range(int(first), int(last) + 1)]
    raise InputError("article_unreadable", text=value[:60])


def _typed_law(typed: str, start: int, value: str) -> tuple[str, int]:
    """The longest known title, since one may end in a numeral: 合同法解释二. Else the shortest."""
    ends = [end for end in range(start + 1, len(typed) + 1) if _AFTER_LAW.match(typed, end)]
    titles = [(canonical_title(typed[start:end]), end) for end in ends]
    whole = [
        (title, end)
        for title, end in titles
        if typed.count("(", 0, end) <= typed.count(")", 0, end)
    ]
    known = [(title, end) for title, end in whole if is_known(title)]
    legislation = [(title, end) for title, end in whole if is_legislation(title)]
    if known:
        return next(one for one in known if one[0] == known[-1][0])
    if legislation:
        return legislation[0]
    if titles and (near := similar_titles(titles[0][0])):
        raise InputError("law_unknown_try", law=titles[0][0][:60], offer="、".join(near))
    raise InputError("article_unreadable", text=value[:60])
