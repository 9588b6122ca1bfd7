"""The titles of laws and judicial interpretations: one short form for each."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from engine.law.reference.knowledge import read_table
from engine.law.text.patterns import deferred

_ROWS = read_table("laws")
SHORT_NAMES = tuple(name for row in _ROWS for name in row if not name.startswith("关于"))

_BRACKETS = deferred(r"[《》〈〉<>＜＞﹤﹥‹›«»“”\"「」\[\]【】]|\?|中.{2,4}共和国?")
_ISSUERS = deferred(
    r"^(?:(?:.高(?:..)?(?:法院|检察院)|最高[法院]|国务院|两高|公安部|司法部|国家安全部|我国)[、，和]?)+"
)
# （2017年修正）, （试行）: the edition is not part of the title. （二） is.
_EDITION = deferred(r"（(?![一二三四五六七八九十]{1,2}）)[^（）]*）|^\d{4}年")
_PART = deferred(r"(?<=解释|规定)[一二三四五]$")
# Courts copy long titles loosely: 若干问题的解释, 问题的解释, 的解释, 的规定.
_LOOSE = deferred("关于|审理|适用|法律|若干|问题|具体|应用|案件?|纠纷|司法|解释|规定|[的（）、]")
_LEGISLATION = deferred(
    r"(?:法|法典|[通总细规]则|条例|规定|解释|意见|批复|决定|纪要|通知|答复|复函|公约|修正案)(?:（.{1,2}）)?$"
)
_KNOWN = {_LOOSE.sub("", name): row[0] for row in _ROWS for name in row if name.startswith("关于")}
_NAMES = {name: row[0] for row in _ROWS for name in row}
_SUGGESTIONS = 4


@lru_cache(maxsize=4096)
def canonical_title(written: str) -> str:
    """刑法 for 《中华人民共和国刑法（1997年）》."""
    title = _BRACKETS.sub("", "".join(written.split())).replace("(", "（").replace(")", "）")
    title = _EDITION.sub("", _ISSUERS.sub("", title))
    if known := _NAMES.get(re.sub("[（）]", "", title)):
        return known
    title = _PART.sub(r"（\g<0>）", title)
    if title.endswith(("解释", "规定", "意见", "）")):
        return _KNOWN.get(_LOOSE.sub("", title), title)
    return title


def is_known(title: str) -> bool:
    return title in _NAMES


def is_legislation(title: str) -> bool:
    """False for the contracts, policies and reports that are also set in 《》."""
    return bool(_LEGISLATION.search(title))


def similar_titles(title: str, others: Iterable[str] = ()) -> list[str]:
    """The known titles, and any `others`, for which this one may be a slip."""
    cutoff = 0.5 if len(title) == 2 else 0.65
    near = get_close_matches(title, {*_NAMES, *others}, _SUGGESTIONS, cutoff)
    return list(dict.fromkeys(_NAMES.get(name, name) for name in near))
