"""The last word of any method's film: samples that it has never seen, drawn hollow, and what it makes of them."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Recorded
from linclass_core.decisions import Decisions, Marked
from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Indices, Matrix, spread_out
from linclass_core.schemes import UNDECIDED
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Dots, Label, Marks
from linclass_scenes.views.samples import radius_for, shape_of
from linclass_scenes.views.shot import MAIN, SIDE, Plot
from linclass_scenes.views.table import table
from linclass_scenes.words import names, numbers
from linclass_scenes.words.text import Text, Tone

MOST_DRAWN = 160
MOST_LISTED = 7
NARROW = MAIN._replace(x1=1080)


def classify_new(trace: Recorded, options: StoryOptions, step: int | None) -> Iterator[Beat]:
    if trace.test:
        yield from test(trace, trace.test, options, step)
    if trace.queries:
        yield from queries(trace, trace.queries, options, step)


def backdrop(board: Board, trace: Recorded, box: Rectangle) -> Plot:
    """The result, with the samples that it learned from dimmed."""
    plot = board.space.plot(box, trace.weights).without("count", "mistakes", "times")
    return plot.spotlight(*(name for name in plot.marks if not name.startswith("class")))


def key_lines(board: Board, key: str) -> Working:
    return {"solid": board.say("new.key_training") if len(board.dataset) else None, "hollow": board.say(key)}


def hollow(points: Matrix, labels: Indices, radius: float, key: str) -> Marks:
    """In the shape and colour of each label; an undecided one is a plain ring."""
    marks: Marks = {}
    for label in np.unique(labels).tolist():
        tone = Tone.TEXT if label == UNDECIDED else Tone.of_class(label)
        marks[f"{key} {label}"] = Dots(points[labels == label], radius, shape_of(label or 1), hollow=True, tone=tone)
    return marks


def test(trace: Recorded, marked: Marked, options: StoryOptions, step: int | None) -> Iterator[Beat]:
    drawn = np.union1d(spread_out(len(marked.labels), MOST_DRAWN), np.flatnonzero(marked.wrong)[:20])
    board = Board(trace.method, trace, options, others=trace.dataset.as_inputs(marked.samples[drawn]))
    box, side = (MAIN, SIDE) if len(trace.dataset.classes) <= 5 else (MAIN._replace(x1=1000), SIDE._replace(x0=1020))
    points, radius = (
        board.space.other_points(trace.weights),
        max(min(board.space.radius, radius_for(len(drawn))), 9 if len(drawn) <= 60 else 7),
    )
    plot = backdrop(board, trace, box)
    arrived = plot.plus(hollow(points, marked.labels[drawn], radius, "test"))
    key = "new.test" if len(drawn) == len(marked.labels) else "new.test_some"
    caption = board.say(key, count=len(marked.labels), drawn=len(drawn))
    moves = (
        Glide(board.shot({"features": plot}), 1.2),
        Glide(board.shot({"features": arrived}, key_lines(board, "new.key_test"), side), 1.6),
    )
    yield board.beat("test-samples", caption, *moves, step=step)

    rings: Marks = {"test mistakes": Dots(points[marked.wrong[drawn]], radius * 1.35 + 4, "ring", tone=Tone.MISTAKE)}
    rings["count"] = board.space.count_note(marked.misclassified)
    lines = {
        "training": board.say("new.training_errors", count=trace.misclassified, total=len(trace.dataset)),
        "test": board.say("new.test_errors", count=marked.misclassified, total=len(marked.labels)),
        "key": board.say("new.confusion"),
    }
    plots = {"features": arrived.plus(rings), "confusion": confusion(marked, side._replace(y0=360))}
    caption = board.say("new.test_result", count=marked.misclassified, total=len(marked.labels))
    shot = Glide(board.shot(plots, lines, side._replace(y0=160, y1=360)), 1.5)
    yield board.beat("test-result", caption, shot, step=step, linger=FINAL_HOLD + 1)


def confusion(marked: Marked, box: Rectangle) -> Plot:
    counts, size = marked.confusion, len(marked.class_labels)
    titles = [names.marker(k + 1) + Text.of(f" {k + 1}" if size <= 5 else "") for k in range(size)]
    decisions = [*titles, Text.of("?")] if counts[:, -1].any() else titles

    def cell(count: int, is_right: bool) -> Text:
        return Text.of(str(count)).toned(Tone.MUTED if not count else Tone.REGION if is_right else Tone.MISTAKE)

    rows: list[list[Text | None]] = [[None, *decisions]]
    for i, row in enumerate(counts[:, : len(decisions)].tolist()):
        rows.append([titles[i], *(cell(count, i == j) for j, count in enumerate(row))])
    return table(
        box._replace(y1=min(box.y1, box.y0 + 96 * len(rows))), rows, [1] * len(rows[0]), size=38 if size <= 5 else 26
    )


def queries(trace: Recorded, decided: Decisions, options: StoryOptions, step: int | None) -> Iterator[Beat]:
    drawn = np.arange(min(len(decided.samples), MOST_DRAWN))
    board = Board(trace.method, trace, options, others=trace.dataset.as_inputs(decided.samples[drawn]))
    points, predictions = board.space.other_points(trace.weights)[drawn], decided.predictions[drawn]
    radius, listed = max(radius_for(len(drawn)) * 0.9, 7), drawn[:MOST_LISTED].tolist()
    plot = backdrop(board, trace, NARROW)
    has_scores = decided.scores[0].size <= 3

    def verdict(k: int) -> Text:
        return board.say("new.undecided") if predictions[k] == UNDECIDED else board.script.class_name(predictions[k])

    def cells(k: int) -> list[Text]:
        point, scores = decided.samples[k], np.atleast_1d(decided.scores[k])
        place = numbers.vector(point, 3, 3) if len(point) > 1 else numbers.number(point[0])
        values = [numbers.number(value, 3) for value in scores.tolist()]
        score = [numbers.separated(values, ", ", ", ").text] if has_scores else []
        return [
            Text.of("ABCDEFG"[k]).bold,
            *([place.text] if len(place.plain) < 20 else [numbers.DOTS.text]),
            *score,
            verdict(k),
        ]

    letters: Marks = {f"query {k} name": Label(points[k], Text.of("ABCDEFG"[k]).bold, 30) for k in listed}
    asking = plot.plus(hollow(points, 0 * predictions, radius, "query") | letters)
    moves = (
        Glide(board.shot({"features": plot}), 1.0),
        Glide(board.shot({"features": asking}, key_lines(board, "new.key_query")), 1.4),
    )
    yield board.beat("queries", board.say("new.queries", count=len(decided.samples)), *moves, step=step)

    is_one = decided.scores.ndim == 1
    header = [
        None,
        board.math("x").text,
        *(
            [board.math("g(x)" if is_one else "gᵢ(x)" if trace.classifier.scheme != "pairs" else "gᵢⱼ(x)").text]
            if has_scores
            else []
        ),
        board.say("new.decision"),
    ]
    rows = table(
        SIDE._replace(x0=1090, x1=1900),
        [header, *map(cells, listed)],
        (0.25, 1.3, 1 if is_one else 2, 1.1) if has_scores else (0.3, 1.7, 1.2),
        header=True,
        size=34,
    )
    told = plot.plus(hollow(points, predictions, radius, "decided") | letters)
    key = "new.some_undecided" if (predictions == UNDECIDED).any() else "new.by_sign" if is_one else "new.by_scheme"
    shot = Glide(board.shot({"features": told, "queries": rows}), 1.5)
    yield board.beat("predictions", board.say(key), shot, step=step, linger=FINAL_HOLD + 1)
