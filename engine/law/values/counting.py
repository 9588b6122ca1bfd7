"""Small whole numbers as judgments write them: articles, days, years of a sentence."""

from functools import cache, lru_cache

from engine.law.text.numerals import ZEROS

_DIGITS = "零一二三四五六七八九"
_PLAIN = str.maketrans(dict.fromkeys(ZEROS, "零") | {"两": "二", "廿": "二十", "卅": "三十"})


@lru_cache(maxsize=4096)
def read_count(written: str) -> int | None:
    """The value of 二百六十四, 264 or 二〇一八; None if it is no number."""
    if len(written) > 12:
        return None
    if written.isdecimal():
        return int(written)
    if count := _usual_counts().get(written):
        return count
    import cn2an  # slow to import

    try:
        return int(cn2an.cn2an(written.translate(_PLAIN), "smart"))
    except (ValueError, KeyError):
        return None


@cache
def _usual_counts() -> dict[str, int]:
    """No code has more articles."""
    return {write_count(count): count for count in range(1, 1_300)}


def write_count(count: int) -> str:
    """二百六十四, for an article or a paragraph. From 10,000 on it stays in digits."""
    if not 0 < count < 10_000:
        return str(count)
    places = zip(f"{count:04}", ("千", "百", "十", ""), strict=True)
    written = "".join(
        "零" if digit == "0" else _DIGITS[int(digit)] + unit for digit, unit in places
    )
    written = written.strip("零").replace("零零", "零")
    return written[1:] if written.startswith("一十") else written
