"""Causes of action and charges (案由, 罪名): one spelling for each, its family, and the tree."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from engine.law.judgment import UNKNOWN_CAUSE, CaseType
from engine.law.reference.knowledge import read_table
from engine.law.text.patterns import deferred

_TABLES: dict[str, CaseType] = {
    "charges": "criminal",
    "civil_causes": "civil",
    "former_causes": "civil",
    "administrative_causes": "administrative",
}
# In these tables a row's first cause is the parent of the others.
_TREES = ("charges", "civil_causes", "former_causes")
LONGEST_CAUSE = 40
_MOST_PARTS = 10

_SEPARATOR = deferred(r"[\s,，;；|/／+\[\]\"'“”]+")
# 民事>合同纠纷>借款合同纠纷: a path down the tree. A slash may also part a list.
_ARROW = deferred(r"\s{0,4}(?:[-=]?[>＞→»›]{1,2}|\\)\s{0,4}")
_STEP = deferred(r"[/／]|(?<=[一-鿿]) ?[-－—_]{1,2} ?(?=[一-鿿])")
_ROOT = deferred(r"\W{0,4}(?:民事|刑事|行政)(?:案由|案件)?(?![一-鿿、])")
_AND_OTHERS = deferred("等(?=(?:罪名?|纠纷)?$)")
# 公安行政管理:治安管理（治安）: exports put the parent before a cause and its field after.
_PARENT_OR_FIELD = deferred(r"^.*[:：>]|（[^（）]*）$")
# Courts add and drop these freely: 医疗损害纠纷, 医疗损害赔偿责任纠纷.
_FILLER = deferred("(?<=..)(?:责任|赔偿|合同)")
_NO_CAUSE = {
    "",
    "无",
    "未知",
    "其他",
    "其它",
    "其他案由",
    "案由",
    "民事案由",
    "刑事案由",
    "行政案由",
    "民事纠纷",
    "数罪",
    "两罪",
    "新罪",
    "前罪",
    "该罪",
    "此罪",
    "本罪",
    "民事",
    "刑事",
    "行政",
    "null",
    "none",
    "nan",
    "-",
}


def normalise_causes(names: Iterable[str]) -> tuple[str, ...]:
    """Each cause once, under its full name. A name may be a list (故意伤害、盗窃) or a path."""
    causes = (cause for name in names for cause in _listed(name))
    return tuple(dict.fromkeys(cause for cause in causes if cause.lower() not in _NO_CAUSE))


def families(causes: Iterable[str]) -> tuple[str, ...]:
    """The keys under which these causes are indexed and matched."""
    return _families_of(tuple(causes))


@lru_cache(maxsize=4096)
def _families_of(causes: tuple[str, ...]) -> tuple[str, ...]:
    keys = (_key(cause) for cause in normalise_causes(causes))
    return tuple(dict.fromkeys(keys)) or (UNKNOWN_CAUSE,)


@lru_cache(maxsize=16384)
def family(name: str) -> str | None:
    """Today's full name for exactly this name; None if the tables lack it."""
    if name in _families():
        return _families()[name]
    for pattern, full in _selective().get(name[:1], ()):
        if pattern.fullmatch(name):
            return full
    return _loose_families().get(_FILLER.sub("", name)) if name.endswith("纠纷") else None


def complete(name: str) -> str | None:
    """A name of the tables, given with or without its 罪 or 纠纷."""
    suffixes = (
        ("",) if name.endswith(("罪", "纠纷")) and not name.endswith("犯罪") else ("", "罪", "纠纷")
    )
    return next((name + suffix for suffix in suffixes if family(name + suffix)), None)


@lru_cache(maxsize=4096)
def case_type_of(cause: str) -> CaseType | None:
    return _case_types().get(_key(cause))


def parent(cause: str) -> str | None:
    """The family directly above: 借款合同纠纷 for 民间借贷纠纷, a chapter for a charge."""
    key = _key(cause)
    return _parents().get(key) if family(key) else _ending(key)


def ancestors(cause: str) -> tuple[str, ...]:
    """The nearest first."""
    above = parent(cause)
    return (above, *ancestors(above)) if above else ()


def children(cause: str) -> tuple[str, ...]:
    """The families directly under a cause's, in the official order."""
    key = _key(cause)
    return tuple(child for child, above in _parents().items() if above == key)


@lru_cache(maxsize=16384)
def are_kin(one: str, other: str) -> bool:
    """Parent and child, or siblings, under a civil cause narrower than a heading like 合同纠纷."""
    shared = {one, parent(one)} & {other, parent(other)}
    return case_type_of(one) == "civil" and any(
        cause and len(ancestors(cause)) > 1 for cause in shared
    )


def descendants(cause: str) -> tuple[str, ...]:
    return tuple(name for child in children(cause) for name in (child, *descendants(child)))


@lru_cache(maxsize=16384)
def _key(cause: str) -> str:
    """A court's own name, such as 美容服务合同纠纷, goes with the cause that it ends in.

    A heading as wide as 合同纠纷 takes in no such names, or a mistyped cause would pass for it.
    """
    if known := family(cause):
        return known
    ending = _ending(cause)
    return ending if ending and len(ancestors(ending)) > 1 else cause


def _ending(cause: str) -> str | None:
    if not cause.endswith("纠纷") or len(cause) > LONGEST_CAUSE:
        return None
    return next(filter(None, (family(cause[start:]) for start in range(1, len(cause) - 2))), None)


def _listed(cell: str) -> list[str]:
    cell = _ARROW.sub(">", cell.replace("(", "（").replace(")", "）"))
    causes = [
        cause
        for item in _SEPARATOR.split(_STEP.sub("/", cell))
        for cause in _split(_AND_OTHERS.sub("", _PARENT_OR_FIELD.sub("", item)))
    ]
    if not _ROOT.match(cell) and not _STEP.search(cell):
        return causes
    above = {name for cause in causes for name in ancestors(cause)}
    return [cause for cause in causes if family(cause) not in above]


def _split(item: str) -> list[str]:
    """Cuts at 、 only between causes, since many causes hold one themselves."""
    parts = [part for part in item.split("、") if part]
    causes: list[str] = []
    unknown: list[str] = []
    position = 0
    while position < len(parts):
        name, count = _longest_known(parts[position : position + _MOST_PARTS])
        if name is None:
            unknown.append(parts[position])
        position += count
        if unknown and (name or position == len(parts) or unknown[-1].endswith(("罪", "纠纷"))):
            causes.append("、".join(unknown))
            unknown = []
        if name:
            causes.append(name)
    return causes


def _longest_known(parts: list[str]) -> tuple[str | None, int]:
    for count in range(len(parts), 0, -1):
        name = "、".join(parts[:count])
        if len(name) <= LONGEST_CAUSE and (known := complete(name)):
            return known, count
    return None, 1


def _full_name(entry: str) -> str:
    return entry.replace("{", "").replace("}", "")


@cache
def _entries() -> dict[str, str]:
    """Every name as the tables write it, with its family."""
    current = {
        entry: _full_name(entry) for table in _TABLES for row in read_table(table) for entry in row
    }
    return current | {
        entry: name for name, *others in read_table("cause_names") for entry in others
    }


@cache
def _families() -> dict[str, str]:
    return {_full_name(entry): name for entry, name in _entries().items()}


@cache
def _loose_families() -> dict[str, str]:
    """Civil causes by their names without filler, where that leaves no doubt."""
    candidates: dict[str, set[str]] = {}
    for name, full in _families().items():
        candidates.setdefault(_FILLER.sub("", name), set()).add(full)
    return {
        key: names.pop() for key, names in candidates.items() if len(names) == 1 and key != "纠纷"
    }


@cache
def _parents() -> dict[str, str]:
    return {
        _full_name(child): _full_name(above)
        for table in _TREES
        for above, *below in read_table(table)
        for child in below
    }


@cache
def _case_types() -> dict[str, CaseType]:
    return {
        _full_name(entry): case_type
        for table, case_type in _TABLES.items()
        for row in read_table(table)
        for entry in row
    }


@cache
def _selective() -> dict[str, list[tuple[re.Pattern[str], str]]]:
    """Patterns for the names with alternatives, by the characters a match can start with."""
    by_initial: dict[str, list[tuple[re.Pattern[str], str]]] = {}
    for entry, name in _entries().items():
        if "{" not in entry:
            continue
        pattern = deferred(re.sub(r"\{(.*?)\}", _any_of, entry))
        openings = entry[1:].partition("}")[0].split("、") if entry.startswith("{") else [entry]
        for initial in {opening[0] for opening in openings}:
            by_initial.setdefault(initial, []).append((pattern, name))
    return by_initial


def _any_of(braces: re.Match[str]) -> str:
    choice = "(?:" + "|".join(dict.fromkeys(braces[1].split("、"))) + ")"
    return f"{choice}(?:[、及和]?{choice}){{0,5}}"
