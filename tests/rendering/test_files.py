"""Real output files, decoded."""

import subprocess
import sys
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

import linclass
from filming import frames
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.pauses import pauses
from linclass_scenes.views.theme import THEMES

LOOK = {"quality": "720p", "fps": 10, "duration": 14}


@pytest.fixture(scope="module")
def trace():
    return linclass.solve("perceptron", "textbook")


def psnr(a, b):
    return 10 * np.log10(255**2 / np.square(a.astype(float) - b).mean())


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_decoded_frames_show_the_boundary_where_the_trace_puts_it(trace, suffix, tmp_path):
    pictures = frames(linclass.render(trace, tmp_path / f"film{suffix}", **LOOK))
    film = RenderJob("perceptron", trace, Look(**LOOK), suffix).film()
    assert len(pictures) == film.frames == 140
    violet, seen = ImageColor.getrgb(THEMES["dark"].weights), 0
    for cue in film.cues:
        plot = cue.beat.shot.plots.get("features")
        if not (plot and cue.beat.step):
            continue
        # Two samples say where the plot puts the file's units.
        X, a = trace.dataset.samples, trace.path[cue.beat.step]
        drawn = plot.pixels(plot.marks["class 1"].points[:2])
        scale = (drawn[1] - drawn[0]) / (X[1] - X[0])
        line = np.append(a[0] + a[1:] @ (X[0] - drawn[0] / scale), a[1:] / scale)
        rows, columns = np.nonzero(np.abs(pictures[cue.end - 1].astype(int) - violet).max(axis=2) < 22)
        pixels = 1.5 * (np.column_stack([columns, rows]) + 0.5)
        pixels = pixels[plot.box.holds(pixels)]
        distances = np.abs(line[0] + pixels @ line[1:]) / np.hypot(*line[1:])
        assert len(pixels) > 200
        assert np.quantile(distances, 0.85) < 3
        seen += 1
    # With the wrong colour matrix, a strong colour is off by ten levels or so.
    x, y = ((drawn[0] + (trace.dataset.by_class[1] - X[0]) * scale) / 1.5).round().astype(int).T
    assert pictures[-1][y, x].mean(axis=0) == pytest.approx(ImageColor.getrgb(THEMES["dark"].second), abs=4)
    assert seen >= 6


@pytest.mark.parametrize("suffix", [".mp4", ".webm"])
def test_long_pauses_hold_the_final_state(suffix, tmp_path):
    """The pauses outlast H.264's frame counter, and a decoder that stops at any fault reads them all."""
    video = linclass.render("compare", tmp_path / f"film{suffix}", "li-hang", quality="draft", fps=15)
    film = RenderJob("compare", linclass.load("li-hang"), Look(quality="draft", fps=15), suffix).film()
    with av.open(str(video.path)) as container:
        stream = container.streams.video[0]
        stream.codec_context.options = {"err_detect": "explode"}
        decoded = list(container.decode(stream))
    assert [round(frame.time * 15) for frame in decoded] == list(range(film.frames))
    assert max(cue.holding for cue in film.cues) > 40
    for cue in film.cues:
        first, *rest = (frame.to_ndarray() for frame in decoded[cue.end - cue.holding : cue.end])
        assert all(np.array_equal(first, each) for each in rest)
    still = linclass.render("compare", tmp_path / "end.png", "li-hang", quality="draft")
    assert psnr(decoded[-1].to_ndarray(format="rgb24"), np.asarray(Image.open(still.path))) > 34
    assert (decoded[0].format.name, decoded[0].colorspace, decoded[0].color_range) == ("yuv420p", 1, 1)


def test_the_file_does_not_depend_on_the_number_of_workers(trace, tmp_path):
    one, three = (linclass.render(trace, tmp_path / f"{n}.mp4", workers=n, quality="draft", duration=5) for n in (1, 3))
    assert one.path.read_bytes() == three.path.read_bytes()


def test_a_script_without_a_main_guard_renders_under_spawn(tmp_path):
    script = "import multiprocessing, linclass\nmultiprocessing.set_start_method('spawn')\n"
    script += "linclass.render('region', 'a.mp4', quality='draft', duration=3)\n"
    (tmp_path / "scenes.py").write_text(script)
    subprocess.run([sys.executable, "scenes.py"], cwd=tmp_path, check=True)
    assert len(frames(tmp_path / "a.mp4")) == 45


@pytest.mark.parametrize("theme", THEMES)
def test_a_gif_has_the_films_length_and_ends_on_the_still(trace, theme, tmp_path):
    seconds = 8 if theme == "dark" else 2
    gif = linclass.render(trace, tmp_path / "a.gif", quality="draft", duration=seconds, theme=theme)
    still = np.asarray(Image.open(linclass.render(trace, tmp_path / "a.png", quality="draft", theme=theme).path))
    with Image.open(gif.path) as image:
        pictures = [(frame.info["duration"], frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
    assert sum(duration for duration, _ in pictures) == 1000 * seconds
    assert psnr(np.asarray(pictures[-1][1]), still) > 33
    assert still[2, 2].tolist() == list(ImageColor.getrgb(THEMES[theme].background))


def test_stills_show_the_step_asked_for(trace, tmp_path):
    for k in 0, 6, 33:
        beat = pauses(RenderJob("perceptron", trace, Look(step=k), ".png"))[0]
        assert beat.shot.counter.plain == f"update {k} of 33"
    svg = ElementTree.parse(linclass.render(trace, tmp_path / "a.svg", step=6).path).getroot()
    kinds = [element.tag.split("}")[1] for element in svg.iter()]
    assert kinds.count("path") > 50
    assert "image" not in kinds


def test_captions_can_be_left_off(trace, tmp_path):
    shown, hidden = (
        np.asarray(Image.open(linclass.render(trace, tmp_path / "a.png", quality="draft", captions=on).path))
        for on in (True, False)
    )
    assert np.ptp(hidden[435:], axis=(0, 1)).max() == 0 < np.ptp(shown[435:], axis=(0, 1)).max()
    assert (hidden[:435] == shown[:435]).all()
