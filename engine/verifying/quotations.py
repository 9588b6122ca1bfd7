"""Whether a quotation is in the source that the draft gives for it, or anywhere else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.backends import Backends
from engine.index.conditions import Joined
from engine.index.text import fields
from engine.law.drafts.articles import CitedProvision
from engine.law.drafts.cases import CitedCase
from engine.law.drafts.paragraphs import is_whole, paragraphs
from engine.law.drafts.quotations import SHORTEST, Quotation, Reference
from engine.law.drafts.wording import Letters, Match, Quoted
from engine.law.judgment import SUBMISSIONS, Clause
from engine.law.text.sentences import sentences_around
from engine.results.answers import Span
from engine.results.verification import Finding, Reason, Source
from engine.verifying.articles import Article, Laws
from engine.verifying.cases import Cases, Document

Text = Document | Article

# How alike a stretch must be to be shown as the passage that was meant: in the source that the
# draft names, and in any other.
_LIKE_IN_SOURCE = 0.55
_LIKE_ELSEWHERE = 0.8
_CLEARLY_NEARER = 0.1
_DIFFERENCES_SHOWN = 5
_LONGEST_PASSAGE = 1500
# The index keeps punctuation, which a quotation may not, so it is asked for short runs.
_RUN, _RUNS, _CANDIDATES = 4, 40, 8
_FAULTS = {
    "figure_cut": "引文从一个数字的中间截断，数额与原文不同",
    "negation_cut": "原文在这些文字之前有否定词，引文把它略去了",
    "spliced": "省略号前后的文字在原文中不在一句，或顺序不同",
}


@dataclass(frozen=True)
class Located:
    text: Text
    match: Match

    @property
    def is_true(self) -> bool:
        return self.match.fault is None

    @property
    def clauses(self) -> list[Clause]:
        if isinstance(self.text, Article):
            return []
        judgment = self.text.stored.judgment
        return [clause for part in self.match.parts for clause in judgment.clauses_in(*part)]

    @property
    def is_a_partys(self) -> bool:
        """A court that retells a party in its reasoning may well be quoted for it."""
        clauses = self.clauses
        return bool(clauses) and all(
            one.voice in SUBMISSIONS and one.section != "reasoning" and not one.reported
            for one in clauses
        )

    def source(self) -> Source:
        text = self.text.letters.source
        start, end = sentences_around(text, self.match.start, self.match.end, reach=60)
        end = min(end, start + _LONGEST_PASSAGE)
        return self.text.source(Span(text[start:end], start, end))

    def faults(self) -> list[str]:
        if self.match.fault in _FAULTS:
            return [_FAULTS[self.match.fault]]
        shown = self.match.differences[:_DIFFERENCES_SHOWN]
        notes = [f"文稿作“{one.quoted}”，原文作“{one.original}”" for one in shown]
        more = len(self.match.differences) - len(shown)
        return notes + [f"另有 {more} 处不同"] * bool(more)


@dataclass(frozen=True)
class Verdict:
    """The quotation's own finding, if it is listed, and what it shows of the articles cited."""

    finding: Finding | None
    of_articles: dict[CitedProvision, Finding] = field(default_factory=dict)


class Quotations:
    def __init__(self, backends: Backends, cases: Cases, laws: Laws) -> None:
        self._backends, self._cases, self._laws = backends, cases, laws

    def check(self, quotation: Quotation, words: str, masked: bool) -> Verdict:
        """`masked` says that stars may stand for a private number in it."""
        quoted = Quoted(words, quotation.denied)
        texts = list(self._texts(quotation.sources))
        if quotation.recital:
            return self._recital(quotation, quoted, texts)
        if masked:
            texts += [replace(one, masked=True) for one in texts if isinstance(one, Document)]
        own = _best(quoted, texts)
        if own and own.is_true:
            return self._true(quotation, own)
        provisions = [one for one in quotation.sources if isinstance(one, CitedProvision)]
        is_near = own is not None and own.match.likeness >= _LIKE_ELSEWHERE
        # Judgments repeat one another, so a near miss in the one cited is a misquotation of it.
        if quotation.attributed and is_near and not provisions:
            return self._untrue(quotation, own, None)
        other = self._anywhere(quoted, provisions[0].law if provisions else None)
        if not quotation.attributed:
            return self._unattributed(quotation, own, other)
        if own and own.match.likeness < _LIKE_IN_SOURCE:
            own = None
        return self._untrue(quotation, own, other if other and other.is_true else None)

    def _texts(self, references: Sequence[Reference]) -> Iterator[Text]:
        articles: list[Article] = []
        for one in references:
            if isinstance(one, CitedCase):
                yield from self._cases.of(one)
            elif one.law:
                texts = self._laws[one.law].texts(one)
                articles += texts if one.article else []
                yield from texts
        # One quotation may run through several articles.
        for law, edition in dict.fromkeys((one.law, one.edition) for one in articles):
            run = [
                one.letters.source for one in articles if (one.law, one.edition) == (law, edition)
            ]
            if len(run) > 1:
                yield Article(law, None, edition, Letters("\n".join(run)))

    def _true(self, quotation: Quotation, own: Located, *notes: str) -> Verdict:
        sources, cautions = (own.source(),), [*notes]
        if quotation.by_court and own.is_a_partys:
            note = "这些文字在原文中是当事人或公诉机关的主张，不是法院的意见"
            return Verdict(Finding("differing", "party_words", (note, *notes), sources))
        if own.match.omits_denial:
            cautions.append("省略的文字中有否定词，请核对文意")
        if own.match.joins_sentences:
            cautions.append("省略号前后是两句话各自的一部分，请核对文意")
        if isinstance(own.text, Document):
            return Verdict(Finding("found", None, (*cautions, *_whose(own.clauses)), sources))
        finding = Finding(
            "found", None, (*cautions, *self._laws[own.text.law].standing(own.text)), sources
        )
        return Verdict(finding, self._wrong_parts(quotation, own.text, own))

    def _wrong_parts(
        self, quotation: Quotation, article: Article, own: Located
    ) -> dict[CitedProvision, Finding]:
        spans = paragraphs(article.letters.source) or []
        quoted = {
            str(number)
            for number, (start, end) in enumerate(spans, 1)
            if start < own.match.end and end > own.match.start
        }
        citing = [
            one
            for one in quotation.sources
            if isinstance(one, CitedProvision)
            and (one.law, one.article) == (article.law, article.number)
        ]
        named = {part.partition(".")[0] for one in citing for part in one.parts or [""]}
        if not quotation.attributed or len(spans) < 2 or "" in named or named & quoted:
            return {}
        notes = (f"所引文字在此条第 {'、'.join(sorted(quoted))} 款",)
        law = self._laws[article.law]
        wrong = Finding("differing", "wrong_part", (*notes, *law.caveat()), (article.source(),))
        return {
            one: wrong
            for one in citing
            if article.edition in law.meant(one) and law.can_refute(one)
        }

    def _unattributed(
        self, quotation: Quotation, own: Located | None, other: Located | None
    ) -> Verdict:
        """It may be from the client's papers, so a passage that is only like it proves nothing."""
        if other and other.is_true:
            note = f"文稿没有写明出处；同样的文字见于{other.text.name}"
            return self._true(replace(quotation, by_court=False), other, note)
        near = own if own and own.match.likeness >= _LIKE_ELSEWHERE else other
        if near is None:
            return Verdict(Finding("not_in_corpus", "words_not_stored"))
        notes = (f"{near.text.name}有相近的文字", *near.faults())
        return Verdict(Finding("not_in_corpus", "words_not_stored", notes, (near.source(),)))

    def _untrue(self, quotation: Quotation, own: Located | None, other: Located | None) -> Verdict:
        provisions = [one for one in quotation.sources if isinstance(one, CitedProvision)]
        caveats = [n for one in provisions if one.law for n in self._laws[one.law].caveat()]
        is_near = own is not None and own.match.likeness >= _LIKE_ELSEWHERE
        is_misnumbered = bool(other and isinstance(other.text, Article)) and (
            len(provisions) == len(quotation.sources)
        )
        if is_near and not is_misnumbered:
            other = None
        shown = [one for one in (other, own if is_near or not other else None) if one]
        notes = [f"这些文字见于{_edition(other.text)}"] if other else []
        notes += own.faults() if own in shown and own else []
        sources = tuple(one.source() for one in shown)
        # A stored judgment that has nearly these words is the source, whatever else is missing.
        settled = is_near and own and isinstance(own.text, Document) and _is_typed(own.text)
        if not settled and not all(map(self._can_refute, quotation.sources)):
            lack = "库中没有文稿所引的那份文书或那一版条文的完整原文，无法核对"
            return Verdict(Finding("not_in_corpus", "source_not_stored", (lack, *notes), sources))
        reason: Reason = "other_source" if other else (own and own.match.fault) or "not_in_source"
        if not is_near and own not in shown:
            notes.insert(0, "文稿所引的出处里没有这些文字")
        caveats = list(dict.fromkeys(caveats))
        finding = Finding("differing", reason, (*notes, *caveats), sources)
        if not (is_misnumbered and other):
            return Verdict(finding)
        said = (f"所引文字不是此条，而是{_edition(other.text)}", *caveats)
        wrong = Finding("differing", "wrong_article", said, (other.text.source(),))
        return Verdict(finding, dict.fromkeys(provisions, wrong))

    def _recital(self, quotation: Quotation, quoted: Quoted, texts: list[Text]) -> Verdict:
        """It may be a paraphrase, so only another article's words, or another figure, count."""
        provisions = [one for one in quotation.sources if isinstance(one, CitedProvision)]
        own = _best(quoted, texts)
        if own is None or own.is_true or not all(map(self._can_refute, provisions)):
            return Verdict(None)
        law = provisions[0].law or ""
        caveats = self._laws[law].caveat()
        other = _best(quoted, list(self._laws.every_article(law)))
        nearer = max(_LIKE_ELSEWHERE, own.match.likeness) + _CLEARLY_NEARER
        if other and (other.is_true or other.match.likeness >= nearer):
            said = (f"所述内容不是此条，而是{_edition(other.text)}", *caveats)
            wrong = Finding("differing", "wrong_article", said, (other.text.source(),))
        elif own.match.likeness >= _LIKE_ELSEWHERE and (
            figures := tuple(one for one in own.match.differences if one.figures)
        ):
            own = replace(own, match=replace(own.match, differences=figures))
            wrong = Finding("differing", "misquoted", (*own.faults(), *caveats), (own.source(),))
        else:
            return Verdict(None)
        return Verdict(None, dict.fromkeys(provisions, wrong))

    def _can_refute(self, reference: Reference) -> bool:
        if isinstance(reference, CitedCase):
            return self._cases.is_whole(reference)
        if reference.law is None or not (law := self._laws[reference.law]).can_refute(reference):
            return False
        if reference.article is None:
            return all(is_whole(law.editions[one]) for one in law.meant(reference))
        return self._laws.check(reference).status != "not_in_corpus"

    def _anywhere(self, quoted: Quoted, law: str | None) -> Located | None:
        """In any law, or else in any judgment. A few words are in too many to mean anything."""
        if sum(len(part.text) for part in quoted.parts) < SHORTEST:
            return None
        best = _best(quoted, list(self._laws.every_article(law)))
        if not (best and best.is_true):
            candidates = self._cases.documents(self._candidates(quoted))
            best = _best(quoted, [*([best.text] if best else []), *candidates])
        return best if best and best.match.likeness >= _LIKE_ELSEWHERE else None

    def _candidates(self, quoted: Quoted) -> list[int]:
        """The judgments that have each of its runs of characters, and those that have most."""
        stretches = [
            one for part in quoted.parts for one in re.findall(r"[^\W\d]{2,}", part.folded)
        ]
        runs = dict.fromkeys(
            one[at : at + _RUN] for one in stretches for at in range(0, len(one) - 1, _RUN)
        )
        wanted = [fields.run(run) for run in list(runs)[:: len(runs) // _RUNS + 1]]
        index = self._backends.indexes.text
        conditions = (Joined(wanted), Joined(either=wanted)) if wanted else ()
        pages = (index.find(one, "relevance", 0, _CANDIDATES, 0).page for one in conditions)
        return list(dict.fromkeys(key for page in pages for key in page))


def _best(quoted: Quoted, texts: Sequence[Text]) -> Located | None:
    """The first true place, in a court's words if there is one; or else the nearest."""
    located = [
        Located(text, match)
        for text in texts
        if quoted.occurs_in(text.letters)
        for match in quoted.matches(text.letters)
    ]
    if not any(one.is_true for one in located) and texts:
        nearest = max(texts, key=lambda text: quoted.likeness(text.letters))
        located += [Located(nearest, match) for match in quoted.matches(nearest.letters)]
    return min(
        located,
        key=lambda one: (
            not one.is_true,
            -one.match.likeness,
            len(_whose(one.clauses)),
            one.is_a_partys,
        ),
        default=None,
    )


def _is_typed(document: Document) -> bool:
    return not (document.stored.judgment.recognised or document.is_report)


def _edition(text: Text) -> str:
    return f"{text.name}（{text.edition.since} 的版本）" if isinstance(text, Article) else text.name


def _whose(clauses: Sequence[Clause]) -> list[str]:
    """A caution, if none of the words is the deciding court's own."""
    if clauses and all(one.voice in SUBMISSIONS for one in clauses):
        return ["这些文字在原文中是当事人或公诉机关的主张"]
    if clauses and all(one.lower_court for one in clauses):
        return ["这些文字在原文中属于原审的部分"]
    return []
