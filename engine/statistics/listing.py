"""The cases behind a figure, each with the words that it was counted for."""

from collections.abc import Iterable, Sequence

from engine import limits
from engine.backends import Backends
from engine.errors import InputError
from engine.law.digest import ClaimDigest, SentenceDigest
from engine.law.held import Circumstance, Claim, Conviction, Extent
from engine.law.judgment import Element, Judgment
from engine.results.answers import Span
from engine.results.statistics import CaseBehind, FigureCases, SentenceTerms
from engine.statistics.deciding import quoted, ruling
from engine.statistics.figures import Ledger, rounded
from engine.statistics.members import Member
from engine.store import judgments
from engine.store.judgments import Stored

Cited = Claim | Conviction | Circumstance | Element | Extent | Span


def check_page(page: int, k: int) -> None:
    if not 1 <= k <= limits.HITS:
        raise InputError("hits_out_of_range", k=k, limit=limits.HITS)
    if page < 1:
        raise InputError("figure_page_out_of_range", page=page)


def cases_behind(
    backends: Backends, ledger: Ledger, terms: SentenceTerms, figure: str, page: int, k: int
) -> FigureCases:
    if figure not in ledger.members:
        raise InputError("figure_unknown", figure=figure[:200])
    members = ledger.members[figure].lowest_first()
    shown, is_valued = list(members[(page - 1) * k : page * k]), members.values is not None
    with backends.database.read() as connection:
        stored = judgments.fetch(connection, {member.key for member in shown}, backends.schemas)
    cases = (_behind(stored[one.key], one, terms, is_valued) for one in shown if one.key in stored)
    return FigureCases(figure, len(members), page, tuple(cases))


def _behind(stored: Stored, member: Member, terms: SentenceTerms, is_valued: bool) -> CaseBehind:
    judgment, item = stored.judgment, member.item
    claim = item.place if isinstance(item, ClaimDigest) else None
    conviction = item.place if isinstance(item, SentenceDigest) else None
    cited: list[Cited] = []
    defendant = None
    # A slice, since the judgment may have been corrected since it was counted.
    if claim is not None:
        for one in judgment.claims[claim : claim + 1]:
            cited = [one, *one.evidence]
    elif conviction is not None:
        for passed in judgment.convictions[conviction : conviction + 1]:
            defendant = passed.defendant
            sums = [one for one in judgment.elements if one.name == "amount" and item.amount]
            asked = [one for one in passed.circumstances if one.name in terms.circumstances]
            cited = [*sums, *asked, passed]
    else:
        elements: Sequence[Element] = item if isinstance(item, list) else ()
        cited = [*elements, *filter(None, [ruling(judgment)])]
    return CaseBehind(
        id=stored.id,
        title=judgment.title,
        case_number=judgment.case_number,
        court=judgment.court,
        date=judgment.date,
        winner=judgment.winner,
        claim=claim,
        conviction=conviction,
        defendant=defendant,
        value=rounded(member.value) if is_valued else None,
        quotations=_quotations(judgment, cited),
    )


def _quotations(judgment: Judgment, cited: Iterable[Cited]) -> tuple[Span, ...]:
    return tuple(dict.fromkeys(quoted(judgment, one.start, one.end) for one in cited))
