"""The scenes. Each plays a story's beats on a stage, and renders under the stock `manim` command too."""

from collections.abc import Iterable
from typing import Any

from manim import ManimColor, Scene, config

from linclass_scenes.panels.stage import BareStage, Play, Stage
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.film import Film
from linclass_scenes.timeline.playback import at_pause, played
from linclass_scenes.timeline.timing import USUAL_LENGTH, timed, within
from linclass_scenes.views.theme import Theme
from linclass_scenes.words.script import Script


class StoryScene(Scene):
    """Plays a film from any beat. A subclass names a `topic`, or overrides `story` to bring its own beats."""

    topic = "perceptron"
    theme: Theme | str = "dark"
    script = Script()
    captions = True
    stage_class: type[BareStage] = Stage

    def __init__(self, film: Film | None = None, part: range | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.film = film or Film.of(within(timed(self.story(), self.script), *USUAL_LENGTH), round(config.frame_rate))
        self.part = range(len(self.film.cues)) if part is None else part

    def story(self) -> Iterable[Beat]:
        return tell(self.topic, None, StoryOptions(self.script))

    def construct(self) -> None:
        self.stage = self.stage_class(theme=self.theme)
        self.renderer.camera.background_color = ManimColor(self.stage.theme.background)  # type: ignore[union-attr]
        self.add(self.stage)
        for number in self.part:
            cue, fps = self.film.cues[number], self.film.fps
            before = self.film.cues[number - 1].beat if number else None
            # Manim rounds the frames of an animation up and those of a wait down.
            if cue.moving:
                self.play(Play(self.stage, played(cue.beat, before, self.captions), max(cue.moving - 1e-6, 1) / fps))
            else:
                self.stage.display(at_pause(cue.beat, self.captions))
            self.wait((cue.holding + 1e-6) / fps, frozen_frame=True)


class Discriminant(StoryScene):
    topic = "discriminant"


class Vectors(StoryScene):
    topic = "vectors"


class Region(StoryScene):
    topic = "region"


class Perceptron(StoryScene):
    topic = "perceptron"


class PseudoInverse(StoryScene):
    topic = "pseudo-inverse"


class HoKashyap(StoryScene):
    topic = "ho-kashyap"


class LMS(StoryScene):
    topic = "lms"


class Fisher(StoryScene):
    topic = "fisher"


class Compare(StoryScene):
    topic = "compare"


class SVM(StoryScene):
    topic = "svm"


class Classes(StoryScene):
    topic = "classes"


class Lift(StoryScene):
    topic = "lift"


class Potential(StoryScene):
    topic = "potential"
