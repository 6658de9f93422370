"""What is on screen equals the trace."""

import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from linclass_scenes.panels.ink import Placing
from manim import config

from awkward import AWKWARD
from linclass_core import record
from linclass_scenes.panels.stage import Stage
from linclass_scenes.stories.board import Telling
from linclass_scenes.stories.topics import tell
from linclass_scenes.timeline.beat import Glide, Motion
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.shot import STAGE
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone
from polygons import contains

ENGLISH = Telling(Script())


def story(method, data, telling=ENGLISH, **options):
    trace = record(method, AWKWARD[data](), **options)
    return trace, tell(method, trace, telling)


def data_points(stage, plot, mark):
    """A mark's points, read back from its mobject into the plot's own coordinates."""
    if not (parts := stage.parts(plot, mark)):
        return np.zeros((0, 2))
    pixels = parts[0].points[:, :2] * (1, -1) * 1920 / config.frame_width + (960, 540)
    placing = Placing.of(stage.plots[plot])
    return (pixels - (placing.box.x0, placing.box.y1)) / placing.scale + (placing.window.x0, placing.window.y0)


def centres(stage, plot, mark):
    shapes = data_points(stage, plot, mark).reshape(-1, 16, 2)
    return (shapes.min(axis=1) + shapes.max(axis=1)) / 2


def bar_heights(stage, plot, marks, count):
    heights = np.zeros(count)
    for mark in marks:
        for bar in data_points(stage, plot, mark).reshape(-1, 16, 2):
            heights[round(bar[:, 0].mean()) - 1] = bar[np.abs(bar[:, 1]).argmax(), 1]
    return heights


@pytest.mark.parametrize(
    ("method", "data"),
    [("perceptron", "textbook"), ("ho-kashyap", "outliers"), ("lms", "textbook"), ("ho-kashyap", "overlap")],
)
def test_mobjects_stand_where_the_trace_says(method, data):
    trace, beats = story(method, data)
    X, labels, checked = trace.dataset.samples, trace.dataset.labels, 0
    for beat in beats:
        if beat.step is None or "margins" not in beat.shot.plots or not (a := trace.path[beat.step]).any():
            continue
        stage, margins, checked = Stage(beat.shot.plots), labels * (a[0] + X @ a[1:]), checked + 1
        assert centres(stage, "features", "class 1") == pytest.approx(X[labels > 0])
        assert centres(stage, "features", "class 2") == pytest.approx(X[labels < 0])
        assert centres(stage, "features", "mistakes") == pytest.approx(X[margins <= 0])
        assert a[0] + data_points(stage, "features", "boundary") @ a[1:] == pytest.approx(np.zeros(4), abs=1e-9)
        for mark, sign, tone in ("side 1", 1, Tone.FIRST), ("side 2", -1, Tone.SECOND):
            assert sign * (a[0] + data_points(stage, "features", mark).mean(axis=0) @ a[1:]) > 0
            assert stage.parts("features", mark)[0].get_fill_color().to_hex().lower() == THEMES["dark"][tone]
        plot = stage.plots["margins"]
        least_bar = 2.6 * plot.window.height / plot.box.height
        assert bar_heights(stage, "margins", ["class 1", "class 2", "below"], len(X)) == pytest.approx(
            margins, abs=least_bar
        )
        assert (
            bar_heights(stage, "margins", ["below"], len(X)).nonzero()[0].tolist()
            == np.flatnonzero(margins < 0).tolist()
        )
        if method != "perceptron":
            drawn = bar_heights(stage, "margins", ["targets"], len(X))
            assert any(np.allclose(drawn, step.target_margins) for step in trace.steps[beat.step : beat.step + 2])
    assert checked >= 5


def test_the_dot_on_the_globe_is_in_the_green_exactly_for_solutions():
    trace, _ = story("perceptron", "textbook")
    globe = Globe(trace.dataset, Script(), 20)
    corners = globe.region(20)
    for a in [*trace.path[1:], *(trace.weights + np.random.RandomState(0).randn(200, 3))]:
        dot = globe.marker(a, None)["a"]
        if abs(trace.dataset.margins(a).min()) > 0.01:
            assert (dot.shape == "circle" and contains(corners, dot.points)[0]) == (trace.dataset.mistakes(a) == 0)


def vectors_in(line):
    groups = re.findall(r"\((-?[\d.]+(?:, med -?[\d.]+)+)\)", line.plain)
    return [np.array([Fraction(value) for value in group.split(", med ")]) for group in groups]


@pytest.mark.parametrize(("book", "order"), [("bian", [0, 1, 2]), ("tou", [1, 2, 0]), ("li-hang", [1, 2, 0])])
def test_the_printed_update_is_the_traces_and_adds_up(book, order):
    trace, beats = story("perceptron", "textbook", Telling(Script(book=book), dwell=17))
    updates = {
        beat.step: vectors_in(line)
        for beat in beats
        for line in beat.shot.formulas[1:]
        if line and len(vectors_in(line)) == 3
    }
    assert {1, 2, 17, 33} <= set(updates)
    for k, (before, sample, after) in updates.items():
        assert (before + sample == after).all()
        assert after.astype(float).tolist() == trace.path[k][order].tolist()
        assert sample.astype(float).tolist() == trace.dataset.normalized[trace.visited[k]][order].tolist()


def test_rounded_sums_still_add_up():
    for x, y in np.random.RandomState(0).randn(300, 2):
        sign, total, (first, second) = as_printed(np.add, x + y, x, y)
        last_place = 10.0 ** (
            np.floor(np.log10(abs(total))) + 1 - len(f"{abs(total):e}".split("e")[0].replace(".", "").rstrip("0"))
        )
        assert sign.plain == "≈"
        assert abs(first + second - total) <= 0.51 * last_place
        assert total == pytest.approx(x + y, rel=0.05)


@pytest.mark.parametrize(
    ("method", "data", "options", "ending"),
    [
        ("perceptron", "textbook", {}, "33 updates were enough"),
        ("perceptron", "xor", {}, "convex hulls"),
        ("perceptron", "people", {}, "a solution exists"),
        ("ho-kashyap", "textbook", {}, "After 2,298 steps"),
        ("ho-kashyap", "overlap", {}, "convex hulls"),
        ("ho-kashyap", "outliers", {"max_steps": 2}, "a solution exists"),
        ("ho-kashyap", "textbook", {"max_steps": 5}, "this is a solution"),
        ("pseudo-inverse", "outliers", {}, "can miss a solution"),
        ("fisher", "textbook", {}, "gets one sample wrong"),
        ("lms", "textbook", {"rate": 0.015, "max_steps": 50}, "constant rate"),
    ],
)
def test_each_ending_is_told_and_shows_the_result(method, data, options, ending):
    trace, beats = story(method, data, **options)
    assert ending in beats[-1].caption.plain
    assert beats[-1].shot.plots["features"].marks["side 1"].line == pytest.approx(trace.weights)


def test_a_slow_run_on_far_data_suggests_standardizing():
    assert "--standardize" in story("perceptron", "people")[1][-1].shot.formulas[1].plain


@pytest.mark.parametrize(("a", "told"), [((0, 0, 0), "= 0"), ((1, 0, 0), "bias only"), ((1000, 1, 1), "out of view")])
def test_a_boundary_that_cannot_be_drawn_is_told(a, told):
    _, beats = story("perceptron", "textbook", start=a, max_steps=1)
    plots = next(beat for beat in beats if beat.step == 0).shot.plots
    assert told in plots["features"].marks["no boundary"].text.plain
    assert not Stage(plots).parts("features", "boundary")


def test_a_few_mistakes_among_many_samples_are_all_drawn():
    trace, beats = story("pseudo-inverse", "ten thousand")
    plots = tell("fisher", AWKWARD["200 against 3"](), ENGLISH)[-1].shot.plots
    assert len(plots["features"].marks["class 2"].points) == 3
    marks = beats[-1].shot.plots["features"].marks
    assert trace.misclassified > 0 < len(marks["mistakes"].points)
    assert "of 10,000" in marks["heading"].text.plain


@pytest.mark.parametrize("topic", ["vectors", "region", "perceptron", "ho-kashyap", "fisher"])
def test_a_motion_is_led_into_and_the_beat_ends_on_its_shot(topic):
    for beat in tell(topic, None, ENGLISH):
        assert isinstance(beat.moves[0], Glide)
        last = beat.moves[-1]
        assert (last.shot if isinstance(last, Glide) else last.shot_at(1.0)).formulas == beat.shot.formulas
        for before, move in pairwise(beat.moves):
            assert not isinstance(move, Motion) or before.shot.plots.keys() == move.shot_at(0.0).plots.keys()


@pytest.mark.parametrize("data", ["six", "textbook", "line", "people", "13 features", "xor"])
def test_lifted_samples_stay_in_view_and_end_on_the_right_side(data):
    beats = tell("vectors", AWKWARD[data](), ENGLISH)
    for beat in beats:
        plot = beat.shot.plots["features"]
        assert all(plot.window.holds(plot.marks[name].points).all() for name in ("class 1", "class 2"))
    tips = np.vstack([plot.marks[name].points for name in ("class 1", "class 2")])
    assert (tips @ plot.marks["side 1"].line[1:] <= 0).sum() == len(plot.marks["mistakes"].points) == (data == "xor")


def test_quiz_answers_are_right():
    trace, beats = story("perceptron", "textbook", Telling(Script(), quiz=True))
    asked = [beat for beat in beats if beat.question]
    assert len(asked) >= 5
    for beat in asked:
        k, right = beat.step + 1, beat.question.choices[beat.question.answer].plain
        assert right in (f"sample {trace.visited[k] + 1}", Script().notation.vector(trace.path[k]).plain)
    trace, beats = story("ho-kashyap", "outliers", Telling(Script(), quiz=True))
    question = next(beat.question for beat in beats if beat.question)
    risen = np.flatnonzero(trace.steps[2].target_margins > trace.steps[1].target_margins) + 1
    assert question.choices[question.answer].plain == "samples " + ", ".join(map(str, risen[:5])) + ", …"


def test_a_sample_on_the_boundary_is_ringed():
    _, beats = story("perceptron", "vertical", start=(1, -1, 0))
    rings = next(beat for beat in beats if beat.step == 0).shot.plots["features"].marks["mistakes"]
    assert rings.points.tolist() == [[1, 0], [1, 1]]


def test_the_globe_is_darker_by_one_shade_for_each_mistake():
    trace, _ = story("perceptron", "textbook")
    globe = Globe(trace.dataset, Script(), 20)
    shades = [mark.polygon for name, mark in globe.plot(STAGE).marks.items() if name.startswith("shade")]
    for a in trace.path[[1, 4, 6, 12, 33]]:
        point = globe.marker(a, None)["a"].points
        assert sum(contains(shade, point)[0] for shade in shades) == trace.dataset.mistakes(a)


@pytest.mark.parametrize(("book", "order"), [("bian", [0, 1]), ("tou", [1, 0])])
def test_the_plane_shows_samples_before_and_after_negation_in_the_books_order(book, order):
    dataset = AWKWARD["line"]()
    beats = tell("region", dataset, Telling(Script(book=book)))
    for beat, rows in (beats[2], dataset.augmented), (beats[-1], dataset.normalized):
        marks = beat.shot.plots["weights"].marks
        assert [marks[f"arrow {i}"].points[1].tolist() for i in range(4)] == rows[:, order].tolist()


def test_error_bars_are_the_traces_errors():
    trace, beats = story("ho-kashyap", "outliers", Telling(Script(), dwell=2))
    stage = Stage(next(beat for beat in beats if beat.step == 2).shot.plots)
    assert bar_heights(stage, "errors", ["above", "below"], 18) == pytest.approx(trace.steps[2].errors, abs=0.04)


def test_the_printed_score_is_the_product_of_the_printed_vectors():
    _, beats = story("perceptron", "textbook")
    lines = [beat.shot.formulas[0] for beat in beats if "negative margin" in beat.caption.plain]
    assert len(lines) >= 3
    for line in lines:
        a, y = vectors_in(line)
        assert a @ y == Fraction(re.search(r"(-[\d.]+) <= 0", line.plain)[1])


def test_the_comparison_table_holds_each_methods_figures():
    dataset = AWKWARD["outliers"]()
    cells = tell("compare", dataset, ENGLISH)[-1].shot.plots["table"].marks
    for row, method in enumerate(["pseudo-inverse", "ho-kashyap", "perceptron", "fisher"], 1):
        trace = record(method, dataset)
        distance = (dataset.normalized @ trace.weights).min() / np.hypot(*trace.weights[1:])
        printed = [float(cells[f"cell {row} {c}"].text.plain.replace(",", "").replace("−", "-")) for c in (1, 2, 3)]
        assert printed == pytest.approx([trace.updates, trace.misclassified, distance], rel=0.005)
