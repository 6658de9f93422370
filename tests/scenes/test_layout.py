"""At every pause of every topic, on awkward data: text is legible and in its place, and the picture does not lie."""

from itertools import combinations

import numpy as np
import pytest

from awkward import AWKWARD
from linclass_core import InputError, record
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.panels.drawing import draw
from linclass_scenes.panels.ink import Placing
from linclass_scenes.panels.labelling import arranged
from linclass_scenes.panels.lettering import lettering_of
from linclass_scenes.timeline.beat import Motion
from linclass_scenes.stories.board import Telling
from linclass_scenes.timeline.film import USUAL_LENGTH, length, within
from linclass_scenes.stories.topics import TOPICS, tell
from linclass_scenes.views.marks import Label, Note
from linclass_scenes.views.shot import FRAME
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import Script

NO_DIRECTION = {"xor", "only one point", "sandwich"}


def inside(inner, outer, slack=1):
    return outer.holds(inner.corners, slack).all()


def overlap(a, b):
    return a.x0 < b.x1 and b.x0 < a.x1 and a.y0 < b.y1 and b.y0 < a.y1


def text_faults(plots):
    texts = []
    for name, plot in plots.items():
        for key, mark in plot.marks.items():
            if not (lettering := lettering_of(mark, Placing.of(plot))):
                continue
            box, what = lettering.padded(), f"{name}/{key} {mark.text.plain[:40]!r}"
            texts.append((box, what))
            if lettering.size < 22:
                yield f"{what} is {lettering.size:.0f} px"
            if not inside(box, FRAME, -8):
                yield f"{what} leaves the frame"
            belongs_inside = isinstance(mark, Label) or (isinstance(mark, Note) and key not in ("heading", "score"))
            if belongs_inside and not inside(box, plot.box):
                yield f"{what} leaves its panel"
            for other, neighbour in plots.items():
                if other != name and neighbour.backdrop and overlap(box, neighbour.box):
                    yield f"{what} runs into {other}"
    for (a, first), (b, second) in combinations(texts, 2):
        if overlap(a, b):
            yield f"{first} overlaps {second}"


def side_faults(plot):
    """A drawn point is on the wrong tint exactly when it is marked as a mistake."""
    if "side 1" not in plot.marks or "mistakes" not in plot.marks or "level" in plot.marks:
        return
    placing = Placing.of(plot)
    line = placing.lines(plot.marks["side 1"].line)
    red = np.concatenate([placing.points(plot.marks[key].points) for key in plot.marks if key.startswith("mistakes")])
    for key, sign in ("class 1", 1), ("class 2", -1):
        points = placing.points(plot.marks[key].points)
        pixels = sign * (line[0] + points @ line[1:]) / (np.hypot(*line[1:]) or 1e-100)
        is_red = np.isin(points @ (1, 1j), red @ (1, 1j))
        shared = np.isin(points @ (1, 1j), placing.points(plot.marks[f"class {2 if sign > 0 else 1}"].points) @ (1, 1j))
        if (~is_red & (pixels < -0.01)).any() or (is_red & ~shared & (pixels > 0.01)).any():
            yield f"{key} is drawn on a side that disagrees with its margin"


def faults(beats):
    for number, beat in enumerate(beats, 1):
        plots = arranged(beat.shot.with_page(beat.caption))
        found = [*text_faults(plots), *(fault for plot in plots.values() for fault in side_faults(plot))]
        # Halfway through each motion everything must be drawable too.
        for shot in (beat.shot, *(move.shot_at(0.47) for move in beat.moves if isinstance(move, Motion))):
            for name, plot in shot.plots.items():
                inks = [ink for mark in plot.marks.values() for ink in draw(mark, Placing.of(plot))]
                if not all(np.isfinite(ink.curves).all() and FRAME.holds(ink.curves).all() for ink in inks):
                    found.append(f"{name} is drawn outside the frame")
        yield from (f"beat {number}: {fault}" for fault in found)


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("data", AWKWARD)
def test_every_topic_on_awkward_data(topic, data):
    # Books and languages take turns, so that each meets every topic and every kind of data.
    turn = list(AWKWARD).index(data) + list(TOPICS).index(topic)
    telling = Telling(
        Script("zh" if turn % 3 == 2 else "en", list(BOOKS)[turn % 4]), TOPICS[topic].has_quiz and turn % 2 == 0
    )
    if topic == "fisher" and data in NO_DIRECTION:
        with pytest.raises(InputError, match="same mean"):
            tell(topic, AWKWARD[data](), telling)
        return
    beats = tell(topic, AWKWARD[data](), telling)
    assert list(faults(beats)) == []
    assert telling.quiz or length(within(beats, *USUAL_LENGTH)) > 0.85 * length(b for b in beats if not b.aside)


@pytest.mark.parametrize("data", ["textbook", "li-hang", "slow line", "xor", "four features overlapping", "huge"])
@pytest.mark.parametrize(
    "options",
    [
        {"margin": 1.5, "rate": 0.5},
        {"rule": "batch"},
        {"rule": "relaxation", "rate": 1.5},
        {"pocket": True, "order": "random", "max_steps": 50},
        {"dual": True, "order": "restart"},
        {"max_steps": 0},
    ],
    ids=lambda options: next(iter(options)) + str(next(iter(options.values()))),
)
def test_perceptron_variants(data, options):
    trace = record("perceptron", AWKWARD[data](), **{"max_steps": 500, **options})
    book = list(BOOKS)[(len(data) + len(str(options))) % 4]
    assert list(faults(tell("perceptron", trace, Telling(Script(book=book), quiz=True)))) == []


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("data", [None, "people", "xor"])
def test_lecture(lang, data):
    assert list(faults(tell("lecture", data and AWKWARD[data](), Telling(Script(lang))))) == []


def test_the_checks_notice_faults():
    beat = tell("perceptron", None, Telling(Script()))[-1]
    plots = arranged(beat.shot.with_page(beat.caption))
    features = plots["features"]
    flipped = features.plus({"side 1": features.marks["side 2"]})
    assert list(side_faults(flipped))
    doubled = {**plots, "again": features.plus({})}
    assert any("overlaps" in fault for fault in text_faults(doubled))
    assert not inside(Rectangle(-5, 10, 0, 10), FRAME)
