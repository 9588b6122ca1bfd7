"""Courts (法院): their names, levels and provinces."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.errors import InputError
from engine.law.judgment import CourtLevel
from engine.law.reference.knowledge import read_table
from engine.law.reference.places import Place, places_in, places_named
from engine.law.text.patterns import deferred

COURT = r"(?:(?!书)[一-鿿]){2,30}?法院(?:赔偿委员会)?"
SUPREME_COURT = "最高人民法院"

_ROWS = read_table("provinces")
_BY_CODE = {code: full for full, _, code, *_ in _ROWS} | {"兵": "新疆维吾尔自治区"}
_BY_PLACE = {place: full for full, short, _, *cities in _ROWS for place in (short, *cities)}
_PLACES = "|".join(sorted(_BY_PLACE, key=len, reverse=True))
# 朝阳区 and 中山区 are districts elsewhere, not the cities of those names.
_LEADING_PLACE = deferred(f"({_PLACES})(?![区县])")
_PROVINCE = "|".join(f"{full}|{short}(?:省|自治区|(?![市区县]))" for full, short, *_ in _ROWS)
# A name that says nothing once its province is gone keeps the province.
_PREFIX = deferred(
    rf"(?>{_PROVINCE})(?=.{{1,24}}[市区县旗州盟]|.{{2,4}}(?:铁路运输|海事)法院)(?!高级|第)"
)
# A county's name is unique without its prefecture; a district's is not.
_PREFECTURE = deferred(r".{2,12}?(?:市|自治州|地区|盟)(?=.{1,12}[县市旗]人民法院$)")

# The first row that matches gives the level. Maritime, intellectual-property and financial courts
# rank as intermediate; railway and internet courts as basic. The military courts are as in
# Wikipedia's 中华人民共和国军事法院列表: theatres', services' and headquarters' are intermediate.
_MILITARY = "(?:战区(?:第[一二])?|总直属队?|解放军(?:[海空]军|第二炮兵)|警察部队)军事法院"
_LEVELS: tuple[tuple[CourtLevel, re.Pattern[str]], ...] = (
    ("supreme", deferred("最高")),
    ("high", deferred("高级|高院|解放军军事法院")),
    ("intermediate", deferred(f"中级|中院|(?:海事|知识产权|金融)法院|{_MILITARY}")),
    ("basic", deferred("法院")),
)
_SHORT = deferred(
    "(?P<place>.{2,30}?)(?:第?(?P<number>[一二三四五])(?=中))?"
    "(?:(?P<rank>[中高])(?:级(?:人民)?法院|院|法)|(?P<people>人民)?法院)"
)
_SUPREME = deferred("最高(?:人民法院|法院|法|院)")
# These have numbered intermediate courts.
_NUMBERED = {"北京市": "一二三四", "天津市": "一二三", "上海市": "一二三", "重庆市": "一二三四五"}
_NUMBERED |= {"海南省": "一二"}
_CHOICES_SHOWN = 12


def normalise_province(name: str) -> str | None:
    """The full name of the province that `name` is, or starts with a place of."""
    name = "".join(name.split())
    short = _SHORT.fullmatch(name)
    provinces = {place.province for place in places_named(short["place"])} if short else set()
    if len(provinces) == 1:
        return provinces.pop()
    match = _LEADING_PLACE.match(name)
    return _BY_PLACE[match[1]] if match else _BY_CODE.get(name)


def normalise_court(name: str) -> str | None:
    """The court's name without spacing or the name of the state; None if it names no court."""
    name = "".join(name.split()).removeprefix("中华人民共和国").removesuffix("赔偿委员会")
    return name if court_level(name) else None


def court_level(name: str) -> CourtLevel | None:
    return next((level for level, pattern in _LEVELS if pattern.search(name)), None)


@lru_cache(maxsize=16384)
def courts_named(name: str) -> tuple[str, ...]:
    """The full names that 广州中院 or 象山法院 may stand for; none for an unlisted place."""
    name = "".join(name.split()).removeprefix("中华人民共和国").removesuffix("赔偿委员会")
    if _SUPREME.fullmatch(name):
        return (SUPREME_COURT,)
    if not (match := _SHORT.fullmatch(name)):
        return ()
    places = places_named(match["place"])
    if match["rank"] == "高":
        courts = [f"{one.name}高级人民法院" for one in places if one == Place(one.province)]
    elif match["rank"]:
        courts = [court for one in places for court in _intermediate(one, match["number"])]
    else:
        courts = [f"{one.name}人民法院" for one in places if one.county]
        if not match["people"]:
            courts += [court for one in places if not one.county for court in _courts_in(one)]
    return tuple(dict.fromkeys(courts))


def resolve_court(name: str) -> str:
    """The full name of the court that a user means, or the name as it is if no table has it."""
    courts = courts_named(name)
    if len(courts) > 1:
        raise ambiguous_court(name, courts)
    return courts[0] if courts else name


def ambiguous_court(name: str, courts: Sequence[str]) -> InputError:
    more = "……" if len(courts) > _CHOICES_SHOWN else ""
    return InputError(
        "court_ambiguous", name=name, choices="、".join(courts[:_CHOICES_SHOWN]) + more
    )


def _intermediate(place: Place, number: str | None) -> list[str]:
    if place.county:
        return []
    if place.prefecture:
        return [] if number else [f"{place.name}中级人民法院"]
    numbers = _NUMBERED.get(place.province, "")
    return [f"{place.name}第{one}中级人民法院" for one in numbers if number in (None, one)]


def _courts_in(place: Place) -> list[str]:
    """广州法院 is any of the city's courts."""
    highest = [] if place.prefecture else [f"{place.name}高级人民法院"]
    basic = [f"{county.name}人民法院" for county in places_in(place)]
    courts = highest + _intermediate(place, None) + basic
    return courts if len(courts) > 1 else []


def court_key(name: str) -> str:
    """Equal for the spellings of one court, in full or short, with or without its province."""
    courts = courts_named(name)
    name = courts[0] if len(courts) == 1 else normalise_court(name) or name.strip()
    name = re.sub("([中高])院$", r"\1级法院", name)
    name = re.sub("(?<=[级市区县旗高])法院$", "人民法院", name)
    for prefix in (_PREFIX, _PREFECTURE):
        if match := prefix.match(name):
            name = name[match.end() :]
    return name
