"""Renders single beats of one film. It sets Manim's global configuration, so it belongs in a worker."""

from collections.abc import Callable
from pathlib import Path

import av.logging
import cairo
from manim import config

from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.clip import Clip
from linclass.rendering.encoders.gif import GifClip
from linclass.rendering.job import RenderJob
from linclass.rendering.logo import draw_logo
from linclass.rendering.renderer import Renderer, Sink
from linclass_scenes.panels.stage import BareStage
from linclass_scenes.scenes import StoryScene
from linclass_scenes.views.shot import FRAME
from linclass_scenes.words.text import Tone


class BeatRenderer:
    def __init__(self, job: RenderJob) -> None:
        av.logging.set_level(av.logging.ERROR)  # So that an encoder's errors say why.
        self.job = job
        self.film = job.film()
        self._canvas = Canvas(job.quality.width, job.quality.height, _backdrop(job))
        job.check_fonts()

    def render(self, number: int, sink: Sink, report: Callable[[int], object] = lambda _: None) -> None:
        """Play one beat into the sink. The frames do not depend on what was rendered before."""
        config.pixel_width, config.pixel_height = self.job.quality.width, self.job.quality.height
        config.frame_rate, config.progress_bar, config.verbosity = self.film.fps, "none", "ERROR"
        scene = StoryScene(self.film, range(number, number + 1), renderer=Renderer(self._canvas, sink, report))
        scene.theme, scene.captions = self.job.look.colours, self.job.look.captions
        scene.stage_class = BareStage
        scene.render()

    def sink(self, number: int, path: Path) -> Sink:
        """The kind that the file's name asks for."""
        cue = self.film.cues[number]
        if path.suffix == ".gif":
            return GifClip(path, self.job.quality, cue.first)
        return Clip(path, self.job.quality, cue.first, pause=cue.moving)


def _backdrop(job: RenderJob) -> cairo.Pattern | None:
    """The background with the logo on it, if there is one."""
    logo, box = job.look.byline.logo, job.banner.logo
    if logo is None or box is None:
        return None
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, job.quality.width, job.quality.height)
    context = cairo.Context(surface)
    context.set_source_rgb(*job.look.colours.rgb(Tone.BACKGROUND))
    context.paint()
    context.scale(job.quality.width / FRAME.width, job.quality.width / FRAME.width)
    draw_logo(context, logo, box)
    return cairo.SurfacePattern(surface)
