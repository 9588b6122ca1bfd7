"""How statistics, and the cases for and against, read in Chinese."""

from engine.law.holdings.claims.kinds import LOSSES
from engine.results.searches import ComparedElement
from engine.results.sides import LeftOut
from engine.results.statistics import (
    Bin,
    Breakdown,
    Distribution,
    Measure,
    Number,
    Quartiles,
    Scatter,
    SentenceFigures,
    SentenceTerms,
    Stats,
)
from leian import holdings, labels

# The first is the side's name in a suit, and the second in a crime.
SIDE_NAMES = {
    "plaintiff": ("原告", "控方", "原告方", "公诉机关", "prosecution"),
    "defendant": ("被告", "辩方", "被告方", "被告人", "辩护人", "defence", "defense"),
}
CIVIL_WAYS = {
    "plaintiff": "主要请求获支持",
    "defendant": "主要请求被驳回或获支持不足一半",
    "divided": "各有胜负或无法比较",
    "unread": "结果未识别",
}
CRIMINAL_WAYS = {
    "plaintiff": "判处实刑",
    "defendant": "无罪、免刑、缓刑、管制或单处罚金",
    "divided": "各被告人结果不一",
    "unread": "结果未识别",
}
PENALTIES = {
    "death": "死刑",
    "death_reprieved": "死缓",
    "life": "无期徒刑",
    "prison": "有期徒刑",
    "detention": "拘役",
    "surveillance": "管制",
    "fine_only": "单处罚金",
    "exempt": "免予处罚",
}
MEASURES = {
    "claimed": "请求金额",
    "awarded": "判付金额",
    "share_awarded": "判付占请求的比例",
    "monthly": "每月判付",
    "rate": "判付年利率",
    "months": "刑期",
    "fine": "罚金",
}
FATES = {
    "granted": "全部支持",
    "partly_granted": "部分支持",
    "allowed": "判付，请求额不明",
    "refused": "不予支持",
    "withdrawn": "撤回",
    "undecided": "没有实体裁判",
    "unread": "未识别",
}
LEFT_OUT = {
    "reversed": "已被改判或发回",
    "same_case": "同案的其他文书",
    "series": "同一原告的系列案",
    "awaiting": "等待重新解析",
}
NOTES = {
    "caveat": "这些数字只描述本库中的文书，不能预测任何案件的结果。",
    "counting": "一案只计一次，已被改判或发回的不计；同一原告的系列案，每种结果只计一件。",
    "reading": "裁判结果由程序读取，可能有误，引用前请核对原文。",
    "civil": "主要请求指利息、违约金、律师费和担保以外的请求；获支持的金额达到一半即算对原告有利。",
    "criminal": "刑事案件中，无罪、免予处罚、缓刑、管制或单处罚金算对辩方有利。",
    "not_close": "【不够相近，只是库中最接近的一件】",
    "none_found": "没有找到这样判的案件",
    "losses": "损失项目的金额是法院认定的损失，尚未按责任比例分担。",
    "sentences": "按被告人计；刑期含有期徒刑、拘役和管制，不含无期徒刑和死刑；数罪并罚的不计。",
    "circumstances": (
        "同一罪名和金额范围内的全部被告人，按法院认定的每一情节分别统计。"
        "退赃退赔包括只退了一部分的。"
    ),
    "separators": "“无”包括文书没有提到。这只是同时出现，不说明因果。",
    "no_separators": "没有哪项要素与胜负的关系明显到可以排除偶然。",
}
# For the page, which words these as the exports do.
TABLES = {
    "CIVIL_WAYS": CIVIL_WAYS,
    "CRIMINAL_WAYS": CRIMINAL_WAYS,
    "PENALTIES": PENALTIES,
    "MEASURES": MEASURES,
    "FATES": FATES,
    "LEFT_OUT": LEFT_OUT,
    "NOTES": NOTES,
    "LOSSES": {kind: holdings.CLAIM_KINDS[kind] for kind in sorted(LOSSES)},
}


def side(name: str, criminal: bool) -> str:
    return SIDE_NAMES[name][criminal]


def way(name: str, criminal: bool) -> str:
    return (CRIMINAL_WAYS if criminal else CIVIL_WAYS)[name]


def difference(element: ComparedElement) -> str:
    return f"{element.label}：{labels.values(element.hit)}（本案：{labels.values(element.query)}）"


def measure(name: str, kind: str | None) -> str:
    """A head of loss is allowed (认定), and only a share of it may have to be paid."""
    return MEASURES[name].replace("判付", "认定") if kind in LOSSES else MEASURES[name]


def breakdowns(found: Stats) -> dict[str, Breakdown]:
    return {"年份": found.by_year, "省份": found.by_province, "法院": found.by_court}


def left_out(counts: LeftOut) -> str:
    return "，".join(f"{LEFT_OUT[why]} {count} 份" for why, count in vars(counts).items() if count)


def not_counted(found: Stats) -> str:
    unknown = f"金额未识别、无法按金额筛选 {found.no_amount} 份" if found.no_amount else ""
    return "，".join(filter(None, [left_out(found.left_out), unknown]))


def circumstance(name: str) -> str:
    return holdings.CIRCUMSTANCES.get(name, "不论情节")


def figure(measure: str, value: Number | None) -> str:
    if value is None:
        return ""
    if measure == "share_awarded":
        return f"{value:.1%}".replace(".0%", "%")
    plain = f"{value:,.2f}".rstrip("0").rstrip(".")
    return plain + {"rate": "%", "months": "个月"}.get(measure, "元")


def spread(measure: str, found: Quartiles, unit: str = "件") -> str:
    """中位数 5元，中间一半 3元至8元，全部 1元至9元（12 件）."""
    if not found.count:
        return ""
    low, q1, median, q3, high = (figure(measure, one) for one in list(vars(found).values())[1:])
    if found.count == 1:
        return f"{median}（1 {unit}）"
    return f"中位数 {median}，中间一半 {q1}至{q3}，全部 {low}至{high}（{found.count} {unit}）"


def one_line(text: str) -> str:
    return " ".join(text.split())


def unit(name: str) -> str:
    return "人" if name in ("months", "fine") else "件"


def chart_title(stats: Stats, name: Measure, count: int) -> str:
    kind = stats.kind if name in ("awarded", "share_awarded") else None
    return (
        f"{holdings.CLAIM_KINDS.get(kind or '', '')}{measure(name, kind)}（{count} {unit(name)}）"
    )


def axes(stats: Stats, scatter: Scatter) -> tuple[str, str]:
    if scatter.measure == "months":
        return "涉案金额（元）", "刑期（月）"
    claim = holdings.CLAIM_KINDS[stats.kind or ""]
    return f"{claim}请求金额（元）", f"{measure('awarded', stats.kind)}（元）"


def our_bin(stats: Stats, found: Distribution) -> Bin | None:
    """Where our claim would fall, if it were granted in full."""
    ours = stats.ours if found.measure == "awarded" and not stats.criminal else None
    within = (one for one in found.bins if ours and (one.low or 0) < ours <= (one.high or ours))
    return next(within, None)


def band(measure: Measure, one: Bin) -> str:
    if measure == "share_awarded" and None in (one.low, one.high):
        return "全部支持" if one.high is None else "驳回"
    low, high = (_edge(measure, edge) for edge in (one.low, one.high))
    return f"{low}至{high}" if low and high else f"超过{low}" if low else f"{high}以下"


def _edge(measure: Measure, value: Number | None) -> str:
    if value is None:
        return ""
    if measure == "share_awarded":
        return f"{value:.0%}"
    if measure == "months" and value >= 12:
        return f"{value / 12:g}年"
    for size, unit in ((10**8, "亿元"), (10**4, "万元")):
        if value >= size:
            return f"{value / size:g}{unit}"
    return figure(measure, value)


def terms(asked: SentenceTerms) -> str:
    def names(circumstances: tuple[str, ...]) -> str:
        return "、".join(holdings.CIRCUMSTANCES[name] for name in circumstances)

    parts = [
        "、".join(asked.charges),
        asked.amount_from is not None and f"金额不低于{figure('', asked.amount_from)}",
        asked.amount_to is not None and f"金额不高于{figure('', asked.amount_to)}",
        asked.circumstances and f"认定{names(asked.circumstances)}",
        asked.without and f"未认定{names(asked.without)}",
    ]
    return "，".join(part for part in parts if part)


def sentence_rows(found: SentenceFigures) -> list[tuple[str, str]]:
    """Empty if no sentence came into question."""
    apart = {
        "数罪并罚": found.combined,
        "本人涉案金额未识别": found.amount_unread,
        "定罪量刑未识别的案件": found.cases_unread,
    }
    if not (found.count or found.by_circumstance or any(apart.values())):
        return []
    share = figure("share_awarded", found.share_suspended)
    rows = {
        "被告人": f"{found.count} 人，其中刑罚未识别 {found.unread} 人",
        "刑种": "，".join(f"{PENALTIES[one.value]} {one.count} 人" for one in found.penalties),
        "刑期": spread("months", found.months, "人"),
        "缓刑": share and f"{found.suspended} 人，占 {share}",
        "罚金": spread("fine", found.fine, "人"),
        "罚金数额未识别": f"{found.fine_unread} 人" if found.fine_unread else "",
        "罪名": "，".join(f"{one.value} {one.count} 人" for one in found.charges[:8]),
        "未计入": "，".join(f"{why} {count}" for why, count in apart.items() if count),
    }
    return [(name, said) for name, said in rows.items() if said]
