"""Three-dimensional weight space: samples as arrows, their walls as discs, and the solution cone."""

import numpy as np

from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, circle
from linclass_core.geometry.space import Camera, unit
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.weight_plane import region_marks
from linclass_scenes.words.text import Tone


def cone_plot(globe: Globe, box: Rectangle, camera: Camera, walls: list[int], count: int) -> Plot:
    """The walls of some samples and the cone of the first `count`, inside the sphere that becomes the globe."""
    notation = globe.script.notation
    marks = heading(globe.script("panel.weights_3d"), box) | {"origin": Dots(np.zeros((1, 2)), 5)}
    for j, axis in enumerate(np.eye(3)):
        marks[f"axis {j}"] = Lines(camera.project(np.array([-axis, axis])), 2, heads=True, tone=Tone.DIM)
        name = notation.component(j, 2).text
        marks[f"axis name {j}"] = Label(name, camera.project(axis), 30, tone=Tone.MUTED)
    for i in walls:
        tone, normal = Tone.of_class(globe.dataset.labels[i]), unit(globe.rows[i])
        disc, tip = camera.project(space.disc(normal)), camera.project(0.8 * normal)
        marks[f"disc {i}"] = Area(disc, tone=tone, opacity=0.16)
        marks[f"disc edge {i}"] = Lines(disc, 2.2, tone=tone, opacity=0.8)
        marks[f"normal {i}"] = Lines(np.array([(0, 0), tip]), 4, heads=True, tone=tone)
        marks[f"normal name {i}"] = Label(notation.y(i).text, tip, 32, tone=tone)
    if count:
        marks["rim"] = Lines(circle(), 2, tone=Tone.DIM)
        marks["equator"] = Lines(camera.project(space.disc(np.eye(3)[0])), 1.4, tone=Tone.DIM, opacity=0.7)
        marks |= _cone(globe, camera, count)
    return Plot(box, globe.window(box), marks, backdrop=0.0)


def _cone(globe: Globe, camera: Camera, count: int) -> Marks:
    edges = globe.edges(count)
    rim = camera.project(space.rim(edges))
    faces = rim.reshape(len(edges), -1, 2)
    marks: Marks = {
        f"face {k}": Area(np.vstack([(0, 0), face]), tone=Tone.REGION, opacity=0.2) for k, face in enumerate(faces)
    }
    rays = np.stack([np.zeros((len(edges), 2)), camera.project(edges)], axis=1)
    return marks | {"rays": Lines(rays, 2, tone=Tone.REGION)} | region_marks(rim, f"region {count}", 0.6)
