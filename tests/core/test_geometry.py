import numpy as np
import pytest
from scipy.spatial import ConvexHull

from awkward import AWKWARD, clouds
from linclass_core import Dataset, record
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, chords, clip_segments, convex_hull, cut_all
from linclass_core.geometry.projection import Histograms, flatten
from linclass_core.geometry.region import Slice, drawing_scale, good_weights, short_form, survivors
from linclass_core.methods.fisher import Statistics
from polygons import contains

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_cutting_leaves_the_points_in_every_half_plane(seed):
    random = np.random.RandomState(seed)
    half_planes, points = random.randn(6, 3) + np.array([1.5, 0, 0]), random.uniform(-3, 3, (400, 2))
    polygon = cut_all(Rectangle.square(3).corners, half_planes)
    assert (contains(polygon, points) == (half_planes[:, 0] + points @ half_planes[:, 1:].T > 0).all(axis=1)).all()


def test_lines_and_segments_are_clipped_to_the_view():
    view = Rectangle(0, 4, 0, 2)
    lines = np.array([(-1, 1, 0), (-1, 0, 1), (0, 1, -1), (9, 1, 0), (1, 0, 0)], dtype=float)
    found = [sorted(chord.round(9).tolist()) for chord in chords(lines, view)]
    assert found == [[[1, 0], [1, 2]], [[0, 1], [4, 1]], [[0, 0], [2, 2]]]
    assert clip_segments(np.array([[(-2, 1), (2, 1)], [(5, 0), (5, 2)]], dtype=float), view).tolist() == [
        [[0, 1], [2, 1]]
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_hull_agrees_with_qhull(seed):
    points = np.random.RandomState(seed).randn(200, 2)
    assert sorted(convex_hull(points).tolist()) == sorted(points[ConvexHull(points).vertices].tolist())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_globe_shows_the_side_of_a_wall_that_gets_its_sample_right(seed):
    random = np.random.RandomState(seed)
    camera, y, directions = space.Camera.facing(random.randn(3)), random.randn(3), space.unit(random.randn(500, 3))
    clear = directions[(camera.depth(directions) > 0.1) & (np.abs(directions @ space.unit(y)) > 0.02)]
    assert (contains(space.right_sides(y[None], camera)[0], camera.project(clear)) == (clear @ y > 0)).all()
    assert camera.axes @ camera.axes.T == pytest.approx(np.eye(3))


@pytest.mark.parametrize("data", ["textbook", "people", "thin gap", "mixed units", "13 features", "two samples"])
@pytest.mark.parametrize("margin", [0, 1])
def test_a_slice_shows_exactly_the_solutions(data, margin):
    dataset = AWKWARD[data]()
    piece, points = Slice.across(dataset, len(dataset)), np.random.RandomState(0).uniform(-1.5, 1.5, (400, 2))
    solves = np.array([dataset.margins(piece.weights(point)).min() > margin for point in points])
    assert solves.any()
    assert (contains(piece.region(dataset.normalized, Rectangle.square(2), margin), points) == solves).all()
    assert piece.locate(3 * piece.weights(points[0]), drawing_scale(dataset)) == pytest.approx(points[0], abs=1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_region_dies_at_the_first_sample_that_makes_the_data_inseparable(seed):
    whole = clouds(20, 20, 2, 1, seed)
    order = np.random.RandomState(seed).permutation(40)
    X, y = whole.samples[order], whole.labels[order]
    alive = survivors(Dataset(X, y))
    assert len(set(y[:alive])) == 1 or is_separable(Dataset(X[:alive], y[:alive]))
    assert not is_separable(Dataset(X[: alive + 1], y[: alive + 1]))


@pytest.mark.parametrize("standardize", [False, True])
def test_fishers_plane_keeps_every_margin_and_the_best_criterion(standardize):
    dataset = AWKWARD["13 features"]()
    a = record("fisher", dataset).weights
    flat = flatten(dataset, a, standardize)
    assert flat.dataset.margins(flat.weights(a)) == pytest.approx(dataset.margins(a))
    best = record("fisher", flat.dataset).weights[1:]
    assert Statistics.of(flat.dataset).criterion(best) == pytest.approx(Statistics.of(dataset).criterion(a[1:]))


def test_no_bar_of_a_histogram_crosses_the_threshold():
    dataset = AWKWARD["overlap"]()
    a = record("fisher", dataset).weights
    bins = Histograms.of(dataset, a[1:], -a[0])
    assert bins.counts.sum(axis=1).tolist() == [12, 12]
    assert bins.counts[0, bins.middles < bins.cut].sum() + bins.counts[
        1, bins.middles > bins.cut
    ].sum() == dataset.mistakes(a)


@pytest.mark.parametrize("data", ["textbook", "thin gap", "13 features", "line"])
def test_example_weights_are_a_solution_even_when_shortened(data):
    dataset = AWKWARD[data]()
    assert dataset.mistakes(short_form(dataset, good_weights(dataset))) == 0
