"""One open page: what each of its events does."""

import math
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from linclass.explore import events, saving
from linclass.explore.gestures import Gestures
from linclass.explore.setup import Refusal
from linclass.explore.view import PANELS, View
from linclass_core import BUILTIN, METHODS, InputError
from linclass_core.data.limits import MAX_CLASSES
from linclass_scenes.words.script import LANGUAGES

if TYPE_CHECKING:
    from linclass.explore.workbench import Workbench

TOOLS = ("move", "relabel", "delete")
"""Any other tool is a class's number from 0, and adds samples of it."""


class Visit:
    def __init__(self, workbench: "Workbench") -> None:
        self._workbench, self._session = workbench, workbench.session
        self.view = View(self._session)
        self._gestures = Gestures(self.view)
        self._news: dict[str, Any] = {}
        """What the next frame says besides the pictures and the text."""
        self._aimed_for = self._session.setup.data

    def act(self, event: dict[str, Any]) -> None:
        try:
            if not any(handle(event) for handle in (self._point, self._edit, self._look, self._file)):
                raise events.BadEvent
        except Refusal as refusal:
            self._news["notice"] = self._session.script(refusal.args[0]).plain
        except InputError as error:
            self._news["notice"] = str(error)

    def frame(self) -> dict[str, Any]:
        """A setup that we fail to draw is undone, or it would fail after every reload and the work be lost."""
        try:
            return self._frame()
        except Exception:
            traceback.print_exc()
        frames, self.view = self.view.frames, View(self._session)
        self.view.frames, self._gestures = frames, Gestures(self.view)
        self._session.undo()
        return self._frame() | {"notice": self._session.script("explore.fault").plain}

    def _frame(self) -> dict[str, Any]:
        workbench, session, desk = self._workbench, self._session, self._workbench.desk
        if not self._gestures.is_holding and self._aimed_for is not session.setup.data:
            self._keep_in_view()
        news, self._news = self._news, {}
        frame = self.view.frame(self._gestures.is_dragging, news.pop("isHurried", False)) | news
        if not self._gestures.is_holding:
            frame["grips"] = {name: targets.grips for name, targets in self.view.targets.items()}
        frame["saving"] = {"progress": desk.progress, "name": desk.made and desk.made[0], "error": desk.error}
        return frame | {"lang": session.words.lang, "theme": list(workbench.themes).index(workbench.theme)}

    def _keep_in_view(self) -> None:
        """Once a change is over, the axes may move, but only to bring back what has left them."""
        session, targets = self._session, self.view.targets
        data, features = session.setup.data, session.features
        if "features" in targets and features.is_flat and features.zoom <= 1 and not features.shift.any():
            window = features.window(targets["features"].plot.box)
            if not window.holds(features.places(data.samples), 0.02 * window.width).all():
                session.fit()
        if session.weights and "weights" in targets:
            with suppress(InputError):  # The run's error says the same.
                if session.weights.has_lost(targets["weights"].plot, session.now):
                    session.aim()
        self._aimed_for = data

    def _point(self, event: dict[str, Any]) -> bool:
        gestures, count = self._gestures, len(self._session.setup.data)
        match event:
            case {"type": "hover", "panel": str(panel), "at": list(at), "reach": reach}:
                self._news["cursor"] = gestures.hover(panel, events.pixel(at), events.number(reach, 1, 200))
            case {"type": "press", "panel": str(panel), "at": list(at), "reach": reach}:
                gestures.press(panel, events.pixel(at), events.number(reach, 1, 200))
            case {"type": "drag", "at": list(at)}:
                gestures.drag(events.pixel(at))
                self._news["isHurried"] = True
            case {"type": "refresh"}:
                pass
            case {"type": "release" | "cancel" as kind}:
                gestures.release(is_cancelled=kind == "cancel")
            case {"type": "key", "panel": str(panel), "key": str(key), "shift": bool(shift), "repeat": bool(repeat)}:
                gestures.key(panel, key, shift, repeat)
            case {"type": "light", "sample": int() | None as sample}:
                gestures.light(sample if sample in range(count) else None)
            case {"type": "use", "tool": str(tool), "sample": int(sample)}:
                if sample in range(count):  # Another page may have deleted it.
                    gestures.use(tool, sample)
            case _:
                return False
        return True

    def _edit(self, event: dict[str, Any]) -> bool:
        session, setup = self._session, self._session.setup
        match event:
            case {"type": "undo"}:
                session.undo()
            case {"type": "redo"}:
                session.redo()
            case {"type": "method", "value": str(method)} if method in METHODS:
                session.change(setup.with_method(method))
            case {"type": "set", "value": str(name)} if name in BUILTIN:
                session.load(setup.with_data(BUILTIN[name].load(), name, (name,)))
            case {"type": "option", "name": str(name), "value": str(text)} if name in session.fields:
                if name in setup.option_names:
                    session.change(setup.with_option(name, session.fields[name].value(text)))
            case {"type": "defaults"}:
                session.change(setup.with_defaults())
            case {"type": "cell", "sample": int(sample), "feature": int(feature), "value": str(text)}:
                if sample in range(len(setup.data)) and feature in range(setup.data.dimension):
                    features = setup.data.samples[sample].copy()
                    features[feature] = _typed_number(text)
                    session.change(setup.moved(sample, features))
            case {"type": "step", "to": int() | float() as to}:
                position = events.number(to, 0, session.run.last)
                self.view.position = position if position % 1 else None
                session.go_to(math.ceil(position))
            case {"type": "result"}:
                self.view.position = None
                session.go_to(None)
            case _:
                return False
        return True

    def _look(self, event: dict[str, Any]) -> bool:
        session, view, workbench = self._session, self.view, self._workbench
        match event:
            case {"type": "size", "frames": dict(sizes)}:
                view.frames = {name: events.frame(sizes[name]) for name in PANELS if name in sizes}
            case {"type": "tool", "value": str(tool)} if tool in TOOLS or tool in map(str, range(MAX_CLASSES)):
                view.tool = tool
            case {"type": "page", "number": int(number)}:
                view.page, view.lit = max(number, 0), None
            case {"type": "zoom", "panel": "features" | "weights" as name, "by": by}:
                if panel := session.features if name == "features" else session.weights:
                    panel.zoom = events.number(panel.zoom * events.number(by, 0.1, 10), 0.2, 200)
            case {"type": "fit", "panel": "features"}:
                session.fit()
            case {"type": "fit", "panel": "weights"}:
                session.aim()
            case {"type": "lang", "value": str(lang)} if lang in LANGUAGES:
                session.speak(lang)
            case {"type": "theme"}:
                workbench.theme = next(name for name in workbench.themes if name != workbench.theme)
            case _:
                return False
        return True

    def _file(self, event: dict[str, Any]) -> bool:
        workbench, desk = self._workbench, self._workbench.desk
        match event:
            case {"type": "command", "value": str(kind)} if kind in saving.KINDS:
                self._news["command"] = workbench.order(kind).command(self._session.fields, desk.folder)
                self._news["needsData"] = kind != "csv" and not self._session.setup.source
            case {"type": "save", "value": str(kind)} if kind in saving.KINDS:
                desk.make(workbench.order(kind))
                self._news["isSaving"] = True
            case {"type": "stop"}:
                desk.stop()
            case _:
                return False
        return True


def _typed_number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Refusal("explore.not_a_number")
    return value
