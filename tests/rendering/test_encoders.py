"""Decoded frames against the lossless ones that went in, and the streams against their formats' rules."""

from itertools import pairwise

import av
import numpy as np
import pytest
from manim import DOWN, RIGHT, UP, Circle, Line, ManimColor, Rotate, Scene, Square, Typst, VGroup, tempconfig
from PIL import Image, ImageSequence

import linclass
from filming import frames
from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.clip import Clip
from linclass.rendering.encoders.gif import GifClip, join_gif
from linclass.rendering.look import QUALITIES, Quality
from linclass.rendering.renderer import Renderer

QUALITY = Quality(640, 360, fps=50)
MOVING = 44
FORMULA = PixelBox(0, 272, 640, 360)
"""Nothing else comes near it."""
FADED = 22
"""The first frame without the formula."""


class Fading(Scene):
    """A formula fades out, while shaded and translucent shapes go on turning above it."""

    def construct(self):
        self.camera.background_color = ManimColor("#10131b")
        formula = Typst("$a(k + 1) = a(k) + rho y = (3.0, -3.8, 1.3)$", color="#c9b4ff").scale_to_fit_width(12)
        plane = Square(3.4).set_stroke("#c9b4ff", 2).set_fill("#56b4e9", 0.3)
        # Shaded by discs within discs, as the films' globe is.
        discs = (
            Circle(2 - k / 16, stroke_width=0).set_fill(ManimColor((k + 12, k + 14, k + 30)), 1) for k in range(32)
        )
        globe = VGroup(*discs)
        line = Line(DOWN, UP, color="#2fd49c").shift(4 * RIGHT + 1.4 * UP)
        self.add(formula.shift(3 * DOWN), globe.shift(4 * RIGHT + 1.4 * UP), plane.shift(1.4 * UP - 2 * RIGHT), line)
        fade = formula.animate(run_time=FADED / QUALITY.fps).set_opacity(0)
        self.play(fade, *(Rotate(shape, 0.6, run_time=MOVING / QUALITY.fps) for shape in (plane, line)))
        self.wait(0.2, frozen_frame=True)


class Copying:
    """A sink that keeps the lossless frames, and passes them on to others."""

    def __init__(self, *sinks):
        self.sinks, self.frames = sinks, []

    def write(self, canvas, changed, frames):
        self.frames += [canvas.pixels[..., 2::-1].astype(int)] * frames
        for sink in self.sinks:
            sink.write(canvas, changed, frames)

    def close(self):
        for sink in self.sinks:
            sink.close()


def gif_frames(path):
    with Image.open(path) as image:
        return [
            np.asarray(frame.convert("RGB"))
            for frame in ImageSequence.Iterator(image)
            for _ in range(frame.info["duration"] * QUALITY.fps // 1000)
        ]


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    """The frames of the scene, lossless and from each kind of file."""
    folder = tmp_path_factory.mktemp("fading")
    clips = [Clip(folder / name, QUALITY, first_frame=1, pause=MOVING) for name in ("a.mp4", "a.webm")]
    sink = Copying(*clips, GifClip(folder / "clip.gif", QUALITY, first_frame=0))
    settings = {"pixel_width": QUALITY.width, "pixel_height": QUALITY.height, "frame_rate": QUALITY.fps}
    with tempconfig(settings | {"progress_bar": "none", "verbosity": "ERROR", "media_dir": str(folder)}):
        Fading(renderer=Renderer(Canvas(QUALITY.width, QUALITY.height), sink)).render()
    join_gif([folder / "clip.gif"], folder / "a.gif", QUALITY)
    return {
        "lossless": sink.frames,
        "mp4": frames(folder / "a.mp4"),
        "webm": frames(folder / "a.webm"),
        "gif": gif_frames(folder / "a.gif"),
    }


@pytest.mark.parametrize(("kind", "allowed"), [("mp4", 2), ("webm", 2), ("gif", 0)])
def test_what_has_faded_out_leaves_no_ghost(films, kind, allowed):
    """A tenth of a second later, and from then on."""

    def unevenness(frame):
        return np.ptp(frame[FORMULA.slices], axis=(0, 1)).max()

    assert unevenness(films[kind][0]) > 150
    assert unevenness(films["lossless"][FADED]) == 0
    assert max(map(unevenness, films[kind][FADED + QUALITY.fps // 10 :])) <= allowed


@pytest.mark.parametrize(("kind", "allowed"), [("mp4", 5), ("webm", 5), ("gif", 3)])
def test_shading_keeps_its_colours_in_every_frame(films, kind, allowed):
    for lossless, decoded in zip(films["lossless"], films[kind], strict=True):
        tiles = lossless.reshape(45, 8, 80, 8, 3)
        steps = np.ptp(tiles, axis=(1, 3)).max(axis=2)
        shaded = (steps > 0) & (steps < 8)
        errors = np.abs(decoded - lossless).reshape(tiles.shape).max(axis=4).swapaxes(1, 2)
        assert shaded.sum() > 300
        assert np.quantile(errors[shaded], 0.95) <= allowed


def test_a_gif_keeps_its_background_exact(films):
    assert {tuple(frame[0, 0]) for frame in films["gif"]} == {(0x10, 0x13, 0x1B)}


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
@pytest.mark.parametrize("name", ["draft", "1080p"])
def test_a_pause_repeats_any_picture_exactly_in_coded_frames(suffix, name, tmp_path):
    quality, path = QUALITIES[name], tmp_path / f"pause{suffix}"
    canvas = Canvas(quality.width, quality.height)
    canvas.pixels[:] = np.random.default_rng(1).integers(0, 256, canvas.pixels.shape)
    clip = Clip(path, quality, first_frame=0, pause=0)
    clip.write(canvas, [PixelBox(0, 0, quality.width, quality.height)], 19)
    clip.close()
    with av.open(str(path)) as container:
        packets = [packet for packet in container.demux() if packet.size]
        pictures = [frame.to_ndarray().tobytes() for packet in packets for frame in packet.decode()]
    assert (len(pictures), len(set(pictures))) == (19, 1)
    # VP9's show_existing_frame, which Firefox reads back blank, is a packet of one byte.
    assert all(1 < packet.size < 100 for packet in packets[1:])


def idr_pic_id(packet):
    """From the slice header of an H.264 keyframe (section 7.3.3 of the standard), or None for another frame."""
    data = bytes(packet)
    while data[4] & 31 not in (1, 5):
        data = data[4 + int.from_bytes(data[:4]) :]
    if data[4] & 31 == 1:
        return None
    bits = iter(np.unpackbits(np.frombuffer(data[5:13], np.uint8)).tolist())

    def fixed(length):
        return sum(next(bits) << place for place in reversed(range(length)))

    def golomb():
        zeros = 0
        while not next(bits):
            zeros += 1
        return (1 << zeros) - 1 + fixed(zeros)

    first_block, slice_type, parameter_set, frame_number = golomb(), golomb(), golomb(), fixed(4)
    assert (first_block, slice_type, parameter_set, frame_number) == (0, 7, 0, 0)
    return golomb()


def test_keyframes_in_a_row_have_different_numbers(tmp_path):
    film = linclass.render("perceptron", tmp_path / "a.mp4", quality="draft", fps=1, duration=10)
    with av.open(str(film.path)) as container:
        numbers = [idr_pic_id(packet) for packet in container.demux() if packet.size]
    neighbours = [pair for pair in pairwise(numbers) if None not in pair]
    assert len(numbers) == len(frames(film)) == 10
    assert len(neighbours) > 2
    assert all(first != second for first, second in neighbours)


def test_a_webm_states_its_frame_rate(tmp_path):
    film = linclass.render("region", tmp_path / "a.webm", quality="draft", fps=5, duration=2)
    default_duration = bytes.fromhex("23e383 84") + (200_000_000).to_bytes(4)  # Matroska's element, in nanoseconds.
    assert default_duration in film.path.read_bytes()[:2000]
