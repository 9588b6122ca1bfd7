"""What the report quotes of a judgment. Masking comes first, so no cut bares part of a number."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.index.terms import hashed, rarity, terms
from engine.law.holdings.favour import favoured
from engine.law.holdings.formalities import between_formalities, without_lead_in
from engine.law.judgment import Judgment
from engine.law.points.narrative import narrative, orders_below
from engine.law.points.point import Point
from engine.law.points.reasoning import Reasoning
from engine.law.points.treatment import treatment
from engine.law.statutes.provisions import format_article
from engine.law.text.sentences import (
    Bounds,
    clause_ends,
    ends_sentence,
    quotation_start,
    sentence_start,
    trim,
)
from engine.search.holdings import holding
from engine.statistics.deciding import deciding_passage
from leian import labels

Hide = Callable[[str], str]

GAP = "……"
_FACTS = 400
_RULING = 600
_REASONS = 600
_PASSAGE = 380
_PASSAGE_OPENING = 130
_LONGEST_STUB = 8
# How much more a sentence of the facts is worth for each element that it states.
_ELEMENT_BONUS = 0.5
# A heading has no closing mark, and would run on into its paragraph.
_UNMARKED_BREAK = re.compile(r"(?<=\w)\n+")
# What is left of a sentence whose rest is a formality.
_SUBJECT_ALONE = re.compile(r"(?<=[。；])\s*\w+，?\Z")


def _stops(text: str) -> list[int]:
    return [end for end in clause_ends(text) if ends_sentence(text, end, or_semicolon=True)]


def opening(text: str, longest: int) -> str:
    """The first sentences, marked where they break off."""
    text = text.strip()
    if len(text) <= longest:
        return text
    head = text[: longest + 1]
    cuts = (
        [end for end in ends if longest / 2 < end <= longest]
        for ends in (_stops(head), clause_ends(head))
    )
    return f"{text[: max(next(filter(None, cuts), [longest]))].rstrip()}{GAP}"


def joined(text: str, spans: Iterable[Bounds]) -> str:
    """The stretches in the text's order, with a mark wherever words are left out."""
    parts, reached = [], None
    for start, end in sorted(trim(text, *span) for span in spans):
        if end <= max(start, reached or 0):
            continue
        if reached is None:
            parts.append(text[start:end])
        elif text[reached:start].strip("；; \n"):
            parts += [GAP, text[start:end]]
        else:
            parts.append(text[reached:end])
        reached = end
    return _UNMARKED_BREAK.sub(" ", "".join(parts)).replace("\n", "")


def excerpt(text: str, spans: Iterable[Bounds]) -> str:
    """`joined`, less the stub that a cut leaves after a full stop, and marked if it breaks off."""
    words = joined(text, spans)
    stop = max(words.rfind("。"), 0)
    if stop and len(words) - stop <= _LONGEST_STUB and words[-1].isalnum():
        return words[: stop + 1]
    return f"{words}{GAP}" if words.endswith(("，", "、", "：")) else words


def _shortened(text: str, start: int, end: int) -> list[Bounds]:
    """A long passage names its subject first and gives its answer last: both are kept."""
    if end - start <= _PASSAGE:
        return [(start, end)]
    cuts = [start + cut for cut in clause_ends(text[start:end]) if start + cut < end]
    head = max((cut for cut in cuts if cut - start <= _PASSAGE_OPENING), default=start)
    tail = min((cut for cut in cuts if end - cut <= _PASSAGE - _PASSAGE_OPENING), default=None)
    return [(start, head), (tail, end)] if tail else [(start, start + _PASSAGE)]


def passage(text: str, span: Bounds) -> str:
    """It is marked where it begins or ends inside a sentence."""
    spans = _shortened(text, *span)
    start, end = spans[0][0] if spans[0][0] < spans[0][1] else spans[-1][0], spans[-1][1]
    inside = text[sentence_start(text, start) : start].strip() or quotation_start(text, start)
    before = GAP if inside else ""
    return f"{before}{joined(text, spans)}{'' if ends_sentence(text, end) else GAP}"


def speaker(judgment: Judgment, span: Bounds) -> str:
    clause = judgment.clause_at(span[1] - 1)
    is_order = bool(clause and clause.voice == "ruling")
    return ("原审" if clause and clause.lower_court else "") + (
        "裁判主文" if is_order else "裁判理由"
    )


def facts(judgment: Judgment, ours: str) -> tuple[str, list[Bounds]]:
    """The story's opening, and the sentences that the court reasons from or that ours shares.

    A term counts in the first sentence chosen and no other, or the names would choose them all.
    """
    told = narrative(judgment)
    reasoned, shared = set(terms(judgment.words("reasoning"))), set(terms(ours))
    said = {span: set(terms(judgment.text[slice(*span)])) for span in told.sentences}
    known = sorted(set[str]().union(*said.values()))
    rarities = zip(known, rarity(hashed(known)).tolist(), strict=True) if known else ()
    untold = {
        term: weight * ((term in reasoned) + 2 * (term in shared)) for term, weight in rarities
    }

    def worth(span: Bounds) -> float:
        met = sum(untold[term] for term in sorted(said[span]))
        stated = {one.name for one in judgment.elements if span[0] <= one.start < span[1]}
        return float(met / (span[1] - span[0]) ** 0.5) * (1 + _ELEMENT_BONUS * len(stated))

    chosen: list[Bounds] = []
    # One that ends in a colon only leads into a list.
    telling = (one for one in told.sentences[1:] if judgment.text[one[1] - 1] != "：")
    room, fitting = _FACTS, [*told.sentences[:1], *telling]
    while fitting:
        start, end = best = max(fitting, key=worth) if chosen else fitting[0]
        chosen.append(best)
        untold |= dict.fromkeys(said[best], 0)
        room -= end - start
        fitting = [one for one in fitting if one != best and one[1] - one[0] <= room]
    if told.voice not in (None, "finding"):
        return f"基本事实\n（{labels.VOICES[told.voice or '']}）", chosen
    clauses = [clause for span in chosen for clause in judgment.clauses_in(*span)]
    below = not judgment.holding and any(clause.lower_court for clause in clauses)
    return "基本事实\n（含原审认定）" if below else "基本事实", chosen


def reasons(judgment: Judgment, case: Judgment, points: Sequence[Point]) -> list[Bounds]:
    """All of short reasoning. Of long, what it says on our issues, and why it ends as it does."""
    if not (section := judgment.section("reasoning")):
        return []
    start, end = section.start, section.start + len(without_lead_in(judgment.words("reasoning")))
    if end - start <= _REASONS:
        return [(start, end)]
    spans = [found.passage for point in points if (found := treatment(judgment, point))]
    spans += filter(None, [Reasoning(judgment).conclusion()])
    for span in (deciding_passage(judgment, favoured(judgment)), holding(case, judgment)):
        spans += [(span.start, span.end)] if span else []
    chosen: list[Bounds] = []
    for first, last in [span for span in spans if start <= span[0] < end] or [(start, end)]:
        more = [*chosen, *_shortened(judgment.text, first, min(last, end))]
        if len(joined(judgment.text, more)) <= _REASONS:
            chosen = more
    return chosen


def ruling(text: str, start: int, end: int) -> str:
    *cut, last = between_formalities(text, start, end)
    subjects = (_SUBJECT_ALONE.search(text, *span) for span in cut)
    kept = [
        (span[0], one.start()) if one else span for span, one in zip(cut, subjects, strict=True)
    ]
    return opening(excerpt(text, [*kept, last]), _RULING)


def _articles(judgment: Judgment) -> tuple[str, str]:
    basis = [citation for citation in judgment.citations if citation.basis]
    by_law = defaultdict[str, dict[str, None]](dict)
    for one in basis or judgment.citations:
        name = format_article(one.law, one.article, one.parts)
        by_law[one.law][name.removeprefix(f"《{one.law}》")] = None
    listed = "\n".join(f"《{law}》{'、'.join(articles)}" for law, articles in by_law.items())
    return "裁判依据" if basis or not listed else "文中引用法条", listed


def substance(
    judgment: Judgment, case: Judgment, points: Sequence[Point], hide: Hide
) -> Iterator[tuple[str, str]]:
    """Facts, holding, ruling and articles. Only a reported case has a holding of its own."""
    text = hide(judgment.text)
    label, told = facts(judgment, case.facts)
    yield label, excerpt(text, told)
    if judgment.holding:
        yield "裁判要旨" if judgment.authority == "library" else "裁判要点", hide(judgment.holding)
    else:
        yield "裁判要点\n（理由节录）", excerpt(text, reasons(judgment, case, points))
    below = orders_below(judgment)
    if below and judgment.outcome in ("affirmed", "reversed") and judgment.instance == "second":
        yield "原审裁判", ruling(text, *below)
    yield "裁判结果", ruling(text, *(judgment.ruling_span or (0, 0)))
    yield _articles(judgment)
