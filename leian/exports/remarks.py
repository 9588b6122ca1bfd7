"""What a search was limited to, and what it says beside its hits, in Chinese."""

import datetime
from collections.abc import Iterator

from engine.law.elements.schema_files import Schemas
from engine.results.emptiness import Obstacle
from engine.results.filters import Filters, unquoted
from engine.results.searches import SearchResult
from engine.search.element_filters import described
from leian import catalogue, labels
from leian.holdings import WINNERS
from workers.reports import BatchRow, RowOutcome


def day(date: datetime.date) -> str:
    return f"{date.year}年{date.month}月{date.day}日"


def _yuan(bound: float | None) -> list[str]:
    return [] if bound is None else [labels.value("amount", bound)]


def conditions(filters: Filters) -> str:
    named = {
        "法院": filters.court,
        "法院层级": [labels.AUTHORITIES[level] for level in filters.court_level],
        "省份": filters.province,
        "裁判日期不早于": [day(filters.date_from)] if filters.date_from else [],
        "裁判日期不晚于": [day(filters.date_to)] if filters.date_to else [],
        "案件类型": [labels.CASE_TYPES[kind] for kind in filters.case_type],
        "审级": [labels.INSTANCES[instance] for instance in filters.instance],
        "文书类型": [labels.DOCUMENT_TYPES[kind] for kind in filters.document_type],
        "引用法条": filters.article,
        "须含": [f"“{unquoted(phrase)}”" for phrase in filters.must],
        "不含": [f"“{unquoted(phrase)}”" for phrase in filters.must_not],
        "裁判结果": [labels.OUTCOMES[outcome] for outcome in filters.outcome],
        "胜诉方": [WINNERS[winner] for winner in filters.winner],
        "参照效力": [labels.AUTHORITIES[authority] for authority in filters.authority],
        "要素": [described(test, Schemas.load()) for test in filters.element],
        "标的额不低于": _yuan(filters.amount_from),
        "标的额不高于": _yuan(filters.amount_to),
        "仅限": ["载有案号和裁判结果的文书"] if filters.citable else [],
    }
    return "；".join(f"{name}：{'、'.join(v)}" for name, v in named.items() if v)


def of_search(search: SearchResult) -> Iterator[str]:
    if found := search.looked_up:
        which = {
            "number": f"案号或编号为“{found.name}”",
            "article": f"引用{found.name}",
            "keywords": f"符合检索式“{found.name}”" if found.name else "符合条件",
        }[found.kind]
        latest = f"，只列出最新的 {len(search.hits)} 份" if len(search.hits) < found.total else ""
        yield f"{which}的文书共 {found.total:,} 份{latest}。"
    if search.cause_doubtful:
        likely = (f"{one.cause}（{one.probability:.0%}）" for one in search.cause_candidates)
        yield f"案由存疑，可能是：{'、'.join(likely)}。"
    if search.absent_cause:
        yield f"案由很可能是“{search.absent_cause}”，但库中没有这一案由的文书。"
    if search.elsewhere:
        others = (f"{one.cause}（{one.count} 件）" for one in search.elsewhere)
        yield f"其他案由下也有相近案件：{'、'.join(others)}。"
    if search.missing_facts:
        yield f"命中案件都没有提到：{'、'.join(search.missing_facts)}。"


def reason(row: RowOutcome) -> str | None:
    """An export is handed on, so it names no flag of the command line."""
    return catalogue.word(row.failure, "zh", http=True) if row.failure else row.message


def _emptied(obstacle: Obstacle) -> str:
    names = dict.fromkeys(f"“{labels.CONDITIONS[one.name]}”" for one in obstacle.conditions)
    phrases = [v for one in obstacle.conditions if one.name.startswith("must") for v in one.values]
    which = f"（{'、'.join(phrases)}）" if phrases else ""
    return f"去掉{'和'.join(names)}{which}，有 {obstacle.count:,} 份文书符合其余条件"


def of_row(row: BatchRow) -> str | None:
    """Why it failed, or what is amiss with its hits."""
    if (why := reason(row)) or not (search := row.search):
        return why
    if not search.hits:
        return "。".join(["没有符合条件的文书", *map(_emptied, search.emptied_by)])
    if outdated := sum(hit.outdated for hit in search.hits):
        return f"{outdated} 件命中案件{labels.OUTDATED}，未计入汇总，请重新检索"
    return "没有相近的案件" if all(hit.close is False for hit in search.hits) else None
