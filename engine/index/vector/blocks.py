"""A block: the compressed vectors of some consecutive rows of one cause family, in a file.

A vector is turned to the principal axes of its family and product-quantised, four values to four
bits (Jégou et al. 2011), for FAISS's fast scan (André et al. 2015): a sixteenth of its size.
"""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from engine import private_files
from engine.index.generations import write_whole
from engine.index.vector.partitions import Halves, Keys, Vectors

_VALUES_A_CODE = 4
_BITS_A_CODE = 4
_K_MEANS_ROUNDS = 10
_WHOLE = np.dtype("<i8")


@dataclass(frozen=True)
class Block:
    """The file holds each row's serial, then each row's key, then the FAISS index."""

    serials: Keys
    keys: Keys
    index: Any

    @classmethod
    def fitted(cls, sample: Halves) -> "Block":
        """An empty block, for vectors like these."""
        vectors = sample.astype(np.float32)
        width, codes = vectors.shape[1], vectors.shape[1] // _VALUES_A_CODE
        axes = np.linalg.eigh(np.cov(vectors.T, dtype=np.float32))[1].T[::-1]
        # The axes are dealt out like cards, so that each code gets a like share of the variance.
        dealt = np.arange(codes * _VALUES_A_CODE).reshape(_VALUES_A_CODE, codes)
        dealt[1:] = dealt[1:, ::-1]
        turn = faiss.LinearTransform(width, dealt.size, False)
        faiss.copy_array_to_vector(axes[dealt.T.ravel()].ravel(), turn.A)
        turn.is_trained = True
        scan = faiss.IndexPQFastScan(dealt.size, codes, _BITS_A_CODE, faiss.METRIC_INNER_PRODUCT)
        scan.pq.cp.niter = _K_MEANS_ROUNDS
        index = faiss.IndexPreTransform(turn, scan)
        index.train(vectors)
        return cls(np.empty(0, _WHOLE), np.empty(0, _WHOLE), index)

    @classmethod
    def mapped(cls, file: Path, rows: int) -> "Block":
        """FAISS copies the codes to align them, so a search holds one block at a time."""
        content = np.memmap(file, np.uint8, "r")
        serials, keys = np.frombuffer(content, _WHOLE, 2 * rows).reshape(2, rows)
        packed = content[2 * serials.nbytes :]
        reader = faiss.ZeroCopyIOReader(faiss.swig_ptr(packed), len(packed))  # type: ignore
        return cls(serials, keys, faiss.read_index(reader))

    def extended(self, serials: Keys, keys: Keys, vectors: Halves) -> "Block":
        """This takes over the index, as does `only`."""
        self.index.add(vectors.astype(np.float32))
        return Block(np.append(self.serials, serials), np.append(self.keys, keys), self.index)

    def only(self, serials: Keys) -> "Block":
        kept = np.isin(self.serials, serials)
        self.index.remove_ids(np.flatnonzero(~kept))
        return Block(self.serials[kept], self.keys[kept], self.index)

    def save(self, folder: Path) -> str:
        """Returns the file's name, which ends in its checksum."""
        numbers = np.array([self.serials, self.keys], _WHOLE)
        content = numbers.tobytes() + faiss.serialize_index(self.index).tobytes()
        name = f"{self.keys[0]}-{self.serials[0]}-{zlib.crc32(content)}.block"
        private_files.make_folder(folder)
        write_whole(folder / name, content)
        return name

    def scan(
        self, queries: Vectors, chosen: NDArray[np.bool_] | None, limit: int
    ) -> tuple[Keys, Vectors]:
        """The serials and rough scores [queries, found] of the best `limit` rows `chosen`."""
        within = None
        if chosen is not None:
            bits = np.packbits(chosen, bitorder="little")
            within = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits))  # type: ignore
        limit = min(limit, len(self.keys) if chosen is None else int(chosen.sum()))
        scores, rows = self.index.search(queries, limit, params=within)
        return self.serials[rows], scores


def checksum_holds(file: Path) -> bool:
    return file.stem.endswith(f"-{zlib.crc32(file.read_bytes())}")
