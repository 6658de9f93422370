"""All that it takes to make a film. Each worker gets a copy and arrives at the same beats."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from linclass.rendering.look import Look, Quality
from linclass.toml_files import nearest
from linclass_core import AnyDataset, BaseTrace, InputError, Recorded
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.stories.lesson import Lesson
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.edits import edited, with_banner
from linclass_scenes.timeline.film import Film
from linclass_scenes.timeline.timing import LECTURE_LENGTH, USUAL_LENGTH, paced, timed, within
from linclass_scenes.views.shot import Banner, logo_box
from linclass_scenes.words.text import Text, joined

Warn = Callable[[str], object]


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
    lesson: Lesson | None = None
    """For a plan. `topic` and `subject` are then those of its only part, or "lecture" and None."""

    @property
    def quality(self) -> Quality:
        return self.look.quality_for(self.suffix)

    @property
    def datasets(self) -> list[AnyDataset]:
        subjects = [chapter.subject for chapter in self.lesson.chapters] if self.lesson else [self.subject]
        found = (each.dataset if isinstance(each, BaseTrace) else each for each in subjects if each is not None)
        return list({id(dataset): dataset for dataset in found}.values())

    @property
    def banner(self) -> Banner:
        byline = self.look.byline
        words = joined(map(Text.of, byline.words), Text.of("  ·  ")) if byline.words else None
        return Banner(words, logo_box(byline.logo.width, byline.logo.height) if byline.logo else None)

    def story(self, dwell: int | None = None, show: Container[int] | None = None) -> list[Beat]:
        """The beats as they are told, before any edits. `show` takes the place of the look's own."""
        look, byline = self.look, self.look.byline
        options = StoryOptions(look.script, look.quiz, dwell, look.shown if show is None else show)
        if self.lesson:
            return self.lesson.story(options, byline.title, byline.author)
        credits = {"title": byline.title, "author": byline.author} if self.topic == "lecture" else {}
        return tell(self.topic, self.subject, options, {**self.options, **credits})

    def beats(
        self, warn: Warn | None = None, dwell: int | None = None, show: Container[int] | None = None
    ) -> list[Beat]:
        """The story with the lecturer's changes, not yet timed. `warn` hears of any edit that found no beat."""
        beats = self.story(dwell, show)
        if self.lesson:
            if warn:
                for message in _unused_edits(self.lesson, beats):
                    warn(message)
            beats = edited(beats, self.lesson.edits)
            if not beats:
                raise InputError("The plan skips every beat, which leaves nothing to show.")
        return beats if self.banner == Banner() else with_banner(beats, self.banner)

    def timed_beats(self, warn: Warn | None = None) -> list[Beat]:
        look = self.look
        beats = timed(self.beats(warn), look.script)
        if self.lesson or look.show is not None:
            # These beats were chosen one by one, so none is left out, and only --duration changes their pace.
            return paced(beats, look.duration) if look.duration else beats
        shortest, longest = LECTURE_LENGTH if self.topic == "lecture" else USUAL_LENGTH
        if look.duration:
            shortest = longest = look.duration
        elif look.quiz:
            longest *= 2  # Time to think is not taken from time to read.
        return within(beats, shortest, longest)

    def film(self, warn: Warn | None = None) -> Film:
        beats = self.timed_beats(warn)
        for k, seconds in enumerate(self.least_seconds):
            beats[k] = replace(beats[k], hold=max(beats[k].hold, seconds - beats[k].moving))
        return Film.of(beats, self.quality.fps)

    def check_fonts(self) -> None:
        """For the language and the user's own words. Only a picture of up to three features names its axes."""
        words = [self.look.script("topic.region").plain, *self.look.byline.words]
        for dataset in self.datasets:
            words += [*dataset.classes, *(dataset.inputs.features if dataset.inputs.dimension <= 3 else ())]
        check_glyphs("".join(words))


def _unused_edits(lesson: Lesson, beats: list[Beat]) -> Iterator[str]:
    names = [beat.name for beat in beats]
    for name in lesson.edits:
        if name not in names:
            part, _, own = name.rpartition("/")
            others = [other.rpartition("/")[2] for other in names if other.rpartition("/")[0] == part]
            where = f"This run of {part}" if part else "This plan"
            yield f"{where} has no beat {own!r:.60}, so the edit to it is not used.{nearest(own, others)}"
