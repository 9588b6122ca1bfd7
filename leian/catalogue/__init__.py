"""The wording of every failure, in English and in Chinese.

Each TOML file here has a table for each code, with `en` and `zh` in the syntax of `str.format`.
A message is one line that names the cause and the fix. If users of the page and the HTTP API can
meet it, `http.en` and `http.zh` stand in where it names a flag or a command. `http.zh` is what a
lawyer reads, so it also names no setting, and quotes no library's English.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, reduce
from importlib.resources import files
from string import Formatter
from typing import Any

from engine.errors import Failure, Value, failure, unworded
from leian.catalogue.languages import Language

_LIST_SEPARATORS = {"en": ", ", "zh": "、"}
# A wording with fewer characters of its own, such as "{first}; {then}", would fit any message.
_TELLING_CHARACTERS = 15


@cache
def entries() -> Mapping[str, Mapping[str, Any]]:
    tables = (path for path in files(__name__).iterdir() if path.name.endswith(".toml"))
    return {
        code: wordings
        for path in tables
        for code, wordings in tomllib.loads(path.read_text("utf-8")).items()
    }


def word(failure: Failure, language: Language = "en", *, http: bool = False) -> str:
    """The failure as a line of text. With `http`, for someone who has no command line."""

    def worded(value: Value | tuple[Value, ...]) -> object:
        if isinstance(value, tuple):
            return _LIST_SEPARATORS[language].join(str(worded(one)) for one in value)
        return word(value, language, http=http) if isinstance(value, Failure) else value

    if failure.code == "stored_message" and language != "en":
        failure = _recognised(str(failure.parameters["text"])) or failure
    if failure.code not in entries():  # stored by a host that runs another release
        return unworded(failure)
    wordings = entries()[failure.code]
    if http:
        wordings = {**wordings, **wordings.get("http", {})}
    template: str = wordings[language]
    return template.format_map({name: worded(value) for name, value in failure.parameters.items()})


@cache
def _english_patterns() -> list[tuple[str, re.Pattern[str], list[tuple[str, bool]]]]:
    """Each code, its English as a pattern, and its fields with whether each is a number."""
    patterns = []
    for code, wordings in entries().items():
        parts = list(Formatter().parse(wordings["en"]))
        if (own := sum(len(text) for text, *_ in parts)) >= _TELLING_CHARACTERS:
            pattern = "".join(
                re.escape(text) + (r"(\d[\d,]{0,20})" if spec else "(.{1,300}?)" if name else "")
                for text, name, spec, _ in parts
            )
            names = [(name, bool(spec)) for _, name, spec, _ in parts if name]
            patterns.append((own, code, re.compile(pattern), names))
    return [pattern[1:] for pattern in sorted(patterns, key=lambda one: -one[0])]


@lru_cache(maxsize=1024)
def _recognised(english: str) -> Failure | None:
    """The failure behind a message that the first release stored as text."""
    for code, pattern, names in _english_patterns():
        if found := pattern.fullmatch(english):
            parameters: dict[str, Value] = {}
            for (name, is_number), text in zip(names, found.groups(), strict=True):
                if is_number:
                    parameters[name] = int(text.replace(",", ""))
                elif name == "reason" and text.isascii():
                    parameters[name] = _recognised(text) or Failure(
                        "stored_message", {"text": text}
                    )
                else:
                    parameters[name] = text.strip("'")
            return Failure(code, parameters)
    return None


def joined(failures: Iterable[Failure]) -> Failure:
    """One failure that tells each of one or more in turn."""
    return reduce(lambda first, then: failure("several", first=first, then=then), failures)
