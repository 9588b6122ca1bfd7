"""The articles that a draft cites, including those of laws that no table lists."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cn2an

from engine.law.drafts.compact import Compact
from engine.law.statutes.citations import mentions
from engine.law.statutes.provisions import NUMBER, article_key, read_parts
from engine.law.statutes.titles import SHORT_NAMES, canonical_title, is_legislation
from engine.law.text.sentences import quotation_start, sentence_start
from engine.law.values.counting import read_count

_SHORT = "|".join(sorted(SHORT_NAMES, key=len, reverse=True))
_EDITION = r"（(?:19|20)\d\d[^（）]{0,12}）"
# People leave out 第, and write a range or an inserted article with a dash.
_NO_ORDINAL = re.compile(
    rf"(?P<law>{_SHORT})(?=(?:\d{{1,4}}|[一二三四五六七八九十百千零]{{2,9}})条)"
)
_RANGE = re.compile(rf"第(?P<first>{NUMBER})条?[至到~～—–－-]第?(?P<last>{NUMBER})条")
# A book or an edition between a title and its article would part them for the reader of citations.
_BOOK = re.compile(
    rf"(?:(?<=法典)[·•]|(?<=[典法》]))(?:[一-鿿]{{2,6}}编(?:第{NUMBER}[章节])*)(?=》?第)"
)
_BARE_EDITION = re.compile(rf"(?P<law>{_SHORT})(?P<edition>{_EDITION})(?=第)")

_ARTICLE = re.compile(rf"第(?P<number>{NUMBER})条(?:之(?P<sub>[一二三四五六七八九]))?")
_OWN_TITLE = re.compile(
    r"(?:《(?P<marked>[^《》]{2,80})》(?:（[^（）]{1,20}）)?|(?P<bare>[一-鿿]{2,30}(?:法|法典|条例|解释)))\Z"
)
_LEAD = re.compile(r".*(?:[依按参]照|[依根]据|违反了?|符合|适用|以及|[和与及见的在据了是])(?=..)")
_KNOWN_ENDING = re.compile(rf"(?:{_SHORT}|[该同本述](?:法|条例|司法解释|解释)|关于.{(4,)}的解释)\Z")
_FOREIGN = re.compile(
    rf"(?P<place>[德法韩美英泰]国|日本|瑞士|意大利|俄罗斯|荷兰|奥地利|台湾(?:地区)?|澳门|香港)[的《“]?(?:{_SHORT})[》”]?\Z"
)
_LAW_ALONE = re.compile(
    rf"(?:《(?P<marked>[^《》]{{2,80}})》|(?P<short>{_SHORT}))(?:{_EDITION})?"
    r"(?=[中也亦还则就对此已有明确文]{0,6}规定[：，]?[\n>]{0,3}[“\"]"
    rf"(?:第(?P<number>{NUMBER})条(?:之(?P<sub>[一二三四五六七八九]))?)?)"
)
_YEAR = re.compile(
    r"（((?:19|20)\d\d)[^（）]{0,12}）》?\Z"
    rf"|((?:19|20)\d\d)年?(?:修[正订改]|版|施行)?后?的?(?:《[^《》]+》|{_SHORT})\Z"
)
_EARLIER = re.compile(rf"当时|修[正订改]前|[原旧](?:《|{_SHORT})")
_REACH = 120
_LISTED = re.compile(rf"(?:[、，和及与至或以的]|第?（?{NUMBER}）?[款项])*")
_RULE = re.compile("[的之]?(?:明确)?规定")
_PRIVATE = re.compile(r"(?:合同|协议|条款|章程|借条|保单|制度|手册|书|状)[》”]?[中的]?\Z")


@dataclass(frozen=True)
class CitedProvision:
    """No `article` means the law alone, and no `law` that the draft does not say which.

    `year` is of the edition that the draft names. An `earlier` one is meant, if it says so.
    """

    law: str | None
    article: str | None
    start: int
    end: int
    parts: tuple[str, ...] = ()
    year: int | None = None
    earlier: bool = False


def with_articles_completed(compact: Compact) -> Compact:
    def spelt_out(match: re.Match[str]) -> str:
        first, last = (int(article_key(match[name]) or 0) for name in ("first", "last"))
        if 0 < last < min(first, 10):
            return f"第{match['first']}条之{cn2an.an2cn(last)}"
        return f"第{match['first']}条至第{match['last']}条"

    compact = compact.rewritten(_BOOK, "")
    compact = compact.rewritten(_NO_ORDINAL, lambda match: f"{match[0]}第")
    compact = compact.rewritten(_BARE_EDITION, lambda match: f"《{match[0]}》")
    return compact.rewritten(_RANGE, spelt_out)


def cited_provisions(compact: Compact) -> list[CitedProvision]:
    """In the draft's order. Each begins at its law's title, if that stands right before it."""
    text, cited, previous = compact.text, list[CitedProvision](), None
    for at, group in sorted(_articles(text).items()):
        listed = previous and _LISTED.fullmatch(text, min(previous.end, at), at)
        if previous and listed:
            opening = replace(previous, start=at)
        else:
            opening = _opening(text, group[0], previous)
        end = read_parts(text, group[-1].end)[1]
        previous = replace(opening, end=end)
        if opening.law or _is_a_rule(text, at, end):
            cited += [replace(previous, article=one.article, parts=one.parts) for one in group]
    return sorted([*cited, *_laws_alone(text)], key=lambda one: one.start)


def _articles(text: str) -> dict[int, list[CitedProvision]]:
    """By where they begin: those that a judgment's reader finds, and the rest with no law."""
    found, read = defaultdict(list), set[int]()
    for one in mentions(text, len(text)):
        found[one.start].append(CitedProvision(one.law, one.article, one.start, one.end, one.parts))
        read.update(range(one.start, one.end))
    for match in _ARTICLE.finditer(text):
        # A number too great for any law is a judgment's misprint, but a draft's invention.
        count = read_count(match["number"])
        article = article_key(match["number"], match["sub"]) or (count and str(count))
        # A quoted article may refer to others.
        if article and match.start() not in read and quotation_start(text, match.start()) is None:
            parts, _ = read_parts(text, match.end())
            found[match.start()].append(CitedProvision(None, article, *match.span(), parts))
    return found


def _opening(text: str, cited: CitedProvision, previous: CitedProvision | None) -> CitedProvision:
    """The first article of a list, under the title that stands before it."""
    at, law = cited.start, cited.law
    floor = max(at - _REACH, min(previous.end, at) if previous else 0)
    start, title = at, _OWN_TITLE.search(text, floor, at)
    if foreign := _FOREIGN.search(text, floor, at):
        start, law = foreign.start(), canonical_title(foreign[0])
    elif title and title["marked"]:
        start, written = title.start(), canonical_title(title["marked"])
        law = law or (written if is_legislation(written) else None)
    elif known := _KNOWN_ENDING.search(text, floor, at):
        start = known.start()
        law = law or (canonical_title(known[0]) if known[0] in SHORT_NAMES else None)
    elif title and (law is None or (previous and law == previous.law)):
        lead = _LEAD.match(text, title.start(), at)
        start = lead.end() if lead else title.start()
        law = canonical_title(text[start:at]) or None
    opening = _dated(text, replace(cited, law=law, start=start), at)
    if previous and law == previous.law and (start == at or text[start] in "该同本述"):
        return replace(opening, year=previous.year, earlier=previous.earlier or opening.earlier)
    return opening


def _dated(text: str, cited: CitedProvision, title_end: int) -> CitedProvision:
    year = _YEAR.search(text, max(0, title_end - _REACH), title_end)
    earlier = _EARLIER.search(text, sentence_start(text, cited.start), title_end)
    return replace(cited, year=int(year[1] or year[2]) if year else None, earlier=bool(earlier))


def _is_a_rule(text: str, start: int, end: int) -> bool:
    """第五条规定, and not of a contract."""
    return bool(_RULE.match(text, end) and not _PRIVATE.search(text, max(0, start - 6), start))


def _laws_alone(text: str) -> Iterator[CitedProvision]:
    """A law that is quoted with no article before the quotation. That may open with one."""
    for match in _LAW_ALONE.finditer(text):
        law = canonical_title(match["marked"] or match["short"])
        if foreign := _FOREIGN.search(text, max(0, match.start() - 6), match.end()):
            law = canonical_title(foreign[0])
        if is_legislation(law):
            article = match["number"] and article_key(match["number"], match["sub"])
            yield _dated(text, CitedProvision(law, article, *match.span()), match.end())
