"""The matches of a keyword query as a list, a row for each."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from engine.law.private_numbers import MaskedText, mask
from engine.results.found import FoundJudgment
from engine.serialising import dump
from engine.store.judgments import Stored
from leian import holdings, labels
from leian.exports import masked, plain, targets
from leian.exports.sheets import YUAN, Cell, Column, new_book

_COLUMNS = [
    Column("序号", 7, "0"),
    Column("案件名称", 34),
    Column("案号", 27),
    Column("法院", 22),
    Column("裁判日期", 12, "yyyy-mm-dd"),
    Column("层级", 13),
    Column("审级", 7),
    Column("案由", 16),
    Column("结果", 10),
    Column("胜负", 13, optional=True),
    Column("标的额（元）", 15, YUAN, optional=True),
    Column("审判人员", 16, optional=True),
    Column("律师", 16, optional=True),
    Column("被引用", 8, "0"),
    Column("提示", 30, optional=True),
    Column("摘录", 70),
    Column("文书ID", 18),
    Column("来源链接", 30, optional=True),
]


def _cells(hit: FoundJudgment) -> list[Cell]:
    cautions = [
        hit.reversed_by and f"已被 {hit.reversed_by} 改判或发回",
        hit.outdated and labels.OUTDATED,
    ]
    return [
        hit.rank,
        hit.title,
        hit.case_number,
        hit.court,
        hit.date,
        labels.AUTHORITIES.get(hit.authority or ""),
        labels.INSTANCES.get(hit.instance or ""),
        labels.causes(hit.causes),
        labels.OUTCOMES.get(hit.outcome or ""),
        holdings.WINNERS.get(hit.winner or ""),
        hit.amount,
        "、".join(hit.judges),
        "、".join(hit.lawyers),
        hit.cited_by,
        "；".join(one for one in cautions if one),
        "……".join(" ".join(excerpt.marked().split()) for excerpt in hit.excerpts),
        hit.id,
        hit.link,
    ]


def _workbook(path: Path, hits: Iterable[FoundJudgment]) -> None:
    with new_book(path) as book:
        sheet = book.sheet("查找结果", _COLUMNS, frozen=2)
        for hit in hits:
            sheet.add(_cells(hit))


def _csv(path: Path, hits: Iterable[FoundJudgment]) -> None:
    plain.write_csv(path, chain([[column.title for column in _COLUMNS]], map(_cells, hits)))


def _jsonl(path: Path, hits: Iterable[FoundJudgment]) -> None:
    plain.write_lines(path, (json.dumps(dump(hit), ensure_ascii=False) for hit in hits))


_FORMATS: dict[str, Callable[[Path, Iterable[FoundJudgment]], None]] = {
    ".xlsx": _workbook,
    ".csv": _csv,
    ".jsonl": _jsonl,
}


def check_target(path: Path) -> None:
    targets.check(path, _FORMATS)


def write(path: Path, matches: Iterator[tuple[FoundJudgment, Stored]], hide: bool) -> None:
    """With `hide`, ID, phone and account numbers are masked."""
    check_target(path)
    hits = (_masked(hit, MaskedText(stored.text)) if hide else hit for hit, stored in matches)
    with targets.whole_or_not_at_all(path) as partial:
        _FORMATS[path.suffix.lower()](partial, hits)


def _masked(hit: FoundJudgment, text: MaskedText) -> FoundJudgment:
    excerpts = tuple(
        replace(one, marks=masked.quoted(one.marks, text))
        for one in masked.quoted(hit.excerpts, text)
    )
    return replace(
        hit,
        title=hit.title and mask(hit.title),
        snippet=excerpts[0].text,
        excerpts=excerpts,
        convictions=tuple(masked.conviction(one, text) for one in hit.convictions),
        quotations=masked.quoted(hit.quotations, text),
    )
