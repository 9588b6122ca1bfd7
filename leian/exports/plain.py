"""Results as CSV, JSON lines and TREC runs."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path

from engine.results.questions import DocumentAnswer
from engine.results.searches import Hit, SearchResult
from engine.serialising import dump
from leian import labels
from leian.exports import cells, remarks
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
_HELD_COLUMNS = [
    *("citable", "winner", "holding", "link", "closeness", "close", "authority", "outcome"),
    *("held", "circumstances", "elements_agree", "elements_differ", "cautions"),
]
_ROW_COLUMNS = ["searched", "cause_doubtful", "remarks", "number"]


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


def _hit_line(
    search: SearchResult, hit: Hit, answers: Sequence[DocumentAnswer | None]
) -> list[object]:
    line: list[object] = [hit.rank, hit.id, hit.score, hit.title, hit.case_number, hit.court]
    line += [hit.date, "；".join(hit.causes), cells.snippet(hit)]
    for one in answers:
        line += [cells.answer_text(one), cells.quotation(one)] if one else [None, None]
    line += [hit.citable, hit.winner, cells.holding(hit), hit.link, hit.closeness, hit.close]
    line += [hit.authority, hit.outcome, cells.held(hit), cells.circumstances(hit)]
    line += ["；".join(cells.elements(hit, verdict)) for verdict in ("agree", "differ")]
    line.append(cells.cautions(hit, search))
    for one in answers:
        line += [one.confidence, labels.source(one)] if one else [None, None]
    return line


def _row_line(row: BatchRow) -> list[object]:
    search = row.search
    said = [remarks.of_row(row), *(remarks.of_search(search) if search else ())]
    return [
        search and labels.searched(search),
        search and search.cause_doubtful,
        "\n".join(filter(None, said)),
        row.number,
    ]


def batch_csv(
    path: Path, rows: Iterable[BatchRow], questions: Sequence[str], inputs: Inputs
) -> None:
    def table() -> Iterator[Sequence[object]]:
        asked = [f"{question}{part}" for question in questions for part in ("", "（原文）")]
        rated = [f"{question}（{part}）" for question in questions for part in ("置信度", "出处")]
        of_hit = [*_HIT_COLUMNS, *asked, *_HELD_COLUMNS, *rated]
        header = ["id", "status", "error", "search_id", *of_hit, *_ROW_COLUMNS]
        yield [*header, *inputs.own_titles(header, "input.")]
        for row in rows:
            search = row.search
            start = [inputs.id(row), row.outcome, row.message, search and search.search_id]
            end = [*_row_line(row), *inputs.own_cells(row)]
            if not search or not search.hits:
                yield [*start, *[None] * len(of_hit), *end]
                continue
            answers = cells.answers_of(row)
            for hit in search.hits:
                own = [answers.get((question, hit.id)) for question in questions]
                yield [*start, *_hit_line(search, hit, own), *end]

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
    line = attrgetter(*_OUTCOME_COLUMNS)
    write_csv(path, chain([_OUTCOME_COLUMNS], map(line, rows)))


def outcomes_jsonl(path: Path, rows: Iterable[RowOutcome]) -> None:
    write_lines(path, (json.dumps(dump(row), ensure_ascii=False) for row in rows))
