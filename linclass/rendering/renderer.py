"""A renderer for Manim scenes made of flat-coloured paths: no hashing, no partial files, no needless drawing."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
from manim import Camera, Mobject, Scene, VMobject
from manim.renderer.cairo_renderer import CairoRenderer

from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.outlines import Outline
from linclass.rendering.paths import Figure, PixelGrid, Style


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


class Seen(NamedTuple):
    """What a mobject held when its figure was made."""

    points: bytes
    looks: tuple[object, ...]
    figure: Figure


class Renderer(CairoRenderer):
    def __init__(self, canvas: Canvas, sink: Sink, report: Callable[[int], object] = lambda _: None) -> None:
        super().__init__(camera_class=BlankCamera)
        self._canvas, self._sink, self._report = canvas, sink, report
        self._seen: dict[int, Seen] = {}
        self._has_begun = False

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
        self._sink.close()

    def _emit(self, scene: Scene, frames: int) -> None:
        figures = self._figures(scene)
        if self._has_begun:
            changed = self._canvas.show(figures)
        else:
            changed = self._canvas.begin(self.camera.background_color.to_rgb().tolist(), figures)
            self._has_begun = True
        self._sink.write(self._canvas, changed, frames)
        self.time += frames / self.camera.frame_rate
        self._report(frames)

    def _figures(self, scene: Scene) -> list[Figure]:
        """One for each mobject, and the very same one as last time if the mobject has not changed."""
        grid = PixelGrid(self.camera)
        before, self._seen = self._seen, {}
        for mobject in sorted(_leaves(scene.mobjects), key=lambda leaf: leaf.z_index):
            points, looks = mobject.points.tobytes(), _looks(mobject)
            seen = before.get(id(mobject))
            if seen is None or seen.points != points:
                seen = Seen(points, looks, Figure(Outline(grid.pixels(mobject.points)), Style.of(mobject, grid)))
            elif seen.looks != looks:
                seen = Seen(points, looks, Figure(seen.figure.outline, Style.of(mobject, grid)))
            self._seen[id(mobject)] = seen
        return [seen.figure for seen in self._seen.values()]


def _looks(mobject: VMobject) -> tuple[object, ...]:
    """All that its style depends on besides its points, in a form that is quick to compare."""
    return (
        mobject.fill_rgbas.tobytes(),
        mobject.stroke_rgbas.tobytes(),
        mobject.stroke_width,
        mobject.joint_type,
        mobject.cap_style,
    )


def _leaves(mobjects: Iterable[Mobject]) -> list[VMobject]:
    found = []
    for mobject in mobjects:
        if isinstance(mobject, VMobject) and len(mobject.points) >= 4:
            found.append(mobject)
        if mobject.submobjects:
            found += _leaves(mobject.submobjects)
    return found
