"""An upload lies in a scratch folder until its rows are staged, and is known by its name alone."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from fastapi import UploadFile

from engine import private_files
from engine.progress import Progress
from engine.store import data_folder
from indexer.ingest import IngestOptions
from indexer.readers import ReadOptions
from leian.http.problems import paths_hidden
from workers.submitting import Submitter

_PURPOSE = "upload"
_FOLDER = re.compile(rf".*?leian-{_PURPOSE}-\w+[/\\]")
_UNFIT = re.compile(r'[\x00-\x1f\ud800-\udfff<>:"|?*]')
# File systems allow 255 bytes, and a character takes up to four.
_NAME_CHARACTERS = 60


@contextmanager
def all_saved(data_dir: Path, uploads: Sequence[UploadFile]) -> Iterator[list[Path]]:
    with data_folder.scratch(data_dir, _PURPOSE) as folder, paths_hidden(folder):
        yield [_save(folder, upload) for upload in uploads]


@contextmanager
def saved(data_dir: Path, upload: UploadFile) -> Iterator[Path]:
    with all_saved(data_dir, [upload]) as (path,):
        yield path


def _save(folder: Path, upload: UploadFile) -> Path:
    """A second file of one name is told apart by a number."""
    name = PureWindowsPath(_UNFIT.sub("_", upload.filename or "")).name[-_NAME_CHARACTERS:]
    named = Path(folder, name if name.strip(". ") else "upload")
    numbered = (named.with_name(f"{named.stem} ({n}){named.suffix}") for n in count(2))
    path = next(one for one in chain([named], numbered) if not one.exists())
    with open(path, "wb", opener=private_files.opener) as file:
        shutil.copyfileobj(upload.file, file)
    return path


class UploadSubmitter(Submitter):
    def ingest(
        self,
        paths: Sequence[Path],
        reading: ReadOptions,
        options: IngestOptions,
        progress: Progress,
    ) -> int:
        """Two uploads of one name are two sources, so neither revises the other's ids."""
        return super().ingest(paths, reading, replace(options, base=str(paths[0].parent)), progress)

    def file_name(self, path: str) -> str:
        return _FOLDER.sub("", path, count=1)
