"""Which steps of a run are explained, and how the rest go by."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.arrays import Indices, Vector
from linclass_scenes.stories.beat import Glide, Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.shot import Shot


@dataclass(frozen=True)
class Passage:
    """The steps after `start`, up to and including `end`."""

    start: int
    end: int
    is_slow: bool = False

    @property
    def count(self) -> int:
        return self.end - self.start

    def keyframes(self, most: int) -> Indices:
        """At most so many of its steps. They thin out as a run goes on, as its changes do."""
        if self.count <= most:
            return np.arange(self.start, self.end + 1)
        spare = np.geomspace(self.start + 1, self.end + 1 - most, most + 1).round().astype(int) - 1
        return np.asarray(spare + np.arange(most + 1))


def pace(last: int, slow: Iterable[int | None], pauses: Iterable[int | None] = ()) -> Iterator[Passage]:
    """Steps 1 to `last`: the `slow` ones singly, and time-lapses between them that also stop at `pauses`."""
    singles = {k for k in slow if k and 0 < k <= last}
    ends = singles | {k - 1 for k in singles} | {k for k in pauses if k and k <= last} | {0, last}
    start = 0
    for end in sorted(ends - {0}):
        yield Passage(start, end, end in singles)
        start = end


@dataclass(frozen=True, eq=False)
class Moment:
    """A step of a run, or a time on the way from one step to another. Every panel draws the same one."""

    trace: Trace
    before: int
    after: int
    t: float = 1.0

    @classmethod
    def at(cls, trace: Trace, step: int) -> "Moment":
        return cls(trace, step, step)

    @classmethod
    def along(cls, trace: Trace, keys: Indices, t: float, eased: bool) -> "Moment":
        """The fraction t of the way through these steps; `eased` comes to rest at each."""
        index = min(int(t * (len(keys) - 1)), len(keys) - 2)
        part = t * (len(keys) - 1) - index
        return cls(trace, int(keys[index]), int(keys[index + 1]), ease(part) if eased else part)

    @property
    def is_settled(self) -> bool:
        return self.before == self.after

    @property
    def step(self) -> int:
        """The nearer of the two."""
        return self.after if self.t >= 0.5 else self.before

    @property
    def position(self) -> float:
        return mix(float(self.before), float(self.after), self.t)

    @cached_property
    def weights(self) -> Vector:
        return np.asarray(mix(self.trace.path[self.before], self.trace.path[self.after], self.t))


def swing(trace: Trace, step: int, shot: Callable[[Moment], Shot], seconds: float = 1.3) -> list[Motion | Glide]:
    """One update. Zero weights have no boundary to swing, so that update is left to a glide."""
    if not (trace.path[step - 1].any() and trace.path[step].any()):
        return [Glide(shot(Moment(trace, step - 1, step, 0.0))), Glide(shot(Moment(trace, step - 1, step)), seconds)]
    return [Motion(lambda t: shot(Moment(trace, step - 1, step, ease(t))), seconds)]


def lapse_keys(passage: Passage, jumpy: bool) -> tuple[Indices, float]:
    """The steps that a time-lapse passes through, and its seconds. Jumps come three a second at most."""
    seconds = float(np.clip(passage.count / 3 if jumpy else 1.1 * np.log2(1 + passage.count), 0.7, 7.0))
    return passage.keyframes(round(3 * seconds) if jumpy else 60), seconds


def time_lapse(trace: Trace, passage: Passage, shot: Callable[[Moment], Shot], jumpy: bool) -> Motion:
    keys, seconds = lapse_keys(passage, jumpy)
    return Motion(lambda t: shot(Moment.along(trace, keys, t, eased=jumpy)), seconds)


def between(start: Vector, end: Vector, shot: Callable[[Vector, float], Shot], seconds: float = 1.6) -> list[Motion]:
    """Weights on their way from one place to another; `shot` also gets how far they are."""
    if not (start.any() and end.any()):
        return []
    return [Motion(lambda t: shot(mix(start, end, ease(t)), ease(t)), seconds)]
