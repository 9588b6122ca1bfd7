"""The text of a law or judicial interpretation, read into its edition and its articles."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from engine.errors import InputError
from engine.law.statutes.editions import Edition, in_force_from
from engine.law.statutes.titles import canonical_title, is_legislation
from engine.law.text.numerals import NUMERALS
from engine.law.text.patterns import deferred
from engine.law.values.counting import read_count
from engine.law.values.dates import WRITTEN_DATE, read_date

_NUMBER = f"[{NUMERALS}]{{1,9}}"
_MARKUP = deferred(r"<!--[^>]{0,200}-->|[\u200b\ufeff]|\*\*")
_OPENING = deferred(
    rf"(?<!\S)第(?P<number>{_NUMBER})条(?:之(?P<sub>[一二三四五六七八九]))?(?P<gap>\s|(?=【))?"
)
_HEADING = deferred(
    rf"#.*|第{_NUMBER}(?:分?编|章|节)[^。；：]{{0,40}}|[总分附]\s*则|[一二三四五六七八九十]+、[^。；：，]{{2,30}}"
)
_ANNEX = deferred(r"^(?:#+ *)?附\s*件|^①", re.MULTILINE)
_ADOPTED = deferred(
    rf"({WRITTEN_DATE})(?![^。]{{0,3}}施行)(?=(?:(?!{WRITTEN_DATE})[^。]){{0,160}}?(?:通过|修正|修订))"
)
# When a site published or last updated its copy.
_SITE_DATE = deferred(rf"(?:[发公颁]布|更新|发文)(?:日期|时间)[】：: ]{{0,3}}{WRITTEN_DATE}")
_COMMENCES = deferred(rf"({WRITTEN_DATE})\s*起?\s*[施实][行施]")
_TITLE_LINES = 3


@dataclass(frozen=True)
class Statute:
    """One edition of a law (法律), or a part of it. `history` is its earlier ones."""

    law: str
    edition: Edition
    history: tuple[Edition, ...]
    articles: Mapping[str, str]


def read_statute(text: str, name: str) -> Statute:
    """`name`, the file's, is the title if the text opens with none."""
    text = _MARKUP.sub("", text)
    openings = list(_openings(text))
    if not openings:
        raise InputError("law_without_articles")
    preamble = text[: openings[0][1].start()]
    ends = [match.start() for _, match in openings[1:]] + [len(text)]
    articles = {
        number: _body(text[match.end() : end])
        for (number, match), end in zip(openings, ends, strict=True)
    }
    law = _title(preamble, name)
    *history, edition = _editions(law, preamble, "\n".join(list(articles.values())[-3:]))
    return Statute(law, edition, tuple(history), articles)


def _openings(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The numbers rise, which tells an article's opening from a reference to one."""
    last = (0, 0)
    for match in _OPENING.finditer(text):
        number, sub = read_count(match["number"]) or 0, read_count(match["sub"] or "0") or 0
        spaced = match["gap"] is not None
        if (number, sub) == (1, 0) and spaced and last > (1, 0):
            raise InputError("several_laws_in_file")
        if (number, sub) in ((last[0] + 1, 0), (last[0], last[1] + 1)) or (
            spaced and (number, sub) > last
        ):
            last = number, sub
            yield f"{number}-{sub}" if sub else str(number), match


def _body(text: str) -> str:
    lines = (line.strip() for line in _ANNEX.split(text, maxsplit=1)[0].split("\n"))
    return "\n".join(line for line in lines if line and not _HEADING.fullmatch(line))


def _title(preamble: str, name: str) -> str:
    lines = [line.strip("# \t\u3000") for line in preamble.split("\n") if line.strip()]
    quoted = re.findall(r"\A\s*《([^》]{2,80})》", preamble)
    undated = re.sub(r"[(（]?[\d\-_. ]+[)）]?$", "", name)
    for written in (*accumulate(lines[:_TITLE_LINES]), *quoted, undated):
        title = canonical_title(written)
        if len(title) <= 80 and is_legislation(title) and not re.search(r"[。，\d]", title):
            return title
    raise InputError("law_without_title")


def _editions(law: str, preamble: str, closing: str) -> list[Edition]:
    """Each edition that the text mentions, its own last. A line may break anywhere in them."""
    preamble, closing = _SITE_DATE.sub("", "".join(preamble.split())), "".join(closing.split())
    adopted = sorted({d for found in _ADOPTED.findall(preamble) if (d := read_date(found))})
    stated = {
        d for found in _COMMENCES.findall(f"{preamble}。{closing}") if (d := read_date(found))
    }
    if not adopted and not stated:
        raise InputError("law_without_date")
    if not adopted:
        return [Edition(max(stated))]
    editions = set()
    for day, then in zip(adopted, [*adopted[1:], datetime.date.max], strict=True):
        # An amended law keeps the closing article of its first edition.
        since = in_force_from(law, day) or min((d for d in stated if day <= d < then), default=None)
        editions.add(Edition(since or day, adopted_only=since is None))
    return sorted(editions)
