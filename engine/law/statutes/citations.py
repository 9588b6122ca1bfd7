"""Cited articles (法条), as judgments write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.law.judgment import Citation
from engine.law.statutes.provisions import LONGEST_RANGE, NUMBER, article_key, read_parts
from engine.law.statutes.titles import SHORT_NAMES, canonical_title, is_legislation
from engine.law.text.patterns import deferred
from engine.law.text.sentences import quotation_start, sentence_start

# A title in 《》 may hold another, and an interpretation may be named around the title of its law.
_TITLE = (
    r"(?P<title>[^《》。]{1,100}+(?:《[^《》。]{1,40}+》[^《》。]{0,40}+(?=》))?|[^《》。]{1,100}?[>〉](?=第))》?"
    r"(?P<rest>(?:[一-鿿]{0,14}?的|若干问题|司法)?(?:解释|意见|若干规定|(?<=问题的)规定)》?)?"
    r"(?P<part>[（(][一二三四五][）)])?"
    r"(?:[（(](?:以下|下文)?[简统]?称为?[：:]?[《“]?(?P<alias>[^《》“”（）()]{2,20}(?:[（(].[）)])?)[》”]?[）)])?"
)
# 第五十二、五十三条 and 第五十二条、五十三条 both cite two articles.
_ARTICLES = (
    rf"(?P<numbers>{NUMBER}(?:、第?{NUMBER}){{0,12}}) ?条"
    r"(?:之(?P<sub>[一二三四五六七八九])(?![十百]))?"
)
_TOKEN = deferred(rf"[《第、](?:(?<=《){_TITLE}|(?<!《) ?{_ARTICLES})")
_FIRST_ARTICLE = deferred(_ARTICLES)
_UNBRACKETED = deferred(
    rf"(?:(?P<name>{'|'.join(SHORT_NAMES)})|(?P<long>关于[^，。；《》]{{4,40}}的(?:解释|规定|意见))"
    r"|(?P<same>[该同本上述]{1,2}(?:法律?|条例|司法解释|解释|规定)))[》”]?\Z"
)
_PRIVATE = deferred("合同|协议|条款|章程|约定|保单|规约")
_LONGEST_GAP = 400


def read_citations(text: str, end: int, basis: tuple[int, int]) -> tuple[Citation, ...]:
    """Each article cited before `end`, once: where it is cited within `basis`, or else first.

    An article of the basis has only the paragraphs named there, not those that a party invoked.
    """
    cited: dict[tuple[str, str], Citation] = {}
    for one in mentions(text, end):
        rests_on = basis[0] <= one.start < basis[1]
        known = cited.get((one.law, one.article))
        if known is None or (rests_on and not known.basis):
            cited[one.law, one.article] = replace(one, basis=rests_on)
        elif rests_on == known.basis:
            parts = tuple(dict.fromkeys(known.parts + one.parts))[:LONGEST_RANGE]
            cited[one.law, one.article] = replace(known, parts=parts)
    return tuple(sorted(cited.values(), key=lambda citation: citation.start))


def basis_span(text: str, start: int, end: int) -> tuple[int, int]:
    """The 依照…之规定 that closes the reasoning between two offsets, quoted articles included."""
    opening = sentence_start(text, max(start, end - 2), start, "。")
    for _ in range(LONGEST_RANGE):
        quotation = quotation_start(text, opening)
        if opening == start or (
            quotation is None and re.search("依[照据]|根据|按照", text[opening:end])
        ):
            break
        if (
            quotation is None
            and "《" in text[opening:end]
            and text[opening] not in "第、，,《之的及和"
        ):
            break
        earlier = sentence_start(text, max(start, quotation or opening - 3), start, "。")
        if quotation is None and "条" not in text[earlier:opening]:
            break
        opening = earlier
    return opening, end


def mentions(text: str, end: int) -> Iterator[Citation]:
    """An article belongs to the law named last in its sentence."""
    aliases: dict[str, str] = {}
    law = latest = previous = None
    position = 0
    for token in _TOKEN.finditer(text, 0, end):
        match: re.Match[str] | None = token
        if token["title"]:
            if (
                law
                and token.start() - position < _LONGEST_GAP
                and _quoted_since(text, position, token)
            ):
                continue
            law = _titled(token, aliases)
            latest = law or latest
            position = token.end()
            match = _FIRST_ARTICLE.match(text, position)
        elif token.start() - position > 1:
            gap = text[max(position, token.start() - _LONGEST_GAP) : token.start()]
            if law and _quoted_since(text, position, token):
                continue
            if named := _unbracketed(gap, aliases, latest):
                law = latest = named
            elif not _runs_on(gap):
                law = None
        if match is None or law is None:
            continue
        numbers = [number.lstrip("第") for number in match["numbers"].split("、")]
        articles = [article_key(number) for number in numbers[:-1]]
        articles.append(article_key(numbers[-1], match["sub"]))
        if text[position : match.start()] == "至":
            articles[:0] = _between(previous, articles[0])
        start = match.start() + (text[match.start()] == "、")
        parts, _ = read_parts(text, match.end())
        for article in filter(None, articles):
            own = parts if article == articles[-1] else ()
            yield Citation(law, article, start, match.end(), parts=own)
        position, previous = match.end(), articles[-1]


def _titled(token: re.Match[str], aliases: dict[str, str]) -> str | None:
    title = canonical_title(token["title"] + (token["rest"] or "") + (token["part"] or ""))
    title = aliases.get(title, title)
    if not is_legislation(title):
        return None
    if token["alias"]:
        aliases[canonical_title(token["alias"])] = title
    return title


def _unbracketed(gap: str, aliases: dict[str, str], latest: str | None) -> str | None:
    if not gap.endswith(tuple("法典则例释定见律一二三》”）")):
        return None
    for length in range(min(len(gap), 20), 1, -1):
        if gap[-length:] in aliases:
            return aliases[gap[-length:]]
    match = _UNBRACKETED.search(gap[-50:])
    if match is None:
        return None
    return latest if match["same"] else canonical_title(match["name"] or match["long"])


def _quoted_since(text: str, position: int, token: re.Match[str]) -> bool:
    """Within the quoted words of the article just cited, which may refer to other articles."""
    return (quotation_start(text, token.start()) or -1) >= position


def _runs_on(gap: str) -> bool:
    unquoted = re.sub("“[^“”]*”", "", gap)
    if len(gap) >= _LONGEST_GAP or _PRIVATE.search(unquoted[-8:]):
        return False
    return "。" not in unquoted or unquoted.rstrip().endswith(("。", "；"))


def _between(first: str | None, last: str | None) -> list[str | None]:
    if (
        first
        and last
        and first.isdigit()
        and last.isdigit()
        and int(last) - int(first) <= LONGEST_RANGE
    ):
        return [str(number) for number in range(int(first) + 1, int(last))]
    return []
