"""The solution region: each sample cuts weight space in half, and the solutions are what is left."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Dataset
from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.region import middle, near_origin
from linclass_core.geometry.space import Camera, along_walls
from linclass_scenes.stories.beat import Beat, Glide, Motion
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, SOLO, explain_normalizing, introduce, prove_overlap
from linclass_scenes.stories.pacing import between, pace
from linclass_scenes.stories.region_screen import AUGMENTED, FEATURES, NORMALIZED, WEIGHTS, Screen
from linclass_scenes.views import axes
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.cone import cone_plot
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.shot import Shot
from linclass_scenes.words.numbers import equals, number, steady
from linclass_scenes.words.text import Math, Tone


def region_story(dataset: Dataset, telling: Telling, margin: float | None = None) -> Iterator[Beat]:
    rescaled = not near_origin(dataset) and not dataset.scaling
    board = Board("region", dataset.standardized() if rescaled else dataset, telling)
    screen = Screen(board, margin or 1.0)
    yield from introduce(board, board.say("region.question"))
    if rescaled:
        yield board.beat(board.say("common.rescaled"), board.shot({"features": board.space.plot(SOLO)}))
    yield from open_weight_space(screen)
    yield from cut(screen)
    yield negate(screen)
    if screen.alive < len(dataset):
        empty = screen.view.plot(WEIGHTS).plus(screen.arrows(NORMALIZED))
        yield prove_overlap(board, FEATURES, {"weights": empty})
        return
    yield from probe(screen)
    yield from demand_margin(screen, margin)
    final = screen.view.plot(WEIGHTS, named=True).plus(screen.arrows(NORMALIZED))
    shot = screen.shot(final, f"{board.notation.Y} {board.notation.a()} > 0")
    yield board.beat(board.say("region.answer", count=len(dataset)), shot, linger=FINAL_HOLD)


def open_weight_space(screen: Screen) -> Iterator[Beat]:
    board, n, view = screen.board, screen.board.notation, screen.view
    if screen.plane.is_whole:
        plot, line = view.plot(WEIGHTS, 0), f"{n.augmented()} = ({'x, 1' if n.bias_last else '1, x'})"
        yield board.beat(board.say("region.plane"), screen.shot(plot))
        yield board.beat(board.say("region.arrows"), screen.shot(plot.plus(screen.arrows(AUGMENTED)), line), step=0)
        return
    yield explain_normalizing(board)
    if not isinstance(view, Globe):
        yield board.beat(
            board.say("region.slice", count=board.dataset.dimension + 1), screen.shot(view.plot(WEIGHTS, 0)), step=0
        )
        return
    front, other = view.camera, int(np.argmax(board.dataset.labels != board.dataset.labels[0]))
    edge_on = along_walls(view.rows[0], view.rows[other])
    beside = Camera(front.azimuth - 0.9, 0.3)
    stops = [edge_on.turned(-0.9, -0.3), edge_on.turned(-0.5, -0.45), edge_on.turned(0.3, -0.3), beside, front]

    def turn(leg: int, walls: list[int], count: int, seconds: float, *formulas: str) -> Motion:
        def shot_at(t: float) -> Shot:
            plot = cone_plot(view, WEIGHTS, stops[leg].toward(stops[leg + 1], ease(t)), walls, count)
            return screen.shot(plot, *formulas, sample=walls[-1] if walls else None)

        return Motion(shot_at, seconds)

    yield board.beat(
        board.say("region.wall_3d", i=1), turn(0, [0], 0, 3.0, f"{n.score(None, 0, board.dataset.labels[0])} = 0")
    )
    yield board.beat(board.say("region.walls_3d"), turn(1, [0, other], 0, 2.6), aside=True)
    caption = board.say(
        "region.cone" if screen.alive == len(board.dataset) else "region.cone_so_far", count=screen.alive
    )
    yield board.beat(caption, turn(2, [], screen.alive, 3.2))
    globe = Glide(screen.shot(view.plot(WEIGHTS, screen.alive)), 1.2)
    yield board.beat(board.say("region.globe"), turn(3, [], screen.alive, 2.2), globe)
    yield board.beat(board.say("region.again"), screen.shot(view.plot(WEIGHTS, 0)), step=0)


def cut(screen: Screen) -> Iterator[Beat]:
    """Sample by sample. With one feature the samples are not yet negated, so the two classes keep opposite sides."""
    board, dataset, n, view = screen.board, screen.board.dataset, screen.board.notation, screen.view
    last = min(screen.alive + 1, len(dataset))
    other = int(np.argmax(dataset.labels != dataset.labels[0])) + 1
    cutting = [i + 1 for i in range(min(last, 40)) if len(dataset) <= 4 or screen.cuts(i)][
        : 4 if len(dataset) <= 4 else 2
    ]
    slow = [
        *cutting,
        other,
        last if screen.alive < len(dataset) else None,
        board.telling.dwell,
    ]

    def shot(count: int, i: int, *formulas: str) -> Shot:
        plot = view.plot(WEIGHTS, count).plus(screen.arrows(AUGMENTED, i))
        counter = board.say("counter.sample", step=i + 1, total=len(dataset))
        return screen.shot(plot.plus(view.wall(plot, i, None)), *formulas, sample=i, counter=counter)

    for passage in pace(last, slow):
        if not passage.is_slow:
            keys = passage.keyframes(12)[1:].tolist()
            caption = board.say(
                "region.more" if passage.start or not cutting else "region.idle_start", count=passage.count
            )
            yield board.beat(caption, *(Glide(shot(k, k - 1), 0.42) for k in keys), step=passage.end)
            continue
        i = passage.start
        label, y = dataset.labels[i], dataset.normalized[i]
        line, key = (
            f"{n.score(None, i, label)} > 0 wide {n.y(i, label)} {equals(y)} {n.vector(y)}",
            "cuts" if i else "halves",
        )
        if screen.plane.is_whole:
            name = n.augmented(i).toned(Tone.of_class(label))
            line = f"{n.a()}^T {name} {'>' if label > 0 else '<'} 0 wide {name} {equals(y)} {n.vector(label * y)}"
            key = ("toward" if label > 0 else "away") if i + 1 in (1, other) else "cuts"
        key = "kills" if i == screen.alive else "idle" if key in ("cuts", "halves") and not screen.cuts(i) else key
        yield board.beat(
            board.say(f"region.{key}", i=i + 1),
            shot(i, i, line),
            Glide(shot(i + 1, i, line), 1.1),
            step=i + 1,
            linger=0.8 * (key == "kills"),
        )


def negate(screen: Screen) -> Beat:
    """A sample and its negative have the same wall, so the region is the same before and after."""
    board, n, view = screen.board, screen.board.notation, screen.view
    plot, i = view.plot(WEIGHTS), int(board.dataset.in_first.argmin())
    before, after = (n.vector(sign * board.dataset.normalized[i], 4).toned(Tone.SECOND) for sign in (-1, 1))
    line = f"{n.a()} dot {before} < 0 quad arrow.l.r.double quad {n.a()} dot {after} > 0"
    if not screen.plane.is_whole:
        return board.beat(
            board.say("region.same_wall"), screen.shot(plot.plus(view.wall(plot, i, None)), line, sample=i), aside=True
        )
    swinging = Motion(lambda t: screen.shot(plot.plus(screen.arrows(mix(AUGMENTED, NORMALIZED, ease(t)))), line), 2.4)
    return board.beat(board.say("region.negate"), swinging, linger=0.8)


def probe(screen: Screen) -> Iterator[Beat]:
    """A point wanders out of the region and back, while its boundary moves among the samples."""
    board, dataset, plane = screen.board, screen.board.dataset, screen.plane
    view = plane if isinstance(screen.view, Globe) and screen.view.thickness < 0.03 else screen.view
    base, window = view.plot(WEIGHTS).plus(screen.arrows(NORMALIZED)), plane.window(WEIGHTS)
    home = plane.point(middle(dataset.normalized)) * 0.36 * window.height if plane.is_whole else np.zeros(2)
    inside = plane.slice.weights(home)
    exits = plane.slice.exits(dataset, home, window, 0.05 if view is plane else 0.3)
    stops = [plane.slice.weights(point) for point in exits.values()]
    for i in exits:
        base = base.plus(view.wall(base, i, None))
    deepest = max(abs(dataset.margins(stop).min()) for stop in [inside, *stops])

    def shot(a: Vector, _: float = 1.0) -> Shot:
        margins = board.space.margins(a)
        least = steady(margins.min(), deepest)
        line = (
            f"min_i {board.notation.score()} approx {least.toned(Tone.REGION if margins.min() > 0 else Tone.MISTAKE)}"
        )
        return screen.shot(base.plus(view.marker(a, board.notation.a().text)), line, a=a)

    yield board.beat(board.say("region.inside"), shot(inside))
    at = inside
    for k, stop in enumerate(stops):
        caption = board.say("region.other_wall" if k else "region.crosses", count=dataset.mistakes(stop))
        legs = between(at, inside, shot, 1.2) * bool(k) + between(inside, stop, shot, 2.0)
        yield board.beat(caption, *legs, aside=bool(k))
        at = stop
    if stops:
        yield board.beat(board.say("region.back"), *between(at, inside, shot), aside=True)


def demand_margin(screen: Screen, margin: float | None) -> Iterator[Beat]:
    board, plane, n = screen.board, screen.plane, screen.board.notation
    if plane.is_whole:
        # The region's tip retreats by b / γ; unless b is given, that stays well inside the window.
        centre, reach = middle(board.dataset.normalized), 0.3 * plane.window(WEIGHTS).height
        gap = float((board.dataset.normalized @ centre).min())
        margin = margin or min(1.0, axes.round_step(0.6 * gap * reach))
        if margin / gap > 1.3 * reach:
            plane = plane.holding(np.array([1.6 * centre * margin / gap]))
    else:
        yield board.beat(board.say("region.needs_length"), screen.shot(plane.plot(WEIGHTS, named=True)))
    b, arrows = margin or 1.0, screen.arrows(NORMALIZED)
    largest = f"{n.margin} slash norm({n.y()})"

    def shot(value: float) -> Shot:
        line = f"{n.score()} > {n.margin} wide {n.margin} = {steady(value, b) if 0 < value < b else number(value)}"
        return screen.shot(plane.plot(WEIGHTS, margin=max(value, 1e-9 * b)).plus(arrows), line)

    yield board.beat(
        board.say("region.margin", shift=Math(largest, f"{n.margin.plain}/‖{n.y().plain}‖")),
        Motion(lambda t: shot(b * ease(t)), 3.0),
    )
    yield board.beat(board.say("region.safer"), shot(b), aside=True)
