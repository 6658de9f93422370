"""A worker process. It reads a job, and then beats' numbers, from standard input, and answers on standard output.

The answers are counts of frames drawn, None for a finished beat, or an exception. It ends when either pipe closes.
"""

import gc
import os
import pickle
import sys

from linclass_core import InputError


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # Nothing that a library prints may land among the answers.
    gc.disable()
    from linclass.rendering.beats import BeatRenderer

    gc.freeze()
    gc.enable()

    def answer(message: object) -> None:
        answers.write(pickle.dumps(message))

    try:
        beats = BeatRenderer(pickle.load(sys.stdin.buffer))
        while True:
            number, path = pickle.load(sys.stdin.buffer)
            beats.render(number, beats.sink(number, path), answer)
            answer(None)
            gc.collect()  # A finished scene and its encoder hold tens of megabytes in reference cycles.
    except InputError as error:
        answer(error)
    except OSError as error:
        answer(OSError(error.errno, error.strerror))


if __name__ == "__main__":
    serve()
