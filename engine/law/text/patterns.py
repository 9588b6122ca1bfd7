"""Patterns that are compiled when first used.

A class of Chinese characters is slow to compile, and a command uses few of the parser's patterns.
"""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = found = getattr(re.compile(self.pattern, self._flags), name)
        return found


def deferred(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use its methods: the functions of `re` take only a pattern that is already compiled."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
