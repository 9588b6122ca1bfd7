"""The order of search (检索顺位) in article 4 of the Supreme Court's 2020 guidance.

It predates 人民法院案例库, which courts must search under article 19 of 法〔2024〕92号.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.law.judgment import Judgment
from engine.law.reference.courts import SUPREME_COURT, court_key, normalise_province
from engine.results.filters import Filters
from leian.report.hierarchy import CourtPosition

# The filters by which tiers differ, each with what makes two of its values the same.
_FIELDS: dict[str, Callable[[str], str | None]] = {
    "court": court_key,
    "court_level": str,
    "province": normalise_province,
    "document_type": str,
}


@dataclass(frozen=True)
class Tier:
    """A tier with no `filters` is not searched, and `remark` says why."""

    order: str
    name: str
    filters: Filters | None
    remark: str | None = None

    @property
    def selected(self) -> bool:
        """The Supreme Court chose its cases, and keeps them current, so their age is no mark."""
        return self.filters in (_GUIDING, _LIBRARY)

    def admits(self, judgment: Judgment) -> bool:
        """A guiding or library case is in its own tier alone, whichever court decided it."""
        own = _OWN_TIERS.get(judgment.authority or "")
        if own or self.selected:
            return self.filters == own
        return self.filters is not None and all(
            same(getattr(judgment, name) or "") in map(same, wanted)
            for name, same in _FIELDS.items()
            if (wanted := getattr(self.filters, name))
        )

    def within(self, chosen: Filters) -> Filters | None:
        """The user's filters, narrowed to this tier; None if they rule it out."""
        for name, same in _FIELDS.items():
            ours, theirs = getattr(self.filters, name, ()), getattr(chosen, name)
            if ours and theirs and not set(map(same, ours)) & set(map(same, theirs)):
                return None
            chosen = replace(chosen, **{name: ours or theirs})
        return chosen


_GUIDING = Filters(document_type=("guiding_case",))
_LIBRARY = Filters(document_type=("library_case",))
_OWN_TIERS = {"guiding": _GUIDING, "library": _LIBRARY}


def tiers(standing: CourtPosition) -> list[Tier]:
    """A judgment belongs to the first tier that admits it. The last admits all the rest."""
    return [
        Tier("第一顺位", "最高人民法院发布的指导性案例", _GUIDING),
        Tier("应当检索", "人民法院案例库的参考案例", _LIBRARY),
        Tier("第二顺位", "最高人民法院的其他案件", Filters(court_level=("supreme",))),
        _high(standing),
        _higher(standing),
        _own(standing),
        Tier("顺位之外", "其他案件", Filters()),
    ]


def tier_of(judgment: Judgment, order: Sequence[Tier]) -> Tier:
    return next(tier for tier in order if tier.admits(judgment))


def _high(standing: CourtPosition) -> Tier:
    order, name = "第三顺位", "本省（自治区、直辖市）高级人民法院的案件"
    if standing.level == "supreme":
        return Tier(order, name, None, f"不适用：受理法院是{SUPREME_COURT}。")
    if not standing.high:
        return Tier(order, name, None, "未检索：无法确定受理法院所在的省份，请写明法院全称。")
    filters = (
        Filters(court_level=("high",), province=(standing.province,))
        if standing.province
        else Filters(court=(standing.high,))
    )
    return Tier(order, f"{standing.high}的案件", filters)


def _higher(standing: CourtPosition) -> Tier:
    order, name = "第四顺位", "上一级人民法院的案件"
    if standing.level == "supreme":
        return Tier(order, name, None, f"不适用：受理法院是{SUPREME_COURT}。")
    if not standing.higher:
        return Tier(order, name, None, "未检索：无法确定上一级人民法院，请指明后重新生成。")
    if standing.level == "high":
        return Tier(order, name, None, f"即{SUPREME_COURT}，见第二顺位。")
    if court_key(standing.higher) == court_key(standing.high or ""):
        return Tier(order, name, None, f"即{standing.high}，见第三顺位。")
    return Tier(
        order, f"上一级人民法院（{standing.higher}）的案件", Filters(court=(standing.higher,))
    )


def _own(standing: CourtPosition) -> Tier:
    order = "第四顺位"
    if earlier := {"supreme": "第二顺位", "high": "第三顺位"}.get(standing.level):
        return Tier(order, "本院的案件", None, f"见{earlier}。")
    return Tier(order, f"本院（{standing.court}）的案件", Filters(court=(standing.court,)))
