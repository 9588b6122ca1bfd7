"""Element schemas and the LPR table, read from the shipped TOML files and a user's own."""

import datetime
import hashlib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.errors import Failure, SetupError, failure
from engine.faults import system_fault, value_fault
from engine.law.elements.facts import compiled
from engine.law.elements.schema import READER_KINDS, Field, Option, Schema
from engine.law.values.amounts import AMOUNT
from engine.law.values.figures import NUMBER

SHIPPED = Path(__file__).with_name("schemas")
GENERAL = "general"
LPR_FILE = "lpr"
TERMS_FILE = "terms"
_TERM = re.compile(r"\{([a-z_]+)\}")
_BUILT_IN_TERMS = {"amount": AMOUNT, "number": NUMBER}
_PATTERN_KEYS = (
    "patterns",
    "hints",
    "as_found",
    "of_plaintiff",
    "of_defendant",
    "denials",
    "unless",
    "unless_before",
)
_EDGE_KEYS = ("bands", "thresholds")

_Table = dict[str, Any]
# A file, or a part of one.
_Place = str | Failure
_T = TypeVar("_T")


@dataclass(frozen=True)
class LprTable:
    """The one-year loan prime rate (贷款市场报价利率): each change, oldest first."""

    changes: tuple[tuple[datetime.date, float], ...]
    known_through: datetime.date

    def on(self, day: datetime.date) -> float | None:
        return next((rate for since, rate in reversed(self.changes) if since <= day), None)


@dataclass(frozen=True)
class Schemas:
    """Every schema in use. `version` changes with anything that changes what is extracted."""

    schemas: tuple[Schema, ...]
    lpr: LprTable
    version: str

    def __hash__(self) -> int:
        return hash(self.version)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Schemas) and self.version == other.version

    @staticmethod
    def load(folder: Path | None = None) -> "Schemas":
        """The shipped schemas, with the files of `folder` laid over them. Read once a process."""
        return _load(Path(folder).expanduser().resolve() if folder else None)

    def named(self, name: str) -> Schema:
        return next(schema for schema in self.schemas if schema.name == name)

    def for_causes(self, causes: Sequence[str]) -> Schema:
        """The schema of the first cause that has one, else the general schema.

        Where several schemas match a cause, the longest match wins, and then the user's own.
        """
        own = (_schema_of(self, cause) for cause in causes)
        return next(filter(None, own), None) or self.named(GENERAL)


@lru_cache(maxsize=4096)
def _schema_of(schemas: Schemas, cause: str) -> Schema | None:
    matches = [
        (len(match[0]), order)
        for order, schema in enumerate(schemas.schemas)
        for pattern in schema.causes
        if (match := compiled(pattern).search(cause))
    ]
    return schemas.schemas[max(matches)[1]] if matches else None


@dataclass(frozen=True)
class _SchemaFile:
    label: str = ""
    causes: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    terms: dict[str, str] | None = None
    fields: dict[str, _Table] | None = None


@dataclass(frozen=True)
class _LprFile:
    known_through: datetime.date
    rates: dict[datetime.date, float]


_FINITE = ConfigDict(allow_inf_nan=False)
# Pydantic takes a configuration for a plain dataclass only when it stands inside another type.
_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    shape: TypeAdapter(tuple[shape], config=_FINITE)  # type: ignore[valid-type]
    for shape in (_SchemaFile, _LprFile, Field, Option)
}


@cache
def _load(folder: Path | None) -> Schemas:
    shipped = _read_folder(SHIPPED)
    tables = dict(shipped)
    own = _read_folder(folder) if folder else {}
    for name, table in own.items():
        tables[name] = _overlay(tables.get(name, {}), table)

    def where(name: str) -> str:
        return str((folder or SHIPPED) / f"{name}.toml")

    lpr = _lpr(tables.pop(LPR_FILE), where(LPR_FILE))
    files = {name: _checked(_SchemaFile, table, where(name)) for name, table in tables.items()}
    included = {part for file in files.values() for part in file.include}
    # The user's files are built first, so that a mistake is reported where it was made.
    built = {
        name: _schema(name, files, where(name), check=name in own)
        for name in sorted(files, key=lambda name: (name not in own, name not in included))
    }
    for name in own.keys() - shipped.keys() - included:
        if not built[name].causes:
            raise SetupError("schema_unused", where=where(name), shipped=list(shipped))
    schemas = [built[name] for name in files if built[name].causes or name == GENERAL]
    content = repr(sorted(schemas, key=lambda schema: schema.name))
    return Schemas(tuple(schemas), lpr, hashlib.sha256(content.encode()).hexdigest()[:12])


def _read_folder(folder: Path) -> dict[str, _Table]:
    if not folder.is_dir():
        raise SetupError("schemas_not_a_folder", folder=folder)
    tables = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            continue
        try:
            tables[path.stem.lower()] = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise SetupError("schema_not_utf8", path=path) from None
        except tomllib.TOMLDecodeError as error:
            raise SetupError("schema_not_toml", path=path, reason=error) from None
        except OSError as error:
            raise SetupError("schema_unreadable", path=path, reason=system_fault(error)) from None
    if not tables:
        raise SetupError("schemas_folder_empty", folder=folder)
    return tables


def _overlay(base: _Table, over: _Table) -> _Table:
    """Tables merge, lists of patterns and causes grow, and any other value is replaced."""
    merged = dict(base)
    for key, value in over.items():
        old = base.get(key)
        if isinstance(old, dict) and isinstance(value, dict) and not value.get("replace"):
            merged[key] = _overlay(old, value)
        elif isinstance(old, list) and isinstance(value, list) and key not in _EDGE_KEYS:
            merged[key] = old + [item for item in value if item not in old]
        else:
            merged[key] = value
    return merged


def _checked(shape: type[_T], table: _Table, where: _Place) -> _T:
    keys = [field.name for field in fields(shape)]  # type: ignore[arg-type]
    if unknown := [key for key in table if key not in keys]:
        raise SetupError("schema_unknown_key", where=where, key=unknown[0], keys=keys)
    try:
        checked: _T = _ADAPTERS[shape].validate_python((table,))[0]
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"][1:])
        if first["type"] == "missing":
            raise SetupError("schema_key_missing", where=where, key=key) from None
        raise SetupError(
            "schema_bad_value", where=where, key=key, reason=value_fault(first)
        ) from None
    return checked


def _lpr(table: _Table, where: _Place) -> LprTable:
    file = _checked(_LprFile, table, where)
    for day, rate in file.rates.items():
        if not 0.5 <= rate <= 20:
            raise SetupError("lpr_not_percent", where=where, day=day, rate=rate)
    return LprTable(tuple(sorted(file.rates.items())), max(file.known_through, *file.rates))


def _gather(
    name: str, files: dict[str, _SchemaFile], where: _Place, path: tuple[str, ...]
) -> _Table:
    """A file's terms and fields, followed by those that it includes."""
    if name not in files:
        raise SetupError("schema_unknown_include", where=where, name=name, choices=list(files))
    if name in path:
        raise SetupError("schema_includes_itself", where=where, name=name)
    file = files[name]
    gathered: _Table = {}
    for part in file.include:
        gathered = _overlay(gathered, _gather(part, files, where, (*path, name)))
    gathered = _overlay(gathered, {"terms": file.terms or {}, "fields": file.fields or {}})
    gathered["fields"] = dict.fromkeys(file.fields or {}) | gathered["fields"]
    return gathered


def _schema(name: str, files: dict[str, _SchemaFile], where: _Place, check: bool) -> Schema:
    gathered = _gather(name, files, where, ())
    terms = _BUILT_IN_TERMS | _gather(TERMS_FILE, files, where, ())["terms"] | gathered["terms"]
    built = tuple(
        _field(key, table, terms, failure("schema_field", where=where, name=key))
        for key, table in gathered["fields"].items()
        if not table.get("remove")
    )
    if check:  # the shipped patterns are tested, and compile when first used
        _compile(files[name].causes, failure("schema_causes", where=where))
        for term in files[name].terms or {}:
            _compile(
                [_expand(f"{{{term}}}.", terms, where)],
                failure("schema_term", where=where, name=term),
            )
        if files[name].causes and not built:
            raise SetupError("schema_without_fields", where=where)
        for field in built:
            patterns = [
                pattern
                for owner in (field, *field.options)
                for key in _PATTERN_KEYS
                for pattern in getattr(owner, key, ())
            ]
            _compile(patterns, failure("schema_field", where=where, name=field.name))
    flags = {None, *(field.name for field in built if field.kind == "flag")}
    for field in built:
        if field.unless_false not in flags:
            raise SetupError(
                "schema_unless_false", where=failure("schema_field", where=where, name=field.name)
            )
    return Schema(name, files[name].label or name, files[name].causes, built)


def _field(name: str, table: _Table, terms: dict[str, str], where: _Place) -> Field:
    def expanded(table: _Table) -> _Table:
        return {
            key: [_expand(item, terms, where) if isinstance(item, str) else item for item in value]
            if key in _PATTERN_KEYS and isinstance(value, list)
            else value
            for key, value in table.items()
            if key not in ("replace", "remove")
        }

    tables = table.get("options", {})
    if not isinstance(tables, dict) or not all(isinstance(one, dict) for one in tables.values()):
        raise SetupError("schema_option_form", where=where, name=name)
    options = tuple(
        _checked(
            Option,
            expanded(option) | {"name": key},
            failure("schema_option", where=where, name=key),
        )
        for key, option in tables.items()
    )
    field = _checked(Field, expanded(table) | {"name": name, "options": options}, where)
    _check_field(field, where)
    return field


def _check_field(field: Field, where: _Place) -> None:
    """Raise if a well-typed field is unusable."""
    if (field.kind in ("choice", "multi")) != bool(field.options):
        raise SetupError("schema_needs_options", where=where)
    if (field.kind == "number") != bool(field.bands):
        raise SetupError("schema_needs_bands", where=where)
    if list(field.bands) != sorted({edge for edge in field.bands if edge > 0}):
        raise SetupError("schema_bands_order", where=where)
    if field.reader not in (None, *READER_KINDS):
        raise SetupError(
            "schema_unknown_reader", where=where, reader=field.reader, choices=list(READER_KINDS)
        )
    if field.reader and READER_KINDS[field.reader] != field.kind:
        raise SetupError(
            "schema_reader_kind", where=where, reader=field.reader, kind=READER_KINDS[field.reader]
        )
    if field.weight < 0:
        raise SetupError("schema_negative_weight", where=where)
    if field.options and (field.patterns or field.denials):
        raise SetupError("schema_patterns_misplaced", where=where)
    worded = any(one.patterns or one.of_plaintiff or one.of_defendant for one in field.options)
    if not (field.reader or field.patterns or worded):
        raise SetupError("schema_needs_patterns", where=where)


def _expand(pattern: str, terms: dict[str, str], where: _Place, path: tuple[str, ...] = ()) -> str:
    def term(match: re.Match[str]) -> str:
        if match[1] not in terms or match[1] in path:
            raise SetupError("schema_undefined_term", where=where, term=match[0])
        return f"(?:{_expand(terms[match[1]], terms, where, (*path, match[1]))})"

    return _TERM.sub(term, pattern)


def _compile(patterns: Sequence[str], where: _Place) -> None:
    for pattern in patterns:
        shown = " ".join(pattern.split())[:40]
        try:
            if compiled(pattern).match(""):
                raise SetupError("schema_pattern_too_wide", where=where, pattern=shown)
        except re.error as error:
            raise SetupError(
                "schema_pattern_invalid", where=where, pattern=shown, reason=error.msg
            ) from None
