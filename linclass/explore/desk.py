"""The files that are being read or made, in a scratch folder and under names of our own."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from linclass.explore import saving
from linclass.explore.background import Background
from linclass.explore.saving import Order
from linclass_core import AnyDataset, InputError


class Desk:
    def __init__(self, folder: Path, tell: Callable[[], object]) -> None:
        """`tell` is called whenever there is news."""
        self.folder, self._tell = folder, tell
        self.progress: float | None = None
        """From 0 to 1, while a file is being made."""
        self.made: tuple[str, Path] | None = None
        """The name to give the last file, and where it is."""
        self.error = ""
        self._making: asyncio.Task[None] | None = None
        self._reading = asyncio.Lock()

    async def read(self, content: bytes, options: dict[str, Any]) -> tuple[AnyDataset, str]:
        async with self._reading:
            with closing(Background()) as background:
                return await background.call(saving.read, content, options, self.folder)

    def make(self, order: Order) -> None:
        """It goes on if the page is reloaded, and takes the place of any other."""
        self.stop()
        self.progress = 0.0
        self._making = asyncio.create_task(self._make(order, self.folder / f"made.{order.kind}"))

    def stop(self) -> None:
        self.close()
        self.progress, self.made, self.error = None, None, ""

    def close(self) -> None:
        if self._making:
            self._making.cancel()

    async def _make(self, order: Order, path: Path) -> None:
        try:
            if order.kind == "csv":
                path.write_bytes(saving.as_csv(order.setup))
            else:
                with closing(Background()) as background:
                    await background.call(saving.make, order, path, progress=self._advance)
            self.made = order.name, path
        except Exception as error:  # Whatever it was, the page must not wait for ever.
            self.error = str(error) if isinstance(error, InputError) else repr(error)
        self.progress = None
        self._tell()

    def _advance(self, share: float) -> None:
        if self.progress is not None and share >= self.progress + 0.02:
            self.progress = share
            self._tell()
