"""Redrawing a part of the picture, or drawing through a stencil, gives the picture that drawing afresh gives."""

import numpy as np
import pytest

from linclass.rendering.canvas import Canvas
from linclass.rendering.figures import FigureMaker
from linclass_scenes.drawing.forms import Polygons, Segments, segments_of
from linclass_scenes.drawing.ink import Ink
from linclass_scenes.drawing.picture import InkedPath
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import Tone

TRIANGLE = np.array([(110.0, 110), (400, 140), (130, 300)])


def outline(shift=0.0):
    return Ink(Segments(segments_of(TRIANGLE[[0, 1, 2, 0]] + shift)), Tone.TEXT, stroke=44)


def last_picture(*pictures):
    """Each is a list of inks with their opacities."""
    canvas, maker = Canvas(1920, 1080), FigureMaker(THEMES["dark"])
    canvas.begin((0, 0, 0))
    for inks in pictures:
        canvas.show(maker.figures(InkedPath("plot", "mark", 0, ink, opacity) for ink, opacity in inks))
    return canvas.pixels[:500, :600].astype(int)


def test_a_wide_line_that_moves_leaves_nothing_behind():
    moved = [(outline(70), 1.0)]
    assert np.array_equal(last_picture([(outline(), 1.0)], moved), last_picture(moved))


def test_a_line_that_fades_in_ends_as_it_is_drawn_at_once():
    line = outline()
    faded_in = last_picture(*([(line, opacity)] for opacity in (0.2, 0.4, 0.6, 1.0)))
    assert np.abs(faded_in - last_picture([(line, 1.0)])).max() <= 2


def test_figures_that_only_change_places_in_the_pile_are_redrawn():
    first, second = (
        (Ink(Polygons([TRIANGLE + shift]), tone), 1.0) for shift, tone in ((0, Tone.FIRST), (30, Tone.SECOND))
    )
    assert np.array_equal(last_picture([first, second], [second, first]), last_picture([second, first]))
    assert not np.array_equal(last_picture([first, second]), last_picture([second, first]))


@pytest.mark.parametrize("corner", TRIANGLE.tolist())
def test_a_path_that_comes_round_is_joined_at_every_corner(corner):
    outward = corner - TRIANGLE.mean(axis=0)
    x, y = (corner + 17 * outward / np.linalg.norm(outward)).astype(int)
    assert last_picture([(outline(), 1.0)])[y, x, :3].min() > 200
