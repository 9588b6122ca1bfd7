"""How the engine's fixed values read in Chinese."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.law.judgment import UNKNOWN_CAUSE

if TYPE_CHECKING:
    from engine.results.answers import Answer, Parsed
    from engine.results.articles import ArticleEdition, CitedArticle
    from engine.results.searches import ComparedElement, SearchResult, Stated
    from engine.results.summary import Summary

OUTDATED = "已过时"
OUTDATED_HIT = f"{OUTDATED}：文书或解析程序、模型此后已更新，请重新检索"
RECOGNISED = "正文由图像识别，个别文字可能有误，请对照原件"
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
VERDICTS = {"agree": "相同", "differ": "不同", "unstated": "未识别"}
ANSWERS = {"yes": "是", "no": "否", "unknown": "未载明"}
UNSURE = "不确定"
VOICES = {
    "claim": "当事人诉称",
    "defence": "当事人辩称",
    "charge": "公诉机关指控",
    "finding": "法院查明",
    "reasoning": "法院认为",
    "ruling": "裁判主文",
}
SECTIONS = {
    "header": "首部",
    "parties": "当事人",
    "procedure": "审理经过",
    "facts": "事实",
    "reasoning": "裁判理由",
    "ruling": "裁判主文",
    "signature": "尾部",
}
STANDINGS = {
    "in_force": "裁判时有效",
    "repealed": "裁判时已废止",
    "later_text": "缺裁判时的文本，此为其后的版本",
    "undated": "现已废止；裁判日期不明，当时是否有效不详",
    "unverified": "裁判时是否有效未经核实",
    "missing": "缺裁判时的文本",
}
STATUSES = {
    "current": "已知的最新版本",
    "amended": "已被修改",
    "repealed": "已废止",
    "pending": "尚未施行",
    "unverified": "是否有效未经核实",
}
AUTHORITIES = {
    "guiding": "指导性案例",
    "library": "人民法院案例库",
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
    "library_case": "入库参考案例",
    "award": "仲裁裁决书",
    "indictment": "起诉书",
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
CHECKS = {"found": "已找到", "differing": "不一致", "not_in_corpus": "库中没有"}
CHECKED = {"case_number": "案号", "article": "法条", "quotation": "引文"}
# The conditions of a search, by their names in `Filters`.
CONDITIONS = {
    "causes": "案由",
    "court": "法院",
    "court_level": "法院层级",
    "province": "省份",
    "date_from": "裁判日期自",
    "date_to": "裁判日期至",
    "case_type": "案件类型",
    "instance": "审理程序",
    "document_type": "文书类型",
    "article": "引用法条",
    "must": "须含词语",
    "must_not": "不含词语",
    "outcome": "裁判结果",
    "winner": "胜诉方",
    "citable": "只看可引用的",
    "authority": "效力层级",
    "element": "要素",
    "amount_from": "金额不低于",
    "amount_to": "金额不高于",
}


def causes(names: Iterable[str]) -> str:
    return "、".join("案由不明" if name == UNKNOWN_CAUSE else name for name in names)


def searched(search: "SearchResult") -> str:
    """The causes of a search. Of inferred ones, the likeliest, and the others that gave a hit."""
    if not search.cause_inferred:
        return causes(search.causes)
    from engine.law.reference.causes import families

    found = {family for hit in search.hits for family in families(hit.causes)}
    others = causes(one for one in search.causes[1:] if found.intersection(families([one])))
    return causes(search.causes[:1]) + (f"，兼查{others}" if others else "")


def values(stated: Iterable["Stated"]) -> str:
    """What a case says of one element."""
    return "、".join(dict.fromkeys(one.display for one in stated)) or VERDICTS["unstated"]


def verdict(element: "ComparedElement") -> str:
    """Figures are compared by ratio and lists by overlap, so agreeing is not always being equal."""
    ours, theirs = ({one.value for one in side} for side in (element.query, element.hit))
    if element.verdict == "unstated" or ours == theirs:
        return VERDICTS[element.verdict]
    if all(not isinstance(value, bool | str) for value in ours | theirs):
        return "相近" if element.verdict == "agree" else VERDICTS["differ"]
    return "部分相同" if ours & theirs else VERDICTS[element.verdict]


def source(answer: "Answer") -> str:
    """Whose words an answer is, or failing that its section."""
    said = VOICES.get(answer.voice or "") or SECTIONS.get(answer.section or "", "")
    return f"{said}（原审）" if answer.lower_court else said


def value(kind: str, value: object) -> str:
    if isinstance(value, int | float):
        figure = f"{value:,.2f}".rstrip("0").rstrip(".")
        return f"{figure}元" if kind == "amount" else f"年利率{figure}%"
    return str(value)


def parsed(values: Iterable["Parsed"]) -> str:
    return "；".join(value(one.kind, one.value) for one in values if one.exact)


def summary(summary: "Summary") -> str:
    """共 10 件：是 6，否 3，未载明 1."""
    counts = {"有答案": summary.span} | {ANSWERS[k]: getattr(summary, k) for k in ANSWERS}
    line = f"共 {summary.total} 件：" + "，".join(f"{k} {n}" for k, n in counts.items() if n)
    if summary.unsure:
        left_out = f"{summary.unsure} 件{UNSURE}"
        line = f"{line}（另有 {left_out}，未计入）" if summary.total else left_out
    if summary.superseded:
        line += f"（另有 {summary.superseded} 件已被改判或属同案，未计入）"
    if summary.outdated and not (summary.total or summary.unsure):
        return f"{summary.outdated} 件答案均{OUTDATED}，请重新提问"
    if summary.outdated:
        line += f"（另有 {summary.outdated} 件{OUTDATED}，未计入）"
    if not (spread := summary.spread):
        return line
    median, lowest, highest = (
        value(spread.kind, one) for one in (spread.median, spread.lowest, spread.highest)
    )
    return f"{line}；{spread.count} 个数值的中位数 {median}，范围 {lowest} 至 {highest}"


def article(cited: "CitedArticle") -> str:
    from engine.law.statutes.provisions import format_article

    name = format_article(cited.law, cited.article)
    return f"{name}（{edition(cited)}，{STANDINGS[cited.standing]}）" if cited.edition else name


def edition(dated: "CitedArticle | ArticleEdition") -> str:
    return f"{dated.edition} {'通过' if dated.adopted_only else '施行'}"


def edition_today(one: "ArticleEdition") -> str:
    until = f"，至 {one.until}" if one.until else ""
    return f"{edition(one)}{until}，{STATUSES[one.status]}"
