"""Where a label goes, among the things that it could be mistaken to name."""

import numpy as np
import pytest

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.drawing.labelling import arranged
from linclass_scenes.drawing.lettering import lettering_of
from linclass_scenes.views.marks import Dots, Label, Lines, Walls
from linclass_scenes.views.shot import overlay
from linclass_scenes.words.text import Text

POINT = np.array([900.0, 500.0])


def placed(others, **options):
    """The pixels that a label of the point covers."""
    plot = arranged({"plot": overlay(others | {"name": Label(POINT, Text.of("name"), **options)})})["plot"]
    return lettering_of(plot.marks["name"], plot).padded()


def gap(box: Rectangle, point):
    return np.abs(point - np.clip(point, (box.x0, box.y0), (box.x1, box.y1))).max()


def test_a_label_stands_beside_its_point_but_an_areas_name_on_it():
    assert 8 < gap(placed({}), POINT) < 30
    assert gap(placed({}, centred=True), POINT) == 0


@pytest.mark.parametrize("side", [1, -1])
def test_a_label_stays_on_its_points_side_of_a_line(side):
    wall = Walls(np.array([(-POINT[0] - 5 * side, 1, 0)]), 5)
    segment = Lines(POINT + np.array([(5 * side, 300), (5 * side, -300)]), 2.8, dashed=True)
    for line in wall, segment:
        assert side * (placed({"line": line}).centre[0] - POINT[0]) < 0


def test_a_label_does_not_stand_next_to_another_dot():
    usual = placed({})
    neighbour = np.array([usual.x1 + 20, usual.centre[1]])
    assert gap(placed({"other": Dots(neighbour[None])}), neighbour) > 30
