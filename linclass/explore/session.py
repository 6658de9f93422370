"""What every open page shares: the setup and its past, its run, and the points of view."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linclass.explore.background import Background
from linclass.explore.fields import Fields
from linclass.explore.run import Run, seen, solve
from linclass.explore.setup import WEIGHT_OPTIONS, Setup
from linclass.web.feature_panel import FeaturePanel
from linclass.web.snapshot import Snapshot
from linclass.web.weight_panel import WeightPanel, weight_panel
from linclass_core import AnyDataset, InputError, SchemeTrace, Trace
from linclass_core.methods.perceptron import failing
from linclass_core.numerics.arrays import Mask, Vector
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.words.script import Script

MOST_UNDONE = 200
MOST_PICKS = 100
BUDGET = 0.03
"""A kind of run that takes the processor more seconds than this is left to the background altogether."""
FEW = 100
"""With up to so many values, a new kind of run is tried at once."""
REST = 0.15
"""Seconds for which a dragged thing must rest before the whole run is worked out."""


class Session:
    def __init__(self, setup: Setup, script: Script, fields: Fields, background: Background) -> None:
        self.setup, self.words, self.fields, self._background = setup, script, fields, background
        self.listeners: set[Callable[[], object]] = set()
        """Each is called when a run has arrived from the background."""
        self.past, self.future = deque[Setup](maxlen=MOST_UNDONE), list[Setup]()
        self.run = Run(setup.data)
        self._costs: dict[str, float] = {}
        self._finishing: asyncio.Task[None] | None = None
        self.features = FeaturePanel(setup.data)
        self.weights: WeightPanel | None = None
        self._framed_for: object = None
        self._aimed_for: tuple[object, type, str] | None = None
        self._solve(rest=0)

    @property
    def now(self) -> Snapshot:
        return self.run.at(self.setup.step)

    @property
    def figure_step(self) -> int | None:
        """The step to save as a figure. The film of a scheme has several runs, and no one step."""
        now = self.now
        return None if now.position is None or isinstance(now.trace, SchemeTrace) else now.step

    def speak(self, lang: str) -> None:
        check_glyphs(Script(lang)("panel.features").plain)
        self.words = replace(self.words, lang=lang)
        self._adopt(self.run)

    def change(self, setup: Setup, is_dragged: bool = False, goes_on: bool = False) -> None:
        """A change that `goes_on` from the last, as the moves of one drag do, is undone with it."""
        old = self.setup
        if setup.step and setup.step == old.step and setup.step >= self.run.last and self.run.is_whole:
            setup = replace(setup, step=None)  # Who was at the end stays at the end.
        if not goes_on:
            self.past.append(old)
        self.future.clear()
        self._go(setup, REST if is_dragged else 0)

    def load(self, setup: Setup) -> None:
        """A change to other data altogether."""
        self._framed_for = None
        self.change(setup)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.setup)
            self._go(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.setup)
            self._go(self.future.pop())

    def go_to(self, step: int | None) -> None:
        self.setup = replace(self.setup, step=step if step is None else min(max(step, 0), self.run.last))

    def with_weights(self, weights: Vector) -> Setup:
        return self.setup.with_weights(tuple(self.script.notation.ordered(weights).tolist()))

    @property
    def is_by_hand(self) -> bool:
        """Whether the user can choose the mistake to correct."""
        trace = self.run.trace
        return isinstance(trace, Trace) and "picks" in self.setup.option_names and trace.settings.rule != "batch"

    def correctable(self, now: Snapshot) -> Mask:
        """The samples that a click would correct."""
        if not self.is_by_hand or self.run.is_stale:
            return np.zeros(len(now.dataset), bool)
        assert isinstance(now.trace, Trace) and now.two_classes and now.vector is not None
        return failing(now.two_classes, now.vector, now.trace.settings)

    def correct(self, sample: int) -> None:
        """The corrections so far become picks, and this is the next. Far into a run, it starts anew from here."""
        now, setup = self.now, self.setup
        assert isinstance(now.trace, Trace) and now.vector is not None
        picks = []
        if now.step < MOST_PICKS or now.trace.settings.dual:
            picks = [now.trace.columns["corrected"][k][0] + 1 for k in range(1, now.step + 1)]
        else:
            setup = self.with_weights(now.vector)
        self.change(replace(setup.with_option("picks", (*picks, sample + 1)), step=len(picks) + 1))

    def fit(self) -> None:
        """Frame feature space anew."""
        self.features = FeaturePanel(self.run.dataset)

    def aim(self) -> None:
        """Choose a new point of view on weight space."""
        self.weights = weight_panel(self.now, self.script)

    def close(self) -> None:
        if self._finishing:
            self._finishing.cancel()

    def _go(self, setup: Setup, rest: float = 0) -> None:
        self.setup = setup
        self._solve(rest)

    def _solve(self, rest: float) -> None:
        """The start of the run at once where that is quick, and all the rest in the background."""
        self.close()
        setup = self.setup
        others = {name: value for name, value in setup.options.items() if name not in WEIGHT_OPTIONS}
        kind = repr((setup.method, others, setup.name, setup.data.classes))
        if self._costs.get(kind, 0 if setup.data.samples.size <= FEW else BUDGET) < BUDGET:
            self._adopt(solve(setup, self.words.book, quickly=True), kind)
        else:
            self._adopt(self._meanwhile())
        if not self.run.is_whole:
            self._finishing = asyncio.create_task(self._finish(setup, kind, rest))

    def _meanwhile(self) -> Run:
        """While samples move, the last boundary stays up."""
        try:
            dataset, old = seen(self.setup), self.run
        except InputError as error:
            return Run(self.setup.data, error=str(error))
        is_alike = _space_of(dataset) == _space_of(old.dataset) and len(dataset) == len(old.dataset)
        return Run(dataset, old.trace if is_alike else None, is_whole=False, is_stale=True)

    async def _finish(self, setup: Setup, kind: str, rest: float) -> None:
        await asyncio.sleep(rest)
        try:
            run = replace(await self._background.call(solve, setup, self.words.book), dataset=self.run.dataset)
        except (InputError, MemoryError) as error:
            run = Run(self.run.dataset, error=str(error) or "Out of memory.", cost=BUDGET)
        self._adopt(run, kind)
        for listener in list(self.listeners):
            listener()

    def _adopt(self, run: Run, kind: str | None = None) -> None:
        self.run, self.script = run, self.words.about(run.trace or run.dataset)
        if kind:
            self._costs[kind] = run.cost
        setup = self.setup
        if self._framed_for != (framed_for := (setup.name, setup.data.features, run.dataset.has_bias)):
            self._framed_for, self._aimed_for = framed_for, None
            self.fit()
        # A plane of weights is framed around its method's path. Given weights take over the view that they came from.
        method = self._aimed_for[-1] if setup.method == "discriminant" and self._aimed_for else setup.method
        kind_of_run = type(run.trace) if run.trace or not self._aimed_for else self._aimed_for[1]
        if self._aimed_for != (aimed_for := (_space_of(run.dataset), kind_of_run, method)):
            self._aimed_for = aimed_for
            self.aim()


def _space_of(dataset: AnyDataset) -> object:
    """What the meaning of weights depends on."""
    return type(dataset), dataset.features, dataset.classes, dataset.has_bias, bool(dataset.inputs.scaling)
