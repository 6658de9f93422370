"""What the films of several classes, curves, margins and new samples show equals their traces."""

import re

import numpy as np
import pytest

import linclass
from awkward import SEVERAL
from linclass_core import BUILTIN, Dataset, InputError, MultiDataset
from linclass_core.geometry.space import plane_of
from linclass_scenes.drawing.picture import Painter
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.words.script import Script
from polygons import contains

ENGLISH = StoryOptions(Script())


def story(method, data, options=ENGLISH, **settings):
    trace = linclass.solve(method, data, **settings)
    return trace, {beat.name: beat for beat in tell(method, trace, options)}


def marks(beat, plot="features"):
    return beat.shot.plots[plot].marks


def texts(beat, plot="working"):
    return {name: mark.text.plain for name, mark in marks(beat, plot).items() if hasattr(mark, "text")}


def drawn_samples(drawn, dataset):
    points = np.zeros((len(dataset), drawn["class 1"].points.shape[1]))
    for number, label in enumerate(dataset.class_labels, 1):
        points[dataset.labels == label] = drawn[f"class {number}"].points
    return points


def to_features(drawn, dataset):
    """From the plot's coordinates, as the samples on it say."""
    points = drawn_samples(drawn, dataset)[:, -2:]
    matrix = np.linalg.lstsq(np.column_stack([np.ones(len(points)), points]), dataset.inputs.samples, rcond=None)[0]
    return lambda places: matrix[0] + places[..., -2:] @ matrix[1:]


@pytest.mark.parametrize(
    ("method", "data", "settings"),
    [
        ("perceptron", "three", {}),
        ("fisher", "three", {}),
        ("ho-kashyap", "three", {}),
        ("pseudo-inverse", "three", {"scheme": "rest", "map": "quadratic"}),
        ("lms", "ring", {"map": "quadratic", "max_steps": 400}),
        ("fisher", "ring", {"map": "radial"}),
        ("potential", "islands", {}),
        ("svm", "islands", {"kernel": "gaussian"}),
    ],
)
def test_each_zone_is_what_its_class_wins(method, data, settings):
    trace, beats = story(method, data, **settings)
    plot = list(beats.values())[-1].shot.plots["features"]
    places = plot.window.centre + np.random.RandomState(0).uniform(-0.49, 0.49, (400, 2)) * np.ptp(
        plot.window.corners, axis=0
    )
    decisions = trace.predict(to_features(plot.marks, trace.dataset)(places))
    for label in trace.dataset.class_labels:
        assert (contains(plot.marks[f"zone {label}"].points, places) != (decisions == label)).sum() <= 1
        is_inside = contains(plot.marks[f"zone {label}"].points, drawn_samples(plot.marks, trace.dataset))
        assert (is_inside == (trace.training.predictions == label)).all()
    if "hatching" in plot.marks:
        assert bool(len(plot.marks["hatching"].points)) == (decisions == 0).any()


def test_three_scores_of_four_features_keep_their_sides():
    trace, beats = story("pseudo-inverse", SEVERAL["irises"]())
    drawn = marks(beats["answer"])
    for label in (1, 2, 3):
        is_inside = contains(drawn[f"zone {label}"].points, drawn_samples(drawn, trace.dataset))
        assert (is_inside == (trace.training.predictions == label)).all()
    assert drawn["count"].text.plain == f"{trace.misclassified} mistakes"


def test_a_step_lifts_one_plane_and_lowers_its_rivals():
    trace, beats = story("perceptron", "three")
    step = trace.steps[2]
    y, heights = trace.dataset.vectors[step.corrected[0]], []
    for beat, weights in (beats["test-2"], trace.path[1]), (beats["update-2"], trace.path[2]):
        drawn = marks(beat)
        heights.append(np.array([drawn[f"pole {step.corrected[0]} bead {k}"].points[0, 0] for k in (1, 2, 3)]))
        unit, zero = np.polyfit(weights @ y, heights[-1], 1)
        assert unit > 0 and heights[-1] == pytest.approx(zero + unit * weights @ y)
        for name in (name for name in drawn if name.startswith("facet") and not name.endswith("edge")):
            corners = drawn[name].points
            scores = trace.dataset.augment(to_features(drawn, trace.dataset)(corners)) @ weights.T
            assert corners[:, 0] == pytest.approx(zero + unit * scores.max(axis=1))
    assert np.sign((heights[1] - heights[0]).round(9)).tolist() == list(step.changes)
    assert texts(beats["update-2"])["sum 3"] == "a₃(1) − y₆ = (−2, 2, 0.5)"


def test_a_rivals_score_is_set_against_that_of_the_samples_own_class():
    trace, beats = story("perceptron", MultiDataset([(2, 0), (1, 1), (-1, 1)], [1, 2, 3]))
    assert (trace.path[1] @ (1, 1, 1)).tolist() == [3, -3, -3]
    assert texts(beats["test-2"])["test 1"] == "g₁ = 3  ≥  g₂ = −3"
    assert marks(beats["test-2"], "bars")["own"].lines.tolist() == [[3, 0, 1]]


def test_a_class_has_targets_of_1_and_the_rest_of_0():
    trace, beats = story("pseudo-inverse", "three")
    drawn, dataset = marks(beats["targets-2"]), trace.dataset
    for target, chosen in (1, dataset.labels == 2), (0, dataset.labels != 2):
        tips = drawn[f"targets 2 {target} caps"].points
        assert to_features(drawn, dataset)(tips) == pytest.approx(dataset.samples[chosen])
        assert (np.sign(tips[:, 0]) == target).all()


def test_the_plane_parts_the_lifted_samples_and_the_cut_lies_in_it():
    beats = {beat.name: beat for beat in tell("lift", None, ENGLISH)}
    drawn, dataset = marks(beats["fall"]), BUILTIN["ring"].load()
    points, plane = drawn_samples(drawn, dataset), plane_of(drawn["plane"].points)
    assert np.corrcoef(points[:, 0], np.square(dataset.samples).sum(axis=1))[0, 1] == pytest.approx(1)
    assert len(set(np.sign(plane[0] + points @ plane[1:]) * dataset.labels)) == 1
    assert np.abs(plane[0] + drawn["cut"].points @ plane[1:]).max() < 0.006
    assert (drawn["fallen"].points == drawn["cut"].points * (0, 1, 1)).all()
    saddle = marks(beats["saddle-fall"])
    plane = plane_of(saddle["plane"].points)
    assert np.abs(plane[0] + saddle["cut"].points @ plane[1:]).max() < 0.006
    assert [name for name in beats if name.endswith("answer")] == ["parabola-answer", "answer", "saddle-answer"]


def test_the_landscape_is_the_sum_of_the_potentials():
    trace, beats = story("potential", "islands")
    drawn = marks(beats["update-3"])
    for name, sign in ("hills", 1), ("hollows", -1):
        points = drawn[name].points.reshape(-1, 3)
        scores = trace.scores_at(3, to_features(drawn, trace.dataset)(points))
        assert (sign * points[:, 0] > 0).all() and np.corrcoef(points[:, 0], scores)[0, 1] > 0.9999
    assert trace.scores_at(2, trace.dataset.samples[[9]]) == pytest.approx(0.00738, abs=5e-6)
    assert texts(beats["test-3"])["test"] == "g(x₁₀) ≈ 0.00738 ≥ 0"
    assert texts(beats["update-3"])["update"] == "g(x) ← g(x) − K(x, x₁₀)"


def test_the_band_touches_the_support_vectors_and_only_they_move_it():
    trace, beats = story("svm", "gap")
    drawn, dataset = marks(beats["support"]), trace.dataset
    points = drawn_samples(drawn, dataset)
    assert drawn["support"].points.tolist() == points[trace.details["support_vectors"]].tolist()
    for label in (1, -1):
        (edge,) = drawn[f"band {label}"].lines
        touching = np.flatnonzero(np.abs(edge[0] + points @ edge[1:]) < 1e-9).tolist()
        assert touching == [i for i in trace.details["support_vectors"] if dataset.labels[i] == label]
    ends = to_features(drawn, dataset)(marks(beats["hulls"])["between"].points)
    assert np.linalg.norm(ends[0] - ends[1]) == pytest.approx(2 / trace.details["norm"])
    idle, pushed = marks(beats["idle"]), marks(beats["push"])
    assert not np.allclose(drawn_samples(idle, dataset), points)
    assert np.allclose(idle["boundary"].lines, drawn["boundary"].lines)
    assert not np.allclose(pushed["boundary"].lines, drawn["boundary"].lines)


def test_the_band_of_li_hangs_example_has_the_books_numbers():
    trace, beats = story("svm", "li-hang")
    assert texts(beats["problem"])["width"] == "2/‖w‖ ≈ 2.83"
    names = texts(beats["support"], "features")
    assert [names["alpha 0"], names["alpha 2"]] == ["α₁ = 0.25", "α₃ = 0.25"]
    drawn = marks(beats["problem"])
    for name in drawn["band 1 name"], drawn["band -1 name"]:
        (score,) = trace.scores([to_features(drawn, trace.dataset)(name.points)])
        assert name.text.plain == f"g(x) = {score:.3g}".replace("-", "−")


def test_each_slack_leads_from_its_sample_to_its_own_edge_of_the_band():
    trace, beats = story("svm", "overlap")
    drawn, dataset = marks(beats["slack"]), trace.dataset
    starts, ends = to_features(drawn, dataset)(drawn["slack"].points).swapaxes(0, 1)
    is_short = dataset.margins(trace.weights) < 1 - 1e-5
    assert starts == pytest.approx(dataset.samples[is_short])
    assert trace.scores(ends) == pytest.approx(dataset.labels[is_short])


def test_a_higher_cost_gives_a_narrower_band_with_fewer_inside():
    _, beats = story("svm", "overlap")
    low, high = (texts(beats[name]) for name in ("low-cost", "high-cost"))
    assert float(low["width"].split()[-1]) > float(high["width"].split()[-1])
    assert int(low["violations"].split()[0]) == len(marks(beats["low-cost"])["slack"].points)
    assert int(low["violations"].split()[0]) > int(high["violations"].split()[0])


def test_new_samples_are_hollow_and_counted_as_in_the_trace():
    trace, beats = story("pseudo-inverse", "three", scheme="rest", split=0.4, predict=[(0, 9), (3, 2)])
    drawn, cells = marks(beats["test-result"]), texts(beats["test-result"], "confusion")
    confusion = trace.test.confusion
    assert confusion[:, -1].any()
    assert [[int(cells[f"cell {r + 1} {c + 1}"]) for c in range(4)] for r in range(3)] == confusion.tolist()
    features = to_features(drawn, trace.dataset)
    for label in (1, 2, 3):
        assert drawn[f"test {label}"].hollow
        assert features(drawn[f"test {label}"].points) == pytest.approx(trace.test.samples[trace.test.labels == label])
    assert features(drawn["test mistakes"].points) == pytest.approx(trace.test.samples[trace.test.wrong])
    assert trace.queries.predictions.tolist() == [0, 2]
    assert [texts(beats["predictions"], "queries")[f"cell {row} 3"] for row in (1, 2)] == ["undecided", "class 2"]


def test_new_samples_stand_in_the_standardized_picture():
    trace, beats = story("fisher", "textbook", standardize=True, predict=[(30, 1)])
    drawn = marks(beats["predictions"])
    place = to_features(drawn, trace.dataset)(drawn["decided -1"].points)
    assert place == pytest.approx(trace.dataset.scaling.apply(np.array([(30, 1)])))
    assert beats["predictions"].shot.plots["features"].window.holds(drawn["decided -1"].points).all()


def test_without_a_bias_weight_space_is_the_exact_plane():
    trace, beats = story("perceptron", Dataset([(-1, -1), (1, 0), (-1, 10)], [1, -1, 1]), bias=False)
    assert marks(beats["inside"], "weights")["a"].points.tolist() == [[-6, 5]]
    assert texts(beats["answer"])["result"] == "a(6) = (−6, 5)" and trace.weights[0] == 0


def test_tou_counts_every_sample_from_one():
    """Tou and Gonzalez's example, which ends at w(10) after five corrections."""
    dataset = Dataset([(0, 0), (0, 1), (1, 0), (1, 1)], [1, 1, -1, -1])
    trace, beats = story("perceptron", dataset, StoryOptions(Script(book="tou")))
    assert (trace.updates, texts(beats["answer"])["result"]) == (5, "w(10) = (−2, 0, 1)")
    assert [texts(beats["update-2"])[f"{row} name"] for row in ("before", "after")] == ["w(3)", "w(4)"]


def test_a_dashed_curve_has_gaps_however_short_its_segments():
    _, beats = story("svm", "ring", map="radial")
    plots = {"features": beats["answer"].shot.plots["features"]}
    (dashed,) = (path.ink.form.curves.reshape(-1, 4, 2) for path in Painter().paths(plots) if path.mark == "band 1")
    assert np.median(np.linalg.norm(dashed[1:, 0] - dashed[:-1, 3], axis=1)) > 8


@pytest.mark.parametrize(
    ("topic", "data", "settings", "named"),
    [
        ("classes", "six", {}, "three classes"),
        ("vectors", "six", {"map": "radial"}, "--map.*vectors"),
        ("compare", "six", {"bias": False}, "--no-bias.*compare"),
        ("region", "line", {"bias": False}, "--no-bias.*region"),
        ("lift", "six", {"map": "x2,x1"}, "--map needs a product"),
    ],
)
def test_what_a_topic_cannot_show_is_refused(topic, data, settings, named):
    with pytest.raises(InputError, match=named):
        tell(topic, linclass.load(data, **settings), ENGLISH)


def clusters(count, features=2):
    random = np.random.default_rng(3)
    labels = np.arange(12 * count) % count
    samples = random.uniform(-8, 8, (count, features))[labels] + random.normal(size=(len(labels), features))
    return MultiDataset(samples.round(2), labels + 1)


@pytest.mark.parametrize("count", [3, 4, 7])
def test_least_squares_shows_every_classs_targets_and_no_plane_edge_on(count):
    _, beats = story("pseudo-inverse", clusters(count))
    plots = [move.shot.plots["features"] for name in beats if name.startswith("targets") for move in beats[name].moves]
    planes = {name: plot for plot in plots for name in plot.marks if name.startswith("plane") and "edge" not in name}
    assert list(planes) == [f"plane {label}" for label in range(1, count + 1)]
    for name, plot in planes.items():
        assert abs(plot.camera.depth(plane_of(plot.marks[name].points)[1:])) > 0.15, name


def test_a_machines_question_tries_boundaries_between_all_classes_each_drawn_once():
    trace, beats = story("fisher", "three")
    drawn = marks(beats["question"])
    segments, points = drawn["trial"].points, drawn_samples(drawn, trace.dataset)
    assert len(segments) == 3
    # They meet in one point, which lies among the samples.
    (meeting,) = (end for end in segments[0] if (np.abs(segments - end).max(axis=2) < 1e-9).sum() == 3)
    assert (points.min(axis=0) < meeting).all() and (meeting < points.max(axis=0)).all()


def test_weights_too_long_for_a_line_each_are_the_columns_of_a_matrix():
    trace, beats = story("fisher", clusters(3, features=5))
    shown = re.findall(r"-?[\d.]+(?:e-?\d+)?", texts(beats["answer"])["function columns"].replace("−", "-"))
    assert np.array(shown, float).reshape(6, 3) == pytest.approx(trace.weights.T, rel=1e-3)
