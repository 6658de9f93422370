"""The scenes. Each plays a story's beats on a stage, and renders under the stock `manim` command too."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from manim import ManimColor, Scene, config

from linclass_scenes.panels.labelling import arranged
from linclass_scenes.panels.stage import Play, Stage, followed
from linclass_scenes.stories.beat import Beat, Glide, Motion
from linclass_scenes.stories.board import Telling
from linclass_scenes.stories.film import USUAL_LENGTH, Film, within
from linclass_scenes.stories.topics import tell
from linclass_scenes.views.blend import Blend
from linclass_scenes.views.shot import Plots, Shot
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone
from linclass_scenes.views.theme import THEMES


class StoryScene(Scene):
    """Plays a film from any beat. A subclass names a `topic`, or overrides `story` to bring its own beats."""

    topic = "perceptron"
    theme = "dark"
    captions = True

    def __init__(self, film: Film | None = None, part: range | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.film = film or Film.of(self.story(), round(config.frame_rate))
        self.part = range(len(self.film.cues)) if part is None else part

    def story(self) -> Sequence[Beat]:
        return within(tell(self.topic, None, Telling(Script())), *USUAL_LENGTH)

    def construct(self) -> None:
        self.renderer.camera.background_color = ManimColor(THEMES[self.theme][Tone.BACKGROUND])  # type: ignore[union-attr]
        before = self.film.cues[self.part.start - 1].beat if self.part.start else None
        self.stage = Stage(self.plots(before, before.shot) if before else {}, self.theme)
        self.add(self.stage)
        for number in self.part:
            cue, fps = self.film.cues[number], self.film.fps
            # Manim rounds the frames of an animation up and those of a wait down.
            if cue.moving:
                self.play(Play(self.stage, self.moves(cue.beat), max(cue.moving - 1e-6, 1) / fps))
            else:
                self.stage.display(arranged(self.plots(cue.beat, cue.beat.shot)))
            self.wait((cue.holding + 1e-6) / fps, frozen_frame=True)

    def plots(self, beat: Beat, shot: Shot) -> Plots:
        return shot.with_page(beat.caption if self.captions else None)

    def moves(self, beat: Beat) -> Callable[[float], Plots]:
        """The beat's moves one after another, as a function of time from 0 to 1."""
        parts, latest = [], self.stage.plots
        for move in beat.moves:
            parts.append(self._move(beat, move, latest))
            latest = parts[-1](1.0)
        ends = list(accumulate(move.seconds / beat.moving for move in beat.moves))

        def plots_at(t: float) -> Plots:
            for part, start, end in zip(parts, [0.0, *ends], ends, strict=False):
                if t < min(end, 1):
                    return part((t - start) / (end - start))
            return latest

        return plots_at

    def _move(self, beat: Beat, move: Glide | Motion, before: Plots) -> Callable[[float], Plots]:
        if isinstance(move, Glide):
            return Blend(before, arranged(self.plots(beat, move.shot)))
        return followed(lambda t: self.plots(beat, move.shot_at(t)))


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
