"""Three-dimensional weight space: samples as arrows, their walls as discs, and the solution cone."""

import numpy as np

from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, from_origin
from linclass_core.geometry.space import Camera, unit
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Pane
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.weight_plane import region_marks
from linclass_scenes.words.text import Tone


def cone_plot(globe: Globe, box: Rectangle, camera: Camera, walls: list[int], count: int) -> Plot:
    """The walls of some samples and the cone of the first `count`, inside the sphere that becomes the globe."""
    notation = globe.script.notation
    marks = heading(globe.script("panel.weights_3d"), box) | {"origin": Dots(np.zeros((1, 3)), 6)}
    for j, axis in enumerate(np.eye(3)):
        marks[f"axis {j}"] = Lines(np.array([-axis, axis]), 2, tone=Tone.DIM)
        marks[f"axis name {j}"] = Label(axis, notation.component(j, 2).text, 32, tone=Tone.MUTED)
    for i in walls:
        tone, normal = Tone.of_class(globe.dataset.labels[i]), unit(globe.rows[i])
        marks[f"disc {i}"] = Pane(space.disc(normal), 0.6, tone=tone)
        marks[f"disc edge {i}"] = Lines(space.disc(normal), 2.6, tone=tone)
        marks[f"normal {i}"] = Lines(from_origin(0.8 * normal), 6, heads=True, tone=tone)
        marks[f"normal name {i}"] = Label(0.8 * normal, notation.y(i).text, 38, tone=tone)
    if count:
        circles = np.array([space.disc(axis) for axis in np.eye(3)])
        marks["sphere"] = Lines(circles, 1.5, tone=Tone.DIM, opacity=0.7)
        marks |= _cone(globe, count)
    return Plot(box, globe.window(box), marks, backdrop=0.0, camera=camera)


def _cone(globe: Globe, count: int) -> Marks:
    edges = globe.edges(count)
    rim = space.rim(edges)
    marks: Marks = {"rays": Lines(from_origin(edges), 2.2, tone=Tone.REGION)}
    for k, face in enumerate(rim.reshape(len(edges), -1, 3)):
        marks[f"face {k}"] = Area(np.vstack([np.zeros(3), face]), tone=Tone.REGION, opacity=0.2)
    return marks | region_marks(rim, "cap", 0.6)
