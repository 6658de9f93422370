"""The three schemes on the same samples, and what each leaves undecided."""

from collections.abc import Iterator
from dataclasses import replace

from linclass_core import AnyDataset, InputError, MultiDataset, SchemeTrace
from linclass_core.analysis.reruns import in_discriminant_plane, three_schemes
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.zones import most_undecided
from linclass_core.scheme_trace import SeveralTrace
from linclass_core.schemes import UNDECIDED
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.endings import FINAL_HOLD
from linclass_scenes.stories.openings import introduce, samples_alone
from linclass_scenes.stories.several.machine import from_overhead, highest_wins
from linclass_scenes.stories.several.schemes import contest_lines, contest_plot, scheme_lines
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Dots, Label, Marks, Note
from linclass_scenes.views.shot import MAIN, STAGE, Plot, columns, heading
from linclass_scenes.words.text import Text, Tone

PANELS = columns(STAGE._replace(x0=50, x1=1870, y1=965), 1, 1, 1, gap=30)


def classes_story(dataset: AnyDataset, options: StoryOptions) -> Iterator[Beat]:
    if not isinstance(dataset, MultiDataset) or len(dataset.classes) < 3:
        raise InputError("The topic classes needs three classes or more, and the data has two.")
    features = dataset.inputs.dimension
    if features > 2:
        names = options.script("axis.principal").plain, options.script("axis.second").plain
        dataset = in_discriminant_plane(dataset, names)
    runs = three_schemes(dataset)
    boards = {name: Board("classes", run, options) for name, run in runs.items()}
    board = boards["rest"]
    yield from introduce(board, board.say("classes_topic.question", count=len(dataset.classes)))
    if features > 2:
        yield board.beat("plane-of-view", board.say("classes_topic.plane", count=features), samples_alone(board))

    low, high = dataset.inputs.samples.min(axis=0), dataset.inputs.samples.max(axis=0)
    spots = {name: most_undecided(runs[name].classifier, runs[name].weights, low, high) for name in ("rest", "pairs")}

    def plot(name: str, box: Rectangle, bare: bool = False, hard_for: str = "rest") -> Plot:
        """With the point that the scheme `hard_for` is least able to decide."""
        spot = spots[hard_for]
        run, space = runs[name], boards[name].space
        drawn = space.plot(box, run.weights, bare=bare)
        if spot is None:
            return drawn
        (label,) = run.decide(run.scores_of(dataset.as_features(spot[None])))
        place = space.place(spot)
        words = Text.of("?") if label == UNDECIDED else board.script.class_name(label)
        return drawn.plus({"new": Dots(place[None], 11, hollow=True), "new name": Label(place, words, 34)})

    for name in ("rest", "pairs"):
        run, own = runs[name], boards[name]
        assert isinstance(run, SchemeTrace)
        plots = [contest_plot(own, run, k, part.weights) for k, part in enumerate(run.parts[:3])]
        moves = [
            Glide(own.shot({"features": each}, contest_lines(own, contest)), 1.7)
            for each, contest in zip(plots, run.contests, strict=False)
        ]
        yield own.beat(name, own.say(f"classes_topic.{name}", count=len(run.parts)), *moves)
        shot = own.shot({"features": plot(name, MAIN, hard_for=name)}, scheme_lines(own, name))
        key = f"classes_topic.{name}_undecided" if has_undecided(own, run) else f"several.together_{name}"
        yield own.beat(f"{name}-undecided", own.say(key), Glide(shot, 1.8), linger=1.5)

    own = boards["machine"]
    yield from highest_wins(own, runs["machine"].weights)
    shot = own.shot({"features": plot("machine", MAIN)}, scheme_lines(own, "machine"))
    yield own.beat(
        "machine", own.say("classes_topic.machine"), *from_overhead(own, runs["machine"].weights, shot), linger=1.0
    )

    def panel(name: str, box: Rectangle) -> Plot:
        count = board.say("classes_topic.functions", count=len(runs[name].weights))
        note = Note(count, at=(0, 1), offset=(14, -26), align=0, backed=1.0, tone=Tone.MUTED)
        title: Marks = {
            key: replace(mark, tone=Tone.TEXT) for key, mark in heading(board.say(f"schemes.{name}"), box).items()
        }
        return plot(name, box, bare=True).without("x name", "y name").plus(title | {"functions": note})

    panels = {
        "features" if name == "machine" else name: panel(name, box) for name, box in zip(runs, PANELS, strict=True)
    }
    yield board.beat("answer", board.say("classes_topic.answer"), Glide(board.shot(panels), 2.2), linger=FINAL_HOLD + 1)


def has_undecided(board: Board, run: SeveralTrace) -> bool:
    hatching = board.space.plot(MAIN, run.weights).marks["hatching"]
    return bool(len(getattr(hatching, "points", ())))
