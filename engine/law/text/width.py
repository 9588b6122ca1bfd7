"""One width for each character: for patterns, for comparing texts, and for encoders."""

import re
import unicodedata
from functools import cache

# Text that is already normal passes a quick check, and most is once these are gone.
_COMMON = {wide: unicodedata.normalize("NFKC", wide) for wide in "，：；（）？！％－／．＊　\xa0…"}
_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code).isalnum()}
_FORMS |= str.maketrans("％﹪．／Ｘ×X,;:()?!￥\u3000\xa0", "%%./xxx，；：（）？！¥  ")
_OTHER_FORM = re.compile(f"[{re.escape(''.join(map(chr, _FORMS)))}]")
_THOUSANDS = re.compile(r"，(?<=\d，)(?=\d{3}(?!\d))")
_SPACING = re.compile(r"[\s\x00-\x1f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


def fold(text: str) -> str:
    """Give digits, letters and punctuation one width each. Every character keeps its place.

    Punctuation becomes full-width, so the only half-width comma left separates thousands.
    """
    return _THOUSANDS.sub(",", _OTHER_FORM.sub(lambda one: one[0].translate(_FORMS), text))


def narrowed(text: str) -> str:
    """The same as NFKC, and many times quicker on a judgment."""
    for wide, narrow in _COMMON.items():
        text = text.replace(wide, narrow)
    # One odd character then slows only its own sentence.
    return "。".join([unicodedata.normalize("NFKC", part) for part in text.split("。")])


def narrowed_solid(text: str) -> str:
    """Narrowed, and without spacing or invisible characters."""
    return _SPACING.sub("", narrowed(text))


def caseless(text: str) -> str:
    """The form in which keywords are matched: whatever their spacing, width and case."""
    return narrowed_solid(text).casefold()


@cache
def _narrowed_character(character: str) -> str:
    narrow = narrowed(character).lower()
    return narrow if len(narrow) == 1 else character


def narrowed_in_place(text: str) -> str:
    """Narrowed and lower-cased one character for one, so that offsets still hold."""
    return "".join(map(_narrowed_character, text))
