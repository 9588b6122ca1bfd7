"""What every table of results shows in the same way."""

from engine.results.questions import DocumentAnswer
from engine.results.searches import Hit
from leian import labels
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
