"""The paragraphs (款) and items (项) of an article's text, as far as its layout shows them."""

import re
from collections.abc import Mapping
from itertools import pairwise

import cn2an

# A paragraph takes in its items, each of which may end in a full stop too.
_END = re.compile(r"(?<=。)\s++(?![（(][一二三四五六七八九十]{1,3}[）)]|\d{1,2}[.、．])")
_WRAPPED = re.compile(r"[^。；：;:\s]\n")
_COMMENCEMENT = re.compile(r"[之日]起?\s*[施实][行施]")
_CLOSING_ARTICLES = 3


def paragraphs(text: str) -> list[tuple[int, int]] | None:
    """None if its lines break in mid-sentence, so that a break need not end a paragraph."""
    if _WRAPPED.search(text):
        return None
    return list(pairwise([0, *(end.end() for end in _END.finditer(text)), len(text)]))


def shows_paragraphs(articles: Mapping[str, str]) -> bool:
    """Some copies of a law run each article's paragraphs together."""
    return any(_END.search(text) for text in articles.values())


def has_part(text: str, part: str, laid_out: bool) -> bool | None:
    """Whether an article has this one of `Citation.parts`; None if its layout does not tell."""
    paragraph, _, item = part.partition(".")
    spans = paragraphs(text) if laid_out else None
    if paragraph and spans:
        if int(paragraph) > len(spans):
            return False
        text = text[slice(*spans[int(paragraph) - 1])]
    if item and not re.search(rf"[（(]{cn2an.an2cn(item)}[）)]|(?<!\d){item}[.、．）)]", text):
        return False
    return True if spans or paragraph in ("", "1") else None


def last_article(articles: Mapping[str, str]) -> int | None:
    """The number of a law's last article, if these reach the one that says when it commences."""
    numbers = sorted(int(article) for article in articles if article.isdigit())
    closing = (articles[str(number)] for number in numbers[-_CLOSING_ARTICLES:])
    return numbers[-1] if any(map(_COMMENCEMENT.search, closing)) else None


def is_whole(articles: Mapping[str, str]) -> bool:
    last = last_article(articles)
    return last is not None and all(str(number) in articles for number in range(1, last))
