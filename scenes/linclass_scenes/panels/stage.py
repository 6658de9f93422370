"""The mobject that shows plots, and the animation that takes it to others."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from manim import Animation, LineJointType, ManimColor, Mobject, VGroup, VMobject, config

from linclass_scenes.panels.drawing import draw
from linclass_scenes.panels.ink import Ink, Placing
from linclass_scenes.panels.labelling import arranged, carried
from linclass_scenes.views.blend import Blend, ease
from linclass_scenes.views.marks import Mark, Marks, Side
from linclass_scenes.views.shot import FRAME, Plot, Plots
from linclass_scenes.words.text import Tone
from linclass_scenes.views.theme import THEMES


class Stage(VGroup):
    """One light mobject for each path. Only those whose marks change are touched."""

    def __init__(self, plots: Plots | None = None, theme: str = "dark") -> None:
        super().__init__()
        self.plots: Plots = {}
        self._colours = {tone: ManimColor(colour).to_rgb().tolist() for tone, colour in THEMES[theme].items()}
        self._drawn: dict[tuple[str, str], tuple[Mark, Placing, list[Ink]]] = {}
        self._parts: dict[tuple[str, str, int], tuple[VMobject, Ink, float]] = {}
        self._spare: list[VMobject] = []
        self.display(arranged(plots or {}))

    def parts(self, plot: str, mark: str) -> list[VMobject]:
        """The mobjects that draw one mark."""
        return [part for key, (part, _, _) in self._parts.items() if key[:2] == (plot, mark)]

    def glide_to(self, plots: Plots, run_time: float = 1.0) -> Animation:
        """Move what stays, draw what is new and fade what is gone."""
        return Play(self, Blend(self.plots, arranged(plots)), run_time)

    def follow(self, plots_at: Callable[[float], Plots], run_time: float = 1.0) -> Animation:
        """Show `plots_at(t)` as t goes from 0 to 1."""
        return Play(self, followed(plots_at), run_time)

    def display(self, plots: Plots) -> None:
        """Show arranged plots at once."""
        drawn, self._drawn = self._drawn, {}
        old, self._parts = self._parts, {}
        for name, plot in plots.items():
            for key, inks, opacity in self._inks(name, plot, drawn):
                for number, ink in enumerate(inks):
                    if len(ink.curves) and (strength := opacity * ink.opacity):
                        slot = name, key, number
                        self._parts[slot] = self._updated(old.pop(slot, None), ink, strength)
        # Manim's own renderer holds on to the mobjects that it saw when an animation began.
        self._spare += [part.clear_points() or part for part, _, _ in old.values()]
        self.plots, self.submobjects = plots, [part for part, _, _ in self._parts.values()]
        for order, part in enumerate(self.submobjects):
            part.z_index = order / len(self.submobjects) - 1

    def _inks(
        self, name: str, plot: Plot, drawn: dict[tuple[str, str], tuple[Mark, Placing, list[Ink]]]
    ) -> Iterator[tuple[str, list[Ink], float]]:
        placing = Placing.of(plot)
        backdrop = {"backdrop": replace(_BACKDROP, opacity=plot.backdrop)} if plot.backdrop < 1 else _OPAQUE
        for key, mark in sorted((backdrop | plot.marks).items(), key=lambda item: item[1].layer):
            known = drawn.get((name, key))
            if known is None or known[1] != placing or not mark.has_shape_of(known[0]):
                known = mark, placing, draw(mark, placing)
            self._drawn[name, key] = known
            yield key, known[2], mark.opacity * plot.opacity

    def _updated(
        self, slot: tuple[VMobject, Ink, float] | None, ink: Ink, opacity: float
    ) -> tuple[VMobject, Ink, float]:
        if slot and slot[1] is ink and slot[2] == opacity:
            return slot
        part = slot[0] if slot else self._spare.pop() if self._spare else VMobject(joint_type=LineJointType.ROUND)
        unit = config.frame_width / FRAME.width
        if not slot or slot[1].curves is not ink.curves:
            part.points = np.zeros((len(ink.curves), 3))
            part.points[:, 0] = (ink.curves[:, 0] - FRAME.width / 2) * unit
            part.points[:, 1] = (FRAME.height / 2 - ink.curves[:, 1]) * unit
        colour = self._colours[ink.tone]
        part.fill_rgbas = np.array([[*colour, 0.0 if ink.stroke else opacity]])
        part.stroke_rgbas = np.array([[*colour, opacity if ink.stroke else 0.0]])
        part.stroke_width = 100 * unit * ink.stroke
        return part, ink, opacity


_BACKDROP = Side(np.array([1.0, 0, 0]), tone=Tone.PANEL)
_OPAQUE: Marks = {"backdrop": _BACKDROP}


def followed(plots_at: Callable[[float], Plots]) -> Callable[[float], Plots]:
    """A motion whose labels glide from their best places at its start to their best places at its end."""
    start, end = arranged(plots_at(0.0)), arranged(plots_at(1.0))
    return lambda t: end if t >= 1 else carried(plots_at(t), start, end, ease(t))


class Play(Animation):
    """Shows the plots for each moment. Unlike Manim's transforms it copies nothing."""

    def __init__(self, stage: Stage, plots_at: Callable[[float], Plots], run_time: float) -> None:
        super().__init__(stage, run_time=run_time, suspend_mobject_updating=False)
        self._stage, self._plots_at = stage, plots_at

    def create_starting_mobject(self) -> Mobject:
        return Mobject()

    def interpolate_mobject(self, alpha: float) -> None:
        self._stage.display(self._plots_at(alpha))
