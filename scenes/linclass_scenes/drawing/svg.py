"""Paths as SVG takes them. Colours are CSS variables named after the tones, so a page can change its theme alone."""

import numpy as np

from linclass_core.numerics.arrays import Matrix
from linclass_scenes.drawing.picture import InkedPath

FINENESS = 10
"""Path data is in whole numbers, so many to a pixel."""
_COMMANDS = np.array(["c%d %d %d %d %d %d", "l%d %d", "M%d %dc%d %d %d %d %d %d", "M%d %dl%d %d"], dtype=object)


def path_data(curves: Matrix) -> str:
    """A move wherever a curve does not start at the end of the last, and a line for each curve that is straight."""
    exact = curves.reshape(-1, 4, 2) * FINENESS
    points = np.rint(exact).astype(int)
    is_straight = np.abs(np.diff(exact, 2, axis=1)).max(axis=(1, 2)) < 0.01
    is_apart = np.append(True, (points[1:, 0] != points[:-1, 3]).any(axis=1))
    points[:, 1:] -= points[:, :1]
    is_written = np.column_stack([is_apart, ~is_straight, ~is_straight, np.ones(len(points), bool)])
    template: str = "".join(_COMMANDS[2 * is_apart + is_straight])
    return template % tuple(points[is_written].ravel().tolist())


def style(path: InkedPath) -> str:
    ink, opacity = path.ink, f"{path.opacity:.3g}"
    colour = f"var(--{ink.tone.name.lower()})"
    if ink.wash:
        colour = f"color-mix(in srgb,var(--background) {ink.wash:.0%},{colour})"
    if ink.stroke:
        return f"fill:none;stroke:{colour};stroke-width:{ink.stroke * FINENESS:.0f};stroke-opacity:{opacity}"
    rim = f";stroke:var(--background);stroke-width:{ink.edge * FINENESS:.0f};stroke-opacity:{opacity}"
    return f"fill:{colour};fill-opacity:{opacity}" + (rim if ink.edge else "")
