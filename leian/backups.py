"""A backup is a zip of one SQLite file, whichever database it came from. The zip has its CRC."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.backends import Backends
from engine.errors import InputError, SetupError
from engine.faults import system_fault
from engine.progress import Progress
from engine.store import copying, data_folder, judgments, searches, watches
from engine.store.database import FILE, Database

_COMMENT = b"Leian backup"


@dataclass(frozen=True)
class Backup:
    """What a backup file holds."""

    file: str
    judgments: int
    searches: int
    saved_searches: int


def back_up(backends: Backends, file: Path, progress: Progress) -> Backup:
    from leian.exports import targets

    database, data_dir = backends.database, backends.settings.data_dir
    if file.is_dir() or not file.parent.is_dir():
        raise InputError("export_no_folder", path=file)
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise InputError("backup_would_overwrite", path=file)
    with database.read() as connection:
        if copying.is_empty(connection):  # from the wrong folder, it would replace a good backup
            raise InputError("backup_of_nothing", database=database.name)
    data_folder.sweep(data_dir)
    with data_folder.scratch(data_dir, "backup") as folder:
        copying.to_folder(database, folder, progress)
        with closing(copying.open_folder(folder)) as copy:
            held = _described(copy, file)
        with targets.whole_or_not_at_all(file) as draft, draft.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.comment = _COMMENT
                archive.write(folder / FILE, FILE)
            stream.flush()
            os.fsync(stream.fileno())
    return held


def restore(backends: Backends, file: Path, overwrite: bool, progress: Progress) -> Backup:
    if not _is_backup(file):
        raise InputError("backup_unreadable", path=file)
    database = backends.database
    with database.read() as connection:
        if not overwrite and not copying.is_empty(connection):  # say so before unpacking
            raise InputError("restore_would_overwrite", database=database.name)
    with _unpacked(file, backends.settings.data_dir) as copy:
        copying.replace_contents(database, copy, progress, overwrite)
        return _described(copy, file)


def _is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.comment == _COMMENT and archive.namelist() == [FILE]
    except zipfile.BadZipFile:
        return False
    except OSError as error:
        raise InputError("path_unusable", path=file, reason=system_fault(error)) from error


@contextmanager
def _unpacked(file: Path, data_dir: Path) -> Iterator[Database]:
    with data_folder.scratch(data_dir, "restore") as folder:
        try:
            with zipfile.ZipFile(file) as archive:
                archive.extract(FILE, folder)
            copy = copying.open_folder(folder)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise InputError("backup_unreadable", path=file) from None
        except SetupError:
            raise InputError("backup_newer", path=file) from None
        with closing(copy):
            yield copy


def _described(copy: Database, file: Path) -> Backup:
    with copy.read() as connection:
        counts = (count(connection) for count in (judgments.count, searches.count, watches.count))
        return Backup(str(file), *counts)
