"""The parser's version, derived from all that a reading depends on."""

import hashlib
from functools import cache
from pathlib import Path

_SOURCES = (".py", ".toml", ".txt")
_NEVER_STORED = (
    "drafts/",
    "points/",
)


def digest(folder: Path, without: tuple[str, ...] = ()) -> str:
    """A hash of the code and tables in a folder, whatever line ends the checkout has."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    found = hashlib.sha256()
    for name in sorted(name for name in paths if name.endswith(_SOURCES)):
        if name.startswith(without):
            continue
        found.update(f"{name}\0{paths[name].read_text('utf-8')}\0".encode())
    return found.hexdigest()[:12]


@cache
def parser_version() -> str:
    return digest(Path(__file__).parent, _NEVER_STORED)
