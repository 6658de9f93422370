"""Our renderer against Manim's own, frame by frame."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import typst
from manim import DOWN, LEFT, RIGHT, UP, Circle, Line, ManimColor, Scene, Square, UpdateFromAlphaFunc, tempconfig
from manim.renderer.cairo_renderer import CairoRenderer
from PIL import Image

from filming import frames
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.still import Still
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.renderer import Renderer
from linclass_scenes.scenes import StoryScene

SETTINGS = {"pixel_width": 640, "pixel_height": 360, "frame_rate": 5, "dry_run": True, "disable_caching": True}
SETTINGS |= {"progress_bar": "none", "verbosity": "ERROR"}


class Stock(CairoRenderer):
    def __init__(self):
        super().__init__()
        self.frames = []

    def add_frame(self, frame, num_frames=1):
        self.frames += [frame[..., :3]] * num_frames


class Keeper:
    """Copies only the areas that are said to have changed, as the encoders do."""

    def __init__(self):
        self.frames, self.picture = [], np.zeros((360, 640, 3), np.uint8)

    def write(self, canvas, changed, frames):
        for x0, y0, x1, y1 in changed:
            self.picture[y0:y1, x0:x1] = canvas.pixels[y0:y1, x0:x1, 2::-1]
        self.frames += [self.picture.copy()] * frames

    def close(self):
        pass


def ours(film, part):
    keeper = Keeper()
    StoryScene(film, part, renderer=Renderer(Canvas(640, 360), keeper)).render()
    return keeper.frames


def differing(a, b):
    """Pixels that differ by more than the rounding of an edge."""
    return int((np.abs(a.astype(int) - b).max(axis=2) > 24).sum())


@pytest.mark.parametrize(
    ("topic", "part"), [("perceptron", range(10)), ("ho-kashyap", range(2, 7)), ("vectors", range(2, 6))]
)
def test_frames_match_stock_manim(topic, part, tmp_path):
    film = RenderJob(topic, None, Look(fps=5), ".mp4").film()
    with tempconfig(SETTINGS | {"media_dir": str(tmp_path)}):
        StoryScene(film, part, renderer=(stock := Stock())).render()
        mine = ours(film, part)
    assert len(mine) == len(stock.frames) == film.cues[part[-1]].end - film.cues[part[0]].first
    assert max(differing(a, b) for a, b in zip(mine, stock.frames, strict=True)) <= 5
    assert differing(mine[0], mine[-1]) > 1000


class Gradients(Scene):
    """Fills and strokes of two and three colours, some translucent. One moves, one fades, and one only turns."""

    def construct(self):
        self.camera.background_color = ManimColor("#10131b")
        plane = Square(6).rotate(0.3).set_stroke(width=0).set_fill(["#56b4e9", "#f0a81c", "#ff6680"], [0, 0.6, 0.2])
        ball = Circle(1.5).shift(4 * LEFT).set_stroke(["#ffffff", "#2fd49c"], 12).set_fill(["#434f6b", "#0b0d14"], 1)
        bar = Line(2 * RIGHT + 3 * UP, 6 * RIGHT + 2 * UP).set_stroke(["#ff6680", "#56b4e9"], 30)
        self.add(plane.set_sheen_direction(0.4 * RIGHT + 0.7 * DOWN), ball, bar.set_sheen_direction(RIGHT))

        def turn(mobject, alpha):
            mobject.set_sheen_direction(np.array([np.cos(3 * alpha), np.sin(3 * alpha), 0]))

        self.play(UpdateFromAlphaFunc(plane, turn))
        self.play(ball.animate.shift(3 * RIGHT), bar.animate.set_stroke(opacity=0.5))
        self.wait(0.2, frozen_frame=True)


@pytest.fixture
def stock_gradients(tmp_path):
    """Stock Manim's frames. Its settings hold until the test ends."""
    with tempconfig(SETTINGS | {"media_dir": str(tmp_path)}):
        Gradients(renderer=(stock := Stock())).render()
        yield stock.frames


def assert_alike(mine, stock):
    """Within the rounding of a colour, but for a few pixels on edges."""
    errors = np.abs(np.asarray(mine, int) - stock).max(axis=2)
    assert (errors > 1).sum() <= 20
    assert errors.max() <= 24


def test_gradients_match_stock_manim(stock_gradients):
    Gradients(renderer=Renderer(Canvas(640, 360), keeper := Keeper())).render()
    assert differing(stock_gradients[0], stock_gradients[3]) > 1000
    for mine, stock in zip(keeper.frames, stock_gradients, strict=True):
        assert_alike(mine, stock)


def test_stills_hold_the_same_gradients(stock_gradients, tmp_path):
    png, svg = tmp_path / "a.png", tmp_path / "a.svg"
    for path in png, svg:
        Gradients(renderer=Renderer(Canvas(640, 360), Still(path))).render()
    assert_alike(Image.open(png), stock_gradients[-1])
    assert "<image" not in svg.read_text()
    # Typst reads the SVG without cairo, and so smooths edges in its own way.
    page = b'#set page(width: 640pt, height: 360pt, margin: 0pt)\n#image("a.svg", width: 100%)'
    drawn = Image.open(BytesIO(typst.compile(page, root=tmp_path, format="png", ppi=72))).convert("RGB")
    assert np.quantile(np.abs(np.asarray(drawn, int) - stock_gradients[-1]), 0.99) <= 2


def test_a_scene_can_start_at_any_beat_and_never_jumps():
    film = RenderJob("region", None, Look(fps=5), ".mp4").film()
    with tempconfig(SETTINGS):
        whole = ours(film, range(8))
        for number, cue in enumerate(film.cues[1:8], 1):
            alone = ours(film, range(number, number + 1))
            assert max(differing(a, b) for a, b in zip(alone, whole[cue.first : cue.end], strict=True)) <= 5
            assert differing(whole[cue.first - 1], alone[0]) <= 5


def test_the_example_scene_renders_under_the_stock_command(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "own_scene.py"
    command = [
        sys.executable,
        "-m",
        "manim",
        "-r",
        "320,180",
        "--fps",
        "5",
        "--media_dir",
        tmp_path,
        example,
        "TwoRates",
    ]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    pictures = frames(next(tmp_path.rglob("TwoRates.mp4")))
    left, right = pictures[-1][27:126, 18:155], pictures[-1][27:126, 171:308]
    assert min(left.mean(), right.mean()) > 25
    assert differing(pictures[-1], pictures[-14]) > 100
