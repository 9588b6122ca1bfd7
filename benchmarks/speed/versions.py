"""This version and the release, each run in processes of its own by the same interpreter."""

import json
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

RELEASE = "05f36e6"
_ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Version:
    """`source` holds its code, and `folder` its data."""

    source: Path
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """No setting of the caller's, and compiled code is kept, as it is once installed."""
        ignored = ("LEIAN_", "PYTHONDONTWRITEBYTECODE")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        return kept | {"PYTHONPATH": os.pathsep.join(map(str, (self.source, self.folder)))}

    def start(self, *arguments: object, **options: Any) -> "subprocess.Popen[str]":
        command = [sys.executable, "-P", *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True, **options
        )

    def run(self, *arguments: object) -> str:
        with self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate()
        if process.returncode:
            sys.exit(f"{self.source}: {errors}")
        return output

    def timed(self, name: str, *arguments: object) -> Any:
        """What the function `name` of `timed.py` returns."""
        return json.loads(self.run(Path(__file__).with_name("timed.py"), name, *arguments))


def both(work: Path) -> tuple[Version, Version]:
    """This version, and the release as git has it."""
    if not (source := work / RELEASE).exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(source, filter="data")
    versions = Version(_ROOT, work / "ours"), Version(source, work / "release")
    for version in versions:
        if not version.folder.exists():
            version.folder.mkdir()
            (version.folder / "leian_migrations").symlink_to(version.source / "migrations")
    return versions
