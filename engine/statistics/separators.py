"""The elements whose presence goes with winning, where that is more than chance.

Each is tested by Fisher's exact test. Dozens are tried on the same cases, so the tests are
corrected to a false discovery rate of 5% (Benjamini and Hochberg, 1995).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.law.elements.agreement import describe
from engine.law.elements.schema import Field, Schema, denied_option
from engine.law.judgment import Element, ElementValue
from engine.results.sides import Separator, WinRecord

_FEWEST_CASES = 5
_FALSE_DISCOVERIES = 0.05


@dataclass(frozen=True)
class Trait:
    """A flag that is true, an option that is stated, or a number that is over a line."""

    field: Field
    value: ElementValue

    @property
    def figure(self) -> str:
        return f"separators/{self.field.name}={self.value}".lower()

    @property
    def label(self) -> str:
        if self.field.kind == "flag":
            return self.field.label
        words = describe(self.field, Element(self.field.name, self.value, 0, 0))
        if self.field.kind == "number":
            words = f"超过{words}" if self.field.upper_inclusive else f"{words}以上"
        return f"{self.field.label}：{words}"

    def stated(self, elements: Sequence[Element]) -> list[Element]:
        """What a case says of it, for or against."""
        own = [element for element in elements if element.name == self.field.name]
        if self.field.kind != "multi":
            return own
        return [one for one in own if self.value in (one.value, denied_option(one.value))]

    def holds(self, elements: Sequence[Element]) -> bool | None:
        """None if a number is not stated, since it is then on neither side of the line."""
        values = [element.value for element in self.stated(elements)]
        if self.field.kind != "number":
            return self.value in values
        if not values:
            return None
        return bool(self.field.place(float(values[0]), (float(self.value),)))


def traits(schema: Schema) -> Iterator[Trait]:
    for field in schema.fields:
        if field.kind == "flag":
            yield Trait(field, True)
        elif field.kind == "number":
            yield from (Trait(field, edge) for edge in field.thresholds or field.bands)
        else:
            yield from (Trait(field, option.name) for option in field.options)


def separators(
    schema: Schema,
    ours: Sequence[Element],
    elements: Mapping[int, Sequence[Element]],
    won: Mapping[int, bool],
) -> tuple[Separator, ...]:
    """The surest first, and one for each element. `won` has the cases that went either way."""
    tried = []
    for trait in traits(schema):
        holds = {key: trait.holds(elements[key]) for key in won}
        present, absent = (
            _record([won[key] for key in won if holds[key] is side]) for side in (True, False)
        )
        if min(present.count, absent.count) >= _FEWEST_CASES:
            own = trait.holds(ours) if trait.stated(ours) else None
            tried.append((trait, Separator(trait.figure, trait.label, present, absent, own)))
    if not tried or len(set(won.values())) < 2:
        return ()
    from scipy.stats import false_discovery_control, fisher_exact

    chances = [fisher_exact([_row(one.present), _row(one.absent)]).pvalue for _, one in tried]
    corrected = false_discovery_control([min(chance, 1) for chance in chances])
    surest: dict[str, Separator] = {}
    for place in sorted(range(len(tried)), key=chances.__getitem__):
        trait, separator = tried[place]
        if corrected[place] <= _FALSE_DISCOVERIES:
            name = trait.figure if trait.field.kind == "multi" else trait.field.name
            surest.setdefault(name, separator)
    return tuple(surest.values())


def _record(results: Sequence[bool]) -> WinRecord:
    return WinRecord(sum(results), len(results))


def _row(record: WinRecord) -> tuple[int, int]:
    return record.won, record.count - record.won
