"""One short lecture with a quiz is rendered once, and every export is made from its clips."""

from dataclasses import replace

import numpy as np
import pytest

from linclass.rendering.footage import Footage, Recording
from linclass.rendering.job import RenderJob
from linclass.rendering.look import Look
from linclass.rendering.pool import start_workers
from linclass_core import BUILTIN


@pytest.fixture(scope="session")
def footage(tmp_path_factory):
    look = Look(quality="draft", fps=5, quiz=True)
    job = RenderJob("lecture", BUILTIN["li-hang"].load(), look, ".mp4", {"parts": ["perceptron"]})
    with start_workers(1) as pool:
        film = job.film()
        return Footage(job, film, pool.render(job, film, tmp_path_factory.mktemp("footage"), ".mp4", lambda *_: None))


@pytest.fixture(scope="session")
def beeping(footage, tmp_path_factory):
    """The same footage, with half a second of a tone for each caption."""
    path, rate = tmp_path_factory.mktemp("speech") / "beep.raw", 22_050
    (16_000 * np.sin(np.arange(rate // 2) / 8)).astype(np.int16).tofile(path)
    return replace(footage, speech=[Recording(path, rate, 0.5)] * len(footage.clips))
