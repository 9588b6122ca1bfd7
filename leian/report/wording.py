"""What the report says of a search and of a case, in Chinese."""

import datetime
from collections.abc import Iterable
from itertools import groupby

from engine.law.holdings.formalities import finality
from engine.law.judgment import Judgment, ReportedDecision
from engine.ranking.match import CLOSE
from leian import labels
from leian.exports.remarks import day
from leian.holdings import UNREAD
from leian.report.choice import is_recent
from leian.report.corpus import Coverage, Precedent
from leian.report.findings import Findings, Searched
from leian.report.hierarchy import CourtPosition
from leian.report.tier_search import CASES_A_TIER, Census, Finding

GUIDANCE = "《最高人民法院关于统一法律适用加强类案检索的指导意见（试行）》（法发〔2020〕24号）"
LIMITS = (
    "检索范围限于本案例库。“未检索到”不表示不存在类案，必要时请在中国裁判文书网补充检索。",
    "依照《人民法院案例库建设运行工作规程》（法〔2024〕92号）第十九条，法院审理案件应当检索"
    "人民法院案例库，并参考入库类似案例。本报告只含已导入的入库案例，不能代替该项检索。",
    "除指导性案例和入库参考案例外，典型案例和参考性案例均按作出裁判的法院归入顺位。",
    "文书按程序识别出的法院和案由归类，未识别出法院的归入“顺位之外”。“未识别”指程序未能读出，不表示文书没有记载。",
    "类案须为已经生效的裁判。是否改判仅依据库内的二审、再审文书判断，引用前请核实效力。",
    "相近度、案件要素和各争议焦点的归类由程序得出；事实和理由为原文节录，“……”表示删节。均请对照文书原文。",
)

_BASES = {"given": "由检索人指明", "name": "据法院名称推定", "corpus": "据库内文书所载上诉法院推定"}


def corpus(coverage: Coverage) -> str:
    held = f"Leian 类案检索系统的本地案例库，共收录文书{coverage.judgments:,}份"
    if not coverage.first or not coverage.last:
        return f"{held}，均未识别到裁判日期。"
    return f"{held}，裁判日期自{day(coverage.first)}起，截至{day(coverage.last)}。"


def higher_court(standing: CourtPosition) -> str:
    if standing.level == "supreme":
        return "无"
    return f"{standing.higher}（{_BASES[standing.basis]}）" if standing.basis else "未能确定"


def causes(searched: Searched) -> str:
    scope = searched.scope
    if not scope.inferred:
        return labels.causes(scope.causes) or "不限案由"
    others = f"，兼查{labels.causes(scope.causes[1:])}" if scope.causes[1:] else ""
    return f"{labels.causes(scope.causes[:1])}（由系统根据案情推断）{others}"


def method(findings: Findings) -> str:
    choice = (
        f"每一范围详列至多{CASES_A_TIER}件，只列可以引用的案件，系列案只取一件"
        if findings.request.hits is None
        else "详列的案例由检索人从检索结果中选定"
    )
    return (
        "案例关联检索。以待决案件的基本事实为检索内容，在上述案由和条件内，"
        "先按词语和文本向量查找，再由相似案例匹配模型结合案件要素排序；"
        f"相近度（0至1）达到{CLOSE}的列为相近，是否构成类案由检索人认定。\n"
        "各顺位分别检索。指导性案例和入库参考案例另按裁判要点和关键词比对，不限案由；"
        f"其他顺位优先检索近三年（{day(findings.since)}以来）的案件。{choice}。"
    )


def _nothing(census: Census, selected: bool, courtless: int) -> str:
    """An absence is asserted only where no document could be missed. The rest is 未识别."""
    apart = [f"已归入前列顺位的{census.elsewhere}份"] * bool(census.elsewhere)
    apart += ["待决案件本身"] * census.pending
    but = f"除{'和'.join(apart)}外，" if apart else ""
    if census.held == 0 and census.naming and not apart:
        return f"未识别到该院作出的文书。库中有{census.naming}份文书提到该院，请核对法院名称。"
    if census.held == 0 and courtless and not selected:
        return f"{but}未识别到此范围的文书。库中另有{courtless}份文书未识别出法院。"
    if census.held == 0:
        return f"未检索到类案：{but}库中没有此范围的文书。"
    if selected:
        return (
            f"未识别到类案：库中此范围有文书{census.held}份，"
            f"已按案情和裁判要点比对其中排序在前的{census.compared}份。"
        )
    if not census.matching:
        held = (
            "在其余文书中" if census.held is None else f"{but}库中此范围有文书{census.held}份，其中"
        )
        return f"{held}未识别到符合案由和筛选条件的。"
    matching = f"此范围符合案由和条件的文书有{census.matching}份"
    if not census.citable:
        return f"未识别到可以引用的类案：{matching}，其案号或裁判结果未能识别。"
    return (
        f"未识别到相近且可以引用的类案：{matching}，"
        f"其中识别到案号和裁判结果的{census.citable}份，已比对{census.compared}份。"
    )


def result(finding: Finding, coverage: Coverage) -> str:
    """A tier's result in brief. An empty tier says why it is empty."""
    chosen, others = len(finding.chosen), len(finding.others)
    gone = "已不再参照" if finding.tier.selected else "已被改判或发回重审"
    ticked = sum(case.overturned for case in finding.chosen)
    left = (
        f"另有相近的{finding.overturned}件{gone}，未列入。"
        if finding.overturned and not ticked
        else ""
    )
    if chosen:
        distant = sum(case.close is False and not case.by_holding for case in finding.chosen)
        caution = f"（其中{distant}件不够相近）" if distant else ""
        return f"详列{chosen}件{caution}" + (f"，另附{others}件。" if others else "。") + left
    if others:
        return f"检索到相近的案件，未选入详列，附{others}件。{left}"
    if finding.beside_the_point:
        return (
            f"未识别到类案：有{finding.beside_the_point}件案情相近，"
            f"但未识别到其就本案的同类问题作出实体裁判。{left}"
        )
    if finding.census is None:
        return finding.tier.remark or ""
    return _nothing(finding.census, finding.tier.selected, coverage.courtless) + left


def use(findings: Findings) -> str:
    """Article 9 of the 2020 guidance, and the cases that it applies to."""
    numbered: dict[str, list[str]] = {"guiding": [], "library": [], "other": []}
    for number, case in enumerate(findings.set_out, 1):
        if case.citable:
            kind = case.judgment.authority or ""
            numbered[kind if kind in numbered else "other"].append(str(number))
    rules = {
        "guiding": "是指导性案例，构成类案的，"
        "除与新的法律、行政法规、司法解释相冲突或者已被取代的以外，应当参照",
        "library": "是人民法院案例库的参考案例，构成类案的，应当参考",
        "other": "构成类案的，可以作为裁判的参考",
    }
    said = [f"案例{'、'.join(some)}{rules[kind]}。" for kind, some in numbered.items() if some]
    return "".join(said) or "没有详列可供参照或参考的案例。"


def short_name(judgment: Judgment) -> str:
    """What a citable case is cited by."""
    if judgment.guiding_number:
        return f"指导性案例{judgment.guiding_number}号"
    if judgment.library_number:
        return f"入库编号{judgment.library_number}"
    return judgment.case_number or judgment.title or UNREAD


def title(case: Precedent) -> str:
    """A source that blanks the parties' names may leave the marks between them."""
    named = (case.judgment.title or "").lstrip("、，")
    return named or case.judgment.case_number or f"文书 {case.id}"


def reference(judgment: Judgment | ReportedDecision, between: str = "，") -> str:
    parts = [judgment.court, judgment.case_number, day(judgment.date) if judgment.date else None]
    return between.join(filter(None, parts)) or "法院、案号、日期均未识别"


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
        return UNREAD
    if judgment.authority in ("guiding", "library"):
        return day(judgment.date)
    return f"{day(judgment.date)}（{'近三年' if is_recent(case, since) else '逾三年'}）"


def closeness(case: Precedent, first_search: int) -> str:
    if case.outdated:
        return f"{labels.OUTDATED}：未能按现有文书重新评估，请人工比对"
    if case.by_holding:
        terms = "".join(f"“{term}”" for term in case.terms)
        return f"裁判要点或关键词涉及{terms}" if terms else "裁判要点与本案用语相近"
    if case.closeness is None:
        return "未评估（该次检索未经模型排序）"
    of = "" if case.search_id == first_search else f"（第{case.search_id}号检索）"
    return f"{case.closeness:.2f}{of}" + ("" if case.close else "（不够相近）")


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
    if not judgment.case_number:
        return "案号未识别，无法核对是否生效或被改判。"
    final = finality(judgment.text)
    stated = f"文书载明“{final}”" if final else "是否生效不明"
    if case.mentions:
        return f"{stated}；库内另有{case.mentions}份文书提到本案案号，是否改判未识别。"
    return f"{stated}；库内未见改判或发回重审。"


def numbers(values: Iterable[int]) -> str:
    """Runs are shortened: 2至5、9."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(values), lambda p: p[1] - p[0]))
    return "、".join(f"{run[0]}至{run[-1]}" if run[1:] else str(run[0]) for run in runs)
