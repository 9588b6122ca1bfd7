"""Options that several commands take."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine.errors import InputError

if TYPE_CHECKING:
    from leian import Filters


Command = Callable[..., None]

Causes = Annotated[
    list[str] | None, typer.Option("--cause", help="A cause of action (案由); repeat for several.")
]
KeywordWords = Annotated[
    list[str] | None,
    typer.Argument(metavar="[QUERY]", help="Keywords, a number or an article. None matches all."),
]
AnyCause = Annotated[bool, typer.Option("--any-cause", help="Search across all causes.")]
K = Annotated[int, typer.Option("-k", help="How many hits.")]
NoRerank = Annotated[bool, typer.Option("--no-rerank", help="Stop after recall, without LFESM.")]
Questions = Annotated[
    list[str] | None, typer.Option("--ask", help="A question for every hit; repeat for several.")
]
Watch = Annotated[
    bool, typer.Option("--watch", help="Save it, for `leian nightly` to keep current.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=NAME", help="Which column holds a field: text=正文."),
]
NoMask = Annotated[
    bool, typer.Option("--no-mask", help="Leave ID, phone and account numbers readable.")
]
Detach = Annotated[bool, typer.Option("--detach", help="Leave the job to the workers, and return.")]


def columns(pairs: list[str] | None) -> dict[str, str]:
    chosen = {}
    for pair in pairs or ():
        field, equals, column = pair.replace("＝", "=", 1).partition("=")
        if not equals:
            raise InputError("column_option_form", pair=pair)
        chosen[field.strip()] = column.strip()
    return chosen


def with_minus_words(function: Command) -> Command:
    """Let `-甲` among a command's `KeywordWords` be a word, and not an unknown option."""
    vars(function)["context_settings"] = {"ignore_unknown_options": True}
    return function


def keywords(words: list[str] | None) -> str:
    for word in words or ():
        if word.startswith("--"):
            raise InputError("option_unknown", name=word[:60])
    return " ".join(words or ())


def taking(name: str, group: Callable[..., Any]) -> Callable[[Command], Command]:
    """Give a command the options of `group`, whose result it gets as its parameter `name`."""
    shared = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in signature(group).parameters.values()]

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(**values: Any) -> None:
            result = group(**{parameter.name: values.pop(parameter.name) for parameter in shared})
            function(**values, **{name: result})

        own = [p for p in signature(function).parameters.values() if p.name != name]
        vars(command)["__signature__"] = Signature([*own, *shared])
        command.__annotations__ = {p.name: p.annotation for p in (*own, *shared)}
        return command

    return decorate


def _several(summary: str) -> Any:
    return typer.Option(help=f"{summary} Repeat for several.")


def filters(
    court: Annotated[list[str] | None, _several("A court's name.")] = None,
    court_level: Annotated[
        list[str] | None, _several("supreme, high, intermediate or basic.")
    ] = None,
    province: Annotated[list[str] | None, _several("Such as 浙江.")] = None,
    date_from: Annotated[str | None, typer.Option(help="The earliest date, or year.")] = None,
    date_to: Annotated[str | None, typer.Option(help="The latest date, or year.")] = None,
    case_type: Annotated[list[str] | None, _several("civil, criminal, administrative…")] = None,
    instance: Annotated[list[str] | None, _several("first, second or retrial.")] = None,
    document_type: Annotated[list[str] | None, _several("judgment, ruling, guiding_case…")] = None,
    article: Annotated[list[str] | None, _several("A cited article: 刑法第264条.")] = None,
    must: Annotated[list[str] | None, _several("Words that must occur, or a “phrase”.")] = None,
    must_not: Annotated[list[str] | None, _several("Words that must not occur.")] = None,
    outcome: Annotated[list[str] | None, _several("upheld, dismissed, reversed…")] = None,
    winner: Annotated[list[str] | None, _several("plaintiff, defendant or mixed.")] = None,
    citable: Annotated[
        bool, typer.Option("--citable", help="Only judgments with a number and a ruling.")
    ] = False,
    authority: Annotated[list[str] | None, _several("guiding, library, supreme, high…")] = None,
    element: Annotated[list[str] | None, _several("An element: 保证人=有, 约定利率>24.")] = None,
    amount_from: Annotated[str | None, typer.Option(help="The least sum at stake: 10万.")] = None,
    amount_to: Annotated[str | None, typer.Option(help="The greatest sum at stake.")] = None,
) -> "Filters":
    given = dict(locals())
    from engine.search.filter_values import read_filters

    return read_filters(given)
