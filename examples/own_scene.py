"""A scene of your own from linclass's panels: manim -ql examples/own_scene.py TwoRates"""

from manim import UP, Scene, Text, Write

import linclass
from linclass_scenes.panels.stage import Stage
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.shot import STAGE, columns
from linclass_scenes.words.script import Script


class TwoRates(Scene):
    def construct(self) -> None:
        slow, fast = (linclass.solve("ho-kashyap", "outliers", rate=rate) for rate in (0.1, 1.0))
        space, (left, right) = FeatureSpace(slow.dataset, Script()), columns(STAGE, 1, 1)

        def both(step: int):
            return {"slow": space.plot(left, slow.path[step]), "fast": space.plot(right, fast.path[step])}

        stage = Stage()
        self.play(Write(Text("Rate 0.1 against rate 1", font_size=36).to_edge(UP, buff=0.3)), stage.glide_to(both(0)))
        self.play(stage.follow(lambda t: both(round(30 * t)), run_time=2))
        self.wait()
