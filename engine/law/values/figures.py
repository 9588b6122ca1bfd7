"""Numbers as judgments write them: 100000, 30，000, 12.5万, 12万5, 贰拾万零伍仟."""

import re
from functools import lru_cache

from engine.law.text.width import fold

DIGIT = "[一二两三四五六七八九壹贰貮叁肆伍陆柒捌玖]"
# Patterns lose their white space in a schema, so a space is written as an escape.
# After the first digit, a letter O is a typist's or a scanner's zero.
_NEXT = r"(?:\d|[〇○]|[Oo](?![A-NP-Za-np-z]))"
ARABIC = (
    rf"(?:\d{_NEXT}{{0,2}}(?:(?:,|[,，]\s(?=0)|\x20|，(?=[Oo]|\d{{1,2}}[Oo])|(?<=[Oo])，){_NEXT}{{3}}){{1,4}}(?!,?\d)"
    # Digits go on over a gap where the rest is no number, or the start is no whole sum.
    rf"|(?<=[款金币计值])\d{{1,8}}[\x20\n]\d{{1,8}}(?=[万元])"
    rf"|\d{_NEXT}{{0,12}}(?:\s0\d{{0,8}}(?=[万元]))?)(?:\.{_NEXT}{{1,6}})?"
)
_UNIT = r"(?:[十百千万亿拾佰仟萬]|\s[万亿](?=元))"
# A digit after a unit continues the number (12万5) unless it opens something else (30万3年).
_OPENS_OTHER = r"(?![\d.、年月日个天分厘%‰次笔张份期审直])"
NUMBER = (
    rf"(?>(?:(?<!\d)(?<!\d[,.]){ARABIC}|{DIGIT}(?=[万亿]零?\d))"
    rf"(?:[多余]?{_UNIT}{{1,2}}(?:零?(?:{ARABIC}|{DIGIT}){_OPENS_OTHER})?){{0,4}}"
    rf"|(?:{DIGIT}|[十拾]{DIGIT}?|零(?=点))"
    rf"(?:[多余]?{_UNIT}{{1,2}}零?(?:(?<=[十拾]){DIGIT}|{DIGIT}{_OPENS_OTHER}"
    rf"|(?<=[万亿零]){ARABIC}(?=[千万元]))?){{0,8}}"
    rf"(?:点(?:{DIGIT}|零){{1,4}}[万亿]?)?)"
)

_SPELLINGS = str.maketrans(
    "壹贰貮叁肆伍陆柒捌玖拾佰仟萬Oo〇○", "一二二三四五六七八九十百千万0000", ",，多余 \t\n"
)
_SCALES = {"": 1, "万": 10_000, "亿": 100_000_000}
_LONGEST = 60


@lru_cache(maxsize=4096)
def read_number(written: str) -> float | None:
    """The value of a match of `NUMBER`, or None if it is no well-formed number."""
    plain = written.translate(_SPELLINGS)
    if len(plain) > _LONGEST:
        return None
    # 两亿5000万 and 3万500 are added up part by part. 12万5 is short for 12万5千.
    if parts := re.fullmatch(r"(.+?[万亿])(?:零(\d.*)|(\d[\d.]+万?|\d万))", plain):
        high, low = read_number(parts[1]), read_number(parts[2] or parts[3])
        return None if high is None or low is None or low >= high else high + low
    if simple := re.fullmatch(r"(\d+(?:\.\d+)?|.+点.+?)([万亿]?)", plain):
        scale = _SCALES[simple[2]]
        if simple[1].isascii():
            return round(float(simple[1]) * scale, 6)
        plain = simple[1]
    else:
        scale = 1
    import cn2an  # slow to import

    try:
        return round(float(cn2an.cn2an(plain, "smart")) * scale, 6)
    except (ValueError, KeyError):
        return None


def whole(value: float) -> int | float:
    """The value to four places, as an integer where it is one."""
    rounded = round(value, 4)
    return int(rounded) if rounded == int(rounded) else rounded


def arabic_figures(text: str) -> list[str]:
    """The numbers that a text writes in digits, less the commas between thousands."""
    return re.findall(r"\d+(?:\.\d+)?", fold(text).replace(",", ""))
