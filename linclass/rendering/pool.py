"""Worker processes that render beats side by side.

They are fresh interpreters, not `multiprocessing` children, so they behave the same on every system, in a
notebook, and in a script without a main guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import IO

from linclass.memory import tells_of_no_memory
from linclass.rendering.job import RenderJob
from linclass.rendering.parcel import Parcel
from linclass_core import InputError
from linclass_scenes.timeline.film import Film

Progress = Callable[[int, int], object]
"""Called with the work done and the work in all."""
PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from linclass.rendering.worker import serve; serve()"
"""A worker finds its modules where this process does."""
STOPPING_SIGNALS = ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")
"""Those that come from outside. Any other end of a worker is a fault in the program."""


@dataclass(frozen=True)
class Worker:
    process: "subprocess.Popen[bytes]"
    log: IO[bytes]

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
            raise self._cause_of_death() from None
        if isinstance(message, Exception):
            raise message
        return message

    def _cause_of_death(self) -> Exception:
        status = self.process.wait()
        if any(-status == getattr(signal, name, None) for name in STOPPING_SIGNALS):
            return InputError(
                "A rendering process was stopped from outside, and nothing was written."
                " If memory ran out, try --workers 1 or a lower --quality."
            )
        self.log.seek(0)
        trace = self.log.read().decode(errors="replace").rstrip()
        if tells_of_no_memory(trace):
            return MemoryError(trace)
        return RuntimeError(f"A rendering process failed with exit status {status}:\n\n{trace}")


@dataclass(frozen=True)
class WorkerPool:
    workers: list[Worker]

    def render(self, job: RenderJob, film: Film, folder: Path, suffix: str, progress: Progress) -> list[Path]:
        """One file for each beat. The longest go first, so that the workers finish together."""
        clips = [folder.absolute() / f"{number}{suffix}" for number in range(len(film.cues))]
        waiting = iter(sorted(range(len(clips)), key=lambda number: -film.cues[number].moving))
        # A pause takes one frame's work, however long it is.
        total = sum(cue.moving + 1 for cue in film.cues)
        done = 0
        counting = Lock()
        parcel = Parcel.of(job, folder)

        def keep_busy(worker: Worker) -> None:
            nonlocal done
            worker.send(parcel)
            for number in waiting:
                worker.send((number, clips[number]))
                while (count := worker.receive()) is not None:
                    with counting:
                        done += count
                        progress(done, total)

        with ThreadPoolExecutor(len(self.workers)) as threads:
            try:
                for future in as_completed([threads.submit(keep_busy, worker) for worker in self.workers]):
                    future.result()
            finally:
                for worker in self.workers:
                    worker.process.kill()
        return clips


@contextmanager
def start_workers(count: int) -> Iterator[WorkerPool]:
    """Start the workers at once, so that they load Manim while the story is written. None outlives the block."""
    with ExitStack() as stack:
        yield WorkerPool([stack.enter_context(_started_worker()) for _ in range(count)])


@contextmanager
def _started_worker() -> Iterator[Worker]:
    """Neither its log nor its working folder is among the clips, since Windows cannot remove what is in use."""
    search_path = [str(Path(entry).absolute()) for entry in sys.path]
    # Manim imports pydub, which fails without a PATH.
    environment = {"PATH": os.defpath, **os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    # Left to itself, glibc takes each beat's encoder from a heap that it cannot shrink, and workers grow.
    environment |= {"MALLOC_MMAP_THRESHOLD_": "4000000", "MALLOC_TRIM_THRESHOLD_": "16000000"}
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-X", "faulthandler", "-c", PROGRAM, *search_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=Path(__file__).parent,  # It holds no manim.cfg.
            env=environment,
        )
        try:
            yield Worker(process, log)
        finally:
            process.kill()
            # On Windows, a virtual environment's python only launches the real one, which dies a moment later.
            # Reading to the end of the pipe waits for that one too.
            process.communicate()
