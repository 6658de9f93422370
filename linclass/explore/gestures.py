"""What the pointer and the keys do in the pictures."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linclass.explore.pointer import Targets, moved_handles, with_boundary, with_weights
from linclass.explore.setup import Setup
from linclass.explore.text import ROWS
from linclass.explore.view import View
from linclass_core.numerics.arrays import Vector

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
NUDGE = 8.0
"""Pixels for each press of an arrow."""


@dataclass(frozen=True)
class Grip:
    """What a press has taken hold of."""

    cursor: str = "default"
    drag: Callable[[Vector], object] = id
    click: Callable[[], object] = tuple


class Gestures:
    def __init__(self, view: View) -> None:
        self._view, self._session = view, view.session
        self._grip: Grip | None = None
        self._has_moved = self._has_changed = False

    def hover(self, panel: str, pixel: Vector, reach: float) -> str:
        """Light the sample there, and name the cursor."""
        self.light(self._sample_at(panel, pixel, reach))
        return self._grip_at(panel, pixel, reach).cursor

    def light(self, sample: int | None) -> None:
        self._view.lit = sample
        if sample is not None:
            self._view.page = sample // ROWS

    def press(self, panel: str, pixel: Vector, reach: float) -> None:
        self.light(self._sample_at(panel, pixel, reach))
        self._grip, self._has_moved, self._has_changed = self._grip_at(panel, pixel, reach), False, False

    def drag(self, pixel: Vector) -> None:
        if self._grip:
            self._has_moved = True
            self._grip.drag(pixel)

    def release(self, is_cancelled: bool = False) -> None:
        grip, self._grip, self._view.handles = self._grip, None, None
        if grip and not self._has_moved and not is_cancelled:
            grip.click()

    @property
    def is_holding(self) -> bool:
        return self._grip is not None

    @property
    def is_dragging(self) -> bool:
        return self.is_holding and self._has_moved

    def key(self, panel: str, key: str, is_large: bool, repeats: bool) -> None:
        """An arrow drags the lit sample, or in weight space a."""
        view, session, lit = self._view, self._session, self._view.lit
        if panel not in view.targets or panel not in ("features", "weights"):
            return
        targets, count = view.targets[panel], len(session.setup.data)
        if key in ARROWS:
            self._has_changed = repeats
            way = np.array(ARROWS[key]) * NUDGE * (5 if is_large else 1)
            if panel == "weights":
                self._place_weights(
                    targets, way + (targets.handles[0] if len(targets.handles) else targets.plot.box.centre)
                )
            elif lit is not None and session.features.is_flat:
                self._move_sample(targets, lit, targets.samples[lit] + way)
            elif lit is None:
                self.light(0)
            else:
                self.light((lit + sum(ARROWS[key])) % count)
        elif key in ("n", "N"):
            self.light(0 if lit is None else (lit + (-1 if is_large else 1)) % count)
        elif key == "a" and session.features.is_flat:
            self._add(targets, targets.plot.box.centre, 0 if lit is None else int(session.setup.classes[lit]))
        elif lit is not None and (
            tool := {"c": "relabel", "Delete": "delete", "Backspace": "delete", "Enter": "move"}.get(key)
        ):
            self.use(tool, lit)

    def use(self, tool: str, sample: int) -> None:
        """A click on a sample."""
        session = self._session
        if tool == "relabel":
            session.change(session.setup.relabelled(sample))
        elif tool == "delete":
            session.change(session.setup.deleted(sample))
            self._view.lit = None
        elif tool == "move" and self._session.correctable(session.now)[sample]:
            session.correct(sample)

    def _sample_at(self, panel: str, pixel: Vector, reach: float) -> int | None:
        targets = self._view.targets.get(panel)
        if targets and panel == "bars" and targets.plot.box.holds(pixel, reach):
            return int(np.clip(round(targets.plot.from_pixels(pixel)[0]), 1, len(self._session.setup.data))) - 1
        return targets.sample_at(pixel, reach) if targets else None

    def _grip_at(self, panel: str, pixel: Vector, reach: float) -> Grip:
        targets = self._view.targets.get(panel)
        if targets is None or not targets.plot.box.holds(pixel, reach):
            return Grip()
        if panel == "features":
            return self._in_features(targets, pixel, reach)
        if panel == "weights":
            return self._in_weights(targets, pixel, reach)
        if panel == "history":
            return Grip("ew-resize", lambda to: self._scrub(targets, to), lambda: self._scrub(targets, pixel))
        return self._on_sample(self._sample_at(panel, pixel, reach), id, "default")

    def _on_sample(self, sample: int | None, drag: Callable[[Vector], object], cursor: str) -> Grip:
        if sample is None:
            return Grip()
        tool = self._view.tool
        acts = tool in ("relabel", "delete") or (
            tool == "move" and self._session.correctable(self._session.now)[sample]
        )
        return Grip("pointer" if acts else cursor, drag, lambda: self.use(tool, sample))

    def _in_features(self, targets: Targets, start: Vector, reach: float) -> Grip:
        session, panel, tool = self._session, self._session.features, self._view.tool
        # Among many samples there would be no room left to add one, or to get at a handle.
        is_adding, handle = tool.isdigit() and panel.is_flat, targets.handle_at(start, 0.7 * reach)
        sample = targets.sample_at(start, 0.45 * reach if is_adding or handle is not None else reach)
        shift, turn, like = panel.shift, panel.turn, session.now.vector

        def move(pixel: Vector) -> None:
            assert sample is not None
            self._move_sample(targets, sample, targets.samples[sample] + pixel - start)

        def swing(pixel: Vector) -> None:
            assert like is not None
            self._view.handles = moved_handles(session, targets, handle, start, pixel)
            self._change(with_boundary(session, targets.plot, self._view.handles, like))

        def pan(pixel: Vector) -> None:
            panel.shift = shift - (pixel - start) / targets.plot.scale * (1, session.setup.data.dimension > 1)
            panel.turn = turn - (pixel[0] - start[0]) / 200

        if sample is not None:
            return self._on_sample(sample, move if panel.is_flat else pan, "grab" if panel.is_flat else "default")
        if is_adding:
            return Grip("copy", pan, lambda: self._add(targets, start, int(tool)))
        if handle is not None or targets.is_on_boundary(start, reach):
            return Grip("move" if handle is None else "grab", swing)
        return Grip("default", pan)

    def _in_weights(self, targets: Targets, start: Vector, reach: float) -> Grip:
        panel, last = self._session.weights, start
        if targets.handle_at(start, 1.3 * reach) is not None:
            return Grip("grab", lambda pixel: self._place_weights(targets, targets.handles[0] + pixel - start))

        def pull(pixel: Vector) -> None:
            nonlocal last
            assert panel
            panel.pull((pixel - last) / targets.plot.scale)
            last = pixel

        return Grip("crosshair", pull, lambda: self._place_weights(targets, start))

    def _move_sample(self, targets: Targets, sample: int, pixel: Vector) -> None:
        """A feature that the pointer has hardly changed keeps all its digits."""
        session = self._session
        old = session.setup.data.samples[sample]
        new = session.features.sample_at(targets.plot, pixel)
        is_level = (pixel == targets.samples[sample])[: len(old)] & (not self._has_changed or not self.is_holding)
        if (np.where(is_level, old, new) != old).any():
            self._change(session.setup.moved(sample, np.where(is_level, old, new)))

    def _add(self, targets: Targets, pixel: Vector, kind: int) -> None:
        session = self._session
        session.change(session.setup.added(session.features.sample_at(targets.plot, pixel), kind))
        self.light(len(session.setup.data) - 1)

    def _place_weights(self, targets: Targets, pixel: Vector) -> None:
        session, like = self._session, self._session.now.vector
        if panel := session.weights:
            like = np.zeros(session.run.dataset.dimension + 1) if like is None else like
            self._change(with_weights(session, panel.weights_at(targets.plot, pixel, like), panel.zoom))

    def _scrub(self, targets: Targets, pixel: Vector) -> None:
        window, last = targets.plot.window, self._session.run.last
        place = float(np.clip(targets.plot.from_pixels(pixel)[0], window.x0, window.x1))
        is_logarithmic = window.x1 < last
        self._session.go_to(round(10**place - 0.01 if is_logarithmic else place))

    def _change(self, setup: Setup) -> None:
        self._session.change(setup, is_dragged=True, goes_on=self._has_changed)
        self._has_changed = True
