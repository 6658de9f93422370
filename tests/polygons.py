"""An independent answer to "is this point in that polygon?"."""

import numpy as np


def contains(polygon, points):
    """By the even-odd rule."""
    start, end = polygon[None], np.roll(polygon, -1, axis=0)[None]
    x, y = points[:, :1], points[:, 1:]
    crosses = (start[..., 1] > y) != (end[..., 1] > y)
    rise = np.where(crosses, end[..., 1] - start[..., 1], 1)
    return (crosses & (x < start[..., 0] + (y - start[..., 1]) * (end[..., 0] - start[..., 0]) / rise)).sum(
        axis=1
    ) % 2 == 1
