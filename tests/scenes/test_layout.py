"""At every pause of every topic, on awkward data: the rules that every film keeps, as far as a test can see them."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from awkward import AWKWARD, SEVERAL
from linclass.preparation import prepared
from linclass_core import METHODS, InputError, record
from linclass_core.choices import without_samples
from linclass_scenes.drawing.labelling import arranged
from linclass_scenes.drawing.lettering import lettering_of
from linclass_scenes.drawing.picture import Painter
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.timeline import playback
from linclass_scenes.timeline.playback import at_pause, played
from linclass_scenes.timeline.timing import USUAL_LENGTH, length, timed, within
from linclass_scenes.views.marks import Formula, Label, Note
from linclass_scenes.views.shot import FRAME, overlay
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text
from reckoning import NUMBER, exactly, last_place, reckon

NO_DIRECTION = {"xor", "only one point", "sandwich", "middle"}
OUTSIDE_THEIR_PLOT = ("heading", "status")


@pytest.fixture(autouse=True)
def arranging_each_plot_once(monkeypatch):
    """A pause is needed three times: by itself, as the end of its beat, and as the start of the next."""
    once = lru_cache(maxsize=64)(lambda name, plot: arranged({name: plot})[name])
    monkeypatch.setattr(playback, "arranged", lambda plots: {name: once(name, plot) for name, plot in plots.items()})


def inside(inner, outer, slack=1):
    return outer.holds(inner.corners, slack).all()


def overlap(a, b):
    return a.x0 < b.x1 and b.x0 < a.x1 and a.y0 < b.y1 and b.y0 < a.y1


def text_faults(plots):
    texts = []
    for name, plot in plots.items():
        for key, mark in plot.marks.items():
            if not mark.opacity or not (lettering := lettering_of(mark, plot)):
                continue
            box, what = lettering.padded(), f"{name}/{key} {mark.text.plain[:60]!r}"
            texts.append((box, what))
            if lettering.size < 22:
                yield f"{what} is {lettering.size:.0f} px"
            if not inside(box, FRAME, -8):
                yield f"{what} leaves the frame"
            if isinstance(mark, Label | Note) and key not in OUTSIDE_THEIR_PLOT and not inside(box, plot.box):
                yield f"{what} leaves its panel"
            if (
                name != "caption"
                and isinstance(mark, Note)
                and is_wrapped(lettering)
                and re.search(r"\d", mark.text.plain)
                and name == "working"
            ):
                yield f"{what} wraps"
            if re.search(r"--[a-z]|linclass", mark.text.plain):
                yield f"{what} speaks of an option or a command"
            for other, neighbour in plots.items():
                if other != name and neighbour.backdrop and overlap(box, neighbour.box):
                    yield f"{what} runs into {other}"
    for (a, first), (b, second) in combinations(texts, 2):
        if overlap(a, b):
            yield f"{first} overlaps {second}"


def is_wrapped(lettering):
    return lettering.outlines.top > -0.1


def side_faults(plot):
    """A drawn point is on the wrong side exactly when it is marked as a mistake."""
    marks = plot.marks
    side = marks.get("half") or marks.get("side 1")
    if side is None or "mistakes" not in marks:
        return
    line = plot.pixel_lines(side.line)
    red = np.concatenate([plot.pixels(marks[key].points) for key in marks if key.startswith("mistakes")])
    for key, other, sign in ("class 1", "class 2", 1), ("class 2", "class 1", -1 if "side 2" in marks else 1):
        points = plot.pixels(marks[key].points)
        pixels = sign * (line[0] + points @ line[1:]) / (np.hypot(*line[1:]) or 1e-100)
        is_red, shared = (is_among(points, others) for others in (red, plot.pixels(marks[other].points)))
        if (~is_red & (pixels < -0.01)).any() or (is_red & ~shared & (pixels > 0.01)).any():
            yield f"{key} is drawn on a side that disagrees with its margin"


def is_among(points, others):
    return np.isin(points.round(5) @ (1, 1j), others.round(5) @ (1, 1j))


def sum_faults(marks):
    """Wherever a formula sets one numerical expression equal to another, or numbers in columns, it adds up."""
    formulas = {key: mark.text.plain for key, mark in marks.items() if isinstance(mark, Formula) and mark.opacity}
    chains = []
    for plain in formulas.values():
        if plain[0] in "=≈" and chains:
            chains[-1] += " " + plain
        else:
            chains.append(plain)
    for chain in chains:
        parts = [part.strip() for part in re.split("[=≈←]", re.sub(f" [≤<>] {NUMBER}$", "", chain))]
        for work, result in pairwise(parts):
            if re.fullmatch(f"−?{NUMBER}", result) and re.fullmatch(f"(?:{NUMBER}|[ ()|+−·/])+", work):
                slack = last_place(result) / 2 if "≈" in chain else 0
                if abs(reckon(work, number=Fraction) - exactly(result)) > slack:
                    yield f"{chain!r} does not add up"
    for key, total in formulas.items():
        if (column := re.fullmatch(r"after (\d+)", key)) and "×" not in total:
            terms = [formulas[f"{row} {column[1]}"] for row in ("before", "change")]
            if (
                not any("×" in term for term in terms)
                and abs(sum(map(exactly, terms)) - exactly(total)) > last_place(total) / 2
            ):
                yield f"{terms} do not add up to {total}"


def frame_faults(beat, plots):
    pictures = [plot for name, plot in plots.items() if plot.box != FRAME]
    if pictures and max(plot.box.height for plot in pictures) < 0.75 * FRAME.height and beat.chapter is None:
        yield "no picture takes three quarters of the height"
    if re.search(r"\b(red|green|blue|orange|violet)\b|[红绿蓝橙紫]色", beat.caption.plain):
        yield "the caption names a colour"
    features = plots.get("features")
    if (
        features
        and {"boundary", "shore"} & features.marks.keys()
        and "mistakes" in features.marks
        and "count" not in features.marks
    ):
        yield "a boundary stands without its count of mistakes"


def faults(beats):
    names = [beat.name for beat in beats]
    yield from (f"two beats are called {name}" for name in set(names) if names.count(name) > 1)
    for before, beat in pairwise([None, *beats]):
        plots = at_pause(beat)
        found = [*text_faults(plots), *frame_faults(beat, plots)]
        found += [fault for plot in plots.values() for fault in (*side_faults(plot), *sum_faults(plot.marks))]
        # On the way there, everything must be drawable too.
        for path in Painter().paths(played(beat, before)(0.47)):
            if not (np.isfinite(path.ink.form.curves).all() and FRAME.holds(path.ink.form.curves, 1).all()):
                found.append(f"{path.plot}/{path.mark} is drawn outside the frame")
        yield from (f"{beat.name}: {fault}" for fault in found)


def turn_of(topic, data):
    """Books and languages take turns, so that each meets every topic and every kind of data."""
    return list(AWKWARD).index(data) + list(TOPICS).index(topic)


def takes_a_turn(topic, data):
    """The slowest stories, and the sets that were made for them, meet every other one of the rest."""
    is_slow = topic in ("svm", "lift", "potential") or data in ("gap", "ring", "middle", "islands")
    return topic != "classes" and (not is_slow or turn_of(topic, data) % 2)


def meetings():
    """Those of one topic, book and language come together, while their formulas are still typeset."""
    pairs = [pair for pair in product(TOPICS, AWKWARD) if takes_a_turn(*pair)]
    return sorted(pairs, key=lambda pair: (pair[0], turn_of(*pair) % 4, turn_of(*pair) % 3))


@pytest.mark.parametrize(("topic", "data"), meetings())
def test_every_topic_on_awkward_data(topic, data):
    turn = turn_of(topic, data)
    script = Script("zh" if turn % 3 == 2 else "en", list(BOOKS)[turn % 4])
    options = StoryOptions(script, TOPICS[topic].has_quiz and turn % 2 == 0)
    if topic == "fisher" and data in NO_DIRECTION:
        with pytest.raises(InputError, match="same mean"):
            tell(topic, AWKWARD[data](), options)
        return
    if topic == "lift" and AWKWARD[data]().dimension > 2:
        with pytest.raises(InputError, match="--features"):
            tell(topic, AWKWARD[data](), options)
        return
    beats = timed(tell(topic, AWKWARD[data](), options), script)
    assert list(faults(beats)) == []
    assert options.quiz or length(within(beats, *USUAL_LENGTH)) > 0.9 * length(b for b in beats if not b.aside)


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
    assert list(faults(tell("perceptron", trace, StoryOptions(Script(book=book), quiz=True)))) == []


def in_turn(*names):
    """Books and languages take turns."""
    turn = sum(map(len, map(str, names)))
    return StoryOptions(Script("zh" if turn % 3 == 2 else "en", list(BOOKS)[turn % 4]))


def with_new_samples(dataset):
    """Some to test, and points from the middle to well outside."""
    middle, sample = dataset.samples.mean(axis=0), dataset.samples[0]
    held = {"split": 0.34} if len(dataset) > 4 else {}
    return prepared(dataset, predict=[middle, sample, 3 * sample - 2 * middle], **held)


@pytest.mark.parametrize("data", SEVERAL)
@pytest.mark.parametrize(
    ("topic", "options"),
    [
        ("classes", {}),
        ("discriminant", {}),
        ("perceptron", {"max_steps": 90}),
        ("pseudo-inverse", {}),
        ("fisher", {}),
        ("perceptron", {"scheme": "rest", "max_steps": 30}),
        ("svm", {}),
    ],
    ids=str,
)
def test_several_classes(topic, options, data):
    dataset, story = SEVERAL[data](), in_turn(topic, options, data)
    if topic in ("perceptron", "fisher"):
        dataset, story = with_new_samples(dataset), replace(story, quiz="scheme" not in options)
    assert list(faults(tell(topic, dataset, story, options))) == []


MAPPED = {"ring": "radial", "middle": "x1,x1^2", "xor": "quadratic", "overlap": "cubic", "cube": "quadratic"}
KERNELS = {"xor": "polynomial", "ring": "gaussian", "middle": "hermite", "overlap": "polynomial", "cube": "gaussian"}
LINEAR = [method for method in METHODS if method != "potential"]
VARIANTS = [
    *((topic, data, {"map": name}, {}) for topic in [*LINEAR, "compare"] for data, name in MAPPED.items()),
    *(
        (topic, data, {"bias": False}, {})
        for topic in [*LINEAR, "region"]
        for data in ("six", "li-hang", "three features", "line")
        if topic != "fisher" and (topic, data) != ("region", "line")
    ),
    *((topic, data, {}, {"kernel": name}) for topic in ("svm", "potential") for data, name in KERNELS.items()),
    *((topic, "three", {"map": "quadratic"}, {}) for topic in ("classes", "perceptron", "fisher", "lms")),
    ("potential", "three", {}, {}),
    ("region", "three", {}, {}),
    ("lift", "overlap", {"map": "cubic"}, {}),
    ("svm", "gap", {}, {"cost": 0.05}),
    ("perceptron", "people", {}, {}),
    ("perceptron", "three", {"bias": False}, {"rivals": "each", "rate": 0.5, "pocket": True, "max_steps": 9}),
]


@pytest.mark.parametrize(("topic", "data", "preparing", "options"), VARIANTS, ids=str)
def test_maps_kernels_no_bias_and_new_samples(topic, data, preparing, options):
    dataset = (AWKWARD | SEVERAL)[data]()
    dataset = prepared(with_new_samples(dataset) if topic in METHODS else dataset, **preparing)
    limit = {"max_steps": 300} if topic in ("perceptron", "ho-kashyap", "lms", "compare") else {}
    beats = tell(topic, dataset, in_turn(topic, data, preparing), limit | options)
    assert list(faults(beats)) == []
    assert (beats[-1].name == "predictions") == (topic in METHODS)
    if "map" in preparing and dataset.inputs.dimension <= 2 and topic in METHODS:
        own = [beat for beat in beats if beat.name not in ("test-samples", "test-result", "queries", "predictions")]
        assert "zone 1" in own[-1].shot.plots["features"].marks


@pytest.mark.parametrize(
    ("weights", "scheme"),
    [
        *(([(0, -1, 0), (-1, 1, 1), (-1, 1, -1)], scheme) for scheme in ("machine", "rest", "pairs")),
        ([(0, 1), (1, -1)], None),
        ([(-7, 1, 1)], None),
    ],
)
def test_weights_without_data(weights, scheme):
    size = len(weights[0]) - 1
    dataset = prepared(without_samples(len(weights), size, scheme), predict=[[3] * size, [-2] * size])
    assert list(faults(tell("discriminant", dataset, in_turn(scheme), {"weights": weights, "scheme": scheme}))) == []


@pytest.mark.parametrize(
    ("lang", "data"), [("en", None), ("zh", None), ("en", "xor"), ("zh", "people"), ("en", "irises")]
)
def test_lecture(lang, data):
    assert list(faults(tell("lecture", data and (AWKWARD | SEVERAL)[data](), StoryOptions(Script(lang))))) == []


def test_the_checks_notice_faults():
    beat = tell("perceptron", None, StoryOptions(Script()))[-1]
    plots = at_pause(beat)
    features = plots["features"]
    assert list(side_faults(features.plus({"side 1": features.marks["side 2"]})))
    assert any("overlaps" in fault for fault in text_faults({**plots, "again": features.plus({})}))
    assert any("option" in fault for fault in text_faults(at_pause(replace(beat, caption=Text.of("Try --pocket.")))))
    assert list(frame_faults(beat, {"features": replace(features, box=features.box._replace(y1=700))}))
    for false in ("e ≈ 1.58 − 1 ≈ 0.59", "s = 0.5(1 − (−2)) = 1"):
        assert list(sum_faults(overlay({"line": Formula(Text.of(false))}).marks))
    columns = {
        f"{row} 0": Formula(Text.of(value)) for row, value in (("before", "1.0"), ("change", "−3"), ("after", "2"))
    }
    assert list(sum_faults(columns))
