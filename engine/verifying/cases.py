"""Whether a cited case is in the corpus, and is what the draft says it is."""

from dataclasses import dataclass
from functools import cached_property

from engine.backends import Backends
from engine.index.conditions import Condition, Joined
from engine.index.text import fields
from engine.law.drafts.cases import CitedCase, another_cause, names_another_court
from engine.law.drafts.wording import Letters
from engine.law.judgment import ReportedDecision
from engine.law.private_numbers import mask
from engine.law.reference.case_numbers import case_key
from engine.results.answers import Span
from engine.results.verification import Finding, Reason, Source
from engine.store import history, judgments
from engine.store.judgments import Stored

_MOST_DOCUMENTS = 20
_KINDS = {"judgment": "判决书", "ruling": "裁定书", "mediation": "调解书"}


@dataclass(frozen=True)
class Document:
    """A stored judgment, as a source. Exports and assistants are given it `masked`."""

    stored: Stored
    masked: bool = False

    @cached_property
    def letters(self) -> Letters:
        text = self.stored.judgment.text
        return Letters(mask(text) if self.masked else text)

    @property
    def name(self) -> str:
        one = self.stored.judgment
        guiding = one.guiding_number and f"指导案例{one.guiding_number}号"
        return guiding or one.case_number or one.library_number or one.title or self.stored.id

    @property
    def is_report(self) -> bool:
        """A guiding or library case retells the judgments that it names."""
        return self.stored.judgment.document_type in ("guiding_case", "library_case")

    def source(self, passage: Span | None = None) -> Source:
        one = self.stored.judgment
        return Source(self.name, self.stored.id, one.title, one.court, one.date, passage)


class Cases:
    """The corpus's judgments, each read once for a draft."""

    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._read: dict[int, Document] = {}

    def documents(self, keys: list[int]) -> list[Document]:
        with self._backends.database.read() as connection:
            unread = set(keys).difference(self._read)
            for key, stored in judgments.fetch(connection, unread, self._backends.schemas).items():
                self._read[key] = Document(stored)
        return [self._read[key] for key in keys if key in self._read]

    def of(self, cited: CitedCase) -> list[Document]:
        """The documents that bear its number, or else the reports that list its decision."""
        names = sorted({cited.name, cited.joined or cited.name})
        if keys := self._keys(fields.tagged("number", names)):
            return self.documents(keys)
        reported = fields.tagged("document_type", ["guiding_case", "library_case"])
        reports = self.documents(self._keys(Joined(filters=[fields.citing(cited.name), reported])))
        return [one for one in reports if _decision(one, cited)]

    def is_whole(self, cited: CitedCase) -> bool:
        """Whether the very text that the draft cites is here, with no words lost or misread."""
        return any(
            not (one.stored.judgment.incomplete or one.stored.judgment.recognised)
            and bool(one.stored.judgment.section("ruling") or one.is_report)
            and not (one.is_report and cited.name.startswith("（"))
            and not _is_other_kind(one, cited)
            for one in self.of(cited)
        )

    def check(self, cited: CitedCase) -> Finding:
        documents = self.of(cited)
        if not documents:
            citing = sum(self._backends.indexes.text.times_cited([cited.name]).values())
            notes = [f"库中没有这份文书，但有 {citing} 份文书提到此案号"] if citing else []
            return Finding("not_in_corpus", "case_not_stored", tuple(notes))
        meant = [one for one in documents if not (cited.stated and _is_other_kind(one, cited))]
        if not meant:
            held = _KINDS[documents[0].stored.judgment.document_type or ""]
            note = f"文稿引的是{_KINDS[cited.kind or '']}，库中此案号下只有{held}"
            sources = tuple(one.source() for one in documents)
            return Finding("not_in_corpus", "document_not_stored", (note,), sources)
        conflicts = [(one, _conflicts(one, cited)) for one in meant]
        if agreeing := [one for one, found in conflicts if not found]:
            notes = [note for one in agreeing for note in self._cautions(one, cited)]
            sources = tuple(one.source() for one in agreeing)
            return Finding("found", None, tuple(dict.fromkeys(notes)), sources)
        nearest, found = min(conflicts, key=lambda pair: len(pair[1]))
        notes = [*found.values(), *self._cautions(nearest, cited)]
        sources = (nearest.source(),)
        if list(found) == ["other_date"] and cited.has_many_rulings:
            return Finding("not_in_corpus", "document_not_stored", tuple(notes), sources)
        return Finding("differing", next(iter(found)), tuple(notes), sources)

    def _keys(self, condition: Condition) -> list[int]:
        return sorted(self._backends.indexes.text.column(condition, "key")[0])[:_MOST_DOCUMENTS]

    def _cautions(self, document: Document, cited: CitedCase) -> list[str]:
        one = document.stored.judgment
        with self._backends.database.read() as connection:
            reversed_by = history.reversed_by(connection, one, self._backends.schemas)
        cautions = {
            f"此案已被改判或发回重审（{reversed_by}）": reversed_by,
            "最高人民法院已决定不再参照此案例": one.retired,
            "库中是载有此案号的案例，不是文书原文": document.is_report and cited.name[0] == "（",
        }
        return [note for note, holds in cautions.items() if holds]


def _is_other_kind(document: Document, cited: CitedCase) -> bool:
    kind = document.stored.judgment.document_type
    return cited.kind is not None and kind in _KINDS and kind != cited.kind


def _decision(report: Document, cited: CitedCase) -> ReportedDecision | None:
    listed = report.stored.judgment.decisions
    return next((one for one in listed if case_key(one.case_number or "") == cited.name), None)


def _conflicts(document: Document, cited: CitedCase) -> dict[Reason, str]:
    """Who published a report, and when, is not what decided its case."""
    judgment, found = document.stored.judgment, dict[Reason, str]()
    decided = _decision(document, cited) if document.is_report else judgment
    if (
        decided
        and cited.court
        and decided.court
        and names_another_court(cited.court, decided.court)
    ):
        found["other_court"] = f"库中此案的法院是{decided.court}，与文稿所写不同"
    if decided and cited.date and decided.date and cited.date != decided.date:
        found["other_date"] = f"库中此案的裁判日期是 {decided.date}，文稿作 {cited.date}"
    if cited.cause and (named := another_cause(cited.cause, judgment)):
        found["other_cause"] = f"库中此案的案由是{'、'.join(judgment.causes)}，文稿作{named}"
    return found
