"""All that it takes to make a film. Each worker gets a copy and arrives at the same beats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from linclass.rendering.look import STILLS, Look, Quality
from linclass_core import AnyDataset, BaseTrace, Recorded
from linclass_core.options import require, whole
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.film import Film
from linclass_scenes.timeline.timing import LECTURE_LENGTH, USUAL_LENGTH, timed, within


@dataclass(frozen=True, eq=False)
class RenderJob:
    topic: str
    """A topic's name, or "lecture"."""
    subject: Recorded | AnyDataset | None
    look: Look
    suffix: str
    """The ending of the output's name, in lower case."""
    options: Mapping[str, Any] = field(default_factory=dict)
    least_seconds: tuple[float, ...] = ()
    """For each beat, so that the picture waits for the voice."""

    @property
    def quality(self) -> Quality:
        return self.look.quality_for(self.suffix)

    @property
    def dataset(self) -> AnyDataset | None:
        return self.subject.dataset if isinstance(self.subject, BaseTrace) else self.subject

    def beats(self) -> list[Beat]:
        look = self.look
        return tell(self.topic, self.subject, StoryOptions(look.script, look.quiz, look.step), self.options)

    def film(self) -> Film:
        look, beats = self.look, self.beats()
        if look.step is not None:
            return Film.still(self._at_step(beats, look.step))
        shortest, longest = LECTURE_LENGTH if self.topic == "lecture" else USUAL_LENGTH
        if look.duration:
            shortest = longest = look.duration
        elif look.quiz:
            longest *= 2  # Time to think is not taken from time to read.
        beats = within(timed(beats, look.script), shortest, longest)
        if self.suffix in STILLS:
            number = len(beats) if look.beat is None else whole("beat", look.beat, 1, len(beats))
            return Film.still(beats[number - 1])
        for k, seconds in enumerate(self.least_seconds):
            beats[k] = replace(beats[k], hold=max(beats[k].hold, seconds - beats[k].moving))
        return Film.of(beats, self.quality.fps)

    def _at_step(self, beats: list[Beat], step: int) -> Beat:
        """The pause that arrives at this step; for a method that has only one, its conclusion."""
        showing = [beat for beat in beats if beat.step == step and not beat.question]
        steps = [beat.step for beat in beats if beat.step is not None]
        require(steps, "step", f"does not apply to {self.topic}, which has no steps; use --beat")
        require(
            showing,
            "step",
            f"must be from 0 to {max(steps):,} for this run" if max(steps) else "must be 0: this run has no more",
        )
        return showing[0] if len(set(steps)) > 1 else showing[-1]
