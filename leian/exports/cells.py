"""What every table of results shows in the same way."""

from engine.law.elements.agreement import Verdict
from engine.law.held import Conviction
from engine.results.questions import DocumentAnswer
from engine.results.searches import ComparedElement, Hit, SearchResult
from leian import holdings, labels
from workers.reports import BatchRow


def _marked(text: str, answer: DocumentAnswer) -> str:
    return f"【{labels.OUTDATED}】{text}" if text and answer.outdated else text


def answer_text(answer: DocumentAnswer) -> str:
    text = labels.ANSWERS.get(answer.kind) or "；".join(span.text for span in answer.spans)
    return _marked(labels.UNSURE if answer.unsure else text, answer)


def quotation(answer: DocumentAnswer) -> str:
    return _marked("……".join(span.text.strip() for span in answer.evidence), answer)


def snippet(hit: Hit) -> str:
    return f"【{labels.OUTDATED}】{hit.snippet}" if hit.outdated else hit.snippet


def holding(hit: Hit) -> str | None:
    if not hit.holding:
        return None
    return f"【{labels.OUTDATED}】{hit.holding.text}" if hit.outdated else hit.holding.text


def answers_of(row: BatchRow) -> dict[tuple[str, str], DocumentAnswer]:
    """By question and hit id."""
    return {(q.question, answer.id): answer for q in row.questions for answer in q.answers}


def cautions(hit: Hit, search: SearchResult) -> str:
    above = (f"排名 {one.rank}" for one in search.hits if one.id == hit.reversed_by)
    found = [
        hit.outdated and labels.OUTDATED_HIT,
        hit.close is False and "不够相近",
        hit.reversed_by and f"已被改判或发回重审（见{next(above, f'文书 {hit.reversed_by}')}）",
        hit.citable is False and "缺案号或裁判结果，不能引用",
        hit.group not in (None, hit.rank) and f"与排名 {hit.group} 为系列案",
        *hit.notes,
    ]
    return "\n".join(caution for caution in found if caution)


def held(hit: Hit) -> str:
    return "\n".join([*holdings.claims(hit.claims), *map(holdings.conviction, hit.convictions)])


def elements(hit: Hit, verdict: Verdict) -> list[str]:
    return [_element(element) for element in hit.elements if element.verdict == verdict]


def _element(element: ComparedElement) -> str:
    ours, theirs = labels.values(element.query), labels.values(element.hit)
    return f"{element.label}：{theirs}" + ("" if ours == theirs else f"（本案：{ours}）")


def circumstances(hit: Hit) -> str:
    return "\n".join(filter(None, map(_circumstances, hit.convictions)))


def _circumstances(one: Conviction) -> str | None:
    found = {"认定": holdings.findings(one, accepted=True)}
    found["不予认定"] = holdings.findings(one, accepted=False)
    said = "；".join(f"{verdict}{names}" for verdict, names in found.items() if names)
    return said and "：".join(filter(None, [one.defendant, said]))
