"""Path data traces the same curves as the ink that it is made from."""

import re

import numpy as np
import pytest

from linclass_scenes.drawing.forms import Segments
from linclass_scenes.drawing.ink import SHAPES
from linclass_scenes.drawing.svg import FINENESS, path_data
from linclass_scenes.drawing.typeset import typeset


def curves_of(data):
    curves = []
    for command, numbers in re.findall("([Mlc])([^Mlc]+)", data):
        points = np.array(numbers.split(), dtype=int).reshape(-1, 2) / FINENESS
        if command == "M":
            here = points[0]
        else:
            corners = np.vstack([here, here + points])
            curves.append(corners if command == "c" else Segments(corners).curves)
            here = curves[-1][-1]
    return np.vstack(curves)


@pytest.mark.parametrize(
    ("curves", "moves"),
    [
        (np.vstack([9 * SHAPES["circle"] + 100.04, 9 * SHAPES["square"] - 7]), 2),
        (Segments(np.array([[(0, 0), (5, 5)], [(5, 5), (900, 2)], [(1, 1), (1, 8)]])).curves, 2),
        (30 * typeset("$a^T y_8$").curves[0], 7),
    ],
)
def test_path_data_is_true_to_a_tenth_of_a_pixel(curves, moves):
    assert curves_of(path_data(curves)) == pytest.approx(curves, abs=0.051)
    assert path_data(curves).count("M") == moves
