"""Renders single beats of one film. It sets Manim's global configuration, so it belongs in a worker."""

from collections.abc import Callable
from pathlib import Path

from manim import config

from linclass.recipe import Recipe
from linclass.video.canvas import Canvas
from linclass.video.clip import Clip
from linclass.video.gif import GifClip
from linclass.video.renderer import Renderer, Sink
from linclass.video.still import Still
from linclass_core import Trace
from linclass_scenes.scenes import StoryScene
from linclass_scenes.drawing.typeset import check_glyphs


class Studio:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.film, self._canvas = recipe, recipe.film(), Canvas(*recipe.size)
        subject, say = recipe.subject, recipe.look.script
        dataset = subject.dataset if isinstance(subject, Trace) else subject
        names = (*dataset.classes, *dataset.features[: 2 * (dataset.dimension <= 2)]) if dataset else ()
        check_glyphs("".join(names) + say("topic.region").plain)

    def shoot(self, number: int, sink: Sink, report: Callable[[int], object] = lambda _: None) -> None:
        """Play one beat into the sink. The frames do not depend on what was shot before."""
        config.pixel_width, config.pixel_height = self.recipe.size
        config.frame_rate, config.progress_bar, config.verbosity = self.film.fps, "none", "ERROR"
        scene = StoryScene(self.film, range(number, number + 1), renderer=Renderer(self._canvas, sink, report))
        scene.theme, scene.captions = self.recipe.look.theme, self.recipe.look.captions
        scene.render()

    def sink(self, number: int, path: Path) -> Sink:
        """The kind that the file's name asks for."""
        if path.suffix in (".png", ".svg"):
            return Still(path)
        if path.suffix == ".gif":
            return GifClip(path, self.recipe.look.theme, self.film.fps, self.film.cues[number].first)
        return Clip(path, *self.recipe.size, self.film.fps, self.film.cues[number].moving)
