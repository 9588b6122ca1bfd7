"""Which court hears another's appeals: by its name, or as a judgment says."""

from engine.law.judgment import CourtLevel
from engine.law.reference.courts import COURT, SUPREME_COURT, court_level, normalise_province
from engine.law.reference.places import places_named
from engine.law.text.patterns import deferred

_ABOVE = {"basic": "intermediate", "intermediate": "high", "high": "supreme"}
_PROVINCE = deferred(".{2,7}?(?:省|自治区)")
# A county's or district's court that is named after its prefecture.
_PREFECTURE = deferred(
    "(.{2,20}?(?:市|自治州|地区|盟))(?:.{1,12}[区县市旗]|第[一二三])(?:人民)?法院"
)
# Where the name misleads. A municipality has several intermediate courts; the Production and
# Construction Corps, Ili with its two districts, Xiong'an and the army have their own chains.
_SPLIT = deferred("^(?:北京|上海|天津|重庆)")
_APART = deferred("兵团|伊犁|塔城|阿勒泰|雄县|容城|安新|军事")
_WITH_BRANCH = f"({COURT}(?:[一-鿿]{{2,12}}分院)?)"
_NOTICE = deferred(f"(?:上诉[于至]|(?:通过本院或者?)?直接向){_WITH_BRANCH}")
_COMPLAINED_OF = deferred(f"不服{_WITH_BRANCH}")


def is_one_above(higher: str, level: CourtLevel) -> bool:
    return court_level(higher) == _ABOVE.get(level)


def is_branch(court: str) -> bool:
    """A branch (分院) may hear appeals at another level than its name says."""
    return "分院" in court


def high_court(place: str) -> str | None:
    """That of a province, or of a court whose name starts with one."""
    named = _PROVINCE.match(place)
    province = normalise_province(place) or (named and named[0])
    return f"{province}高级人民法院" if province else None


def court_above(court: str, level: CourtLevel) -> str | None:
    """None where the name does not tell."""
    if level == "high":
        return SUPREME_COURT
    if _APART.search(court):
        return None
    if level == "intermediate":
        return high_court(court)
    places = places_named(court.removesuffix("人民法院"))
    if len(places) == 1 and places[0].county and places[0].prefecture:
        above = f"{places[0].province}{places[0].prefecture}中级人民法院"
        return None if _APART.search(above) else above
    named = None if _SPLIT.match(court) else _PREFECTURE.fullmatch(court)
    return f"{named[1]}中级人民法院" if named else None


def court_of_appeal(ruling: str) -> str | None:
    """The court to which a ruling says that an appeal may go."""
    return notice[1] if (notice := _NOTICE.search(ruling)) else None


def court_appealed_from(text: str) -> str | None:
    return complaint[1] if (complaint := _COMPLAINED_OF.search(text)) else None
