"""Case numbers (案号): （2019）京0105民初1号 since 2016, （2014）朝民初字第1号 before."""

import re
import unicodedata

from engine.law.reference.courts import normalise_province
from engine.law.reference.knowledge import read_table
from engine.law.text.patterns import deferred

_OPEN, _CLOSE = r"[（(〔\[【［﹝]", r"[）)〕\]】］﹞]"
# Year, court and kind of case (which may hold a bracket: 民一（民）初), serial, and 之一 for a
# later ruling in the same case.
CASE_NUMBER = (
    rf"{_OPEN} ?\d{{4}}年?度? ?{_CLOSE}(?:年度?)? ?[一-鿿]"
    rf"(?:[一-鿿\d× ]|{_OPEN}[一-鿿]{{1,3}}{_CLOSE}){{1,24}}?"
    r"[\d×Xx*]{1,8}+(?:[-－—、][\d]{1,6}){0,12} ?号(?:之[一二三四五六七八九十]{1,3})?"
)
# Arbitrators and prosecutors put the year after their name: 京朝劳人仲字〔2023〕第1号.
_OFFICE_NUMBER = (
    rf"((?:(?!书)[一-鿿]){{0,12}}[仲检][一-鿿]{{0,8}}) ?{_OPEN} ?(\d{{4}}) ?{_CLOSE} ?"
    r"(第? ?\d{1,8}(?:-\d{1,6})? ?号)"
)
_OFFICE = deferred(_OFFICE_NUMBER)
# In a heading, where nothing else can be meant, the year may lack its brackets or be missing.
HEADING_NUMBER = (
    rf"{CASE_NUMBER}|(?<![^\s书]){_OFFICE_NUMBER}|(?<![^\s书])(?:\d{{4}}年度?)?"
    r"[一-鿿\d]{1,8}[民刑行商][一-鿿（）()]{1,8}\d{1,6}号"
)
_CASE_NUMBER = deferred(CASE_NUMBER)
_BRACKETS = str.maketrans("([〔【)]〕】—", "（（（（））））-")
# Prosecutors, police, notaries and arbitrators number their papers in the same way.
_NOT_A_COURT = deferred("检|公诉|证字|证民|仲|鉴|法释|政复")
_KIND_OF_CASE = deferred("[民刑行执赔商知初终再申监破]|海法|[他确特催督辖提抗]字")
_LOOSE_YEAR = deferred(r"(?:（|^)(\d{4})(?:年度?）?|）年度?)")
_PADDING = deferred(r"(?<=[一-鿿])(?:字第|字|第)?0*+(?=[\d-]{1,16}号)")
_CODES = "|".join(code for _, _, *codes in read_table("type_codes") for code in codes)
_TYPE_CODE = deferred(rf"（\d{{4}}）(?:最高法知?|[一-鿿]\d{{0,4}})({_CODES})[\d×Xx*]")
_NEW_FORM = deferred(rf"（20(?:1[6-9]|[2-9]\d)）(.)(?:\d{{2,4}}|[民刑行执委]|{_CODES})(?!.*字)")
_YEAR = deferred(rf"{_OPEN}((?:19|20)\d\d)")


def normalise_case_number(written: str) -> str | None:
    """The number with full-width brackets, plain digits and no spaces; None if it is none."""
    number = "".join(unicodedata.normalize("NFKC", written).split()).translate(_BRACKETS)
    if office := _OFFICE.search(number[:60]):
        return f"{office[1]}〔{office[2]}〕{office[3]}"
    number = _LOOSE_YEAR.sub(r"（\1）", number)
    if match := _CASE_NUMBER.search(number):
        return match[0]
    return number if re.search(r"\d.*号", number[:60]) else None


def case_key(number: str) -> str:
    """Equal for 字第00173号 and 字173号: an appeal does not always copy the padding."""
    return _PADDING.sub("", normalise_case_number(number) or number)


def find_case_numbers(text: str, start: int, end: int) -> list[tuple[str, re.Match[str]]]:
    """The courts' case numbers between two offsets, normalised, each with its match."""
    return [
        (normalise_case_number(match[0]) or match[0], match)
        for match in _CASE_NUMBER.finditer(text, start, end)
        if (_KIND_OF_CASE.search(match[0]) and not _NOT_A_COURT.search(match[0]))
        or type_code(normalise_case_number(match[0]) or "")
    ]


def type_code(number: str) -> str | None:
    """民初 in （2019）京0105民初1号. None for a number of the old form."""
    match = _TYPE_CODE.match(number)
    return match[1] if match else None


def year_of_case(number: str) -> int | None:
    """The year in which the case was filed."""
    match = _YEAR.search(number)
    return int(match[1]) if match else None


def province_of_case(number: str) -> str | None:
    """The province of a new-form number. In the old form the first character may be a county's."""
    match = _NEW_FORM.match(number)
    return normalise_province(match[1]) if match else None
