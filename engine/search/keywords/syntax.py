"""The keyword language, as docs/find.md describes it."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Literal, cast, get_args

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from engine.errors import Failure, InputError, failure
from engine.index.text.filtering import PHRASES, checked_run
from engine.law.parts import FIELD_NAMES, USUAL_FIELD_NAMES, FieldName, Part, names_a_firm
from engine.law.reference.case_names import name_of
from engine.law.reference.case_numbers import CASE_NUMBER, case_key
from engine.law.reference.typed_numbers import read_typed_number
from engine.law.statutes.provisions import Provision, parse_provisions
from engine.law.statutes.titles import canonical_title, is_known
from engine.law.text.width import caseless, narrowed_in_place
from engine.search.keywords.expressions import (
    And,
    Citing,
    Expression,
    Named,
    Not,
    Or,
    Together,
    Word,
    sought,
)

LONGEST = 2_000
DEEPEST = 8
_EXCERPT = 12

_UNITS: dict[str, Literal["sentence", "paragraph"]] = {"同句": "sentence", "同段": "paragraph"}
_UNIT = "|".join(_UNITS)
_FIELD = "|".join(FIELD_NAMES)
_SIGNS = str.maketrans("“”〝〞−–\u200b\ufeff", '""""--  ')
# A character of a word. An operator needs no space beside a Chinese character.
_PLAIN = rf'(?:(?!(?<![a-z])(?:and|or|not)(?![a-z])|(?<!合)(?:{_UNIT})\()[^\s()|"])'
# Brackets round one word, with no space before them, are part of a name: 某某(北京)有限公司.
_ASIDE = rf"\({_PLAIN}{{1,20}}\)"
_SPACED_GUIDING = r"指导性?案例 *第? *\d{1,4} *号"
_OPENING = rf"{CASE_NUMBER}|{_SPACED_GUIDING}|{_ASIDE}(?!-){_PLAIN}|{_PLAIN}"
_BETWEEN_NUMBERS = re.compile(r"(?<=[号书])[\s、,;]+|(?<=之.)[\s、,;]+")
_LIST_MARK = re.compile(r"[、;+&]|,(?!\d{3})")
_GRAMMAR = rf"""
    ?start: either
    ?either: both (_OR both)*
    ?both: term (_AND? term)*
    ?term: NOT term -> without
         | FIELD term -> confined
         | UNIT either _CLOSE -> together
         | _OPEN either _CLOSE
         | WORD
         | PHRASE

    _OR.3: /or(?![a-z])|\|+/
    _AND.3: /and(?![a-z])|[&+]+(?=\s)/
    NOT.3: /not(?![a-z])|-/
    UNIT.3: /(?:{_UNIT})\s*:?\s*\(/
    FIELD.3: /(?:{_FIELD})\s*:/
    WORD.2: /(?:{_OPENING})(?:{_PLAIN}|{_ASIDE})*/
    PHRASE: /"[^"]*"/
    _OPEN: "("
    _CLOSE: ")"
    %ignore /\s+/
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", propagate_positions=True)


def read_keywords(query: str) -> Expression:
    """An empty query matches every judgment."""
    if len(query) > LONGEST:
        raise InputError("keywords_too_long", length=len(query), limit=LONGEST)
    if not caseless(query):
        return And()
    plain = narrowed_in_place(query).translate(_SIGNS)
    if '"' not in plain and (numbers := _numbers([query]) or _numbers(_listed(plain))):
        return Or(numbers) if len(numbers) > 1 else numbers[0]
    reader = _Reader(query)
    try:
        return reader.read(_parser().parse(plain), _Within())
    except UnexpectedCharacters as error:
        raise reader.mistake(error.pos_in_stream or 0, failure("quotation_not_closed")) from None
    except UnexpectedToken as error:
        raise reader.unexpected(error.token, plain) from None


def word_like_a_list(expression: Expression) -> str | None:
    """A word that may have been meant as several, such as 借款，利息."""
    words = (one.text for one in sought(expression) if isinstance(one, Word))
    return next(filter(_LIST_MARK.search, words), None)


def _listed(plain: str) -> list[str]:
    return [item for item in _BETWEEN_NUMBERS.split(plain) if item.strip()]


def _numbers(pasted: list[str]) -> tuple[Named, ...]:
    """Nothing unless each is a number, which may have its court and spaces."""
    read = [one for one in map(read_typed_number, pasted) if one and one.certain]
    return tuple(Named("number", name_of(one)) for one in read) if len(read) == len(pasted) else ()


@dataclass(frozen=True)
class _Within:
    field: FieldName | None = None
    together: bool = False
    depth: int = 0


class _Reader:
    """From the parser's tree to an expression. A token's place is its place in the query."""

    def __init__(self, query: str) -> None:
        self._query = query
        self._terms = 0

    def mistake(self, at: int, reason: Failure) -> InputError:
        before, after = self._query[max(0, at - _EXCERPT) : at], self._query[at : at + _EXCERPT]
        excerpt = " ".join(f"{before}▶{after}".split())
        return InputError("keywords_mistake", place=at + 1, excerpt=excerpt, reason=reason)

    def unexpected(self, token: Token, plain: str) -> InputError:
        at = len(plain) if token.type == "$END" else token.start_pos or 0
        earlier = list(takewhile(lambda one: (one.start_pos or 0) < at, _parser().lex(plain)))
        opened: list[int] = []
        for one in earlier:
            if one.type in ("_OPEN", "UNIT"):
                opened.append((one.end_pos or 1) - 1)
            elif one.type == "_CLOSE":
                opened.pop()
        last = earlier[-1] if earlier else None
        if last and last.type in ("_OR", "_AND", "NOT", "FIELD"):
            return self.mistake(
                last.start_pos or 0, failure("word_missing_after", sign=self._typed(last))
            )
        if token.type == "$END":
            return self.mistake(opened[-1], failure("bracket_not_closed"))
        if token.type != "_CLOSE":
            return self.mistake(at, failure("word_missing_before", sign=self._typed(token)))
        if opened:
            return self.mistake(opened[-1], failure("brackets_empty"))
        return self.mistake(at, failure("bracket_not_opened"))

    def read(self, node: Tree[Token] | Token, within: _Within) -> Expression:
        if isinstance(node, Token):
            return self._term(node, within)
        if within.depth == DEEPEST:
            raise self.mistake(node.meta.start_pos, failure("keywords_too_deep", limit=DEEPEST))
        within = replace(within, depth=within.depth + 1)
        if node.data == "either":
            return Or(tuple(self.read(child, within) for child in node.children))
        if node.data == "both":
            return self._both(node.children, within)
        sign, item = cast(Token, node.children[0]), node.children[1]
        if node.data == "without":
            return Not(self.read(item, within))
        if node.data == "confined":
            if within.field or within.together:
                raise self.mistake(sign.start_pos or 0, failure("field_misplaced"))
            return self.read(item, replace(within, field=FIELD_NAMES[sign.rstrip(":").strip()]))
        if within.field not in (None, "text", *get_args(Part)):
            raise self.mistake(sign.start_pos or 0, failure("unit_misplaced"))
        inner = self.read(item, replace(within, together=True))
        return Together(_UNITS[sign[:2]], inner, _part(within))

    def _both(self, nodes: list[Tree[Token] | Token], within: _Within) -> Expression:
        items: list[Expression] = []
        for node in nodes:
            joins = items and isinstance(node, Token) and not within.together
            if joins and (joined := _with_article(items[-1], str(node), within)):
                items[-1] = joined
            else:
                items.append(self.read(node, within))
        return And(tuple(items)) if len(items) > 1 else items[0]

    def _typed(self, token: Token) -> str:
        return self._query[token.start_pos : token.end_pos]

    def _term(self, token: Token, within: _Within) -> Expression:
        self._terms += 1
        quoted, typed = token.type == "PHRASE", self._typed(token)
        try:
            if self._terms > PHRASES:
                raise InputError("too_many_keywords", limit=PHRASES)
            if quoted and not caseless(typed := typed[1:-1]):
                raise InputError("quotation_empty")
            if within.field is None and not (quoted or within.together):
                return _bare(typed)
            return _in_field(typed, within)
        except InputError as error:
            raise self.mistake(token.start_pos or 0, error.failure) from None


def _part(within: _Within) -> Part | None:
    return cast(Part, within.field) if within.field in get_args(Part) else None


def _articles(typed: str) -> tuple[Provision, ...]:
    try:
        provisions = parse_provisions([typed])
    except InputError:
        return ()
    return provisions if all(one.article for one in provisions) else ()


def _with_article(before: Expression, typed: str, within: _Within) -> Expression | None:
    """刑法 第264条 is one article, though it has a space."""
    match before:
        case Not(item):
            joined = _with_article(item, typed, within)
            return joined and Not(joined)
        case Word(law, None) if within.field is None and is_known(canonical_title(law)):
            title = law
        case Citing([Provision(law, None)]):
            title = f"《{law}》"
        case _:
            return None
    provisions = _articles(title + typed) if typed.startswith("第") else ()
    return Citing(provisions) if provisions else None


def _bare(typed: str) -> Expression:
    word, number = Word(checked_run(typed)), read_typed_number(typed)
    if number and number.certain:
        return Named("number", name_of(number))
    if provisions := _articles(typed):
        return Citing(provisions, None if all(is_known(one.law) for one in provisions) else word)
    if number and "号" in typed:
        return Named("number", name_of(number), word)
    prefix, _, rest = word.text.partition(":")
    if rest and len(prefix) > 1 and all("一" <= character <= "鿿" for character in prefix):
        raise InputError("field_unknown", name=prefix[:20], choices=USUAL_FIELD_NAMES)
    return word


def _in_field(typed: str, within: _Within) -> Expression:
    text = checked_run(typed)
    match within.field:
        case "number":
            number = read_typed_number(typed)
            whole = Named("number", name_of(number) if number else case_key(typed))
            return whole if number and number.certain else Or((whole, Named("in_number", text)))
        case "cites":
            if not (number := read_typed_number(typed)) or not number.certain:
                raise InputError("number_unreadable", text=typed[:60])
            return Named("cites", name_of(number))
        case "article":
            return Citing(parse_provisions([typed]))
        case "lawyer" if names_a_firm(text):
            return Word(text, "law_firm")
        case "judge" | "lawyer" as field:
            return Named(field, text)
    return Word(text, _part(within))
