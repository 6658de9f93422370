"""Which steps of a run are explained, and how the rest go by."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core.analysis.presentations import Stepped
from linclass_core.numerics.arrays import Indices, Vector
from linclass_scenes.timeline.beat import Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.shot import Shot
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text

ALL_SHOWN = 60
"""A run of up to this many steps shows every one."""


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

    trace: Stepped
    before: int
    after: int
    t: float = 1.0

    @classmethod
    def at(cls, trace: Stepped, step: int) -> "Moment":
        return cls(trace, step, step)

    @classmethod
    def along(cls, trace: Stepped, keys: Indices, t: float, eased: bool) -> "Moment":
        """The fraction t of the way through these steps; `eased` comes to rest at each."""
        index = min(int(t * (len(keys) - 1)), len(keys) - 2)
        part = t * (len(keys) - 1) - index
        return cls(trace, int(keys[index]), int(keys[index + 1]), ease(part) if eased else part)

    @property
    def is_settled(self) -> bool:
        return self.before == self.after

    @property
    def position(self) -> float:
        return mix(float(self.before), float(self.after), self.t)

    def counter(self, script: Script) -> Text:
        """A step's number stands alone only over that step's picture."""
        key = f"counter.{self.trace.method}"
        step = f"{self.after:,}" if self.is_settled else f"{self.before:,} → {self.after:,}"
        return script(key, step=step, total=self.trace.updates)

    @cached_property
    def weights(self) -> Vector:
        return np.asarray(mix(self.trace.weights_at(self.before), self.trace.weights_at(self.after), self.t))


def swing(trace: Stepped, step: int, shot: Callable[[Moment], Shot], seconds: float = 1.6) -> Motion:
    """One update. Zero weights have no boundary, so it starts or ends just short of them and the boundary fades."""
    first = 0.0 if trace.weights_at(step - 1).any() else 1e-6
    last = 1.0 if trace.weights_at(step).any() else 1 - 1e-6
    return Motion(lambda t: shot(Moment(trace, step - 1, step, mix(first, last, ease(t)))), seconds, lead=0.5)


def lapse_steps(passage: Passage, last: int) -> Indices:
    """The steps that a time-lapse passes through: all of them, in a run whose `last` is near enough."""
    return passage.keyframes(passage.count if last <= ALL_SHOWN else 21)


def time_lapse(trace: Stepped, passage: Passage, shot: Callable[[Moment], Shot], jumpy: bool) -> Motion:
    """Jumps come three a second at most, so that the picture does not flicker."""
    if jumpy:
        keys = lapse_steps(passage, trace.updates)
        seconds = max((len(keys) - 1) / 3, 0.8)
    else:
        keys = passage.keyframes(ALL_SHOWN)
        seconds = float(np.clip(1.3 * np.log2(1 + passage.count), 1.2, 7.0))
    return Motion(lambda t: shot(Moment.along(trace, keys, t, eased=jumpy)), seconds, lead=0.0)


def between(start: Vector, end: Vector, shot: Callable[[Vector], Shot], seconds: float = 1.6) -> Motion:
    """Weights on their way from one place to another."""
    return Motion(lambda t: shot(mix(start, end, ease(t))), seconds)
