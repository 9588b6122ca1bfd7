"""What became of one kind of claim. The record's result stands only with words that bear it out."""

import re
from typing import Literal

from engine.law.held import Claim
from engine.law.holdings.claims import kinds
from engine.law.points.reasoning import Reasoning
from engine.law.text.sentences import Bounds

# A claim is allowed `partly` if something was ordered, and it is not known that all of it was.
Result = Literal["allowed", "partly", "refused"]

_GUARANTEE = re.compile("(?:连带)?(?:保证|担保)责任|连带(?:清偿)?责任")
_RETURNED = re.compile(r"(?:退[还回]?|返还)[^，。；]{0,10}\Z")
# Orders that name a claim and do not decide it.
_BESIDE = re.compile("追偿|维持|撤销")
_ASKS = re.compile("请求|要求|主张|诉[请求]")
_DEFENDS = re.compile("抗辩|辩[称解]|答辩|反诉|异议")
_OBJECTS = re.compile(f"{_DEFENDS.pattern}|上诉")
_RETELLS = re.compile("(?<![本法]院)(?<!裁判)认为|[一原]审法院认为|提出|主张(?!的)|(?<![名简下])称")
_GRANTS = re.compile("支持|保护|准许|驳回")
_OWES = re.compile(
    "(?<!不)(?:应|有权)[^，。；]{0,40}(?:[支给偿]付|[返退偿归]还|承担|赔偿|计[算付])"
)
_LESSENS = re.compile(
    "免除|不(?:再|应当?)?承担|无[须需](?:承担|支付)|[过偏]高|超[出过][^，。；]{0,16}部分|调[整减低]|酌[情定减]|部分(?:予以)?支持"
)


def claims_named(text: str, start: int, end: int) -> list[tuple[str, int, int]]:
    def meant(kind: str, at: int) -> str:
        is_returned = kind == "price" and _RETURNED.search(text, max(start, at - 12), at)
        return "refund" if is_returned else kind

    return [
        *((meant(kind, at), at, to) for kind, at, to in kinds.money_named(text, start, end)),
        *kinds.acts_named(text, start, end),
        *(("guarantee", *found.span()) for found in _GUARANTEE.finditer(text, start, end)),
    ]


class _Words:
    """What each sentence of the reasoning does with claims of a kind."""

    def __init__(self, reasoning: Reasoning, kind: str) -> None:
        self.reasoning, self.text, self.kind = reasoning, reasoning.text, kind

    def share(self, sentence: Bounds) -> float:
        """The kind's part among those that the sentence names. A counterclaim is another matter."""
        found = claims_named(self.text, *sentence)
        named = {name for name, _, end in found if not self.reasoning.is_borrowed(end - 1)}
        is_ours = self.kind in named and "反诉" not in self.text[slice(*sentence)]
        return 1 / len(named) if is_ours else 0

    def _verdicts(self, sentence: Bounds) -> set[bool]:
        """True for each refusal of what the plaintiff asks, and False for each grant."""
        if _OBJECTS.search(self.text, *sentence):
            return set()
        found = self.reasoning.verdicts(sentence)
        return {bool(one["refused"]) for one in found if _GRANTS.search(one[0])}

    def says(self, words: re.Pattern[str], sentence: Bounds) -> bool:
        """In the court's own voice."""
        if _OBJECTS.search(self.text, *sentence) or _RETELLS.search(self.text, *sentence):
            return False
        found = words.finditer(self.text, *sentence)
        return any(not self.reasoning.is_borrowed(one.start()) for one in found)

    def takes_away(self, sentence: Bounds) -> bool:
        return True in self._verdicts(sentence) or self.says(_LESSENS, sentence)

    def granting(self, sentence: Bounds) -> float:
        if not (share := self.share(sentence)):
            return 0
        verdicts = self._verdicts(sentence)
        if False in verdicts:
            return 1 + share + (verdicts == {False})
        return share if not verdicts and self.says(_OWES, sentence) else 0

    def cutting(self, sentence: Bounds) -> float:
        share = self.share(sentence)
        if share and self.takes_away(sentence):
            return 4 + share + (False in self._verdicts(sentence))
        return self.granting(sentence)

    def refusing(self, sentence: Bounds) -> float:
        refuses = self._verdicts(sentence) == {True} and _ASKS.search(self.text, *sentence)
        return self.share(sentence) if refuses else 0

    def dismissing(self, sentence: Bounds) -> float:
        """Where the whole suit failed, a refusal on appeal is of the plaintiff's claim too."""
        refuses = any(one["refused"] for one in self.reasoning.verdicts(sentence))
        asked = _ASKS.search(self.text, *sentence) and not _DEFENDS.search(self.text, *sentence)
        return self.refusing(sentence) + (self.share(sentence) if refuses and asked else 0)


def _claims(reasoning: Reasoning, kind: str) -> list[Claim]:
    return [
        one
        for one in reasoning.judgment.claims
        if one.kind == kind and not one.counterclaim and one.disposition != "withdrawn"
    ]


def _won(claims: list[Claim]) -> list[Claim]:
    return [
        one
        for one in claims
        if one.disposition in ("granted", "partly_granted") or (one.awarded and not one.part_of)
    ]


def _order(reasoning: Reasoning, claims: list[Claim]) -> Bounds | None:
    """The words of a ruling on them. An appeal that changes anything may have set those aside."""
    judgment = reasoning.judgment
    for extent in (extent for claim in claims for extent in claim.evidence):
        clause = judgment.clause_at(extent.end - 1)
        if clause is None or _BESIDE.search(reasoning.text, extent.start, extent.end):
            continue
        if clause.voice == "ruling" and (not clause.lower_court or judgment.outcome == "affirmed"):
            return extent.start, extent.end
    return None


def granting_order(reasoning: Reasoning, kind: str) -> Bounds | None:
    """The words of the ruling that allow a claim of this kind."""
    return _order(reasoning, _won(_claims(reasoning, kind)))


def of_claim(reasoning: Reasoning, kind: str) -> tuple[Bounds, Result | None] | None:
    judgment, words = reasoning.judgment, _Words(reasoning, kind)
    claims = _claims(reasoning, kind)
    won = _won(claims)
    order = _order(reasoning, won)
    if won and (order or reasoning.best(words.granting)):
        lessened = reasoning.best(lambda one: words.share(one) and words.takes_away(one))
        whole = not lessened and all(one.disposition == "granted" for one in claims)
        passage = reasoning.best(words.granting if whole else words.cutting)
        if passage := passage or order:
            return passage, "allowed" if whole else "partly"
    elif judgment.winner == "defendant" and not won:
        if passage := reasoning.best(words.dismissing) or _order(reasoning, claims):
            return passage, "refused"
    elif {one.disposition for one in claims} == {"refused"} and (
        passage := reasoning.best(words.refusing)
    ):
        return passage, "refused"
    passage = reasoning.best(lambda one: max(words.cutting(one), words.refusing(one)))
    return (passage, None) if passage else None
