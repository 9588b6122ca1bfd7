"""What the report says of a search and of a case, in Chinese."""

import datetime
from collections.abc import Iterable
from itertools import groupby

from engine.law.holdings.formalities import finality
from engine.law.judgment import Judgment, ReportedDecision
from engine.ranking.match import CLOSE
from leian import labels
from leian.exports.remarks import day
from leian.report.corpus import Coverage, Precedent
from leian.report.findings import CASES_A_TIER, Finding, Findings, is_recent
from leian.report.hierarchy import CourtPosition

GUIDANCE = "《最高人民法院关于统一法律适用加强类案检索的指导意见（试行）》（法发〔2020〕24号）"
UNSTATED = labels.VERDICTS["unstated"]
LIMITS = (
    "检索范围限于本案例库。“未检索到”不表示不存在类案，必要时请在中国裁判文书网补充检索。",
    "依照《人民法院案例库建设运行工作规程》（法〔2024〕92号）第十九条，法院审理案件应当检索"
    "人民法院案例库，并参考入库类似案例。本报告只含已导入的入库案例，不能代替该项检索。",
    "除指导性案例和入库参考案例外，典型案例和参考性案例均按作出裁判的法院归入顺位。",
    "类案须为已经生效的裁判。是否改判仅依据库内的二审、再审文书判断，引用前请核实效力。",
    "相近度和案件要素由程序得出，金额、利率等相差两成以内且未跨越法定界限的视为相近；事实和理由为原文节录。"
    "均请对照文书原文。",
)

_BASES = {"given": "由检索人指明", "name": "据法院名称推定", "corpus": "据库内文书所载上诉法院推定"}


def corpus(coverage: Coverage) -> str:
    held = f"Leian 类案检索系统的本地案例库，共收录文书{coverage.judgments:,}份"
    if not coverage.first or not coverage.last:
        return f"{held}，均未载明裁判日期。"
    return f"{held}，裁判日期自{day(coverage.first)}起，截至{day(coverage.last)}。"


def higher_court(standing: CourtPosition) -> str:
    if standing.level == "supreme":
        return "无"
    return f"{standing.higher}（{_BASES[standing.basis]}）" if standing.basis else "未能确定"


def causes(findings: Findings) -> str:
    search = findings.search
    inferred = "（由系统根据案情推断）" if search.cause_inferred else ""
    return f"{labels.searched(search)}{inferred}" if search.causes else "不限案由"


def method(findings: Findings) -> str:
    choice = (
        f"详列的案例由检索人从第{findings.search.search_id}号检索的结果中选定"
        if findings.ticked
        else f"每一范围详列至多{CASES_A_TIER}件，系列案只取一件"
    )
    return (
        "案例关联检索。以待决案件的基本事实为检索内容，在上述案由和条件内，"
        "先按词语和文本向量查找，再由相似案例匹配模型结合案件要素排序；"
        f"相近度（0至1）达到{CLOSE}的列为相近，是否构成类案由检索人认定。\n"
        f"各顺位分别检索。除指导性案例和入库参考案例外，优先检索近三年（{day(findings.since)}以来）的案件。"
        f"{choice}。"
    )


def result(finding: Finding) -> str:
    """A tier's result in one sentence. An empty tier says why it is empty."""
    chosen, others = len(finding.chosen), len(finding.others)
    if chosen:
        distant = sum(case.hit.close is False for case in finding.chosen)
        caution = f"（其中{distant}件不够相近）" if distant else ""
        return f"详列{chosen}件{caution}" + (f"，另附{others}件。" if others else "。")
    if others:
        return f"检索到相近的案件，未选入详列，附{others}件。"
    if finding.nearest:
        return "未检索到类案：库中此范围的文书，最接近的也不够相近。"
    return finding.tier.remark or "未检索到类案：库中没有符合案由和条件的此类文书。"


def title(case: Precedent) -> str:
    return case.judgment.title or case.judgment.case_number or f"文书 {case.hit.id}"


def reference(judgment: Judgment | ReportedDecision, between: str = "，") -> str:
    parts = [judgment.court, judgment.case_number, day(judgment.date) if judgment.date else None]
    return between.join(filter(None, parts)) or "法院、案号、日期均未载明"


def entry(judgment: Judgment) -> list[tuple[str, str]]:
    """What a reported case has beyond a judgment's particulars."""
    rows = [("入库编号", judgment.library_number)] if judgment.library_number else []
    if len(judgment.decisions) > 1:
        stages = (
            f"{f'{one.stage}：' if one.stage else ''}{reference(one)}" for one in judgment.decisions
        )
        rows.append(("历次裁判", "\n".join(stages)))
    return rows


def decided(case: Precedent, since: datetime.date) -> str:
    judgment = case.judgment
    if not judgment.date:
        return UNSTATED
    if judgment.authority in ("guiding", "library"):
        return day(judgment.date)
    return f"{day(judgment.date)}（{'近三年' if is_recent(case, since) else '逾三年'}）"


def closeness(case: Precedent) -> str:
    hit = case.hit
    if hit.closeness is None:
        return "未评估（该次检索未经模型排序）"
    return f"{hit.closeness:.2f}" + ("" if hit.close else "（不够相近，不宜作为类案）")


def effect(case: Precedent) -> str:
    """Only what the judgment itself, or another in the corpus, says."""
    judgment = case.judgment
    if judgment.authority == "guiding":
        return "已不再参照。" if judgment.retired else "指导性案例；是否仍应参照，请核实。"
    if judgment.authority == "library" and not case.overturned:
        return "人民法院案例库参考案例；是否仍在库，请核实。"
    fates = {"reversed": "已被改判", "remanded": "已被撤销并发回重审", "affirmed": "已获维持"}
    said = [
        f"{fates.get(review.outcome or '', '另有后续裁判')}（{reference(review)}）。"
        for review in case.reviews
    ]
    if said:
        return "".join(said)
    final = finality(judgment.text)
    stated = f"文书载明“{final}”" if final else "是否生效不明"
    return f"{stated}；库内未见改判或发回重审。"


def numbers(values: Iterable[int]) -> str:
    """Runs are shortened: 2至5、9."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(values), lambda p: p[1] - p[0]))
    return "、".join(f"{run[0]}至{run[-1]}" if run[1:] else str(run[0]) for run in runs)
