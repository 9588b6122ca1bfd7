"""Keep the rows of each large family in blocks, and the blocks true to the rows.

The rows are the truth. A block is written under a new name, then listed, and only then is the one
before it removed, so a crash at any point leaves work that is `due`, and no damage.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from engine.errors import UnavailableError
from engine.index import integrity
from engine.index.vector.blocks import Block, checksum_holds
from engine.index.vector.vector_file import Listed, Snapshot, Tally, VectorFile

Result = TypeVar("Result")

# A family is compressed from this size, where its exact vectors would take 13 MB in each process.
_LARGE = 20_000
# From then on, its new rows join a block this many at a time.
_MOST_LOOSE = 2_048
_ROWS_A_BLOCK = 131_072
_SAMPLE = 4_096
# A search passes over stale rows. A block is written again without them once they are this share.
_MOST_STALE = 0.125


def _too_loose(tally: Tally) -> bool:
    return tally.loose >= (_MOST_LOOSE if tally.blocks else _LARGE)


def _too_stale(block: Listed, erasing: bool) -> bool:
    return block.stale > (0 if erasing else _MOST_STALE * block.rows)


class Compression:
    def __init__(self, folder: Path, file: VectorFile) -> None:
        self._folder, self._file = folder, file

    def open(self, listed: Listed) -> Block:
        """Only inside `read`."""
        try:
            return Block.mapped(self._folder / listed.name, listed.rows)
        except (RuntimeError, ValueError) as error:
            self._file.condemn(error)

    def read(self, reader: Callable[[Snapshot], Result]) -> Result:
        """Run `reader` on a snapshot, and again if the writer replaced a block meanwhile."""
        while True:
            try:
                with self._file.snapshot() as snapshot:
                    return reader(snapshot)
            except FileNotFoundError as error:
                with self._file.snapshot() as snapshot:
                    if Path(error.filename) in self._files(snapshot):
                        self._file.condemn(error)

    def intact(self, thorough: bool) -> bool:
        return self.read(
            lambda now: integrity.all_pass(self._folder, self._files(now), checksum_holds, thorough)
        )

    def due(self) -> bool:
        with self._file.snapshot() as snapshot:
            large = snapshot.families_from(_LARGE)
            return snapshot.erasing() or any(
                _too_loose(tally) or any(_too_stale(block, False) for block in tally.blocks)
                for tally in (snapshot.tallies(large).values() if large else ())
            )

    def keep_up(self) -> None:
        """Do all that is due. The caller is the only writer."""
        with self._file.snapshot() as snapshot:
            erasing, tallies = snapshot.erasing(), snapshot.tallies()
        try:
            for family, tally in tallies.items():
                for block in tally.blocks:
                    if _too_stale(block, erasing):
                        self._prune(block)
                while _too_loose(tally):
                    tally = self._absorb(family)
            self._sweep()
        except FileNotFoundError as error:
            self._file.condemn(error)
        except OSError as error:
            folder = self._folder.parents[1]
            raise UnavailableError(
                "vector_index_unavailable", folder=folder, reason=error
            ) from error
        if erasing:
            self._file.erased()

    def _prune(self, old: Listed) -> None:
        with self._file.snapshot() as snapshot:
            serials = snapshot.serials_of(old)
        new = None
        if len(serials):
            name = self._verified(old).only(serials).save(self._folder)
            new = replace(old, name=name, rows=len(serials), stale=0)
        self._file.relist(old, new)

    def _absorb(self, family: str) -> Tally:
        """Put loose rows into the last block, or into a new one if that is full."""
        with self._file.snapshot() as snapshot:
            tally = snapshot.tallies([family])[family]
            if tally.blocks and (last := tally.blocks[-1]).rows < _ROWS_A_BLOCK:
                old, listed, block = last, last, self._verified(last)
            else:
                old, listed = None, Listed(tally.family, tally.compressed, 0, "", 0)
                block = Block.fitted(snapshot.latest(tally.family, _SAMPLE).vectors)
            for rows in snapshot.rows(tally.family, tally.compressed, _ROWS_A_BLOCK - listed.rows):
                block = block.extended(*rows)
        stop, name = int(block.serials[-1]) + 1, block.save(self._folder)
        self._file.relist(old, replace(listed, stop=stop, name=name, rows=len(block.keys)))
        with self._file.snapshot() as snapshot:
            return snapshot.tallies([family])[family]

    def _verified(self, listed: Listed) -> Block:
        """Saving a damaged block would give it a good checksum."""
        if not checksum_holds(self._folder / listed.name):
            self._file.condemn(ValueError("wrong checksum"))
        return self.open(listed)

    def _files(self, snapshot: Snapshot) -> list[Path]:
        return [self._folder / name for name in snapshot.block_names()]

    def _sweep(self) -> None:
        """One that a search has open on Windows goes next time."""
        with self._file.snapshot() as snapshot:
            unlisted = set(self._folder.glob("*.block*")) - set(self._files(snapshot))
        for file in unlisted:
            with suppress(OSError):
                file.unlink()
