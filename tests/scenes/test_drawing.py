"""Depth, the moving camera, travelling terms and the spotlight."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.space import Camera, at_height
from linclass_scenes.drawing.depth import in_drawing_order
from linclass_scenes.drawing.ink import SHAPES
from linclass_scenes.drawing.picture import Painter
from linclass_scenes.panels.stage import Stage
from linclass_scenes.views.blend import Blend
from linclass_scenes.views.marks import Dots, Formula, Label, Lines, Pane, Side
from linclass_scenes.views.shot import STAGE, Plot, overlay
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.text import Text, Tone

WINDOW = Rectangle.square(2)
POST = {
    "post": Lines(np.array([(-1.0, 0, 0), (1, 0, 0)])),
    "dots": Dots(np.array([(-1.0, 0, 0), (0, 0.5, 0), (1, 0, 0)])),
    "floor": Pane(at_height(Rectangle.square(1).corners)),
}


@pytest.mark.parametrize(("elevation", "behind"), [(0.4, -1), (-0.4, 1)])
def test_what_is_behind_a_pane_is_drawn_before_it_and_what_lies_on_it_after(elevation, behind):
    order = in_drawing_order(Plot(STAGE, WINDOW, POST, camera=Camera(0.3, elevation)))
    assert [name for name, _ in order] == ["post", "dots", "floor", "post", "dots"]
    heights = [sorted(mark.points[..., 0].round(4).ravel().tolist()) for _, mark in order]
    assert heights[:2] == [sorted([behind, 0]), [behind]]
    assert heights[3:] == [sorted([-behind, 0])] * 2


def test_a_nearer_square_is_drawn_over_a_circle():
    marks = {"class 2": Dots(np.array([(0, 0, -1.0)]), shape="square"), "class 1": Dots(np.array([(0, 0, 1.0)]))}
    for azimuth, top in (0.0, "square"), (np.pi, "circle"):
        assert in_drawing_order(Plot(STAGE, WINDOW, marks, camera=Camera(azimuth, 0.0)))[-1][1].shape == top


def test_a_glide_between_two_views_turns_the_camera_and_hides_what_is_true_of_one_view_alone():
    marks = POST | {"side": Side(np.array([0.0, 1, 0]))}
    before, after = ({"plot": Plot(STAGE, WINDOW, marks, camera=Camera(azimuth, 0.2))} for azimuth in (0.0, 1.0))
    midway = Blend(before, after)(0.5)["plot"]
    assert midway.camera == Camera(0.5, 0.2) and midway.marks.keys() == POST.keys()


def test_a_zoom_keeps_its_pace_and_its_fixed_point():
    near = Plot(STAGE, Rectangle(1, 1.04, 1, 1.04), {})
    far = replace(near, window=Rectangle(1, 5, 1, 5))
    assert Blend({"plot": far}, {"plot": near})(0.5)["plot"].window == pytest.approx((1, 1.4, 1, 1.4))


def test_terms_that_two_formulas_share_travel_at_full_strength_while_the_rest_fade():
    math = BOOKS["bian"].math
    before, after = (
        {"working": overlay({"line": Formula(math(template).display, offset=place)})}
        for template, place in (("{Ya} > 0", (400.0, 300.0)), ("{Ya} = {b}", (1400.0, 700.0)))
    )

    def weights_at(t):
        paths = Painter().paths(Blend(before, after)(t))
        (a,) = (path for path in paths if path.ink.tone == Tone.WEIGHTS)
        return a.ink.form.curves.mean(axis=0), a.opacity, sum(len(path.ink.form.curves) for path in paths)

    (start, _, whole), (middle, opacity, travelling), (end, _, _) = map(weights_at, (0.0, 0.5, 1.0))
    assert middle == pytest.approx((start + end) / 2) and opacity == 1 and travelling < whole


def test_the_spotlight_dims_all_else():
    plot = Plot(STAGE, WINDOW, POST | {"name": Label(np.zeros(3), Text.of("name"))}).spotlight("dots")
    assert {name: mark.opacity for name, mark in plot.marks.items()} == {"post": 0.3, "dots": 1, "floor": 0.3}


@pytest.mark.parametrize("shape", ["square", "triangle", "down", "plus", "cross", "star", "pentagon", "left", "right"])
def test_a_marker_is_centred_and_weighs_about_as_much_as_a_circle(shape):
    x, y = SHAPES[shape][::4].T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(np.pi, rel=0.15)
    assert (x.mean(), y.mean()) == pytest.approx((0, 0))


def test_a_hollow_marker_is_an_outline_over_the_background():
    dots = Dots(np.zeros((1, 2)), shape="star", hollow=True, tone=Tone.CLASS_7)
    inside, outline = (path.ink for path in Painter().paths({"plot": Plot(STAGE, WINDOW, {"dot": dots}, backdrop=0)}))
    assert (inside.tone, inside.stroke, outline.tone) == (Tone.BACKGROUND, 0, Tone.CLASS_7) and outline.stroke > 1


def test_a_theme_is_a_value():
    stage = Stage(
        {"plot": Plot(STAGE, WINDOW, {"dot": Dots(np.zeros((1, 2)), tone=Tone.FIRST)})},
        replace(THEMES["light"], first="#003d7c"),
    )
    assert stage.parts("plot", "dot")[0].get_fill_color().to_hex().lower() == "#003d7c"


def test_a_story_becomes_paths_without_manim():
    code = """
import sys
from linclass_scenes.drawing.picture import Painter
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.timeline.playback import at_pause
from linclass_scenes.words.script import Script
beat = tell("discriminant", None, StoryOptions(Script()))[2]
print(len(Painter().paths(at_pause(beat))) > 20, "manim" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True False\n"
