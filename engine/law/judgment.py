"""What a judgment is. Every `start` and `end` counts characters of `Judgment.text`.

These types are stored as JSON, so a new field needs a default.
"""

import datetime
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from engine.law.held import Claim, Conviction, Issue, Winner, Yuan

UNKNOWN_CAUSE = "unknown"

SectionName = Literal["header", "parties", "procedure", "facts", "reasoning", "ruling", "signature"]
Voice = Literal["claim", "defence", "charge", "finding", "reasoning", "ruling"]
SUBMISSIONS = ("claim", "defence", "charge")
Side = Literal["plaintiff", "defendant"]
Stance = Literal["asserted", "denied", "supposed", "rejected", "statute"]
CourtLevel = Literal["supreme", "high", "intermediate", "basic"]
Authority = Literal["guiding", "library", "supreme", "high", "intermediate", "basic"]
CaseType = Literal["civil", "criminal", "administrative", "enforcement", "compensation"]
Instance = Literal["first", "second", "retrial"]
DocumentType = Literal[
    "judgment",
    "ruling",
    "mediation",
    "decision",
    "notice",
    "guiding_case",
    "library_case",
    "award",
    "indictment",
]
Outcome = Literal[
    "upheld",
    "partly_upheld",
    "dismissed",
    "withdrawn",
    "affirmed",
    "reversed",
    "remanded",
    "convicted",
    "acquitted",
]
ElementValue = bool | int | float | str


@dataclass(frozen=True)
class Metadata:
    """What a source says beside the text, as the source spells it."""

    title: str | None = None
    case_number: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    causes: tuple[str, ...] = ()
    case_type: str | None = None
    instance: str | None = None
    document_type: str | None = None
    province: str | None = None
    # The text was read from a picture.
    recognised: bool = False
    # Where it was published.
    link: str | None = None


@dataclass(frozen=True)
class Section:
    """One of the parts in which every judgment is written (首部, 事实, 理由, 主文…)."""

    name: SectionName
    start: int
    end: int


@dataclass(frozen=True)
class Passage:
    """A stretch in one voice: alleged (诉称, 辩称, 指控), found (查明), reasoned or ruled."""

    voice: Voice
    start: int
    end: int
    lower_court: bool = False


@dataclass(frozen=True, slots=True)
class Clause:
    """The words between two marks of punctuation (分句): where they stand, and whose they are.

    `voice` is None for narration that no one is said to speak. `lower_court` marks what was said
    in or by the court below. A clause is `denied` if it says that something did not happen,
    `supposed` if it is a condition or a question, `rejected` if the court turns it down, and
    `statute` if it is the text of a law.
    """

    start: int
    end: int
    section: SectionName | None = None
    voice: Voice | None = None
    lower_court: bool = False
    stance: Stance = "asserted"
    # Retold inside another's passage, as a court does before it answers a party.
    reported: bool = False


@dataclass(frozen=True)
class Party:
    """A party (当事人), with its role as the judgment names it: 原告, 上诉人, 被告人…"""

    name: str
    role: str
    start: int
    end: int
    # At first instance, whatever the party is now.
    side: Side | None = None


@dataclass(frozen=True)
class Judge:
    """A member of the bench, with the office that the signature gives: 审判长, 人民陪审员…"""

    name: str
    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Lawyer:
    """A lawyer (律师) who appeared for a party, and the firm if the judgment names one."""

    name: str
    firm: str | None
    start: int
    end: int


@dataclass(frozen=True)
class Citation:
    """A cited article (法条). `basis` marks those that the ruling rests on.

    `parts` are the paragraphs (款) and items (项) named: "1" is 第一款, "1.2" is 第一款第（二）项,
    and ".2" is 第（二）项 of no stated paragraph.
    """

    law: str
    article: str
    start: int
    end: int
    basis: bool = False
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReportedDecision:
    """One instance's decision in a reported case. `stage` is as its index has it: 一审."""

    court: str | None
    case_number: str | None
    date: datetime.date | None
    stage: str | None = None


@dataclass(frozen=True)
class Element:
    """A fact that matters in law (要素), such as a loan's rate."""

    name: str
    value: ElementValue
    start: int
    end: int
    # Whose words it is read from; None for plain narration.
    voice: Voice | None = None


@dataclass(frozen=True)
class Judgment:
    """A court document (裁判文书), or the facts of a pending case. None means unknown."""

    text: str
    title: str | None = None
    case_number: str | None = None
    court: str | None = None
    court_level: CourtLevel | None = None
    province: str | None = None
    date: datetime.date | None = None
    case_type: CaseType | None = None
    instance: Instance | None = None
    document_type: DocumentType | None = None
    causes: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    passages: tuple[Passage, ...] = ()
    clauses: tuple[Clause, ...] = ()
    parties: tuple[Party, ...] = ()
    judges: tuple[Judge, ...] = ()
    lawyers: tuple[Lawyer, ...] = ()
    citations: tuple[Citation, ...] = ()
    # The numbers of the other cases that it mentions.
    cited_cases: tuple[str, ...] = ()
    elements: tuple[Element, ...] = ()
    outcome: Outcome | None = None
    convictions: tuple[Conviction, ...] = ()
    claims: tuple[Claim, ...] = ()
    # By the roles at first instance, after any appeal.
    winner: Winner | None = None
    # The sum at stake (标的额).
    amount: Yuan | None = None
    issues: tuple[Issue, ...] = ()
    appealed_from: str | None = None
    authority: Authority | None = None
    guiding_number: int | None = None
    # Its number in 人民法院案例库 (入库编号).
    library_number: str | None = None
    holding: str | None = None
    decisions: tuple[ReportedDecision, ...] = ()
    # A guiding case that the Supreme Court has said is no longer to be followed (不再参照).
    retired: bool = False
    incomplete: bool = False
    # The text was read from a scan or a photograph, so a character may be wrong.
    recognised: bool = False

    def __hash__(self) -> int:
        """Judgments are the keys of caches, and hashing every clause is slow."""
        return hash(self.text)

    def section(self, name: SectionName) -> Section | None:
        return next((section for section in self.sections if section.name == name), None)

    def words(self, name: SectionName) -> str:
        """A section's text, which is empty if the judgment lacks it."""
        section = self.section(name)
        return self.text[section.start : section.end] if section else ""

    def clauses_in(self, start: int, end: int) -> tuple[Clause, ...]:
        """The clauses that have a character between two offsets."""
        first = bisect_right(self.clauses, start, key=attrgetter("end"))
        return self.clauses[first : bisect_left(self.clauses, end, key=attrgetter("start"))]

    def clause_at(self, position: int) -> Clause | None:
        """The clause at a position, or the next one if that is white space."""
        index = bisect_right(self.clauses, position, key=attrgetter("end"))
        return self.clauses[index] if index < len(self.clauses) else None

    @property
    def facts_span(self) -> tuple[int, int]:
        """What similarity reads: the facts, or failing those what precedes the court's view."""
        if section := self.section("facts") or self.section("procedure"):
            return section.start, section.end
        view = self.section("reasoning") or self.section("ruling")
        return 0, view.start if view and view.start else len(self.text)

    @property
    def ruling_span(self) -> tuple[int, int] | None:
        return (section.start, section.end) if (section := self.section("ruling")) else None

    @property
    def facts(self) -> str:
        start, end = self.facts_span
        return self.text[start:end]
