"""From a source's text and metadata to a `Judgment`."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.errors import InputError
from engine.law.elements.extraction import extract
from engine.law.elements.schema_files import Schemas
from engine.law.elements.stakes import sum_at_stake
from engine.law.holdings.decision import with_decision
from engine.law.judgment import UNKNOWN_CAUSE, Judgment, Metadata, Passage
from engine.law.parsing.clauses import with_clauses
from engine.law.parsing.completeness import is_cut_short
from engine.law.parsing.heading import owns_the_site, read_header
from engine.law.parsing.indictments import charges_brought
from engine.law.parsing.parties import read_parties
from engine.law.parsing.personnel import read_judges, read_lawyers
from engine.law.parsing.reported.reading import read_reported_case
from engine.law.parsing.sections import read_sections
from engine.law.parsing.signature import date_of_decision, read_signature
from engine.law.parsing.speakers import read_voices
from engine.law.parsing.stated_causes import read_causes
from engine.law.parsing.titles import compose_title
from engine.law.reference import kinds
from engine.law.reference.appeals import court_of_appeal
from engine.law.reference.case_names import cited_cases
from engine.law.reference.case_numbers import normalise_case_number, province_of_case
from engine.law.reference.causes import case_type_of, normalise_causes
from engine.law.reference.courts import court_level, normalise_court, normalise_province
from engine.law.reference.kinds import classify
from engine.law.statutes.citations import basis_span, read_citations
from engine.law.text.cleaning import clean, clean_line
from engine.limits import DOCUMENT_CHARACTERS

_NO_METADATA = Metadata()
_DAMAGED = re.compile("[\ufffd?]|锟斤拷")
_REVIEW = re.compile("不服[^。]{0,60}法院|提[出起][上抗]诉|报请本院|申请复议")


def parse(raw: str, metadata: Metadata = _NO_METADATA, schemas: Schemas | None = None) -> Judgment:
    """Cleans `raw` and reads it. What `metadata` validly says wins over what the text says."""
    return _parse(raw, metadata, schemas, pending_claims=True)


@lru_cache(maxsize=2)  # a batch compares the query with further cases after its search
def parse_query(raw: str, schemas: Schemas) -> Judgment:
    """As `parse`, less the claims of a case that is undecided. They are slow, and rank nothing."""
    return _parse(raw, _NO_METADATA, schemas, pending_claims=False)


def _parse(raw: str, metadata: Metadata, schemas: Schemas | None, pending_claims: bool) -> Judgment:
    if len(raw) > DOCUMENT_CHARACTERS:
        raise InputError("text_too_long", length=len(raw), limit=DOCUMENT_CHARACTERS)
    text = clean(raw)
    stated = _stated(text, metadata)
    reported = read_reported_case(text, stated.title)
    judgment = _located(
        with_clauses(_overlay(reported, stated))
        if reported
        else _read_judgment(stated, pending_claims)
    )
    title = judgment.title or compose_title(judgment)
    judgment = replace(
        judgment,
        title=title,
        judges=read_judges(judgment),
        lawyers=read_lawyers(judgment),
        cited_cases=cited_cases(judgment),
        recognised=metadata.recognised,
    )
    judgment = replace(judgment, elements=extract(judgment, schemas))
    return replace(judgment, amount=sum_at_stake(judgment))


def _stated(text: str, metadata: Metadata) -> Judgment:
    """What the source says, normalised."""
    causes = normalise_causes(_sound(cause) for cause in metadata.causes)
    court = normalise_court(_sound(metadata.court))
    return Judgment(
        text=text,
        title=clean_line(metadata.title or "") or None,
        case_number=normalise_case_number(_sound(metadata.case_number)),
        court=None if court and owns_the_site(court, text) else court,
        province=normalise_province(metadata.province or ""),
        date=metadata.date,
        case_type=classify(kinds.CASE_TYPES, metadata.case_type, metadata.instance),
        instance=classify(kinds.INSTANCES, metadata.instance),
        document_type=classify(kinds.DOCUMENT_TYPES, metadata.document_type),
        causes=tuple(cause for cause in causes if cause != UNKNOWN_CAUSE),
    )


def _sound(cell: str | None) -> str:
    """A cell that has lost a character counts as empty, so that the text is asked instead."""
    return "" if not cell or _DAMAGED.search(cell) else clean_line(cell)


def _overlay(read: Judgment, stated: Judgment) -> Judgment:
    return replace(read, **{name: value for name, value in vars(stated).items() if value})


def _read_judgment(stated: Judgment, pending_claims: bool) -> Judgment:
    text = stated.text
    header = read_header(text)
    signature = read_signature(text, header.end, by_court=header.by_court)
    judgment = Judgment(
        text=text,
        title=header.title,
        case_number=header.case_number,
        court=header.court,
        causes=header.causes,
        sections=read_sections(text, header.end, signature.start, by_court=header.by_court),
    )
    if listed := judgment.section("parties"):
        judgment = replace(judgment, parties=read_parties(text, listed.start, listed.end))
    judgment = _classified(_overlay(judgment, stated), header.kind)
    date = date_of_decision(stated.date, signature, judgment.case_number) or header.date
    reviewing = judgment.instance in ("second", "retrial") or (
        judgment.instance is None and bool(_REVIEW.search(judgment.words("procedure")))
    )
    judgment = with_clauses(replace(judgment, passages=_passages(judgment)))
    judgment = with_decision(judgment, reviewing=reviewing, pending_claims=pending_claims)
    causes = judgment.causes or charges_brought(judgment) or read_causes(judgment)
    reasoning, ruling = judgment.section("reasoning"), judgment.section("ruling")
    basis = basis_span(text, reasoning.start, reasoning.end) if reasoning and ruling else (0, 0)
    issued = bool(header.court or header.kind or header.case_number)
    return replace(
        judgment,
        date=date,
        causes=causes,
        case_type=judgment.case_type or (case_type_of(causes[0]) if causes else None),
        citations=read_citations(text, signature.start, basis),
        incomplete=is_cut_short(judgment, signature, issued),
    )


def _classified(judgment: Judgment, heading: str | None) -> Judgment:
    number = judgment.case_number
    # The start of a title names the parties, whose names may hold any word.
    title = (judgment.title or "")[-14:]
    role = judgment.parties[0].role if judgment.parties else None
    return replace(
        judgment,
        case_type=judgment.case_type
        or ("criminal" if "起诉" in (heading or "") else None)
        or classify(kinds.CASE_TYPES, heading, number, title)
        or classify(kinds.CASE_TYPE_BY_ROLE, role),
        # Exports file a retrial under the instance that it reopens.
        instance=("retrial" if classify(kinds.INSTANCES, number) == "retrial" else None)
        or judgment.instance
        or classify(kinds.INSTANCES, number, title)
        or classify(kinds.INSTANCE_BY_ROLE, role if judgment.section("ruling") else None),
        document_type=judgment.document_type or classify(kinds.DOCUMENT_TYPES, heading, title[-4:]),
    )


def _passages(judgment: Judgment) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for section in judgment.sections:
        if section.name == "facts":
            reviewing = judgment.instance != "first"
            passages += read_voices(judgment.text, section.start, section.end, reviewing=reviewing)
        elif section.name in ("reasoning", "ruling"):
            passages.append(Passage(section.name, section.start, section.end))
    return tuple(passages)


def _located(judgment: Judgment) -> Judgment:
    """Adds the court's level and province. A county's court often leaves its province unsaid."""
    level = court_level(judgment.court or "")
    province = judgment.province
    if province is None and level != "supreme":
        above = None if judgment.holding else court_of_appeal(judgment.words("ruling"))
        province = (
            normalise_province(judgment.court or "")
            or province_of_case(judgment.case_number or "")
            or normalise_province(above or "")
        )
    return replace(
        judgment, court_level=level, province=province, authority=judgment.authority or level
    )
