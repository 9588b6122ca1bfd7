"""Write a job's results to a file. Every input row is in it, except in a TREC run."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, fields
from itertools import chain
from pathlib import Path

from engine.errors import InputError
from engine.results import DocumentAnswer
from engine.serialising import dump
from leian import labels
from workers.reports import BatchRow, RowOutcome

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


def answer_text(answer: DocumentAnswer) -> str:
    return labels.ANSWERS.get(answer.kind) or "；".join(span.text for span in answer.spans)


def row_id(row: RowOutcome) -> str:
    """The user's id for a row, or failing that its place in the batch."""
    return row.id or str(row.number)


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that opens like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell


def _write_csv(path: Path, table: Iterable[Sequence[object]]) -> None:
    """The byte-order mark is what tells Excel that this is UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(_as_text, line) for line in table)


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def _batch_csv(path: Path, rows: Iterable[BatchRow], questions: Sequence[str]) -> None:
    def table() -> Iterator[Sequence[object]]:
        asked = [title for question in questions for title in (question, f"{question}（原文）")]
        header = ["id", "status", "error", "search_id", *_HIT_COLUMNS, *asked]
        yield header
        for row in rows:
            start = [row_id(row), row.outcome, row.message, row.search and row.search.search_id]
            if not row.search or not row.search.hits:
                yield start + [None] * (len(header) - len(start))
                continue
            answers = {(q.question, a.id): a for q in row.questions for a in q.answers}
            for hit in row.search.hits:
                line = [*start, hit.rank, hit.id, hit.score, hit.title, hit.case_number, hit.court]
                line += [hit.date, "；".join(hit.causes), hit.snippet]
                for question in questions:
                    answer = answers.get((question, hit.id))
                    quoted = answer and "……".join(span.text for span in answer.evidence)
                    line += [answer and answer_text(answer), quoted]
                yield line

    _write_csv(path, table())


def _batch_jsonl(path: Path, rows: Iterable[BatchRow], questions: Sequence[str]) -> None:
    def line(row: BatchRow) -> str:
        record = {"id": row_id(row), "row": row.row, "status": row.outcome, "error": row.message}
        record |= dump(row.search) if row.search else {"search_id": None, "hits": []}
        return json.dumps(
            record | {"questions": list(map(dump, row.questions))}, ensure_ascii=False
        )

    _write_lines(path, map(line, rows))


def _batch_trec(path: Path, rows: Iterable[BatchRow], questions: Sequence[str]) -> None:
    def token(id: str) -> str:
        return "_".join(id.split())

    _write_lines(
        path,
        (
            f"{token(row_id(row))} Q0 {token(hit.id)} {hit.rank} {hit.score:.6f} leian"
            for row in rows
            if row.search
            for hit in row.search.hits
        ),
    )


BatchWriter = Callable[[Path, Iterable[BatchRow], Sequence[str]], None]
BATCH_FORMATS: dict[str, BatchWriter] = {
    ".csv": _batch_csv,
    ".jsonl": _batch_jsonl,
    ".trec": _batch_trec,
}


def check_target(path: Path, suffixes: Iterable[str] = BATCH_FORMATS) -> None:
    """Refuse before the work, not after it, a file that could not be written."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"cannot tell the format of {path}: end it in {', '.join(suffixes)}")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"cannot write {path}: name a file in a folder that exists")


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[Path]:
    partial = path.with_name(f".{path.stem}.partial{path.suffix}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_batch(path: Path, rows: Iterable[BatchRow], questions: Sequence[str]) -> None:
    check_target(path)
    with whole_or_not_at_all(path) as partial:
        BATCH_FORMATS[path.suffix.lower()](partial, rows, questions)


def write_outcomes(path: Path, rows: Iterable[RowOutcome]) -> None:
    check_target(path, (".csv", ".jsonl"))
    with whole_or_not_at_all(path) as partial:
        if path.suffix.lower() == ".csv":
            header = [field.name for field in fields(RowOutcome)]
            _write_csv(partial, chain([header], map(astuple, rows)))
        else:
            _write_lines(partial, (json.dumps(dump(row), ensure_ascii=False) for row in rows))
