"""What a text back end stores of a judgment, and the conditions that find it there.

Whatever is filtered by equality is a tag, such as `province:浙江`.
"""

import hashlib
import math
import struct
import zlib
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any, Literal, get_args

import numpy as np

from engine.index.conditions import Between, Condition, Consecutive, Joined, OneOf, Order
from engine.index.terms import spaced_terms
from engine.law.elements.schema import is_denial
from engine.law.held import Winner
from engine.law.judgment import (
    Authority,
    CaseType,
    CourtLevel,
    DocumentType,
    Instance,
    Judgment,
    Outcome,
)
from engine.law.parts import Part, part_texts
from engine.law.reference.case_names import names_of
from engine.law.reference.courts import court_key, normalise_province
from engine.law.statutes.provisions import Provision
from engine.law.text.width import caseless, narrowed_solid
from engine.results.changes import Entry
from engine.results.filters import is_citable

# An index of another layout is built again. Raise it when what is stored changes.
LAYOUT = 6
# Fields of both `Judgment` and `Filters`, with the values that they can have.
CHOICES = {
    "court_level": get_args(CourtLevel),
    "case_type": get_args(CaseType),
    "instance": get_args(Instance),
    "document_type": get_args(DocumentType),
    "outcome": get_args(Outcome),
    "winner": get_args(Winner),
    "authority": get_args(Authority),
}
# Columns whose values are counted over the matches.
FACETS = ("cause", "year", "province", "court", "article", *CHOICES)
# For each order, the column to sort by and whether the highest is first.
SORTS: dict[Order, tuple[str, bool]] = {
    "date": ("newest", True),
    "oldest": ("oldest", False),
    "court_level": ("highest", True),
}
CITABLE = "citable"
# The sum at stake, among the figures of the elements, whose names have no space.
AMOUNT = "at stake"

# A source can put anything in a court or cause column, and a search server refuses a huge term.
_TAG_CHARACTERS = 200
_PART_LETTERS = dict(zip((*get_args(Part), "number"), ascii_uppercase, strict=False))
# A figure is stored as a hash of its name, and then this many leading bits of its float.
_FIGURE_BITS = 47
# A sort column ends in the key, so that no two judgments tie and pages never overlap.
_KEY_BITS = 38
_DAY_BITS = 22
_LEVEL_RANKS = {level: rank for rank, level in enumerate(reversed(get_args(CourtLevel)), 1)}


def stored_fields(entry: Entry) -> dict[str, Any]:
    """Each text field is terms between spaces."""
    judgment, text = entry.judgment, caseless(entry.judgment.text)
    facets, names = _facet_values(entry), names_of(judgment)
    day = judgment.date.toordinal() if judgment.date else 0
    newest = (day + 1 << _KEY_BITS) - 1 - entry.key
    level = _LEVEL_RANKS.get(judgment.court_level or "", 0)
    return {
        "key": entry.key,
        "position": entry.position,
        "tags": sorted({*_facet_tags(facets), *_other_tags(judgment)}),
        "facts": spaced_terms(judgment.facts),
        "reasoning": spaced_terms(f"{judgment.holding or ''}。{judgment.words('reasoning')}"),
        "text": _pairs(text),
        "characters": text.replace("", " "),
        "parts": _part_terms(judgment),
        "figures": _figures(judgment),
        "cites": [_bounded(name) for name in judgment.cited_cases],
        "name": name_hash(names[0]) if names else 0,
        "newest": newest,
        "oldest": (day or (1 << _DAY_BITS) - 1) << _KEY_BITS | entry.key,
        "highest": level << _DAY_BITS + _KEY_BITS | newest,
        **facets,
        **({"day": day} if day else {}),
    }


def key_of_newest(newest: int) -> int:
    return ~newest & (1 << _KEY_BITS) - 1


def name_hash(name: str) -> int:
    """A case's name as a number, since only those are read quickly from every match."""
    return int.from_bytes(hashlib.blake2b(_bounded(name).encode(), digest_size=8).digest()) >> 1


def run(text: str, part: Part | Literal["number"] | None = None) -> Condition:
    """An exact run of characters, which are `caseless`."""
    letter = _PART_LETTERS[part] if part else ""
    if len(text) > 1:
        return Consecutive(
            "parts" if part else "text", _pairs(text, letter).split(" ")[: len(text) - 1]
        )
    return Consecutive("parts" if part else "characters", [letter + text])


def tagged(kind: str, values: Iterable[str]) -> Condition:
    return OneOf("tags", [_tag(kind, value) for value in values])


def citing(name: str) -> Condition:
    return OneOf("cites", [_bounded(name)])


def citing_any(provisions: Iterable[Provision]) -> Condition:
    return tagged("article", [name for one in provisions for name in _provision_names(one)])


def figure_between(
    name: str, low: float = 0, high: float = math.inf, strictly: str = ""
) -> Condition:
    """An element's figure, or `AMOUNT`. It may have to be `strictly` > low, or < high."""
    first, last = _figure(name, low) + (strictly == ">"), _figure(name, high) - (strictly == "<")
    stated = [] if name == AMOUNT else [tagged("element", [name])]  # two names may share a hash
    return Joined(filters=[Between("figures", first, last), *stated])


def _pairs(text: str, letter: str = "") -> str:
    """A term at each character: the part's letter, that character, and the next if there is one."""
    codes = np.frombuffer(f"{text} ".encode("utf-32-le"), "<u4")
    terms = np.full((len(text), len(letter) + 3), ord(" "), "<u4")
    terms[:, -3], terms[:, -2] = codes[:-1], codes[1:]
    if letter:
        terms[:, 0] = ord(letter)
    return terms.tobytes().decode("utf-32-le")


def _part_terms(judgment: Judgment) -> str:
    """The pairs of each part, and then each of its characters once."""
    texts = [*part_texts(judgment), ("number", judgment.case_number or "")]
    parts = [(_PART_LETTERS[part], caseless(words)) for part, words in texts]
    pairs = (_pairs(text, letter) for letter, text in parts)
    return "".join([*pairs, *(f" {letter}".join(["", *set(text)]) for letter, text in parts)])


def _facet_values(entry: Entry) -> dict[str, list[str]]:
    judgment, province = entry.judgment, entry.judgment.province
    values: dict[str, Iterable[str | None]] = {
        "cause": entry.families,
        "year": [str(judgment.date.year)] if judgment.date else [],
        "province": [province and (normalise_province(province) or province)],
        "court": [judgment.court and court_key(judgment.court)],
        "article": [f"{citation.law}:{citation.article}" for citation in judgment.citations],
        **{name: [getattr(judgment, name)] for name in CHOICES},
    }
    return {name: sorted({_bounded(one) for one in values[name] if one}) for name in FACETS}


def _facet_tags(facets: dict[str, list[str]]) -> list[str]:
    return [_tag(name, value) for name, values in facets.items() for value in values]


def _other_tags(judgment: Judgment) -> list[str]:
    tags = [CITABLE] if is_citable(judgment) else []
    tags += [_tag("number", name) for name in names_of(judgment)]
    tags += [_tag("judge", caseless(judge.name)) for judge in judgment.judges]
    tags += [_tag("lawyer", caseless(lawyer.name)) for lawyer in judgment.lawyers]
    for citation in judgment.citations:
        tags.append(_tag("article", f"{citation.law}:"))
        for part in citation.parts:
            paragraph, _, item = part.partition(".")
            names = {part, paragraph, item and f"*.{item}"} - {""}
            tags += [_tag("article", f"{citation.law}:{citation.article}:{one}") for one in names]
    for element in judgment.elements:
        if not is_denial(element.value):
            tags.append(_tag("element", element.name))
        if isinstance(element.value, bool | str):
            tags.append(_tag("element", f"{element.name}={element.value}".lower()))
    return tags


def _bounded(value: str) -> str:
    return value[:_TAG_CHARACTERS]


def _tag(kind: str, value: str) -> str:
    return _bounded(f"{kind}:{narrowed_solid(value)}")


def _figures(judgment: Judgment) -> list[int]:
    stated = [(AMOUNT, judgment.amount), *((one.name, one.value) for one in judgment.elements)]
    return [
        _figure(name, value)
        for name, value in stated
        if value is not None and not isinstance(value, bool | str)
    ]


def _figure(name: str, value: float) -> int:
    """Positive floats are in the order of their bits."""
    bits = int.from_bytes(struct.pack(">d", abs(value))) >> 63 - _FIGURE_BITS
    return zlib.crc32(name.encode()) % (1 << 63 - _FIGURE_BITS) << _FIGURE_BITS | bits


def _provision_names(provision: Provision) -> list[str]:
    """An item is cited with its paragraph or without."""
    article, part = f"{provision.law}:{provision.article or ''}", provision.part
    if part is None:
        return [article]
    paragraph, _, item = part.partition(".")
    names = [f"*.{item}"] if not paragraph else [part, f".{item}"] if item else [part]
    return [f"{article}:{name}" for name in names]
