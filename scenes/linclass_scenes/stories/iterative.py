"""The one storyboard for methods that take steps: slow at first and at turning points, a time-lapse between."""

from collections.abc import Iterator
from typing import Protocol

from linclass_core import AnyTrace
from linclass_core.analysis.reruns import in_better_units
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.raw_units import second_act
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.pacing import Passage, pace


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


def storyboard(story: IterativeStory) -> Iterator[Beat]:
    yield from story.opening()
    for passage in pace(story.trace.updates, [*story.slow, story.board.options.dwell], story.pauses):
        if passage.is_slow:
            yield from story.explain(passage.end)
        else:
            yield from story.time_lapse(passage)
    if again := in_better_units(story.trace):
        yield from second_act(story.board, story.trace, again)
    else:
        yield from story.ending()
