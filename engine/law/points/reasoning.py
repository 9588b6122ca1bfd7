"""The sentences in which a court gives its own view."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from engine.law.holdings.formalities import without_lead_in
from engine.law.judgment import SUBMISSIONS, Judgment
from engine.law.text.negation import VERDICT
from engine.law.text.sentences import Bounds, quotation_start, sentences, trim
from engine.law.text.width import fold

_LONGEST = 300
_SHORT = 90
_MOST_SENTENCES = 300
_REFERS_BACK = re.compile("故|因此|据此|综上|所以|该|上述|对此|其|此|由此|但|经查")
# A judgment calls its own court 本院. It is a rule that says what 人民法院 shall do.
_OF_ANY_COURT = re.compile(r"人民法院[^，。；]{0,4}\Z")


class Reasoning:
    """This court's reasoning, less the articles that lead into its ruling. `text` is folded."""

    def __init__(self, judgment: Judgment) -> None:
        self.judgment, self.text = judgment, fold(judgment.text)
        section = judgment.section("reasoning")
        start = section.start if section else 0
        end = start + len(without_lead_in(judgment.words("reasoning")))
        self.sentences: list[Bounds] = []
        for one in islice(sentences(judgment.text, start, end), _MOST_SENTENCES):
            first, last = trim(self.text, *one.span())
            if self.sentences and quotation_start(judgment.text, first) is not None:
                first = self.sentences.pop()[0]  # A full stop inside a quotation ends nothing.
            self.sentences.append((first, last))

    def is_borrowed(self, position: int) -> bool:
        """The words there are a law's, a document's or those of the court below."""
        clause = self.judgment.clause_at(position)
        if clause is None or clause.stance == "statute" or clause.lower_court:
            return True
        return quotation_start(self.judgment.text, position) is not None

    def verdicts(self, span: Bounds) -> Iterator[re.Match[str]]:
        for verdict in VERDICT.finditer(self.text, *span):
            at = verdict.start()
            if not (self.is_borrowed(at) or _OF_ANY_COURT.search(self.text, max(0, at - 8), at)):
                yield verdict

    def is_own(self, sentence: Bounds) -> bool:
        """It says more than a law, a question, a party's plea or the court below."""
        if any(self.verdicts(sentence)):
            return True
        return not VERDICT.search(self.text, *sentence) and any(
            clause.stance in ("asserted", "denied")
            and clause.voice not in SUBMISSIONS
            and not (clause.reported or self.is_borrowed(clause.start))
            and clause.end - clause.start > len("本院认为，")
            for clause in self.judgment.clauses_in(*sentence)
        )

    def best(self, worth: Callable[[Bounds], float]) -> Bounds | None:
        """Of equals the last, since a court concludes after it has argued."""
        own = [(worth(one), at) for at, one in enumerate(self.sentences) if self.is_own(one)]
        most, at = max(own, default=(0, 0))
        return self._around(at) if most > 0 else None

    def conclusion(self) -> Bounds | None:
        """The last answer that the court gives a party."""
        return self.best(lambda sentence: any(self.verdicts(sentence)))

    def at(self, position: int) -> Bounds | None:
        found = (at for at, (start, end) in enumerate(self.sentences) if start <= position < end)
        return None if (at := next(found, None)) is None else self._around(at)

    def _around(self, at: int) -> Bounds:
        """A sentence with the reasons before it, and the answer after it if it has none."""
        spans = self.sentences
        first = last = at

        def fits(first: int, last: int) -> bool:
            return first >= 0 and last < len(spans) and spans[last][1] - spans[first][0] <= _LONGEST

        def concludes(at: int) -> bool:
            return bool(VERDICT.search(self.text, *spans[at]))

        while (
            not concludes(last)
            and fits(first, last + 1)
            and _REFERS_BACK.match(self.text, spans[last + 1][0])
        ):
            last += 1
        while fits(first - 1, last) and _REFERS_BACK.match(self.text, spans[first][0]):
            first -= 1
        if fits(first - 1, last) and spans[last][1] - spans[first][0] < _SHORT:
            first -= self.is_own(spans[first - 1]) and not concludes(first - 1)
        return spans[first][0], spans[last][1]
