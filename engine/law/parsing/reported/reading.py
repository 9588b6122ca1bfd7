"""Guiding cases (指导性案例) and entries of 人民法院案例库: edited reports in headed parts."""

import re
from dataclasses import replace

from engine.law.holdings.circumstances import with_circumstances
from engine.law.holdings.convictions import read_convictions
from engine.law.holdings.issues import read_issues
from engine.law.holdings.outcomes import read_outcome
from engine.law.judgment import (
    CaseType,
    Citation,
    Judgment,
    Passage,
    ReportedDecision,
    Section,
    SectionName,
)
from engine.law.parsing.clauses import with_clauses
from engine.law.parsing.reported.decisions import (
    Told,
    listed_decisions,
    recorded_decision,
    told_decisions,
)
from engine.law.parsing.reported.layout import Layout, read_layout
from engine.law.parsing.sections import cut
from engine.law.parsing.speakers import read_voices
from engine.law.parsing.stated_causes import causes_in_title
from engine.law.reference.case_numbers import case_key
from engine.law.reference.causes import case_type_of, complete
from engine.law.reference.kinds import CASE_TYPES, INSTANCES, classify
from engine.law.statutes.citations import read_citations
from engine.law.text.patterns import deferred
from engine.law.text.sentences import Bounds, trim

_GUIDING_NUMBER = deferred(
    r"指导性?案例 ?第? ?(\d{1,4}) ?号[：:\s]*"
    r"([^\n【（]{0,150}(?:（[^\n【）]{1,8}）[^\n【（]{0,150})*)"
)
# 入库编号: the year, the division, the kind of case, the cause and a serial.
_LIBRARY_NUMBER = deferred(r"(?<![\d-])D?20\d\d-\d{2,3}-\d-\d{3}-\d{3}(?![\d-])")
_NAME = deferred(
    r"(?m)^[# ]{0,8}(?:入库编号[：: ]{0,2})?[\d-]{0,20} ?([^\n。]{4,150}?(?:案|纠纷))(?=\s|——|$)"
)
_FOUND = deferred("审理查明")
# An index cites today's law, and then in brackets the article that the court applied.
_SINCE_RENUMBERED = deferred(r"(?m)^[^\n]{0,300}?(?=[（(]本案适用)")
_OPENING = 300


def read_reported_case(text: str, title: str | None) -> Judgment | None:
    """None unless `text` is laid out as a reported case."""
    layout = read_layout(text)
    if layout is None:
        return None
    opening = text[: min(layout.start, _OPENING)]
    guiding = _GUIDING_NUMBER.search(opening) or _GUIDING_NUMBER.search(title or "", 0, _OPENING)
    entry = _LIBRARY_NUMBER.search(f"{text[: layout.start]}\n{layout.words('record')}")
    in_library = bool(entry or "index" in layout.parts)
    if not (guiding or in_library or "holding" in layout.parts):
        return None
    named = _NAME.search(text, 0, layout.first_heading)
    name = guiding[2].strip() if guiding else named[1] if named else title or ""
    keywords = re.split(r"[\s/／;；]+", layout.words("keywords"))
    case_type = classify(CASE_TYPES, keywords[0])
    judgment = Judgment(
        text=text,
        title=name if name.endswith(("案", "纠纷")) else None,
        case_type=case_type,
        causes=_causes(name, keywords[1:], case_type),
        citations=_citations(layout),
        holding=layout.words("holding") or None,
        library_number=entry[0] if entry else None,
    )
    if guiding:
        judgment = replace(
            judgment,
            title=judgment.title and f"指导性案例{int(guiding[1])}号：{name}",
            document_type="guiding_case",
            authority="guiding",
            guiding_number=int(guiding[1]),
            retired="不再参照" in text[: layout.start],
        )
    elif in_library:
        judgment = replace(judgment, document_type="library_case", authority="library")
    judgment, told = _with_decision(judgment, layout)
    judgment = _with_findings(_with_sections(judgment, layout, told))
    first_cause = next(iter(judgment.causes), "")
    return replace(judgment, case_type=judgment.case_type or case_type_of(first_cause))


def _with_findings(judgment: Judgment) -> Judgment:
    judgment = with_clauses(judgment)
    judgment = replace(judgment, issues=read_issues(judgment))
    return with_circumstances(judgment) if judgment.convictions else judgment


def _causes(name: str, keywords: list[str], case_type: CaseType | None) -> tuple[str, ...]:
    criminal = case_type == "criminal"
    keyed = [
        cause for cause in map(complete, keywords) if cause and cause.endswith("罪") == criminal
    ]
    causes = causes_in_title(name, criminal=criminal) or tuple(keyed[:1])
    if not causes and case_type is None:
        return causes_in_title(name, criminal=True)
    return causes or (("国家赔偿",) if case_type == "compensation" else ())


def _citations(layout: Layout) -> tuple[Citation, ...]:
    text = layout.text
    start, end = layout.parts.get("articles") or layout.parts.get("index") or (0, 0)
    applied = _SINCE_RENUMBERED.sub(lambda match: " " * len(match[0]), text[start:end])
    return read_citations(text[:start] + applied + text[end:], len(text), (start, end))


def _with_sections(judgment: Judgment, layout: Layout, told: list[Told]) -> Judgment:
    """With no 裁判结果, the decisions close 基本案情."""
    text, parts = layout.text, layout.parts
    spans: dict[SectionName, Bounds] = {"facts": parts["facts"]}
    if "reasoning" in parts:
        spans["reasoning"] = parts["reasoning"]
    if "ruling" in parts:
        spans["ruling"] = parts["ruling"]
    elif split := _closing_decisions(text, *parts["facts"], told):
        start, end = parts["facts"]
        spans |= {"facts": trim(text, start, split), "ruling": trim(text, split, end)}
    body = [Section(name, *span) for name, span in spans.items() if span[0] < span[1]]
    body.sort(key=lambda section: section.start)
    sections = (
        *cut(text[: layout.start], [("header", 0)]),
        *body,
        *(cut(text, [("signature", layout.end)]) if layout.end < len(text) else ()),
    )
    passages = (
        *read_voices(text, *spans["facts"], reviewing=False),
        *(Passage(s.name, s.start, s.end) for s in body if s.name in ("reasoning", "ruling")),
    )
    cut_short = "ruling" not in spans and not {"index", "reasoning"} & parts.keys()
    return replace(judgment, sections=sections, passages=passages, incomplete=cut_short)


def _closing_decisions(text: str, start: int, end: int, told: list[Told]) -> int | None:
    """Where the last run of decisions opens. An earlier one is among the facts of the case."""
    found = max((match.end() for match in _FOUND.finditer(text, start, end)), default=start)
    closing = [one for one in told if found < one.start < end]
    while len(closing) > 1:
        first = closing[0].start
        breaks = text.count("\n", first, closing[-1].start)
        own_paragraph = breaks == 0 and text[first - 1] == "\n"
        if own_paragraph or (breaks < len(closing) and end - first <= first - start):
            break
        closing.pop(0)
    return closing[0].start if closing else None


def _with_decision(judgment: Judgment, layout: Layout) -> tuple[Judgment, list[Told]]:
    """Court, number and date are those of the decision that is reported, or else of the last.

    Also returns the decisions that the report tells of, up to that one; none if it is not told.
    """
    text, criminal = layout.text, judgment.case_type == "criminal"
    history = layout.parts.get("ruling") or layout.parts["facts"]
    told = told_decisions(text, *history, criminal=criminal)
    listed = listed_decisions(text, *layout.parts.get("index", (0, 0)))
    recorded = recorded_decision(layout.words("record"))
    number = recorded.case_number if recorded else None
    decisions = listed or [one.decision for one in told]
    place = _place(decisions, number)
    if recorded and place is None and not listed and (number or not told):
        # What 基本案情 tells of are earlier cases, and part of the facts.
        decisions, told = [recorded], []
    if not decisions:
        convictions = read_convictions(text, *layout.parts.get("ruling", (0, 0)))
        return replace(judgment, convictions=convictions), []
    place = len(decisions) - 1 if place is None else place
    decision = decisions[place]
    instance = classify(INSTANCES, decision.case_number, decision.stage)
    reviewing = instance in ("second", "retrial") or (place > 0 and instance is None)
    judgment = replace(
        judgment,
        court=decision.court,
        case_number=decision.case_number,
        date=decision.date or (recorded.date if recorded else None),
        instance=instance,
        decisions=tuple(decisions),
        appealed_from=decisions[place - 1].case_number if reviewing and place else None,
    )
    told = _told_through(told, decision) if listed else told[: place + 1]
    return (_with_outcome(judgment, told, reviewing) if told else judgment), told


def _told_through(told: list[Told], listed: ReportedDecision) -> list[Told]:
    """A decision is known by its number or its date, since either may be left out or misprinted."""
    place = _place([one.decision for one in told], listed.case_number)
    if place is None and listed.date:
        place = max(
            (n for n, one in enumerate(told) if one.decision.date == listed.date), default=None
        )
    return [] if place is None else told[: place + 1]


def _place(decisions: list[ReportedDecision], number: str | None) -> int | None:
    keys = [one.case_number and case_key(one.case_number) for one in decisions]
    places = [place for place, key in enumerate(keys) if number and key == case_key(number)]
    return places[-1] if places else None


def _with_outcome(judgment: Judgment, told: list[Told], reviewing: bool) -> Judgment:
    """`told` ends with the decision that is reported."""
    text, last = judgment.text, told[-1]
    convictions = read_convictions(text, last.orders, last.end)
    outcome = read_outcome(
        text[last.orders : last.end],
        reviewing=reviewing,
        on_merits=last.kind.endswith("判决"),
        convicted=bool(convictions),
    )
    if outcome == "affirmed" and len(told) > 1 and not convictions:
        convictions = read_convictions(text, told[-2].orders, last.start)
    charged = convictions or read_convictions(text, told[0].start, last.end)
    return replace(
        judgment,
        causes=judgment.causes or tuple(dict.fromkeys(one.charge for one in charged)),
        outcome=None if last.kind.endswith("调解书") else outcome,
        convictions=convictions,
    )
