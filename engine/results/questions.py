"""A question put to several documents, with their answers."""

from dataclasses import dataclass, field, replace

from engine.results.answers import Answer
from engine.results.summary import Summary, summarise
from engine.results.tables import Table, Tabular


@dataclass(frozen=True, kw_only=True)
class DocumentAnswer(Answer):
    """An answer under the id of its judgment, or the name of its file or article.

    `revision` is that of the text that it quotes, and `version` covers the model and the parser.
    An `outdated` answer was given before the judgment was corrected or that version moved on.
    A `superseded` one is from a reversed judgment, or from a case that another hit stands for.
    """

    id: str
    revision: int | None = None
    version: str | None = None
    outdated: bool = False
    superseded: bool = False


@dataclass(frozen=True)
class AskResult(Tabular):
    question: str
    answers: tuple[DocumentAnswer, ...]
    # Pydantic leaves out of its JSON a field that has neither an argument nor a default.
    summary: Summary = field(init=False, default=summarise(()))

    def __post_init__(self) -> None:
        current = [answer for answer in self.answers if not answer.outdated]
        standing = [answer for answer in current if not answer.superseded]
        summary = replace(
            summarise(standing),
            outdated=len(self.answers) - len(current),
            superseded=len(current) - len(standing),
        )
        object.__setattr__(self, "summary", summary)

    def _tables(self) -> dict[str, Table]:
        """`value` is the answer's one exact sum, rate or date, if it has one."""
        table = Table.of(
            self.answers,
            "id kind unsure confidence section voice lower_court source outdated",
            shown="id kind answer unsure voice outdated evidence",
        )
        for at, (name, spans) in enumerate((("answer", "spans"), ("evidence", "evidence")), 2):
            quoted = ("；".join(s.text for s in getattr(one, spans)) for one in self.answers)
            table = table.with_column(name, (text or None for text in quoted), at)
        values = (one.single_value and one.single_value.value for one in self.answers)
        table = table.with_column("value", values, at=3)
        return {"answers": table.with_column("question", [self.question] * len(self.answers))}

    def _shown(self) -> dict[str, str]:
        return {"answers": self.question}
