"""Whose word settles an element: the court's reasoning, its findings, and then the parties."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.law.elements.facts import Facts, Mention
from engine.law.elements.loan_sums import added_loans, are_borne_out
from engine.law.elements.mentions import find_mentions, is_about_the_case, is_real, is_refused
from engine.law.elements.schema import Field, denial_of
from engine.law.judgment import Clause, Element, ElementValue, Voice
from engine.law.text.sentences import sentence_start

_FOUND = 3
# Plain narration, as in a query, ranks with a claim.
_STANDING: dict[Voice | None, int] = {
    "ruling": _FOUND,
    "reasoning": _FOUND,
    "finding": _FOUND,
    None: 2,
    "claim": 2,
    "charge": 2,
    "defence": 1,
}
_PLEAS = ("claim", "defence")
_RULES_OUT = re.compile("构成|认定|符合|属于|成立|论")
_ANOTHER = re.compile("同案|另案|案外")
_SOLE_DEFENDANT = -1
# The court trims a sum by what was kept back. A much smaller one is a single loan of several,
# unless it is what the court awards.
_LEAST_KEPT = 0.6


@dataclass(frozen=True)
class Heard:
    """A mention, with the clause that it stands in and how much that clause's speaker counts."""

    mention: Mention
    facts: Facts
    clause: Clause
    standing: int

    @property
    def reasoned(self) -> bool:
        return self.facts.voice(self.mention.end - 1) in ("reasoning", "ruling")

    def element(self, field: Field, value: ElementValue) -> Element:
        start, end = self.mention.start, self.mention.end
        span = (start, end) if field.kind == "number" else self.facts.clause(start, end)
        return Element(field.name, value, *self.facts.span(*span), self.clause.voice)


def weigh(field: Field, facts: Facts, reasoning: Facts | None = None) -> list[Element]:
    """The values of a field that stand once every mention is weighed."""
    heard = _hear(field, facts, reasoning)
    if field.kind == "number" and (least := _awarded(field, facts)):
        heard = [one for one in heard if float(one.mention.value) >= least]
    if not heard:
        return []
    return _pick(field, heard) if field.kind == "number" else _settle(field, heard)


def _awarded(field: Field, facts: Facts) -> float:
    """A price below what the court orders paid of it is that of one contract or one lot."""
    claims = (one for one in facts.judgment.claims if one.kind == field.at_least_awarded)
    return max((one.awarded or 0 for one in claims if not one.counterclaim), default=0)


def _hear(field: Field, facts: Facts, reasoning: Facts | None) -> list[Heard]:
    """Reasoning ranges widely, so as a rule it speaks only to what the facts have raised."""
    mentions = [(facts, one) for one in find_mentions(field, facts)]
    settled = field.voice in ("best", "not_defence", "found") and "rejected" not in field.even_if
    raised = {
        one.value
        for _, one in (mentions if settled and field.kind != "number" else ())
        if facts.voice(one.end - 1) not in ("reasoning", "ruling")
        and facts.clause_at(one.end - 1).stance != "statute"
        and (field.kind == "flag" or not one.denied)
    }
    if reasoning and (field.in_reasoning or raised):
        options = None if field.in_reasoning else raised
        mentions += [(reasoning, one) for one in find_mentions(field, reasoning, options)]
    heard, refused = [], set()
    for source, mention in mentions:
        clause, voice = source.clause_at(mention.end - 1), source.voice(mention.end - 1)
        if settled and not mention.denied and is_refused(source, mention):
            refused.add(mention.value)
            continue
        if voice != "ruling" and (source is reasoning or voice == "reasoning"):
            wanted = field.in_reasoning or mention.value in raised
            if not (wanted and is_about_the_case(field, source, mention)):
                continue
        standing = _standing(field, voice, decided=reasoning is not None)
        if standing and is_real(field, source, mention):
            heard.append(Heard(mention, source, clause, standing))
    # A refused defence falls wherever it is made, and what a court must find, from the facts too.
    weighty = field.voice in ("not_defence", "found")
    return [
        one
        for one in _last_words(heard)
        if one.mention.denied
        or one.mention.value not in refused
        or not (one.clause.voice == "defence" or (weighty and not one.reasoned))
    ]


def _standing(field: Field, voice: Voice | None, *, decided: bool) -> int:
    """How much the speaker's word counts for this field; 0 where it is not heard at all."""
    standing = _STANDING[voice] if voice != "ruling" or field.in_ruling else 0
    if field.voice == "best" or not standing:
        return standing
    if field.voice == "not_defence":
        return 0 if voice == "defence" else standing
    if field.voice == "found":
        return 0 if decided and voice in _PLEAS else standing
    heard = {"any": _STANDING, "claim": ("claim", None), "defence": ("defence",)}[field.voice]
    return int(voice in heard)


def _last_words(heard: Sequence[Heard]) -> Iterator[Heard]:
    """In reasoning a denial overrules what it has conceded: 虽主动投案，但不构成自首."""
    denials = {
        (one.mention.value, scope): one.clause.start
        for one in heard
        if one.mention.denied and one.reasoned
        for scope in (_sentence(one), _defendant(one))
        if scope is not None
    }
    for one in heard:
        conceded = denials and one.reasoned and not one.mention.denied
        scopes = (_sentence(one), _SOLE_DEFENDANT) if conceded else ()
        if all(denials.get((one.mention.value, at), -1) <= one.clause.start for at in scopes):
            yield one


def _sentence(heard: Heard) -> int:
    return sentence_start(heard.facts.judgment.text, heard.clause.start, stops="。；;\n")


def _defendant(denial: Heard) -> int | None:
    """With one accused, this court's ruling on a circumstance reaches over all its sentences."""
    judgment, clause = denial.facts.judgment, denial.clause
    rules = _RULES_OUT.search(judgment.text, clause.start, clause.end) and not clause.lower_court
    alone = sum(party.side == "defendant" for party in judgment.parties) == 1
    about_another = _ANOTHER.search(judgment.text, _sentence(denial), clause.end)
    return _SOLE_DEFENDANT if rules and alone and not about_another else None


def _settle(field: Field, heard: list[Heard]) -> list[Element]:
    """A court's word beats a party's, this court's the lower one's, and reasoning a finding.

    Between equals an assertion beats a denial: an unsecured loan may be guaranteed later.
    """
    heard = [one for one in heard if not one.mention.hint] or heard
    heard.sort(key=lambda one: one.clause.start)
    overrules = field.kind == "flag" or field.voice == "not_defence" or field.in_reasoning

    def weight(one: Heard) -> tuple[int, ...]:
        # A passing word in the reasoning does not undo a finding. A denial or a conclusion does.
        concludes = field.voice == "found" or (one.mention.denied and overrules)
        reasoned = one.standing == _FOUND and one.reasoned and concludes
        passing = one.reasoned and not reasoned
        here, asserted = not one.clause.lower_court, not one.mention.denied
        speaker = _STANDING[one.clause.voice]
        return one.standing, reasoned and here, not passing, here, reasoned, asserted, speaker

    if field.kind == "flag":
        best = max(heard, key=weight)
        return [best.element(field, not best.mention.denied)]
    verdicts = [
        max(mentions, key=weight)
        for level in field.levels
        if (mentions := [one for one in heard if one.mention.value == level])
    ]
    asserted = [one for one in verdicts if not one.mention.denied]
    top = max((one.standing for one in asserted), default=0)
    # That the reasoning touches on one option says nothing against the others.
    told = max(
        (one.standing for one in heard if not (one.reasoned or one.mention.denied)), default=0
    )
    least = min(top, _STANDING["claim"] if field.cumulative else told or top)
    standing = [one for one in asserted if one.standing >= least]
    if field.kind == "choice":
        return [one.element(field, one.mention.value) for one in standing[:1]]
    denied = [
        one for one in verdicts if one.mention.denied and field.deniable and one.standing >= top
    ]
    return [
        *(one.element(field, one.mention.value) for one in standing),
        *(one.element(field, denial_of(str(one.mention.value))) for one in denied),
    ]


def _pick(field: Field, heard: list[Heard]) -> list[Element]:
    """What the court concludes, or else the best-placed speaker's number."""
    told = _told(field, [one for one in heard if not one.reasoned])
    concluded = [one for one in heard if one.reasoned and not one.clause.lower_court] or [
        one for one in heard if one.reasoned
    ]
    if told and field.pick == "total":
        stated = float(told.mention.value)
        awarded = {one.awarded for one in told.facts.judgment.claims if one.kind == field.name}
        # A party's admission that the court retells, and then awards, is the court's figure.
        concluded += [
            one
            for one in heard
            if one.clause.section == "reasoning" and one.mention.value in awarded
        ]
        concluded = [
            one
            for one in concluded
            if one.mention.precedence == 0
            and (float(one.mention.value) >= _LEAST_KEPT * stated or one.mention.value in awarded)
        ]
    chosen = _one_of(field, _foremost(concluded)) if concluded else told
    return [chosen.element(field, chosen.mention.value)] if chosen else []


def _foremost(heard: list[Heard]) -> list[Heard]:
    """The mentions by the best-placed speakers, and then of the earliest pattern."""
    top = max((one.standing, -one.mention.precedence) for one in heard)
    best = [one for one in heard if (one.standing, -one.mention.precedence) == top]
    return sorted(best, key=lambda one: (one.clause.start, one.mention.start))


def _one_of(field: Field, heard: list[Heard]) -> Heard:
    if field.pick == "first":
        return heard[0]
    return (min if field.pick == "smallest" else max)(
        heard, key=lambda one: float(one.mention.value)
    )


def _told(field: Field, heard: list[Heard]) -> Heard | None:
    if not heard:
        return None
    best = _foremost(heard)
    chosen = _one_of(field, best)
    if field.pick != "total":
        return chosen
    totals = [chosen, *_added(best)]
    # A court may find each payment of the loans claimed, and never call them loans.
    alleged = [
        one for one in heard if one.standing < chosen.standing and one.clause.voice == "claim"
    ]
    if alleged and chosen.mention.precedence:
        totals += [
            total
            for total in _added(_foremost(alleged))
            if chosen.mention.value in total.mention.added
            and are_borne_out(total.facts, total.mention.added)
        ]
    return max(totals, key=lambda one: float(one.mention.value))


def _added(heard: list[Heard]) -> list[Heard]:
    last = heard[-1]
    total = added_loans(last.facts, [one.mention for one in heard if one.facts is last.facts])
    return [Heard(total, last.facts, last.clause, last.standing)] if total else []
