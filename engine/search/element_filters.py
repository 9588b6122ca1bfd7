"""A filter on an element as people type it, by its name or its Chinese label: 约定利率>24%."""

import re
from collections.abc import Iterator

from engine.errors import InputError
from engine.law.elements.schema import Field, denial_of, denied_option
from engine.law.elements.schema_files import Schemas
from engine.law.text.width import narrowed, narrowed_solid
from engine.law.values.figures import read_number
from engine.results.filters import ElementTest

_SIGN = re.compile(r"\s*([<>]=?|==?|:)\s*")
_RANGE = re.compile(r"\s*(?:-|~|—|至|到|\.\.)\s*")
# Not the comma of 10,000.
_BETWEEN_ITEMS = re.compile(r"[\s、;]+|(?<!\d),|,(?!\d{3}(?!\d))")
_SIGNS = str.maketrans({"≥": ">=", "≤": "<="})
_FLAGS = {
    **dict.fromkeys(["true", "yes", "是", "有"], "true"),
    **dict.fromkeys(["false", "no", "否", "无"], "false"),
}
_DENIED = "无"
_LARGEST = 1e14
_LONGEST = 2000


def read_figure(written: str, suffix: str = "") -> float:
    """100000, 10万 or 24%."""
    plain = narrowed_solid(written).removesuffix(suffix).lstrip("¥").rstrip("元%")
    figure = read_number(plain) if plain else None
    if figure is None or not 0 <= figure <= _LARGEST:
        raise InputError("figure_unreadable", text=written[:60])
    return figure


def read_element_tests(typed: str, schemas: Schemas) -> Iterator[str]:
    """Each as an `ElementTest` writes it. An item with no element goes on from the one before."""
    if len(typed) > _LONGEST or not typed.strip():
        raise InputError("element_filter_form", text=typed[:60])
    solid = _RANGE.sub(
        lambda mark: mark[0].strip(), _SIGN.sub(r"\1", narrowed(typed).translate(_SIGNS))
    )
    for label in _listing_labels(schemas):
        solid = solid.replace(label, label.replace("、", ""))
    fields: list[Field] = []
    for item in filter(None, _BETWEEN_ITEMS.split(solid)):
        name, sign, value = [*_SIGN.split(item, 1), "", ""][:3]
        if not sign and _option(fields, name):
            sign, value = "=", name
        elif not (fields := _fields(schemas, name)):
            known = {field.label for schema in schemas.schemas for field in schema.fields}
            near = sorted(known, key=lambda label: (-len(set(label) & set(name)), label))
            raise InputError("element_unknown", name=name[:60], choices=near[:6])
        test = _test(fields, sign if sign[0] in "<>" else "=", value) if sign else ""
        yield _names(fields) + test


def described(written: str, schemas: Schemas) -> str:
    """An `ElementTest` in the labels that `read_element_tests` takes."""
    test = ElementTest.of(written)
    if not (fields := _fields(schemas, "|".join(test.names))):
        return written
    labels = {option.name: option.label for field in fields for option in field.options}
    if denied := denied_option(test.value):
        return f"{fields[0].label}={_DENIED}{labels.get(denied, denied)}"
    value = (labels | {"true": "是", "false": "否"}).get(test.value, test.value)
    unit = {"yuan": "元", "rate": "%"}.get(fields[0].unit, "") if test.figures else ""
    return f"{fields[0].label}{test.sign}{value}{unit}"


def typed_forms(schemas: Schemas) -> dict[str, str]:
    """How each element, and each value that it can have, is written, with how it is typed."""
    forms: dict[str, str] = {}
    for field in (field for schema in schemas.schemas for field in schema.fields):
        values = ["true", "false"] if field.kind == "flag" else []
        for names in (field.name, _names(_fields(schemas, field.label))):
            tests = [f"{names}={value}" for value in (*values, *(o.name for o in field.options))]
            forms |= {names: field.label} | {test: described(test, schemas) for test in tests}
    return forms


def _listing_labels(schemas: Schemas) -> set[str]:
    """The 、 of 借条、欠条或收据 parts no list."""
    fields = (field for schema in schemas.schemas for field in schema.fields)
    return {narrowed(one.label) for field in fields for one in field.options if "、" in one.label}


def _names(fields: list[Field]) -> str:
    return "|".join(dict.fromkeys(field.name for field in fields))


def _fields(schemas: Schemas, name: str) -> list[Field]:
    names = name.lower().split("|")
    every = (field for schema in schemas.schemas for field in schema.fields)
    return [field for field in every if field.name.lower() in names or field.label == name]


def _option(fields: list[Field], value: str) -> str | None:
    names = {
        narrowed_solid(spelling).lower().replace("、", ""): option.name
        for field in fields
        for option in field.options
        for spelling in (option.name, option.label)
    }
    denied = names.get(denied_option(value) or value.removeprefix(_DENIED))
    return names.get(value.lower()) or (denied and denial_of(denied))


def _test(fields: list[Field], sign: str, value: str) -> str:
    field = fields[0]
    if field.kind == "number":
        ends = _RANGE.split(value, 1) if sign == "=" else [value]
        figures = [read_figure(end, field.suffix) for end in ends]
        if figures[0] > figures[-1]:
            raise InputError("amounts_backwards", low=figures[0], high=figures[-1])
        return sign + "-".join(f"{figure:.4f}".rstrip("0").rstrip(".") for figure in figures)
    found = _FLAGS.get(value.lower()) if field.kind == "flag" else _option(fields, value)
    if sign != "=" or not found:
        options = dict.fromkeys(option.label for one in fields for option in one.options)
        choices = list(options) or ["是", "否"]
        raise InputError("element_value", name=field.label, value=value[:60], choices=choices)
    return f"={found}"
