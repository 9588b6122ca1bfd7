"""Small whole numbers as judgments write them: articles, days, years of a sentence."""

from functools import lru_cache

import cn2an

# A character class. Typists reach for a circle, a letter O or a Greek omicron to write 〇.
ZEROS = "〇○◯零OoＯｏΟО0０"
NUMERALS = "〇○零一二两三四五六七八九十百千0-9０-９"
_PLAIN = str.maketrans(dict.fromkeys(ZEROS, "零") | {"两": "二", "廿": "二十", "卅": "三十"})


@lru_cache(maxsize=4096)
def read_count(written: str) -> int | None:
    """The value of 二百六十四, 264 or 二〇一八; None if it is no number."""
    if len(written) > 12:
        return None
    if written.isdecimal():
        return int(written)
    try:
        return int(cn2an.cn2an(written.translate(_PLAIN), "smart"))
    except (ValueError, KeyError):
        return None
