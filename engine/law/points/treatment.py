"""How a judgment dealt with a point: the court's own words, and the result where they give one."""

from dataclasses import dataclass, replace

from engine.law.holdings import circumstances
from engine.law.judgment import Judgment
from engine.law.points.claims import Result, granting_order, of_claim
from engine.law.points.point import DEFENCES, Point
from engine.law.points.propositions import Proposition, finding_of
from engine.law.points.reasoning import Reasoning
from engine.law.points.stance import is_pleaded, mentions, stance
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import read_intent
from engine.law.text.sentences import Bounds

# The share of a point's subject that a sentence must hold.
_HELD = 0.7


@dataclass(frozen=True)
class Treatment:
    """`result` is None where it was not read. A defence that went too far is allowed `partly`.

    The `passage` on a claim allowed in part may tell only of the rest, so its `order` is given too.
    """

    passage: Bounds
    result: Result | None = None
    order: Bounds | None = None


def treatment(judgment: Judgment, point: Point) -> Treatment | None:
    """None if no words of the court were recognised as speaking to the point."""
    reasoning = Reasoning(judgment)
    if point.proposition:
        return _of_proposition(reasoning, point.proposition)
    recorded = None
    if point.claim:
        recorded = _of_claim(reasoning, point.claim)
    elif point.circumstance == "self_defence":
        recorded = _of_defence(reasoning)
    elif point.circumstance:
        recorded = _of_circumstance(reasoning, point.circumstance)
    if point.plain:
        return recorded
    if not (passage := _by_words(reasoning, point)):
        return None
    return replace(recorded, passage=passage) if recorded else Treatment(passage)


def _of_claim(reasoning: Reasoning, kind: str) -> Treatment | None:
    if not (found := of_claim(reasoning, kind)):
        return None
    passage, result = found
    order = granting_order(reasoning, kind) if result == "partly" else None
    return Treatment(passage, result, None if order == passage else order)


def _by_words(reasoning: Reasoning, point: Point) -> Bounds | None:
    judgment, text = reasoning.judgment, reasoning.text
    if not reasoning.sentences:
        return None
    clauses = judgment.clauses_in(reasoning.sentences[0][0], reasoning.sentences[-1][1])
    intent = replace(read_intent(point.wording, judgment), subject=point.subject)
    grounds = Grounds(judgment, intent, clauses)

    def worth(sentence: Bounds) -> float:
        named = any(word in text[slice(*sentence)] for word in point.words)
        share = max(named, grounds.share(*sentence) if point.subject else 0)
        return share + 0.2 * any(reasoning.verdicts(sentence)) if share >= _HELD else 0

    return reasoning.best(worth)


def _of_proposition(reasoning: Reasoning, proposition: Proposition) -> Treatment | None:
    if found := stance(reasoning, proposition):
        return Treatment(found.passage, "allowed" if found.affirmed else "refused")
    naming = {
        sentence
        for word, sentence, _ in mentions(reasoning, proposition)
        if not reasoning.is_borrowed(word.start())
    }
    passage = reasoning.best(lambda one: one in naming and 1 + any(reasoning.verdicts(one)))
    return Treatment(passage) if passage else None


def _named(circumstance: str) -> Proposition:
    label = circumstances.LABELS[circumstance]
    return finding_of(label, label)


def _of_circumstance(reasoning: Reasoning, name: str) -> Treatment | None:
    """As the convictions record it, unless the court's words say otherwise."""
    said = _of_proposition(reasoning, _named(name))
    convictions = reasoning.judgment.convictions
    recorded = [one for each in convictions for one in each.circumstances if one.name == name]
    passage = next(filter(None, (reasoning.at(one.start) for one in recorded)), None)
    if passage is None:
        return said
    results: set[Result] = {"allowed" if one.accepted else "refused" for one in recorded}
    if said and said.result:
        return said if results == {said.result} else Treatment(said.passage)
    # The record takes a refusal at the end of a long sentence for one of all that it names.
    if said and results == {"refused"}:
        return said
    if all(is_pleaded(reasoning, (one.start, one.end)) for one in recorded):
        return Treatment(passage)
    return Treatment(passage, results.pop() if len(results) == 1 else None)


def _of_defence(reasoning: Reasoning) -> Treatment | None:
    lawful, too_far = (_of_proposition(reasoning, _named(name)) for name in DEFENCES)
    if too_far and too_far.result == "allowed":
        return replace(too_far, result="partly")
    # One who is convicted did not act in lawful defence throughout, whatever the words say.
    if lawful and lawful.result == "allowed" and reasoning.judgment.convictions:
        return Treatment(lawful.passage)
    return lawful or (Treatment(too_far.passage) if too_far else None)
