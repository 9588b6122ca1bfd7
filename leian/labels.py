"""How the engine's fixed values read in Chinese."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.law.judgment import UNKNOWN_CAUSE

if TYPE_CHECKING:
    from engine.results import ComparedElement, Stated

OUTCOMES = {
    "upheld": "支持",
    "partly_upheld": "部分支持",
    "dismissed": "驳回",
    "withdrawn": "撤诉",
    "affirmed": "维持原判",
    "reversed": "改判",
    "remanded": "发回重审",
    "convicted": "有罪",
    "acquitted": "无罪",
}
VERDICTS = {"agree": "相同", "differ": "不同", "unstated": "未载明"}
ANSWERS = {"yes": "是", "no": "否", "unknown": "未载明"}
AUTHORITIES = {
    "guiding": "指导性案例",
    "supreme": "最高人民法院",
    "high": "高级人民法院",
    "intermediate": "中级人民法院",
    "basic": "基层人民法院",
}
CASE_TYPES = {
    "civil": "民事",
    "criminal": "刑事",
    "administrative": "行政",
    "enforcement": "执行",
    "compensation": "国家赔偿",
}
INSTANCES = {"first": "一审", "second": "二审", "retrial": "再审"}
DOCUMENT_TYPES = {
    "judgment": "判决书",
    "ruling": "裁定书",
    "mediation": "调解书",
    "decision": "决定书",
    "notice": "通知书",
    "guiding_case": "指导性案例",
}
ROW_OUTCOMES = {
    "done": "完成",
    "failed": "失败",
    "pending": "未完成",
    "added": "新增",
    "updated": "更新",
    "duplicate": "重复",
    "rejected": "未收录",
}


def causes(names: Iterable[str]) -> str:
    return "、".join("案由不明" if name == UNKNOWN_CAUSE else name for name in names)


def values(stated: Iterable["Stated"]) -> str:
    """What a case says of one element."""
    return "、".join(dict.fromkeys(one.display for one in stated)) or VERDICTS["unstated"]


def verdict(element: "ComparedElement") -> str:
    """Figures are compared by band and lists by overlap, so agreeing is not always being equal."""
    ours, theirs = ({one.value for one in side} for side in (element.query, element.hit))
    if element.verdict == "unstated" or ours == theirs:
        return VERDICTS[element.verdict]
    if all(not isinstance(value, bool | str) for value in ours | theirs):
        return "同档" if element.verdict == "agree" else "不同档"
    return "部分相同" if ours & theirs else VERDICTS[element.verdict]
