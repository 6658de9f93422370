"""Slow work in a process of its own. A thread would hold up the drawing, and could not be stopped."""

import asyncio
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from linclass_core import InputError

T = TypeVar("T")
PATIENCE = 0.5
"""Seconds to wait for work that nobody wants any more, since a new process takes about that long to start."""
_parent: Connection | None = None


class Background:
    def __init__(self) -> None:
        self._job: asyncio.Future[Any] | None = None
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs], daemon=True)
        # Ctrl-C is for the server, which then closes this.
        with _ctrl_c_held_back():
            self._process.start()
        theirs.close()

    async def call(self, work: Callable[..., T], *values: object, progress: Callable[[float], object] = id) -> T:
        """One call at a time; cancel the last before making the next."""
        if self._job:
            await asyncio.wait([self._job], timeout=PATIENCE)
        if (self._job and not self._job.done()) or not self._process.is_alive():
            self._process.kill()
            self._start()
        loop, pipe = asyncio.get_running_loop(), self._pipe

        def converse() -> Any:
            try:
                pipe.send((work, values))
                while isinstance(message := pipe.recv(), float):
                    loop.call_soon_threadsafe(progress, message)
            except (EOFError, OSError):
                return InputError("The work was stopped before it was done.")
            return message

        self._job = asyncio.ensure_future(asyncio.to_thread(converse))
        result: T | Exception = await asyncio.shield(self._job)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        """The process gets a moment to end any of its own."""
        self._process.terminate()
        self._process.join(3)
        self._process.kill()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process that starts in the block never hears it. This one hears it afterwards."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it lets the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def report(share: float) -> None:
    """From work in the background, how much of it is done."""
    assert _parent
    _parent.send(float(share))


def _serve(parent: Connection) -> None:
    global _parent
    _parent = parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows cannot hold it back.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, ConnectionError):
        while True:
            work, values = parent.recv()
            try:
                result = work(*values)
            except Exception as error:
                result = error
            parent.send(result)
