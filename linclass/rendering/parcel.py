"""A job on its way to the workers. Its large arrays go by a file, which they all map, so memory holds them once."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

LARGE = 1_000_000
"""Bytes."""


@dataclass(frozen=True)
class Parcel:
    pickled: bytes
    arrays: list[Path]

    @classmethod
    def of(cls, contents: object, folder: Path) -> "Parcel":
        arrays: list[Path] = []

        def is_kept_inside(buffer: pickle.PickleBuffer) -> bool:
            if buffer.raw().nbytes < LARGE:
                return True
            arrays.append(folder.absolute() / f"{len(arrays)}.array")
            arrays[-1].write_bytes(buffer.raw())
            return False

        return cls(pickle.dumps(contents, protocol=5, buffer_callback=is_kept_inside), arrays)

    def opened(self) -> Any:
        return pickle.loads(self.pickled, buffers=[np.memmap(path, mode="r").data for path in self.arrays])
