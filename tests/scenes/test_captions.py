"""What a caption says, the picture under it shows."""

from itertools import pairwise

import numpy as np
import pytest

import linclass
from awkward import AWKWARD
from linclass_core import Dataset
from linclass_core.analysis.progress import best_step
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry.space import plane_of
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.timeline.playback import played
from linclass_scenes.words.names import legend
from linclass_scenes.words.script import Script


def beats_of(topic, subject):
    return {beat.name: beat for beat in tell(topic, subject, StoryOptions(Script()))}


def marks(beat, plot="features"):
    return beat.shot.plots[plot].marks


@pytest.mark.parametrize("cost", [1e-4, 0.3, 1, 500])
def test_the_low_and_the_high_cost_lie_on_either_side_of_the_runs_own(cost):
    data = AWKWARD["overlap"]()
    beats = beats_of("svm", linclass.solve("svm", Dataset(100 * data.samples, data.labels), cost=cost))
    low, high = (marks(beats[name], "working")["cost"].text.plain for name in ("low-cost", "high-cost"))
    as_number = str.maketrans({"×": "e", "⁻": "-", ",": "", **dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789", strict=True))})
    low, high = (float(text.split()[-1].replace("×10", "×").translate(as_number)) for text in (low, high))
    assert low < cost < high


def test_a_kernels_band_is_not_said_to_be_as_wide_as_it_looks():
    bent, flat = (beats_of("svm", linclass.solve("svm", "gap", kernel=kernel)) for kernel in ("gaussian", "linear"))
    for name in "band", "answer":
        assert "new features" in bent[name].caption.plain and "new features" not in flat[name].caption.plain


@pytest.mark.parametrize("data", ["xor", "ring"])
def test_the_plane_that_parts_the_lifted_classes_is_seen_almost_edge_on(data):
    plot = beats_of("lift", AWKWARD["xor"]() if data == "xor" else linclass.load(data))["plane"].shot.plots["features"]
    assert abs(plot.camera.depth(plane_of(plot.marks["plane"].points)[1:])) < 0.1
    for name in "class 1", "class 2":
        assert plot.box.holds(plot.pixels(plot.marks[name].points)).all()


def test_the_first_hill_has_a_pole_up_to_its_top():
    drawn = marks(beats_of("potential", linclass.solve("potential", "xor"))["kernel"])
    assert drawn["bead 0"].points[0, 0] == pytest.approx(drawn["hills"].points[..., 0].max(), rel=0.01)


@pytest.mark.parametrize(("rate", "passes"), [(0.05, False), (0.4, True)])
def test_lms_says_when_a_pull_takes_the_plane_past_the_tip(rate, passes):
    trace = linclass.solve("lms", [[1.5], [-0.5], [0.2]], [1, -1, 1], rate=rate, max_steps=3)
    assert (trace.steps[1].margins[0] > 1) == passes
    assert ("passes it" in beats_of("lms", trace)["update-1"].caption.plain) == passes


@pytest.mark.parametrize(("data", "barely"), [("heights", True), ("six", False)])
def test_an_acute_angle_that_looks_right_is_owned_up_to(data, barely):
    beats = beats_of("perceptron", linclass.solve("perceptron", AWKWARD[data](), max_steps=50))
    assert ("only just" in beats["vectors"].caption.plain) == barely


def test_no_post_shrinks_on_the_screen_through_the_slow_steps():
    beats = beats_of("ho-kashyap", linclass.solve("ho-kashyap", "outliers"))
    names = "start", "errors-1", "grow-1", "fit-1", "errors-2", "grow-2", "fit-2"
    heights = np.abs([marks(beats[name])["caps -1"].points[:, 0] for name in names])
    assert (np.diff(heights, axis=0) >= -1e-12).all()


def test_the_curve_of_mistakes_passes_through_the_best_step():
    random = np.random.default_rng(5)
    labels = np.resize([1, -1], 120)
    trace = linclass.solve("perceptron", random.normal(size=(120, 4)) + 0.4 * labels[:, None], labels, max_steps=3000)
    charts = [
        beat.shot.plots["history"] for beat in beats_of("perceptron", trace).values() if "history" in beat.shot.plots
    ]
    assert min(chart.marks["curve"].points[:, 1].min() for chart in charts) == trace.mistake_counts[best_step(trace)]


def test_a_wedges_name_stands_in_it_or_is_left_out():
    random = np.random.default_rng(0)
    labels = np.arange(60) % 3
    beats = beats_of(
        "perceptron", linclass.solve("perceptron", random.normal(size=(60, 4)) + labels[:, None] + 8, labels)
    )
    assert [name for name in marks(beats["update-1"]) if name.startswith("wedge")] == ["wedge 1"]


def test_a_label_that_is_a_number_is_quoted_in_the_legend():
    def words(*classes):
        return legend(Dataset([[0], [1]], [1, -1], classes), Script()).plain

    assert "class 1: “1”" in words("1", "0") and "class 2: “-1”" in words("1", "-1")
    assert "class 2: no" in words("yes", "no")


def test_each_strip_is_level_with_its_row_of_the_table():
    plots = beats_of("compare", AWKWARD["cube"]())["answer"].shot.plots
    strips, table = plots["together"], plots["table"]
    for row in range(5):
        height = strips.pixels(np.array([0, -strips.marks[f"{row} axis"].lines[0, 0]]))[1]
        assert height == pytest.approx(table.box.y0 + table.marks[f"cell {row + 1} 0"].at[1] * table.box.height)


def test_fishers_means_and_cuts_carry_their_own_names():
    drawn = marks(beats_of("fisher", linclass.solve("fisher", "parallel"))["scan"])
    assert [drawn[f"mean {label} name"].text.plain for label in (1, -1)] == ["m̃₁", "m̃₂"]
    assert [drawn[f"cut {row} name"].text.plain for row in range(4)] == ["midpoint", "weighted", "prior", "scan"]


def test_a_pairs_function_is_said_to_change_sign_with_the_order_of_its_classes():
    pairs, rest = (beats_of("svm", linclass.solve("svm", "three", scheme=scheme)) for scheme in ("pairs", "rest"))
    assert marks(pairs["together"], "working")["opposed"].text.plain == "gⱼᵢ = −gᵢⱼ"
    assert "opposed" not in marks(rest["together"], "working")


def test_the_svm_counts_its_support_vectors_among_all_samples_and_measures_its_band_clear_of_them():
    trace = linclass.solve("svm", "gap")
    beats = beats_of("svm", trace)
    assert f"{len(trace.details['support_vectors'])} of the {len(trace.dataset)} " in beats["answer"].caption.plain
    plot = beats["problem"].shot.plots["features"]
    samples = plot.pixels(np.vstack([plot.marks[name].points for name in ("class 1", "class 2")]))
    assert np.linalg.norm(samples - plot.pixels(plot.marks["ruler"].points[0, 0]), axis=1).min() > 150


@pytest.mark.parametrize("data", ["parallel", "collinear"])
def test_fishers_samples_keep_to_their_sides_on_the_way_to_the_thresholds_and_back(data):
    trace = linclass.solve("fisher", AWKWARD[data]())
    beats = list(beats_of("fisher", trace).values())
    journeys = [(before, beat) for before, beat in pairwise(beats) if beat.name == "along-w" or before.name == "scan"]
    assert len(journeys) == 2 and not trace.misclassified
    for before, beat in journeys:
        plots_at = played(beat, before)
        for t in np.linspace(0, 1, 25):
            drawn = plots_at(t)["features"].marks
            first, second = drawn["class 1"].points, drawn["class 2"].points
            assert is_separable(Dataset(np.vstack([first, second]), [1] * len(first) + [-1] * len(second)))
            if (side := drawn.get("side 1")) and side.opacity > 0.05:
                assert (side.line[0] + first @ side.line[1:] > 0).all() and (
                    side.line[0] + second @ side.line[1:] < 0
                ).all()


def test_samples_seen_from_the_origin_stay_apart_beside_a_large_constant_feature():
    beats = beats_of("perceptron", linclass.solve("perceptron", [[0, 1], [0.0001, 1]], [1, -1], max_steps=300))
    drawn = marks(beats["standardize"], "origin")
    assert np.abs(drawn["class 1"].points - drawn["class 2"].points).max() > 0
