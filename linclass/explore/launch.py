"""Starting the server on some data or on a plan, and tidying up after it."""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from linclass import solving, sources
from linclass.explore.background import Background
from linclass.explore.fields import Fields
from linclass.explore.preview import Preview
from linclass.explore.run import solve
from linclass.explore.server import serve
from linclass.explore.session import Session
from linclass.explore.setup import Setup, check_names
from linclass.explore.workbench import Workbench
from linclass.rendering.look import Look
from linclass_core import InputError
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.views.theme import THEMES

Ready = Callable[[str, str], object]
"""Called with the address, and a remark on what it shows."""


def explore_data(
    data: tuple[str, ...], options: dict[str, Any], looks: dict[str, Any], fields: Fields, port: int, on_ready: Ready
) -> None:
    look, method = Look(**looks), options.pop("method", "perceptron")
    data, labels = data or (TOPICS[method].data,), options.pop("labels", None)
    reading = solving.take(options, sources.OPTIONS)
    loaded = sources.load(data, labels, **reading)
    source = [*data, *(["--labels", labels] if labels else [])]
    source += [word for name, value in reading.items() for word in fields[name].words(value)]
    setup = Setup(loaded.dataset, Path(data[0]).name, () if "-" in source else tuple(source), method, options)
    check_glyphs(look.script("panel.features").plain)
    check_names(setup.data)
    if options and (error := solve(setup, look.book, quickly=True).error):
        raise InputError(error)
    other = "light" if look.colours.is_dark else "dark"
    themes = {str(look.theme): look.colours, other: THEMES[other]}

    async def main(folder: Path) -> None:
        with (
            closing(Background()) as background,
            closing(Workbench(Session(setup, look.script, fields, background), themes, folder)) as workbench,
        ):
            await serve(workbench, port, lambda address: on_ready(address, loaded.note))

    with tempfile.TemporaryDirectory(prefix="linclass-", ignore_cleanup_errors=True) as folder:
        asyncio.run(main(Path(folder)))


def explore_plan(path: Path, looks: dict[str, Any], port: int, on_ready: Ready) -> None:
    preview = Preview(path, looks)

    async def main() -> None:
        watching = asyncio.create_task(preview.watch())
        await serve(preview, port, lambda address: on_ready(address, f"Watching {path}."))
        watching.cancel()

    asyncio.run(main())
