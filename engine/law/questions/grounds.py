"""The sentences that speak of what a question asks, and which way they go."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.law.holdings.claims.kinds import money_named
from engine.law.judgment import Clause, Judgment
from engine.law.questions.intent import Intent
from engine.law.text.negation import VERDICT
from engine.law.text.sentences import ends_sentence
from engine.law.text.width import fold

# A character alone says less than a pair does.
_CHARACTER_WEIGHT = 0.3
# Words that hold less of the subject do not speak of it.
_LEAST_SHARE = 0.2
_LONGEST_SENTENCE = 300
_LONGEST_REASON = 380
_POSES = re.compile("焦点[^。]*是否|关于[^。]*是否[^。，]*问题[。\\s]*$")
_LEADS_INTO_A_LAW = re.compile(r"[条款项]之?的?规定[：，]?\s*$")
_ASKS_A_VERDICT = re.compile("支持|判[决令](?:解除|撤销|离婚)")
_CONCLUDES = re.compile("(?:应当?|酌[情定])[^。]{0,30}(?:承担|赔偿|[支给]付|[返退]还|元)")


@dataclass(frozen=True)
class Ground:
    """A sentence, and the share of the question's subject that it holds, from 0 to 1."""

    clauses: tuple[Clause, ...]
    share: float

    @property
    def start(self) -> int:
        return self.clauses[0].start

    @property
    def end(self) -> int:
        return self.clauses[-1].end


class Grounds:
    """A term weighs more the fewer sentences hold it, and most if the text lacks it."""

    def __init__(self, judgment: Judgment, intent: Intent, clauses: Sequence[Clause]) -> None:
        self._text = fold(judgment.text)
        self._needs_verdict = bool(_ASKS_A_VERDICT.search(intent.unnamed))
        self._claims = _claims_named(intent.unnamed, 0, len(intent.unnamed))
        words = intent.subject.split()
        pairs = {word[at : at + 2] for word in words for at in range(len(word) - 1)}
        self.pairs = sorted(pairs)
        terms = pairs | {character for word in words for character in word}
        sentences = list(_sentences(judgment.text, clauses))
        counts = Counter(
            term
            for one in sentences
            for term in terms
            if term in self._text[one[0].start : one[-1].end]
        )
        self._weights = {
            term: math.log(1 + len(sentences) / (1 + counts[term]))
            * (1 if term in pairs else _CHARACTER_WEIGHT)
            for term in terms
        }
        self._total = sum(self._weights.values()) or 1
        self.sentences = [Ground(one, self.share(one[0].start, one[-1].end)) for one in sentences]
        self.best_share = max((one.share for one in self.sentences), default=0)
        self.anywhere = (
            sum(weight for term, weight in self._weights.items() if counts[term]) / self._total
        )

    def share(self, start: int, end: int) -> float:
        words = self._text[start:end]
        return sum(weight for term, weight in self._weights.items() if term in words) / self._total

    def holds_subject(self, share: float) -> bool:
        """A question that is all frame, such as 法院为什么这样判, has no subject to miss."""
        return share >= _LEAST_SHARE or not self._weights

    def best(self) -> Ground | None:
        """Of equals the last, since a court concludes after it has argued."""
        return max(reversed(self.sentences), key=lambda ground: ground.share, default=None)

    def settles(self, start: int, end: int) -> bool:
        """Whether those words can bear a yes or a no.

        Words that only pose the issue or cite a law cannot, and it takes a verdict to grant or
        refuse a claim. One on another claim will not do.
        """
        if _LEADS_INTO_A_LAW.search(self._text, start, end):
            return False
        named = _claims_named(self._text, start, end)
        if self._needs_verdict and self._claims and named and not self._claims & named:
            return False
        if VERDICT.search(self._text, start, end):
            return True
        if self._needs_verdict:
            return any(
                clause.voice == "ruling" or clause.stance == "rejected"
                for one in self.sentences
                for clause in one.clauses
                if clause.start < end and start < clause.end
            ) or bool(_CONCLUDES.search(self._text, start, end))
        return not _POSES.search(self._text, start, end)

    def reason(self) -> Ground | None:
        """The court's sentence that holds most of the subject, with those around it."""
        reasoned = [
            one for one in self.sentences if any(c.voice == "reasoning" for c in one.clauses)
        ]
        best = max(
            reasoned if self._weights else reasoned[len(reasoned) // 2 :],
            key=lambda ground: ground.share,
            default=None,
        )
        if best is None:
            return None
        first = last = reasoned.index(best)
        grown = True
        while grown:
            grown = False
            for at in (first - 1, last + 1):
                if 0 <= at < len(reasoned):
                    span = reasoned[min(at, first)].start, reasoned[max(at, last)].end
                    if span[1] - span[0] <= _LONGEST_REASON:
                        first, last, grown = min(at, first), max(at, last), True
        clauses = tuple(clause for one in reasoned[first : last + 1] for clause in one.clauses)
        return Ground(clauses, self.share(clauses[0].start, clauses[-1].end))


def _claims_named(text: str, start: int, end: int) -> set[str]:
    return {kind for kind, _, _ in money_named(text, start, end)}


def _sentences(text: str, clauses: Sequence[Clause]) -> Iterator[tuple[Clause, ...]]:
    """A sentence also ends where clauses are left out, and when it has run on too long."""
    sentence: list[Clause] = []
    for clause in clauses:
        if sentence and (
            text[sentence[-1].end : clause.start].strip()
            or ends_sentence(text, sentence[-1].end, or_semicolon=True)
            or clause.end - sentence[0].start > _LONGEST_SENTENCE
        ):
            yield tuple(sentence)
            sentence = []
        sentence.append(clause)
    if sentence:
        yield tuple(sentence)
