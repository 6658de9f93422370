"""Worker processes that render beats side by side.

They are fresh interpreters, not `multiprocessing` children, so they behave the same on every system, in a
notebook, and in a script without a main guard.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from linclass_core import InputError

if TYPE_CHECKING:
    from linclass.rendering.job import RenderJob
    from linclass_scenes.timeline.film import Film

MOST_WORKERS = 8
Progress = Callable[[int, int], object]
"""Called with the work done and the work in all."""


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


@dataclass(frozen=True)
class Worker:
    process: "subprocess.Popen[bytes]"
    log: Path

    def send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # If it has died, `receive` says why.
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()

    def receive(self) -> int | None:
        assert self.process.stdout
        try:
            message: int | Exception | None = pickle.load(self.process.stdout)
        except (EOFError, pickle.UnpicklingError):
            last = self.log.read_text(errors="replace").strip().rpartition("\n")[2]
            why = last or f"exit status {self.process.wait()}"
            raise InputError(f"A rendering process stopped ({why}); nothing was written. Try again.") from None
        if isinstance(message, Exception):
            raise message
        return message


@dataclass(frozen=True)
class WorkerPool:
    workers: list[Worker]
    folder: Path

    def render(self, job: "RenderJob", film: "Film", suffix: str, progress: Progress) -> list[Path]:
        """One file for each beat. The longest go first, so that the workers finish together."""
        clips = [self.folder / f"{number}{suffix}" for number in range(len(film.cues))]
        waiting = iter(sorted(range(len(clips)), key=lambda number: -film.cues[number].moving))
        # A pause takes one frame's work, however long it is.
        total, done = sum(cue.moving + 1 for cue in film.cues), list[int]()

        def keep_busy(worker: Worker) -> None:
            worker.send(job)
            for number in waiting:
                worker.send((number, clips[number]))
                while (frames := worker.receive()) is not None:
                    done.append(frames)
                    progress(len(done), total)

        with ThreadPoolExecutor(len(self.workers)) as threads:
            try:
                for future in as_completed([threads.submit(keep_busy, worker) for worker in self.workers]):
                    future.result()
            finally:
                for worker in self.workers:
                    worker.process.kill()
        return clips


@contextmanager
def start_workers(count: int, scratch: Path) -> Iterator[WorkerPool]:
    """Start the workers at once, so that they load Manim while the story is written. None outlives the block."""
    folder = scratch.absolute() / "clips"
    folder.mkdir()
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", "linclass.rendering.worker"]
    with ExitStack() as stack:
        workers = []
        for number in range(count):
            log = folder / f"worker-{number}.log"
            with log.open("wb") as errors:
                pipe = subprocess.PIPE
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, cwd=folder, env=environment)
            stack.callback(_stop, process)
            workers.append(Worker(process, log))
        yield WorkerPool(workers, folder)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:
        """Leaving the block closes the pipes and waits."""
