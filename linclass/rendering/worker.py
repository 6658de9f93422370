"""A worker process. It reads a job, and then beats' numbers, from standard input, and answers on standard output.

The answers are counts of pictures drawn, None for a finished beat, or an error that the user can mend. Any other error
ends the process, and leaves its trace on standard error. So does the closing of either pipe.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable

from linclass.rendering.lean_manim import import_manim
from linclass_core import InputError


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # Nothing that a library prints may land among the answers.

    def answer(message: object) -> None:
        answers.write(pickle.dumps(message))

    try:
        _render_beats(answer)
    except InputError as error:
        answer(error)
    except MemoryError:
        answer(MemoryError())


def _render_beats(answer: Callable[[object], None]) -> None:
    gc.disable()  # Imports make many objects and no garbage.
    import_manim()
    from linclass.rendering.beats import BeatRenderer

    gc.freeze()
    gc.enable()

    beats = BeatRenderer(pickle.load(sys.stdin.buffer).opened())
    while True:
        number, path = pickle.load(sys.stdin.buffer)
        try:
            beats.render(number, beats.sink(number, path), answer)
        except OSError as error:
            if error.filename is not None and not str(error.filename).startswith(str(path.parent)):
                raise  # It is not the clip that cannot be written.
            answer(OSError(error.errno, error.strerror))
            return
        answer(None)
        gc.collect()  # A finished scene and its encoder hold tens of megabytes in reference cycles.
