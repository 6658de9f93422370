import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.distance import pdist

from awkward import AWKWARD, clouds
from linclass_core import Dataset, record
from linclass_core.analysis.examples import good_weights, new_sample, short_form
from linclass_core.analysis.separability import is_separable, survivors
from linclass_core.geometry import space
from linclass_core.geometry.origin import crowded_axes
from linclass_core.geometry.plane import Rectangle, chords, clip_segments, convex_hull, cut_all
from linclass_core.geometry.posts import DEPTH, Floor, Ground
from linclass_core.geometry.projection import coinciding, flatten, principal_view, shortest_way, smallest_distance
from linclass_core.geometry.region import Slice, drawing_scale
from linclass_core.geometry.scatter import histogram, squeeze, squeezed_line
from linclass_core.geometry.update import UpdatePlane
from linclass_core.numerics.scatter import Statistics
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
    assert (
        contains(camera.project(space.rim(space.cone(y[None], camera))), camera.project(clear)) == (clear @ y > 0)
    ).all()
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


def test_each_bar_of_a_histogram_counts_the_places_under_it():
    places = np.random.RandomState(0).randn(200)
    starts, counts = histogram(places, 0.25)
    assert counts.tolist() == [((start <= places) & (places < start + 0.25)).sum() for start in starts]
    assert counts.sum() == 200


@pytest.mark.parametrize("seed", SEEDS)
def test_a_projected_vector_keeps_its_score_all_through_an_update(seed):
    random = np.random.RandomState(seed)
    Y, angle = random.randn(30, 2 + seed), random.uniform(-3, 3)
    for a, change in (random.randn(2 + seed), Y[0]), (0 * Y[0], Y[1]), (-2 * Y[2], Y[2]), (Y[3], 0 * Y[3]):
        plane = UpdatePlane.of(Y, a, change, angle)
        for weights in (a, a + 0.3 * change, a + change):
            assert plane.project(Y) @ plane.project(weights) == pytest.approx(Y @ weights)
        first = a if a.any() else change
        assert plane.project(first) == pytest.approx(np.linalg.norm(first) * np.array([np.cos(angle), np.sin(angle)]))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_plane_over_each_sample_is_as_high_as_its_score(seed):
    random = np.random.RandomState(seed)
    points, line = random.randn(20, 2), random.randn(3)
    floor = Floor.under(points, random.randn(2))
    assert Ground(floor.places(points), floor.line(line)).heights(floor.places(points)) == pytest.approx(
        line[0] + points @ line[1:]
    )
    assert np.abs(floor.places(points)).max(axis=0) == pytest.approx([1, DEPTH])
    assert np.linalg.det(floor.matrix) > 0
    dataset, a = clouds(9, 9, 3 + seed, 2, seed), random.randn(4 + seed)
    for weights in (a, np.eye(len(a))[0]):
        ground = Ground.edge_on(dataset, weights, a)
        assert ground.heights(ground.places) == pytest.approx(dataset.augmented @ weights)


def test_the_squeeze_makes_the_scatter_round_and_fishers_boundary_square_to_the_means():
    dataset = AWKWARD["parallel"]()
    matrix, a = squeeze(Statistics.of(dataset).within, 1), record("fisher", dataset).weights
    squeezed = Dataset(dataset.samples @ matrix.T, dataset.labels)
    within, line = Statistics.of(squeezed).within, squeezed_line(a, matrix)
    assert within == pytest.approx(within[0, 0] * np.eye(2), abs=1e-9)
    assert space.unit(line[1:]) == pytest.approx(space.unit(Statistics.of(squeezed).difference))
    assert squeezed.margins(line) == pytest.approx(dataset.margins(a))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_plane_seen_edge_on_keeps_sides_and_shows_all_the_corners_of_a_cube(seed):
    corners = 2 * AWKWARD["cube"]().samples - 1
    normal = np.random.RandomState(seed).randint(-2, 3, 3) + 3 * np.eye(3)[seed % 3]
    camera = space.edge_on(normal, space.Camera(0.5, 0.3), corners)
    assert camera.project(corners) @ camera.project(normal) == pytest.approx(corners @ normal)
    assert pdist(camera.project(corners)).min() > 0.3
    polygon = space.section(np.append(0.2, normal), np.ones(3))
    assert polygon @ normal == pytest.approx(np.full(len(polygon), -0.2))
    assert np.abs(polygon).max(axis=1) == pytest.approx(np.ones(len(polygon)))


def test_a_plane_splits_segments_where_it_meets_them():
    segments = np.array([[(-1, 0, 0), (3, 4, 0)], [(1, 0, 0), (2, 0, 0)], [(-1, 5, 5), (-2, 5, 5)]], dtype=float)
    lower, upper = space.split_segments(segments, np.array([0.0, 1, 0, 0]))
    assert lower.tolist() == [[[-1, 0, 0], [0, 1, 0]], [[-1, 5, 5], [-2, 5, 5]]]
    assert upper.tolist() == [[[0, 1, 0], [3, 4, 0]], [[1, 0, 0], [2, 0, 0]]]


def test_projections_keep_distinct_samples_apart_and_count_those_that_coincide():
    dataset = AWKWARD["hypercube"]()
    assert np.diff(np.sort(principal_view(dataset.samples)[:, 0])).min() > 0.02
    assert not coinciding(flatten(dataset, np.array([-0.5, 1, 0, 0, 0]), standardize=False).dataset.samples)
    assert coinciding(AWKWARD["duplicates"]().samples) == {0: 2, 3: 2}


@pytest.mark.parametrize(
    ("data", "axes"), [("people", [1, 2]), ("heights", [1, 0]), ("huge", [1, 0]), ("tiny", [1, 0])]
)
def test_raw_units_are_shown_on_the_axes_that_are_crowded(data, axes):
    assert crowded_axes(AWKWARD[data]()) == axes


@pytest.mark.parametrize("data", ["six", "line", "people", "tiny", "thin gap"])
def test_the_new_sample_is_on_the_side_of_class_1(data):
    dataset = AWKWARD[data]()
    assert np.append(1, new_sample(dataset, good_weights(dataset))) @ good_weights(dataset) > 0


@pytest.mark.parametrize("data", ["textbook", "thin gap", "13 features", "line"])
def test_example_weights_are_a_solution_even_when_shortened(data):
    dataset = AWKWARD[data]()
    assert dataset.mistakes(short_form(dataset, good_weights(dataset))) == 0


def test_the_shortest_way_ends_on_the_boundary_and_is_as_long_as_the_distance():
    dataset, a = Dataset([[0, 0], [5, 5], [4, 0]], [1, -1, -1]), np.array([5.0, -3, -4])
    sample, end = shortest_way(dataset, a)
    assert sample.tolist() == [0, 0] and end == pytest.approx([0.6, 0.8]) and smallest_distance(dataset, a) == 1


@pytest.mark.parametrize("seed", range(12))
def test_samples_on_one_line_stay_in_view_in_a_projection(seed):
    view = principal_view(np.random.default_rng(seed).normal(size=(2, 7)).round(1))
    assert sorted(view.round(9).tolist()) == [[-1, 0], [1, 0]]
