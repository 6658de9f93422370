"""The mobject that shows plots, and the animation that takes it to others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from manim import Animation, LineJointType, Mobject, VGroup, VMobject, config

from linclass_core.options import one_of
from linclass_scenes.drawing.labelling import arranged
from linclass_scenes.drawing.picture import InkedPath, Painter
from linclass_scenes.timeline.playback import followed
from linclass_scenes.views.blend import Blend
from linclass_scenes.views.shot import FRAME, Plots
from linclass_scenes.views.theme import THEMES, Theme
from linclass_scenes.words.text import Tone


class _Part(NamedTuple):
    mobject: VMobject
    path: InkedPath


class BareStage(VGroup):
    """It keeps the paths of the plots that it shows, for a renderer that draws paths itself."""

    def __init__(self, plots: Plots | None = None, theme: Theme | str = "dark") -> None:
        super().__init__()
        self.theme = theme if isinstance(theme, Theme) else THEMES[one_of("theme", theme, THEMES)]
        self._painter = Painter()
        self.display(arranged(plots or {}))

    def glide_to(self, plots: Plots, run_time: float = 1.0) -> Animation:
        """Move what stays, draw what is new and fade what is gone."""
        return Play(self, Blend(self.plots, arranged(plots)), run_time)

    def follow(self, plots_at: Callable[[float], Plots], run_time: float = 1.0) -> Animation:
        """Show `plots_at(t)` as t goes from 0 to 1."""
        return Play(self, followed(plots_at), run_time)

    def display(self, plots: Plots) -> None:
        """Show arranged plots at once."""
        self.plots, self.paths = plots, self._painter.paths(plots)


class Stage(BareStage):
    """For any of Manim's renderers: one light mobject for each path. Only those whose marks change are touched."""

    def __init__(self, plots: Plots | None = None, theme: Theme | str = "dark") -> None:
        self._parts: dict[tuple[str, str, int], _Part] = {}
        self._spare: list[VMobject] = []
        super().__init__(plots, theme)

    def parts(self, plot: str, mark: str) -> list[VMobject]:
        """The mobjects that draw one mark."""
        return [part.mobject for part in self._parts.values() if (part.path.plot, part.path.mark) == (plot, mark)]

    def display(self, plots: Plots) -> None:
        super().display(plots)
        old, self._parts = self._parts, {}
        for path in self.paths:
            key = path.plot, path.mark, path.number
            self._parts[key] = self._updated(old.pop(key, None), path)
        # Manim's own renderer holds on to the mobjects that it saw when an animation began.
        for part in old.values():
            part.mobject.clear_points()
            self._spare.append(part.mobject)
        self.submobjects = [part.mobject for part in self._parts.values()]
        for order, mobject in enumerate(self.submobjects):
            mobject.z_index = order / len(self.submobjects) - 1

    def _updated(self, part: _Part | None, path: InkedPath) -> _Part:
        ink = path.ink
        if part and part.path.ink is ink and part.path.opacity == path.opacity:
            return part
        if part:
            mobject = part.mobject
        else:
            mobject = self._spare.pop() if self._spare else VMobject(joint_type=LineJointType.ROUND)
        unit = config.frame_width / FRAME.width
        if not part or part.path.ink is not ink:
            curves = ink.form.curves
            mobject.points = np.zeros((len(curves), 3))
            mobject.points[:, 0] = (curves[:, 0] - FRAME.width / 2) * unit
            mobject.points[:, 1] = (FRAME.height / 2 - curves[:, 1]) * unit
        colour, background = self.theme.rgb(ink.tone, ink.wash), self.theme.rgb(Tone.BACKGROUND)
        mobject.fill_rgbas = np.array([[*colour, 0.0 if ink.stroke else path.opacity]])
        mobject.stroke_rgbas = np.array([[*(colour if ink.stroke else background), path.opacity]])
        mobject.stroke_width = 100 * unit * (ink.stroke or ink.edge)
        return _Part(mobject, path)


class Play(Animation):
    """Shows the plots for each moment. Unlike Manim's transforms it copies nothing."""

    def __init__(self, stage: BareStage, plots_at: Callable[[float], Plots], run_time: float) -> None:
        super().__init__(stage, run_time=run_time, suspend_mobject_updating=False)
        self._stage, self._plots_at = stage, plots_at

    def create_starting_mobject(self) -> Mobject:
        return Mobject()

    def interpolate_mobject(self, alpha: float) -> None:
        self._stage.display(self._plots_at(alpha))
