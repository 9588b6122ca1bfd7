"""Results as tables for a terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.errors import failure
from leian import labels
from leian.catalogue.languages import of_locale
from leian.commands.common import note, print_table, say, worded

if TYPE_CHECKING:
    from engine.results.searches import AlignedPassage, Stated
    from leian import AskResult, CitedArticle, ComparedElement, Hit, RowOutcome, SearchResult


_ARTICLE_SHOWN = 60


def _lines(*parts: object) -> str:
    return "\n".join(str(part) for part in parts if part)


def _why(hit: "Hit", folded: Sequence["Hit"]) -> str:
    alike, unlike = (
        "；".join(f"{e.label} {labels.values(e.hit)}" for e in hit.elements if e.verdict == verdict)
        for verdict in ("agree", "differ")
    )
    from leian import holdings

    return _lines(
        hit.outdated and labels.OUTDATED_HIT,
        f"{' '.join(hit.snippet[:70].split())}…",
        hit.holding and f"说理：{' '.join(hit.holding.text[:120].split())}…",
        hit.citable is False and "缺案号或裁判结果，不能引用",
        *holdings.claims(hit.claims),
        *map(holdings.conviction, hit.convictions),
        alike and f"相同或相近：{alike}",
        unlike and f"不同：{unlike}",
        *hit.notes,
        hit.reversed_by and f"注意：已被 {hit.reversed_by} 改判或发回",
        folded and f"系列案：{'、'.join(f'#{other.rank} {other.id}' for other in folded)}",
    )


def _result(hit: "Hit") -> str:
    from leian.holdings import WINNERS

    parts = [hit.date, labels.OUTCOMES.get(hit.outcome or ""), WINNERS.get(hit.winner or "")]
    return " ".join(str(part) for part in parts if part)


def _remarks(result: "SearchResult") -> None:
    if found := result.looked_up:
        verb = {"number": "Numbered", "article": "Citing", "keywords": "Matching"}[found.kind]
        say(f"{verb} {found.name}: {found.total:,} in all, the latest first.")
    if result.cause_doubtful:
        likely = (f"{one.cause} {one.probability:.0%}" for one in result.cause_candidates)
        say(f"The cause is in doubt: {'、'.join(likely)}")
    if result.absent_cause:
        say(f"No stored judgment is of {result.absent_cause}, the likely cause.")
    if result.missing_facts:
        say(f"No hit mentions: {'、'.join(result.missing_facts)}")
    if result.elsewhere:
        others = (f"{one.cause}×{one.count}" for one in result.elsewhere)
        say(f"Close cases under other causes: {'、'.join(others)}")


def search(result: "SearchResult", fold: bool = True) -> None:
    causes = "、".join(result.causes) or "any cause"
    inferred = " (inferred; --cause overrides it)" if result.cause_inferred else ""
    say(f"Search {result.search_id}: {causes}{inferred}")
    _remarks(result)
    if not result.hits:
        narrowed = result.query.filters or result.looked_up
        say("No judgment passes the filters." if narrowed else "No judgment was found.")
        for obstacle in result.emptied_by:
            named = (f"{one.name} {'、'.join(one.values)}".strip() for one in obstacle.conditions)
            say(f"Without {' and '.join(named)}: {obstacle.count:,}")
        return
    ranks = {hit.rank for hit in result.hits}
    folded = [hit for hit in result.hits if fold and hit.group in ranks - {hit.rank}]
    print_table(
        ["#", "score", "judgment", "why"],
        (
            [
                hit.rank,
                f"{hit.score:.2f}",
                _lines(
                    hit.title,
                    hit.case_number,
                    hit.court,
                    _result(hit),
                    hit.id,
                ),
                _why(hit, [other for other in folded if other.group == hit.rank]),
            ]
            for hit in result.hits
            if hit not in folded
        ),
        lines=True,
    )
    if all(hit.close is False for hit in result.hits):
        say("No close match: these are only the nearest judgments that there are.")
    if result.articles:
        say("The articles that these judgments cite most:")
        articles(result.articles, _ARTICLE_SHOWN)


def articles(cited: Sequence["CitedArticle"], shown: int | None = None) -> None:
    """The first `shown` characters of each."""
    if not any(one.text for one in cited):
        say("、".join(f"{labels.article(one)}×{len(one.cited_by)}" for one in cited))
        say("Their text is not stored: add it with `leian ingest --statutes`.")
        return

    def text(one: "CitedArticle") -> str:
        whole = one.text or ""
        caution = one.standing == "missing" and f"[{labels.STANDINGS[one.standing]}]"
        return _lines(caution, whole if whole[:shown] == whole else f"{whole[:shown]}…")

    print_table(
        ["article", "cited by", "text"],
        ([labels.article(one), len(one.cited_by), text(one)] for one in cited),
        lines=True,
    )


def elements(compared: Sequence["ComparedElement"], first: str, second: str) -> None:
    def quoted(stated: Sequence["Stated"]) -> str:
        return _lines(*(f"{one.display}  “{one.text[:40]}”" for one in stated))

    order = list(labels.VERDICTS)
    print_table(
        ["element", "", first, second],
        (
            [e.label, labels.verdict(e), quoted(e.query), quoted(e.hit)]
            for e in sorted(compared, key=lambda e: order.index(e.verdict))
        ),
    )


def passages(aligned: Sequence["AlignedPassage"], first: str, second: str) -> None:
    if aligned:
        say("The passages that LFESM's attention aligned:")
        print_table([first, second], ([one.query.text, one.hit.text] for one in aligned))


def answers(result: "AskResult") -> None:
    from leian.exports import answer_text

    say(result.question)
    print_table(
        ["document", "answer", "confidence", "source", "evidence"],
        (
            [
                a.id,
                _lines(
                    *dict.fromkeys([answer_text(a), "" if a.outdated else labels.parsed(a.parsed)])
                ),
                f"{a.confidence:.2f}",
                labels.source(a),
                _lines(*(s.text.strip() for s in a.evidence)),
            ]
            for a in result.answers
        ),
        lines=True,
    )
    if len(result.answers) > 1:
        say(labels.summary(result.summary) + "\n")


def remarks(rows: Iterable["RowOutcome"]) -> None:
    for row in rows:
        number = failure("row_number", row=row.row) if row.row else None
        parts = [row.file, number, failure("row_id", id=row.id) if row.id else None]
        place = [part for part in parts if part]
        outcome = labels.ROW_OUTCOMES[row.outcome] if of_locale() == "zh" else row.outcome
        note(worded(failure("row_remark", outcome=outcome, place=place, reason=row.failure)))
