"""Four methods on the same data, side by side and then on one plot."""

from collections.abc import Iterator
from dataclasses import replace

from linclass_core import Dataset, InputError, Outcome, Trace, record
from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import smallest_distance
from linclass_core.analysis.separability import is_separable, widest_gap
from linclass_scenes.stories.beat import Beat, Glide
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, introduce, prove_overlap
from linclass_scenes.stories.pacing import Moment, Passage, time_lapse
from linclass_scenes.views.marks import Label, Marks, Note, Walls
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import STAGE, Plot, Shot, centred, columns, heading
from linclass_scenes.views.strips import strips
from linclass_scenes.words.numbers import rounded
from linclass_scenes.words.text import Text, Tone

METHODS = ("pseudo-inverse", "ho-kashyap", "perceptron", "fisher")
FEATURES, TABLE = columns(STAGE, 1, 1.1, gap=50)


def compare_story(dataset: Dataset, telling: Telling, max_steps: int | None = None) -> Iterator[Beat]:
    board = Board("compare", dataset, telling)
    traces = run_all(dataset, max_steps)
    yield from introduce(board, board.say("compare.question"))
    for count in range(1, len(traces) + 1):
        yield from enter(board, traces[:count])
    if len(traces) < len(METHODS):
        yield board.beat(board.say("compare.no_fisher"), side_by_side(board, traces))
    yield from on_one_plot(board, traces)


def run_all(dataset: Dataset, max_steps: int | None) -> list[Trace]:
    traces = [record("pseudo-inverse", dataset), *(record(name, dataset, max_steps=max_steps) for name in METHODS[1:3])]
    try:
        return [*traces, record("fisher", dataset)]
    except InputError:
        return traces  # Equal means give Fisher no direction.


def side_by_side(board: Board, traces: list[Trace], moment: Moment | None = None) -> Shot:
    """Every run at its end, but for the last one if a moment of it is given."""
    stage = centred(STAGE._replace(x0=70, y1=STAGE.y1 + 90), width=1100 * len(traces))
    boxes = columns(stage, *[1] * len(traces), gap=30)
    moments = [Moment.at(trace, trace.updates) for trace in traces]
    moments[-1] = moment or moments[-1]
    return board.shot({m.trace.method: small_plot(board, box, m) for box, m in zip(boxes, moments, strict=False)})


def small_plot(board: Board, box: Rectangle, moment: Moment) -> Plot:
    trace = moment.trace
    plot = board.space.plot(box, moment.weights, settled=moment.is_settled, bare=True)
    mistakes = trace.dataset.mistakes(trace.path[moment.step])
    score = board.say(
        "compare.score",
        step=moment.step,
        wrong=Text.of(f"{mistakes:,}").toned(Tone.MISTAKE if mistakes else Tone.REGION),
    )
    note = Note(score, (0, 1), (0, 34), 0, 28, box.width)
    return plot.plus(heading(board.say(f"topic.{trace.method}").toned(Tone.TEXT), box) | {"score": note})


def enter(board: Board, traces: list[Trace]) -> Iterator[Beat]:
    trace = traces[-1]
    key = trace.method.replace("-", "_")
    if trace.method in ("pseudo-inverse", "fisher"):
        key = "fisher_alike" if key == "fisher" and not trace.details["singular"] else key
        yield board.beat(board.say(f"compare.{key}", count=trace.misclassified), side_by_side(board, traces))
        return
    running = side_by_side(board, traces, Moment.at(trace, 0))
    if trace.updates:
        lapse = time_lapse(
            trace, Passage(0, trace.updates), lambda m: side_by_side(board, traces, m), key == "perceptron"
        )
        yield board.beat(board.say(f"compare.{key}"), running, lapse, side_by_side(board, traces))
    ending = "endless" if trace.outcome == Outcome.STEP_LIMIT and not trace.separable else trace.outcome.value
    caption = board.say(f"compare.{ending}", count=trace.updates)
    yield board.beat(caption, side_by_side(board, traces))


def on_one_plot(board: Board, traces: list[Trace]) -> Iterator[Beat]:
    dataset, space = board.dataset, board.space
    entries = [(board.say(f"topic.{trace.method}"), trace.weights, f"{trace.updates:,}") for trace in traces]
    if (widest := widest_gap(dataset)) is not None:
        entries.append((board.say("compare.widest_name"), widest, "–"))

    def row(name: Text, weights: Vector, steps: str) -> list[Text]:
        distance = rounded(smallest_distance(dataset, weights)).text if weights[1:].any() else Text.of("–")
        mistakes = dataset.mistakes(weights)
        return [
            name,
            Text.of(steps),
            Text.of(f"{mistakes:,}").toned(Tone.MISTAKE if mistakes else Tone.REGION),
            distance,
        ]

    table = [[board.say(f"compare.{name}_column") for name in ("method", "steps", "wrong", "margin")]]
    table += [
        row(Text.of(f"{k}  ").toned(Tone.WEIGHTS) + name, a, steps) for k, (name, a, steps) in enumerate(entries, 1)
    ]

    def plots(lit: int | None, count: int) -> dict[str, Plot]:
        row, shares = None if lit is None else lit + 1, (1.8, 0.7, 0.7, 1.3)
        grid = sheet(TABLE, None, table[: count + 1], shares, count=len(table), lit=row, header=True)
        weights = [a for _, a, _ in entries[:count]]
        if dataset.dimension != 2:
            return {"strips": strips(space, FEATURES, weights, len(entries)), "table": grid}
        return {"features": boundaries(board, weights, lit, len(traces)), "table": grid}

    count = len(traces)
    tour = [Glide(board.shot(plots(k, k + 1)), 1.2) for k in range(count)]
    yield board.beat(board.say("compare.table"), *tour, linger=1.0)
    if widest is not None:
        yield board.beat(board.say("compare.widest"), board.shot(plots(count, count + 1)), linger=0.8)
    if is_separable(dataset):
        yield board.beat(board.say("compare.answer"), board.shot(plots(None, len(entries))), linger=FINAL_HOLD)
        return
    final = plots(None, count)
    if board.telling.proves:
        yield prove_overlap(board, FEATURES, {"table": final["table"]})
    yield board.beat(board.say("compare.answer_overlap"), board.shot(final), linger=FINAL_HOLD)


def boundaries(board: Board, weights: list[Vector], lit: int | None, methods: int) -> Plot:
    """Each line wears its number. One past the `methods` is the reference, in green."""
    space, marks, unseen = board.space, Marks(), []
    plot = space.plot(FEATURES)
    for k, a in enumerate(weights):
        tone, strength = Tone.WEIGHTS if k < methods else Tone.REGION, 1.0 if lit in (k, None) else 0.45
        marks[f"line {k}"] = Walls(space.line(a)[None], 6.0 if lit == k else 2.8, k >= 2, tone=tone, opacity=strength)
        at = (0.92, 0.92, 0.08, 0.76, 0.76)[k]
        tags = space.line_name(plot, a, f"line {k}", Text.of(str(k + 1)).bold, tone, at)
        marks |= {name: replace(tag, size=30.0, sits=True) for name, tag in tags.items() if isinstance(tag, Label)}
        unseen += [] if tags else [str(k + 1)]
    if unseen:
        note = board.say("compare.unseen", list=", ".join(unseen))
        marks["score"] = Note(note, (0, 1), (0, 70), 0, 28, FEATURES.width, tone=Tone.WEIGHTS)
    return plot.plus(marks)
