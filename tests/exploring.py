"""`linclass explore` for its tests: as a process on loopback, and as objects that take a page's events."""

import asyncio
import html
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np

from linclass.cli.explore import fields
from linclass.explore.session import Session
from linclass.explore.setup import Setup
from linclass.explore.workbench import Workbench
from linclass_core import BUILTIN
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.script import Script

FRAMES = {"features": [900, 800], "weights": [800, 800], "bars": [900, 300], "history": [800, 300]}
REACH = 27


@contextmanager
def served(*arguments, **popen):
    """The process and its address."""
    command = [sys.executable, "-m", "linclass", "explore", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=20)[1]
    assert "Traceback" not in errors, errors


class Foreground:
    """It stands in for the background process, and works only while the test waits for it."""

    def __init__(self):
        self.may_work = asyncio.Event()

    async def call(self, work, *values):
        await self.may_work.wait()
        return work(*values)


class Hands:
    def __init__(self, loop, folder, data="textbook", method="perceptron", book="bian", **options):
        self._loop, self._background, self.text = loop, Foreground(), {}
        is_named = isinstance(data, str)
        setup = Setup(*((BUILTIN[data].load(), data, (data,)) if is_named else (data, "file", ())), method, options)
        self.session = self._inside(Session, setup, Script(book=book), fields(), self._background)
        self.workbench = Workbench(self.session, {name: THEMES[name] for name in ("dark", "light")}, folder)
        self.visit = self.workbench.visit()
        self.send("size", frames=FRAMES)

    def _inside(self, function, *values):
        async def call():
            return function(*values)

        return self._loop.run_until_complete(call())

    def send(self, kind, **values):
        def exchange():
            self.visit.act({"type": kind, **values})
            return self.visit.frame()

        self.frame = self._inside(exchange)
        self.text |= {name: html.unescape(re.sub("<.*?>", "", part)) for name, part in self.frame["html"].items()}
        return self.frame

    def wait(self):
        """For the whole run."""
        self._background.may_work.set()
        if tasks := asyncio.all_tasks(self._loop):
            self._loop.run_until_complete(asyncio.wait(tasks))
        self._background.may_work.clear()
        return self.send("light", sample=None)

    def targets(self, panel="features"):
        return self.visit.view.targets[panel]

    def pixel(self, *features):
        return self.targets().plot.pixels(self.session.features.places(np.array([features], dtype=float)))[0]

    def press(self, at, panel="features"):
        self.send("press", panel=panel, at=list(map(float, at)), reach=REACH)

    def move(self, to):
        return self.send("drag", at=list(map(float, to)))

    def click(self, at, panel="features"):
        self.press(at, panel)
        return self.send("release")

    def drag(self, start, end, panel="features"):
        self.press(start, panel)
        self.move((np.array(start) + end) / 2)
        self.move(end)
        return self.send("release")

    @property
    def data(self):
        return self.session.setup.data
