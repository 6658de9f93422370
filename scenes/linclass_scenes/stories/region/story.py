"""The solution region's storyboard."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.region import middle, near_origin
from linclass_core.geometry.space import Camera, along_walls
from linclass_core.numerics.arrays import Vector
from linclass_core.options import require
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, prove_overlap
from linclass_scenes.stories.openings import introduce, normalize, samples_alone
from linclass_scenes.stories.region.cuts import cut_down, first_of_other_class
from linclass_scenes.stories.region.pictures import AUGMENTED, NORMALIZED, RegionPictures
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import between
from linclass_scenes.views import axes
from linclass_scenes.views.blend import ease
from linclass_scenes.views.cone import cone_plot
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Note
from linclass_scenes.views.shot import MAIN, Plot, Shot
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Tone


def region_story(dataset: Dataset, options: StoryOptions, margin: float | None = None) -> Iterator[Beat]:
    require(dataset.free_weights > 1, "no_bias", "leaves one feature a single weight, and region needs two")
    is_rescaled = not near_origin(dataset) and not dataset.scaling and dataset.has_bias
    board = Board("region", dataset.standardized() if is_rescaled else dataset, options)
    pictures = RegionPictures(board, margin or 1.0)
    yield from introduce(board, board.say("region.question"))
    if is_rescaled:
        yield board.beat("rescaled", board.say("common.rescaled"), samples_alone(board))
    yield from open_weight_space(pictures)
    yield from cut_down(pictures)
    if pictures.plane.is_whole:
        yield negate(pictures)
    if pictures.alive < len(dataset):
        yield prove_overlap(board)
        return
    yield from probe(pictures)
    yield from demand_margin(pictures, margin)
    final = pictures.view.plot(MAIN, named=True).plus(pictures.arrows(NORMALIZED))
    a = inside_weights(pictures)
    final = final.plus(pictures.view.marker(a, board.notation.a().text))
    shot = pictures.shot(final, {"test": board.math(formulas.SOLUTION)}, a=a)
    yield board.beat("answer", board.say("region.answer", count=len(dataset)), Glide(shot, 1.5), linger=FINAL_HOLD)


def open_weight_space(pictures: RegionPictures) -> Iterator[Beat]:
    board, view = pictures.board, pictures.view
    whole = view.plot(MAIN, 0)
    allowed = Note(board.say("panel.allowed"), at=(0.5, 0.25), size=34, backed=1.0, tone=Tone.REGION)
    green = Glide(pictures.shot(whole.plus({"allowed": allowed})), 1.8)
    if pictures.plane.is_whole:
        yield board.beat(
            "plane", board.say("region.plane" if board.dataset.has_bias else "region.plane_no_bias"), green
        )
        vector = board.math(
            "{augmented} = {}", board.notation.spelled_out("x", board.dataset.dimension, numbers.number(1))
        )
        shot = pictures.shot(whole.plus(pictures.arrows(AUGMENTED)), {"vector": vector})
        yield board.beat(
            "arrows",
            board.say("region.arrows" if board.dataset.has_bias else "region.arrows_no_bias"),
            Glide(shot, 1.5),
            step=0,
        )
        return
    yield from normalize(board)
    if isinstance(view, Globe):
        yield from cone_to_globe(pictures, view)
        yield board.beat("all-green", board.say("region.again"), green, step=0)
    else:
        caption = board.say("region.slice", count=board.dataset.free_weights)
        yield board.beat("slice", caption, green, step=0)


def cone_to_globe(pictures: RegionPictures, globe: Globe) -> Iterator[Beat]:
    board, alive, other = pictures.board, pictures.alive, first_of_other_class(pictures)
    edge_on, beside = along_walls(globe.rows[0], globe.rows[other]), Camera(globe.camera.azimuth - 1.0, 0.3)

    def seen(camera: Camera, walls: list[int], count: int, seconds: float) -> Glide:
        sample = walls[-1] if walls else None
        score = (
            board.notation.score()
            if sample is None
            else board.notation.score(None, sample, board.dataset.labels[sample])
        )
        lines = {"test": board.math(formulas.CORRECT, score=score)}
        return Glide(pictures.shot(cone_plot(globe, MAIN, camera, walls, count), lines, sample=sample), seconds)

    first = seen(edge_on.turned(-0.9, -0.3), [0], 0, 1.3), seen(edge_on.turned(-0.5, -0.45), [0], 0, 2.4)
    yield board.beat("wall", board.say("region.wall_3d", i=1), *first)
    yield board.beat(
        "walls", board.say("region.walls_3d"), seen(edge_on.turned(0.3, -0.3), [0, other], 0, 2.6), aside=True
    )
    caption = board.say("region.cone" if alive == len(board.dataset) else "region.cone_so_far", count=alive)
    yield board.beat("cone", caption, seen(beside, [], alive, 3.0))
    # The globe comes up round the cone's cap, which is where its patch is.
    facing = replace(globe.plot(MAIN, alive, named=True), camera=globe.camera)
    surface = Glide(pictures.shot(facing, {"test": board.math(formulas.CORRECT)}), 1.4)
    yield board.beat("globe", board.say("region.globe"), seen(globe.camera, [], alive, 2.4), surface)


def negate(pictures: RegionPictures) -> Beat:
    """A sample and its negative have the same wall, so the region is the same before and after."""
    board, plot = pictures.board, pictures.view.plot(MAIN)
    before, after = (plot.plus(pictures.arrows(signs)) for signs in (AUGMENTED, NORMALIZED))
    turned = Glide(pictures.shot(after, {"test": board.math(formulas.CORRECT)}), 2.4)
    return board.beat("negate", board.say("region.negate"), Glide(pictures.shot(before), 0.6), turned, linger=0.6)


def inside_point(pictures: RegionPictures) -> Vector:
    """A point of the flat picture that is well inside the region."""
    plane = pictures.plane
    if not plane.is_whole:
        return np.zeros(2)
    return plane.point(middle(pictures.board.dataset.normalized)) * 0.36 * plane.window(MAIN).height


def inside_weights(pictures: RegionPictures) -> Vector:
    return pictures.plane.slice.weights(inside_point(pictures))


def probe(pictures: RegionPictures) -> Iterator[Beat]:
    """A point wanders out of the region and back, while its boundary moves among the samples."""
    board, dataset, plane, view = pictures.board, pictures.board.dataset, pictures.plane, pictures.view
    home, inside = inside_point(pictures), inside_weights(pictures)
    exits = plane.slice.exits(dataset, home, plane.window(MAIN), 0.05 if view is plane else 0.15)
    stops = [plane.slice.weights(point) for point in exits.values()]
    base: Plot = view.plot(MAIN, close_on=np.array([inside, *stops])) if isinstance(view, Globe) else view.plot(MAIN)
    base = base.plus(pictures.arrows(NORMALIZED)).spotlight("region", "ball", "axes", "wall")
    for i in exits:
        base = base.plus(view.wall(base, i))
    deepest = max(abs(dataset.margins(a).min()) for a in [inside, *stops])

    def shot(a: Vector, settled: bool = False) -> Shot:
        least = dataset.margins(a).min()
        value = numbers.steady(least, deepest).toned(Tone.REGION if least > 0 else Tone.MISTAKE)
        lines: Working = {"words": board.say("region.least"), "least": board.math("min {score} ≈ {}", value)}
        return pictures.shot(base.plus(view.marker(a, board.notation.a().text)), lines, a=a, settled=settled)

    def rest(a: Vector) -> list[Shot]:
        """With three features, the view comes round to see the boundary edge-on."""
        return [shot(a, settled=True)] if board.space.is_solid else []

    yield board.beat("inside", board.say("region.inside"), Glide(shot(inside, settled=True), 2.0))
    at = inside
    for k, stop in enumerate(stops):
        caption = board.say("region.other_wall" if k else "region.crosses", count=dataset.mistakes(stop))
        legs = [between(at, inside, shot, 1.2)] if k else []
        legs.append(between(inside, stop, shot, 2.0))
        yield board.beat(f"outside-{k + 1}", caption, *legs, *rest(stop), aside=bool(k))
        at = stop
    if stops:
        yield board.beat("back", board.say("region.back"), between(at, inside, shot), *rest(inside), aside=True)


def demand_margin(pictures: RegionPictures, margin: float | None) -> Iterator[Beat]:
    board, plane = pictures.board, pictures.plane
    if plane.is_whole:
        # The region's tip retreats by b / γ; unless b is given, that stays well inside the window.
        centre, reach = middle(board.dataset.normalized), 0.3 * plane.window(MAIN).height
        gap = float((board.dataset.normalized @ centre).min())
        margin = margin or min(1.0, axes.round_step(0.6 * gap * reach))
        if margin / gap > 1.3 * reach:
            plane = plane.holding(np.array([1.6 * centre * margin / gap]))
    elif isinstance(pictures.view, Globe):
        yield board.beat("slice", board.say("region.needs_length"), pictures.shot(plane.plot(MAIN, named=True)))
    b, arrows = margin or 1.0, pictures.arrows(NORMALIZED)

    def shot(value: float, named: bool = False) -> Shot:
        shown = numbers.steady(value, b) if 0 < value < b else numbers.number(value)
        lines = {"test": board.math(formulas.CLEAR_OF_MARGIN), "margin": board.math("{margin} = {}", shown)}
        return pictures.shot(plane.plot(MAIN, margin=max(value, 1e-9 * b), named=named).plus(arrows), lines)

    caption = board.say("region.margin", shift=board.math(formulas.WALL_SHIFT))
    yield board.beat("margin", caption, Glide(shot(0.0), 0.7), Motion(lambda t: shot(b * ease(t)), 3.0, lead=0.0))
    safer = shot(b, named=True)
    name = next(iter(safer.plots))
    lit = replace(safer, plots=safer.plots | {name: safer.plots[name].spotlight("inner", "region name")})
    yield board.beat("safer", board.say("region.safer"), lit, aside=True)
