"""The formulas around a ruling (主文), which decide nothing between the parties."""

import re

from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds

# The list of articles that leads into the ruling.
_LEAD_IN = deferred(
    r"(?:(?:据此|综上(?:所述)?)，)?(?:[依根][照据]|依)《[^。]{0,600}(?:判决|裁定)如下[：:]?\s*\Z"
)
# What it will cost to pay late.
DELAY_WARNING = deferred(
    "如果?[^。，；]{0,60}(?:未[按能在]|逾期|不按)[^。]{0,200}(?:迟延履行|延迟|延期|加倍)[^。；]*+[。；]?"
    "|(?<=[，。；])逾期[^。；]{0,30}加倍支付[^。；]*+[。；]?"
)
_FORMALITY = deferred(
    f"{DELAY_WARNING.pattern}"
    # Court fees.
    r"|(?<![^。；;\s])(?:本案|[一二原再]审|[本反上]诉|[的、]){0,4}(?:案件)?(?:受理费|诉讼费)[^。]*+。?"
    # The way to appeal, and all that follows it.
    r"|(?:如不服|本(?:判决|裁定)(?:为终审|书?送达后)).*",
    re.S,
)
_FINAL = deferred("本(?:判决|裁定)(?:为终审(?:判决|裁定)|[^。，]{2,8}发生法律效力(?=。))")


def formalities(text: str, start: int, end: int) -> list[Bounds]:
    """Those of the ruling between two offsets."""
    found = _FORMALITY.finditer(text[start:end])
    return [(start + formality.start(), start + formality.end()) for formality in found]


def between_formalities(text: str, start: int, end: int) -> list[Bounds]:
    """The rest of that ruling, in stretches that may be empty."""
    edges = [start, *(edge for span in formalities(text, start, end) for edge in span), end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def without_formalities(ruling: str) -> str:
    return _FORMALITY.sub("", ruling)


def without_lead_in(reasoning: str) -> str:
    return _LEAD_IN.sub("", reasoning).rstrip("，； \n") or reasoning


def finality(text: str) -> str | None:
    """The words in which a judgment says that it is final."""
    return final[0] if (final := _FINAL.search(text)) else None
