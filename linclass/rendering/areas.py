"""Rectangles of pixels, which say where a picture has changed."""

from collections.abc import Iterable
from typing import NamedTuple


class PixelBox(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns in an array of pixels."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def overlaps(self, other: "PixelBox") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def joined(self, other: "PixelBox") -> "PixelBox":
        """The smallest area that holds both."""
        return PixelBox(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


def merged(areas: Iterable[PixelBox]) -> list[PixelBox]:
    """Areas that do not overlap, and that cover these."""
    done: list[PixelBox] = []
    for area in areas:
        merge_into(done, area)
    return done


def merge_into(areas: list[PixelBox], area: PixelBox) -> None:
    """Add one to a list of areas that do not overlap, joining it with those that it meets."""
    left, top, right, bottom = area
    for other in areas:
        if other.left <= left and right <= other.right and other.top <= top and bottom <= other.bottom:
            return
    while met := next(filter(area.overlaps, areas), None):
        areas.remove(met)
        area = area.joined(met)
    areas.append(area)
