"""The pictures and the arithmetic of the steps that the film passes over. They are those of `linclass explore`."""

from dataclasses import dataclass

from linclass.web.arithmetic import arithmetic, caption
from linclass.web.feature_panel import FeaturePanel
from linclass.web.pictures import Picture, PictureWriter, inside
from linclass.web.snapshot import Snapshot
from linclass.web.weight_panel import PlanePanel, weight_panel
from linclass.web.working import written
from linclass_core import Recorded, Trace
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.words.script import Script
from linclass_scenes.words.weights import PrintedWeights

FRAME = Rectangle(0, 720, 0, 640)
"""Of each picture. Its text is legible when it is as wide as a phone."""


@dataclass(frozen=True)
class DrawnStep:
    caption: str
    weights: str
    working: str
    pictures: list[Picture]


class StepDrawer:
    def __init__(self, script: Script) -> None:
        self._script, self._writer = script, PictureWriter(keeps_all=True)
        self.paths: dict[int, tuple[str, str]] = {}
        """Those of all the pictures so far, which hold only their numbers."""

    def draw(self, trace: Recorded, steps: list[int]) -> dict[int, DrawnStep]:
        if not steps:
            return {}
        dataset, script, drawn = trace.dataset, self._script.about(trace), {}
        features, weights = FeaturePanel(dataset), weight_panel(Snapshot(dataset, trace), script)
        for step in steps:
            now = Snapshot(dataset, trace, step)
            plots = [features.plot(inside(FRAME), now, script)[0]]
            if weights:
                plots.append(weights.plot(inside(FRAME, isinstance(weights, PlanePanel)), now, script))
            pictures = [self._writer.write_plot(plot, FRAME) for plot in plots]
            for picture in pictures:
                self.paths |= picture["paths"]
                picture["paths"] = {}
            vector = ""
            if isinstance(trace, Trace):
                vector = PrintedWeights.of(trace.dataset, trace.path[step], script.notation).vector(5).plain
            drawn[step] = DrawnStep(caption(now, script).plain, vector, written(arithmetic(now, script)), pictures)
        return drawn
