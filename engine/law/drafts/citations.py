"""The cases and articles in a draft (文稿): a brief, a memorandum, an assistant's answer."""

from dataclasses import dataclass, replace

from engine.law.drafts.articles import CitedProvision, cited_provisions, with_articles_completed
from engine.law.drafts.cases import CitedCase, cited_cases, with_numbers_completed
from engine.law.drafts.compact import Compact
from engine.law.text.sentences import sentence_start


@dataclass(frozen=True)
class Citations:
    """Their offsets count the `compact` text."""

    compact: Compact
    cases: tuple[CitedCase, ...]
    provisions: tuple[CitedProvision, ...]

    @property
    def references(self) -> list[CitedCase | CitedProvision]:
        listed: list[CitedCase | CitedProvision] = [*self.cases, *self.provisions]
        return sorted(listed, key=lambda one: one.start)


def read_citations(text: str) -> Citations:
    compact = with_articles_completed(with_numbers_completed(Compact.of(text)))
    cases = tuple(cited_cases(compact))

    def as_meant(one: CitedProvision) -> CitedProvision:
        """What a case is said to have applied is the law of its day."""
        sentence = sentence_start(compact.text, one.start)
        applied = any(sentence <= case.start < one.start for case in cases)
        return replace(one, earlier=one.earlier or applied)

    return Citations(compact, cases, tuple(map(as_meant, cited_provisions(compact))))
