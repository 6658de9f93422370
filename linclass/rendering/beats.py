"""Renders single beats of one film. It sets Manim's global configuration, so it belongs in a worker."""

from collections.abc import Callable
from pathlib import Path

import av.logging
from manim import config

from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.clip import Clip
from linclass.rendering.encoders.gif import GifClip
from linclass.rendering.encoders.still import Still
from linclass.rendering.job import RenderJob
from linclass.rendering.look import STILLS
from linclass.rendering.renderer import Renderer, Sink
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.scenes import StoryScene


class BeatRenderer:
    def __init__(self, job: RenderJob) -> None:
        av.logging.set_level(av.logging.ERROR)  # So that an encoder's errors say why.
        self.job = job
        self.film = job.film()
        self._canvas = Canvas(job.quality.width, job.quality.height)
        check_glyphs("".join(_names_on_screen(job)) + job.look.script("topic.region").plain)

    def render(self, number: int, sink: Sink, report: Callable[[int], object] = lambda _: None) -> None:
        """Play one beat into the sink. The frames do not depend on what was rendered before."""
        config.pixel_width, config.pixel_height = self.job.quality.width, self.job.quality.height
        config.frame_rate, config.progress_bar, config.verbosity = self.film.fps, "none", "ERROR"
        scene = StoryScene(self.film, range(number, number + 1), renderer=Renderer(self._canvas, sink, report))
        scene.theme, scene.captions = self.job.look.colours, self.job.look.captions
        scene.render()

    def sink(self, number: int, path: Path) -> Sink:
        """The kind that the file's name asks for."""
        if path.suffix in STILLS:
            return Still(path)
        cue = self.film.cues[number]
        if path.suffix == ".gif":
            return GifClip(path, self.job.quality, cue.first)
        return Clip(path, self.job.quality, cue.first, pause=cue.moving)


def _names_on_screen(job: RenderJob) -> list[str]:
    """The user's own words that a film shows. Only a picture of up to three features names its axes."""
    dataset = job.dataset
    if dataset is None:
        return []
    return [*dataset.classes, *dataset.features] if dataset.dimension <= 3 else [*dataset.classes]
