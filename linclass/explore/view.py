"""One open page's pictures and text. Only what differs from its last frame is sent."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linclass.explore import charts
from linclass.explore.pointer import NOWHERE, Targets, boundary_handles
from linclass.explore.session import Session
from linclass.explore.text import ROWS, Parts
from linclass.web.pictures import PictureWriter, inside
from linclass.web.snapshot import Snapshot
from linclass.web.weight_panel import PlanePanel
from linclass_core import InputError, Overlap, Separator, certify
from linclass_core.analysis.separability import Certificate
from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.views.marks import Dots, Marks, Note
from linclass_scenes.words.text import Text, Tone

PANELS = ("features", "weights", "bars", "history")


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.frames: dict[str, Rectangle] = {}
        """The size of each picture that the page has room for."""
        self.targets: dict[str, Targets] = {}
        self.lit: int | None = None
        self.page = 0
        self.tool = "move"
        self.position: float | None = None
        """Between two steps, while the run plays."""
        self.handles: Matrix | None = None
        """The boundary's, while they are dragged."""
        self._is_dragging = False
        self._writers = {name: PictureWriter() for name in PANELS}
        self._sent: dict[str, str] = {}

    def frame(self, is_dragging: bool, is_hurried: bool) -> dict[str, Any]:
        """A hurried frame leaves the table and the controls as they are. The page asks for them when it has time."""
        session, count = self.session, len(self.session.setup.data)
        self._is_dragging = is_dragging
        self.lit = self.lit if self.lit is not None and self.lit < count else None
        if self.tool.isdigit() and (int(self.tool) > len(session.setup.data.classes) or not session.features.is_flat):
            self.tool = "move"
        self.page = min(self.page, (count - 1) // ROWS)
        now = session.now if self.position is None else session.run.at(self.position)
        certificate = None
        with suppress(InputError):  # The run's error says the same.
            certificate = certify(now.dataset)
        self.targets = dict(self._pictures(now, certificate))
        pictures = {
            name: self._writers[name].write_plot(each.plot, self.frames[name], is_dragging or not now.is_settled)
            for name, each in self.targets.items()
        }
        parts = Parts(session, session.run.at(now.position and now.step))
        html = parts.findings(certificate) | ({} if is_hurried else parts.controls(self.tool, self.lit, self.page))
        changed = {name: text for name, text in html.items() if text != self._sent.get(name)}
        self._sent |= html
        return {
            "pictures": pictures,
            "html": changed,
            "isHurried": is_hurried,
            "step": now.step,
            "last": session.run.last,
            "isWhole": session.run.is_whole,
            "hasWeights": session.weights is not None,
            "isFlat": session.features.is_flat,
            "canUndo": bool(session.past),
            "canRedo": bool(session.future),
            "hasSteps": "max_steps" in session.setup.option_names,
            "isResult": now.position is None,
            "given": len(session.setup.options),
            "method": session.setup.method,
        }

    def _pictures(self, now: Snapshot, certificate: Certificate | None) -> Iterator[tuple[str, Targets]]:
        session, script, frames = self.session, self.session.script, self.frames
        if "features" in frames:
            yield "features", self._features(now, certificate if isinstance(certificate, Overlap) else None)
        if "weights" in frames and (panel := session.weights):
            plot = panel.plot(inside(frames["weights"], isinstance(panel, PlanePanel)), now, script, self.lit)
            marker, notes = plot.marks.get("a"), Marks()
            handles = plot.pixels(marker.points) if isinstance(marker, Dots) else NOWHERE
            if certificate and not isinstance(certificate, Separator):
                notes["no region"] = _footnote(script("explore.no_region"), 0, Tone.MISTAKE)
            if not plot.box.holds(handles, 1).all():
                notes["no a"] = _footnote(script("explore.out_of_view"), len(notes), Tone.WEIGHTS)
            yield "weights", Targets(plot.plus(notes), handles=handles)
        if "bars" in frames:
            yield "bars", Targets(charts.bars(inside(frames["bars"]), now, script, self.lit))
        if "history" in frames and len(session.run.history[0]):
            yield "history", Targets(charts.mistakes(inside(frames["history"]), session.run, now, script))

    def _features(self, now: Snapshot, overlap: Overlap | None) -> Targets:
        session = self.session
        box = inside(self.frames["features"], session.setup.data.dimension != 3)
        plot, points = session.features.plot(box, now, session.script, self.lit, overlap)
        handles = self.handles
        if handles is None:
            handles = NOWHERE if self._is_dragging else boundary_handles(session, plot, now, plot.pixels(points))
        if len(handles) and now.is_settled and now.dataset.dimension == 2:
            plot = plot.plus({"handles": Dots(plot.from_pixels(handles), 10, hollow=True, tone=Tone.WEIGHTS)})
        return Targets(plot, plot.pixels(points), handles)


def _footnote(words: Text, line: int, tone: Tone) -> Note:
    return Note(words, at=(0, 1), offset=(14, -26 - 46 * line), align=0, backed=1.0, tone=tone)
