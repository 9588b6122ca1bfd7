"""Results as CSV, JSON lines and TREC runs."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path

from engine.serialising import dump
from leian.exports.cells import answer_text, answers_of, holding, quotation, snippet
from leian.exports.inputs import Inputs
from workers.reports import BatchRow, RowOutcome

_OUTCOME_COLUMNS = ["number", "id", "file", "row", "outcome", "message"]
_HIT_COLUMNS = [
    "rank",
    "hit_id",
    "score",
    "title",
    "case_number",
    "court",
    "date",
    "causes",
    "snippet",
]
# These follow the questions, so that a program that counts columns finds those where they were.
_HELD_COLUMNS = ["citable", "winner", "holding", "link"]


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that opens like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell


def write_csv(path: Path, table: Iterable[Sequence[object]]) -> None:
    """The byte-order mark is what tells Excel that this is UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(_as_text, line) for line in table)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def batch_csv(
    path: Path, rows: Iterable[BatchRow], questions: Sequence[str], inputs: Inputs
) -> None:
    def table() -> Iterator[Sequence[object]]:
        asked = [title for question in questions for title in (question, f"{question}（原文）")]
        of_hit = [*_HIT_COLUMNS, *asked, *_HELD_COLUMNS]
        header = ["id", "status", "error", "search_id", *of_hit, "cause_doubtful", "number"]
        yield [*header, *inputs.own_titles(header, "input.")]
        for row in rows:
            search = row.search
            start = [inputs.id(row), row.outcome, row.message, search and search.search_id]
            end = [search and search.cause_doubtful, row.number, *inputs.own_cells(row)]
            if not search or not search.hits:
                yield [*start, *[None] * len(of_hit), *end]
                continue
            answers = answers_of(row)
            for hit in search.hits:
                line: list[object] = [hit.rank, hit.id, hit.score, hit.title, hit.case_number]
                line += [hit.court, hit.date, "；".join(hit.causes), snippet(hit)]
                for question in questions:
                    answer = answers.get((question, hit.id))
                    line += [answer and answer_text(answer), answer and quotation(answer)]
                yield [*start, *line, hit.citable, hit.winner, holding(hit), hit.link, *end]

    write_csv(path, table())


def batch_jsonl(
    path: Path, rows: Iterable[BatchRow], questions: Sequence[str], inputs: Inputs
) -> None:
    def line(row: BatchRow) -> str:
        record: dict[str, object] = {"id": inputs.id(row), "number": row.number, "row": row.row}
        record |= {"status": row.outcome, "error": row.message, "own_columns": row.own_columns}
        record["failure"] = dump(row.failure) if row.failure else None
        record |= dump(row.search) if row.search else {"search_id": None, "hits": []}
        return json.dumps(
            record | {"questions": list(map(dump, row.questions))}, ensure_ascii=False
        )

    write_lines(path, map(line, rows))


def batch_trec(
    path: Path, rows: Iterable[BatchRow], questions: Sequence[str], inputs: Inputs
) -> None:
    def token(id: str) -> str:
        return "_".join(id.split())

    write_lines(
        path,
        (
            f"{token(inputs.unique_id(row))} Q0 {token(hit.id)} {hit.rank} {hit.score:.6f} leian"
            for row in rows
            if row.search
            for hit in row.search.hits
        ),
    )


def outcomes_csv(path: Path, rows: Iterable[RowOutcome]) -> None:
    cells = attrgetter(*_OUTCOME_COLUMNS)
    write_csv(path, chain([_OUTCOME_COLUMNS], map(cells, rows)))


def outcomes_jsonl(path: Path, rows: Iterable[RowOutcome]) -> None:
    write_lines(path, (json.dumps(dump(row), ensure_ascii=False) for row in rows))
