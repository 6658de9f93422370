"""Decoded frames against the lossless ones that went in, and the streams against their formats' rules."""

from itertools import pairwise

import av
import numpy as np
import pytest
from manim import Scene, tempconfig
from PIL import Image, ImageSequence

import linclass
from filming import frames
from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.clip import Clip
from linclass.rendering.encoders.gif import GifClip, join_gif
from linclass.rendering.encoders.yuv import YuvPicture
from linclass.rendering.look import QUALITIES, Quality
from linclass.rendering.renderer import Renderer
from linclass_core.geometry.plane import Rectangle, direction_at
from linclass_scenes.panels.stage import BareStage
from linclass_scenes.views.blend import ease
from linclass_scenes.views.marks import Area, Ball, Lines, Note
from linclass_scenes.views.shot import Plot, overlay
from linclass_scenes.words.text import Text, Tone

QUALITY = Quality(640, 360, fps=50)
MOVING = 44
FORMULA = PixelBox(0, 272, 640, 360)
"""Nothing else comes near it."""
FADED = 22
"""The first frame without the formula."""


class Fading(Scene):
    """A formula fades out, while shaded and translucent shapes go on turning above it."""

    def construct(self):
        stage = BareStage()
        self.add(stage)
        self.play(stage.follow(self.plots, MOVING / QUALITY.fps))
        self.wait(0.2, frozen_frame=True)

    def plots(self, t):
        fading = 1 - ease(t, 0, FADED / MOVING - 1e-9)
        words = Text.of("a(k + 1) = a(k) + ρy = (3.0, −3.8, 1.3)")
        formula = Note(words, offset=(960, 950), size=90, tone=Tone.WEIGHTS, opacity=fading)
        corners = np.array([direction_at(0.6 * t + k * np.pi / 2) for k in range(4)])
        plane = {"plane": Area(corners, tone=Tone.FIRST, opacity=0.3), "edge": Lines(corners, tone=Tone.WEIGHTS)}
        globe = {"globe": Ball(), "line": Lines(corners[::2] / 2, tone=Tone.REGION)}
        return {
            "plane": Plot(Rectangle(200, 920, 40, 760), Rectangle.square(1.1), plane, backdrop=0),
            "globe": Plot(Rectangle(1100, 1820, 40, 760), Rectangle.square(1.1), globe, backdrop=0),
            "words": overlay({"formula": formula}),
        }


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


def noise(quality):
    pixels = np.random.default_rng(1).integers(0, 256, (quality.height, quality.width, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


@pytest.mark.parametrize("name", ["draft", "720p"])
def test_colours_are_converted_as_ffmpeg_does_it(name):
    """Blocks of any size, so that some tiles repeat those above them and others differ in a single pixel."""
    quality = QUALITIES[name]
    pixels = noise(quality).repeat(7, axis=0).repeat(21, axis=1)[: quality.height, : quality.width].copy()
    pixels[::37, ::41, :3] ^= 128
    picture = YuvPicture(quality)
    for area in (
        PixelBox(0, 0, 320, 96),
        PixelBox(320, 0, quality.width, 96),
        PixelBox(0, 96, quality.width, quality.height),
    ):
        picture.update(pixels, area)
    expected = av.VideoFrame.from_numpy_buffer(pixels, format="bgra").reformat(
        format="nv12", dst_colorspace="ITU709", dst_color_range="MPEG", interpolation="AREA"
    )
    errors = picture.frame().to_ndarray().astype(int) - expected.to_ndarray()
    assert np.abs(errors).max() <= 1
    assert np.abs(errors).mean() < 0.05


@pytest.mark.parametrize("first_frame", [0, 1])
@pytest.mark.parametrize("moving", [1, 2, 4, 7, 66])
def test_frames_are_shown_in_their_order_and_the_pause_after_them(moving, first_frame, tmp_path):
    """x264 stores some frames after later ones, and the pause's packets have to go on with its counts."""
    quality = Quality(64, 32, fps=30)
    canvas, clip = Canvas(64, 32), Clip(tmp_path / "a.mp4", quality, first_frame, pause=moving)
    for index in range(moving + 1):
        canvas.pixels[:] = (3 * index,) * 3 + (255,)
        clip.write(canvas, [PixelBox(0, 0, 64, 32)], 1 if index < moving else 40)
    clip.close()
    greys = [3 * min(index, moving) for index in range(moving + 40)]
    assert [frame.mean() for frame in frames(tmp_path / "a.mp4")] == pytest.approx(greys, abs=1.4)
    with av.open(str(tmp_path / "a.mp4")) as container:
        packets = [packet for packet in container.demux() if packet.size]
        assert sorted(packet.pts * packet.time_base * 30 for packet in packets) == list(range(moving + 40))
        bits = [f"{int.from_bytes(bytes(packet)[5:8]):024b}" for packet in packets[1:] if bytes(packet)[4] >> 5]
    # Each anchor's frame_num is one more than the last (H.264, section 7.4.3).
    assert [int(header[7:11], 2) for header in bits] == [k % 16 for k in range(1, len(bits) + 1)]


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
@pytest.mark.parametrize("name", ["draft", "1080p"])
def test_a_pause_repeats_any_picture_exactly_in_coded_frames(suffix, name, tmp_path):
    quality, path = QUALITIES[name], tmp_path / f"pause{suffix}"
    canvas = Canvas(quality.width, quality.height)
    canvas.pixels[:] = noise(quality)
    clip = Clip(path, quality, first_frame=0, pause=0)
    clip.write(canvas, [PixelBox(0, 0, quality.width, quality.height)], 19)
    clip.close()
    with av.open(str(path)) as container:
        packets = [packet for packet in container.demux() if packet.size]
        pictures = [frame.to_ndarray().tobytes() for packet in packets for frame in packet.decode()]
        pictures += [frame.to_ndarray().tobytes() for frame in packets[0].stream.decode(None)]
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
