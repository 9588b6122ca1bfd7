"""What a court decided, and whose decision it was reviewing."""

import re
from dataclasses import replace

from engine.law.held import Conviction
from engine.law.holdings.circumstances import with_circumstances
from engine.law.holdings.claims.reading import with_claims
from engine.law.holdings.convictions import read_convictions
from engine.law.holdings.issues import read_issues
from engine.law.holdings.outcomes import read_outcome
from engine.law.judgment import Judgment, Section, SectionName
from engine.law.reference.case_numbers import find_case_numbers
from engine.law.text.sentences import sentence_start

_DECISION = re.compile(r"[^，。；]{0,10}?(?:判决|裁定|调解书|决定)")
_REACH = 4000


def with_decision(judgment: Judgment, *, reviewing: bool, pending_claims: bool = True) -> Judgment:
    """`judgment` with what the court held, and the case appealed from.

    Without `pending_claims`, claims are read only if a court has said something.
    """
    judgment = replace(judgment, appealed_from=_appealed_from(judgment) if reviewing else None)
    ruling = judgment.section("ruling")
    lead_in = judgment.text[max(0, ruling.start - 8) : ruling.start] if ruling else ""
    on_merits = judgment.document_type == "judgment" or "判决" in lead_in
    if ruling:
        judgment = _with_outcome(judgment, ruling, reviewing=reviewing, on_merits=on_merits)
    judgment = replace(judgment, issues=read_issues(judgment))
    if judgment.case_type == "criminal" or judgment.convictions:
        return with_circumstances(judgment)
    if not (pending_claims or ruling or judgment.section("reasoning")):
        return judgment
    judgment = with_claims(judgment, reviewing=reviewing, on_merits=on_merits)
    # A ruling that gives less than was claimed does not always say that it dismisses the rest.
    fates = {
        claim.disposition for claim in judgment.claims if not (claim.part_of or claim.counterclaim)
    }
    if judgment.outcome == "upheld" and fates & {"partly_granted", "refused"}:
        return replace(judgment, outcome="partly_upheld")
    return judgment


def _with_outcome(
    judgment: Judgment, ruling: Section, *, reviewing: bool, on_merits: bool
) -> Judgment:
    criminal = judgment.case_type in ("criminal", None)
    convictions = read_convictions(judgment.text, ruling.start, ruling.end) if criminal else ()
    outcome = read_outcome(
        judgment.words("ruling"),
        reviewing=reviewing,
        on_merits=on_merits,
        convicted=bool(convictions),
    )
    if judgment.document_type == "mediation":
        outcome = None
    if criminal and outcome == "affirmed" and not convictions:
        convictions = _convictions_below(judgment)
    return replace(judgment, outcome=outcome, convictions=convictions)


def _convictions_below(judgment: Judgment) -> tuple[Conviction, ...]:
    """An affirmed sentence is stated only where the judgment recites the ruling below."""
    recitals = [one for one in judgment.passages if one.voice == "ruling" and one.lower_court]
    for recital in (*reversed(recitals), judgment.section("procedure"), judgment.section("facts")):
        if recital and (found := read_convictions(judgment.text, recital.start, recital.end)):
            return found
    return ()


def _appealed_from(judgment: Judgment) -> str | None:
    """The decision complained of (不服…); else the one ruled on; else the last one recited."""
    text = judgment.text
    recited = _decisions(judgment, "procedure")
    for number, start in recited:
        if "不服" in text[sentence_start(text, start) : start]:
            return number
    ruled_on = _decisions(judgment, "ruling")
    candidates = ruled_on[:1] or recited[-1:] or _decisions(judgment, "facts")[:1]
    if not ruled_on and not recited and judgment.section("procedure"):
        return None
    return candidates[0][0] if candidates else None


def _decisions(judgment: Judgment, name: SectionName) -> list[tuple[str, int]]:
    section = judgment.section(name)
    if section is None:
        return []
    end = min(section.end, section.start + _REACH)
    return [
        (number, match.start())
        for number, match in find_case_numbers(judgment.text, section.start, end)
        if number != judgment.case_number and _DECISION.match(judgment.text, match.end())
    ]
