"""Read a draft's citations and quotations, and look each up."""

from collections import Counter
from dataclasses import replace
from typing import Any, Literal

from engine import limits
from engine.backends import Backends
from engine.errors import InputError
from engine.law.drafts.citations import read_citations
from engine.law.drafts.quotations import quotations
from engine.law.statutes.provisions import format_article
from engine.progress import Progress, silent
from engine.results.verification import Checked, Finding, Verification
from engine.serialising import storable
from engine.verifying.articles import Laws
from engine.verifying.cases import Cases
from engine.verifying.quotations import Quotations

MOST_CITATIONS = 1000


def verify(backends: Backends, text: str, progress: Progress = silent) -> Verification:
    if len(text) > limits.QUERY_CHARACTERS:
        raise InputError("draft_too_long", limit=limits.QUERY_CHARACTERS)
    if not any(map(str.isalnum, text)):
        raise InputError("draft_empty")
    read = read_citations(text := storable(text))
    compact = read.compact
    marks = sum(map(compact.text.count, '“”"')) // 2
    if len(read.references) + marks > MOST_CITATIONS:
        raise InputError("draft_cites_too_much", limit=MOST_CITATIONS)
    backends.indexes.catch_up(progress=progress)
    cases, laws = Cases(backends), Laws(backends)
    checker, items = Quotations(backends, cases, laws), []

    def add(
        kind: Literal["case_number", "article", "quotation"],
        name: str | None,
        start: int,
        end: int,
        finding: Finding,
    ) -> None:
        start, end = compact.span(start, end)
        line = len(text[: start + 1].splitlines())
        place: dict[str, Any] = {"start": start, "end": end, "line": line}
        items.append(Checked(**vars(finding) | place, kind=kind, name=name, text=text[start:end]))

    for case in read.cases:
        add("case_number", case.name, case.start, case.end, cases.check(case))
    articles = {one: laws.check(one) for one in read.provisions if one.article}
    quoted = quotations(compact, read.references)
    for done, one in enumerate(quoted):
        progress("checking quotations", done, len(quoted))
        masked = "*****" in text[slice(*compact.span(one.start, one.end))]
        verdict = checker.check(one, compact.text[one.start : one.end], masked)
        if verdict.finding:
            add("quotation", None, one.start, one.end, verdict.finding)
        for cited in verdict.of_articles.keys() & articles.keys():
            shown, before = verdict.of_articles[cited], articles[cited]
            if before.status == "differing":
                shown = replace(before, notes=tuple(dict.fromkeys(shown.notes[:1] + before.notes)))
            articles[cited] = shown
    for cited, finding in articles.items():
        name = cited.law and format_article(cited.law, cited.article, cited.parts)
        add("article", name, cited.start, cited.end, finding)
    counts = Counter(one.status for one in items)
    items.sort(key=lambda one: one.start)
    return Verification(
        counts["found"], counts["differing"], counts["not_in_corpus"], tuple(items), text
    )
