"""Four methods on the same data: one at a time, and then on one plot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from linclass_core import AnyTrace, Dataset, Outcome
from linclass_core.analysis.progress import separating_step
from linclass_core.analysis.reruns import attempt, compared
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import shortest_way, smallest_distance
from linclass_core.geometry.region import first_alike
from linclass_core.numerics.arrays import Vector
from linclass_core.options import USUAL_STEPS
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.endings import FINAL_HOLD, prove_overlap
from linclass_scenes.stories.openings import introduce
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage, time_lapse
from linclass_scenes.views.feature_space import line_name
from linclass_scenes.views.marks import Dots, Label, Lines, Marks, Note, Walls
from linclass_scenes.views.shot import MAIN, SIDE, STAGE, Plot, Plots, Shot, heading, rows
from linclass_scenes.views.strips import strips
from linclass_scenes.views.table import table
from linclass_scenes.words.numbers import rounded
from linclass_scenes.words.text import Text, Tone, joined, listed

LARGE = STAGE._replace(x1=1390)
SMALL = rows(STAGE._replace(x0=1440, y1=965), 1, 1, 1, gap=52)
FEATURES, TABLE = MAIN._replace(x1=1130), SIDE._replace(x0=1150, x1=1880)


@dataclass(frozen=True, eq=False)
class Entry:
    name: Text
    weights: Vector
    steps: int | None
    """None for the reference line, which is no method's result."""

    @property
    def tone(self) -> Tone:
        return Tone.REGION if self.steps is None else Tone.WEIGHTS


def compare_story(dataset: Dataset, options: StoryOptions, max_steps: int = USUAL_STEPS) -> Iterator[Beat]:
    board, traces = Board("compare", dataset, options), compared(dataset, max_steps)
    yield from introduce(board, board.say("compare.question"))
    for count in range(1, len(traces) + 1):
        yield from take_turn(board, traces[:count])
    if traces[-1].method != "fisher":
        shot = in_turn(board, traces)(Moment.at(traces[-1], traces[-1].updates))
        yield board.beat("no-fisher", board.say("compare.no_fisher"), shot)
    yield from on_one_plot(board, traces)


def in_turn(board: Board, traces: list[AnyTrace]) -> Callable[[Moment], Shot]:
    """The last run large at a moment, and the earlier ones small beside it."""
    *earlier, trace = traces
    # The first run takes over the plot of the question.
    names = ["features", *(run.method for run in traces[1:])]
    small = {name: small_plot(board, box, run) for name, run, box in zip(names, earlier, SMALL, strict=False)}
    box = LARGE if earlier else STAGE
    title = heading(board.space.title(board.say(f"topic.{trace.method}")), box)

    def shot(moment: Moment) -> Shot:
        plot = board.space.plot(box, moment.weights, settled=moment.is_settled).plus(title)
        return board.shot(small | {names[-1]: plot}, counter=moment.counter(board.script) if trace.updates else None)

    return shot


def small_plot(board: Board, box: Rectangle, trace: AnyTrace) -> Plot:
    plot = board.space.plot(box, trace.weights, bare=True).without("x name", "y name", "times", "no boundary", "axis ")
    return plot.plus(heading(board.say(f"topic.{trace.method}"), box))


def take_turn(board: Board, traces: list[AnyTrace]) -> Iterator[Beat]:
    trace, shot_at = traces[-1], in_turn(board, traces)
    shot = shot_at(Moment.at(trace, trace.updates))
    keys = {
        "pseudo-inverse": "compare.pseudo_inverse",
        "ho-kashyap": "compare.ho_kashyap",
        "perceptron": "compare.perceptron",
        "fisher": "compare.fisher" if trace.details.get("singular") else "compare.fisher_alike",
    }
    caption = board.say(keys[trace.method], count=trace.misclassified)
    if trace.method in ("pseudo-inverse", "fisher"):
        yield board.beat(trace.method, caption, Glide(shot, 1.6), linger=0.5)
        return
    if trace.updates:
        is_jumpy = trace.method == "perceptron"
        lapse = time_lapse(trace, Passage(0, trace.updates), shot_at, is_jumpy)
        yield board.beat(trace.method, caption, Glide(lapse.shot_at(0.0), 1.6), lapse, shot)
    separated = None
    if trace.outcome == Outcome.CONVERGED:
        separated = separating_step(trace)
        key = "compare.converged" if separated in (None, trace.updates) else "compare.separated_early"
    elif trace.outcome == Outcome.NOT_SEPARABLE:
        key = "compare.not_separable"
    elif not trace.separable:
        key = "compare.endless"
    else:
        key = "compare.step_limit" if trace.misclassified else "compare.separated"
    method = board.say(f"outcome_subject.{trace.method}")
    caption = board.say(key, method=method, count=trace.updates, step=separated)
    yield board.beat(f"{trace.method}-result", caption, shot)


def on_one_plot(board: Board, traces: list[AnyTrace]) -> Iterator[Beat]:
    dataset = board.dataset
    entries = [Entry(board.say(f"compare_names.{trace.method}"), trace.weights, trace.updates) for trace in traces]
    if widest := attempt("svm", dataset) if is_separable(dataset) else None:
        entries.append(Entry(board.say("compare_names.widest"), widest.weights, None))
    cells = [[board.say(f"compare_table.{name}") for name in ("method", "steps", "mistakes", "distance")]]
    cells += [table_row(dataset, entry) for entry in entries]

    def shot(lit: int | None, count: int) -> Shot:
        row, shown = None if lit is None else lit + 1, entries[:count]
        plots: Plots = {
            "table": table(TABLE, cells[: count + 1], (1.5, 0.8, 0.9, 1), count=len(cells), lit=row, header=True)
        }
        if dataset.dimension == 2 and not dataset.feature_map:
            return board.shot({"together": boundaries(board, shown, lit), **plots})
        together = strips(board.flat, FEATURES, [e.weights for e in shown], [e.name for e in shown], len(entries))
        return board.shot({"together": together, **plots})

    count = len(traces)
    tour = [Glide(shot(k, k + 1), 1.3) for k in range(count)]
    yield board.beat("table", board.say("compare.table"), *tour, linger=1.2)
    if widest is not None:
        *firsts, own = first_alike(dataset, [entry.weights for entry in entries])
        alike = [entry.name for entry, first in zip(entries, firsts, strict=False) if first == own]
        key = "compare.widest_shared" if 0 < len(alike) < 3 else "compare.widest"
        yield board.beat("widest", board.say(key, list=listed(alike)), shot(count, count + 1), linger=0.8)
    if not is_separable(dataset) and board.options.proves:
        yield prove_overlap(board)
    caption = board.say("compare.answer" if is_separable(dataset) else "compare.answer_overlap")
    yield board.beat("answer", caption, shot(None, len(entries)), linger=FINAL_HOLD)


def table_row(dataset: Dataset, entry: Entry) -> list[Text]:
    mistakes, nothing = dataset.mistakes(entry.weights), Text.of("–")
    return [
        entry.name,
        nothing if entry.steps is None else Text.of(f"{entry.steps:,}"),
        Text.of(f"{mistakes:,}").toned(Tone.MISTAKE if mistakes else Tone.REGION),
        Text.of(rounded(smallest_distance(dataset, entry.weights)).plain) if entry.weights[1:].any() else nothing,
    ]


def distance_marks(board: Board, entry: Entry, key: str) -> Marks:
    """The way from a boundary to its worst-placed sample."""
    ends = board.space.units.apply(shortest_way(board.dataset, entry.weights))
    value = rounded(smallest_distance(board.dataset, entry.weights))
    return {
        f"{key} distance": Lines(ends, 5),
        f"{key} nearest": Dots(ends[:1], board.space.radius + 9, "ring"),
        f"{key} distance name": Label(ends.mean(axis=0), board.say("compare.distance", value=value), 30, backed=1.0),
    }


def boundaries(board: Board, entries: list[Entry], lit: int | None) -> Plot:
    """Each line carries its method's name. Lines that lie on one another share a label."""
    plot, marks, unseen = board.space.plot(FEATURES), Marks(), []
    firsts = first_alike(board.dataset, [entry.weights for entry in entries])
    for k, entry in enumerate(entries):
        line, tone = board.flat.line(entry.weights), entry.tone
        strength = 1.0 if lit in (k, None) else 0.45
        marks[f"line {k}"] = Walls(
            line[None], 6.0 if lit == k else 3.0, dashed=k in (2, 3), tone=tone, opacity=strength
        )
        alike = [j for j, first in enumerate(firsts) if first == k]
        words = joined((entries[j].name.toned(entries[j].tone) for j in alike), Text.of(" ≈ "))
        name = line_name(plot, line, f"line {k}", words, Tone.MUTED, (0.94, 0.92, 0.06, 0.7, 0.75)[k])
        if name and alike:
            (label,) = name.values()
            assert isinstance(label, Label)
            marks |= name | {f"line {k} pin": Dots(label.points[None], 6, "diamond", tone=tone)}
        unseen += [] if name else [entry.name]
        marks |= distance_marks(board, entry, f"line {k}") if lit == k and name else {}
    if unseen:
        note = board.say("compare.unseen", list=listed(unseen))
        marks["unseen"] = Note(
            note, at=(0.5, 0), offset=(0, 70), room=FEATURES.width - 30, backed=1.0, tone=Tone.WEIGHTS
        )
    return plot.plus(marks)
