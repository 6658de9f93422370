"""Augmenting and normalizing: how two conditions on a boundary become one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.projection import flatten
from linclass_core.geometry.region import good_weights, near_origin, short_form
from linclass_core.geometry.space import Camera
from linclass_core.analysis.separability import is_separable
from linclass_scenes.stories.beat import Beat, Motion
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, SOLO, introduce, normalized_lines
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.lifted import ABOVE, FRONT, Lifted, Pose
from linclass_scenes.views.shot import STAGE, Shot, centred
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.numbers import abbreviated, equals, number
from linclass_scenes.words.text import Math, Tone, toned

WIDE = centred(STAGE._replace(y1=STAGE.y1 + 30), width=1400)


def vectors_story(dataset: Dataset, telling: Telling) -> Iterator[Beat]:
    rescaled = (dataset.dimension > 2 or not near_origin(dataset)) and not dataset.scaling
    dataset = dataset.standardized() if rescaled else dataset
    board, weights = Board("vectors", dataset, telling), short_form(dataset, good_weights(dataset))
    flat = flatten(dataset, weights, standardize=False)
    board.draw_flat(flat)
    view, n = Lifted(board.space.dataset, flat.weights(weights), telling.script, dataset.dimension), board.notation

    yield from introduce(board, board.say("vectors.question"))
    opening = board.shot({"features": board.space.plot(SOLO)})
    if rescaled:
        yield board.beat(board.say("common.rescaled"), opening)
    if dataset.dimension > 2:
        yield board.beat(board.say("vectors.plane", count=dataset.dimension), opening)

    d = dataset.dimension
    bias = toned("b" if n.keeps_labels else f"w_({d + 1 if n.bias_last else 0})", Tone.WEIGHTS)
    places = [j + 1 if d > 1 else None for j in range(d)]
    slopes = [symbol("w", j).toned(Tone.WEIGHTS) for j in places]
    terms = [Math(f"{w} {symbol('x', j)}", "") for w, j in zip(slopes, places, strict=True)]
    g = " + ".join([*map(str, terms if d <= 2 else [terms[0], "dots"]), bias])

    def two_conditions(score: str) -> str:
        first, second = (board.say(f"vectors.for_{which}").in_math for which in ("first", "second"))
        return f"{first} quad {score} > 0 wide wide {second} quad {score} < 0"

    plot = board.space.plot(SOLO, flat.weights(weights))
    values = [
        Math(f"{name} {equals(v)} {number(v)}", "")
        for name, v in zip([*slopes, bias], np.roll(weights, -1), strict=True)
    ]
    numbers = " wide ".join(map(str, abbreviated(values, 5)))
    yield board.beat(
        board.say("vectors.two_conditions"), board.shot({"features": plot}, two_conditions(g), numbers), linger=0.5
    )

    pose = Pose(FRONT if view.is_flat else ABOVE)

    def shot(pose: Pose, *formulas: str) -> Shot:
        return board.shot({"features": view.plot(WIDE, pose)}, *formulas)

    def change(seconds: float, *formulas: str, **to: Any) -> Motion:
        """The pose on its way to a new one, which the next beat starts from."""
        nonlocal pose
        start, end = pose, replace(pose, **to)
        pose = end

        def shot_at(t: float) -> Shot:
            u = ease(t)
            camera = start.camera.toward(end.camera, u)
            return shot(
                replace(
                    end, camera=camera, height=mix(start.height, end.height, u), second=mix(start.second, end.second, u)
                ),
                *formulas,
            )

        return Motion(shot_at, seconds)

    def turned(by: float, elevation: float = 0.3) -> Camera:
        """A view from beside the line of the boundary; one feature is always seen from the front."""
        azimuth = view.edge_on.azimuth
        return FRONT if view.is_flat else Camera(azimuth + by * (1 if azimuth > 0 else -1), elevation)

    augmented, first = f"{n.augmented()} = {n.spelled_out('x', d, '1')}", dataset.augmented[0]
    example = (
        f"{augmented} wide {n.augmented(0).toned(Tone.of_class(dataset.labels[0]))} {equals(first)} {n.vector(first)}"
    )
    stacked = f"{n.a()} = {toned(n.spelled_out('w', d, bias), Tone.WEIGHTS)} {equals(weights)} {n.vector(weights)}"
    score = f"{n.a()}^T {n.augmented()}"

    tilt = shot(pose) if view.is_flat else change(2.6, camera=Camera(0.5 if view.edge_on.azimuth > 0 else -0.5, 0.3))
    yield board.beat(board.say("vectors.new_axis"), tilt)
    yield board.beat(board.say("vectors.lift"), change(1.8, example, height=1.0))
    pose = replace(pose, arrows=True)
    yield board.beat(
        board.say("vectors.arrows"),
        shot(pose, example),
        *[change(2.2, example, camera=turned(-0.4, 0.2))] * (not view.is_flat),
    )
    pose = replace(pose, plane=True)
    lines = f"{g} = {score} = 0", stacked
    caption = board.say("vectors.through_origin_flat" if view.is_flat else "vectors.through_origin")
    yield board.beat(
        caption, shot(pose, *lines), *[change(3.0, *lines, camera=turned(0.32, 0.2))] * (not view.is_flat), linger=0.5
    )
    turning = [change(2.4, two_conditions(score), camera=view.edge_on)] * (not view.is_flat)
    pose = replace(pose, sides=True)
    yield board.beat(
        board.say("vectors.sides_flat" if view.is_flat else "vectors.sides"),
        *turning,
        shot(pose, two_conditions(score)),
    )

    negated, condition = normalized_lines(board)
    caption = board.say("vectors.negate_by_label" if n.keeps_labels else "vectors.negate")
    yield board.beat(caption, change(2.6, negated, second=-1.0), linger=0.5)
    wrong = dataset.mistakes(weights)
    caption = board.say("vectors.one_side" if is_separable(dataset) else "vectors.stragglers", count=wrong)
    yield board.beat(caption, shot(pose, condition), linger=0.5)
    if not view.is_flat:
        pose = replace(pose, sides=False)
        yield board.beat(board.say("vectors.around"), change(3.5, condition, camera=turned(-0.4, 0.2)))
    answer = f"{n.Y} {n.a()} > 0"
    turning = [change(2.2, answer, camera=view.edge_on)] * (not view.is_flat)
    caption = board.say("vectors.answer" if is_separable(dataset) else "vectors.answer_none")
    yield board.beat(caption, *turning, shot(replace(pose, sides=True), answer), linger=FINAL_HOLD)
