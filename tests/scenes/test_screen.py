"""What is on screen equals the trace."""

import re
from itertools import pairwise

import numpy as np
import pytest
from manim import config

from awkward import AWKWARD
from linclass_core import Dataset, InputError, record
from linclass_core.data.builtin import example_points
from linclass_scenes.panels.stage import Stage
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.timeline.beat import Motion
from linclass_scenes.timeline.playback import played
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.arithmetic import as_printed, column_sum
from linclass_scenes.words.script import Script
from polygons import contains
from reckoning import exactly, last_place, vector

ENGLISH = StoryOptions(Script())


def story(method, data, options=ENGLISH, **settings):
    trace = record(method, AWKWARD[data](), **settings)
    return trace, {beat.name: beat for beat in tell(method, trace, options)}


def told(topic, data, options=ENGLISH, **own):
    return {beat.name: beat for beat in tell(topic, AWKWARD[data](), options, own)}


def pixels(stage, plot, mark):
    """A mark's points, read back from its mobject."""
    parts = stage.parts(plot, mark)
    return parts[0].points[:, :2] * (1, -1) * 1920 / config.frame_width + (960, 540) if parts else np.zeros((0, 2))


def centres(stage, plot, mark):
    shapes = pixels(stage, plot, mark).reshape(-1, 16, 2)
    return (shapes.min(axis=1) + shapes.max(axis=1)) / 2


def samples_of(plot, labels):
    """The drawn samples in the file's order."""
    points = np.zeros((len(labels), plot.marks["class 1"].points.shape[1]))
    points[labels > 0], points[labels < 0] = plot.marks["class 1"].points, plot.marks["class 2"].points
    return points


def working(beat):
    return {name: mark.text.plain for name, mark in beat.shot.plots["working"].marks.items() if hasattr(mark, "text")}


def row(beat, name):
    return [exactly(text) for key, text in working(beat).items() if re.fullmatch(rf"{name} \d+", key)]


@pytest.mark.parametrize("data", ["textbook", "overlap", "people"])
def test_mobjects_stand_where_the_trace_and_the_ticks_say(data):
    trace, beats = story("perceptron", data)
    X, labels, checked = trace.dataset.samples, trace.dataset.labels, 0
    for beat in beats.values():
        plot = beat.shot.plots.get("features")
        if beat.step is None or plot is None or "side 1" not in plot.marks:
            continue
        stage, a, checked = Stage({"features": plot}), trace.path[beat.step], checked + 1
        first = centres(stage, "features", "class 1")
        slopes, offsets = np.array([np.polyfit(first[:, j], X[labels > 0, j], 1) for j in (0, 1)]).T
        assert slopes[0] == pytest.approx(-slopes[1])

        def in_file_units(points, slopes=slopes, offsets=offsets):
            return points * slopes + offsets

        assert in_file_units(centres(stage, "features", "class 2")) == pytest.approx(X[labels < 0], abs=1e-6)
        wrong = X[labels * (a[0] + X @ a[1:]) <= 0]
        assert in_file_units(centres(stage, "features", "mistakes")) == pytest.approx(wrong, abs=1e-6)
        assert re.sub(r"\D", "", plot.marks["count"].text.plain) == (str(len(wrong)) if len(wrong) else "")
        assert np.abs(a[0] + in_file_units(pixels(stage, "features", "boundary")) @ a[1:]).max(initial=0) < 1e-4
        for mark, sign, colour in ("side 1", 1, THEMES["dark"].first), ("side 2", -1, THEMES["dark"].second):
            for part in stage.parts("features", mark):
                assert sign * (a[0] + in_file_units(pixels(stage, "features", mark).mean(axis=0)) @ a[1:]) > 0
                assert part.get_fill_color().to_hex().lower() == colour
        for name, tick in plot.marks.items():
            if name.startswith("tick"):
                value = in_file_units(plot.pixels(np.full(2, tick.value)))[tick.axis]
                assert value == pytest.approx(float(exactly(tick.text.plain)), abs=1e-6)
    assert checked >= 8


@pytest.mark.parametrize("data", ["textbook", "cube", "13 features", "slow line"])
@pytest.mark.parametrize("options", [{}, {"rule": "batch"}, {"rule": "relaxation", "rate": 1.5}], ids=str)
def test_in_an_update_every_drawn_vector_has_its_exact_score_at_every_moment(data, options):
    trace, beats = story("perceptron", data, **options)
    labels = trace.dataset.labels
    for k in range(2, min(trace.updates, 3) + 1):
        swing = next(move for move in beats[f"update-{k}"].moves if isinstance(move, Motion))
        for t, part in (0.0, 0.0), (0.5, 0.5), (1.0, 1.0):
            plot = swing.shot_at(t).plots["vectors"]
            margins = trace.dataset.normalized @ ((1 - part) * trace.path[k - 1] + part * trace.path[k])
            drawn = samples_of(plot, labels) @ plot.marks["a"].points[1]
            is_scaled = "not to scale" in plot.marks["heading"].text.plain
            assert drawn == pytest.approx(
                margins * (drawn @ margins / (margins @ margins) if is_scaled else 1), abs=1e-3
            )
        # The samples' arrows, head to tail, lead from the old weights to the new.
        links = np.concatenate(
            [mark.points for name, mark in plot.marks.items() if re.fullmatch(r"links( -?1)?", name)]
        )
        start = plot.marks["was"].points[1] if "was" in plot.marks else 0
        assert start + np.diff(links, axis=1).sum(axis=(0, 1)) == pytest.approx(plot.marks["a"].points[1], abs=1e-3)


def test_the_dashed_wall_of_an_update_is_where_the_score_equals_the_margin():
    trace, beats = story("perceptron", "textbook", margin=4)
    plot = beats["update-2"].shot.plots["vectors"]
    (wall,) = plot.marks["demanded"].lines
    drawn = wall[0] + samples_of(plot, trace.dataset.labels) @ wall[1:]
    assert drawn == pytest.approx(trace.steps[2].margins - 4, abs=1e-3)


def test_the_angle_that_is_shown_is_the_true_one():
    trace, beats = story("perceptron", "textbook")
    a, y = trace.path[1], trace.dataset.normalized[2]
    degrees = np.degrees(np.arccos(a @ y / np.linalg.norm(a) / np.linalg.norm(y)))
    assert beats["test-2"].shot.plots["vectors"].marks["angle name"].text.plain == f"{degrees:.0f}°"


@pytest.mark.parametrize(
    ("method", "data"),
    [
        ("ho-kashyap", "outliers"),
        ("ho-kashyap", "overlap"),
        ("ho-kashyap", "cube"),
        ("lms", "textbook"),
        ("pseudo-inverse", "line"),
    ],
)
def test_a_post_ends_at_its_target_and_the_plane_passes_through_every_score(method, data):
    trace, beats = story(method, data)
    labels, checked = trace.dataset.labels, 0
    for name, beat in beats.items():
        plot = beat.shot.plots["features"]
        if beat.step is None or "caps 1" not in plot.marks or not trace.path[beat.step].any():
            continue
        step, checked = trace.steps[beat.step], checked + 1
        targets = trace.steps[beat.step + 1 if name.startswith("grow") else beat.step].target_margins
        signs = labels if "shore" in plot.marks else 1
        tips, feet, reached = np.zeros((len(labels), 3)), samples_of(plot, labels), plot.marks["reached"].points
        for label in (1, -1):
            tips[labels == label] = plot.marks[f"caps {label}"].points
            assert plot.marks[f"posts {label}"].points == pytest.approx(np.stack([feet, tips], axis=1)[labels == label])
        unit = abs(tips[0, 0]) / targets[0]
        assert tips[:, 0] == pytest.approx(unit * signs * targets)
        assert reached[:, 0] == pytest.approx(unit * signs * step.margins)
        assert tips[:, 1:].tolist() == feet[:, 1:].tolist() == reached[:, 1:].tolist()
        if "gaps" in plot.marks:
            assert np.diff(plot.marks["gaps"].points[..., 0])[:, 0] == pytest.approx(
                unit * signs * (step.margins - targets)
            )
        if "plane" in plot.marks:
            corners = plot.marks["plane"].points
            on_plane = np.vstack([corners, reached, plot.marks["shore"].points]) - corners[0]
            assert np.linalg.matrix_rank(on_plane, 1e-9) == min(len(corners) - 1, 2)
        for key, tick in plot.marks.items():
            if key.startswith("tick 1"):
                assert tick.value == pytest.approx(unit * float(exactly(tick.text.plain)))
    assert checked >= 4


def test_the_posts_that_are_lit_are_those_that_the_plane_has_passed():
    trace, beats = story("ho-kashyap", "outliers")
    marks, passed = beats["errors-1"].shot.plots["features"].marks, trace.steps[0].errors > 0
    (lit,) = (mark for name, mark in marks.items() if re.fullmatch(r"lit \w+ reached", name))
    assert lit.points.tolist() == marks["reached"].points[passed].tolist()
    assert lit.opacity == 1 > 2 * marks["reached"].opacity
    assert f"passed {passed.sum()} posts" in beats["errors-1"].caption.plain
    assert working(beats["errors-1"])["error"] == "e₁₇ ≈ 1.58 − 1 ≈ 0.58"


def test_the_dot_on_the_globe_is_in_the_region_exactly_for_solutions():
    trace, _ = story("perceptron", "textbook")
    globe = Globe(trace.dataset, Script(), 20)
    corners = globe.region(20)
    for a in [*trace.path[1:], *(trace.weights + np.random.RandomState(0).randn(200, 3))]:
        dot = globe.marker(a, None)["a"]
        if abs(trace.dataset.margins(a).min()) > 0.01:
            assert (dot.shape == "circle" and contains(corners, dot.points)[0]) == (trace.dataset.mistakes(a) == 0)


@pytest.mark.parametrize(("book", "order"), [("bian", [0, 1, 2]), ("tou", [1, 2, 0]), ("li-hang", [1, 2, 0])])
def test_the_printed_update_is_the_traces(book, order):
    trace, beats = story("perceptron", "textbook", StoryOptions(Script(book=book), dwell=17))
    for k in (1, 2, 17, 33):
        update, test, y = beats[f"update-{k}"], beats[f"test-{k}"], trace.dataset.normalized[trace.steps[k].corrected]
        for name, values in ("before", trace.path[k - 1]), ("change", y), ("after", trace.path[k]):
            assert np.array(row(update, name), dtype=float).tolist() == values[order].tolist()
        assert np.dot(row(test, "before"), row(test, "change")) == exactly(working(test)["test"].split()[-3])


def test_the_printed_step_of_lms_is_the_traces():
    trace, beats = story("lms", "textbook")
    assert np.array(row(beats["update-2"], "after"), dtype=float) == pytest.approx(trace.path[2], abs=5e-5)
    assert float(exactly(working(beats["update-2"])["value"][2:])) == pytest.approx(
        trace.path[2][0] - trace.path[1][0], 1e-3
    )


def test_rounded_sums_still_add_up():
    for x, y in np.random.RandomState(0).randn(300, 2) * (1, 0.01):
        shown = as_printed(np.add, x + y, x, y)
        assert shown.sign.plain == "≈" and shown.result == pytest.approx(x + y, rel=0.05)
        assert abs(sum(shown.terms) - shown.result) <= 0.51 * last_place(repr(float(shown.result)).rstrip("0"))
        is_exact, (first, second, total) = column_sum(x, y, x + y)
        assert not is_exact and exactly(first.plain) + exactly(second.plain) == exactly(total.plain)
        assert abs(exactly(total.plain) - (x + y)) <= last_place(total.plain) / 2


def test_a_short_run_shows_every_update_and_a_number_stands_alone_only_over_its_own_step():
    trace, beats = story("perceptron", "textbook")
    labels, rested = trace.dataset.labels, set()
    for before, beat in pairwise(beats.values()):
        plots_at = played(beat, before)
        for t in np.linspace(0, 1, 400 if "lapse" in beat.name else 9) if beat.step else ():
            plots = plots_at(t)
            counter, features = plots["header"].marks.get("counter"), plots.get("features")
            if not counter or counter.opacity < 1 or not features or "boundary" not in features.marks:
                continue
            steps = [int(k) for k in re.findall(r"\d+", counter.text.plain)[:-1]]
            line = features.marks["boundary"].lines[0]
            scores = line[0] + samples_of(features, labels) @ line[1:]
            nearest = np.abs(trace.path @ trace.dataset.augmented.T - scores).max(axis=1)
            assert len(steps) == 2 or nearest[steps[0]] < 1e-9, (beat.name, t)
            rested |= {k for k in steps if nearest[k] < 0.5}
    assert rested == set(range(1, 34))


@pytest.mark.parametrize(
    ("method", "data", "options", "ending"),
    [
        ("perceptron", "textbook", {}, "33 updates have separated"),
        ("perceptron", "textbook", {"max_steps": 9}, "a solution exists"),
        ("perceptron", "xor", {}, "convex hulls"),
        ("ho-kashyap", "textbook", {}, "separated at step 1, and after 2,298 steps"),
        ("ho-kashyap", "overlap", {}, "convex hulls"),
        ("ho-kashyap", "outliers", {"max_steps": 2}, "a solution exists"),
        ("ho-kashyap", "textbook", {"max_steps": 5}, "separated at step 1; the steps ran out"),
        ("pseudo-inverse", "outliers", {}, "can miss a solution"),
        ("fisher", "textbook", {}, "gets one sample wrong"),
        ("lms", "textbook", {"rate": 0.015, "max_steps": 50}, "constant rate"),
        ("lms", "textbook", {"rate": 0.1, "max_steps": 8}, "diverges"),
    ],
)
def test_each_ending_is_told_and_shows_the_result(method, data, options, ending):
    trace, beats = story(method, data, **options)
    last = list(beats.values())[-1]
    plot = last.shot.plots["features"]
    line = plot.marks["side 1"].line
    assert ending in last.caption.plain
    scores = line[0] + samples_of(plot, trace.dataset.labels) @ line[1:]
    assert scores == pytest.approx(trace.dataset.augmented @ trace.weights)


@pytest.mark.parametrize("method", ["perceptron", "lms"])
@pytest.mark.parametrize("data", ["people", "far away", "mixed units"])
def test_a_run_that_crawls_on_raw_units_gets_a_second_act_and_ends_on_its_solution(method, data):
    trace, beats = story(method, data)
    assert trace.outcome == "step_limit"
    assert list(beats)[-6:] == ["crawl", "pull-back", "cancel", "standardize", "again", "answer"]
    printed = vector(working(beats["answer"])["result"].replace("[", "(").replace("]", ")").replace(";", ","))
    again = record(method, trace.dataset.standardized())
    assert trace.dataset.mistakes(np.array(printed, dtype=float)) == again.misclassified


def test_novikoffs_chart_holds_the_run_between_its_curves():
    trace, beats = story("perceptron", "textbook")
    marks = beats["bound"].shot.plots["bound"].marks
    k, length = marks["length"].points.T
    assert length == pytest.approx(np.linalg.norm(trace.path, axis=1))
    floor, ceiling = (np.interp(k, *marks[name].points.T) for name in ("floor", "ceiling"))
    assert (floor <= marks["progress"].points[:, 1]).all() and (length <= ceiling + 1e-9).all()
    assert (marks["progress"].points[:, 1] <= length + 1e-9).all()
    assert marks["meeting"].points[0, 0] == pytest.approx(1530, rel=0.005)


@pytest.mark.parametrize(("a", "words"), [((0, 0, 0), "= 0"), ((1, 0, 0), "bias only"), ((1000, 1, 1), "out of view")])
def test_a_boundary_that_cannot_be_drawn_is_told(a, words):
    plots = story("perceptron", "textbook", start=a, max_steps=1)[1]["start"].shot.plots
    assert words in plots["features"].marks["no boundary"].text.plain
    assert not Stage(plots).parts("features", "boundary")


def test_a_few_mistakes_among_many_samples_are_all_drawn():
    assert len(told("fisher", "200 against 3")["answer"].shot.plots["features"].marks["class 2"].points) == 3
    trace, beats = story("pseudo-inverse", "ten thousand")
    marks = beats["answer"].shot.plots["features"].marks
    assert trace.misclassified > 0 < len(marks["mistakes"].points)
    assert "of 10,000" in marks["heading"].text.plain


@pytest.mark.parametrize(
    "topic", ["discriminant", "vectors", "region", "perceptron", "ho-kashyap", "fisher", "compare"]
)
@pytest.mark.parametrize("data", ["cube", "hypercube", "duplicates"])
def test_every_sample_can_be_seen_or_is_counted(topic, data):
    for beat in told(topic, data).values():
        for name, plot in beat.shot.plots.items():
            if "class 1" in plot.marks and plot.box.height > 400:
                places = np.vstack([plot.pixels(plot.marks[key].points) for key in ("class 1", "class 2")]).round(3)
                counts = [int(mark.text.plain[1:]) for key, mark in plot.marks.items() if key.startswith("times")]
                assert len(np.unique(places, axis=0)) + sum(counts) - len(counts) == len(places), (beat.name, name)


@pytest.mark.parametrize("data", ["six", "textbook", "line", "people", "13 features", "xor"])
def test_lifted_samples_stay_in_view_and_end_on_the_right_side(data):
    for beat in told("vectors", data).values():
        plot = beat.shot.plots["features"]
        tips = np.vstack([plot.on_screen(plot.marks[name].points) for name in ("class 1", "class 2")])
        assert plot.window.holds(tips).all()
    assert (tips @ plot.marks["side 1"].line[1:] <= 0).sum() == len(plot.marks["mistakes"].points) == (data == "xor")


def test_the_comparisons_rows_count_samples_at_one_distance():
    marks = told("compare", "cube")["answer"].shot.plots["together"].marks
    assert [mark.text.plain for key, mark in marks.items() if key.startswith("0 times")] == ["×3", "×3"]


def test_the_comparisons_rows_mark_the_mistakes_of_a_small_class():
    dataset = Dataset(np.random.default_rng(0).normal(size=(1000, 4)), [1] * 970 + [-1] * 30)
    marks = tell("compare", dataset, StoryOptions(Script()), {"max_steps": 50})[-1].shot.plots["together"].marks
    squares = marks["0 class 2"].points
    red = np.vstack([mark.points for key, mark in marks.items() if key.startswith("0 mistakes")])
    assert len(red) > 10 and np.array_equal(red, squares[squares[:, 0] >= 0])


def test_quiz_answers_are_right():
    trace, beats = story("perceptron", "textbook", StoryOptions(Script(), quiz=True))
    asked = [beat for beat in beats.values() if beat.question]
    assert len(asked) >= 5
    for beat in asked:
        step, right = trace.steps[beat.step + 1], beat.question.choices[beat.question.answer].plain
        assert right in (f"sample {step.corrected[0] + 1}", Script().notation.vector(step.weights).plain)
    assert "from sample 4" in beats["ask-sample-3"].caption.plain
    trace, beats = story("ho-kashyap", "outliers", StoryOptions(Script(), quiz=True))
    question = beats["ask-targets-2"].question
    risen = np.flatnonzero(trace.steps[2].target_margins > trace.steps[1].target_margins) + 1
    assert question.choices[question.answer].plain == "samples " + ", ".join(map(str, risen[:5])) + ", …"
    trace, beats = story("lms", "textbook", StoryOptions(Script(), quiz=True))
    asked = [beat for name, beat in beats.items() if name.startswith("ask-margin")]
    answers = {beat.step: beat.question.choices[beat.question.answer].plain for beat in asked}
    for k, answer in answers.items():
        (i,) = trace.steps[k + 1].corrected
        assert answer == ("raise it" if trace.steps[k + 1].margins[i] > trace.steps[k].margins[i] else "lower it")
    assert len(set(answers.values())) == 2


def test_a_sample_on_the_boundary_is_ringed():
    marks = story("perceptron", "vertical", start=(1, -1, 0))[1]["start"].shot.plots["features"].marks
    assert marks["mistakes"].points.tolist() == marks["class 2"].points.tolist()


@pytest.mark.parametrize(("book", "order"), [("bian", [0, 1]), ("tou", [1, 0])])
def test_the_plane_shows_samples_before_and_after_negation_in_the_books_order(book, order):
    dataset, beats = AWKWARD["line"](), told("region", "line", StoryOptions(Script(book=book)))
    for beat, rows in (beats["arrows"], dataset.augmented), (beats["answer"], dataset.normalized):
        marks = beat.shot.plots["weights"].marks
        assert [marks[f"arrow {i}"].points[1].tolist() for i in range(4)] == rows[:, order].tolist()


def test_weight_space_starts_as_all_solutions_and_each_cut_leaves_those_of_the_samples_so_far():
    Y, beats = AWKWARD["line"]().normalized, told("region", "line")
    weights = np.random.RandomState(0).uniform(-2.5, 2.5, (300, 2))
    for count, name in enumerate(["plane", "cut-1", "cut-2", "cut-3", "cut-4"]):
        region = beats[name].shot.plots["weights"].marks["region"].points
        assert (contains(region, weights) == (weights @ Y[:count].T > 0).all(axis=1)).all()


def test_the_cones_cap_lands_on_the_globes_patch():
    facing, surface = (move.shot.plots["weights"] for move in told("region", "six")["globe"].moves)
    assert facing.pixels(facing.marks["cap"].points) == pytest.approx(surface.pixels(surface.marks["region"].points))


def test_fishers_histograms_stand_on_the_direction_and_hold_every_sample():
    trace, beats = story("fisher", "parallel")
    for name in ("histograms", "means", "peak"):
        marks = beats[name].shot.plots["features"].marks
        axis, w = marks["w axis"].lines[0], np.diff(marks["w"].points, axis=0)[0]
        heights = [axis[0] + marks[f"bars {label}"].points @ axis[1:] for label in (1, -1)]
        assert np.abs(np.concatenate(heights)[:, [0, 3]]).max() < 1e-12
        assert heights[0][:, 1].sum() / heights[1][:, 1].sum() == pytest.approx(-24 / 12)
    assert w / np.linalg.norm(w) == pytest.approx(trace.weights[1:] / np.linalg.norm(trace.weights[1:]))
    assert working(beats["peak"])["value"] == "≈ 0.547"


def test_the_discriminant_uses_the_given_weights_and_measures_the_new_sample():
    beats = told("discriminant", "six", weights=(1.0, 3.0, -4.0))
    assert working(beats["answer"])["function"] == "g(x) = 1 + 3x₁ − 4x₂"
    marks = beats["distance"].shot.plots["features"].marks
    x = vector(marks["new name"].text.plain)
    score = 1 + 3 * x[0] - 4 * x[1]
    assert exactly(working(beats["answer"])["value"].split()[2]) == score > 0
    assert exactly(marks["ruler name"].text.plain) == score / 5
    assert np.linalg.norm(np.diff(marks["ruler"].points, axis=0)) * 2 == pytest.approx(float(score) / 5)
    assert np.diff(marks["w"].points, axis=0)[0] / 0.45 == pytest.approx([0.6, -0.8])
    with pytest.raises(InputError, match="--weights"):
        told("discriminant", "six", weights=(1.0, 0.0, 0.0))


@pytest.mark.parametrize("weights", [(1, 2), (-3, 1, 1), (5000, -0.1, 2), (1, 2, 3, 4, 5), (1e-6, 1e-6, 0)])
def test_weights_without_data_get_points_that_they_classify(weights):
    assert example_points(np.array(weights, dtype=float)).mistakes(np.array(weights, dtype=float)) == 0


def test_the_comparison_table_holds_each_methods_figures_and_every_line_has_its_name():
    dataset, plots = AWKWARD["outliers"](), told("compare", "outliers")["answer"].shot.plots
    cells, lines = plots["table"].marks, plots["together"].marks
    for number, method in enumerate(["pseudo-inverse", "ho-kashyap", "perceptron", "fisher"]):
        trace = record(method, dataset)
        distance = (dataset.normalized @ trace.weights).min() / np.hypot(*trace.weights[1:])
        printed = [float(exactly(cells[f"cell {number + 1} {c}"].text.plain.replace(",", ""))) for c in (1, 2, 3)]
        assert printed == pytest.approx([trace.updates, trace.misclassified, distance], rel=0.005)
        line, name = lines[f"line {number}"].lines[0], lines[f"line {number} name"]
        scores = line[0] + samples_of(plots["together"], dataset.labels) @ line[1:]
        assert scores == pytest.approx(dataset.augmented @ trace.weights)
        assert name.text.plain.lower().startswith(method)
        assert line[0] + line[1:] @ name.points == pytest.approx(0, abs=1e-9)


def test_lines_that_hide_one_another_share_a_name_and_the_captions_say_so():
    beats = told("compare", "outliers")
    lines = beats["answer"].shot.plots["together"].marks
    assert lines["line 1 name"].text.plain == "Ho-Kashyap ≈ Widest gap" and "line 4 name" not in lines
    assert lines["line 0 name"].text.plain == "Pseudo-inverse"
    assert "Ho-Kashyap came close" in beats["widest"].caption.plain
    assert "at step 7, and ends after 1,183 steps" in beats["ho-kashyap-result"].caption.plain
    assert "ends after 5 steps, with" in beats["perceptron-result"].caption.plain


@pytest.mark.parametrize(("data", "settings"), [("parallel", {}), ("people", {"priors": (0.999, 0.001)}), ("cube", {})])
def test_fishers_thresholds_stand_where_the_ticks_and_the_projections_say(data, settings):
    trace, beats = story("fisher", data, **settings)
    plot, details = beats["scan"].shot.plots["features"], trace.details
    across, projections = samples_of(plot, trace.dataset.labels)[:, 0], trace.dataset.samples @ trace.weights[1:]
    value_at = np.poly1d(np.polyfit(across, projections, 1))
    assert value_at(across) == pytest.approx(projections)
    for row, cut in enumerate(details["thresholds"].values()):
        assert value_at(-plot.marks[f"cut {row}"].lines[0, 0]) == pytest.approx(cut)
        assert plot.window.holds(plot.marks[f"cut {row} pin"].points).all()
    means = [value_at(plot.marks[f"mean {label}"].points[0, 0]) for label in (1, -1)]
    assert means == pytest.approx(details["projected_means"])
    ticks = [mark for name, mark in plot.marks.items() if name.startswith("tick 0")]
    assert len(ticks) > 2
    assert [value_at(tick.value) for tick in ticks] == pytest.approx(
        [float(exactly(tick.text.plain)) for tick in ticks]
    )


def test_every_boundary_under_the_svms_question_separates_the_classes():
    trace, beats = story("svm", "textbook")
    plot = beats["question"].shot.plots["features"]
    lines = np.array([mark.lines[0] for name, mark in plot.marks.items() if name.startswith("candidate")])
    scores = lines[:, 0] + samples_of(plot, trace.dataset.labels) @ lines[:, 1:].T
    assert (trace.dataset.labels[:, None] * scores > 0).all()
    assert len(np.unique(np.arctan2(lines[:, 2], lines[:, 1]).round(3))) == 5


@pytest.mark.parametrize(("method", "name"), [("pseudo-inverse", "other-targets"), ("ho-kashyap", "time-lapse-3")])
def test_the_first_plane_stays_as_an_outline_at_the_scale_of_the_posts(method, name):
    trace, beats = story(method, "outliers")
    marks = beats[name].shot.plots["features"].marks
    outline, feet = marks["plane before"].points, samples_of(beats[name].shot.plots["features"], trace.dataset.labels)
    plane = np.linalg.lstsq(np.column_stack([np.ones(len(outline)), outline[:, 1:]]), outline[:, 0])[0]
    ruler = next(key for key in marks if re.fullmatch(r"ruler [\d.]+", key))
    per_height = float(ruler.split()[1]) / marks[ruler].points[1, 0]
    assert per_height * (plane[0] + feet[:, 1:] @ plane[1:]) == pytest.approx(trace.dataset.scores(trace.path[0]))
