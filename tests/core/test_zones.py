"""Contours, the zones that classes win, and the other geometry of several classes and of curves."""

import numpy as np
import pytest

from core.cases import all_irises, several
from linclass_core import BUILTIN, record
from linclass_core.analysis.reruns import lifted, three_schemes
from linclass_core.data.feature_map import FeatureMap
from linclass_core.geometry.band import band_along, nearest_points, poor_angle, shortfalls, turned
from linclass_core.geometry.contours import Grid, edges, hatching, one_polygon
from linclass_core.geometry.lifting import Lifting
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.zones import flat_zones, highest, score_plane
from polygons import contains

VIEW = Rectangle(-4, 4, -3, 3)
POINTS = np.random.RandomState(0).uniform((-4, -3), (4, 3), (600, 2))


def area(loop):
    return float(loop[:-1, 0] @ loop[1:, 1] - loop[1:, 0] @ loop[:-1, 1]) / 2


def test_a_ring_has_an_outer_loop_and_a_hole():
    grid = Grid.over(VIEW, 160)
    loops = grid.loops(0.5 - np.abs(np.hypot(*grid.points.T) - 2))
    assert sorted(map(area, loops)) == pytest.approx([-np.pi * 1.5**2, np.pi * 2.5**2], rel=1e-3)
    assert area(one_polygon(loops)) == pytest.approx(4 * np.pi, rel=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_loops_enclose_exactly_the_positive_corners_of_the_grid(seed):
    """Noise has every kind of cell, saddles too."""
    grid = Grid.over(VIEW, 12)
    values = np.random.RandomState(seed).randn(len(grid.points))
    inner = VIEW.holds(grid.points, -0.1)
    assert (contains(one_polygon(grid.loops(values)), grid.points[inner] + 1e-9) == (values > 0)[inner]).all()


def test_the_middle_of_a_cell_says_which_corners_are_joined():
    grid = Grid(np.arange(2.0), np.arange(2.0))
    assert [len(grid.loops(np.array([1, low, low, 1]))) for low in (-0.5, -2)] == [1, 2]


def test_a_level_function_has_all_or_nothing():
    grid = Grid.over(VIEW, 8)
    assert grid.loops(np.zeros(len(grid.points))) == [] and not len(edges([]))
    assert [area(loop) for loop in grid.loops(np.ones(len(grid.points)))] == pytest.approx([48])


@pytest.mark.parametrize("scheme", ["machine", "rest", "pairs"])
@pytest.mark.parametrize("seed", range(5))
def test_zones_and_hatching_agree_with_the_decisions(scheme, seed):
    trace = record("pseudo-inverse", several(seed, 30, 2, 4, 2), scheme=scheme)
    zones = flat_zones(trace.classifier, trace.weights, VIEW)
    for label, loops in zones.items():
        inside = contains(loops[0], POINTS) if loops else np.zeros(len(POINTS), dtype=bool)
        assert (inside == (trace.predict(POINTS) == label)).all()
    lines = hatching([loop for loops in zones.values() for loop in loops], VIEW, 0.05)
    assert not trace.predict(np.vstack([np.zeros((0, 2)), lines.mean(axis=1)])).any()
    covered = np.abs(lines[:, 1, 0] - lines[:, 0, 0]).sum() * 0.05
    assert covered == pytest.approx(48 - sum(area(loops[0]) for loops in zones.values() if loops), abs=0.1)


def test_equal_planes_share_a_facet():
    assert set(highest(np.array([(0, 1, 0), (0, -1, 0), (0, -1, 0), (-9, 0, 0.0)]), VIEW)) == {(1,), (2, 3)}


def test_the_plane_of_three_scores_keeps_their_differences():
    scores = record("fisher", all_irises()).training.scores
    points, lines = score_plane(scores)
    drawn = lines[:, 0] + points @ lines[:, 1:].T
    assert np.diff(drawn) == pytest.approx(1.5 * np.diff(scores))
    assert np.abs(points).max() == pytest.approx(1)


@pytest.mark.parametrize("name", ["radial", "cubic", "x2,x1*x2"])
def test_a_height_and_a_plane_make_up_the_score(name):
    dataset = BUILTIN["ring"].load()
    trace = record("pseudo-inverse", dataset.mapped(FeatureMap.parse(name, dataset.features)))
    lifting = Lifting.of(trace.dataset, trace.weights)
    parts = dataset.augmented @ lifting.flat + lifting.rise * lifting.heights(trace.dataset.samples)
    assert parts == pytest.approx(trace.training.scores)


def test_lifting_takes_the_simplest_map_that_separates():
    found = [lifted(BUILTIN[name].load()).dataset.features[-1] for name in ("middle", "ring", "xor")]
    assert found == ["x1^2", "x1^2+x2^2", "x1*x2"]


def test_the_machine_beside_the_other_schemes_is_right_where_one_can_be():
    runs = three_schemes(type(all_irises())([[0], [1], [3], [4], [9], [20]], [1, 1, 2, 2, 3, 3]))
    assert runs["rest"].misclassified and not runs["machine"].misclassified


def test_the_band_and_what_holds_it():
    trace = record("svm", BUILTIN["gap"].load())
    dataset, ones = trace.dataset, np.ones(2)
    assert band_along(dataset, 7 * trace.weights[1:]) == pytest.approx(trace.weights)
    assert band_along(dataset, -trace.weights[1:]) is None
    poor = band_along(dataset, turned(trace.weights, poor_angle(dataset, trace.weights, ones), ones))
    assert dataset.margins(poor).min() == pytest.approx(1) and np.linalg.norm(poor[1:]) > 2 * trace.details["norm"]
    ends = nearest_points(dataset.samples, dataset.labels, np.array(trace.details["multipliers"]))
    assert ends == pytest.approx(np.array([(3, 5), (4, 3)]))
    reached = shortfalls(dataset.samples, dataset.labels, trace.weights, 1.0)[:, 1]
    assert trace.scores(reached) == pytest.approx(dataset.labels)
