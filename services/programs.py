"""Where the servers' programs come from: this machine, or else conda-forge."""

import os
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

# Not the home folder, which the unprivileged user that runs root's servers cannot read.
SHARED = Path("/var/tmp")


class ServiceError(Exception):
    """A server cannot be installed or started. The message says why."""


def program(name: str, package: str) -> Path:
    """The program on the PATH if there is one, or else the one in a conda-forge package."""
    found = shutil.which(name)
    return Path(found).resolve() if found else install(package) / "bin" / name


def install(package: str) -> Path:
    """The folder of a conda-forge package, installed once for all checkouts."""
    cache = Path(os.environ.get("SERVICES_CACHE") or SHARED / f"leian-services-{os.getuid()}")
    cache.mkdir(parents=True, exist_ok=True)
    if cache.stat().st_uid != os.getuid():
        raise ServiceError(f"{cache} is another user's: set SERVICES_CACHE to a folder of yours")
    cache.chmod(0o755)
    prefix = cache.absolute() / package.replace("=", "-")
    done = prefix / ".installed"
    with FileLock(f"{prefix}.lock"):
        if not done.exists():
            _create(prefix, package)
            done.touch()
    return prefix


def _create(prefix: Path, package: str) -> None:
    if not shutil.which("micromamba"):
        raise ServiceError(f"{package} is not installed, and there is no micromamba to install it")
    shutil.rmtree(prefix, ignore_errors=True)
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix)]
    command += ["--override-channels", "--channel", "conda-forge", package]
    result = subprocess.run(command, capture_output=True, text=True, umask=0o022, check=False)
    if result.returncode:
        raise ServiceError(f"micromamba could not install {package}: {result.stderr[-500:]}")
