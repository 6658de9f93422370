"""The one storyboard for methods that take steps: slow at first and at turning points, a time-lapse between."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from linclass_core import AnyTrace
from linclass_core.analysis.reruns import in_better_units
from linclass_core.options import require
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.raw_units import second_act
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.pacing import Passage, pace

MOST_SHOWN = 200
"""So many steps take about an hour."""


class IterativeStory(Protocol):
    """What a method puts into the storyboard."""

    board: Board
    trace: AnyTrace
    slow: list[int | None]
    """The steps to explain."""
    pauses: list[int | None]
    """The steps at which a time-lapse stops."""

    def opening(self) -> Iterator[Beat]: ...

    def explain(self, step: int) -> Iterator[Beat]: ...

    def time_lapse(self, passage: Passage) -> Iterator[Beat]: ...

    def ending(self) -> Iterator[Beat]: ...


def explained(options: StoryOptions, updates: int, own: Iterable[int | None]) -> list[int]:
    """The steps that go slowly: the lecturer's choice, or else the story's own and any step that it must dwell on."""
    if options.show is not None:
        chosen = [step for step in range(1, updates + 1) if step in options.show]
        require(len(chosen) <= MOST_SHOWN, "show", f"takes up to {MOST_SHOWN} steps of a run, not {len(chosen):,}")
        return chosen
    return [step for step in (*own, options.dwell) if step and step <= updates]


def storyboard(story: IterativeStory) -> Iterator[Beat]:
    options, updates = story.board.options, story.trace.updates
    yield from story.opening()
    for passage in pace(updates, explained(options, updates, story.slow), [*story.pauses, options.dwell]):
        if passage.is_slow:
            yield from story.explain(passage.end)
        else:
            yield from story.time_lapse(passage)
    if again := in_better_units(story.trace):
        yield from second_act(story.board, story.trace, again)
    else:
        yield from story.ending()
