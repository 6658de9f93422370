"""Our renderer against Manim's own, frame by frame."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from manim import tempconfig
from manim.renderer.cairo_renderer import CairoRenderer

from filming import frames
from linclass.rendering.canvas import Canvas
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.renderer import Renderer
from linclass_scenes.panels.stage import BareStage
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
    scene = StoryScene(film, part, renderer=Renderer(Canvas(640, 360), keeper))
    scene.stage_class = BareStage
    scene.render()
    return keeper.frames


def differing(a, b):
    """Pixels that differ by more than the rounding of an edge."""
    red, green, blue = np.moveaxis(np.maximum(a, b) - np.minimum(a, b) > 24, 2, 0)
    return np.count_nonzero(red | green | blue)


@pytest.mark.parametrize(
    ("topic", "part", "allowed"),
    [
        ("perceptron", range(10), 5),
        ("ho-kashyap", range(2, 7), 5),
        ("vectors", range(2, 6), 5),
        ("potential", range(1, 5), 50),
    ],
)
def test_frames_match_stock_manim(topic, part, allowed, tmp_path):
    """A net is drawn strand by strand, which makes the soft edges add up where two thin strands share a pixel."""
    film = RenderJob(topic, None, Look(fps=5), ".mp4").film()
    with tempconfig(SETTINGS | {"media_dir": str(tmp_path)}):
        StoryScene(film, part, renderer=(stock := Stock())).render()
        mine = ours(film, part)
    assert len(mine) == len(stock.frames) == film.cues[part[-1]].end - film.cues[part[0]].first
    assert max(differing(a, b) for a, b in zip(mine, stock.frames, strict=True)) <= allowed
    assert differing(mine[0], mine[-1]) > 1000


def test_a_scene_can_start_at_any_beat_and_never_jumps():
    film = RenderJob("region", None, Look(fps=5), ".mp4").film()
    with tempconfig(SETTINGS):
        whole = ours(film, range(8))
        for number, cue in enumerate(film.cues[1:8], 1):
            alone = ours(film, range(number, number + 1))
            assert max(differing(a, b) for a, b in zip(alone, whole[cue.first : cue.end], strict=True)) <= 5
            assert differing(whole[cue.first - 1], alone[0]) <= 5, cue.beat.name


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
