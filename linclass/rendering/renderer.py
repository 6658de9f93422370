"""A renderer for Manim scenes that show one stage: no hashing, no partial files, no needless drawing."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np
from manim import Camera, Mobject, Scene
from manim.renderer.cairo_renderer import CairoRenderer

from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.figures import Figure, FigureMaker
from linclass_scenes.panels.stage import BareStage
from linclass_scenes.words.text import Tone

BATCH = 32
"""So many pictures are planned before they are drawn. Drawing empties the processor's caches, which slows Python."""


class Sink(Protocol):
    """Where frames go."""

    def write(self, canvas: Canvas, changed: list[PixelBox], frames: int) -> None:
        """The canvas, which has changed in these areas since the last call, for so many frames."""

    def close(self) -> None: ...


class BlankCamera(Camera):
    """The frame's size and colour. The canvas does the drawing, so this camera needs no pixels."""

    def init_background(self) -> None:
        self.background = np.zeros((1, 1, 4), np.uint8)


class NoFiles:
    def abort_encode_jobs(self, **_: object) -> None:
        """Manim calls this when a scene fails."""


class Renderer(CairoRenderer):
    def __init__(self, canvas: Canvas, sink: Sink, report: Callable[[int], object] = lambda _: None) -> None:
        """`report` hears how many more pictures are done. A pause is one picture."""
        super().__init__(camera_class=BlankCamera)
        self._canvas, self._sink, self._report = canvas, sink, report
        self._maker: FigureMaker | None = None
        self._planned: list[tuple[list[Figure], int]] = []
        """Pictures, and for how many frames each is shown."""

    def init_scene(self, *_: Any) -> None:
        self.file_writer = NoFiles()

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        scene.begin_animations()
        if scene.is_current_animation_frozen_frame():
            self._emit(scene, int(scene.duration * self.camera.frame_rate))
        else:
            scene.play_internal()
        self.num_plays += 1

    def render(self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None) -> None:
        self._emit(scene, 1)

    def scene_finished(self, scene: Scene) -> None:
        self._draw_planned()
        self._sink.close()

    def _emit(self, scene: Scene, frames: int) -> None:
        (stage,) = (mobject for mobject in scene.mobjects if isinstance(mobject, BareStage))
        if self._maker is None:
            self._maker = FigureMaker(stage.theme, self._canvas.scale)
            self._canvas.begin(stage.theme.rgb(Tone.BACKGROUND))
        self._planned.append((self._maker.figures(stage.paths), frames))
        self.time += frames / self.camera.frame_rate
        if len(self._planned) == BATCH:
            self._draw_planned()

    def _draw_planned(self) -> None:
        for figures, frames in self._planned:
            self._sink.write(self._canvas, self._canvas.show(figures), frames)
        self._report(len(self._planned))
        self._planned = []
