"""A lecturer's choices without a plan: steps, colours, a byline, and figures."""

import re
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import linclass
from linclass.byline import read_logo
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.pauses import pauses
from linclass.rendering.steps import Steps
from linclass.rendering.themes import hard_to_see, read_theme
from linclass_scenes.drawing.lettering import lettering_of
from linclass_scenes.timeline.playback import at_pause
from linclass_scenes.timeline.timing import length
from linclass_scenes.views.theme import THEMES, contrast


def job(topic="perceptron", **look):
    return RenderJob(topic, None, Look(**look), ".png")


def picture(name="a.png", topic="perceptron", **options):
    return Image.open(BytesIO(linclass.render(topic, name, quality="draft", **options).path.read_bytes()))


@pytest.mark.parametrize(
    "value", ["1-3,12", " 1 – 3， 12", "12 1~3", [1, 2, 3, 12], ["1-3", 12], np.array([3, 2, 1, 12])]
)
def test_steps_are_read_as_people_list_them(value):
    assert Steps.of("show", value).up_to(20) == [1, 2, 3, 12]


@pytest.mark.parametrize(("topic", "name"), [("perceptron", "update"), ("ho-kashyap", "fit"), ("lms", "update")])
def test_just_the_steps_that_are_named_go_slowly_and_the_rest_go_by(topic, name):
    beats = job(topic, show="2-3,12").timed_beats()
    assert [beat.step for beat in beats if beat.name.startswith(name)] == [2, 3, 12]
    assert {1, 11} <= {beat.step for beat in beats if beat.name.startswith("time-lapse")}


def test_a_film_that_shows_every_step_takes_the_time_that_they_need():
    beats = job(show="all").timed_beats()
    assert sum(beat.name.startswith("update") for beat in beats) == 33 and length(beats) > 400
    with pytest.raises(linclass.InputError, match="up to 200 steps"):
        job("ho-kashyap", show="all").beats()


def test_a_theme_file_changes_what_it_names_and_the_rest_suits_it(desk):
    (desk / "a.toml").write_text('background = "ivory"\n[colours]\nfirst = "#03C"')
    theme = read_theme("a.toml")
    assert (theme.background, theme.first, theme.text) == ("#fffff0", "#0033cc", THEMES["light"].text)
    assert 1 < contrast(theme.panel, theme.background) < 1.15 and hard_to_see(theme) is None
    assert picture(theme="a.toml").getpixel((2, 2)) == (255, 255, 240)
    (desk / "b.toml").write_text('first = "#003d7c"')
    assert "first" in hard_to_see(read_theme("b.toml"))


def test_the_print_theme_tells_its_inks_apart_by_lightness_alone():
    theme = THEMES["print"]
    assert contrast(theme.first, theme.second) >= 3
    assert min(contrast(*pair) for pair in combinations((theme.first, theme.second, theme.weights), 2)) >= 1.6
    assert contrast(theme.mistake, theme.region) >= 1.6


def test_the_longest_byline_keeps_clear_of_the_logo_and_the_header(desk):
    Image.new("RGB", (900, 100), "white").save("wide.jpg")
    look = {"title": "Wide title " * 10, "author": "Another name " * 9, "logo": "wide.jpg"}
    beat = pauses(job("ho-kashyap", step=1000, **look))[0]
    header = at_pause(beat)["header"]
    boxes = [beat.shot.banner.logo, *(lettering_of(mark, header).padded() for mark in header.marks.values())]
    assert len(boxes) == 5
    assert not any(a.x0 < b.x1 and b.x0 < a.x1 and a.y0 < b.y1 and b.y0 < a.y1 for a, b in combinations(boxes, 2))


def test_a_logo_loses_its_margin_and_gets_a_plate_only_where_it_would_vanish(desk):
    ring = Image.new("RGBA", (200, 200))
    ring.paste("navy", (20, 60, 180, 140))
    ring.paste((0, 0, 0, 0), (40, 80, 160, 120))
    ring.save("ring.png")
    logo = read_logo("ring.png")
    assert (logo.width, logo.height) == (160, 80) and logo.on(THEMES["light"]) is logo
    assert Image.open(BytesIO(logo.on(THEMES["dark"]).png)).getpixel((90, 50)) == (0xEE, 0xF1, 0xF6, 255)


@pytest.mark.parametrize("name", ["bad.png", "bad.svg", "bad.pdf", "missing.png"])
def test_a_logo_that_is_no_picture_is_one_error(desk, name):
    if name.startswith("bad"):
        (desk / name).write_text("x,y\n")
    with pytest.raises(linclass.InputError, match=f"logo {name}"):
        read_logo(name)


def test_a_pdf_is_one_page_of_curves(desk):
    pdf = linclass.render("perceptron", "a.pdf", step=2).path.read_bytes()
    assert pdf.startswith(b"%PDF-1.5") and b"/Image" not in pdf
    # The PDF serves as a logo, which gives a second drawing of it to compare.
    drawn = Image.open(BytesIO(read_logo("a.pdf").png)).convert("L").resize((214, 120), Image.BOX)
    expected = picture(step=2).convert("L").resize((214, 120), Image.BOX)
    assert np.abs(np.asarray(drawn, dtype=float) - expected).mean() < 1.5


def test_a_panel_is_cut_close_and_whole(desk):
    pixels = np.asarray(picture(panel="features", theme="light").convert("L")) < 255
    rows, columns = np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0))
    margins = rows[0], columns[0], len(pixels) - 1 - rows[-1], pixels.shape[1] - 1 - columns[-1]
    assert all(3 <= margin <= 12 for margin in margins) and pixels.shape[1] < 700


@pytest.mark.parametrize("panel", [None, "weights"])
def test_a_strip_has_each_step_with_its_own_weights(panel):
    beats, path = pauses(job(step="1-5,20", panel=panel)), linclass.solve("perceptron").path
    assert [beat.step for beat in beats] == [1, 2, 3, 4, 5, 20]
    for beat in beats:
        numbers = re.findall(r"-?[\d.]+", beat.weights.plain.replace("−", "-"))
        assert list(map(float, numbers)) == pytest.approx(path[beat.step])
        assert (panel or "features") in beat.shot.plots
