"""How the elements of two cases agree, and how they read as features and on a page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.law.elements.schema import Field, Schema, denied_option
from engine.law.judgment import Element

Verdict = Literal["agree", "differ", "unstated"]
# Two numbers agree when the smaller is this much of the larger.
_CLOSE_RATIO = 0.8
# Sums spread over many orders of size, so their likeness runs out only at this ratio.
_UNLIKE_SUMS = 25
_ACROSS_A_LINE = 0.5


@dataclass(frozen=True)
class Agreement:
    """One element in two cases. It is unstated, with similarity 0, when either is silent."""

    name: str
    label: str
    verdict: Verdict
    similarity: float
    a: tuple[Element, ...]
    b: tuple[Element, ...]


def compare(schema: Schema, a: Sequence[Element], b: Sequence[Element]) -> tuple[Agreement, ...]:
    """One agreement for each field of the schema, in its order."""
    by_name_a, by_name_b = _by_name(a), _by_name(b)
    return tuple(
        _agreement(field, by_name_a.get(field.name, ()), by_name_b.get(field.name, ()))
        for field in schema.fields
    )


def profile(schema: Schema, elements: Sequence[Element]) -> dict[str, float]:
    """The stated elements as sparse features, named as in `Schema.features`."""
    by_name = _by_name(elements)
    return {
        f"{field.name}={level}": 1.0
        for field in schema.fields
        for element in by_name.get(field.name, ())
        if (level := field.level(element.value))
    }


def describe(field: Field, element: Element) -> str:
    """The value in Chinese: 年利率24%, 10万元, 有, 银行转账."""
    value = element.value
    if isinstance(value, bool):
        return "有" if value else "无"
    if isinstance(value, str):
        labels = {option.name: option.label for option in field.options}
        denied = denied_option(value)
        return f"无{labels.get(denied, denied)}" if denied else labels.get(value, value)
    if field.unit == "rate":
        return f"年利率{value:g}%"
    if field.unit == "yuan":
        for size, unit in ((100_000_000, "亿元"), (10_000, "万元")):
            if value >= size and value % (size // 100) == 0:
                return f"{value / size:.12g}{unit}"
        return f"{value:.15g}元"
    if field.unit == "months":
        return f"{value / 12:g}年" if value % 12 == 0 else f"{value:g}个月"
    return f"{value:.12g}{field.suffix}"


def _by_name(elements: Sequence[Element]) -> dict[str, tuple[Element, ...]]:
    grouped: dict[str, tuple[Element, ...]] = {}
    for element in elements:
        grouped[element.name] = (*grouped.get(element.name, ()), element)
    return grouped


def _agreement(field: Field, a: tuple[Element, ...], b: tuple[Element, ...]) -> Agreement:
    if not (a and b):
        return Agreement(field.name, field.label, "unstated", 0.0, a, b)
    verdict, similarity = (_numbers if field.kind == "number" else _classes)(field, a, b)
    return Agreement(field.name, field.label, verdict, similarity, a, b)


def _numbers(field: Field, a: Sequence[Element], b: Sequence[Element]) -> tuple[Verdict, float]:
    """By ratio. However close, they differ on two sides of a line that the law draws."""
    if not (field.level(a[0].value) and field.level(b[0].value)):
        return "unstated", 0.0
    low, high = sorted((float(a[0].value), float(b[0].value)))
    similarity = ratio = low / high if high else 1.0
    if field.unit == "yuan" and ratio:
        similarity = max(0.0, 1 + math.log(ratio, _UNLIKE_SUMS))
    if field.place(low, field.thresholds) != field.place(high, field.thresholds):
        return "differ", similarity * _ACROSS_A_LINE
    return "agree" if ratio >= _CLOSE_RATIO else "differ", similarity


def _classes(field: Field, a: Sequence[Element], b: Sequence[Element]) -> tuple[Verdict, float]:
    """By overlap. A denied option counts only where the other case speaks of that option."""
    has_a, has_b = ({level for one in side if (level := field.level(one.value))} for side in (a, b))
    lacks_a, lacks_b = (
        {name for one in side if (name := denied_option(one.value))} for side in (a, b)
    )
    contradicted = (has_a & lacks_b) | (lacks_a & has_b)
    both_lack = lacks_a & lacks_b
    if not ((has_a and has_b) or contradicted or both_lack):
        return "unstated", 0.0
    similarity = len((has_a & has_b) | both_lack) / len(has_a | has_b | both_lack)
    if contradicted:
        return "differ", similarity * _ACROSS_A_LINE
    return "agree" if similarity >= 0.5 else "differ", similarity
