"""The page for a lecturer's plan: its beats, drawn as the film would have them, and again whenever it is saved."""

import asyncio
import base64
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from linclass.explore.events import BadEvent, number
from linclass.explore.text import TEMPLATES
from linclass.exports.wording import title
from linclass.plans.preparing import plan_job
from linclass.rendering.job import RenderJob
from linclass.results import Observer
from linclass.web.html import variables
from linclass.web.pictures import PictureWriter
from linclass_core import InputError
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.playback import PlotsAt, at_pause, played
from linclass_scenes.views.shot import FRAME

POLL = 0.2
"""Seconds between looks at the files. Editors save by renaming, which a watch on the open file would miss."""


@dataclass(frozen=True, eq=False)
class Reading:
    job: RenderJob
    beats: list[Beat]
    files: list[Path]
    warnings: list[str]

    @classmethod
    def of(cls, path: Path, looks: dict[str, Any]) -> "Reading":
        warnings: list[str] = []
        job, files = plan_job(path, ".html", looks, Observer(warn=warnings.append))
        job.check_fonts()
        return cls(job, job.timed_beats(warnings.append), files, warnings)


class Preview:
    def __init__(self, path: Path, looks: dict[str, Any]) -> None:
        self.path, self._looks = path, looks
        self.listeners: set[Callable[[], object]] = set()
        self.reading = Reading.of(path, looks)
        self._stamps = self._stamped()
        self.error = ""
        self.current = 0

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            if self._stamps != (stamps := self._stamped()):
                self._stamps = stamps
                await asyncio.sleep(POLL / 4)  # The editor may still be writing.
                try:
                    self._adopt(await asyncio.to_thread(Reading.of, self.path, self._looks))
                except InputError as error:
                    self.error = str(error)
                for listener in list(self.listeners):
                    listener()

    def _stamped(self) -> list[object]:
        """When the plan and the files that it names were last saved."""
        stamps: list[object] = []
        for file in self.reading.files:
            try:
                stamps.append((file.stat().st_mtime_ns, file.stat().st_size))
            except OSError:
                stamps.append(None)
        return stamps

    def _adopt(self, reading: Reading) -> None:
        """Stay on the same beat; if it has gone, on the next that is left."""
        places = {beat.name: place for place, beat in enumerate(reading.beats)}
        ahead = (places[beat.name] for beat in self.reading.beats[self.current :] if beat.name in places)
        self.current, has_same_files = next(ahead, len(places) - 1), reading.files == self.reading.files
        self.reading, self.error = reading, ""
        self._stamps = self._stamps if has_same_files else self._stamped()

    def say(self, key: str, **values: object) -> str:
        return self.reading.job.look.script(key, **values).plain

    def page(self, **values: str) -> str:
        look = self.reading.job.look
        return TEMPLATES.get_template("preview.html").render(say=self.say, look=look, name=self.path.name, **values)

    def visit(self) -> "PreviewVisit":
        return PreviewVisit(self)


class PreviewVisit:
    def __init__(self, preview: Preview) -> None:
        self._preview, self._writer = preview, PictureWriter()
        self._time = 1.0
        """How far the beat's moves have got."""
        self._moves: tuple[Beat, PlotsAt] | None = None
        self._sent: Reading | None = None

    def act(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "show", "beat": beat, "time": time}:
                self._preview.current = int(number(beat, 0, len(self._preview.reading.beats) - 1))
                self._time = number(time, 0, 1)
            case {"type": "hello"}:
                pass
            case _:
                raise BadEvent

    def frame(self) -> dict[str, Any]:
        preview, reading = self._preview, self._preview.reading
        beat = reading.beats[preview.current]
        parts: Any = TEMPLATES.get_template("preview-parts.html").module
        if self._time < 1 and (self._moves is None or self._moves[0] is not beat):
            self._moves = beat, played(beat, reading.beats[preview.current - 1] if preview.current else None)
        plots = self._moves[1](self._time) if self._moves and self._time < 1 else at_pause(beat)
        html = {
            "faults": parts.faults(preview.say, preview.error, reading.warnings),
            "edit": parts.edit(preview.say, beat, self._table_of(beat)),
        }
        frame = {"picture": self._writer.write(plots, FRAME, beat.caption.plain), "beat": preview.current, "html": html}
        if reading is self._sent:
            return frame
        job, self._sent = reading.job, reading
        logo, box = job.look.byline.logo, job.banner.logo
        html["beats"] = parts.beats(reading.beats)
        return frame | {
            "timing": [(beat.moving, beat.hold) for beat in reading.beats],
            "title": title(job),
            "lang": job.look.lang,
            "colours": variables(job.look.colours),
            "logo": logo and box and {"png": base64.b64encode(logo.png).decode(), "box": box},
        }

    @staticmethod
    def _table_of(beat: Beat) -> str:
        """The heading under which a plan holds the edits to this beat."""
        part, _, own = beat.name.rpartition("/")
        return f'[{"part." if part else ""}beats."{own}"]'
