"""One character for each word: simplified, and never a radical that only looks like it."""

import unicodedata
from collections.abc import Callable
from functools import cache

from engine.law.text.patterns import deferred

# PDF writers name a glyph by the first code point that has it, which is often a radical. NFKC
# mends the Kangxi block. The supplement follows Unicode's EquivalentUnifiedIdeograph.txt.
_SUPPLEMENT = str.maketrans(
    "⺁⺂⺃⺄⺅⺆⺇⺈⺉⺊⺋⺌⺍⺎⺏⺐⺑⺒⺓⺔⺕⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧"
    "⺨⺩⺪⺫⺬⺭⺮⺯⺰⺱⺲⺳⺴⺵⺶⺷⺸⺹⺺⺻⺼⺽⺾⺿⻀⻁⻂⻃⻄⻅⻆⻇⻈⻉⻊⻋⻌⻍"
    "⻎⻏⻐⻑⻒⻓⻔⻕⻖⻗⻘⻙⻚⻛⻜⻝⻞⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳"
    # The Kangxi radicals whose NFKC form is not the mainland's.
    "⼾⾭⿊",
    "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵旡日月歺母民氵氺灬爫爫丬牛"
    "犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶"
    "辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
    "户青黑",
)
_LOOKALIKES = deferred("[\u2e80-\u2fdf\uf900-\ufaff]+")

# Common traditional characters, so that a simplified text costs one search.
_TRADITIONAL = deferred(
    "[為爲與於們這個書審決訴請認還萬貸糾紛給後會來對時說過開關間應當經發無沒錢約賠償傷殺盜竊騙"
    "離勞動資買賣債務擔車醫療產權證據責則條區縣東實現業員單將從該內處繼損違詐搶險]"
)
_PIECE = deferred(r"[^。\n]{1,500}")
_HAN = deferred("[一-鿿]")
_SAMPLE = 5000
# A quarter to a third of the characters of a traditional text differ from the simplified.
_LEAST_CHANGED = 0.1
_QUOTES = str.maketrans("「」『』", "“”‘’")


def without_radicals(text: str) -> str:
    return _LOOKALIKES.sub(
        lambda run: unicodedata.normalize("NFKC", run[0].translate(_SUPPLEMENT)), text
    )


def simplified(text: str) -> str:
    """A traditional text in simplified characters. A name within a simplified text is kept."""
    if not _TRADITIONAL.search(text, 0, _SAMPLE):
        return text
    sample = text[:_SAMPLE]
    changed = sum(old != new for old, new in zip(sample, _converted(sample), strict=False))
    if changed < _LEAST_CHANGED * len(_HAN.findall(sample)):
        return text
    return _converted(text).translate(_QUOTES)


@cache
def simplified_character(character: str) -> str:
    """Out of its context, which is enough to compare two texts. It stays one character."""
    plain = _converter()(character) if _HAN.fullmatch(character) else character
    return plain if len(plain) == 1 else character


def _converted(text: str) -> str:
    return _PIECE.sub(lambda piece: _converter()(piece[0]), text)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("tw2s").convert
    return convert
