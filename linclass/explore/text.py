"""The parts of the page that are HTML, and follow the session."""

from collections.abc import Iterator
from typing import Any

from linclass.explore import verdict
from linclass.explore.fields import as_typed
from linclass.explore.session import Session
from linclass.web.arithmetic import arithmetic, caption
from linclass.web.html import as_html, templates
from linclass.web.snapshot import Snapshot
from linclass.web.working import written
from linclass_core import BUILTIN, AnyDataset, SchemeTrace, Separator
from linclass_core.analysis.separability import Certificate
from linclass_scenes.words import numbers
from linclass_scenes.words.names import feature_name, shortened
from linclass_scenes.words.script import Script, phrases

TEMPLATES = templates("linclass.explore")
ROWS = 25
"""On one page of the table of samples."""
TOOL_HINTS = {"relabel": "explore.hint_relabel", "delete": "explore.hint_delete"}


class Parts:
    def __init__(self, session: Session, now: Snapshot) -> None:
        self._session, self._now, self._script = session, now, session.script
        self._macros: Any = TEMPLATES.get_template("parts.html").module
        self._correctable, self._class_names = (
            session.correctable(now),
            _class_names(session.setup.data, session.script),
        )

    def findings(self, certificate: Certificate | None) -> dict[str, str]:
        """What must keep up with a drag, by the id of the element that each fills."""
        return {"verdict": self._verdict(certificate) if certificate else "", "working": self._working()}

    def controls(self, tool: str, lit: int | None, page: int) -> dict[str, str]:
        """The rest."""
        macros, setup, is_flat = self._macros, self._session.setup, self._session.features.is_flat
        return {
            "sets": macros.sets(self._say, setup, BUILTIN),
            "tools": macros.tools(self._say, self._class_names, setup.can_add_class, tool, is_flat),
            "fields": macros.fields(list(self._fields())),
            "hint": as_html(self._script(self._hint(tool))),
            "samples": self._table(self._now.corrected if lit is None else lit, page),
        }

    def _say(self, key: str, **values: object) -> str:
        return self._script(key, **values).plain

    def _hint(self, tool: str) -> str:
        session, now = self._session, self._now
        if tool != "move":
            return TOOL_HINTS.get(tool, "explore.hint_add")
        if self._correctable.any() and now.position is not None:
            return "explore.hint_correct"
        if not session.features.is_flat:
            return "explore.hint_fixed" if session.weights else "explore.hint_point"
        if now.vector is None:
            return "explore.hint_samples"
        return "explore.hint_mapped" if now.dataset.feature_map else "explore.hint_move"

    def _fields(self) -> Iterator[dict[str, Any]]:
        """An empty field shows the value that the run took for it."""
        session, trace = self._session, self._now.trace
        settings = getattr(trace.parts[0] if isinstance(trace, SchemeTrace) else trace, "settings", None)
        for name in session.setup.option_names:
            usual = getattr(trace if name == "scheme" else settings, name, None)
            if name in ("start", "weights", "max_steps"):
                usual = None  # They are in another order than the book's, or those of a quick run.
            field = field_view(session, name, session.setup.options.get(name), usual)
            yield field | {"is_wrong": session.run.error.startswith(field["flag"] + " ")}

    def _verdict(self, certificate: Certificate) -> str:
        headline = verdict.headline(self._now.dataset, certificate, self._script)
        proof = written(verdict.proof(self._now.dataset, certificate, self._script))
        return str(self._macros.verdict(isinstance(certificate, Separator), headline, proof))

    def _working(self) -> str:
        now, run, script = self._now, self._session.run, self._script
        words = verdict.outcome(run, script) if now.position is None else caption(now, script)
        sums = "" if run.is_stale else written(arithmetic(now, script))
        can_begin = self._session.is_by_hand and now.position is None
        return str(self._macros.working(self._say, words, sums, run.error, can_begin))

    def _table(self, lit: int | None, page: int) -> str:
        now, setup = self._now, self._session.setup
        data, classes = setup.data, setup.classes
        shown = data.dimension if data.dimension <= 3 else 2
        rows = [
            {
                "index": i,
                "kind": int(classes[i]),
                "name": self._class_names[classes[i]],
                "values": [as_typed(value).replace("-", "−") for value in data.samples[i, :shown].tolist()],
                "margin": "" if now.margins is None else numbers.rounded(now.margins[i], 4).plain,
                "is_wrong": now.wrong[i],
                "can_correct": self._correctable[i],
            }
            for i in range(len(data))[page * ROWS : (page + 1) * ROWS]
        ]
        names = [feature_name(data, j, 14) for j in range(shown)]
        is_flat = self._session.features.is_flat
        return str(self._macros.samples(self._say, rows, names, lit, len(data), page, ROWS, is_flat))


def _class_names(data: AnyDataset, script: Script) -> list[str]:
    """A name such as 0 or −1 would not be known for one, so it comes after the class's number."""
    numbered = [script.class_name(label).plain for label in data.class_labels]
    if data.classes == tuple(str(k + 1) for k in range(len(numbered))):
        return numbered
    names = [shortened(data.classes, k, 14).plain for k in range(len(numbered))]
    if any(map(str.isalpha, "".join(names))):
        return names
    return [script("classes.named", words=words, name=name).plain for words, name in zip(numbered, names, strict=True)]


def field_view(session: Session, name: str, value: Any, usual: Any = None) -> dict[str, Any]:
    """What the template needs to show one option."""
    field, lang = session.fields[name], session.words.lang
    return {
        "name": name,
        "flag": field.flag,
        "label": phrases(lang, "option").get(name, field.flag),
        "is_switch": field.is_switch,
        "choices": {choice: phrases(lang, "choice").get(choice, choice) for choice in field.choices},
        "value": as_typed(value),
        "usual": as_typed(usual, 3)[:40],
        "is_wrong": False,
    }
