"""A few colours that stand for all those of some pictures. A colour is the number 0xRRGGBB."""

from dataclasses import dataclass

import numpy as np

ALL_COLOURS = 1 << 24


@dataclass(frozen=True, eq=False)
class Palette:
    rgb: np.ndarray
    """A row of red, green and blue for each entry."""
    nearest: np.ndarray
    """For each colour that occurs, its entry."""

    @classmethod
    def of(cls, counts: np.ndarray, size: int) -> "Palette":
        """The palette for pictures with `counts[colour]` pixels of each colour.

        Each entry is the colour that the earlier ones serve worst. Entries are never averages, so backgrounds and
        other flat colours are exact. A gradient gets entries by its area, and the edges of text by their contrast.
        """
        colours = np.flatnonzero(counts)
        weights = counts[colours]
        channels = np.array([colours >> 16, colours >> 8 & 255, colours & 255], np.float32)
        errors = np.full(len(colours), np.inf, np.float32)
        entries = np.zeros(len(colours), np.uint8)
        chosen: list[int] = []
        while len(chosen) < size and errors.any():
            worst = int(np.argmax(weights * errors if chosen else weights))
            distances = np.square(channels - channels[:, [worst]]).sum(axis=0)
            entries[distances < errors] = len(chosen)
            errors = np.minimum(errors, distances)
            chosen.append(worst)
        nearest = np.zeros(ALL_COLOURS, np.uint8)
        nearest[colours] = entries
        return cls(channels[:, chosen].T.astype(np.uint8), nearest)
