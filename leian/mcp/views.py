"""Results as an assistant reads them: short, cited, and without what is empty."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from engine.errors import InputError
from engine.law.private_numbers import MaskedText, mask
from engine.law.statutes.provisions import format_article
from engine.law.text.sentences import clause_ends, clause_start, sentences_around, trim
from engine.results.answers import Span
from engine.results.articles import ArticleResult
from engine.results.found import FindResult, FoundJudgment
from engine.results.questions import AskResult, DocumentAnswer
from engine.results.searches import Hit, SearchResult
from engine.results.statistics import GroupFigures, Stats
from engine.results.verification import Checked, Source, Verification
from leian import holdings, labels
from leian.api import Leian
from leian.documents import Document

View = dict[str, Any]

PAGE_CHARACTERS = 2000
# With the frame of the protocol round them, ten hits stay under 8,000 bytes.
_BYTES_A_HIT = 700
_LEAST_BYTES = 2000
_QUOTED = (160, 120, 100, 80, 60, 40, 20)
_TITLE = 30
_PASSAGE = 300
_FACETS = ("cause", "year", "court_level", "winner")
_FACET_VALUES = 3
_MOST_LISTED = 30


def encoded(view: View) -> str:
    plain = _filled(to_jsonable_python(view))
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        filled = ((name, _filled(one)) for name, one in value.items())
        return {
            name: one for name, one in filled if one not in (None, "", [], {}) or name == "hits"
        }
    return [_filled(one) for one in value] if isinstance(value, list) else value


def _fields(value: object, *names: str) -> View:
    return {name: getattr(value, name) for name in names}


def _flags(value: object, *names: str) -> View:
    """Only those that hold."""
    return {name: getattr(value, name) or None for name in names}


def _short(text: str | None, length: int) -> str | None:
    return f"{text[: length - 1]}…" if text and len(text) > length else text


def _fitted(build: Callable[[int], View], hits: int) -> View:
    """With the longest quotations that its share of bytes allows."""
    for length in _QUOTED:
        view = build(length)
        sent = json.dumps(encoded(view), ensure_ascii=False).encode()
        if len(sent) <= max(_LEAST_BYTES, (hits + 1) * _BYTES_A_HIT):
            break
    return view


@dataclass(frozen=True)
class _Text:
    """A judgment, to quote from."""

    document: Document
    masked: bool

    @cached_property
    def _masked(self) -> MaskedText:
        return MaskedText(self.document.text)

    def hidden(self, text: str | None) -> str | None:
        return mask(text) if text and self.masked else text

    def quote(self, span: Span, length: int = _PASSAGE) -> View:
        """One that is cut short is still the text between its offsets, and ends with a clause."""
        text = self._masked.quote(span.text, span.start) if self.masked else span.text
        cut = {"cut": True} if len(text) > length else {}
        if cut:
            ends = (end for end in clause_ends(text) if length // 2 <= end <= length)
            text = text[: max(ends, default=length)]
        return {"text": text, "start": span.start, "end": span.start + len(text), **cut}

    def between(self, start: int, end: int, length: int = _PASSAGE) -> View:
        return self.quote(Span(self.document.text[start:end], start, end), length)

    def caption(self) -> View:
        one = self.document
        guiding = one.guiding_number and f"指导案例{one.guiding_number}号"
        number = guiding or one.case_number or one.library_number
        return {
            "id": one.id,
            "case_number": number,
            "title": _short(self.hidden(one.title), _TITLE),
            **_fields(one, "court", "date"),
        }


class Views:
    def __init__(self, leian: Leian, mask: bool) -> None:
        self._leian, self._mask = leian, mask

    def _text(self, id: str) -> _Text:
        return _Text(self._leian.show(id), self._mask)

    def search(self, found: SearchResult) -> View:
        texts = [self._text(hit.id) for hit in found.hits]

        def hit_view(hit: Hit, text: _Text, length: int) -> View:
            one = text.document
            part = one.section("reasoning") or one.section("ruling")
            start, end = (part.start, part.end) if part else one.facts_span
            quotation = hit.holding or Span(one.text[start:end], start, end)
            return _hit(hit, text, quotation, length) | {"close": hit.close}

        def view(length: int) -> View:
            return {
                **_fields(found, "search_id", "causes", "looked_up", "emptied_by", "absent_cause"),
                **_fields(found, "missing_facts"),
                **_flags(found, "cause_inferred", "cause_doubtful"),
                "hits": [hit_view(*pair, length) for pair in zip(found.hits, texts, strict=True)],
            }

        return _fitted(view, len(texts))

    def find(self, found: FindResult) -> View:
        texts = [self._text(hit.id) for hit in found.hits]

        def hit_view(hit: FoundJudgment, text: _Text, length: int) -> View:
            shown, whole = hit.excerpts[0], text.document.text
            start, end = shown.start, shown.end
            if shown.marks:
                # The sentence of the first match, which stays in a quotation that is cut short.
                mark = shown.marks[0]
                start, end = trim(whole, *sentences_around(whole, mark.start, mark.end, _PASSAGE))
                if mark.end - start > length // 2 and end - start > length:
                    start = clause_start(whole, mark.start, max(start, mark.end - length // 2))
                    start = min(start, mark.start)
            return _hit(hit, text, Span(whole[start:end], start, end), length)

        def view(length: int) -> View:
            return {
                **_fields(found, "total", "page", "cited_by"),
                "pages": math.ceil(found.total / found.k),
                **_flags(found, "unread"),
                "commonest": {
                    name: {str(one.value): one.count for one in found.facets[name][:_FACET_VALUES]}
                    for name in _FACETS
                },
                "hits": [hit_view(*pair, length) for pair in zip(found.hits, texts, strict=True)],
            }

        return _fitted(view, len(texts))

    def document(self, one: Document, section: str | None, page: int) -> View:
        text = _Text(one, self._mask)
        parts = {part.name: (part.start, part.end) for part in one.sections} | {
            "all": (0, len(one.text))
        }
        name = section or ("ruling" if "ruling" in parts else "all")
        if name not in parts:
            raise InputError("no_such_section", name=name, choices=list(parts))
        pages = {
            key: math.ceil((end - start) / PAGE_CHARACTERS) for key, (start, end) in parts.items()
        }
        if page > pages[name]:
            raise InputError("no_such_page", page=page, pages=pages[name])
        start, end = parts[name]
        start += (page - 1) * PAGE_CHARACTERS
        words = text.between(start, min(end, start + PAGE_CHARACTERS), PAGE_CHARACTERS)
        overview = (
            _overview(text) | {"pages_by_section": pages} if not section and page == 1 else {}
        )
        return (
            text.caption()
            | overview
            | {"section": name, "page": page, "pages": pages[name], **words}
        )

    def answers(self, asked: AskResult) -> View:
        texts = [self._text(answer.id) for answer in asked.answers]

        def answer_view(answer: DocumentAnswer, text: _Text, length: int) -> View:
            caption = text.caption()
            return {
                "id": answer.id,
                "case_number": caption["case_number"],
                **_fields(answer, "kind", "voice"),
                **_flags(answer, "unsure", "lower_court", "outdated"),
                "spans": [text.quote(span) for span in answer.spans],
                "values": [one.value for one in answer.parsed if one.exact],
                "evidence": [text.quote(span, 2 * length) for span in answer.evidence[:2]],
            }

        def view(length: int) -> View:
            pairs = zip(asked.answers, texts, strict=True)
            return {"summary": asked.summary, "answers": [answer_view(*p, length) for p in pairs]}

        return _fitted(view, len(texts))

    def articles(self, found: Sequence[ArticleResult]) -> View:
        return {
            "articles": [
                {
                    **_fields(one, "name", "repealed_on", "editions", "cited"),
                    "counterparts": [
                        _fields(other, "name", "relation", "latest") for other in one.counterparts
                    ],
                    "judgments": [
                        self._text(citer.id).caption() | _fields(citer, "basis", "standing")
                        for citer in one.judgments
                    ],
                }
                for one in found
            ]
        }

    def verification(self, result: Verification) -> View:
        items = [self._checked(one) for one in result.items]
        return _fields(result, "found", "differing", "not_in_corpus") | {"items": items}

    def _checked(self, one: Checked) -> View:
        # A few characters of a private number would escape the mask, and the passage shows them.
        notes = [
            note
            for note in one.notes
            if not (self._mask and self._has_private_numbers(one.sources))
            or not any(map(str.isdigit, note))
        ]
        return {
            **_fields(one, "kind", "status", "reason"),
            "text": (one.kind == "article" and one.name) or _short(one.text, 40),
            **_fields(one, "start", "end"),
            "notes": notes,
            "sources": [self._source(source, one) for source in one.sources],
        }

    def _has_private_numbers(self, sources: Iterable[Source]) -> bool:
        return any(
            self._text(one.id).quote(one.passage, len(one.passage.text))["text"] != one.passage.text
            for one in sources
            if one.id and one.passage
        )

    def _source(self, source: Source, of: Checked) -> View:
        """The original is given where the assistant has to read it."""
        passage = source.passage if of.kind == "article" or of.status != "found" else None
        if source.id is None:
            text = passage and _short(passage.text, _PASSAGE)
            return {"name": source.name, "edition": source.date, "text": text}
        text_of = self._text(source.id)
        if passage:
            return text_of.caption() | text_of.quote(passage)
        return text_of.caption() | (
            _fields(source.passage, "start", "end") if source.passage else {}
        )


def _hit(hit: Hit | FoundJudgment, text: _Text, quotation: Span, length: int) -> View:
    one, quoted = text.document, text.quote(quotation, length)
    return {
        **text.caption(),
        "winner": hit.winner,
        "outcome": None if hit.winner else hit.outcome,
        "sentence": _short("；".join(map(holdings.conviction, hit.convictions)), _TITLE + 10),
        "citable": None if hit.citable else False,
        **_flags(one, "reversed_by", "retired"),
        "quotation": quoted | {"voice": _voices(one, quoted["start"], quoted["end"])},
    }


def _voices(one: Document, start: int, end: int) -> str | None:
    """Whose words these are, in turn, unless they are all the deciding court's view."""
    voices = dict.fromkeys(
        "statute"
        if clause.stance == "statute"
        else f"{'lower court ' * clause.lower_court}{clause.voice or clause.section or ''}".strip()
        for clause in one.clauses_in(start, end)
    )
    return None if list(voices) == ["reasoning"] else ", ".join(filter(None, voices))


def _overview(text: _Text) -> View:
    one = text.document
    basis = (format_article(c.law, c.article, c.parts) for c in one.citations if c.basis)
    return {
        "title": text.hidden(one.title),
        **_fields(one, "causes", "instance", "document_type", "authority", "outcome", "winner"),
        **_flags(one, "reversed_by", "retired", "incomplete"),
        "caution": labels.RECOGNISED if one.recognised else None,
        "holding": _short(text.hidden(one.holding), 2 * _PASSAGE),
        "claims": holdings.claims(one.claims)[:_MOST_LISTED],
        "convictions": [holdings.conviction(each) for each in one.convictions[:_MOST_LISTED]],
        "issues": [text.between(issue.start, issue.end, _QUOTED[2]) for issue in one.issues[:5]],
        "rests_on": list(basis)[:_MOST_LISTED],
        "history": [_fields(h, "id", "relation", "case_number", "outcome") for h in one.history],
    }


def stats(found: Stats, by: str | None) -> View:
    """A spread of no values is left out."""

    def counted(value: object) -> View:
        return {name: one for name, one in vars(value).items() if getattr(one, "count", 1) != 0}

    def group(one: GroupFigures) -> View:
        spreads = {"awarded": one.awarded, "months": one.months}
        return {
            **_fields(one, "value", "count"),
            "winners": {won.value: won.count for won in one.winners},
            **{name: _fields(of, "count", "median") for name, of in spreads.items() if of.count},
        }

    sentences = found.sentences
    breakdown = getattr(found, f"by_{by}") if by else None
    return {
        **_fields(found, "search_id", "matched", "total", "left_out", "undecided", "unread"),
        "winners": {one.value: one.count for one in found.winners},
        "claims": [counted(claim) for claim in found.claims[:8]],
        "more_claim_kinds": len(found.claims[8:]) or None,
        "sentences": counted(sentences) if sentences.count or sentences.cases_unread else None,
        "by": breakdown
        and vars(breakdown) | {"kind": found.kind, "groups": list(map(group, breakdown.groups))},
    }
